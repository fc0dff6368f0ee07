"""Makes a roll and answers with it, for every command that rolls."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from discord import ButtonStyle

from bot.features.characters.faces import thumbnail_of
from bot.interactions.request import Request
from bot.options.values import fresh_seed
from bot.replies.message import Attachment, Button, Control, Menu
from bot.replies.screen import Picture, Screen
from bot.spreadsheets.files import csv_bytes
from rules.core.common_traits import MEASURES, RACE
from rules.core.description import with_looks
from rules.core.dice import Roll
from rules.core.typical import TypicalAdult
from rules.rolls.many import listing, overview, perform_each, spread_of
from rules.rolls.one import Rolled, completed, perform
from rules.text.phrase import Phrase, Units, joined, show
from rules.units import INCH, POUND

_HANDFUL = 10
_COLUMN_UNITS = {
    Units.METRIC: {"length": ("cm", Fraction(1, 100)), "weight": ("kg", Fraction(1))},
    Units.IMPERIAL: {"length": ("in", INCH), "weight": ("lb", POUND)},
}


def fresh_roll(
    request: Request, kind: str, options: Mapping[str, object], seed: str | None, count: int = 1
) -> Roll:
    return Roll(
        kind,
        seed or fresh_seed(),
        {name: str(value) for name, value in options.items() if value is not None},
        request.rulings,
        seed_chosen=seed is not None,
        count=count,
    )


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
    file = Attachment("rolls.csv", _table(rolls, name, request.units))
    return Screen(report, picture=Picture("histogram", alt_text, draw), attachments=[file])


def _table(rolls: Sequence[Rolled], name: str | None, units: Units) -> bytes:
    rows = [
        {"Name": f"{name_stem(rolled, name)} {number}"} | _row(rolled, units)
        for number, rolled in enumerate(rolls, 1)
    ]
    header = list({column: None for row in rows for column in row})
    return csv_bytes(header, [[row.get(column, "") for column in header] for row in rows])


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
