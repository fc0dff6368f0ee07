"""Adds pictures to replies. They are drawn off the event loop, and a failure loses no answer."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from bot.interactions.request import Scene
from bot.replies.message import Attachment
from rules import ars
from rules.ars.wounds import WOUNDS, PartState
from rules.core.body import Lacks
from rules.core.creature import Creature
from rules.core.figures import HUMAN, figure_of
from rules.core.finding import Finding, Report, Section
from rules.core.system import System
from rules.ptr.categories import BY_NAME
from rules.ptr.distance import MapDistance
from rules.queries.compare import numbered
from rules.text.phrase import Phrase, Text, joined, show

if TYPE_CHECKING:
    from bot.pictures.canvas import Canvas

log = logging.getLogger(__name__)

# The attacker and the target, each as its name and the name of its Size Category.
Sides = Sequence[tuple[str | None, str]]

# One thread: more would only take turns with the event loop, and hold more pictures in memory.
_EASEL = ThreadPoolExecutor(1, thread_name_prefix="pictures")


async def drawn(
    scene: Scene, report: Report, name: str, alt_text: Text, draw: Callable[[], "Canvas"]
) -> list[Attachment]:
    """The picture, or nothing but a note on the report."""
    try:
        data = await asyncio.get_running_loop().run_in_executor(_EASEL, lambda: draw().png())
    except Exception:
        log.exception("Cannot draw the %s picture", name)
        report.notes = [*report.notes, "The picture could not be drawn."]
        return []
    return [Attachment(f"{name}.png", data, show(alt_text, scene.units))]


def first_with_bands(systems: Sequence[System]) -> System | None:
    return next((system for system in systems if system.bands), None)


async def lineup_of(
    scene: Scene, report: Report, creatures: Sequence[Creature], system: System | None
) -> list[Attachment]:
    figures = [figure_of(creature) for creature in creatures]

    def draw() -> "Canvas":
        from bot.pictures.lineup import lineup

        return lineup(figures, scene.units, system)

    alt_text = Phrase(
        "Silhouettes to scale, from left to right. {}.", joined(numbered(figures), "; ")
    )
    return await drawn(scene, report, "compare", alt_text, draw)


async def show_card(scene: Scene, creature: Creature) -> None:
    figure = figure_of(creature)
    parts: dict[str, PartState] = {}
    wounds: list[Finding[Any]] = []
    if WOUNDS.of(creature) and ars.SYSTEM in scene.systems:
        with suppress(Lacks):
            parts, wounds = ars.part_states(creature), ars.condition(creature)
    figures = numbered([figure, figure_of(HUMAN)])
    facts = [*figures, *(finding.line for finding in wounds)]
    report = Report(
        creature.name or "", [Section(None, notes=figures), Section(ars.SYSTEM.name, wounds)]
    )
    await scene.begin_picture()

    def draw() -> "Canvas":
        from bot.pictures.card import card

        return card(figure, parts, scene.units, first_with_bands(scene.systems))

    alt_text = Phrase("A silhouette beside a human, to scale. {}.", joined(facts, "; "))
    await scene.reply(report, attachments=await drawn(scene, report, "card", alt_text, draw))


async def footprint_of(scene: Scene, report: Report, sides: Sides) -> list[Attachment]:
    def draw() -> "Canvas":
        from bot.games.ptr.footprint import footprint

        return footprint([(name, BY_NAME[category]) for name, category in sides], scene.units)

    await scene.begin_picture()
    alt_text = Phrase("Two tokens on a metre grid. {}.", joined(token_facts(sides), "; "))
    return await drawn(scene, report, "footprint", alt_text, draw)


def token_facts(sides: Sides) -> list[Text]:
    return [
        Phrase(
            "({}) {}: {}, token {} a side, reach {}",
            number,
            name or role,
            category,
            MapDistance(BY_NAME[category].token),
            MapDistance(BY_NAME[category].reach),
        )
        for number, role, (name, category) in zip(
            (1, 2), ("Attacker", "Target"), sides, strict=True
        )
    ]
