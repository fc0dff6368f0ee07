"""Makes a roll and answers with it, for /roll body, /seed and the games that add to /roll."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, ClassVar, Literal

from discord import ButtonStyle, Interaction, app_commands

from bot.features.characters.faces import thumbnail_of
from bot.features.characters.sheets_cog import save_numbered, save_one
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, pressed
from bot.interactions.request import Request
from bot.options.caller import caller_of
from bot.options.choices import Choices, containing, plain
from bot.options.creatures import Group
from bot.options.display import reporting
from bot.options.values import Completed, Count, Name, Seed, fresh_seed
from bot.replies.message import OPTION, Attachment, Button, Control, Form, Input, Menu
from bot.replies.screen import Picture, Screen, lines_report
from bot.runtime.client import Client
from bot.spreadsheets.files import csv_bytes
from bot.store.characters.characters import Draft
from rules import limits
from rules.bestiary.catalogue import BESTIARY
from rules.bestiary.identify import entry_named
from rules.core.common_traits import FOLLOWS, MEASURES, RACE
from rules.core.description import with_looks
from rules.core.dice import Roll
from rules.core.typical import TypicalAdult
from rules.reading.suggestions import suggestions
from rules.rolls.many import listing, overview, perform_each, spread_of
from rules.rolls.one import Rolled, completed, perform, recipe_lines, short_recipe
from rules.text.names import clean_name, tidy
from rules.text.phrase import Phrase, Strong, Units, joined, show
from rules.text.refusal import Refusal
from rules.units import INCH, POUND

_FIRST_SUGGESTED = ("Human", "Elf", "Dwarf", "Halfling", "Gnome", "Orc", "Tiefling", "Dragonborn")
_ROLLED = ["/roll body kind:dwarf"]
_SAVED = [*_ROLLED, "/seed save name:Innkeeper"]
_HANDFUL = 10
_COLUMN_UNITS = {
    Units.METRIC: {"length": ("cm", Fraction(1, 100)), "weight": ("kg", Fraction(1))},
    Units.IMPERIAL: {"length": ("in", INCH), "weight": ("lb", POUND)},
}


class Rolls(Cog):
    roll = app_commands.Group(name="roll", description="Roll a creature's body")

    @roll.command(extras=example("kind:dwarf", runs=True))
    @reporting
    async def body(
        self,
        interaction: Interaction,
        kind: app_commands.Range[str, 1, OPTION],
        sex: Literal["male", "female", "neither"] | None = None,
        count: Count = 1,
        seed: Seed | None = None,
        name: Name | None = None,
        group: Group | None = None,
    ) -> None:
        """One of any people or creature: its measurements and, for a people, its looks.

        Args:
            kind: A people or creature of the bestiary, such as dwarf or wolf
            sex: Rolled for a people, if left out
        """
        request = await self.request(interaction)
        options = {"kind": tidy(kind), "sex": sex}
        await show_roll(request, fresh_roll(request, "body", options, seed, count), name, group)

    @body.autocomplete("kind")
    async def kinds_like(self, interaction: Interaction[Any], text: str) -> Choices:
        if not text.strip():
            return plain(_FIRST_SUGGESTED)
        names = (name for name, _ in suggestions(text[:OPTION], [BESTIARY]))
        return plain(
            name for name in names if (entry := entry_named(name)) and entry.kind != "thing"
        )

    @pressed("save")
    async def ask_for_a_name(self, press: Press) -> None:
        default = press.state["name"] or pressed_roll(press).creature.name
        name = Input("Name", limits.NAME_CHARACTERS, default)
        form = Form("Save as character", "save-as", [name])
        await press.request.responder.ask(form, press.reply.id)

    @pressed("save-as")
    @pressed("save-all")
    async def save(self, press: Press) -> None:
        # The action is named after the reply, so that a second press stores nothing more.
        viewer, asked = press.request.viewer, press.state
        caller = replace(viewer.caller, action=f"save {press.reply.id}")
        request = replace(press.request, viewer=replace(viewer, caller=caller))
        roll, alone, drafts = Roll(**asked["roll"]), press.action == "save-as", []
        for rolled in [pressed_roll(press)] if alone else perform_each(roll, request.ruleset):
            name = clean_name(press.values[0]) if alone else name_stem(rolled, asked["name"])
            creature = FOLLOWS.put(rolled.creature, asked.get("follows"))
            drafts.append(Draft(name, creature, asked["group"]))
        if alone:
            await save_one(self.store, request, drafts[0])
        else:
            await save_numbered(self.store, request, drafts)

    @pressed("reroll-trait")
    async def reroll(self, press: Press) -> None:
        roll, asked = pressed_roll(press).roll.rerolling(press.values[0]), press.state
        naming = asked["name"], asked["group"], asked.get("follows")
        await show_roll(press.request, roll, *naming, in_place=True)


def pressed_roll(press: Press) -> Rolled:
    return perform(Roll(**press.state["roll"]), press.request.ruleset)


async def _saved_seeds(interaction: Interaction[Client], text: str) -> Choices:
    return plain(containing(text, await interaction.client.store.seeds.all(caller_of(interaction))))


SeedName = app_commands.Transform[str, Completed(_saved_seeds, clean_name)]


class Seeds(Cog):
    seed = app_commands.Group(name="seed", description="Keep a roll, to have it again")
    usual_options: ClassVar = {"name": "One of your saved seeds"}

    @seed.command(extras=example("name:Innkeeper", before=_ROLLED))
    async def save(self, interaction: Interaction, name: Name, replace: bool = False) -> None:
        """Keep your last roll here, with its options and rulings.

        Args:
            name: What to call it
            replace: Overwrite a saved seed of that name
        """
        request = await self.request(interaction, private=True)
        record = await self.store.replies.last_roll(request.viewer.caller)
        if record is None:
            raise Refusal("You have rolled nothing here lately. Roll first, with `/roll`.")
        roll = Roll(**record.contents["roll"])
        await self.store.seeds.save(request.viewer.caller, name, roll, replacing=replace)
        again = Phrase("Have it again with `/seed roll name:{}`.", name)
        recipe = recipe_lines(roll, request.ruleset)
        await request.answer(lines_report(Phrase("Saved the seed {}", name), *recipe, again))

    @seed.command(extras=example("name:Innkeeper", before=_SAVED))
    @reporting
    async def roll(self, interaction: Interaction, name: SeedName) -> None:
        """Have a saved roll again, just as it was."""
        request = await self.request(interaction)
        name, roll = await self.store.seeds.named(request.viewer.caller, name)
        await show_roll(request, replace(roll, replayed=name))

    @seed.command(name="list", extras=example())
    async def list_(self, interaction: Interaction) -> None:
        """Your saved seeds in this server."""
        request = await self.request(interaction, private=True)
        kept = await self.store.seeds.all(request.viewer.caller)
        lines = [Phrase("{}: {}", Strong(name), short_recipe(roll)) for name, roll in kept.items()]
        empty = Phrase("After a roll, keep it with `/seed save name:Innkeeper`.")
        report = lines_report(f"Saved seeds: {len(kept)}", *(lines or [empty]), long=True)
        await request.answer(report)

    @seed.command(extras=example("name:Innkeeper", before=_SAVED))
    async def delete(self, interaction: Interaction, name: SeedName) -> None:
        """Delete a saved seed. The reply shows what it held."""
        request = await self.request(interaction, private=True)
        name, roll = await self.store.seeds.named(request.viewer.caller, name)
        await self.store.seeds.delete(request.viewer.caller, name)
        recipe = recipe_lines(roll, request.ruleset)
        await request.answer(lines_report(Phrase("Deleted the seed {}", name), *recipe))


def fresh_roll(
    request: Request, kind: str, options: Mapping[str, object], seed: str | None, count: int = 1
) -> Roll:
    given = {name: str(value) for name, value in options.items() if value is not None}
    chosen = seed is not None
    return Roll(kind, seed or fresh_seed(), given, request.rulings, seed_chosen=chosen, count=count)


async def show_roll(
    request: Request,
    roll: Roll,
    name: str | None = None,
    group: str | None = None,
    follows: int | None = None,
    *,
    in_place: bool = False,
) -> None:
    """Answers with a roll. `name`, `group` and the id of whom it `follows` are for saving it."""
    if roll.count == 1:
        screen = _one_screen(request, roll)
    elif roll.count <= _HANDFUL:
        report = listing(roll, perform_each(roll, request.ruleset))
        screen = Screen(report, [Button("Save all", "save-all", style=ButtonStyle.primary)])
    else:
        await request.delivery.wait_for_turn()
        screen = await asyncio.to_thread(_bulk_screen, request, roll, name)
    naming = {"name": name, "group": group, "follows": follows}
    state = {"roll": completed(roll, request.ruleset).to_data(), **naming}
    await request.answer(replace(screen, state=state), in_place=in_place)


def _one_screen(request: Request, roll: Roll) -> Screen:
    """Shows a roll that can be saved: onto the character that it was made for, or as a new one."""
    rolled, whose = perform(roll, request.ruleset), next(iter(request.shown.values()), None)
    save = Button("Save as character", "save", style=ButtonStyle.primary)
    if whose and request.viewer.may_change(whose):
        save = replace(save, label=f"Save to {whose.name}", action=f"keep-{roll.kind}")
    controls: list[Control] = [save]
    if rolled.rerollable:
        controls.append(Menu("Reroll one trait", "reroll-trait", dict(rolled.rerollable)))
    creature = rolled.creature
    if whose and not creature.body.dimensions:
        # Looks alone are shown on the character that they were rolled for.
        creature = with_looks(whose.creature, creature).creature
    return Screen(rolled.report, controls, thumbnail=thumbnail_of(creature))


def name_stem(rolled: Rolled, given: str | None) -> str:
    """Returns what rolled characters are named after, as in Guard 1 and Guard 2."""
    creature = rolled.creature
    return given or creature.name or str(creature.traits["race"]).capitalize()


def _bulk_screen(request: Request, roll: Roll, name: str | None) -> Screen:
    """Shows many rolls as a file and a histogram."""
    rolls = perform_each(roll, request.ruleset)
    report, spread = overview(roll, rolls), spread_of(roll, request.ruleset)
    values = [rolled.creature.body.measurement(spread.dimension).value for rolled in rolls]

    def draw() -> bytes:
        from bot.pictures.histogram import histogram

        return histogram(values, spread, request.units).png()

    facts = joined((finding.line for finding in report.sections[0].findings), "; ")
    alt_text = Phrase(
        "Bars of {:,} rolls' {}, and the expected line. {}.", len(rolls), spread.dimension, facts
    )
    rows = [
        {"Name": f"{name_stem(rolled, name)} {number}"} | _row(rolled, request.units)
        for number, rolled in enumerate(rolls, 1)
    ]
    header = list({column: None for row in rows for column in row})
    cells = [[row.get(column, "") for column in header] for row in rows]
    file = Attachment("rolls.csv", csv_bytes(header, cells))
    return Screen(report, picture=Picture("histogram", alt_text, draw), attachments=[file])


def _row(rolled: Rolled, units: Units) -> dict[str, Any]:
    body, row = rolled.creature.body, dict[str, Any]()
    for system, columns in _COLUMN_UNITS.items():
        for dimension in body.dimensions if units in (system, Units.BOTH) else ():
            measurement = body.measurement(dimension)
            symbol, size = columns[measurement.kind]
            figure = float(measurement.value / size)
            row[f"{MEASURES[dimension].label} ({symbol})"] = float(f"{figure:.7g}")
    for key, kind in rolled.creature.traits.items():
        if key == RACE.key or isinstance(kind, TypicalAdult):
            row[key.capitalize()] = str(kind)
    measured = {MEASURES[dimension].label for dimension in body.dimensions}
    for finding in rolled.report:
        if (label := str(finding.label)) not in measured:
            plain = isinstance(finding.value, int | str) or finding.text is None
            value = finding.value if plain else show(finding.text or "", units)
            row[label] = value if isinstance(value, int) else str(value)
    return row | {"Seed": rolled.roll.seed}
