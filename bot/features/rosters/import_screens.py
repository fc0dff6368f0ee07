"""Shows an import: the preview and what was stored."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from discord import ButtonStyle

from bot.features.name_lists import abridged, some_names
from bot.features.rosters.import_menus import menus_for
from bot.importing.choices import ImportChoices, Proposal
from bot.interactions.request import Request
from bot.interactions.rerun import RunCommand, run_buttons
from bot.replies.message import OPTIONS, Attachment, Button, Control, Menu, UserMenu
from bot.replies.screen import Screen, lines_report
from bot.spreadsheets.files import csv_bytes
from bot.store.characters.imported import Doubt, Entry
from bot.store.characters.imports import Imported, Namesake
from bot.store.replies.packing import MENTIONS
from rules import limits
from rules.core.common_traits import IN_PARTY, NOTES, RACE, STRENGTH
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.heading import heading
from rules.core.ruleset import Ruleset
from rules.core.sheet_data import from_data
from rules.core.system import System
from rules.inventory.gear import gear_of
from rules.inventory.weighing import scales_at, weigh_gear
from rules.loads.carry_limits import limits_at_table
from rules.text.names import name_key, tidy
from rules.text.phrase import Phrase, Strong, Text, Units, joined, show

_ROWS_SHOWN, _COLUMNS_SHOWN = 5, 15
# Past these, the lists go in a file.
_DOUBTS_SHOWN, _NAMES_SHOWN = 40, 30
_NOT_LISTED = {RACE.key, STRENGTH.key, NOTES.key, IN_PARTY.key}


def preview_screen(
    request: Request,
    choices: ImportChoices,
    proposal: Proposal,
    focus: str,
    taken: Mapping[str, Namesake],
) -> Screen:
    """Shows what an import would store. `taken` holds those that it may update, by name key."""
    assumed, menus = menus_for(choices, proposal, focus) if choices.offering is None else ([], [])
    offering = request.viewer.is_gm and not request.viewer.caller.in_personal_space
    # Under four menus, the last row may be full of buttons.
    offers, asked = (
        _offer_controls(choices, proposal, taken) if offering and len(menus) < 4 else ([], None)
    )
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
        files.append(
            Attachment("preview.csv", _full_lists(doubts, repeats, clashes, request.units))
        )
        notes.append(f"The full lists are in {files[0].name}.")
    sections = [
        Section(None, [Finding(label, fact) for label, fact in facts.items() if fact], notes)
    ]
    if assumed:
        sections.append(Section("Assumed", notes=[*assumed, "If not, change it below."]))
    sections += (_sheets if proposal.origins else _first_rows)(proposal, request.ruleset)
    if passed_over := proposal.passed_over:
        title = f"Passed over: {len(passed_over):,}"
        sections.append(Section(title, notes=passed_over[:_DOUBTS_SHOWN]))
    if choices.players:
        offered = [Phrase(f"{{}} to <@{user}>", name) for name, user in choices.players.items()]
        sections.append(Section("To be offered, and in the party", notes=offered))
    buttons = [Button("Import", "import", "new", ButtonStyle.primary)]
    if clashes:
        buttons = [
            Button("Update", "import", "update", ButtonStyle.primary),
            Button("Keep both", "import", "new"),
        ]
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
        lines = [_line(doubt) for doubt in doubts[:_DOUBTS_SHOWN]]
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


def _first_rows(proposal: Proposal, ruleset: Ruleset) -> Iterator[Section]:
    entries, lines = proposal.roster.entries, []
    for entry in entries[:_ROWS_SHOWN]:
        creature = from_data(entry.name, entry.sheet, ruleset)
        lines.append(
            joined([heading(creature, ruleset), *_carrying(creature, None, ruleset)], " · ")
        )
    yield Section("First rows" if len(entries) > _ROWS_SHOWN else "Rows", notes=lines)


def _sheets(proposal: Proposal, ruleset: Ruleset) -> Iterator[Section]:
    """Gives each a line such as "Garrick, human, Strength 20, 26 items", the rest, and remarks."""
    entries = proposal.roster.entries
    for entry, (origin, game_key, remarks) in zip(
        entries[:OPTIONS], proposal.origins, strict=False
    ):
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
            off = (
                "{} is off here. The sheet is kept whole, and `/config systems` turns the game on."
            )
            lines.append(Phrase(off, game.name))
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
    choices: ImportChoices, proposal: Proposal, taken: Mapping[str, Namesake]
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


def _line(doubt: Doubt) -> Text:
    where = joined(filter(None, [f"Row {doubt.row:,}", doubt.name, tidy(doubt.column)[:40]]))
    stop = "" if show(doubt.cause).endswith((".", "?")) else "."
    return Phrase("{}: {}{} {}.", where, doubt.cause, stop, doubt.outcome)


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
