"""Finds entries by family, by part of a name, by size, or by comparison."""

import re
from collections.abc import Sequence
from math import log, prod
from operator import attrgetter

from rules.bestiary.entries import Entry, entries
from rules.bestiary.identify import entry_named, shape_of
from rules.core.creature import LENGTHS, Body, Creature, MissingMeasurement
from rules.core.shapes import Shape
from rules.core.tables import read_table
from rules.text.names import by_loose_key, did_you_mean, loose_key, quoted
from rules.text.plurals import name_forms
from rules.text.refusal import Refusal
from rules.units import Measurement, looks_like_measurements, parse_measurements
from rules.units.vocabulary import dimensions_named

# An entry is about a size if it is within this factor in length, or its cube in weight.
_ABOUT = 1.2
_FEWEST = 5
_COMPARATIVES = {row["name"]: row for row in read_table(__file__, "comparatives.csv")}
COMPARISON = re.compile(rf"\b({'|'.join(_COMPARATIVES)}) th[ae]n\b ?(.*)", re.I | re.A)


def family_named(text: str) -> Sequence[Entry]:
    """Lists the members, lightest first, if the text is a family's bare name such as "giant"."""
    for key in map(loose_key, name_forms(text)):
        if members := [entry for entry in entries() if key and loose_key(entry.family) == key]:
            return sorted(members, key=lambda entry: float(entry.row["weight_kg"]))
    return ()


def search(text: str = "", kind: str | None = None) -> list[Entry]:
    """Finds entries by name or size, best first. With neither, it lists all alphabetically."""
    among = sorted((row for row in entries() if kind in (None, row.kind)), key=attrgetter("name"))
    if not text.strip():
        return among
    if looks_like_measurements(text) and not entry_named(text):
        return _about(text, among)
    people = entry_named(text.rpartition(" ")[0])  # as in "orc warlord"
    for name in [text, people.name] if people and people.kind != "thing" else [text]:
        if matches := _called(name, among):
            return matches
    near = did_you_mean(text, by_loose_key(entry.name for entry in among))
    problem = "No {} is called {}. {}Try `dragon` or `about 3m`."
    raise Refusal(problem, kind or "entry", quoted(text), near)


def beyond(other: Creature, comparative: str, kind: str | None) -> list[Entry]:
    """Lists the entries that are bigger than a creature, or lighter and so on, nearest first."""
    row = _COMPARATIVES[comparative.lower()]
    theirs, compared = _sizes(other.body, shape_of(other)), row["compares"].split()
    if not (known := [name for name in compared if theirs[name]]):
        raise MissingMeasurement(compared[-1].replace("span", "length"), "This search", other.name)
    gaps = {}
    for entry in search(kind=kind):
        own = _sizes(entry.body, entry.shape)
        ratios = [(own[name] / theirs[name]) ** int(row["direction"]) for name in known]
        guessed = known == ["height"] and entry.shape.measure == "length"
        if min(ratios) > (_ABOUT if guessed else 1):
            gaps[entry] = prod(ratios)
    if not gaps:
        problem = "No {} is {} than that. Try `{} than a horse`."
        raise Refusal(problem, kind or "entry", row["name"], row["name"])
    return sorted(gaps, key=gaps.__getitem__)


def _sizes(body: Body, shape: Shape) -> dict[str, float]:
    span = float(max(body[name] or 0 for name in LENGTHS))
    height = body.height or body.shoulder or span * shape.proportion("height")
    return {"span": span, "height": float(height), "weight": float(body.weight or 0)}


def _called(text: str, among: Sequence[Entry]) -> list[Entry]:
    """Lists the entries with that name, then with that word, then with those letters."""
    keys, typed = {loose_key(form) for form in name_forms(text)} - {""}, loose_key(text)
    named, with_the_word, at_an_end, midword = [], [], [], []
    for entry in among:
        names = [entry.name, *entry.other_names]
        whole = [loose_key(name) for name in names]
        if not keys.isdisjoint(whole):
            named.append(entry)
        elif not keys.isdisjoint(map(loose_key, [entry.family, *entry.name.split()])):
            with_the_word.append(entry)
        elif typed and any(typed in name for name in whole):
            midword.append(entry)
            words = [*whole, *map(loose_key, " ".join(names).split())]
            if any(word.startswith(typed) or word.endswith(typed) for word in words):
                at_an_end.append(entry)
    # A swordfish is a fish, but a torch is no orc.
    return named + with_the_word + at_an_end or midword


def _about(text: str, among: Sequence[Entry]) -> list[Entry]:
    sizes, bare = parse_measurements(text), "height" not in dimensions_named(text)

    def gap(entry: Entry, dimension: str, size: Measurement) -> float:
        meant = entry.shape.measure if dimension == "height" and bare else dimension
        own = entry.body[meant]
        return abs(log(own / size.value)) / (3 if meant == "weight" else 1) if own else float("inf")

    gaps = {entry: max(gap(entry, *size) for size in sizes.items()) for entry in among}
    nearest = sorted(among, key=gaps.__getitem__)
    close = sum(distance <= log(_ABOUT) for distance in gaps.values())
    return nearest[: max(close, _FEWEST)]
