"""The spaces of two creatures, on a grid of 5-foot squares."""

from collections.abc import Sequence

from bot.replies.message import Button
from bot.replies.screen import Picture, Screen, lines_report
from rules.core.creature import Creature
from rules.core.finding import Report
from rules.core.rulings import Rulings
from rules.srd5.figures import GAME, feet
from rules.srd5.sizes import BY_NAME, size_of
from rules.text.phrase import Phrase, Strong, Text, joined

FOOTPRINT = Button("Footprint", "5e-footprint")
_SQUARE_FEET = 5
_LEGEND = "One square is 5 ft. Outlines show 5 ft around."

# The attacker and the target, each as its name and the name of its size.
Sides = Sequence[tuple[str | None, str]]


def with_footprint(
    report: Report, pair: Sequence[Creature], rulings: Rulings, *, drawn: bool
) -> Screen:
    """A matchup with its picture, or with the button that draws it."""
    sides = [(one.name, size_of(one, rulings).value.name) for one in pair]
    if drawn:
        return Screen(report, picture=_picture(sides))
    return Screen(report, [FOOTPRINT], {"sides": sides})


def footprint_screen(sides: Sides) -> Screen:
    return Screen(lines_report(f"{GAME} footprint", *_facts(sides)), picture=_picture(sides))


def _picture(sides: Sides) -> Picture:
    def draw() -> bytes:
        from bot.pictures.footprint import Token, footprint

        tokens = [
            Token(name, size, BY_NAME[size].space / _SQUARE_FEET, 1, f"Space {_space(size)}")
            for name, size in sides
        ]
        return footprint(tokens, _LEGEND, free_diagonals=True).png()

    alt_text = Phrase("Two tokens on a 5-foot grid. {}.", joined(_facts(sides), "; "))
    return Picture("footprint", alt_text, draw)


def _facts(sides: Sides) -> list[Text]:
    return [
        Phrase("({}) {}: {}, {}", number, name or role, Strong(size), _space(size))
        for number, role, (name, size) in zip((1, 2), ("Attacker", "Target"), sides, strict=True)
    ]


def _space(size: str) -> str:
    side = BY_NAME[size].space
    across = side // _SQUARE_FEET
    squares = {0: "a quarter of a square", 1: "one square"}.get(
        across, f"{across} × {across} squares"
    )
    return f"{feet(side)} a side, {squares}"
