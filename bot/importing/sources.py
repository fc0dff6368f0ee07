"""Finds a file's characters: which of its sheets or lists holds them, and under which row."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from bot.importing.columns import (
    NAME,
    column_of,
    fields_in,
    heading_key,
    means_characters,
    means_other_things,
)
from bot.spreadsheets.cells import MOST_GRIDS, ROWS_SEARCHED, Grid, past_limit
from rules import limits
from rules.core.body import DIMENSIONS
from rules.core.ruleset import Ruleset
from rules.text.refusal import Refusal

# How strongly a column suggests that the rows are characters. Gear has a weight too.
_SCORES = {NAME: 5, "height": 3, "shoulder": 3, "weight": 0.5, "length": 0.5}
_SCORES |= dict.fromkeys(("race", "sex", "age", "species"), 1)
_FIGURE = re.compile(r"[~\-−]?\s*\d")
# Headings that are just as likely to be a cell under "Type" or "Role".
_ALSO_VALUES = re.compile(
    r"characters?|creatures?|monsters?|n?pcs?|hero(?:es)?|first|last|party|team|secret"
)


class Sources:
    """Holds a file's non-empty sheets or lists, by index, and reads the chosen or the likeliest."""

    def __init__(self, ruleset: Ruleset, grids: Sequence[Grid], chosen: int | None) -> None:
        self.ruleset = ruleset
        self.grids = {at: grid for at, grid in enumerate(grids) if grid.rows}
        if not self.grids:
            raise Refusal("That file is empty. It needs headings and rows, as in `name,height`.")
        if chosen is None:
            chosen = max(self.grids, key=lambda at: _likelihood(ruleset, grids[at]))
        self.chosen, self.grid = chosen, grids[chosen]
        if self.grid.excess:
            raise past_limit(self.grid.excess)
        likely = [at for at, grid in self.grids.items() if not _holds_things(grid)]
        self.sure = len(self.grids) == 1 or likely == [chosen]


def _holds_things(grid: Grid) -> bool:
    return means_other_things(grid.title.rpartition(".")[2])


def _likelihood(ruleset: Ruleset, grid: Grid) -> float:
    at, _ = find_headings(ruleset, grid)
    fields = fields_in(ruleset, [] if at is None else grid.rows[at][1])
    score = sum(_SCORES.get(field, 0) for field in fields)
    if at is not None and at + 1 == len(grid.rows):
        return -100  # headings alone
    if grid.is_secondary:
        score -= 2.5 if grid.keyed else 5
    score += 3 * means_characters(ruleset, grid.title.rpartition(".")[2])
    return score - 8 * _holds_things(grid)


def with_transposed(ruleset: Ruleset, grids: Sequence[Grid]) -> list[Grid]:
    """Adds a transposed copy of each grid whose headings run down its first column."""
    offered = []
    for grid in grids:
        rows = [cells for _, cells in grid.rows]
        is_small = not grid.excess and len(rows) <= limits.IMPORT_COLUMNS
        down = fields_in(ruleset, (cells[0] for cells in rows if is_small and any(cells[1:])))
        across = (len(fields_in(ruleset, cells)) for cells in rows)
        if down.isdisjoint(DIMENSIONS) or max(across) >= len(down):
            offered.append(grid)
            continue
        columns = list(enumerate(map(list, zip_longest(*rows, fillvalue="")), 1))
        whose = f"{grid.title}'s" if grid.title else "the"
        turned = replace(grid, title=f"{whose} columns", delimited=False, merged=[])
        turned.rows = [(number, cells) for number, cells in columns if any(cells)]
        offered += [turned, replace(grid, title=f"{whose} rows")]
    return offered[:MOST_GRIDS]


def is_figure(cell: str) -> bool:
    return _FIGURE.match(cell) is not None


def find_headings(ruleset: Ruleset, grid: Grid) -> tuple[int | None, bool]:
    """Returns the heading row's place among the grid's rows, and whether that is beyond doubt."""
    if grid.keyed:
        return 0, True
    top = [cells for _, cells in grid.rows[:ROWS_SEARCHED]]
    widths = [sum(map(bool, cells)) for cells in top]
    usual = sorted(widths)[len(widths) // 2]
    # The first row that is no title.
    first = next((at for at, width in enumerate(widths) if width >= max(2, 0.75 * usual)), None)
    evidence = [_evidence(ruleset, cells, top) for cells in top]
    scores = [
        strength
        + 1.5 * (at == first and usual > 1)
        - 3 * (strength < 4 and any(map(is_figure, top[at])))
        for at, strength in enumerate(evidence)
    ]
    best = scores.index(max(scores))
    if scores[best] <= 0:
        return (best if evidence[best] >= 2 else None), False
    enough = min(evidence[best], 4)
    rivals = [at for at, cells in enumerate(top) if evidence[at] >= enough and cells != top[best]]
    clear = evidence[best] >= 2 or (best == 0 and evidence[best] > 0)
    return best, clear and not rivals


def _evidence(ruleset: Ruleset, cells: Sequence[str], top: Sequence[Sequence[str]]) -> float:
    """Scores 2 for each field that the row names, and less for a word that could be data."""
    fields: dict[str, float] = {}
    for place, cell in enumerate(cells):
        if not (column := column_of(ruleset, cell)):
            continue
        worth = 2.0
        if _ALSO_VALUES.fullmatch(heading_key(ruleset, cell)):
            others = (row[place] for row in top if place < len(row) and row != cells)
            keys = (heading_key(ruleset, other) for other in others)
            if cells is not top[0] and any(map(_ALSO_VALUES.fullmatch, keys)):
                continue
            worth = 1.75 if column.field == NAME and not any(cells[:place]) else 1
        fields[column.field] = max(worth, fields.get(column.field, 0))
    return sum(fields.values())
