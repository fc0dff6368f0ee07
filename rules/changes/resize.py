"""Grows or shrinks a saved character until it is put back."""

from dataclasses import replace
from fractions import Fraction

from rules.core.body import MissingMeasurement
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.heading import heading
from rules.core.resized import RESIZED, Resizing
from rules.core.ruleset import Ruleset
from rules.core.update import Update
from rules.text.names import loose_key
from rules.text.phrase import Phrase
from rules.units.figures import show_number
from rules.units.scale import parse_scale

NORMAL = "normal"


def parse_resize(text: str) -> Fraction | None:
    """None stands for back to normal."""
    return None if loose_key(text) in (NORMAL, "none", "reset", "back") else parse_scale(text)


def resized(creature: Creature, factor: Fraction, ruleset: Ruleset) -> Creature:
    """Grown or shrunk. It keeps the factor, for a size that does not follow from the body."""
    so_far, sizes = RESIZED.of(creature) or Resizing(Fraction(1), {})
    total, traits = so_far * factor, dict(creature.traits)
    given = {key: one for key, one in ruleset.traits.items() if one.fixes_size}
    if factor != 1:
        # A size that was given directly describes the body as it is now, and no other.
        dropped = {key: given[key].dump(traits.pop(key)) for key in given if key in traits}
        sizes = dropped if so_far == 1 else sizes
    if total == 1:
        traits |= {key: given[key].load(data) for key, data in sizes.items() if key in given}
    scaled = replace(creature, body=creature.body.scaled(factor), traits=traits)
    return RESIZED.put(scaled, None if total == 1 else Resizing(total, sizes))


def resize(creature: Creature, factor: Fraction | None, ruleset: Ruleset) -> Update:
    """A factor comes on top of any earlier one. Weight goes by the cube."""
    if not creature.body.dimensions:
        raise MissingMeasurement("height", "A resize", creature.name)
    factor = factor or 1 / _factor_of(creature)
    after = resized(creature, factor, ruleset)
    if state := RESIZED.of(after):
        RESIZED.load(RESIZED.dump(state))  # refuses a factor too long to store

    shown = RESIZED.show(state) if state else NORMAL
    now = Finding("Now", after.body, heading(Creature(None, after.body), ruleset))
    steps = [f"Each length × {show_number(factor, 6)}, and weight × the cube of that"]
    notes = [Phrase("Weight goes by the cube. `scale:normal` puts it back.")] if state else []
    return Update(
        after,
        f"Resized to {shown}",
        Report(
            Phrase("Resizing {}", creature.name),
            [Section(None, [Finding("Scale", _factor_of(after), shown, steps), now])],
            notes,
        ),
    )


def _factor_of(creature: Creature) -> Fraction:
    state = RESIZED.of(creature)
    return state.factor if state else Fraction(1)
