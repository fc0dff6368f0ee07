"""Chooses which of a file's sheets or lists holds the characters."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rosters.columns import NAME, column_of, names_characters, names_other_things
from bot.rosters.grid import Grid
from bot.rosters.headings import find_headings
from rules.refusal import Refusal

# How strongly a column suggests that the rows are characters. Gear has a weight too.
_TELLING = {NAME: 5, "height": 3, "shoulder": 3, "race": 1, "sex": 1, "age": 1, "species": 1}
_SUGGESTIVE = {"weight": 0.5, "length": 0.5}


@dataclass(frozen=True)
class Sources:
    """`grids` are those with rows, by their place in the file."""

    grids: dict[int, Grid]
    chosen: int
    sure: bool

    @property
    def grid(self) -> Grid:
        return self.grids[self.chosen]


def choose_source(grids: Sequence[Grid], chosen: int | None) -> Sources:
    usable = {at: grid for at, grid in enumerate(grids) if grid.rows}
    if not usable:
        raise Refusal("That file is empty. It needs headings and rows, as in `name,height`.")
    if chosen is None:
        chosen = max(usable, key=lambda at: _likelihood(usable[at]))
    rivals = [one for at, one in usable.items() if at != chosen and not _holds_things(one)]
    usable[chosen].check()
    return Sources(
        usable, chosen, sure=not rivals and (len(usable) == 1 or not _holds_things(usable[chosen]))
    )


def _holds_things(grid: Grid) -> bool:
    return names_other_things(grid.title.rpartition(".")[2])


def _likelihood(grid: Grid) -> float:
    at, _ = find_headings(grid)
    headings = [] if at is None else grid.rows[at][1]
    fields = {column.field for column in map(column_of, headings) if column}
    score = sum((_TELLING | _SUGGESTIVE).get(field, 0) for field in fields)
    if at is not None and at + 1 == len(grid.rows):
        return -100  # headings alone
    if grid.tucked_away:
        score -= 2.5 if grid.keyed else 5
    return score + 3 * names_characters(grid.title.rpartition(".")[2]) - 8 * _holds_things(grid)
