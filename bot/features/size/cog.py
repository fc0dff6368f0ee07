"""Answers /size, /convert and /units."""

import asyncio
from dataclasses import replace
from typing import Any, Literal

from discord import Interaction, app_commands

from bot.features.bestiary.cog import family_menu
from bot.features.characters.sheet_screens import choice_buttons
from bot.features.compare.cog import lineup_screen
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
from rules.core.finding import Finding, Section
from rules.core.sheet_data import from_data, to_data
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
        bodies = request.creatures or [Creature()]
        originals = [with_fields(body, given, ruleset) for body in bodies]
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
        report = size_report(creature, ruleset, games[0] if len(games) == 1 else None)
        lead = list(filter(None, [scaling, None if game else nose_to_tail(creature)]))
        # The comparison comes last, so that a cut takes it and not a game's answer.
        familiar = list(filter(None, [None if game else familiar_comparison(creature)]))
        sections = [Section(None, lead), *report.sections, Section(None, familiar)]
        state: dict[str, Any] = {}
        if drawable(creature):
            controls.insert(0, Button("See it", "see-it"))
            if resizing := RESIZED.of(creature):  # a typed scale may be too long to store exactly
                rounded = resizing.factor.limit_denominator(10**12)
                creature = RESIZED.put(creature, resizing._replace(factor=rounded))
            sized = to_data(creature, ruleset)
            state = {"name": creature.name, "sized": sized, "typed": list(creature.body.typed)}
        await request.answer(Screen(replace(report, sections=sections), controls, state))

    @pressed("see-it", Pressers.ONLOOKERS)
    async def see_it(self, press: Press) -> None:
        """Draws the sized creature beside the presser's character, or else beside a human."""
        request = await self.request(press.request.responder.interaction, Reference(optional=True))
        request.units = press.request.units
        request.show_also(*press.characters)
        sized = from_data(press.state["name"], press.state["sized"], request.ruleset)
        typed = {name: sized.body.measurement(name) for name in press.state.get("typed", ())}
        sized = replace(sized, body=replace(sized.body, typed=typed), saved=bool(press.characters))
        same = sized.name, sized.body
        others = (own for own in request.creatures if (own.name, own.body) != same)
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
