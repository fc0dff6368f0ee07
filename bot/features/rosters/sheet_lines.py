"""Words a whole sheet, or a table's row, for an import's preview."""

from bot.importing.choices import Origin
from rules.core.common_traits import IN_PARTY, NOTES, RACE, STRENGTH
from rules.core.creature import Creature
from rules.core.heading import heading
from rules.core.ruleset import Ruleset
from rules.core.system import System
from rules.inventory.gear import gear_of
from rules.inventory.weighing import scales_at, weigh_gear
from rules.loads.carry_limits import limits_at_table
from rules.text.phrase import Phrase, Strong, Text, joined

_NOT_LISTED = {RACE.key, STRENGTH.key, NOTES.key, IN_PARTY.key}


def row_line(creature: Creature, ruleset: Ruleset) -> Text:
    """Gives a table's row as "Ada · 170 cm tall · Strength 12 · 2 items · 5 kg of 80 kg"."""
    return joined([heading(creature, ruleset), *_carrying(creature, None, ruleset)], " · ")


def sheet_lines(creature: Creature, origin: Origin, ruleset: Ruleset) -> list[Text]:
    """Gives a line such as "Garrick, human, Strength 20, 26 items", the rest, and any remarks."""
    game = next((game for game in ruleset.installed if game.key == origin.game), None)
    parts = [Strong(creature.name or ""), RACE.of(creature), *_carrying(creature, game, ruleset)]
    rest: list[Text] = [
        Phrase("{} {}", ruleset.traits[key].label, ruleset.traits[key].show(value))
        for key, value in creature.traits.items()
        if key in ruleset.labels and key not in _NOT_LISTED
    ]
    source = heading(creature, ruleset, f"From {origin.name}")
    lines: list[Text] = [joined(filter(None, parts)), joined([source, *rest], " · ")]
    if game and game not in ruleset.systems:
        off = "{} is off here. The sheet is kept whole, and `/config systems` turns the game on."
        lines.append(Phrase(off, game.name))
    return [*lines, *origin.remarks]


def _carrying(creature: Creature, game: System | None, ruleset: Ruleset) -> list[Text]:
    parts: list[Text] = [f"Strength {strength}"] if (strength := STRENGTH.of(creature)) else []
    if items := len(gear_of(creature)):
        parts.append(f"{items:,} item{'s' * (items > 1)}")
        rules = game.loads if game else None
        scales = rules.scales if rules else scales_at(ruleset)
        limits = limits_at_table(creature, rules, ruleset)
        load = limits.load if limits else scales.total("Load", weigh_gear(creature, scales))
        shown = [load, limits.capacity] if limits else [load]
        parts.append(
            joined((Phrase("{}{}", part.about, part.at_a_glance) for part in shown), " of ")
        )
    return parts
