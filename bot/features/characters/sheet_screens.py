"""Shows saved characters: one sheet, or a page of a list."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.features.characters.choice_buttons import choice_buttons
from bot.features.characters.edit_form_cog import EDIT
from bot.features.characters.faces import thumbnail_of
from bot.features.name_lists import some_names
from bot.interactions.request import Request
from bot.interactions.rerun import RunCommand, run_buttons
from bot.options.references import exact_value, origin_of
from bot.replies.message import Button
from bot.replies.screen import Screen, lines_report, page_buttons
from bot.store.access import Character
from bot.store.characters.ledger import Change
from bot.store.characters.pictures import StoredPicture
from bot.store.lookups import Page
from rules.core.common_traits import IN_PARTY
from rules.core.creature import Creature
from rules.core.finding import Finding, Section
from rules.core.heading import heading
from rules.queries.figures import drawable
from rules.queries.sheet import sheet_report
from rules.text.phrase import Phrase, Strong, Text, joined

# Twelve of the longest lines still fit one message.
LIST_PAGE = 12
CARD = Button("Card", "card")


def sheet_screen(
    request: Request,
    character: Character,
    *news: Text,
    creature: Creature | None = None,
    leader: Character | None = None,
    picture: StoredPicture | None = None,
) -> Screen:
    """Shows a character's sheet. Pass `creature` to keep the units that it was just typed in."""
    labels = {
        "Follows": leader and leader.name,
        "Group": character.group,
        "Hidden": "yes" if character.hidden else None,
        "Shared": "anyone here may add, move and take its gear" if character.shared else None,
    }
    facts = [Finding(label, value) for label, value in labels.items() if value]
    creature = replace(creature, name=character.name) if creature else character.creature
    report = sheet_report(creature, request.ruleset, facts)
    if news:
        report.sections = [Section(None, notes=news), *report.sections]
    origin = origin_of(character, request.viewer)
    footer = f"{character.name}: {origin}" if origin else ""
    controls = choice_buttons(request, request.ruleset.systems)
    controls += [EDIT] * request.viewer.may_change(character) + [CARD] * drawable(creature)
    face = thumbnail_of(character.creature, character.id, picture)
    return Screen(report, controls, {"sheet": character.id}, thumbnail=face, footer=footer)


def saved_screen(
    request: Request,
    character: Character,
    active: bool,
    creature: Creature,
    leader: Character | None,
    picture: StoredPicture | None,
) -> Screen:
    news = "Saved, and now your active character." if active else "Saved."
    screen = sheet_screen(
        request, character, news, creature=creature, leader=leader, picture=picture
    )
    viewer = request.viewer
    if not (active and viewer.is_gm) or viewer.caller.in_own_space:
        return screen
    # An active character is in the party, and a GM's first is often a monster.
    options = {"name": exact_value(character), "field": IN_PARTY.key, "value": "no"}
    buttons, state = run_buttons([RunCommand("Leave party", "character edit", options)])
    return replace(screen, controls=[*screen.controls, *buttons], state={**screen.state, **state})


def several_saved_screen(made: Sequence[Change]) -> Screen:
    saved = [change.after for change in made if not change.renumbered]
    first = saved[0]
    lines: list[Text | Finding[Any]] = [Finding("Characters", some_names(saved))]
    if all(character.sheet == first.sheet for character in saved):
        lines.append(
            Finding("Each", None, heading(replace(first.creature, name=None), first.ruleset))
        )
    report = lines_report(f"Saved {len(saved):,} characters", *lines)
    see_them = [RunCommand("See them", "party", {"group": first.group})] if first.group else []
    return Screen(report, *run_buttons(see_them), undoable=True, private=first.hidden)


def list_screen(page: Page, filters: dict[str, Any]) -> Screen:
    lines: list[Text] = []
    for character in page.characters:
        marks = [
            character.owner_name,
            character.group and Phrase("in {}", character.group),
            character.id in page.active_ids and "active",
            character.hidden and "hidden",
            character.shared and "shared",
        ]
        title = heading(character.creature, character.ruleset, Strong(character.name))
        lines.append(Phrase("{} — {}", title, joined(filter(None, marks))))
    if not lines:
        lines = [Phrase("None found. Save one with `/character new name:Rutger height:185cm`.")]
    return Screen(
        lines_report(f"Characters: {page.total:,}", *lines, long=True),
        controls=page_buttons("list", page.number, page.count),
        state={"filters": filters},
        private=page.any_hidden,
        footer=f"Page {page.number + 1} of {page.count}" if page.count > 1 else "",
    )
