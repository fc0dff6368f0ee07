"""Words the lines that the Basis answers share."""

from typing import Any

from rules.basis.classes import OVER, Classes, measured_size, size_class
from rules.basis.table import BOUNDARIES, GIVEN_CLASS, GIVEN_DAMAGE, GIVEN_MULTIPLIER
from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.trait import Trait
from rules.text.phrase import Phrase, Strong, Text, joined
from rules.units import length

_EXAMPLES = {GIVEN_CLASS.key: 21, GIVEN_DAMAGE.key: 22, GIVEN_MULTIPLIER.key: 120}

# What a first screen says in place of `ask_the_gm`.
SEE_MORE = Phrase(
    "A race over {} has its own numbers. More shows how a GM enters them.", length(BOUNDARIES[-1])
)


def described(label: str, creature: Creature) -> Classes:
    """Describes a creature, as in "Attacker: Rutger · 185 cm tall · class 11"."""
    classes = size_class(creature)
    parts: list[Text | None] = [creature.name]
    if GIVEN_CLASS.of(creature) is None:
        parts.append(measured_size(creature).text)
    standing = f"class {classes.text}" if classes.value else OVER
    if str(standing) != (creature.name or "").lower():
        parts.append(Strong(standing))
    text = joined(filter(None, parts), " · ")
    return Finding(label, classes.value, text, classes.steps, classes.rulings, classes.estimate)


def named(creature: Creature, article: str = "a") -> Text:
    """Returns its name, or else its size, as in "a creature 185 cm tall"."""
    if creature.name:
        return creature.name
    body = creature.body
    sizes = [body.worded(name, BOUNDARIES) for name in body.dimensions if name != "weight"]
    return joined([article, "creature", *sizes[:1]], " ")


def ask_the_gm(creature: Creature, trait: Trait[Any]) -> Phrase:
    """Gives the commands by which a GM sets the trait, whether or not the creature is saved."""
    given = GIVEN_CLASS.of(creature)
    name, saving = creature.name, Phrase("")
    if not creature.saved:
        name = name if name and not given else "Dragon"
        body = creature.body
        typed = ", ".join(f"{key} {body.measurement(key).typed}" for key in body.dimensions)
        source = f"class {given}" if given else creature.name or typed
        saving = Phrase("`/character new name:{} from:{}`, then ", name, source)
    in_its_place = Phrase("Type a class such as `class 21` in its place, or a")
    return Phrase(
        "A race over {} has its own numbers. {} GM enters them: {}"
        "`/character edit name:{} field:{} value:{}`.",
        length(BOUNDARIES[-1]),
        in_its_place if trait is GIVEN_CLASS else "A",
        saving,
        name,
        trait.label.removeprefix("Basis "),
        _EXAMPLES[trait.key],
    )
