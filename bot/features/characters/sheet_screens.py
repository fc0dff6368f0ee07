"""Shows a saved character's sheet."""

from dataclasses import replace
from typing import Any

from bot.features.characters.choice_buttons import choice_buttons
from bot.features.characters.faces import thumbnail_of
from bot.interactions.request import Request
from bot.options.references import origin_of
from bot.replies.message import Button
from bot.replies.screen import Screen
from bot.store import Store
from bot.store.access import Character
from bot.store.lookups import By
from rules.core.common_traits import FOLLOWS
from rules.core.creature import Creature
from rules.core.finding import Finding, Section
from rules.core.ruleset import without_game
from rules.core.system import System
from rules.queries.figures import drawable
from rules.queries.size import sheet_report
from rules.text.phrase import Text


async def sheet_screen(
    store: Store, request: Request, character: Character, creature: Creature, *news: Text
) -> Screen:
    """Shows a sheet. `creature` may be as it was just typed, or with what it draws behind it."""
    labels = {
        "Follows": await _leaders_name(store, request, character),
        "Group": character.group,
        "Hidden": "yes" if character.hidden else None,
        "Shared": "anyone here may add, move and take its gear" if character.shared else None,
    }
    facts = [Finding(label, value) for label, value in labels.items() if value]
    report = sheet_report(replace(creature, name=character.name), request.ruleset, facts)
    games = {game.name: game for game in request.ruleset.systems}
    for section in report.sections:
        if game := games.get(str(section.title)):
            section.findings = [_under_heading(finding, game) for finding in section.findings]
    if news:
        report.sections = [Section(None, notes=news), *report.sections]
    origin = origin_of(character, request.viewer)
    footer = f"{character.name}: {origin}" if origin else ""
    controls = choice_buttons(request, request.ruleset.systems)
    controls += [Button("Edit", "edit")] * request.viewer.may_change(character)
    controls += [Button("Card", "card")] * drawable(creature)
    [picture] = await store.pictures.of(request.viewer, [creature])
    face = thumbnail_of(character.creature, character.id, picture)
    return Screen(report, controls, {"sheet": character.id}, thumbnail=face, footer=footer)


def _under_heading(finding: Finding[Any], game: System) -> Finding[Any]:
    """Leaves the game out of a label such as "PTR EVs", since its heading names it."""
    label = finding.label
    if isinstance(label, str) and (short := without_game(label, game)) != label:
        return replace(finding, label=short[:1].upper() + short[1:])
    return finding


async def _leaders_name(store: Store, request: Request, character: Character) -> str | None:
    """Names a character's leader, unless it is deleted or hidden from a reader of the reply."""
    if (leader_id := FOLLOWS.of(character.creature)) is None:
        return None
    _, [leaders] = await store.lookups.find(request.viewer.caller, [(By.ID, leader_id)])
    private = request.responder.private or character.hidden
    shown = (leader for leader in leaders if not leader.deleted and (private or not leader.hidden))
    return next((leader.name for leader in shown), None)
