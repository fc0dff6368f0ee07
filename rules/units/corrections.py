"""Suggests corrections for a text that cannot be read. Each is checked before it is shown."""

from rules.text.names import quoted
from rules.text.phrase import Phrase
from rules.units.figures import Ratio, in_full
from rules.units.table import ANY_TON, FIRST_OF_TWO_WORDS, UNITS, Kind
from rules.units.tokens import Misreading, Tokens, is_number
from rules.units.vocabulary import FILLERS, LABELS

_KNOWN_WORDS = [word for word in (*UNITS, *ANY_TON, *LABELS, *sorted(FILLERS)) if word[0].isalpha()]


def with_units(number: Ratio, word: str, kind: Kind | None) -> list[str]:
    """Lists the readings of a bare number, likeliest first. `word` is its first token."""
    top, bottom = number
    text = in_full(top, bottom)
    corrections = []
    if kind is not Kind.WEIGHT:
        feet, _, inches = word.replace(",", ".").partition(".")
        if feet.isdigit() and inches.isdigit() and 3 <= int(feet) <= 8 and int(inches) < 12:
            corrections.append(f"{feet}'{int(inches)}\"")
        if top >= 12 * bottom:
            symbols = ["cm", "in"]
        else:
            symbols = ["m", "ft"] if top % bottom else ["ft", "m", "cm", "in"]
        corrections += [f"{text} {symbol}" for symbol in symbols]
    if kind is not Kind.LENGTH:
        corrections += [f"{text} kg", f"{text} lb"]
    return corrections


def as_feet_and_inches(tokens: Tokens) -> list[str]:
    """Corrects slips such as 5 11, 5"11 and 5'11'."""
    numbers = [word for word in tokens.words if is_number(word)]
    signs = {word for word in tokens.words if not is_number(word)}
    if len(numbers) != 2 or not signs <= {"", "'", '"', "-", ",", "in", "inches"}:
        return []
    feet, inches = numbers
    is_a_height = len(feet) == 1 and inches.isdigit() and int(inches) < 12
    return [f"{feet}'{inches}\""] if is_a_height else []


def for_two_numbers(tokens: Tokens) -> list[str]:
    """Corrects a space after a decimal mark, and a height and weight with no units at all."""
    first, second, third, fourth, fifth = tokens.words[:5]
    if first.isdigit() and second in (".", ",") and third.isdigit() and fourth in UNITS:
        return [] if fifth else [f"{first}.{third} {fourth}"]
    if is_number(first) and is_number(second) and not third and len(first) > 1:
        return [f"{first} {'cm' if first.isdigit() else 'm'} {second} kg"]
    return []


def not_understood(tokens: Tokens, at: int) -> Misreading:
    words = tokens.words
    word = words[at]
    if word in ("nan", "inf", "infinity", "infinite", "∞"):
        return Misreading("is not a number")
    if not any(map(is_number, words)):
        return Misreading("has no number")
    if word in UNITS or not word.isalpha():
        return Misreading(Phrase("has a stray {}", quoted(word)), [""], (at, at + 1))
    if word in FIRST_OF_TWO_WORDS and words[at + 1].isalpha():
        both = f"{word} {words[at + 1]}"
        problem = Phrase("has an unknown unit, {}", quoted(both))
        return Misreading(problem, corrections(both), (at, at + 2))
    what = "unit" if at and is_number(words[at - 1]) else "word"
    problem = Phrase("has an unknown {}, {}", what, quoted(word))
    return Misreading(problem, corrections(word), (at, at + 1))


def corrections(word: str) -> list[str]:
    """Lists one name for each unit that the word starts, or else is one slip from."""
    near = [known for known in _KNOWN_WORDS if known.startswith(word) and known != word]
    if len(word) > 1 and not any(known in UNITS for known in near):
        near += [known for known in _KNOWN_WORDS if _one_slip_apart(word, known)]
    names: dict[object, str] = {}
    for known in near:
        names.setdefault(UNITS.get(known, known), known)
    return sorted(names.values(), key=lambda name: name not in UNITS)


def _one_slip_apart(typed: str, known: str) -> bool:
    if abs(len(typed) - len(known)) > 1 or typed[0] not in known[:2]:
        return False
    while typed and known and typed[0] == known[0]:
        typed, known = typed[1:], known[1:]
    swapped = typed[1::-1] + typed[2:]
    return known in (typed[1:], swapped) or known[1:] in (typed, typed[1:])
