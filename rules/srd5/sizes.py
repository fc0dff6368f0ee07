"""Finds a creature's size, and the space that it takes."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import cbrt, sqrt

from rules.bestiary import entry_of
from rules.bestiary.identify import built_like
from rules.bestiary.tails import listed_length
from rules.core.common_traits import RACE, RESIZED, factor_of
from rules.core.creature import GIVEN_SIZE, Body, Creature, MissingMeasurement
from rules.core.finding import Finding
from rules.core.rulings import DEFAULTS, Rulings
from rules.core.tables import read_table
from rules.core.trait import SizeLadder
from rules.core.typical import ATYPICAL, LENGTH_PER_SHOULDER, WEIGHT_ALONE, working_of
from rules.srd5.blocks import block_of
from rules.srd5.figures import BOUNDARIES, ROWS, STEPS, feet, step_of
from rules.srd5.rulings import BY_BODY, PRINTED_SIZE, RESIZING
from rules.text.names import by_loose_key, loose_key
from rules.text.phrase import Phrase, Text
from rules.units import Estimate, length


class Size:
    """Holds one row of the table of sizes. `step` is 0 for Tiny."""

    def __init__(self, step: int, row: dict[str, str]) -> None:
        self.name, self.step, self.hit_die = row["name"], step, int(row["hit_die"])
        # The side of a square, in feet.
        self.space = Fraction(row["space_ft"])
        self.square = f"{feet(self.space)} square"
        # Pounds carried for each point of Strength.
        self.carry = Fraction(row["carry_lb"])
        # Pounds of food, and gallons of water, for a day.
        self.rations = Fraction(row["rations"])
        low, high = ROWS[step - 1]["up_to_ft"] if step else "", row["up_to_ft"]
        self.lengths = f"from {low} to {high} ft"
        if step < STEPS["Medium"]:
            self.lengths = f"from {low} to under {high} ft" if low else f"under {high} ft"
        elif step > STEPS["Medium"]:
            self.lengths = f"over {low} and up to {high} ft" if high else f"over {low} ft"

    def __str__(self) -> str:
        return self.name

    def can_seize(self, other: "Size") -> bool:
        return other.step <= self.step + 1

    def moved(self, steps: int) -> "Size":
        """Gives the size that is so many steps up or down, within the table."""
        return SIZES[min(max(self.step + steps, 0), len(SIZES) - 1)]


SIZES = [Size(step, row) for step, row in enumerate(ROWS)]
BY_NAME = {size.name: size for size in SIZES}
TINY, SMALL, MEDIUM = SIZES[:3]
NAMES = by_loose_key(BY_NAME)
_PRINTED = {row["name"]: row for row in read_table(__file__, "printed_sizes.csv")}

_ALIASES = {name[0].lower(): name for name in BY_NAME}
_ALIASES |= {"sm": "Small", "med": "Medium", "lg": "Large", "grg": "Gargantuan"}


def _size_name(creature: Creature, rulings: Rulings) -> str | None:
    with suppress(MissingMeasurement):
        return size_of(creature, rulings).value.name
    return None


GIVEN = SizeLadder(
    "5e-size", "5e size", tuple(BY_NAME), _ALIASES, as_creature="{} creature", size_of=_size_name
)

# The length that a weight of 1 kg stands for. Fitted, with the mean below, to the printed sizes.
_METRES_AT_ONE_KG = 0.44
# Shapes that are measured by their height, but do not stand as a person does.
_HEAPS = (
    *("blob", "orb", "floating eye", "skull", "jellyfish", "round creature", "rooted creature"),
    *("floating creature", "strutting creature", "tentacled creature", "clustered creature"),
)


def size_of(creature: Creature, rulings: Rulings = DEFAULTS) -> Finding[Size]:
    """Finds its size from `5e-size`, else its block, else its body. A resize moves it."""
    steps = _doublings(factor_of(creature)) if RESIZED.of(creature) else 0
    found = _own_size(creature, rulings)
    if found is None:
        # The spell's one step holds at the table's edges too, where a doubled body would not move.
        steps = steps if abs(steps) == 1 else 0
        found = _by_body(creature, steps)
    if not steps:
        return found
    size = found.value.moved(steps)
    how = "doubling" if steps > 0 else "halving"
    step = f"{found.value}, resized by {abs(steps)} {how}{'s' * (abs(steps) > 1)}: {size}"
    cited = [*found.rulings, RESIZING]
    return Finding("Size", size, None, [*found.steps, step], cited, found.estimate)


def size_beside_its_body(creature: Creature, rulings: Rulings) -> Finding[Size]:
    """Finds its size, and says so where a printed one was kept over a body far from it."""
    found, entry = size_of(creature, rulings), entry_of(creature)
    if found.estimate or GIVEN.of(creature) or not entry or entry.matches(creature.body):
        return found
    with suppress(MissingMeasurement):
        by_body = _by_body(creature, 0)
        if abs(by_body.value.step - found.value.step) >= 2:
            text = f"{found.value} (as printed; that body suggests {by_body.value})"
            return replace(found, text=text, short=None, steps=[*found.steps, *by_body.steps])
    return found


def _doublings(factor: Fraction) -> int:
    """Counts the whole doublings in a resize. Halvings are negative."""
    return int(factor).bit_length() - 1 if factor >= 1 else -_doublings(1 / factor)


def _own_size(creature: Creature, rulings: Rulings) -> Finding[Size] | None:
    if given := GIVEN.of(creature):
        return Finding("Size", BY_NAME[given], None, ["Taken as given"], [GIVEN_SIZE])
    if not (block := block_of(creature, rulings)):
        return _printed_size(creature)
    height = creature.body.height
    if block.may_be_small and height and height < BOUNDARIES[SMALL.step] * factor_of(creature):
        return None
    steps = [f"{block} is {block.size}"]
    found = Finding("Size", BY_NAME[block.size], None, steps, block.cited(rulings))
    if block.stands_in:
        found.text, found.short = f"{block.size} · as {block}", block.size
    return found


def _printed_size(creature: Creature) -> Finding[Size] | None:
    """Finds the size that a book outside the SRDs gives it."""
    if (RACE.of(creature) or "").startswith(ATYPICAL):
        return None
    if not (entry := entry_of(creature)) or not (row := _PRINTED.get(entry.name)):
        return None
    step = f"{row['printed_as'] or row['name']} ({row['book']}) is {row['size']}"
    return Finding("Size", BY_NAME[row["size"]], None, [step], [PRINTED_SIZE])


def _by_body(creature: Creature, doublings: int) -> Finding[Size]:
    """Estimates its size from its body as that was before it was resized."""
    body = creature.body
    dimension = next((name for name in ("height", "length", "shoulder") if body[name]), None)
    if dimension is None:
        raise MissingMeasurement("height", "A fifth edition size", creature.name)
    if body.height and body.length and body.length > body.height:
        dimension = "height" if built_like(creature).posture == "upright" else "length"
    working = working_of(body, dimension)
    metres = body.measurement(dimension).value
    read: Text = body.worded(dimension, BOUNDARIES)
    if dimension == "length" and (listed := listed_length(creature)) and listed != metres:
        metres, read = listed, Phrase("{} ({} with its tail)", read, length(listed))
    if dimension == "shoulder":
        metres *= LENGTH_PER_SHOULDER
        read = Phrase("{} (about {} long)", read, length(metres, BOUNDARIES))
    steps = [*working.steps]
    if body.weight and _weight_counts(creature):
        bulk = _METRES_AT_ONE_KG * cbrt(body.weight)
        metres = Estimate(sqrt(metres * bulk))
        suited = length(Estimate(bulk))
        steps.append(Phrase("Its weight, {}, suits a length of {}", body.worded("weight"), suited))
        read = Phrase("The geometric mean of that and {}, {},", read, length(metres, BOUNDARIES))
    if doublings:
        metres /= Fraction(2) ** doublings
        read = Phrase("{} before the resize", length(metres, BOUNDARIES))
    size = SIZES[step_of(metres)]
    steps.append(Phrase("{} is {}", read, size.lengths))
    return Finding("Size", size, None, steps, [*working.rulings, BY_BODY], estimate=True)


def _weight_counts(creature: Creature) -> bool:
    """Says whether weight bears on its size. A thing's weight mostly tells what it is made of."""
    if WEIGHT_ALONE in working_of(creature.body, "weight").rulings or RACE.of(creature) == "statue":
        return False
    shape = built_like(creature)
    return shape.posture in ("four-legged", "long") or shape.name in _HEAPS


def space_for(size: Finding[Size]) -> Finding[Fraction]:
    row = size.value
    steps = [f"From the {row} row: the square that it controls in a fight"]
    return Finding("Space", row.space, row.square, steps)


def space(creature: Creature, rulings: Rulings = DEFAULTS) -> Finding[Fraction]:
    """Finds the side of the square that it controls, in feet."""
    size = size_of(creature, rulings)
    return replace(space_for(size), estimate=size.estimate)


def creature_of_size(text: str) -> Creature | None:
    """Reads "Large" and, since another game may have that name too, "Large creature"."""
    if not (name := NAMES.get(loose_key(text).removesuffix("creature"))):
        return None
    row = [Fraction(0), *BOUNDARIES][BY_NAME[name].step :][:2]
    source = f"The {'middle' if len(row) == 2 else 'lower end'} of the heights for {name}"
    body = Body.standing_for(source, height=sum(row, Fraction(0)) / len(row))
    return Creature(name, body, {GIVEN.key: name})


def with_size(creature: Creature, name: str) -> Creature:
    """Gives it that size as it stands now, so that no earlier resize moves it."""
    return GIVEN.put(RESIZED.put(creature, None), GIVEN.parse(name))
