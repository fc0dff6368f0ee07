"""/ptr."""

from fractions import Fraction
from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, Transform

from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, pressed
from bot.options.creatures import Who
from bot.options.display import reporting
from bot.options.values import Parsed, as_trait
from bot.pictures.attaching import footprint_of, token_facts
from bot.replies.message import Button
from rules import ptr
from rules.core.finding import Report, Section
from rules.ptr.hp import NATURES
from rules.ptr.moves import MOVE, find_move
from rules.ptr.ranges import parse_range

_MOVE, _METRES = as_trait(MOVE), Parsed(parse_range)
MoveName = Transform[str, _MOVE]
Metres = Transform[Fraction, _METRES]


class Ptr(Cog):
    system = ptr.SYSTEM
    group = app_commands.Group(name="ptr", description="Pokémon Tabletop Reunited 2e")

    @group.command(extras=example("target:Onix accuracy:70 range:10"))
    @app_commands.rename(metres="range")
    @reporting
    async def matchup(
        self,
        interaction: Interaction,
        target: Who,
        attacker: Who | None = None,
        accuracy: Range[int, 1, 100] | None = None,
        metres: Metres | None = None,
        kind: Literal["ranged", "contact", "burst", "emanation"] = "ranged",
        footprint: bool = False,
    ) -> None:
        """Accuracy, reach and range between two creatures, both ways.

        Args:
            accuracy: The move's own accuracy, from 1 to 100
            metres: The move's own range: metres up to 1000, such as 10, or with a unit
            kind: Contact uses reach, and only ranged gains range with size. Default: ranged
            footprint: Show both tokens and their reach on a metre grid
        """
        scene = await self.scene(interaction, attacker, target)
        first, second = scene.creatures
        report = ptr.matchup(
            first, second, scene.rulings, accuracy=accuracy, metres=metres, kind=kind
        )
        sides = [(one.name, ptr.size_category(one).value.name) for one in (first, second)]
        if footprint:
            await scene.reply(report, attachments=await footprint_of(scene, report, sides))
        else:
            await scene.reply(
                report, controls=[Button("Footprint", "footprint")], state={"sides": sides}
            )

    @pressed("footprint", by_anyone=True)
    async def show_footprint(self, press: Press) -> None:
        scene, sides = press.scene, press.record.contents["sides"]
        scene.exchange.private |= not press.by_asker
        report = Report("PTR 2e footprint", [Section(None, notes=token_facts(sides))])
        await scene.reply(report, attachments=await footprint_of(scene, report, sides))

    @group.command(extras=example("move:Heavy Slam target:Pikachu"))
    @reporting
    async def move(
        self, interaction: Interaction, move: MoveName, target: Who, attacker: Who | None = None
    ) -> None:
        """The power of a move that depends on weight or size.

        Args:
            move: Such as Heavy Slam, Low Kick or Sky Drop
        """
        users = [attacker] if attacker or find_move(move).needs_attacker else []
        scene = await self.scene(interaction, target, *users)
        await scene.reply(ptr.move_report(move, *scene.creatures))

    @group.command(extras=example("level:50 who:Snorlax"))
    @app_commands.choices(nature=[Choice(name=f"{one:g}", value=one) for one in NATURES])
    @reporting
    async def hp(
        self,
        interaction: Interaction,
        level: Range[int, 1, 100],
        who: Who | None = None,
        base_hp: Range[int, 1, 255] | None = None,
        iv: Range[int, 0, 31] = 0,
        ev: Range[int, 0, 252] = 0,
        nature: float = 1.0,
    ) -> None:
        """A creature's HP, with the BulkMod of its size.

        Args:
            level: From 1 to 100
            base_hp: From 1 to 255. Default: its own, or its species'
            iv: Its HP IV, from 0 to 31. Default: 0
            ev: Its HP EVs, from 0 to 252. Default: 0
            nature: What its nature multiplies HP by. Default: 1
        """
        scene = await self.scene(interaction, who)
        await scene.reply(
            ptr.hit_points(
                scene.creature, level, scene.rulings, base_hp=base_hp, iv=iv, ev=ev, nature=nature
            )
        )
