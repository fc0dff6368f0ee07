"""The Strength that a worn item, such as a giant's belt, gives its wearer."""

import re

from rules.core.common_traits import STRENGTH
from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.rulings import Ruling
from rules.inventory.gear import gear_of
from rules.text.phrase import Phrase

SETS_STRENGTH = Ruling(
    "item-strength",
    "An item that sets Strength",
    "It does so in every game while it is equipped, and neither in a container nor left at a "
    "place, if the wearer's own is lower. Of several, the strongest counts. An Ioun stone of "
    "strength adds 2 to the wearer's own, up to 20. A hammer of thunderbolts adds 4 to a belt's or "
    "gauntlets', up to 30, and in SRD 5.1 needs both. A potion sets nothing.",
    "The bot tracks no attunement and no time.",
)
ADDS_STRENGTH = re.compile(r"(?i)(?P<stone>ioun stone\W+(?:of )?strength)|of thunderbolts")


def with_worn_items(
    creature: Creature, own: Finding[int] | None, *, hammer_needs_both: bool = False
) -> Finding[int] | None:
    """Gives the highest score that the items it wears give it, where that is above its `own`."""
    equipped = [item for item in gear_of(creature) if item.equipped]
    worn = [(item.sets_strength, item.name) for item in equipped if item.sets_strength]
    giants = [(score, name) for score, name in worn if "club" not in name.lower()]
    has_both = len({"gauntlet" in name.lower() for _, name in giants}) == 2
    for found in filter(None, (ADDS_STRENGTH.search(item.name) for item in equipped)):
        if found["stone"] and own:
            worn.append((min(own.value + 2, 20), found.string))
        elif not found["stone"] and (has_both or not hammer_needs_both):
            worn += [(min(score + 4, 30), f"{name} and {found.string}") for score, name in giants]
    score, name = max(worn, default=(0, ""))
    if score <= (own.value if own else 0):
        return own
    text = Phrase("{} ({}{})", score, name, f"; {own.value} without" if own else "")
    steps = [Phrase("{} sets Strength to {}", name, score)]
    return Finding(STRENGTH.label, score, text, steps, [SETS_STRENGTH])


def strength_in_use(creature: Creature) -> Finding[int] | None:
    """Finds its `strength` field, or the higher score that an item gives it."""
    own = STRENGTH.of(creature)
    return with_worn_items(creature, Finding(STRENGTH.label, own) if own else None)
