"""Says what an import's preview assumed, and makes the menus that change the reading."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.importing.choices import ImportChoices, Proposal
from bot.importing.columns import NAME, field_labels
from bot.importing.layout import NO_HEADINGS, Layout
from bot.importing.plausibility import UNIT_CHOICES
from bot.importing.sources import Sources
from bot.replies.message import OPTIONS, Menu
from bot.spreadsheets.grid import Grid
from rules.core.body import DIMENSIONS
from rules.core.ruleset import Ruleset
from rules.text.names import quoted, tidy
from rules.text.phrase import Phrase, Text
from rules.units import Kind

LEAVE_OUT = "nothing"

# Of a message's five rows, the buttons take one and the menu of other changes another.
_QUESTIONS_SHOWN = 3
_NOUNS = {Kind.LENGTH: "Heights", Kind.WEIGHT: "Weights"}
_UNIT_ACTIONS = {Kind.LENGTH: "import-length", Kind.WEIGHT: "import-weight"}


@dataclass(frozen=True)
class Focus:
    """Names what the user asked to see: a question's action, a column's place, or "more"."""

    subject: str = ""
    page: int = 0


@dataclass(frozen=True)
class _Question:
    """Holds a guess and the menu that changes it. `assumed` is None once the user has chosen."""

    menu: Menu
    uncertain: bool
    assumed: Text | None = None


def menus_for(
    ruleset: Ruleset, choices: ImportChoices, proposal: Proposal, focus: Focus
) -> tuple[list[Text], list[Menu]]:
    questions = list(_questions(choices, proposal))
    assumed = [
        question.assumed for question in questions if question.uncertain and question.assumed
    ]
    menus = [question.menu for question in questions if question.menu.action == focus.subject]
    layout = proposal.layout
    if layout and focus.subject.isdigit():
        menus.append(_meanings(ruleset, layout, int(focus.subject), focus.page))
    menus += [
        question.menu for question in questions if question.uncertain and question.menu not in menus
    ]
    del menus[_QUESTIONS_SHOWN:]
    if layout:
        labels = {**field_labels(ruleset), **{key: key for key in DIMENSIONS}}
        assumed += [
            Phrase("{} is the {}.", quoted(layout.title(place)), labels.get(key, key))
            for place in layout.guessed
            if (key := layout.columns[place].field) != NAME
        ]
        others = {
            question.menu.action: question.menu.prompt
            for question in questions
            if question.menu not in menus
        }
        columns = {str(place): _column(layout, place) for place in _places(layout)}
        page = focus.page if focus.subject == "more" else 0
        options = _page(others | columns, page, "more", "More columns…")
        menus.append(Menu("Change a column, or more…", "import-change", options))
    return assumed, menus


def _questions(choices: ImportChoices, proposal: Proposal) -> Iterator[_Question]:
    sources, layout = proposal.sources, proposal.layout
    if sources and layout:
        if len(sources.grids) > 1:
            yield _source(choices, sources)
        if not sources.grid.keyed:
            yield _headings(choices, sources.grid, layout)
        if (names := layout.place_of(NAME)) is not None and names in layout.guessed:
            yield _names(layout, names)
    for kind, unit in proposal.units.items():
        noun, names_of = _NOUNS[kind], UNIT_CHOICES[kind]
        options = {symbol: f"{noun} in {name}" for symbol, name in names_of.items()}
        menu = Menu(f"{noun} are in…", _UNIT_ACTIONS[kind], options, selected=[unit])
        cells = ", ".join(tidy(text)[:20] for text in proposal.bare[kind][:3])
        said = f"{noun} with no unit ({cells}) are in {names_of[unit]} ({unit})."
        yield _Question(menu, True, None if choices.unit(kind) else said)
    if proposal.feet:
        cell, way = proposal.feet
        feet, inches = cell.split(".")
        options = {
            "inches": f"Feet and inches: {cell} is {feet}'{int(inches)}\"",
            "decimal": f"Decimal feet: {cell} is {cell} ft",
        }
        menu = Menu("Feet with a point are…", "import-units", options, selected=[way])
        yield _Question(menu, True, None if choices.feet else f"{options[way]}, and so on down.")


def _source(choices: ImportChoices, sources: Sources) -> _Question:
    titles = {at: tidy(grid.title)[-50:] or "the top level" for at, grid in sources.grids.items()}
    options = {str(at): f"From {title}" for at, title in titles.items()}
    menu = Menu("The characters are in…", "import-source", options, selected=[str(sources.chosen)])
    others = _first_few([title for at, title in titles.items() if at != sources.chosen], 8)
    said = f"The characters are in {titles[sources.chosen]}. Not read: {others}."
    return _Question(menu, not sources.sure, said if choices.source is None else None)


def _headings(choices: ImportChoices, grid: Grid, layout: Layout) -> _Question:
    at = layout.heading_row
    places = sorted({*range(min(len(grid.rows) - 1, OPTIONS - 2)), max(at, 0)})
    options = {str(NO_HEADINGS): "No headings"} | {
        str(row): f"Headings in row {grid.rows[row][0]}: {_first_few(grid.rows[row][1], 5)}"
        for row in places
    }
    menu = Menu("The headings are in…", "import-headings", options, selected=[str(at)])
    said = "No row holds headings."
    if at != NO_HEADINGS:
        said = f"Row {grid.rows[at][0]} holds the headings."
    return _Question(
        menu, not layout.headings_sure, None if choices.heading_row is not None else said
    )


def _names(layout: Layout, names: int) -> _Question:
    places = sorted(_places(layout), key=lambda place: place != names)[:OPTIONS]
    options = {str(place): f"Names in {_column(layout, place)}" for place in places}
    menu = Menu("The names are in…", "import-names", options, selected=[str(names)])
    return _Question(menu, True, Phrase("The names are in {}.", quoted(layout.title(names))))


def _meanings(ruleset: Ruleset, layout: Layout, place: int, page: int) -> Menu:
    labels = {LEAVE_OUT: "Leave it out", **field_labels(ruleset)}
    options = {f"{place}={key}": label for key, label in labels.items()}
    options = _page(options, page, str(place), "More fields…")
    return Menu(f"What is {_title(layout, place)}?", "import-meaning", options)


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
