"""Plays a size table as a game, whose sizes can be named as creatures."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from typing import Any

from rules import limits
from rules.bestiary.identify import built_like
from rules.core.creature import Body, Creature, MissingMeasurement, Working
from rules.core.finding import Finding, Section, signed
from rules.core.rulings import Ruling, Rulings
from rules.core.shapes import FLESH_KILOGRAMS_PER_CUBIC_METRE
from rules.core.system import Bands, Catalogue, EncounterRules, System
from rules.core.tables import Table
from rules.core.typical import human_height, human_weight, working_of
from rules.homebrew.table import SizeTable
from rules.queries.figures import drawable, figure_of
from rules.text.names import cut_short, loose_key, name_key
from rules.text.phrase import Phrase, Strong, Text, joined
from rules.units import Estimate, Kind, Measurement, is_estimate

_MEASURED = Ruling(
    "homebrew-measure",
    "Reading a homebrew table",
    "A bound belongs to its own size. A table of lengths reads a creature's height, or its length "
    "if it does not stand upright. A measurement that it lacks is estimated from its shape.",
    "A table names no measurement, and a snake's height says nothing of its size.",
)
_AS_CREATURE = Ruling(
    "homebrew-creature",
    "A homebrew size as a creature",
    "It is a human shape in the middle of its range, or a quarter past the start of an open one.",
    "The start of a range belongs to the size below.",
)

# A first screen has room for so many other columns, of so many characters with their headings.
_BRIEF_COLUMNS, _BRIEF_WIDTH = 3, 30
_COLON = re.compile(" ?: ?")


def _span(table: SizeTable, place: int) -> Phrase:
    """Words a size's range, as in "up to 8 ft", or "over 8 ft" for an open last size."""
    if end := table.sizes[place].up_to:
        return Phrase("up to {}", end)
    return Phrase("over {}", table.sizes[place - 1].up_to)


def listing(table: SizeTable) -> Section:
    """Writes a line for each size."""
    lines = []
    for place, size in enumerate(table.sizes):
        cells = zip(table.columns, size.cells, strict=True)
        filled = [Phrase("{}: {}", heading, cell) for heading, cell in cells if cell]
        lines.append(joined([Strong(size.name), _span(table, place), *filled], " · "))
    return Section(None, notes=lines)


def what_it_reads(table: SizeTable) -> str:
    by = "weight" if table.kind is Kind.WEIGHT else "height or length"
    return f"{len(table.sizes)} size{'s' * (len(table.sizes) > 1)}, by {by}"


def _typical(table: SizeTable, place: int) -> Fraction:
    """Returns the length or weight that stands for a size."""
    start, end = table.bounds[place - 1] if place else 0, table.sizes[place].up_to
    return (start + end.value) / 2 if end else start * Fraction(5, 4)


def _creature(table: SizeTable, place: int) -> Creature:
    name, value = table.sizes[place].name, _typical(table, place)
    if table.kind is Kind.WEIGHT:
        dimension, body = "weight", Body(human_height(value), weight=value)
    else:
        weight = human_weight(value)
        is_weighable = limits.LIGHTEST_KILOGRAMS <= weight <= limits.HEAVIEST_KILOGRAMS
        dimension, body = "height", Body(value, weight=weight if is_weighable else None)
    body = Body(body.height, weight=body.weight, estimated=frozenset(body.dimensions))
    step = Phrase("{} in {}: {}", name, table.name, body.worded(dimension))
    body = body.explained(dimension, Working([step], [_AS_CREATURE]))
    return Creature(name[: limits.NAME_CHARACTERS].rstrip(), body)


def _catalogue(table: SizeTable) -> Catalogue:
    places = {size.key: place for place, size in enumerate(table.sizes)}
    # A row called "+2" under the heading "SM" is spoken of as "SM +2".
    by_name = {f"{name_key(table.label)} {key}": at for key, at in places.items()} | places
    in_full = {_COLON.sub(":", f"{name_key(table.name)}:{key}"): at for key, at in by_name.items()}

    @cache
    def names() -> dict[str, str]:
        return {key: size.name for size in reversed(table.sizes) if (key := loose_key(size.name))}

    def find(text: str, full: bool = False) -> Creature | None:
        key = name_key(text)
        place = in_full.get(_COLON.sub(":", key)) if full else by_name.get(key)
        return None if place is None else _creature(table, place)

    # In a suggestion, the last dot parts a name from its kind.
    kind = f"{table.name.replace('·', '-')} homebrew"
    return Catalogue(kind, names, find, find_in_full=partial(find, full=True))


