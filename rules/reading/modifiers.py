"""Finds the modifiers around a name. docs/measurements.md describes their tables."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, islice
from typing import NamedTuple

from rules.core.equipment import split_cell
from rules.core.tables import read_table
from rules.text.plurals import singulars, without_article

Row = Mapping[str, str]

_MOST_MODIFIERS = 4
_LONGEST_WORDS = 3


class Modifier(NamedTuple):
    """Holds a modifier as it is spelt, and its rows. The first that suits the creature applies."""

    words: str
    before: bool
    rows: Sequence[Row]
    # What follows a link such as `in`.
    item: str = ""
    # Whether it was typed with a capital, as a game's `Large` is, and a phone's first word.
    capital: bool = False

    @property
    def fells(self) -> bool:
        """Tells whether the creature can only be carried."""
        return self.rows[0]["effect"] in ("fallen", "dead")


@cache
def by_name(table: str) -> dict[str, Row]:
    """Maps each spelling in a table to its row."""
    return dict(_spelt(table))


def _spelt(table: str) -> Iterator[tuple[str, Row]]:
    for row in read_table(__file__, table):
        for name in row["name"], *split_cell(row["also_called"]):
            yield name, row


@cache
def _spellings() -> dict[tuple[str, str], list[Row]]:
    """Maps a place and the words there to rows. `dragon statue` is also `statue of dragon`."""
    spellings: dict[tuple[str, str], list[Row]] = {}
    for name, row in _spelt("modifiers.csv"):
        after = [("after", name), ("before", f"{name} of")]
        keys = {"after": after, "either": [("before", name), *after]}
        for key in keys.get(row["place"], [(row["place"], name)]):
            spellings.setdefault(key, []).append(row)
    for name, material in by_name("materials.csv").items():
        row = {**material, "of": "thing", "effect": "material"}
        for key in ("before", name), ("after", f"of {name}"), ("after", f"made of {name}"):
            spellings.setdefault(key, []).append(row)
    return spellings


def _run(words: list[str], place: str) -> Iterator[tuple[Modifier, list[str]]]:
    """Yields the modifiers from one end inwards, the longest at each step, with its typed words."""
    before = place == "before"
    for size in range(min(len(words), _LONGEST_WORDS), 0, -1):
        typed = " ".join(words[:size] if before else words[-size:]).lower()
        for form in typed, *([typed.replace("s of", " of")] if before else singulars(typed)):
            if rows := _spellings().get((place, form)):
                rest = " ".join(words[size:])
                if form.endswith(" of") and without_article(rest) != rest:  # statue of a dwarf
                    form, size = f"{form} {words[size]}", size + 1
                modifier = Modifier(form, before, rows, "", words[0].istitle())
                yield modifier, words[:size] if before else words[-size:]
                yield from _run(words[size:] if before else words[:-size], place)
                return


def without_modifiers(text: str) -> Iterator[tuple[str, tuple[Modifier, ...]]]:
    """Yields each name that is left by taking some modifiers off the text, with those modifiers.

    They come innermost first. Any may be left in the name: a `giant zombie rat` is a giant rat.
    """
    words = text.split()[text[:4].lower() == "the " :]
    yield from _peeled(words)
    for at, word in list(enumerate(words))[1:-1]:
        if rows := _spellings().get(("between", word.lower())):
            gear = Modifier(word.lower(), False, rows, " ".join(words[at + 1 :]))
            for name, taken in (" ".join(words[:at]), ()), *_peeled(words[:at]):
                yield name, (*taken, gear)
            break


def _peeled(words: list[str]) -> Iterator[tuple[str, tuple[Modifier, ...]]]:
    trailing = list(islice(_run(words, "after"), _MOST_MODIFIERS))
    for count in range(len(trailing), -1, -1):
        last = trailing[:count][::-1]
        head = words[: len(words) - sum(len(typed) for _, typed in last)]
        leading = list(islice(_run(head, "before"), _MOST_MODIFIERS))
        core = head[sum(len(typed) for _, typed in leading) :]
        for size in range(not count, min(len(leading), _MOST_MODIFIERS - count) + 1):
            for taken in combinations(range(len(leading)), size):
                kept = [" ".join(typed) for at, (_, typed) in enumerate(leading) if at not in taken]
                modifiers = [*last, *(leading[at] for at in reversed(taken))]
                yield " ".join(kept + core), tuple(modifier for modifier, _ in modifiers)
