"""Cuts text from any keyboard into numbers, words and signs, and says what cannot be read."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import gcd

from rules import limits
from rules.text.names import quoted, tidy
from rules.text.phrase import Phrase, Text
from rules.units.figures import Ratio
from rules.units.table import ANY_TON, EVERYDAY_DENOMINATOR, FIRST_OF_TWO_WORDS, UNITS
from rules.units.vocabulary import FILLERS, LABELS, NUMBER_WORDS, as_digits, in_english

GIVE_ONE = "Give one value, such as {}."
NOT_POSITIVE = "must be more than zero"


@dataclass(eq=False)
class Misreading(Exception):
    """Says what is wrong with a text. Each correction could replace the tokens of `span`."""

    problem: Text
    corrections: Sequence[str] = ()
    span: tuple[int, int] | None = None
    advice: str = "Did you mean {}?"


_LOOKALIKES = {
    "'": "‘’‚‛′‵´ʼʹʻˈˊ＇｀",
    '"': "“”„‟″‶ʺ˝ˮ〃〝〞＂",
    "-": "‐‑‒–—―−﹣",
    "/": "⁄∕",
    "~": "≈∼≃≅〜",
    "x": "×✕✖",
    ".": "。٫",
    "": "\u200c\u200d\ufe0e\ufe0f",
}
_PLAIN = {ord(sign): plain for plain, signs in _LOOKALIKES.items() for sign in signs}
_RAISED_FRACTION = "[⁰¹²³⁴-⁹]+/[₀-₉]+"
# A point after a letter ends an abbreviation, as in "5 ft.11 in".
_TOKEN = re.compile(
    r"( *)((?:[0-9]+|(?<![a-z0-9.])\.[0-9]+|^,[0-9]+)(?:[.,][0-9]+)*(?:e[+-]?[0-9]+)?|[a-z]+|"
    r"[^\W\d_a-z]+|.)"
)
_LOOKAHEAD = ("",) * 6
_SPELLINGS = [word for word in (*UNITS, *ANY_TON, *LABELS, *sorted(FILLERS)) if word[0].isalpha()]
_DIGITS = frozenset("0123456789")

_DECIMAL = re.compile(r"(\d*)(?:[.,](\d+))?")
_COMMA_THOUSANDS = re.compile(r"([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?")
_POINT_THOUSANDS = re.compile(r"([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?")
_GROUP = re.compile(r"\d{3}(?:[.,]\d+)?")
# Far past every limit, however many digits come before it, yet quick to raise ten to.
_LARGEST_EXPONENT = 200


def is_number(token: str) -> bool:
    return token[-1:] in _DIGITS


def _plain_text(text: str) -> str:
    """Returns the text in lower case, with one sign for each meaning."""
    if text.isascii() and text.isprintable():
        text = " ".join(text.split())
    else:
        text = tidy(text).translate(_PLAIN)
        text = re.sub(_RAISED_FRACTION, lambda m: " " + unicodedata.normalize("NFKC", m[0]), text)
        text = " ".join("".join(map(_plain_character, text)).split())
    if len(text) > 2 and text[0] == text[-1] and text[0] in "`\"'":
        text = text[1:-1].strip()
    return in_english(text.lower()).replace("`", "'").replace("''", '"').replace("h.h", "hh")


def _plain_character(character: str) -> str:
    if character.isascii():
        return character
    if character.isdecimal():
        return str(int(character))
    if character.isdigit():  # 5² is not 52
        raise Misreading(Phrase("has a stray {}", quoted(character)))
    plain = unicodedata.normalize("NFKC", character)
    if "⁄" in plain:
        return " " + plain.replace("⁄", "/") + " "
    return character if _DIGITS.intersection(plain) else plain


class Tokens:
    """Holds `words`, and in `gaps` the spaces before each. Both end in blanks, to look ahead.

    `notes` were taken out of the text so that it could be read.
    """

    def __init__(self, text: str, may_be_zero: bool = False, notes: Sequence[str] = ()) -> None:
        self.may_be_zero, self.notes = may_be_zero, notes
        if len(text) > limits.MEASUREMENT_CHARACTERS:
            most = limits.MEASUREMENT_CHARACTERS
            raise Misreading(Phrase("has {:,} characters, and the limit is {}", len(text), most))
        text = _plain_text(text)
        self._cut(text)
        if not NUMBER_WORDS.isdisjoint(self.words):
            self._cut(as_digits(text))

    def _cut(self, text: str) -> None:
        gaps, words = zip(*_TOKEN.findall(text), strict=True) if text else ((), ())
        self.gaps: tuple[str, ...] = gaps + _LOOKAHEAD
        self.words: tuple[str, ...] = words + _LOOKAHEAD

    def split_at_comma(self, at: int) -> None:
        before, comma, after = self.words[at].partition(",")
        self.words = (*self.words[:at], before, comma, after, *self.words[at + 1 :])
        self.gaps = (*self.gaps[: at + 1], "", "", *self.gaps[at + 1 :])

    def text(self, start: int = 0, end: int | None = None) -> str:
        pairs = zip(self.gaps[start:end], self.words[start:end], strict=True)
        return "".join(gap + word for gap, word in pairs).strip()

    def with_whole_corrections(self, misreading: Misreading) -> Misreading:
        """Makes each correction of a span of these tokens a correction of the whole text."""
        if not misreading.span:
            return misreading
        start, end = misreading.span
        before = self.text(0, start) + self.gaps[start][:1]
        after = self.gaps[end][:1] + self.text(end)
        whole = [f"{before}{words}{after}".strip() for words in misreading.corrections]
        return replace(misreading, corrections=whole, span=None)

    def number_at(self, at: int) -> tuple[Ratio, int]:
        """Returns the number that starts at a token, and where it ends."""
        words = self.words
        word, after, end = words[at], words[at + 1], at + 1
        if not word.isdigit():
            return decimal(word), end
        if after == "/" and words[at + 2].isdigit():
            top, bottom = self._fraction_at(at)
            # 185/80 and 70/80 are two numbers. Nobody writes such a fraction.
            usual = bottom <= EVERYDAY_DENOMINATOR or words[at + 2].rstrip("0") in ("1", "32", "64")
            if not usual and (top > bottom or gcd(top, bottom) > 1):
                raise Misreading("has two numbers, and each needs its unit")
            return (top, bottom), at + 3
        if is_number(after) and self.starts_thousands(at):
            while word.isdigit() and self._is_group(end):
                word += words[end]
                end += 1
            return decimal(word), end
        end += after == "-"
        if words[end].isdigit() and words[end + 1] == "/" and words[end + 2].isdigit():
            top, bottom = self._fraction_at(end)
            if top < bottom:
                return (int(word) * bottom + top, bottom), end + 3
        return (int(word), 1), at + 1

    def _fraction_at(self, at: int) -> Ratio:
        if not int(self.words[at + 2]):
            raise Misreading("is not a number")
        return int(self.words[at]), int(self.words[at + 2])

    def starts_thousands(self, at: int) -> bool:
        """Tells whether a group of thousands follows after a space, as in "1 200"."""
        return len(self.words[at]) <= 3 and self.words[at][0] != "0" and self._is_group(at + 1)

    def _is_group(self, at: int) -> bool:
        stands_apart = self.gaps[at] == " " and self.words[at + 1] != "/"
        return stands_apart and bool(_GROUP.fullmatch(self.words[at]))

    def as_feet_and_inches(self) -> list[str]:
        """Corrects slips such as 5 11, 5"11 and 5'11'."""
        signs = ("", "'", '"', "-", ",", "in", "inches")
        match [word for word in self.words if word not in signs]:
            case [feet, inches] if len(feet) == 1 and is_number(feet) and inches.isdigit():
                return [f"{feet}'{inches}\""] if int(inches) < 12 else []
        return []

    def not_understood(self, at: int) -> Misreading:
        words, word, end = self.words, self.words[at], at + 1
        if word in ("nan", "inf", "infinity", "infinite", "∞"):
            return Misreading("is not a number")
        if not any(map(is_number, words)):
            return Misreading("has no number")
        if word in UNITS or not word.isalpha():
            return Misreading(Phrase("has a stray {}", quoted(word)), [""], (at, end))
        what = "unit" if at and is_number(words[at - 1]) else "word"
        if word in FIRST_OF_TWO_WORDS and words[end].isalpha():
            what, word, end = "unit", f"{word} {words[end]}", end + 1
        problem = Phrase("has an unknown {}, {}", what, quoted(word))
        return Misreading(problem, words_like(word), (at, end))


def words_like(word: str) -> list[str]:
    """Lists one name for each unit or label that the word starts, or else is one slip from."""
    from rapidfuzz.distance import OSA  # slow to import

    near = [known for known in _SPELLINGS if known.startswith(word) and known != word]
    if len(word) > 1 and not any(known in UNITS for known in near):
        near += [own for own in _SPELLINGS if word[0] in own[:2] and OSA.distance(word, own) <= 1]
    names: dict[object, str] = {}
    for known in near:
        names.setdefault(UNITS.get(known, known), known)
    return sorted(names.values(), key=lambda name: name not in UNITS)


def decimal(word: str) -> Ratio:
    digits, _, exponent = word.partition("e")
    match = (
        _COMMA_THOUSANDS.fullmatch(digits)
        or _DECIMAL.fullmatch(digits)
        or _POINT_THOUSANDS.fullmatch(digits)
    )
    if not match:
        raise Misreading("is not a number")
    decimals = match[2] or ""
    top = int(match[1].replace(",", "").replace(".", "") + decimals)
    power = max(-_LARGEST_EXPONENT, min(int(exponent or 0), _LARGEST_EXPONENT)) - len(decimals)
    return (top * 10**power, 1) if power > 0 else (top, 10**-power)
