"""Parses a whole text as measurements, or refuses it with corrections that do parse."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from rules import limits
from rules.text.names import quoted
from rules.text.phrase import Phrase, one_of
from rules.text.refusal import Corrections, Refusal
from rules.units import vocabulary
from rules.units.measurement import Measurement
from rules.units.notes import TAIL_COUNTED, without_notes
from rules.units.quantity import check_kind, read_quantity
from rules.units.table import ANY_TON, HANDS, UNITS, Kind
from rules.units.tokens import GIVE_ONE, NOT_POSITIVE, Misreading, Tokens, is_number
from rules.units.vocabulary import DIMENSIONS, FILLERS, LABELS, PREPOSITIONS, SEPARATORS

_Read = TypeVar("_Read")

_EXAMPLES = {
    Kind.LENGTH: ["185 cm", "5'11\"", "1.85 m"],
    Kind.WEIGHT: ["75 kg", "170 lb", "12 st"],
    None: ["185 cm", "75 kg", "5'11\"", "170 lb"],
}
_BODY_EXAMPLES = ["185cm 80kg", "5'11\" 170lb", "18cm long"]
_MOST_CORRECTIONS = 6
_TAIL_REMARK = "The tail comes off a length if the creature is one that the bestiary knows."
_BEFORE_A_NUMBER = frozenset({*FILLERS, *LABELS, *PREPOSITIONS, *":=.-+(", "of"})


class Unreadable(Refusal):
    """Refuses a measurement. `problem` is what is wrong with the text, such as "has no unit"."""

    def __init__(self, text: str, cause: Misreading, meant: list[str], examples: list[str]) -> None:
        self.problem = cause.problem
        advice = Phrase("Type something like {}.", one_of(examples))
        if meant:
            advice = Phrase(cause.advice, Corrections(text, meant))
        super().__init__("{} {}. {}", quoted(text), self.problem, advice)


def parse_length(text: str, *, notes: bool = True) -> Measurement:
    """Reads a length. Without `notes`, words such as "barefoot" are refused, not set aside."""
    return _parse(text, Kind.LENGTH, notes=notes)


def parse_weight(text: str, *, notes: bool = True) -> Measurement:
    return _parse(text, Kind.WEIGHT, notes=notes)


def parse_measurement(text: str) -> Measurement:
    return _parse(text, None)


def parse_load(text: str) -> Measurement:
    """Reads the weight of something carried, which may be nothing."""
    return _parse(text, Kind.WEIGHT, may_be_zero=True)


def parse_measurements(text: str) -> dict[str, Measurement]:
    """Reads a body's measurements, by name. A length with no label is its height."""
    try:
        return _read(text, read_body)
    except Misreading as misreading:
        meant = list(_corrected(misreading, read_body))
        raise Unreadable(text, misreading, meant, _BODY_EXAMPLES) from None


def readings(text: str, kind: Kind | None = None, may_be_zero: bool = False) -> list[Measurement]:
    """Lists what a text that is still being typed could mean, likeliest first."""
    if not text.strip():
        return [_parse(example, kind) for example in _EXAMPLES[kind]]
    read = partial(_read_one, kind=kind)
    try:
        return [_read(text, read, may_be_zero)]
    except Misreading as misreading:
        return list(dict.fromkeys(_corrected(misreading, read).values()))


def looks_like_measurements(text: str) -> bool:
    """Tells whether a text is more likely a measurement, even a faulty one, than a name."""
    try:
        words = Tokens(text[: limits.MEASUREMENT_CHARACTERS]).words
    except Misreading:
        return False
    at = 0
    while words[at] in _BEFORE_A_NUMBER:
        at += 1
    if not is_number(words[at]):
        return False
    if text.lstrip()[:1].isdigit():
        return True
    while is_number(words[at + 1]) or words[at + 1] in ("/", "-"):
        at += 1
    after = words[at + 1]
    if after in UNITS or after in ANY_TON:
        return words[at + 2] != "s"  # Ten's Gold
    # A name may start with a number word, or with a letter that also means "about": C-3PO.
    return any(map(str.isnumeric, text)) and not after.isalpha()


def _parse(
    text: str, kind: Kind | None, may_be_zero: bool = False, notes: bool = True
) -> Measurement:
    read = partial(_read_one, kind=kind)
    try:
        return _read(text, read, may_be_zero, notes)
    except Misreading as misreading:
        meant = [size.typed for size in dict.fromkeys(_corrected(misreading, read).values())]
        raise Unreadable(text, misreading, meant, _EXAMPLES[kind][:2]) from None


