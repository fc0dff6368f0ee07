"""Keeps a creature's soak, and the share of it that is armour."""

from rules.ars.anatomy import Part
from rules.core.creature import Creature
from rules.core.trait import Number
from rules.inventory.armor import ARMOR, suit_kind
from rules.inventory.gear import gear_of
from rules.text.refusal import Refusal

SOAK = Number("ars-soak", "Ars Magica soak", -99, 999, also_called=("soak",))
ARMOR_SOAK = Number("ars-armor", "Ars Magica armour", 0, 999, also_called=("ars-armour",))
# The rest of a human's soak is Stamina.
_USUAL_STAMINA = range(-3, 4)


class ArmorUnknown(Refusal):
    """Raised for a hit that passes armour, while nobody has said how much soak the armour gives."""

    def __init__(self, target: Creature) -> None:
        soak = SOAK.of(target) or 0
        rests = (max(soak - stamina, 0) for stamina in _USUAL_STAMINA)
        self.likely = sorted({0, *(_within(soak, armor) for armor in rests)})
        super().__init__(
            "Armour does not cover the eye. How much of {}'s soak of {} is armour? Add `armor:{}` "
            "or the like to `/ars hit`, or press Edit on its sheet. It is asked only once.",
            target.name or "the target",
            soak,
            max(soak, 0),
        )


def _within(soak: int, armor: int) -> int:
    """Caps armour at the soak that it is part of, unless the rest makes that soak negative."""
    return armor if soak < 0 else min(armor, soak)


def with_armor(target: Creature, armor: int | None) -> Creature:
    if armor is None:
        return target
    if (soak := SOAK.of(target)) is not None and _within(soak, armor) < armor:
        raise Refusal("Armour is part of the soak of {}, so it is {} at most.", soak, soak)
    return ARMOR_SOAK.put(target, ARMOR_SOAK.check(armor))


def with_armor_in_step(before: Creature, edited: Creature) -> Creature:
    """Refuses more armour than there is soak, and lowers the armour with the soak."""
    soak, armor = SOAK.of(edited), ARMOR_SOAK.of(edited)
    if armor and soak is not None and soak != SOAK.of(before):
        return with_armor(edited, _within(soak, armor))
    return edited if armor == ARMOR_SOAK.of(before) else with_armor(edited, armor)


def passes_armor(part: Part) -> bool:
    return part.kind in ("eye", "brain")


def lacks_armor_figure(creature: Creature) -> bool:
    if not SOAK.of(creature) or ARMOR_SOAK.of(creature) is not None:
        return False
    in_gear = any(item.equipped and suit_kind(item.name) for item in gear_of(creature))
    return in_gear or ARMOR.of(creature) is not None


def saved_soak(target: Creature, part: Part) -> tuple[int, str]:
    """Returns the soak on the target's sheet that protects that part, and words for its source."""
    soak = SOAK.of(target) or 0
    if passes_armor(part) and lacks_armor_figure(target):
        raise ArmorUnknown(target)
    if passes_armor(part) and (armor := _within(soak, ARMOR_SOAK.of(target) or 0)):
        return soak - armor, f", which is its {soak} without {armor} of armour"
    return soak, ", from its sheet" if soak else ""
