"""Tells where measurements lie in a longer text, without explaining what is not one."""

import re
from contextlib import suppress
from functools import lru_cache

from rules.units.measurement import Measurement
from rules.units.notes import without_notes
from rules.units.parse import read_body
from rules.units.table import COINS
from rules.units.tokens import Misreading, Tokens
from rules.units.vocabulary import KNOWN_WORDS

_ANY_TON = re.compile(r"(?<![a-z])(?<!short )(?<!long )(?<!metric )tons?\b", re.IGNORECASE)
# A note says how something was measured. Other words, as in "2ft tunnel", say what it is.
_HOW_MEASURED = re.compile(
    r"(?:in|on|at|with|without|w/o?|when|from|incl\w*|excl\w*|counting|wearing|no|nose|head) .+"
    r"|(?:fully |soaking )?(?:barefoot|naked|nude|clothed|dressed|wet|dry|saddled|laden|empty)"
    r"|measured|standing|overall|total|all told",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def is_measuring_word(word: str) -> bool:
    """Tells whether the word could be a part of a measurement, as `5'11`, `about` or `lb` could."""
    with suppress(Misreading):
        letters = filter(str.isalpha, Tokens(word).words)
        return word != "+" and KNOWN_WORDS.issuperset(letters)
    return False


def is_measurement(text: str, adding_to: str = "") -> bool:
    """Tells whether the text is measurements and nothing else, if perhaps in tons of no kind.

    With `adding_to`, it must also say more of one body than that text does, and hold no coins.
    """
    body = _body(text)
    if body and adding_to:
        return body != _body(adding_to) and all(size.unit is not COINS for size in body.values())
    return bool(body)


def sole_measurement(text: str, notes: bool = False) -> Measurement | None:
    """Reads the text if it is just one measurement, with `notes` beside it if those are allowed."""
    sizes = list((_body(text) or (notes and _body(without_notes(text)[0])) or {}).values())
    return sizes[0] if len(sizes) == 1 else None


def has_a_note(text: str) -> bool:
    """Tells whether the text is measurements with a note on them, as `168cm without shoes` is."""
    if not text.strip() or not is_measuring_word(text.split()[0]):
        return False
    rest, notes = without_notes(text)
    fitting = (text[note.start] in "([" or _HOW_MEASURED.fullmatch(note.text) for note in notes)
    return bool(notes) and all(fitting) and is_measurement(rest)


@lru_cache(maxsize=1024)  # the readings of one list ask about the same text many times
def _body(text: str) -> dict[str, Measurement] | None:
    for spelling in dict.fromkeys((text, _ANY_TON.sub("t", text))):
        with suppress(Misreading):
            return read_body(Tokens(spelling, may_be_zero=True))
    return None
