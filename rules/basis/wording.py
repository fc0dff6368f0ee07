"""Lines that the Basis answers share."""

from typing import Any

from rules.basis.classes import Classes, measured_size
from rules.basis.traits import GIVEN_CLASS, GIVEN_DAMAGE, GIVEN_MULTIPLIER
from rules.creature import Creature
from rules.finding import Finding
from rules.phrase import Phrase, Text, joined
from rules.trait import Trait

_EXAMPLES = {GIVEN_CLASS.key: 21, GIVEN_DAMAGE.key: 22, GIVEN_MULTIPLIER.key: 120}


def described(label: str, creature: Creature, classes: Classes) -> Finding[tuple[int, ...]]:
    """Such as "Attacker: Rutger · 185 cm tall · class 11"."""
    parts: list[Text | None] = [creature.name]
    if GIVEN_CLASS.of(creature) is None:
        parts.append(measured_size(creature).text)
    standing = f"class {classes.text}" if classes.value else classes.text
    if str(standing) != (creature.name or "").lower():
        parts.append(standing)
    text = joined(filter(None, parts), " · ")
    return Finding(label, classes.value, text, classes.steps, classes.rulings, classes.estimate)


def ask_the_gm(creature: Creature, trait: Trait[Any]) -> Phrase:
    return Phrase(
        "A race over the table has its own numbers. A GM enters them on a saved character, as in "
        "`/character edit name:{} field:{} value:{}`.",
        creature.name or "Dragon",
        trait.key,
        _EXAMPLES[trait.key],
    )
