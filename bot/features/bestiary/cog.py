"""Answers /bestiary, and makes the menus that size one of its entries."""

from math import ceil
from typing import Any, Literal

from discord import Interaction, app_commands

from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.rerun import RunCommand, run_command
from bot.options.choices import Choices, plain
from bot.options.display import reporting
from bot.replies.message import OPTION, OPTIONS, Menu
from bot.replies.screen import Screen, lines_report, page_buttons
from rules.bestiary.browse import COMPARISON, beyond, family_named, search
from rules.bestiary.catalogue import BESTIARY
from rules.bestiary.entries import Entry
from rules.core.creature import Creature
from rules.core.heading import heading
from rules.core.ruleset import Ruleset
from rules.reading.creatures import look_up
from rules.reading.suggestions import suggestions
from rules.text.names import quoted, tidy
from rules.text.phrase import Phrase, Strong, joined
from rules.text.refusal import Refusal

TURN, PICK = "bestiary", "bestiary-pick"
# Before a family's name, as the value of the option that lists all of it.
WHOLE_FAMILY = "family:"

_TO_A_PAGE = 12


def page_screen(text: str, kind: str | None, ruleset: Ruleset, page: int = 0) -> Screen:
    if asked := COMPARISON.search(text):
        if not (found := asked[2] and look_up(asked[2].rstrip("?"), ruleset)):
            raise Refusal(
                "After `than`, type one kind of creature or a size, such as `a horse` or `2m`."
            )
        entries = beyond(found[0], asked[1], kind)
        above = [Phrase("Nearest first, beside {}", heading(found[0], ruleset))]
    else:
        entries, above = search(text, kind), []
    pages = ceil(len(entries) / _TO_A_PAGE)
    page = min(page, pages - 1)
    shown = entries[page * _TO_A_PAGE :][:_TO_A_PAGE]
    title = joined(["Bestiary", *filter(None, [kind, text and quoted(text)])], " · ")
    count = f"{len(entries):,} {'entry' if len(entries) == 1 else 'entries'}"
    menu = Menu("Size one", PICK, {entry.name: entry.name for entry in shown})
    return Screen(
        lines_report(title, *above, *map(_line, shown), long=True),
        [menu, *page_buttons(TURN, page, pages)],
        {"search": text, "kind": kind},
        footer=f"{count} · Page {page + 1} of {pages} · ~ marks an estimate",
    )


def _line(entry: Entry) -> Phrase:
    body, measure = entry.body, entry.shape.measure
    size, weight = (body.measurement(dimension).marked("~") for dimension in (measure, "weight"))
    word = {"height": "tall", "length": "long"}.get(measure, "at the shoulder")
    return Phrase("{}: {} {} · {}", Strong(entry.name), size, word, weight)


def family_menu(text: str, shown: Creature) -> list[Menu]:
    """Offers the rest of a family, where the text is its bare name, such as "giant"."""
    others = [entry for entry in family_named(text) if entry.name != shown.name]
    if not others:
        return []
    family, options = others[0].family, {}
    if len(others) > OPTIONS:
        options[WHOLE_FAMILY + family] = "List them all"
        others = [others[at * (len(others) - 1) // (OPTIONS - 2)] for at in range(OPTIONS - 1)]
    options |= {entry.name: entry.name for entry in others}
    return [Menu(f"Another kind of {family}", PICK, options)]


class Bestiary(Cog):
    @app_commands.command(extras=example("search:about 3m", runs=True))
    @reporting
    async def bestiary(
        self,
        interaction: Interaction,
        search: app_commands.Range[str, 1, OPTION] | None = None,
        kind: Literal["animal", "folk", "monster", "thing"] | None = None,
    ) -> None:
        """Browse the animals, folk, monsters and things that Stature knows.

        Args:
            search: A name such as dragon, a size such as about 3m, or bigger than a horse
            kind: Only entries of one kind
        """
        request = await self.request(interaction)
        await request.answer(page_screen(tidy(search or ""), kind, request.ruleset))

    @bestiary.autocomplete("search")
    async def entries_like(self, interaction: Interaction[Any], text: str) -> Choices:
        return plain(name for name, _ in suggestions(text[:OPTION], [BESTIARY]))

    @pressed(TURN, Pressers.ONLOOKERS)
    async def turn(self, press: Press) -> None:
        state, ruleset = press.state, press.request.ruleset
        screen = page_screen(state["search"], state["kind"], ruleset, int(press.argument))
        own = press.reply.user_id == press.request.viewer.caller.user_id
        await press.request.answer(screen, in_place=own)

    @pressed(PICK, Pressers.ONLOOKERS)
    async def pick(self, press: Press) -> None:
        chosen, request = press.values[0], press.request
        if chosen.startswith(WHOLE_FAMILY):
            family = chosen.removeprefix(WHOLE_FAMILY)
            await request.answer(page_screen(family, None, request.ruleset))
            return
        options = {"who": f"{chosen} · {BESTIARY.kind}", "units": request.units.value}
        interaction: Any = request.responder.interaction
        await run_command(interaction, RunCommand(chosen, "size", options))
