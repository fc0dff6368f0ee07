"""Answers /size, /convert and /units."""

import asyncio
from dataclasses import replace
from typing import Any, Literal

from discord import Interaction, app_commands

from bot.features.bestiary.cog import family_menu
from bot.features.characters.choice_buttons import choice_buttons
from bot.features.compare.screens import lineup_screen
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.options.creatures import Several
from bot.options.display import reporting
from bot.options.references import Reference
from bot.options.values import AnyMeasurement, Game, Length, Weight
from bot.replies.message import Button, Control
from bot.replies.screen import Screen, lines_report
from rules.bestiary.familiar import familiar_comparison
from rules.bestiary.tails import nose_to_tail
from rules.changes.edit import with_fields
from rules.changes.resize import read_scale, resized
from rules.core.common_traits import RESIZED
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.ruleset import Ruleset
from rules.core.sheet_data import from_data, to_data
from rules.core.system import System
from rules.queries.convert import convert
from rules.queries.figures import HUMAN, drawable
from rules.queries.party import sizes_of_each
from rules.queries.size import scale_finding, size_report
from rules.text.phrase import Units


class Size(Cog):
    @app_commands.command(extras=example("who:185cm 80kg", runs=True))
    @reporting
    async def size(
        self,
        interaction: Interaction,
        who: Several | None = None,
        height: Length | None = None,
        length: Length | None = None,
        shoulder: Length | None = None,
        weight: Weight | None = None,
        scale: str | None = None,
        system: Game | None = None,
    ) -> None:
        """One body's size in every game.

        Args:
            scale: Grow or shrink it, such as x2, 50% or enlarge. Weight goes by the cube
            system: All the details of one game
        """
        given = {"height": height, "length": length, "shoulder": shoulder, "weight": weight}
        named = [who] if who or not any(given.values()) else []
        request = await self.request(interaction, *named)
        ruleset = request.ruleset
        factor = None if scale is None else read_scale(scale, ruleset)
        originals = [
            with_fields(body, given, ruleset) for body in request.creatures or [Creature()]
        ]
        scaled = [resized(body, factor, ruleset) if factor else body for body in originals]
        game = request.viewer.game_named(system) if system else None
        if len(scaled) > 1:
            await request.answer(await asyncio.to_thread(sizes_of_each, scaled, ruleset, game))
            return
        original, creature = originals[0], scaled[0]
        request.edited.append(original)
        scaling = scale_finding(original, factor, ruleset) if factor else None
        games = [game] if game else ruleset.systems
        as_saved = factor is None and not any(given.values())
        controls: list[Control] = [*choice_buttons(request, games if as_saved else ())]
        if who and who.text and not request.subjects[0].character:
            controls += family_menu(who.text, original)
        report, state = _report(creature, scaling, ruleset, game), {}
        if drawable(creature):
            controls.insert(0, Button("See it", "see-it"))
            state = _kept_for_a_picture(creature, ruleset)
        await request.answer(Screen(report, controls, state))

    @pressed("see-it", Pressers.ONLOOKERS)
    async def see_it(self, press: Press) -> None:
        """Draws the sized creature beside the presser's character, or else beside a human."""
        request = await self.request(press.request.responder.interaction, Reference(optional=True))
        request.units = press.request.units
        request.show_also(*press.characters)
        sized = from_data(press.state["name"], press.state["sized"], request.ruleset)
        typed = {name: sized.body.measurement(name) for name in press.state.get("typed", ())}
        sized = replace(sized, body=replace(sized.body, typed=typed), saved=bool(press.characters))
        others = (
            own for own in request.creatures if (own.name, own.body) != (sized.name, sized.body)
        )
        beside = next(filter(drawable, others), HUMAN)
        await request.answer(await lineup_screen(request, [sized, beside], None))

    @app_commands.command(extras=example("value:5'11\"", runs=True))
    async def convert(
        self, interaction: Interaction, value: AnyMeasurement, secret: bool | None = None
    ) -> None:
        """A height or weight in the other units.

        Args:
            value: A height or weight, such as 5'11" or 80kg
        """
        request = await self.request(interaction)
        await request.answer(convert(value, request.ruleset))

    @app_commands.command(extras=example("display:imperial"))
    async def units(
        self, interaction: Interaction, display: Literal["metric", "imperial", "both", "server"]
    ) -> None:
        """Choose the units of your own answers.

        Args:
            display: Your units everywhere, or server to follow each server's
        """
        request = await self.request(interaction, private=True)
        own = None if display == "server" else Units(display)
        await self.store.servers.set_own_units(interaction.user.id, own)
        shown = own or f"this table's, which are {request.viewer.settings.units}"
        await request.answer(lines_report("Your units", Finding("Units", shown)))


def _report(
    creature: Creature, scaling: Finding[Any] | None, ruleset: Ruleset, game: System | None
) -> Report:
    """Reports a creature's size, in detail if a game is named or only one is on."""
    only = ruleset.systems[0] if len(ruleset.systems) == 1 else None
    report = size_report(creature, ruleset, game or only)
    lead = Section(None, list(filter(None, [scaling, None if game else nose_to_tail(creature)])))
    # The comparison comes last, so that a cut takes it and not a game's answer.
    familiar = Section(None, list(filter(None, [None if game else familiar_comparison(creature)])))
    return replace(report, sections=[lead, *report.sections, familiar])


def _kept_for_a_picture(creature: Creature, ruleset: Ruleset) -> dict[str, Any]:
    if resizing := RESIZED.of(creature):  # a typed scale may be too long to store exactly
        factor = resizing.factor.limit_denominator(10**12)
        creature = RESIZED.put(creature, resizing._replace(factor=factor))
    sized = to_data(creature, ruleset)
    return {"name": creature.name, "sized": sized, "typed": list(creature.body.typed)}
