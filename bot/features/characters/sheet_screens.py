"""Shows a saved character, as a sheet with its buttons or as a card."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.features.characters.faces import thumbnail_of
from bot.features.compare.cog import appearances_of, names_by_number
from bot.interactions.request import Request
from bot.options.references import origin_of
from bot.replies.message import Button
from bot.replies.screen import Picture, Screen
from bot.store import Store
from bot.store.access import Character
from bot.store.lookups import By
from rules.core.common_traits import AGE, FOLLOWS, RACE, SEX
from rules.core.creature import Creature, MissingMeasurement
from rules.core.description import description
from rules.core.finding import Finding, Report, Section
from rules.core.heading import heading
from rules.core.load_rules import CarryLimits
from rules.core.ruleset import Ruleset, without_game
from rules.core.system import PartHealth, System
from rules.core.typical import typical_of
from rules.inventory.armor import ARMOR
from rules.loads.carry_limits import limits_at_table
from rules.queries.figures import drawable, figure_of
from rules.queries.size import sheet_report
from rules.text.phrase import Phrase, Text, joined, show
from rules.units import weight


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


def choice_buttons(request: Request, systems: Sequence[System]) -> list[Button]:
    """Offers the choices that those games leave open to the characters shown."""
    shown, buttons = request.shown, []
    for character in filter(request.viewer.may_change, shown.values()):
        whose = "" if len(shown) == 1 else f": {character.name}"
        for system in systems:
            for label in system.open_choices(character.creature):
                buttons.append(Button(label + whose, "offer", f"{character.id}/{label}"))
    return buttons


def _kind(creature: Creature) -> str:
    """Writes a line such as "Female elf · age 120 · chain armour"."""
    typical, sex = typical_of(creature), SEX.of(creature)
    age, armor = AGE.of(creature), ARMOR.of(creature)
    who = (None if sex == "neither" else sex, typical.name if typical else RACE.of(creature))
    facts = " ".join(filter(None, who)), f"age {age:,}" if age else "", armor and f"{armor} armour"
    line = " · ".join(filter(None, facts))
    return line[:1].upper() + line[1:]


def _load(creature: Creature, ruleset: Ruleset) -> tuple[CarryLimits | None, str]:
    """Finds its limits and their game's name. A game with a field on its sheet is tried first."""

    def is_foreign(game: System) -> bool:
        return not any(key.startswith(f"{game.key}-") for key in creature.traits)

    for game in sorted(ruleset.systems, key=is_foreign):
        if game.loads and (limits := limits_at_table(creature, game.loads, ruleset)):
            return limits, game.name
    return limits_at_table(creature, None, ruleset), ""


async def card_screen(request: Request, creature: Creature) -> Screen:
    ruleset, figure = request.ruleset, figure_of(creature)
    (appearance,) = await appearances_of(request, [creature])
    kind, described, (load, game) = _kind(creature), description(creature), _load(creature, ruleset)
    notes: list[Text] = [heading(Creature(None, figure.body), ruleset), kind, described]
    if load:
        hedge = "at least " * load.load.at_least
        carried, most = weight(load.load.value), weight(load.capacity.value)
        notes.append(Phrase("Load{}: {}{} of {}", game and f" in {game}", hedge, carried, most))
    notes += await asyncio.to_thread(names_by_number, [figure], False)
    sections = [Section(None, notes=list(filter(None, notes)))]
    parts: Mapping[str, PartHealth] = {}
    for system in ruleset.systems:
        with suppress(MissingMeasurement):
            if injuries := system.wounds.injuries(creature):
                parts = injuries[0]
                sections.append(Section(system.name, injuries[1]))

    def draw() -> bytes:
        from bot.pictures.card import Card, draw_card

        card = Card(figure, appearance, kind, described, load, game, parts)
        return draw_card(card, request.units, ruleset.thresholds).png()

    lines = (show(line, request.units) for section in sections for line in section.lines)
    facts = joined((line.rstrip(".") for line in lines), "; ")
    alt_text = Phrase("A card of {}, drawn to scale. {}.", creature.name, facts)
    return Screen(Report(creature.name or "", sections), picture=Picture("card", alt_text, draw))