def _measure(creature: Creature, table: SizeTable) -> tuple[str, Fraction, list[Text]]:
    """Gives the dimension that the table reads, its value, and any step that estimated it."""
    body, dimension = creature.body, "weight"
    if table.kind is Kind.LENGTH:
        dimension = "height"  # all that a typed body has
        if body.dimensions not in (["height"], ["height", "weight"]):
            shape = built_like(creature)
            stands = shape.posture == "upright" or shape.measure == "height"
            dimension = "height" if stands else "length"
    if value := body[dimension]:
        return dimension, value, []
    if not drawable(creature):
        needed = "weight" if table.kind is Kind.WEIGHT else "height"
        raise MissingMeasurement(needed, table.name, creature.name)
    figure, shape = figure_of(creature), built_like(creature)
    main = figure.metres / shape.proportion(figure.dimension)
    if table.kind is Kind.LENGTH:
        value = main * shape.proportion(dimension)
    elif shape.name == "man":
        value = human_weight(main)  # as the games' rules estimate it
    else:
        value = Fraction(FLESH_KILOGRAMS_PER_CUBIC_METRE * shape.cubic_metres) * main**3
    estimate = Measurement(table.kind, Estimate(value))
    known = body.worded(figure.dimension if body[figure.dimension] else "weight")
    step = Phrase("{}, in the shape of a {}: {} {}", known, shape.name, dimension, estimate)
    return dimension, estimate.value, [step]


class _Game:
    def __init__(self, table: SizeTable) -> None:
        self._table, self._label = table, cut_short(table.label, _BRIEF_WIDTH)
        # The places of the columns that are short enough for a first screen.
        self.brief = [
            at
            for at, heading in enumerate(table.columns)
            if len(heading) + max(len(size.cells[at]) for size in table.sizes) <= _BRIEF_WIDTH
        ][:_BRIEF_COLUMNS]

    def _size(self, creature: Creature) -> tuple[int | None, Finding[Any]]:
        table = self._table
        dimension, value, estimating = _measure(creature, table)
        estimate = is_estimate(value)
        place, working = bisect_left(table.bounds, value), working_of(creature.body, dimension)
        shown = Measurement(table.kind, value, None, table.bounds)
        steps, rulings = [*working.steps, *estimating], [*working.rulings, _MEASURED]
        if place == len(table.sizes):
            last = table.sizes[-1]
            steps.append(Phrase("Its {}, {}, is over {}", dimension, shown, last.up_to))
            name = cut_short(last.name, _BRIEF_WIDTH)
            text = Phrase("past the table (over {}, where {} ends)", last.up_to, name)
            short = "past the table"
            return None, Finding(self._label, None, text, steps, rulings, estimate, short=short)
        size, within = table.sizes[place], _span(table, place)
        if place and size.up_to:
            within = Phrase("over {} and {}", table.sizes[place - 1].up_to, within)
        steps.append(Phrase("Its {}, {}, is {}", dimension, shown, within))
        # A size that was named is that size for certain.
        estimate = estimate and value != _typical(table, place)
        cut = cut_short(size.name, _BRIEF_WIDTH) if len(size.name) > _BRIEF_WIDTH else None
        return place, Finding(self._label, size.name, None, steps, rulings, estimate, short=cut)

    def row(self, columns: Sequence[int], creature: Creature, _: Rulings) -> list[Finding[Any]]:
        place, size = self._size(creature)
        cells = () if place is None else self._table.sizes[place].cells
        headings = self._table.columns
        return [size, *(Finding(headings[at], cells[at]) for at in columns if cells and cells[at])]

    def board(self, foe: Creature, *_: object) -> list[Text]:
        size = self._size(foe)[1]
        return [Phrase("{} {}{}", cut_short(self._table.name, 16), size.about, size.at_a_glance)]

    def against(self, first: Creature, second: Creature, _: Rulings) -> list[Finding[Any]]:
        (mine, size), (theirs, other) = self._size(first), self._size(second)
        if mine is None or theirs is None:
            return [size]
        steps = [f"Size {mine + 1} of the table, against size {theirs + 1}"]
        apart, estimate = mine - theirs, size.estimate or other.estimate
        cells = self._table.sizes[mine].cells
        return [
            size,
            Finding("Sizes larger", apart, signed(apart), steps, estimate=estimate),
            *(Finding(self._table.columns[at], cells[at] or "—", minor=True) for at in self.brief),
        ]


def system_of(table: SizeTable) -> System:
    game = _Game(table)
    names = [size.name for size in table.sizes] + [""] * bool(table.sizes[-1].up_to)
    ends = table.bounds if table.kind is Kind.LENGTH else list(map(human_height, table.bounds))
    dimensions = ["weight"] if table.kind is Kind.WEIGHT else ["height", "length"]
    return System(
        key=table.key,
        name=table.name,
        source="A GM's own table",
        about=f"A homebrew table of {what_it_reads(table)}.",
        headlines=[partial(game.row, game.brief)],
        details=[partial(game.row, range(len(table.columns)))],
        sheet=[partial(game.row, game.brief)],
        rulings=(),
        tables=lambda: [Table("Homebrew sizes", [listing(table)], [_MEASURED, _AS_CREATURE])],
        thresholds=dict.fromkeys(dimensions, table.bounds),
        bands=lambda: Bands(names, ends),
        catalogues=[_catalogue(table)],
        against=game.against,
        encounters=EncounterRules(board=game.board),
        homebrew=True,
    )
