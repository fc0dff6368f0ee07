"""Proposes units for bare numbers: those that make the likeliest bodies of a file's rows.

Each cost is a natural logarithm of how far off a figure is. The constants are model-labelled.
"""

from collections.abc import Mapping, Sequence
from itertools import product
from math import log
from statistics import median
from typing import NamedTuple

from rules.core.body import kind_of
from rules.core.typical import TypicalAdult
from rules.text.phrase import Units
from rules.units import Kind, Unit
from rules.units.table import UNITS

_LENGTHS = ("centimetres", "metres", "decimetres", "millimetres", "inches", "feet")
_WEIGHTS = ("kilograms", "grams", "hectograms", "pounds", "stone")
# Each unit's name, by its kind and symbol.
UNIT_CHOICES = {
    kind: {UNITS[name].symbol: name for name in names}
    for kind, names in ((Kind.LENGTH, _LENGTHS), (Kind.WEIGHT, _WEIGHTS))
}

_IMPERIAL = {UNITS[name].symbol for name in ("in", "ft", "yd", "oz", "lb", "st")}
_RARITY = {"dm": 0.3, "mm": 0.3, "g": 0.4, "hg": 0.9, "st": 0.4}
_MIXED_SYSTEMS, _NOT_THE_READERS = 0.7, 0.05
# A usual figure in metres, and the kilograms of a body whose figure is one metre.
_USUAL = {"height": (1.7, 24), "shoulder": (0.8, 130), "length": (1.7, 15)}
_USUAL_KILOGRAMS = 75
# Bodies of one height differ this much in weight, at no cost.
_BUILD = 0.3


class Sample(NamedTuple):
    """Holds a row's numbers, each with its unit if it has one, and its species if that is known."""

    figures: Mapping[str, tuple[float, Unit | None]]
    species: TypicalAdult | None


def plausible_units(
    samples: Sequence[Sample], chosen: Mapping[Kind, str | None], reader: Units
) -> dict[Kind, str]:
    """Proposes a unit for each kind that has none chosen."""

    def cost(units: dict[Kind, str]) -> float:
        rarity = sum(_RARITY.get(unit, 0) for unit in units.values())
        if set(units.values()) == {"dm", "hg"}:  # species lists use these together
            rarity = _RARITY["dm"]
        foreign = sum((unit in _IMPERIAL) != (reader is Units.IMPERIAL) for unit in units.values())
        if len({unit in _IMPERIAL for unit in units.values()}) > 1:
            rarity += _MIXED_SYSTEMS  # those who mix them tend to write them down
        bodies = median([_implausibility(sample, units) for sample in samples] or [0])
        return bodies + rarity + _NOT_THE_READERS * foreign

    options = [[unit] if unit else list(UNIT_CHOICES[kind]) for kind, unit in chosen.items()]
    return min((dict(zip(chosen, units, strict=True)) for units in product(*options)), key=cost)


def _implausibility(sample: Sample, units: Mapping[Kind, str]) -> float:
    values, systems = {}, set()
    for key, (number, written) in sample.figures.items():
        unit = written or UNITS[units[kind_of(key)]]
        values[key] = number * float(unit.size)
        systems.add(unit.symbol in _IMPERIAL)
    cost = _MIXED_SYSTEMS * (len(systems) - 1)
    kilograms = float(sample.species.weight if sample.species else _USUAL_KILOGRAMS)
    if dimension := next((key for key in _USUAL if key in values), None):
        metres, (usual, bulk) = values[dimension], _USUAL[dimension]
        if sample.species:
            cost += 2 * abs(log(metres / float(sample.species.height)))
        else:
            cost += abs(log(metres / usual))
            # People follow the square of their height, and all else the cube.
            people = dimension == "height" and metres > 1
            kilograms = bulk * metres**3 / (min(metres, 2.5) if people else 1)
    if "weight" in values:
        leeway = _BUILD if dimension and not sample.species else 0
        cost += 1.5 * max(abs(log(values["weight"] / kilograms)) - leeway, 0)
    return cost
