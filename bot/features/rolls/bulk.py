"""Shows many rolls at once: a few as text, more as a file and a histogram."""

import asyncio
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import discord

from bot.features.rosters.writing import csv_bytes
from bot.interactions.request import Scene
from bot.pictures.attaching import drawn
from bot.replies.message import Attachment, Button
from rules.core.common_traits import MEASURES
from rules.core.recipe import Roll
from rules.rolls import many as bulk
from rules.rolls.one import Rolled, completed
from rules.text.phrase import Phrase, Units, joined, show
from rules.units import INCH, POUND

if TYPE_CHECKING:
    from bot.pictures.canvas import Canvas

HANDFUL = 10
SAVE_ALL = Button("Save all", "save-all", style=discord.ButtonStyle.primary)

_COLUMN_UNITS = {
    Units.METRIC: {"length": ("cm", Fraction(1, 100)), "weight": ("kg", Fraction(1))},
    Units.IMPERIAL: {"length": ("in", INCH), "weight": ("lb", POUND)},
}


def stem_of(rolled: Rolled, given: str | None) -> str:
    """What rolled characters are named after, as in Guard 1 and Guard 2."""
    creature = rolled.creature
    return given or creature.name or str(creature.traits["race"]).capitalize()


async def show_bulk(scene: Scene, roll: Roll, naming: dict[str, Any]) -> None:
    if roll.count <= HANDFUL:
        each = bulk.carry_out_each(roll)
        state = {"roll": completed(roll).to_data(), **naming}
        await scene.reply(bulk.listing(roll, each), controls=[SAVE_ALL], state=state)
        return

    await scene.begin_heavy_work()
    each = await asyncio.to_thread(bulk.carry_out_each, roll)
    report, spread = await asyncio.to_thread(bulk.overview, roll, each), bulk.spread_of(roll)
    values = [one.creature.body.measurement(spread.dimension).value for one in each]

    def draw() -> "Canvas":
        from bot.pictures.histogram import histogram

        return histogram(values, spread, scene.units)

    facts = joined((finding.line for finding in report.sections[0].findings), "; ")
    alt_text = Phrase(
        "Bars of {:,} rolls' {}, and the expected line. {}.", len(each), spread.dimension, facts
    )
    files = await drawn(scene, report, "histogram", alt_text, draw)
    table = await asyncio.to_thread(_table, each, naming.get("name"), scene.units)
    files.append(Attachment("rolls.csv", table))
    await scene.reply(report, attachments=files, state={"roll": completed(roll).to_data()})


def _table(each: Sequence[Rolled], name: str | None, units: Units) -> bytes:
    rows = [
        {"Name": f"{stem_of(one, name)} {number}"} | _row(one, units)
        for number, one in enumerate(each, 1)
    ]
    header = list({column: None for row in rows for column in row})
    return csv_bytes(header, [[row.get(column, "") for column in header] for row in rows])


def _row(rolled: Rolled, units: Units) -> dict[str, Any]:
    body, row = rolled.creature.body, dict[str, Any]()
    for system, columns in _COLUMN_UNITS.items():
        for dimension in body.dimensions if units in (system, Units.BOTH) else ():
            measurement = body.measurement(dimension)
            symbol, size = columns[measurement.kind]
            row[f"{MEASURES[dimension].label} ({symbol})"] = float(
                f"{float(measurement.value / size):.7g}"
            )
    for key in ("race", "species"):
        if key in rolled.creature.traits:
            row[key.capitalize()] = str(rolled.creature.traits[key])
    measured = {MEASURES[dimension].label for dimension in body.dimensions}
    for finding in rolled.report:
        if (label := str(finding.label)) not in measured:
            plain = isinstance(finding.value, int | str) or finding.text is None
            value = finding.value if plain else show(finding.text or "", units)
            row[label] = value if isinstance(value, int) else str(value)
    return row | {"Seed": rolled.roll.seed}
