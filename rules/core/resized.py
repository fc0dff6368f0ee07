"""Keeps what a character that was grown or shrunk needs to be put back exactly."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from rules.core.body import Body
from rules.core.creature import Creature
from rules.core.trait import Trait, stored_fraction
from rules.text.refusal import Refusal
from rules.units.figures import show_number
from rules.units.scale import cubed

_MOST_DIGITS = 40


class Resizing(NamedTuple):
    """Holds the factor, and in `sizes` the stored given sizes that described the normal body."""

    factor: Fraction
    sizes: Mapping[str, Any]


class ResizedTrait(Trait[Resizing]):
    def show(self, value: Resizing) -> str:
        return f"×{show_number(value.factor, 6)}"

    def dump(self, value: Resizing) -> dict[str, Any]:
        return {"factor": str(value.factor), "sizes": dict(value.sizes)}

    def load(self, data: Any) -> Resizing:
        match data:
            case {"factor": str(factor), "sizes": dict(sizes)} if stored_fraction(factor):
                if len(factor) > _MOST_DIGITS:
                    raise Refusal("That is one resize too many. Use `scale:normal` first.")
                return Resizing(Fraction(factor), sizes)
        raise Refusal("A resize must be laid out as `{}`.", '{"factor": "2", "sizes": {}}')


RESIZED = ResizedTrait("resized", "Resized", editable=False)


def factor_of(creature: Creature) -> Fraction:
    """Gives how many times its normal length a creature is."""
    resizing = RESIZED.of(creature)
    return resizing.factor if resizing else Fraction(1)


def rescaled(body: Body, was: Fraction, now: Fraction) -> Body:
    """Takes a body from one scale to another, so that going back gives the very same figures."""
    scaled = body.scaled(now / was)
    return replace(scaled, weight=body.weight and body.weight * cubed(now) / cubed(was))
