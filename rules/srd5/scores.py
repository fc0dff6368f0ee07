"""Finds Strength, speed and build: a creature's own, else its block's."""

from rules.bestiary import entry_of
from rules.core.common_traits import RACE, STRENGTH
from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.load_rules import WALK, Speeds
from rules.core.rulings import Rulings
from rules.core.trait import Number, yes_or_no
from rules.core.typical import ATYPICAL
from rules.inventory.strength import with_worn_items
from rules.srd5.blocks import block_of, monster_of
from rules.srd5.figures import FEET, feet
from rules.srd5.rulings import EVERY_SPEED, NOTHING_TO_HOLD, ORDINARY

_ORDINARY_SPEED = 30


class Feet(Number):
    """Holds a whole number of feet, typed with or without the unit."""

    def parse(self, text: str) -> int:
        number = text.strip().lower()
        for unit in (".", "feet", "ft", "'"):
            number = number.removesuffix(unit)
        return super().parse(number or text)

    def suggest(self, text: str) -> list[str]:
        return [str(speed) for speed in range(5, 125, 5) if text.strip() in str(speed)]

    def show(self, value: int) -> str:
        return feet(value)


SPEED = Feet("5e-speed", "5e speed", 0, 300)
POWERFUL_BUILD = yes_or_no("5e-powerful-build", "Powerful Build")


def strength_of(creature: Creature, rulings: Rulings) -> Finding[int] | None:
    own = None
    if score := STRENGTH.of(creature):
        own = Finding("Strength", score)
    elif (block := monster_of(creature, rulings)) and block.strength:
        steps = [f"{block} has Strength {block.strength}"]
        own = Finding("Strength", block.strength, None, steps, block.cited(rulings))
    return with_worn_items(creature, own)


def base_speeds(creature: Creature, rulings: Rulings) -> Finding[Speeds]:
    """Finds its speeds before armour and load. The `5e-speed` field sets the one on foot."""
    # A young griffon has no block of its own, and moves about as its kind does.
    race = RACE.of(creature) or ""
    is_a_guess = race.startswith(ATYPICAL)
    kind = RACE.put(creature, race.removeprefix(ATYPICAL)) if is_a_guess else creature
    block, given = block_of(kind, rulings), SPEED.of(creature)
    if block is None and given is None:
        steps = [f"No speed is known, so {feet(_ORDINARY_SPEED)}. The 5e-speed field sets one"]
        ordinary = Speeds(((WALK, _ORDINARY_SPEED),), FEET)
        return Finding("Speed", ordinary, None, steps, [ORDINARY], estimate=True)
    by_mode = dict(block.speeds.by_mode) if block else {}
    steps = [f"{block} has a speed of {block.speeds}"] if block else []
    if given is not None:
        by_mode[WALK] = given
        steps.append(f"Its 5e-speed field is {feet(given)}")
    cited = [*block.cited(rulings), *[EVERY_SPEED] * (len(by_mode) > 1)] if block else []
    speeds = Speeds(tuple(by_mode.items()), FEET)
    return Finding("Speed", speeds, None, steps, cited, is_a_guess and given is None)


def grapple_immunity(creature: Creature, rulings: Rulings) -> Finding[bool] | None:
    """Says why it cannot be grappled, or gives None for a creature that can be."""
    if block := block_of(creature, rulings):
        immune, cited = block.grapple_immune, block.cited(rulings)
        step = f"{block} is immune to being grappled"
    else:
        entry, cited = entry_of(creature), [NOTHING_TO_HOLD]
        bodiless = entry and (entry.row["made_of"] == "air" or entry.shape.name == "swarm")
        immune = bool(entry and entry.kind == "monster" and bodiless)
        step = "It has no solid body to hold"
    return Finding("Being grappled", True, "immune", [step], cited) if immune else None


def build_of(creature: Creature, rulings: Rulings) -> str:
    """Names the trait that lets it carry as one size up, if it has one."""
    if given := POWERFUL_BUILD.of(creature):
        return POWERFUL_BUILD.label if given == "yes" else ""
    block = block_of(creature, rulings)
    return block.build if block else ""


def block_used(creature: Creature, rulings: Rulings) -> list[Finding[str]]:
    """Names the block that its numbers are from. That is minor unless it stands in for another."""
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
