"""Lengths, weights, bodies and scales."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from random import Random

from fuzz.cases import Case, T, same, unless_refused
from fuzz.mutation import damaged, respelt
from rules import units
from rules.text.phrase import Units
from rules.text.refusal import Refusal

Sizes = dict[str, Fraction | int]

# By their legal definitions, and not from the parser's own table.
_INCH, _POUND = Fraction("0.0254"), Fraction("0.45359237")
_LENGTHS: Sizes = {
    "cm": Fraction(1, 100),
    "metres": 1,
    "in": _INCH,
    "feet": 12 * _INCH,
    "yd": 36 * _INCH,
}
_WEIGHTS: Sizes = {
    "g": Fraction(1, 1000),
    "kg": 1,
    "oz": _POUND / 16,
    "lb": _POUND,
    "st": 14 * _POUND,
}
_SPELLINGS = (
    *("1m85", "5-11", "5 1/2 ft", "5½ ft", "1.200,5 kg", "1 200 kg", "1.85e2 cm", "15.3hh", "x2"),
    *("five foot eleven", "a foot and a half", "6'1\" (185 cm)", "~185 cm", "180cm (in boots)"),
    *("175 см", "175厘米", "170-180 cm", "2 tons", "1.5 m at the shoulder, 600 kg", "800 gp"),
    *("height 185cm weight 80 kg", "5'11 170lb", "18cm long", "200%", "1/2", "two hundred pounds"),
)


def _quantity(chance: Random, sizes: Sizes) -> tuple[str, Fraction]:
    unit = chance.choice(list(sizes))
    number = str(chance.randint(1, 400)) + chance.choice(("", "", ".5", ".25", ".04"))
    return number + chance.choice(("", " ")) + unit, Fraction(number) * sizes[unit]


def a_length(chance: Random) -> tuple[str, Fraction]:
    if chance.random() < 0.7:
        return _quantity(chance, _LENGTHS)
    feet, inches = chance.randint(1, 20), chance.randint(0, 11)
    form = chance.choice(("{}'{}\"", "{} ft {} in", "{}' {}\""))
    return form.format(feet, inches), (12 * feet + inches) * _INCH


def a_weight(chance: Random) -> tuple[str, Fraction]:
    if chance.random() < 0.8:
        return _quantity(chance, _WEIGHTS)
    stone, pounds = chance.randint(1, 30), chance.randint(0, 13)
    return f"{stone} st {pounds} lb", (14 * stone + pounds) * _POUND


def measurement(chance: Random) -> Case:
    (height, metres), (weight, kilograms) = a_length(chance), a_weight(chance)
    body = chance.choice((" ", ", ")).join(chance.sample([height, weight], 2))
    if chance.random() < 0.3:
        return partial(reads_as, respelt(chance, body), {"height": metres, "weight": kilograms})
    text = chance.choice((height, weight, body, *chance.sample(_SPELLINGS, 3)))
    return partial(reads_back, damaged(chance, text))


def reads_as(text: str, values: dict[str, Fraction]) -> None:
    if body := unless_refused(units.parse_measurements, text):
        same({key: one.value for key, one in body.items()}, values)


def reads_back(text: str) -> None:
    units.looks_like_measurements(text)
    unless_refused(units.parse_scale, text)
    found = [*units.readings(text), *(_offering(units.parse_measurements, text) or {}).values()]
    for parse in (units.parse_length, units.parse_load, units.parse_measurement):
        found += filter(None, [_offering(parse, text)])
    for one in found:
        parse = units.parse_length if one.kind is units.Kind.LENGTH else units.parse_load
        same(parse(one.typed), one)
        for system in (Units.METRIC, Units.IMPERIAL):
            shown = units.Measurement(one.kind, one.value).show(system)
            # Rounding may pass a limit. The coarsest step is an inch, at one foot.
            if again := unless_refused(parse, shown):
                assert abs(again.value - one.value) <= one.value / 24, f"shown as {shown}"


def _offering(parse: Callable[[str], T], text: str) -> T | None:
    """Each correction that a refusal offers must itself be read."""
    try:
        return parse(text)
    except Refusal as refusal:
        for offer in refusal.corrections:
            for meant in offer.meant:
                parse(meant)
        return None
