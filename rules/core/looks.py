"""Defines what a face is drawn from, and reads its colours from words. The shades are our own."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal

from rules.core.tables import read_table

Rgb = tuple[int, int, int]
HairLength = Literal["bald", "short", "medium", "long"]
Build = Literal["light", "normal", "heavy"]
Age = Literal["child", "adult", "middle-aged", "old"]


@dataclass(frozen=True, slots=True)
class Looks:
    """Holds all that decides a face, so equal looks give the same picture.

    `expression` and `features` are the words of the appearance tables, in lower case.
    """

    skin: Rgb = (221, 176, 138)
    hair: Rgb = (111, 70, 39)
    eyes: Rgb = (111, 70, 39)
    hair_length: HairLength = "short"
    beard: bool = False
    expression: str = "neutral"
    features: frozenset[str] = frozenset()
    # Male, female or neither. None if it is not known.
    sex: str | None = None
    # Its stage of life, since an elf of 120 is young.
    age: Age = "adult"
    build: Build = "normal"
    # Whose head it has, as in the `head` column of rules/queries/heads.csv.
    people: str = "human"
    # Decides what is left open, such as the cut of the hair.
    seed: int = 0


# How far a word takes the colour after it towards white or, if negative, black.
_SHADES = {"pale": 0.4, "light": 0.3, "fair": 0.3, "dark": -0.35, "deep": -0.3, "dusky": -0.2}
_CLAUSES = re.compile(r"[,;.(/]|\b(?:with|streaked|flecked|going|turning|but)\b")


@cache
def _colours(look: str) -> dict[str, bytes]:
    """Maps words to colours, longest first. A look's own rows beat those for any look."""
    rows = read_table(__file__, "colours.csv")
    colours = {
        word: bytes.fromhex(row["colour"])
        for wanted in ("", look)
        for row in rows
        if wanted in row["look"].split(";")
        for word in row["words"].split(";")
    }
    return {word: colours[word] for word in sorted(colours, key=len, reverse=True)}


def colour_in(text: str, look: str) -> Rgb | None:
    """Finds the main colour: "black with grey streaks" is black, and "blue-green" a blend."""
    colours = _colours(look)
    known = re.compile(rf"\b({'|'.join([*colours, *_SHADES])})(?:ish)?\b")
    for clause in _CLAUSES.split(text.lower().replace("&", " and ")):
        words = known.findall(" ".join(re.findall("[a-z]+", clause)))
        shades = [_SHADES[word] for word in words if word in _SHADES]
        hues = [colours[word] for word in words if word not in _SHADES]
        if not hues:
            shades, hues = [], [colours[word] for word in words if word in colours]
        if hues:
            # The last word names the colour, so it counts twice.
            blend = (sum(channel) / len(channel) for channel in zip(*hues, hues[-1], strict=True))
            shade = shades[0] if shades else 0
            red, green, blue = (
                round(level + shade * (255 - level if shade > 0 else level)) for level in blend
            )
            return red, green, blue
    return None