def _read(
    text: str, read: Callable[[Tokens], _Read], may_be_zero: bool = False, with_notes: bool = True
) -> _Read:
    """Reads the text as it is, or else with its notes set aside."""
    tokens = Tokens(text, may_be_zero)
    try:
        return read(tokens)
    except Misreading as misreading:
        as_typed = tokens.with_whole_corrections(misreading)
    rest, notes = without_notes(text)
    if not (with_notes and notes and any(map(is_number, tokens.words))):
        raise as_typed
    try:
        tokens = Tokens(rest, may_be_zero, [note.text for note in notes])
        reading = read(tokens)
    except Misreading as misreading:
        if len(notes) > 1 or notes[0].after_a_number or notes[0].changes_the_value:
            raise as_typed from None
        raise tokens.with_whole_corrections(misreading) from None
    for note in notes:
        if note.changes_the_value:
            problem = Phrase("has a comparison or a second number, {}", quoted(note.text))
            raise Misreading(problem, [rest.replace(" ; ", " ")], None, GIVE_ONE)
    return reading


def _corrected(misreading: Misreading, read: Callable[[Tokens], _Read]) -> dict[str, _Read]:
    """Maps the first corrections that parse to their readings."""
    readable = {}
    for text in misreading.corrections:
        with suppress(Misreading):
            readable[text] = read(Tokens(text))
    return dict(list(readable.items())[:_MOST_CORRECTIONS])


@dataclass(slots=True)
class _Entry:
    """Holds a quantity with its label, and the signs between it and the one before."""

    measurement: Measurement
    dimension: str | None
    link: list[str]


def _read_one(tokens: Tokens, kind: Kind | None) -> Measurement:
    first, *others = _entries(tokens, kind)
    measurement = first.measurement
    for other in others:
        if measurement.kind is not other.measurement.kind:
            both = [measurement.typed, other.measurement.typed]
            raise Misreading("has a length and a weight", both, None, GIVE_ONE)
        _refuse_a_range(first, other)
        _refuse_disagreement(tokens, measurement, other.measurement)
        measurement.at_shoulder |= other.measurement.at_shoulder
    return measurement


def read_body(tokens: Tokens) -> dict[str, Measurement]:
    entries: list[_Entry] = []
    for entry in _entries(tokens, None):
        last = entries[-1] if entries else None
        if last and last.measurement.kind is entry.measurement.kind:
            if not (last.dimension and entry.dimension):
                _refuse_a_range(last, entry)
            is_alike = last.dimension in (None, entry.dimension)
            agrees = is_alike and _agree(last.measurement, entry.measurement)
            if vocabulary.RESTATING.intersection(entry.link) and (agrees or not entry.dimension):
                _refuse_disagreement(tokens, last.measurement, entry.measurement)
                last.dimension = last.dimension or entry.dimension
                continue
            if not entry.dimension and entry.link[-1:] in (["length"], ["shoulder"]):
                first, second = last.measurement.typed, entry.measurement.typed
                label = entry.link[-1]
                corrections = [f"{first} {label}, {second} tall", f"{first} tall, {second} {label}"]
                raise Misreading(Phrase("does not say which is the {}", label), corrections)
        entries.append(entry)

    body: dict[str, Measurement] = {}
    for entry in entries:
        measurement = entry.measurement
        dimension = entry.dimension or ("height" if measurement.kind is Kind.LENGTH else "weight")
        if body.setdefault(dimension, measurement) is not measurement:
            _refuse_disagreement(tokens, body[dimension], measurement)
    return body


