"""Describes PTR's map, whose squares are a metre across."""

from bot.games.grids import Grid, Sides
from rules.ptr.categories import BY_NAME, MapDistance, size_category
from rules.ptr.wording import GAME
from rules.text.phrase import Phrase, Units


def _space(size: str) -> Phrase:
    row = BY_NAME[size]
    side, reach = MapDistance(row.token, brief=True), MapDistance(row.reach, brief=True)
    return Phrase("token {} a side, reach {}", side, reach)


def _draw(sides: Sides, units: Units) -> bytes:
    from bot.pictures.footprint import Token, footprint

    tokens = []
    for name, size in sides:
        row = BY_NAME[size]
        side, reach = MapDistance(row.token).show(units), MapDistance(row.reach).show(units)
        tokens.append(Token(name, str(row), row.token, row.reach, f"Token {side} · reach {reach}"))
    square = "1 m" if units is Units.METRIC else "1 m (3.3 ft)"
    return footprint(tokens, f"One square is {square}. Each outline is a reach.").png()


GRID = Grid(GAME, "metre grid", "footprint", lambda who, _: size_category(who), _space, _draw)
