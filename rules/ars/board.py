"""Words a foe's wounds for an encounter's board."""

from rules.ars.soak import SOAK
from rules.ars.wounds import WOUNDS, Health
from rules.core.creature import Creature
from rules.core.system import Gauge
from rules.text.phrase import Text


def gauge(foe: Creature) -> Gauge:
    health = Health(foe)
    return Gauge(health.body.left, health.body.levels, "levels", health.fallen)


def board_facts(foe: Creature) -> list[Text]:
    effects = Health(foe).effects if WOUNDS.of(foe) else []
    return [*effects, *([f"soak {SOAK.of(foe)}"] if SOAK.of(foe) else [])]
