"""One typical call of each Basis rule."""

from collections.abc import Callable
from fractions import Fraction

from rules import basis
from rules.core.body import Body
from rules.core.creature import Creature
from rules.units import parse_weight

RUTGER = Creature("Rutger", Body(height=Fraction("1.85")))
BIRD = Creature("Bird", Body(length=Fraction("0.18")))
OGRE = Creature("Ogre", Body(height=Fraction(3)))
ON_A_BOUNDARY = Creature("Edda", Body(height=Fraction("1.75")))
SWORD = parse_weight("2kg")

CASES: dict[str, Callable[[], object]] = {
    "basis.size_class": lambda: basis.size_class(RUTGER),
    "basis.class_range": lambda: basis.class_range(RUTGER),
    "basis.choose_class": lambda: basis.choose_class(ON_A_BOUNDARY, 10),
    "basis.attack_difficulty": lambda: basis.attack_difficulty(RUTGER, BIRD, fight_small=50),
    "basis.attack_report": lambda: basis.attack_report(RUTGER, BIRD, fight_small=50),
    "basis.damage_modifier": lambda: basis.damage_modifier(OGRE),
    "basis.weapon_report": lambda: basis.weapon_report(RUTGER, OGRE),
    "basis.gear_multiplier": lambda: basis.gear_multiplier(OGRE),
    "basis.gear_weight": lambda: basis.gear_weight(OGRE, SWORD.value),
    "basis.gear_report": lambda: basis.gear_report(OGRE, SWORD),
}
