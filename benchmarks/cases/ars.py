"""One typical call of each Ars Magica rule."""

from collections.abc import Callable
from fractions import Fraction

from rules import ars, describe
from rules.core.body import Body
from rules.core.creature import Creature

BEAR = describe("bear")
RUTGER = Creature("Rutger", Body(height=Fraction(185, 100), weight=Fraction(80)))
WOUNDED = ars.hit(ars.hit(RUTGER, 10, part="left arm").creature, 5).creature
SKILLED = ars.add_skill(ars.add_skill(RUTGER, "Brawl", 3).creature, "Sword", 5, "head").creature
SKILLED = ars.award_experience(SKILLED, 20).creature
SWORD = ars.find_skill(SKILLED, "Sword")

CASES: dict[str, Callable[[], object]] = {
    "size": lambda: ars.size(RUTGER),
    "body_levels": lambda: ars.body_levels(BEAR),
    "against": lambda: ars.against(RUTGER, BEAR),
    "called_shot": lambda: ars.called_shot(BEAR, "head", skill=SWORD),
    "hit": lambda: ars.hit(WOUNDED, 12, 4, "right leg"),
    "hit_outcome": lambda: ars.hit_outcome(BEAR, 7, part="eye", attack="missile"),
    "heal": lambda: ars.heal(WOUNDED, levels=2),
    "condition": lambda: ars.condition(WOUNDED),
    "part_states": lambda: ars.part_states(WOUNDED),
    "add_skill": lambda: ars.add_skill(SKILLED, "Craft Armour", 5, "ring armour"),
    "pick_specialty": lambda: ars.pick_specialty(SKILLED, "Brawl", "throat"),
    "award_experience": lambda: ars.award_experience(SKILLED, 5),
    "spend_experience": lambda: ars.spend_experience(SKILLED, "Sword", "specialty"),
    "remove_skill": lambda: ars.remove_skill(SKILLED, "Brawl"),
    "find_skill": lambda: ars.find_skill(SKILLED, "sword"),
    "show_skills": lambda: ars.show_skills(SKILLED),
}
