"""Cuts text from any keyboard into numbers, words and signs, and says what cannot be read."""

import re
import unicodedata
from collections.abc import Sequence
from math import gcd

from rules import limits
from rules.text.names import quoted, tidy
from rules.text.phrase import Phrase
from rules.units.figures import Ratio
from rules.units.table import EVERYDAY_DENOMINATOR
from rules.units.vocabulary import NUMBER_WORDS, as_digits, in_english

GIVE_ONE = "Give one value, such as {}."
NOT_POSITIVE = "must be more than zero"


class Misreading(Exception):
    """Says what is wrong with a text. Each correction could replace the tokens of `span`."""

    def __init__(
        self,
        problem: str | Phrase,
        corrections: Sequence[str] = (),
        span: tuple[int, int] | None = None,
        advice: str = "Did you mean {}?",
    ) -> None:
        self.problem = Phrase(problem) if isinstance(problem, str) else problem
        self.corrections = corrections
        self.span = span
        self.advice = advice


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
    """Holds `words`, and in `gaps` the spaces before each. Both end in blanks, to look ahead."""

    def __init__(self, text: str, may_be_zero: bool = False) -> None:
        self.may_be_zero = may_be_zero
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

    def replacing(self, span: tuple[int, int], by: str) -> str:
        start, end = span
        before = self.text(0, start) + self.gaps[start][:1]
        return f"{before}{by}{self.gaps[end][:1]}{self.text(end)}"

    def with_whole_corrections(self, misreading: Misreading) -> Misreading:
        """Makes each correction of a span of these tokens a correction of the whole text."""
        span, corrections = misreading.span, misreading.corrections
        if span:
            corrections = [self.replacing(span, words).strip() for words in corrections]
        return Misreading(misreading.problem, corrections, None, misreading.advice)


def read_number(tokens: Tokens, at: int) -> tuple[Ratio, int]:
    """Returns the number that starts at a token, and where it ends."""
    words = tokens.words
    word, after = words[at], words[at + 1]
    if not word.isdigit():
        return decimal(word), at + 1
    if after == "/" and words[at + 2].isdigit():
        top, bottom = _fraction(word, words[at + 2])
        # 185/80 and 70/80 are two numbers. Nobody writes such a fraction.
        usual = bottom <= EVERYDAY_DENOMINATOR or words[at + 2].rstrip("0") in ("1", "32", "64")
        if not usual and (top > bottom or gcd(top, bottom) > 1):
            raise Misreading("has two numbers, and each needs its unit")
        return (top, bottom), at + 3
    end = at + 1
    if is_number(after) and starts_thousands(tokens, at):
        while word.isdigit() and _is_group(tokens, end):
            word += words[end]
            end += 1
        return decimal(word), end
    end += after == "-"
    if words[end].isdigit() and words[end + 1] == "/" and words[end + 2].isdigit():
        top, bottom = _fraction(words[end], words[end + 2])
        if top < bottom:
            return (int(word) * bottom + top, bottom), end + 3
    return (int(word), 1), at + 1


def starts_thousands(tokens: Tokens, at: int) -> bool:
    """Tells whether a group of thousands follows after a space, as in "1 200"."""
    word = tokens.words[at]
    return len(word) <= 3 and word[0] != "0" and _is_group(tokens, at + 1)


def _is_group(tokens: Tokens, at: int) -> bool:
    stands_apart = tokens.gaps[at] == " " and tokens.words[at + 1] != "/"
    return stands_apart and bool(_GROUP.fullmatch(tokens.words[at]))


def _fraction(numerator: str, denominator: str) -> Ratio:
    if not int(denominator):
        raise Misreading("is not a number")
    return int(numerator), int(denominator)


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
