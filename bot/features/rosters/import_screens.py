"""Shows an import: the preview, the menus that change what it assumed, and what was stored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from discord import ButtonStyle

from bot.features.name_lists import abridged, some_names
from bot.importing.columns import NAME, field_labels
from bot.importing.layout import NO_HEADINGS, Layout
from bot.importing.table import UNIT_CHOICES, Table
from bot.importing.uploads import ImportChoices, Proposal
from bot.interactions.request import Request
from bot.interactions.rerun import RunCommand, run_buttons
from bot.replies.message import OPTIONS, Attachment, Button, Control, Menu, UserMenu
from bot.replies.screen import Screen, lines_report
from bot.spreadsheets.files import csv_bytes
from bot.store.characters.imports import Doubt, Entry, Imported, Namesake
from bot.store.replies.stored_replies import MENTIONS
from rules import limits
from rules.core.common_traits import IN_PARTY, NOTES, RACE, STRENGTH
from rules.core.creature import DIMENSIONS, Creature
from rules.core.finding import Finding, Report, Section
from rules.core.heading import heading
from rules.core.ruleset import Ruleset
from rules.core.sheet_data import from_data
from rules.core.system import System
from rules.inventory.gear import gear_of
from rules.inventory.weighing import scales_at, weigh_gear
from rules.loads.carry_limits import limits_at_table
from rules.text.names import name_key, quoted, tidy
from rules.text.phrase import Phrase, Strong, Text, Units, joined, show
from rules.units import Kind

# The characters that an import may update, by name key.
Taken = Mapping[str, Namesake]

LEAVE_OUT = "nothing"
_ROWS_SHOWN, _COLUMNS_SHOWN = 5, 15
# Past these, the lists go in a file.
_DOUBTS_SHOWN, _NAMES_SHOWN = 40, 30
# Of a message's five rows, the buttons take one and the menu of other changes another.
_QUESTIONS_SHOWN = 3
_NOUNS = {Kind.LENGTH: "Heights", Kind.WEIGHT: "Weights"}
_NOT_LISTED = {RACE.key, STRENGTH.key, NOTES.key, IN_PARTY.key}


def preview_screen(
    request: Request, choices: ImportChoices, proposal: Proposal, focus: str | None, taken: Taken
) -> Screen:
    table = proposal.table if choices.offering is None else None
    assumed, menus = menus_for(choices, table, focus or "") if table else ([], [])
    may_offer = request.viewer.is_gm and not request.viewer.caller.in_personal_space
    # Under four menus, the last row may be full of buttons.
    may_offer &= len(menus) < 4
    offers, asked = _offer_controls(choices, proposal, taken) if may_offer else ([], None)
    roster = proposal.roster
    entries, doubts = roster.entries, roster.doubts
    repeats = [entry for entry in entries if entry.name != entry.written]
    clashes = [entry for entry in entries if name_key(entry.name) in taken]
    hidden = sum(bool(entry.hidden) for entry in entries)
    facts: dict[str, object] = {
        "Characters": f"{len(entries):,}" if len(proposal.origins) != 1 else "",
        "Hidden": hidden and f"{hidden:,}",
        "Group": choices.group,
        "Read": roster.columns and joined(roster.columns),
        "Left out": abridged(list(map(tidy, roster.left_out)), _COLUMNS_SHOWN),
        "Repeated names, kept apart": abridged([entry.name for entry in repeats], _NAMES_SHOWN),
    }
    notes, files = list(roster.notes), []
    if len(doubts) > _DOUBTS_SHOWN or max(len(repeats), len(clashes)) > _NAMES_SHOWN:
        lists = _full_lists(doubts, repeats, clashes, request.units)
        files.append(Attachment("preview.csv", lists))
        notes.append("The full lists are in preview.csv.")
    findings = [Finding(label, fact) for label, fact in facts.items() if fact]
    sections = [Section(None, findings, notes)]
    if assumed:
        sections.append(Section("Assumed", notes=[*assumed, "If not, change it below."]))
    if proposal.origins:
        sections += _sheets(proposal, request.ruleset)
    else:
        rows = [_row(entry, request.ruleset) for entry in entries[:_ROWS_SHOWN]]
        sections.append(Section("First rows" if len(entries) > _ROWS_SHOWN else "Rows", notes=rows))
    if passed_over := proposal.passed_over:
        title = f"Passed over: {len(passed_over):,}"
        sections.append(Section(title, notes=passed_over[:_DOUBTS_SHOWN]))
    if choices.players:
        offered = [Phrase(f"{{}} to <@{user}>", name) for name, user in choices.players.items()]
        sections.append(Section("To be offered, and in the party", notes=offered))
    buttons = [Button("Import", "import", "new", ButtonStyle.primary)]
    if clashes:
        update = Button("Update", "import", "update", ButtonStyle.primary)
        buttons = [update, Button("Keep both", "import", "new")]
        choice = "Update changes them to match the file. Keep both imports them as new."
        names = abridged([entry.name for entry in clashes], _NAMES_SHOWN)
        own = all(request.viewer.owns(namesake.character) for namesake in taken.values())
        title = f"{'You have' if own else 'Here'} already: {len(clashes):,}"
        sections.append(Section(title, notes=[names, choice]))
        for held, changes, kept in taken.values():
            if changes is not None:
                whose = "" if request.viewer.owns(held) else f"{held.owner_name}'s "
                added = [Phrase("Added here, and kept: {}", kept)] if kept else []
                told = [*(changes or ["Nothing differs."]), *added]
                sections.append(Section(f"Update {whose}{held.name}", notes=told))
    if doubts:
        lines = []
        for doubt in doubts[:_DOUBTS_SHOWN]:
            where = filter(None, [f"Row {doubt.row:,}", doubt.name, tidy(doubt.column)[:40]])
            stop = "" if show(doubt.cause).endswith((".", "?")) else "."
            lines.append(Phrase("{}: {}{} {}.", joined(where), doubt.cause, stop, doubt.outcome))
        sections.append(Section(f"Doubtful cells: {len(doubts):,}", notes=lines))
    mentions = [f"<@{user}>" for user in choices.players.values()]
    return Screen(
        Report(Phrase("Import {}?", choices.file_name), sections, long=True),
        controls=[*buttons, Button("Cancel", "import-cancel"), *offers, *menus],
        state={"import": asdict(choices), "asked": asked, MENTIONS: mentions},
        attachments=files,
        footer="Nothing is stored yet",
        durable=True,
    )


def _row(entry: Entry, ruleset: Ruleset) -> Text:
    creature = from_data(entry.name, entry.sheet, ruleset)
    return joined([heading(creature, ruleset), *_carrying(creature, None, ruleset)], " · ")


def _sheets(proposal: Proposal, ruleset: Ruleset) -> Iterator[Section]:
    """Gives each a line such as "Garrick, human, Strength 20, 26 items", the rest, and remarks."""
    entries, origins = proposal.roster.entries, proposal.origins[:OPTIONS]
    for entry, (origin, game_key, remarks) in zip(entries, origins, strict=False):
        creature = from_data(entry.name, entry.sheet, ruleset)
        game = next((game for game in ruleset.installed if game.key == game_key), None)
        parts = [Strong(entry.name), RACE.of(creature), *_carrying(creature, game, ruleset)]
        rest = [heading(creature, ruleset, f"From {origin}")] + [
            Phrase("{} {}", ruleset.traits[key].label, ruleset.traits[key].show(value))
            for key, value in creature.traits.items()
            if key in ruleset.labels and key not in _NOT_LISTED
        ]
        lines = [joined(filter(None, parts)), joined(rest, " · ")]
        if game and game not in ruleset.systems:
            kept = "The sheet is kept whole, and `/config systems` turns the game on."
            lines.append(Phrase("{} is off here. " + kept, game.name))
        yield Section(None, notes=[*lines, *remarks])
    if unseen := [entry.name for entry in entries[OPTIONS:]]:
        yield Section("Also", notes=[abridged(unseen, _NAMES_SHOWN)])


def _carrying(creature: Creature, game: System | None, ruleset: Ruleset) -> list[Text]:
    parts: list[Text] = [f"Strength {strength}"] if (strength := STRENGTH.of(creature)) else []
    if items := len(gear_of(creature)):
        parts.append(f"{items:,} item{'s' * (items > 1)}")
        rules = game.loads if game else None
        scales = rules.scales if rules else scales_at(ruleset)
        if most := limits_at_table(creature, rules, ruleset):
            shown = [most.load, most.capacity]
        else:
            shown = [scales.total("Load", weigh_gear(creature, scales))]
        figures = (Phrase("{}{}", part.about, part.at_a_glance) for part in shown)
        parts.append(Phrase("carrying {}", joined(figures, " of ")))
    return parts


def _offer_controls(
    choices: ImportChoices, proposal: Proposal, taken: Taken
) -> tuple[list[Control], int | None]:
    """Asks for each new character's player in turn, and gives the place of the one asked about.

    A table's menus give way to the question on a press.
    """
    entries = proposal.roster.entries
    names = {
        str(at): entry.name
        for at, entry in enumerate(entries[:OPTIONS])
        if not entry.hidden and name_key(entry.name) not in taken
    }
    if not names:
        return [], None
    if choices.offering is None and not proposal.origins:
        return [Button("Offer to players", "import-whose")] * (1 < len(entries) <= OPTIONS), None
    asked = next((at for at in names if int(at) >= (choices.offering or 0)), list(names)[-1])
    player = UserMenu(f"Who plays {names[asked]}?", "import-player")
    whose = Menu("Offer which?", "import-whose", names, selected=[asked])
    return [whose, player] if len(names) > 1 else [player], int(asked)


def _full_lists(
    doubts: Sequence[Doubt], repeats: Sequence[Entry], clashes: Sequence[Entry], units: Units
) -> bytes:
    remarks = list(doubts)
    for entry in repeats:
        remarks.append(Doubt(entry.row, entry.written, "", "Repeated name", f"Named {entry.name}"))
    for entry in clashes:
        remarks.append(Doubt(entry.row, entry.name, "", "You have one already", "Your choice"))
    rows = (
        (doubt.row, doubt.name, doubt.column, show(doubt.cause, units), show(doubt.outcome, units))
        for doubt in sorted(remarks, key=lambda doubt: doubt.row)[:50_000]
    )
    return csv_bytes(["Row", "Name", "Column", "Cause", "Outcome"], rows)


class _Question(NamedTuple):
    """Holds the menu that changes a guess, the guess in words, and whether the user has chosen."""

    menu: Menu
    guess: Text
    answered: bool
    sure: bool = False


def menus_for(choices: ImportChoices, table: Table, focus: str) -> tuple[list[Text], list[Menu]]:
    """Lists a table's guesses and menus.

    `focus` is what the user asked to see: a question's action, a column's place, or "more". A
    slash and a page may follow.
    """
    layout, (subject, _, page) = table.layout, focus.partition("/")
    labels = field_labels(layout.ruleset)
    questions = list(_questions(choices, table))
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


def _questions(choices: ImportChoices, table: Table) -> Iterator[_Question]:
    layout, sources = table.layout, table.layout.sources
    grids, rows, chosen = sources.grids, sources.grid.rows, sources.chosen
    if len(grids) > 1:
        titles = {at: tidy(grid.title)[-50:] or "the top level" for at, grid in grids.items()}
        options = {str(at): f"From {title}" for at, title in titles.items()}
        menu = Menu("The characters are in…", "import-source", options, selected=[str(chosen)])
        read = titles.pop(chosen)
        said = f"The characters are in {read}. Not read: {_first_few(list(titles.values()), 8)}."
        yield _Question(menu, said, choices.source is not None, sources.sure)
    if not sources.grid.keyed:
        at, options = layout.heading_row, {str(NO_HEADINGS): "No headings"}
        for row in sorted({*range(min(len(rows) - 1, OPTIONS - 2)), max(at, 0)}):
            options[str(row)] = f"Headings in row {rows[row][0]}: {_first_few(rows[row][1], 5)}"
        menu = Menu("The headings are in…", "import-headings", options, selected=[str(at)])
        said = f"Row {rows[at][0]} holds the headings." if at >= 0 else "No row holds headings."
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
        yield _Question(menu, said, bool(getattr(choices, kind)))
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


def imported_screen(choices: ImportChoices, imported: Imported) -> Screen:
    lines: list[Text | Finding[Any]] = [
        Finding(label, f"{len(characters):,} ({some_names(characters)})")
        for label, characters in (("New", imported.created), ("Updated", imported.updated))
        if characters
    ]
    changed = bool(lines)
    if imported.unchanged:
        lines.append(Finding("Unchanged", f"{imported.unchanged:,}"))
    if imported.activated and not choices.players:
        lines.append("It is now your active character.")
    report = lines_report(Phrase("Imported {}", choices.file_name), *lines)
    names = [character.name for character in (*imported.created, *imported.updated)]
    party = "party" if choices.players else ", ".join(names)
    runs = [
        RunCommand("Party", "party", {} if choices.players else {"group": party}, public=True),
        RunCommand("Line-up", "compare", {"first": party}, public=True),
    ]
    if not (choices.players or 1 < len(names) <= limits.FIGURES):
        runs = [RunCommand("Sheet", "character show", {"name": party})] * (len(names) == 1)
    buttons, state = run_buttons(runs)
    return Screen(report, buttons, state, undoable=changed)
