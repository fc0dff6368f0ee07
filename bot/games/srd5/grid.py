"""Describes the fifth edition's map, whose squares are 5 feet across."""

from bot.games.grids import Grid, Sides
from rules.srd5.figures import GAME, feet
from rules.srd5.sizes import BY_NAME, size_of
from rules.text.phrase import Units

_SQUARE_FEET = 5
_LEGEND = "One square is 5 ft. Outlines show 5 ft around."
_WITHIN_ONE_SQUARE = {0: "a quarter of a square", 1: "one square"}


def _space(size: str) -> str:
    side = BY_NAME[size].space
    across = side // _SQUARE_FEET
    squares = _WITHIN_ONE_SQUARE.get(across, f"{across} × {across} squares")
    return f"{feet(side)} a side, {squares}"


def _draw(sides: Sides, _: Units) -> bytes:
    from bot.pictures.footprint import Token, footprint

    tokens = [
        Token(name, size, BY_NAME[size].space / _SQUARE_FEET, 1, f"Space {_space(size)}")
        for name, size in sides
    ]
    return footprint(tokens, _LEGEND, free_diagonals=True).png()


GRID = Grid(GAME, "5-foot grid", "5e-footprint", size_of, _space, _draw)
