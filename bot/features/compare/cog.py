"""Answers /compare, and makes every line-up, with saved creatures in their own art and looks."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import cast

from discord import Interaction, app_commands

from bot.interactions.cog import Cog, example
from bot.interactions.request import Request
from bot.options.creatures import Several
from bot.options.display import reporting
from bot.options.references import Reference
from bot.options.values import Bands
from bot.pictures.appearance import PLAIN, Appearance
from bot.replies.screen import Picture, Screen
from bot.runtime.client import Client
from bot.store.characters.pictures import StoredPicture
from bot.store.lookups import TooMany
from rules import limits
from rules.changes.estimates import with_likely_body
from rules.core.creature import Creature
from rules.core.several import numbered_apart
from rules.core.system import System
from rules.inventory.armor import ARMOR, suit_kind
from rules.inventory.gear import gear_of
from rules.obstacles.reading import read_obstacle
from rules.queries.compare import compare, numbered
from rules.queries.figures import HUMAN, Figure, drawable, figure_of, reaches_its_band
from rules.queries.looks import coat_of, looks_of
from rules.reading.scanner import is_a_list
from rules.text.phrase import Phrase, joined
from rules.text.refusal import Fix, Refusal

_TOO_MANY = "That is {} creatures, and a picture takes {}. Try `ogre, 3 goblins`."


class Compare(Cog):
    usual_options = dict.fromkeys(("third", "fourth", "fifth", "sixth"), "Another creature")

    @app_commands.command(
        extras=example("first:185cm 80kg second:95cm 16kg third:3m 400kg", runs=True)
    )
    @reporting
    async def compare(
        self,
        interaction: Interaction,
        first: Several,
        second: Several | None = None,
        third: Several | None = None,
        fourth: Several | None = None,
        fifth: Several | None = None,
        sixth: Several | None = None,
        system: Bands | None = None,
    ) -> None:
        """Up to 12 creatures side by side, to scale.

        Args:
            first: A creature, a group, the party, or a list such as ogre, 3 goblins
            second: Default: your character, or a 170 cm human
            system: Whose sizes the bands show. Default: the first game in play
        """
        typed = filter(None, (first, second, third, fourth, fifth, sixth))
        named = [replace(who, most=limits.FIGURES) for who in typed]
        beside = [Reference(optional=True)] * (len(named) == 1)
        try:
            request = await self.request(interaction, *named, *beside, shown=len(named))
        except TooMany:
            raise Refusal(_TOO_MANY, f"over {limits.FIGURES}", limits.FIGURES) from None
        except Refusal as refusal:
            *others, last = (who.text or "" for who in named)
            raise refusal.offering(*_as_an_obstacle(last, ", ".join(others))) from None
        # All are measured against the first: one that was named alone, or else the caller's own.
        options = request.named[: len(named)]
        subjects = [subject for option in options for subject in option]
        firsts = [option[0] for option in options if len(option) == 1]
        if not is_a_list(first.text or ""):
            owns = request.viewer.owns
            firsts += [own for own in options[0] if own.character and owns(own.character)]
        subjects.sort(key=lambda subject: not (firsts and subject is firsts[0]))
        creatures = numbered_apart([subject.creature for subject in subjects])
        if len(creatures) > limits.FIGURES:
            raise Refusal(_TOO_MANY, str(len(creatures)), limits.FIGURES)
        if len(creatures) == 1:
            mine = [own for own in request.creatures[1:] if own != creatures[0]]
            creatures += list(filter(drawable, mine)) or [HUMAN]
            request.show_also(*filter(None, (subject.character for subject in request.subjects)))
        else:
            del request.named[len(named) :]
        bands = request.viewer.game_named(system) if system else None
        await request.answer(await lineup_screen(request, creatures, bands))


def _as_an_obstacle(what: str, who: str) -> list[Fix]:
    """Offers /obstacle if the last thing named is one."""
    with suppress(Refusal):
        read_obstacle(what)
        options = {"what": what, "who": who} if who else {"what": what}
        return [Fix("Who gets past?", options, "obstacle", instead=True)]
    return []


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

    def fits(name: str) -> object:
        return laid_out_name(name, len(figures))[0] if captioned else writable(name)

    return [
        Phrase("Figure {} is {}.", number, figure.name)
        for number, figure in enumerate(figures, 1)
        if figure.name and not fits(figure.name)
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
