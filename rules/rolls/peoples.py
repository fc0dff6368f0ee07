"""Fits rolled looks to a people.

A row of peoples.csv lists the colours that replace the tables', where a people has its own. Its
`face` is "other" where it is not like a human's. The rows are model-labelled.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from rules.bestiary.entries import Entry
from rules.bestiary.rulings import LOOKS_OF_A_PEOPLE
from rules.core.dice import Dice
from rules.core.finding import Finding
from rules.core.tables import read_table

_GROWN_YEARS, _OLD_YEARS = 18, 65
_ON_ANY_FACE = {"large eyes", "small eyes", "round eyes", "narrow eyes", "facial scar"}
_NO_FEATURES = "nothing unusual"


@cache
def _rows() -> dict[str, dict[str, str]]:
    rows = read_table(__file__, "peoples.csv")
    return {people: row for row in rows for people in row["peoples"].split(";")}


def looks_row(entry: Entry, race: str) -> Mapping[str, str]:
    """Finds the row of its people. It is empty for a creature that is of none."""
    stage = None
    if entry.people == "human":
        years = entry.age or (0 if entry.shape.name == "child" else _GROWN_YEARS)
        stage = "young" if years < _GROWN_YEARS else "old" if years >= _OLD_YEARS else None
    own = race if race != entry.race else None
    names = (stage, own, entry.name.lower(), entry.people)
    return next((_rows()[name] for name in names if name in _rows()), {})


def fitted(
    rolled: Mapping[str, Finding[str]], row: Mapping[str, str], dice: Dice
) -> dict[str, Finding[str]]:
    """Changes the looks, by their keys, to suit the row."""
    looks = dict(rolled)
    if row["hair"] == "none":
        for key in ("hair", "hair-length"):
            dice.discard(key)
            del looks[key]
    for key in ("skin", "hair", "eyes", "beard"):
        if row[key] and key in looks:
            dice.discard(key)
            words = row[key].split(";")
            alike = words[0], ["As all of its kind"]
            word, steps = dice.pick(key, words) if words[1:] else alike
            looks[key] = Finding(looks[key].label, word, None, steps, [LOOKS_OF_A_PEOPLE])
    return looks | {"features": _features(looks["features"], row)}


def _features(rolled: Finding[str], row: Mapping[str, str]) -> Finding[str]:
    kept = [
        feature
        for feature in rolled.value.lower().split(", ")
        if feature != _NO_FEATURES
        and (row["face"] != "other" or feature in _ON_ANY_FACE)
        and (row["hair"] != "none" or "hair" not in feature)
    ]
    features = dict.fromkeys(filter(None, (row["features"].lower(), *kept)))
    value = (", ".join(features) or _NO_FEATURES).capitalize()
    if value == rolled.value:
        return rolled
    steps = [*rolled.steps, "Fitted to its people"]
    return replace(rolled, value=value, steps=steps, rulings=[*rolled.rulings, LOOKS_OF_A_PEOPLE])
