"""Accounts for tails, which a length leaves out though people often count them."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from rules.bestiary.identify import entry_of, known_shape
from rules.bestiary.rulings import TAILS
from rules.core.creature import Creature
from rules.core.finding import Finding
from rules.core.shapes import SHAPE
from rules.core.typical import typical_of
from rules.text.phrase import Phrase, Strong
from rules.units import Estimate, Measurement, length
from rules.units.notes import TAIL_COUNTED

Typed = Mapping[str, Measurement]


def tail_share(creature: Creature) -> Fraction:
    """Returns the share of nose to tail that its tail takes, which is 0 if it is measured whole."""
    if typical_of(creature):  # a species has its own game's figure
        return Fraction(0)
    if not SHAPE.of(creature) and (entry := entry_of(creature)):
        return entry.tail
    shape = known_shape(creature)
    return shape.tail if shape else Fraction(0)


def saved_with_its_tail(creature: Creature) -> bool:
    """Tells whether a sheet holds its entry's length from nose to tail, as older sheets do."""
    body, entry = creature.body, entry_of(creature) if creature.saved else None
    if not (entry and body.length == entry.listed_length != entry.body.length):
        return False
    return "length" in body.estimated or bool(entry.sources_of("length"))


def _whole_length(creature: Creature) -> Fraction | None:
    metres = creature.body.length
    if metres is None or saved_with_its_tail(creature):
        return metres
    return metres / (1 - tail_share(creature))


def listed_length(creature: Creature) -> Fraction | None:
    """Returns its length as the tables would list it: with the tail, for a bird or a fish."""
    shape = known_shape(creature)
    return _whole_length(creature) if shape and shape.listed_whole else creature.body.length


def _is_quoted_with_its_tail(creature: Creature) -> bool:
    shape = known_shape(creature)
    return bool(shape and (shape.listed_whole or shape.tail >= 0.5) and tail_share(creature))


def _notes_on(typed: Typed) -> str:
    return " ".join(note for given in typed.values() for note in given.set_aside).lower()


def less_the_tail(creature: Creature, typed: Typed) -> Typed:
    """Takes the tail off a length that was typed `with tail`, and remarks on it."""
    if not TAIL_COUNTED.search(_notes_on(typed)) or not (share := tail_share(creature)):
        return typed
    # A bare figure is a length here, though it would otherwise be a wolf's shoulder height.
    meant = next((name for name in ("length", "shoulder", "height") if name in typed), None)
    if meant is None or typed[meant].at_shoulder:
        return typed
    read = {name: given.without_notes() for name, given in typed.items()}
    whole = read.pop(meant)
    body = length(Estimate(whole.value * (1 - share)))
    tail = length(Estimate(whole.value * share))
    remark = Phrase("Read as {} of body and {} of tail.", body, tail)
    return read | {"length": replace(body, remarks=(*whole.remarks, remark))}


def without_the_tail(creature: Creature, typed: Typed) -> Typed:
    """Reads what was typed after its name, with a hint if the length may have held the tail."""
    given = typed.get("length")
    if not given or "tail" in _notes_on(typed) or not _is_quoted_with_its_tail(creature):
        return less_the_tail(creature, typed)
    hint = Phrase("If that is nose to tail, add `with tail`.")
    return {**typed, "length": replace(given, remarks=(*given.remarks, hint))}


def nose_to_tail(creature: Creature) -> Finding[Fraction] | None:
    """Gives the length that people usually quote. One that was just typed has its remark."""
    body = creature.body
    if not body.length or "length" in body.typed or not _is_quoted_with_its_tail(creature):
        return None
    whole = length(Estimate(_whole_length(creature) or body.length))
    step = Phrase("Its tail is {:.0%} of {}", float(tail_share(creature)), whole)
    return Finding("Nose to tail", whole.value, Strong(whole), [step], [TAILS])
