"""Finds the words beside a measurement that do not change it, as in "180 cm in boots"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.text.names import tidy
from rules.units import vocabulary
from rules.units.table import UNITS
from rules.units.tokens import words_like
from rules.units.vocabulary import KNOWN_WORDS, LABELS, LINKS, PREPOSITIONS, in_english

# A note that says that a length is from nose to tail.
TAIL_COUNTED = re.compile(r"\b(?:with|w/|incl[\w.]*|counting|to) (?:its |the |a )?tail", re.I)
_NUMBERS = vocabulary.NUMBER_WORDS - {"a", "an"}
# A stretch of words, with no digit and no sign that would end a phrase.
_CLAUSE = re.compile(
    r"[^\W\d_](?:[^\W\d_]|[ -]+(?=[^\W\d_])|(?<=[A-Za-z]{3})['’](?=[st]\b)|(?<=\b[Ww])/)*"
)
_WORD = re.compile(r"[^ -]+")
_COMPARISON = re.compile(
    r"\b(?:than|more|less|fewer|over|under|above|below|beyond|least|most|max|maximum|min|minimum|"
    r"tops|plus|minus|negative|extra|not|per|times|up to|as \w+ as|short of|shy|too|gained|lost|"
    r"grew|overweight|underweight|double|twice|triple|dozens?|hundreds|thousands|squared?|cubed|"
    r"(?:tall|short|heavi|light|long|bigg|small|larg|high|low|wid|great)(?:er|est)|"
    r"выше|ниже|больше|меньше|более|менее|тяжелее|легче|от|до)\b"
)
# These make the next number part of the note: "180 cm with a 10 kg pack".
_LEADS_ON = re.compile(r"\b(?:with|without|w/o?|in|on|of|by|a|an|has|his|her|its|their|\w+ing)$")
_WORN = re.compile(r"\w+s|armou?r|mail|plate|full|heavy|high|long|an?|the|her|their|bare|\w+ing")


class Note(NamedTuple):
    """Holds a note and its place in the tidied text. `filler` takes the note's place."""

    text: str
    start: int
    end: int
    filler: str
    # It stands where a unit would, so it may be a unit that is not known.
    after_a_number: bool

    @property
    def changes_the_value(self) -> bool:
        words = self.text.lower()
        return bool(_COMPARISON.search(words)) or not _NUMBERS.isdisjoint(_WORD.findall(words))


def without_notes(text: str) -> tuple[str, list[Note]]:
    """Returns the rest of the text, and the notes that were taken out of it."""
    rest = tidy(text)
    notes = list(_notes(rest))
    for note in reversed(notes):
        rest = f"{rest[: note.start]} {note.filler} {rest[note.end :]}"
    return " ".join(rest.split()).lstrip(",;: ").rstrip("-–— "), notes


def _notes(text: str) -> Iterator[Note]:
    for clause in _CLAUSE.finditer(text):
        before, after = text[: clause.start()], text[clause.end() :].lstrip(" :=~")
        opened = re.search(r"[(\[][^()\[\]]*$", before)
        if opened and re.search(r"\d", opened[0] + re.split(r"[)\]]", after)[0]):
            continue  # brackets with a number in them
        matches = list(_WORD.finditer(text, *clause.span()))
        words = [in_english(word[0].lower()) for word in matches]
        unknown = [at for at, word in enumerate(words) if word not in KNOWN_WORDS]
        if not unknown:
            continue
        follows_digit, leads_to_digit = before.rstrip()[-1:].isnumeric(), after[:1].isnumeric()
        first = _first(words, unknown[0], follows_digit, spaced=before[-1:] == " ")
        last = _last(words, unknown[-1], leads_to_digit)
        start, end = matches[first].start(), matches[last].end()
        note, after_a_number = text[start:end], follows_digit and unknown[0] == 0
        between = leads_to_digit and any(map(str.isnumeric, before))
        slip = _is_a_slip(words[unknown[0]], after_a_number) and not _COMPARISON.search(note)
        leads_on = between and _LEADS_ON.search(" ".join(words))
        if len(note) < 2 or (slip and len(unknown) == 1) or leads_on:
            continue
        if text[start - 1 : start] + text[end : end + 1] in ("()", "[]"):
            start, end = start - 1, end + 1
        yield Note(note, start, end, ";" if between else "", after_a_number)


def _first(words: Sequence[str], at: int, follows_digit: bool, spaced: bool) -> int:
    """Finds where a note starts. It takes in the small words before its first unknown one."""
    while at:
        word = words[at - 1]
        # As in "in high heels".
        describes = word in vocabulary.ADJECTIVES and at > 1 and words[at - 2] in LINKS
        if word not in LINKS and not describes:
            break
        if at == 1 and word == "in" and follows_digit:  # 71 in barefoot, but 5'11 in boots
            return 0 if spaced and _WORN.fullmatch(words[1]) else 1
        at -= 1
    return at


def _last(words: Sequence[str], at: int, leads_to_digit: bool) -> int:
    """Finds where a note ends: before a label such as "in length", or the next number's words."""
    rest = words[at + 1 :]
    labels = rest and rest[0] in PREPOSITIONS and rest[-1] in LABELS
    leads_on = leads_to_digit or (rest and rest[-1] in UNITS and not _NUMBERS.isdisjoint(rest))
    return at if labels or leads_on else len(words) - 1


def _is_a_slip(word: str, after_a_number: bool) -> bool:
    """Tells whether the word is more likely a misspelt label or unit, as in "2 m lnog"."""
    return word not in ("with", "w/", "w/o") and any(
        after_a_number if known in UNITS else known in LABELS and len(known) > 3 and len(word) > 2
        for known in words_like(word)
    )