def _entries(tokens: Tokens, kind: Kind | None) -> list[_Entry]:
    words, at = tokens.words, 0
    entries: list[_Entry] = []
    waiting: str | None = None  # a label that came before its number
    link: list[str] = []
    while word := words[at]:
        if is_number(word):
            measurement, at = read_quantity(tokens, at, kind or DIMENSIONS.get(waiting or ""))
            if waiting:
                check_kind(measurement.kind, DIMENSIONS[waiting])
            entries.append(_Entry(measurement, waiting, link))
            waiting, link = None, []
            words = tokens.words
        elif label := _label_at(words, at):
            dimension, end = label
            if waiting:
                raise Misreading(Phrase("gives no {}", waiting) if entries else "has no number")
            looks_back = word in vocabulary.ADJECTIVES or word in PREPOSITIONS
            last = entries[-1] if entries else None
            if last and _labels(last, dimension, link, looks_back, words[end]):
                check_kind(last.measurement.kind, DIMENSIONS[dimension])
                last.dimension = dimension
                # A noun between two numbers could belong to either.
                link = [] if looks_back else [dimension]
            else:
                waiting = dimension
            at = end
        else:
            at = _skip(tokens, at, bool(entries), bool(waiting))
            link.append(word)
    if not entries:
        raise Misreading("has no number" if words[0] else "is empty")
    if waiting:
        raise Misreading(Phrase("gives no {}", waiting))
    for entry in entries:
        if entry.measurement.unit is HANDS and entry.dimension in (None, "height"):
            entry.dimension = "shoulder"
        entry.measurement.at_shoulder = entry.dimension == "shoulder"
        for note in tokens.notes:
            remark = _TAIL_REMARK if TAIL_COUNTED.search(note) else "Set aside the note {}."
            entry.measurement.remarks += (Phrase(remark, quoted(note)),)
            entry.measurement.set_aside += (note,)
    return entries


def _skip(tokens: Tokens, at: int, after_a_quantity: bool, after_a_label: bool) -> int:
    """Passes a word that carries no value, or refuses it."""
    words, gaps = tokens.words, tokens.gaps
    word, following = words[at], words[at + 1]
    started = after_a_quantity or after_a_label
    if word == "-" and is_number(following):
        sign = not gaps[at + 1] and (gaps[at] or words[at - 1] in SEPARATORS or after_a_label)
        if sign or not started:
            raise Misreading(NOT_POSITIVE, [""], (at, at + 1))
    if word == "or" and following == "so":
        return at + 2
    if word in FILLERS and (following or len(word) > 2):
        return at + 1 + (following == ".")
    if word in ("between", "from") and is_number(following):
        lowest = [f"{following} {unit}" for unit in words[at:] if unit in UNITS]
        raise Misreading("is a range", lowest[:1], None, GIVE_ONE)
    if (
        (word in SEPARATORS and (started or word in "([") and (following or word in ".,;)]"))
        or (word in vocabulary.RANGE_SIGNS and started and following)
        or (word in ("of", "is") and after_a_label)
        or (word == "+" and not started)
        or (word == "!" and not following)
    ):
        return at + 1
    raise tokens.not_understood(at)


def _label_at(words: tuple[str, ...], at: int) -> tuple[str, int] | None:
    while words[at] in PREPOSITIONS:
        at += 1
    if not (dimension := LABELS.get(words[at])):
        return None
    at += 1
    if dimension == "shoulder" and LABELS.get(words[at]) == "height":
        # In "1 m at the shoulder height 2 m", the height is another measurement.
        if words[at - 2] not in PREPOSITIONS or not words[at + 1]:
            return dimension, at + 1
    elif dimension == "height" and words[at] in ("at", "to"):  # tall at the shoulder
        shoulder = _label_at(words, at)
        if shoulder and shoulder[0] == "shoulder":
            return shoulder
    return dimension, at


def _labels(last: _Entry, dimension: str, link: list[str], looks_back: bool, after: str) -> bool:
    """Tells whether a label belongs to the quantity before it."""
    if last.dimension not in (None, dimension) or after in (":", "=", "of", "is"):
        return False
    if not after or after in ")]":
        return True
    if any(sign not in ("(", ")", "[", "]", "-", "ish") for sign in link):
        return False
    return looks_back or DIMENSIONS[dimension] is last.measurement.kind


def _agree(first: Measurement, second: Measurement) -> bool:
    if first.unit is second.unit:
        return first.value == second.value
    return abs(first.value - second.value) <= max(first.value, second.value) / 50  # 2%


def _refuse_disagreement(tokens: Tokens, first: Measurement, second: Measurement) -> None:
    if not _agree(first, second):
        corrections = tokens.as_feet_and_inches() or [first.typed, second.typed]
        raise Misreading("has two values that disagree", corrections, None, GIVE_ONE)


def _refuse_a_range(first: _Entry, second: _Entry) -> None:
    if not second.link or second.link[0] not in vocabulary.RANGE_SIGNS:
        return
    low, high = first.measurement, second.measurement
    converted = low.unit and high.unit and low.unit.metric != high.unit.metric
    if not (converted and second.link[0] != "to" and _agree(low, high)):  # 185 cm - 6'1"
        raise Misreading("is a range", [low.typed, high.typed], None, GIVE_ONE)
