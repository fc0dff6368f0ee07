"""Shows a page of the bestiary, and the menus that size one of its entries."""

from math import ceil

from bot.replies.message import OPTIONS, Menu
from bot.replies.screen import Screen, lines_report, page_buttons
from rules.bestiary.browse import COMPARISON, beyond, family_named, search
from rules.bestiary.entries import Entry
from rules.core.creature import Creature
from rules.core.heading import heading
from rules.core.ruleset import Ruleset
from rules.reading.creatures import look_up
from rules.text.names import quoted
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
