"""Shows creatures to scale in a line-up, each saved one in its own art, looks and armour."""

import asyncio
from collections.abc import Sequence
from typing import cast

from bot.interactions.request import Request
from bot.pictures.appearance import PLAIN, Appearance
from bot.replies.screen import Picture, Screen
from bot.runtime.client import Client
from bot.store.characters.pictures import StoredPicture
from rules.changes.estimates import with_likely_body
from rules.core.creature import Creature
from rules.core.system import System
from rules.inventory.armor import ARMOR, suit_kind
from rules.inventory.gear import gear_of
from rules.queries.compare import compare, numbered
from rules.queries.figures import Figure, drawable, figure_of, reaches_its_band
from rules.queries.looks import coat_of, looks_of
from rules.text.phrase import Phrase, joined
from rules.text.refusal import Refusal


async def appearances_of(request: Request, creatures: Sequence[Creature]) -> list[Appearance]:
    """Gives each one's appearance. One that is not saved is a plain silhouette."""
    store = cast(Client, request.responder.interaction.client).store
    pictures = await store.pictures.of(request.viewer, creatures)
    return [
        _appearance(request, creature, picture) if creature.saved else PLAIN
        for creature, picture in zip(creatures, pictures, strict=True)
    ]


def _appearance(request: Request, creature: Creature, own: StoredPicture | None) -> Appearance:
    # Its looks go by its id, and it may have been numbered apart from a namesake.
    alike = [
        (shown.name != creature.name, shown.creature.body != creature.body, shown.id)
        for shown in request.shown.values()
        if shown.creature.traits == creature.traits
    ]
    looks = looks_of(creature, min(alike)[-1] if alike else 0)
    suits = (suit_kind(item.name) for item in gear_of(creature) if item.equipped)
    return Appearance(
        looks,
        ARMOR.of(creature) or next(filter(None, suits), None),
        None if looks else coat_of(creature),
        cutout=own.image if own and own.stands else None,
        portrait=own.image if own and not own.stands else None,
    )


def names_by_number(figures: Sequence[Figure], captioned: bool = True) -> list[Phrase]:
    """Says who each figure is that the picture can only number. It loads the font."""
    from bot.pictures.lettering import writable
    from bot.pictures.lineup import laid_out_name

    return [
        Phrase("Figure {} is {}.", number, figure.name)
        for number, figure in enumerate(figures, 1)
        if figure.name
        and not (
            laid_out_name(figure.name, len(figures))[0] if captioned else writable(figure.name)
        )
    ]


async def lineup_screen(
    request: Request, creatures: Sequence[Creature], chosen: System | None
) -> Screen:
    if chosen and not chosen.bands:
        raise Refusal("{} has no sizes to draw as bands. Leave `system` out.", chosen.name)
    ruleset = request.ruleset
    creatures = [with_likely_body(creature, ruleset) for creature in creatures]
    unmeasured = [creature.name or "?" for creature in creatures if not drawable(creature)]
    if len(creatures) - len(unmeasured) > 1:  # with fewer, the refusal asks for a height
        creatures = list(filter(drawable, creatures))
    figures = [figure_of(creature) for creature in creatures]
    appearances = await appearances_of(request, creatures)
    notes = await asyncio.to_thread(names_by_number, figures)
    if unmeasured:
        names = joined(unmeasured)
        notes += [Phrase("Not drawn: {}. Give a height with `/character edit`.", names)]

    bands = chosen or next((system for system in ruleset.systems if system.bands), None)
    if bands and not all(reaches_its_band(each, bands, ruleset.rulings) for each in creatures):
        if chosen:
            notes += [Phrase("No bands: height does not give everyone's size in {}.", bands.name)]
        bands = None

    def draw() -> bytes:
        from bot.pictures.lineup import lineup

        return lineup(figures, request.units, bands, ruleset.thresholds, appearances).png()

    facts = joined(numbered(figures, ruleset), "; ")
    alt_text = Phrase("Silhouettes to scale, in reading order. {}.", facts)
    report = compare(creatures, ruleset)
    for shown in (report, report.glance) if report.glance else (report,):
        shown.notes = [*shown.notes, *notes]
    return Screen(report, picture=Picture("compare", alt_text, draw))
