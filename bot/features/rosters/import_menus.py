"""Says what an import's preview assumed, and makes the menus that change the reading."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.importing.choices import ImportChoices, Proposal
from bot.importing.columns import NAME, field_labels
from bot.importing.layout import NO_HEADINGS, Layout
from bot.importing.plausibility import UNIT_CHOICES
from bot.importing.sources import Sources
from bot.importing.table import Table
from bot.replies.message import OPTIONS, Menu
from rules.core.body import DIMENSIONS
from rules.text.names import quoted, tidy
from rules.text.phrase import Phrase, Text
from rules.units import Kind

LEAVE_OUT = "nothing"

# Of a message's five rows, the buttons take one and the menu of other changes another.
_QUESTIONS_SHOWN = 3
_NOUNS = {Kind.LENGTH: "Heights", Kind.WEIGHT: "Weights"}


class _Question(NamedTuple):
    """Holds the menu that changes a guess, the guess in words, and whether the user has chosen."""

    menu: Menu
    guess: Text
    answered: bool
    sure: bool = False


def menus_for(
    choices: ImportChoices, proposal: Proposal, focus: str
) -> tuple[list[Text], list[Menu]]:
    """Lists the guesses and the menus of a table.

    `focus` is what the user asked to see: a question's action, a column's place, or "more". A
    slash and a page may follow.
    """
    if not (proposal.sources and proposal.table):
        return [], []
    layout, (subject, _, page) = proposal.table.layout, focus.partition("/")
    labels = field_labels(layout.ruleset)
    questions = list(_questions(choices, proposal.sources, proposal.table))
    doubtful = [question for question in questions if not question.sure]
    assumed = [question.guess for question in doubtful if not question.answered]
    for place in layout.guessed:
        if (key := layout.columns[place].field) != NAME:
            label = key if key in DIMENSIONS else labels.get(key, key)
            assumed.append(Phrase("{} is the {}.", quoted(layout.title(place)), label))

    menus = [question.menu for question in questions if question.menu.action == subject]
    if subject.isdigit():
        meanings = {LEAVE_OUT: "Leave it out", **labels}
        options = {f"{subject}={key}": label for key, label in meanings.items()}
        options = _page(options, int(page or 0), subject, "More fields…")
        menus.append(Menu(f"What is {_title(layout, int(subject))}?", "import-meaning", options))
    menus += [question.menu for question in doubtful if question.menu not in menus]
    del menus[_QUESTIONS_SHOWN:]
    options = {menu.action: menu.prompt for menu, *_ in questions if menu not in menus}
    options |= {str(place): _column(layout, place) for place in _places(layout)}
    options = _page(options, int(page or 0) if subject == "more" else 0, "more", "More columns…")
    return assumed, [*menus, Menu("Change a column, or more…", "import-change", options)]


def _questions(choices: ImportChoices, sources: Sources, table: Table) -> Iterator[_Question]:
    layout, rows = table.layout, sources.grid.rows
    if len(sources.grids) > 1:
        titles = {
            at: tidy(grid.title)[-50:] or "the top level" for at, grid in sources.grids.items()
        }
        options = {str(at): f"From {title}" for at, title in titles.items()}
        menu = Menu(
            "The characters are in…", "import-source", options, selected=[str(sources.chosen)]
        )
        read = titles.pop(sources.chosen)
        said = f"The characters are in {read}. Not read: {_first_few(list(titles.values()), 8)}."
        yield _Question(menu, said, choices.source is not None, sources.sure)
    if not sources.grid.keyed:
        at, options = layout.heading_row, {str(NO_HEADINGS): "No headings"}
        for row in sorted({*range(min(len(rows) - 1, OPTIONS - 2)), max(at, 0)}):
            options[str(row)] = f"Headings in row {rows[row][0]}: {_first_few(rows[row][1], 5)}"
        menu = Menu("The headings are in…", "import-headings", options, selected=[str(at)])
        said = (
            "No row holds headings."
            if at == NO_HEADINGS
            else f"Row {rows[at][0]} holds the headings."
        )
        yield _Question(menu, said, choices.heading_row is not None, layout.headings_sure)
    if (names := layout.place_of(NAME)) is not None and names in layout.guessed:
        places = sorted(_places(layout), key=lambda place: place != names)[:OPTIONS]
        options = {str(place): f"Names in {_column(layout, place)}" for place in places}
        menu = Menu("The names are in…", "import-names", options, selected=[str(names)])
        yield _Question(menu, Phrase("The names are in {}.", quoted(layout.title(names))), False)
    for kind, unit in table.units.items():
        noun, names_of = _NOUNS[kind], UNIT_CHOICES[kind]
        options = {symbol: f"{noun} in {name}" for symbol, name in names_of.items()}
        menu = Menu(f"{noun} are in…", f"import-{kind}", options, selected=[unit])
        cells = ", ".join(tidy(text)[:20] for text in table.bare[kind][:3])
        said = f"{noun} with no unit ({cells}) are in {names_of[unit]} ({unit})."
        yield _Question(menu, said, bool(choices.units[kind]))
    if table.feet:
        cell, way = table.feet
        feet, inches = cell.split(".")
        options = {
            "inches": f"Feet and inches: {cell} is {feet}'{int(inches)}\"",
            "decimal": f"Decimal feet: {cell} is {cell} ft",
        }
        menu = Menu("Feet with a point are…", "import-units", options, selected=[way])
        yield _Question(menu, f"{options[way]}, and so on down.", bool(choices.feet))


def _places(layout: Layout) -> list[int]:
    return [at for at, heading in enumerate(layout.headings) if heading or layout.examples[at]]


def _column(layout: Layout, place: int) -> str:
    """Returns a column's heading or, without one, its number and first cells."""
    title = _title(layout, place)
    return title if layout.headings[place] else f"{title}: {_first_few(layout.examples[place])}"


def _title(layout: Layout, place: int) -> str:
    return tidy(layout.title(place))[-40:]


def _first_few(cells: list[str], most: int = 3) -> str:
    shown = [cell for cell in cells if cell]
    return ", ".join(tidy(cell)[:30] for cell in shown[:most]) + ", …" * (len(shown) > most)


def _page(options: dict[str, str], page: int, subject: str, more: str) -> dict[str, str]:
    """Returns one page of options. The last leads to the next page, or back to the first."""
    if len(options) <= OPTIONS:
        return options
    pairs, size = list(options.items()), OPTIONS - 1
    start = page * size if page * size < len(pairs) else 0
    return dict(pairs[start : start + size]) | {f"{subject}/{start // size + 1}": more}
