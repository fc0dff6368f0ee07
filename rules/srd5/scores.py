"""Strength, speed and build: a creature's own, else its block's."""

from rules.core.common_traits import STRENGTH
from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.rulings import Rulings
from rules.core.trait import Choice, Number
from rules.srd5.blocks import block_of, monster_of
from rules.srd5.figures import feet
from rules.srd5.rulings import ORDINARY

_ORDINARY_SPEED = 30


class Feet(Number):
    """A whole number of feet, typed with or without the unit."""

    def parse(self, text: str) -> int:
        number = text.strip().lower()
        for unit in (".", "feet", "ft", "'"):
            number = number.removesuffix(unit)
        return super().parse(number or text)

    def suggest(self, text: str) -> list[str]:
        return [str(one) for one in range(5, 125, 5) if text.strip() in str(one)]

    def show(self, value: int) -> str:
        return feet(value)


SPEED = Feet("5e-speed", "5e speed", 0, 300)
POWERFUL_BUILD = Choice(
    "5e-powerful-build",
    "Powerful Build",
    ("yes", "no"),
    dict.fromkeys(("true", "on", "y"), "yes") | dict.fromkeys(("false", "off", "n"), "no"),
)


def strength_of(creature: Creature, rulings: Rulings) -> Finding[int] | None:
    if score := STRENGTH.of(creature):
        return Finding("Strength", score)
    if (block := monster_of(creature, rulings)) and block.strength:
        steps = [f"{block} has Strength {block.strength}"]
        return Finding("Strength", block.strength, None, steps, block.cited(rulings))
    return None


def base_speed(creature: Creature, rulings: Rulings) -> Finding[int]:
    """On foot, in feet, before armour and load."""
    if (given := SPEED.of(creature)) is not None:
        return Finding("Speed", given, feet(given), [f"Its 5e-speed field is {feet(given)}"])
    if block := block_of(creature, rulings):
        steps = [f"{block} walks {feet(block.speed)}"]
        return Finding("Speed", block.speed, feet(block.speed), steps, block.cited(rulings))
    usual = feet(_ORDINARY_SPEED)
    steps = [f"No speed is known, so {usual}. The 5e-speed field sets one"]
    return Finding("Speed", _ORDINARY_SPEED, usual, steps, [ORDINARY], estimate=True)


def build_of(creature: Creature, rulings: Rulings) -> str:
    """The name of the trait that lets it carry as one size up, if it has one."""
    if given := POWERFUL_BUILD.of(creature):
        return POWERFUL_BUILD.label if given == "yes" else ""
    block = block_of(creature, rulings)
    return block.build if block else ""


def block_used(creature: Creature, rulings: Rulings) -> list[Finding[str]]:
    """Which block its numbers are from. It is minor unless it stands in for another."""
    blocks = [block_of(creature, rulings)]
    if not STRENGTH.of(creature):
        blocks.append(monster_of(creature, rulings))
    return [
        Finding(
            "Block" if block.strength else "Species",
            block.name,
            str(block),
            rulings=block.cited(rulings),
            minor=not block.stands_in,
        )
        for block in dict.fromkeys(filter(None, blocks))
    ]
