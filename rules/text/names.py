"""Decides when two names are the same name, and which name was probably meant."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from operator import add, itemgetter

from rules import limits
from rules.text.phrase import Phrase, one_of
from rules.text.refusal import Corrections, Refusal

_STRAIGHTENED = str.maketrans("‘’ʼ´′“”″‐‑–—", "'''''\"\"\"----", "\u200c\u200d\ufe0e\ufe0f")
# Zero-width spaces, direction marks, soft hyphens and control characters come along with a paste.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e"
    "\u2060\u2066-\u2069\ufeff\ud800-\udfff\ufffe\uffff]"
)
_SIGNS = str.maketrans({"♀": "f", "♂": "m"})
_NOT_A_LETTER = re.compile(r"[\W_]+")
_CLOSE_ENOUGH, _VERY_CLOSE, _NEARLY_AS_CLOSE = 70, 82, 8
_LETTERS_A_SLIP = 12

PARTY = "party"


def tidy(text: str) -> str:
    """Returns the text as it looks: on one line, with single spaces and nothing invisible."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def clean_name(text: str, what: str = "name", limit: int = limits.NAME_CHARACTERS) -> str:
    """Returns a name that is fit to store, or refuses it."""
    name = tidy(text)
    if not name_key(name):
        raise Refusal("The {} is empty. Type one, such as `Rutger`.", what)
    if len(name) > limit:
        problem = "That {} has {:,} characters, and the limit is {:,}. Try `{}`."
        raise Refusal(problem, what, len(name), limit, name[: min(limit, 20)].strip())
    return name


def refuse_the_party(name: str) -> None:
    """Refuses a new name that would stand in for the party."""
    if name_key(name) == PARTY:
        raise Refusal("`party` means the players' side. Choose another name, such as `Company`.")


def name_key(name: str) -> str:
    """Makes a key that ignores case, spacing and a phone's punctuation.

    Stored keys and seeds depend on this, so it must never change.
    """
    if name.isascii() and name.isprintable():  # nothing to straighten or normalise
        return " ".join(name.split()).lower()
    straight = tidy(name).translate(_STRAIGHTENED)
    return unicodedata.normalize("NFKC", straight).casefold().strip()


def loose_key(name: str) -> str:
    """Keeps letters and digits alone, without accents, for built-in names and for searching."""
    if name.isascii() and name.isalnum():
        return name.lower()
    return _NOT_A_LETTER.sub("", unicodedata.normalize("NFKD", name.translate(_SIGNS)).casefold())


def closest(typed: str, names: Mapping[str, str], *, strict: bool = False) -> list[str]:
    """Lists the three names nearest to a misspelling, best first, from names by loose key.

    `strict` is for thousands of names, of which some always look a little alike. It keeps only
    those about as near as the best, and asks more of a spelling that the reply would not show.
    """
    from rapidfuzz import fuzz, process  # slow to import, and needed only after a miss

    key = loose_key(typed)[: limits.NAME_CHARACTERS]
    if not key:
        return []
    near = process.extract(key, list(names), scorer=fuzz.ratio, limit=6, score_cutoff=_CLOSE_ENOUGH)
    if strict:
        near = [hit for hit in near if hit[1] >= _VERY_CLOSE or hit[0] == loose_key(names[hit[0]])]
        near = [hit for hit in near if hit[1] > near[0][1] - _NEARLY_AS_CLOSE]
    # Two letters swapped is a common slip, which the ratio rates poorly in a short word.
    swaps = (key[:at] + key[at + 1] + key[at] + key[at + 2 :] for at in range(len(key) - 1))
    keys = [swap for swap in swaps if swap in names and swap != key] + [hit[0] for hit in near]
    if len(key) >= 3:
        keys += [other for other in names if key in other][:3]
    return list(dict.fromkeys(names[match] for match in keys))[:3]


def is_a_slip_for(typed: str, name: str) -> bool:
    """Tells whether the two differ by little more than a letter."""
    from rapidfuzz.distance import OSA

    key = loose_key(typed)[: limits.NAME_CHARACTERS]
    return OSA.distance(key, loose_key(name)) <= 1 + len(key) // _LETTERS_A_SLIP


def by_loose_key(names: Iterable[str]) -> dict[str, str]:
    return {loose_key(name): name for name in names}


def did_you_mean(typed: str, names: Mapping[str, str]) -> Phrase:
    """Offers the nearest names in a sentence and a space, or nothing where no name is near."""
    near = closest(typed, names)
    return Phrase("Did you mean {}? ", Corrections(typed, near)) if near else Phrase("")


def which_of(typed: str, choices: Iterable[str]) -> Phrase:
    """Offers every choice if they are few, else the nearest, else the first few."""
    listed = list(choices)
    if len(listed) <= 5:
        return Phrase("Use {}.", Corrections(typed, listed))
    if near := closest(typed, by_loose_key(listed)):
        return Phrase("Did you mean {}?", Corrections(typed, near))
    return Phrase("Pick a suggestion, such as {}.", one_of(listed[:3]))


def cut_short(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def quoted(text: str, most: int = 60) -> Phrase:
    """Quotes a user's text, cut short enough to repeat in a refusal."""
    return Phrase('"{}"', cut_short(tidy(text[: most * 4]), most))


class Index:
    """Finds built-in names from the first letters typed. `names` maps loose keys to names."""

    def __init__(self, names: Mapping[str, str]) -> None:
        # Under each letter and each pair of letters that they hold, so that few need a look.
        self._spellings: dict[str, list[tuple[str, str, bool]]] = {}
        for key, name in names.items():
            spelling = key, name, key == loose_key(name)
            for letters in {"", *key, *map(add, key, key[1:])}:
                self._spellings.setdefault(letters, []).append(spelling)

    def ranked(self, text: str) -> list[tuple[int, str]]:
        """Ranks each match: 0 at a name's start, 1 at another spelling's, and 2 within it."""
        typed = loose_key(text)
        return [
            ((0 if usual else 1) if key.startswith(typed) else 2, name)
            for key, name, usual in self._spellings.get(typed[:2], ())
            if typed in key and (usual or key.startswith(typed))
        ]

    def suggest(self, text: str) -> list[str]:
        return list(dict.fromkeys(name for _, name in sorted(self.ranked(text), key=itemgetter(0))))


class Numbering:
    """Hands out names that differ from each other and from those taken, given as name keys."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._last: dict[str, int] = {}

    def next(self, name: str, first: int = 1) -> str:
        """Numbers the name, as in "Wolf 1" and then "Wolf 2"."""
        stem = name_key(name)
        while True:
            number = self._last[stem] = self._last.get(stem, first - 1) + 1
            suffix = f" {number}"
            numbered = name[: limits.NAME_CHARACTERS - len(suffix)].rstrip() + suffix
            if self.take(numbered):
                return numbered

    def free(self, name: str) -> str:
        """Returns the name itself if it is free, else a numbered one such as "Angel 2"."""
        return name if self.take(name) else self.next(name, first=2)

    def take(self, name: str) -> bool:
        """Marks the name as taken, and says whether it was free."""
        key = name_key(name)
        free = key not in self._taken
        self._taken.add(key)
        return free


def natural_order(name: str) -> list[str]:
    """Makes a sort key that puts Wolf 2 before Wolf 10."""
    parts = re.split(r"(\d+)", name_key(name))
    return [part.zfill(20) if part.isdecimal() else part for part in parts]
