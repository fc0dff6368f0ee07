"""Shows a saved character's card, with the same facts as text."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from bot.features.compare.screens import appearances_of, names_by_number
from bot.interactions.request import Request
from bot.replies.screen import Picture, Screen
from rules.core.common_traits import AGE, RACE, SEX
from rules.core.creature import Creature, MissingMeasurement
from rules.core.description import description
from rules.core.finding import Report, Section
from rules.core.heading import heading
from rules.core.load_rules import CarryLimits
from rules.core.ruleset import Ruleset
from rules.core.system import PartHealth, System
from rules.core.typical import typical_of
from rules.inventory.armor import ARMOR
from rules.loads.carry_limits import limits_at_table
from rules.queries.figures import figure_of
from rules.text.phrase import Phrase, Text, joined, show
from rules.units import weight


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
