"""Grows or shrinks a saved character until it is put back."""

from dataclasses import replace
from fractions import Fraction

from rules.core.common_traits import RESIZED, Resizing, factor_of, rescaled
from rules.core.creature import Creature, MissingMeasurement
from rules.core.finding import Finding, Report, Section
from rules.core.heading import heading
from rules.core.ruleset import Ruleset
from rules.core.update import Update
from rules.text.names import loose_key
from rules.text.phrase import Phrase
from rules.units.figures import show_number
from rules.units.scale import combined, parse_scale

NORMAL = "normal"


def read_scale(text: str, ruleset: Ruleset) -> Fraction:
    """Reads a factor, or a scale in the terms of a game in play."""
    in_a_game = (game.resizing.read_scale(text) for game in ruleset.systems)
    return next(filter(None, in_a_game), None) or parse_scale(text)


def parse_resize(text: str, ruleset: Ruleset) -> Fraction | None:
    """Reads a scale, or returns None for a word that means back to normal."""
    to_normal = loose_key(text) in (NORMAL, "none", "reset", "back")
    return None if to_normal else read_scale(text, ruleset)


def resized(creature: Creature, factor: Fraction, ruleset: Ruleset) -> Creature:
    """Grows or shrinks it, and keeps the factor for a size that does not follow from the body."""
    so_far, sizes = RESIZED.of(creature) or Resizing(Fraction(1), {})
    total, traits = combined(so_far, factor), dict(creature.traits)
    given = {key: trait for key, trait in ruleset.traits.items() if trait.fixes_size}
    if factor != 1:
        # A size that was given directly describes the body as it is now, and no other.
        dropped = {key: given[key].dump(traits.pop(key)) for key in given if key in traits}
        sizes = dropped if so_far == 1 else sizes
    if total == 1:
        traits |= {key: given[key].load(data) for key, data in sizes.items() if key in given}
    scaled = replace(creature, body=rescaled(creature.body, so_far, total), traits=traits)
    scaled = RESIZED.put(scaled, None if total == 1 else Resizing(total, sizes))
    for system in ruleset.installed if factor != 1 else ():
        scaled = system.resizing.after_resize(scaled)
    return scaled


def resize(creature: Creature, factor: Fraction | None, ruleset: Ruleset) -> Update:
    """Resizes a character on top of any earlier factor. None puts it back to normal."""
    if not creature.body.dimensions:
        raise MissingMeasurement("height", "A resize", creature.name)
    factor = factor or 1 / factor_of(creature)
    after = resized(creature, factor, ruleset)
    if state := RESIZED.of(after):
        RESIZED.load(RESIZED.dump(state))  # refuses a factor too long to store

    shown = RESIZED.show(state) if state else NORMAL
    now = Finding("Now", after.body, heading(Creature(None, after.body), ruleset))
    steps = [f"Each length × {show_number(factor, 6)}, and weight × the cube of that"]
    notes = [Phrase("Weight goes by the cube. `scale:normal` puts it back.")] if state else []
    scale = Finding("Scale", factor_of(after), shown, steps)
    report = Report(Phrase("Resizing {}", creature.name), [Section(None, [scale, now])], notes)
    return Update(after, f"Resized to {shown}", report)
