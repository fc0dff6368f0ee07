"""Reads and combines the factors by which a body grows or shrinks."""

from fractions import Fraction
from math import cbrt, log2

from rules import limits
from rules.text.names import quoted
from rules.text.phrase import Phrase
from rules.text.refusal import Refusal
from rules.units.figures import show_number
from rules.units.tokens import NOT_POSITIVE, Misreading, Tokens, is_number

_NAMED = {
    **dict.fromkeys(("reduce", "reduced"), Fraction(1, 2)),
    **dict.fromkeys(("double", "twice", "enlarge", "enlarged"), Fraction(2)),
    **dict.fromkeys(("triple", "treble", "thrice"), Fraction(3)),
    "quadruple": Fraction(4),
}
_TIMES = ("x", "*", "times")
# Any more would take every body past the limits on a length.
_LARGEST = limits.LONGEST_METRES / limits.SHORTEST_METRES


def doubling_scale(doublings: int) -> Fraction:
    """Returns the scale that doubles a weight so many times, short enough to store."""
    whole, thirds = divmod(doublings, 3)
    return Fraction(2) ** whole * Fraction(cbrt(2**thirds)).limit_denominator(10**5)


def _doublings(scale: Fraction) -> int | None:
    """Says how many times the scale doubles a weight, if that is all but a whole number."""
    doublings = 3 * (log2(scale.numerator) - log2(scale.denominator))
    return round(doublings) if abs(doublings - round(doublings)) < 1e-8 else None


def combined(first: Fraction, second: Fraction) -> Fraction:
    """Multiplies two scales, so that three doublings of the weight are exactly twice the length."""
    doublings = _doublings(first * second)
    return first * second if doublings is None else doubling_scale(doublings)


def cubed(scale: Fraction) -> Fraction:
    """Returns what a scale multiplies weight by, which for a `doubling_scale` is exact too."""
    doublings = _doublings(scale)
    return scale**3 if doublings is None else Fraction(2) ** doublings


def parse_scale(text: str) -> Fraction:
    """Reads x2, 2x, 50%, 1/2, 2, half, double, enlarge and reduce."""
    try:
        return _read_scale(Tokens(text))
    except Misreading as misreading:
        advice = "{} {}. Type a scale such as `x2`, `50%` or `1/2`."
        raise Refusal(advice, quoted(text), misreading.problem) from None


def _read_scale(tokens: Tokens) -> Fraction:
    words = tokens.words
    at = int(words[0] in _TIMES)
    if words[at] == "-" and is_number(words[at + 1]):
        raise Misreading(NOT_POSITIVE)
    if words[0] in _NAMED:
        scale, end = _NAMED[words[0]], 1
    elif is_number(words[at]):
        number, end = tokens.number_at(at)
        scale = Fraction(*number)
    else:
        raise Misreading("is not a scale")

    rest = [word for word in words[end:] if word]
    ending = " ".join(rest[:-1] if rest[-1:] in (["."], ["size"]) else rest)
    if ending in ("%", "percent", "per cent") and not at:
        scale /= 100
    elif ending and (at or ending not in _TIMES):
        raise Misreading("is not a scale")
    if not scale:
        raise Misreading(NOT_POSITIVE)
    if not 1 / _LARGEST <= scale <= _LARGEST:
        raise Misreading(Phrase("is past the limit of {} times either way", show_number(_LARGEST)))
    return scale
