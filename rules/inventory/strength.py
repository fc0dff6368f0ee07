"""The Strength that a worn item, such as a giant's belt, gives its wearer."""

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
    "place, if the wearer's own is lower. Of several, the strongest counts. A potion sets nothing.",
    "The bot tracks no attunement and no time.",
)


def with_worn_items(creature: Creature, own: Finding[int] | None) -> Finding[int] | None:
    """Gives the score of the strongest item that it wears, where that is above its `own`."""
    equipped = (item for item in gear_of(creature) if item.equipped)
    worn = {item.sets_strength: item.name for item in equipped if item.sets_strength}
    if not worn or (own and own.value >= max(worn)):
        return own
    score, name = max(worn.items())
    text = Phrase("{} ({}{})", score, name, f"; {own.value} without" if own else "")
    steps = [Phrase("{} sets Strength to {}", name, score)]
    return Finding(STRENGTH.label, score, text, steps, [SETS_STRENGTH])


def strength_in_use(creature: Creature) -> Finding[int] | None:
    """Finds its `strength` field, or the higher score that an item gives it."""
    own = STRENGTH.of(creature)
    return with_worn_items(creature, Finding(STRENGTH.label, own) if own else None)
