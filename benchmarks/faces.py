"""Times the faces and cards of rolled people, each drawn for the first time."""

import time
from collections.abc import Callable
from statistics import median

from benchmarks.processes import Bench
from benchmarks.tables import print_heading, print_row
from bot.features.characters.faces import face_png
from bot.pictures.appearance import Appearance
from bot.pictures.card import Card, draw_card
from rules import Creature, Units
from rules.core.description import description
from rules.core.dice import Roll
from rules.games import EVERY_GAME
from rules.queries.figures import figure_of
from rules.queries.looks import looks_of
from rules.rolls.one import perform

PEOPLES = ("human", "elf", "dwarf", "halfling", "orc", "tiefling", "dragonborn", "goblin")
EACH = 5


def _face(creature: Creature) -> bytes:
    looks = looks_of(creature)
    assert looks is not None
    return face_png(looks)


def _card(creature: Creature) -> bytes:
    appearance = Appearance(looks_of(creature), "chain")
    card = Card(figure_of(creature), appearance, "Chain armour", description(creature))
    return draw_card(card, Units.METRIC).png()


def _time(label: str, draw: Callable[[Creature], bytes]) -> None:
    rolls = (Roll("body", f"{label} {n}", {"kind": kind}) for n, kind in enumerate(PEOPLES * EACH))
    seconds = []
    for creature in (perform(roll, EVERY_GAME).creature for roll in rolls):
        started = time.perf_counter()
        draw(creature)
        seconds.append(time.perf_counter() - started)
    # The first loads the fonts and shapes.
    print_row(label, *(f"{pick(seconds[1:]) * 1e3:.0f} ms" for pick in (median, max)))


async def measure(_bench: Bench) -> None:
    print_heading("Drawn and encoded", "Median", "Worst")
    _time("A face (target: 50 ms)", _face)
    _time("A card (target: 100 ms)", _card)
