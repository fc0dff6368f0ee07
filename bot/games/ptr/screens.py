"""Two creatures' tokens on the map."""

from collections.abc import Sequence

from bot.replies.screen import Picture
from rules.ptr.categories import BY_NAME
from rules.ptr.distance import MapDistance
from rules.text.phrase import Phrase, Strong, Text, Units, joined

# The attacker and the target, each as its name and the name of its Size Category.
Sides = Sequence[tuple[str | None, str]]


def footprint_picture(sides: Sides, units: Units) -> Picture:
    def draw() -> bytes:
        from bot.games.ptr.footprint import on_metre_grid

        return on_metre_grid([(name, BY_NAME[category]) for name, category in sides], units).png()

    alt_text = Phrase("Two tokens on a metre grid. {}.", joined(token_facts(sides), "; "))
    return Picture("footprint", alt_text, draw)


def token_facts(sides: Sides) -> list[Text]:
    return [
        Phrase(
            "({}) {}: {}, token {} a side, reach {}",
            number,
            name or role,
            Strong(category),
            MapDistance(BY_NAME[category].token, brief=True),
            MapDistance(BY_NAME[category].reach, brief=True),
        )
        for number, role, (name, category) in zip(
            (1, 2), ("Attacker", "Target"), sides, strict=True
        )
    ]
