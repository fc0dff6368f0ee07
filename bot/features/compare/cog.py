"""/compare."""

from discord import Interaction, app_commands

from bot.features.compare.screens import lineup_screen
from bot.interactions.cog import Aim, Cog, example
from bot.options.creatures import Who
from bot.options.display import reporting
from bot.options.references import Reference
from bot.options.values import Bands
from rules.core.figures import HUMAN, drawable


class Compare(Cog):
    @app_commands.command(
        extras=example("first:185cm 80kg second:95cm 16kg third:3m 400kg", aim=Aim.SIZE, runs=True)
    )
    @reporting
    async def compare(
        self,
        interaction: Interaction,
        first: Who,
        second: Who | None = None,
        third: Who | None = None,
        fourth: Who | None = None,
        fifth: Who | None = None,
        sixth: Who | None = None,
        system: Bands | None = None,
    ) -> None:
        """Up to six creatures side by side, to scale.

        Args:
            first: A character, @member, creature, size or measurements
            second: Default: your character, or a 170 cm human
            third: Another creature
            fourth: Another creature
            fifth: Another creature
            sixth: Another creature
            system: Whose sizes the bands show. Default: the first game that this server plays
        """
        named = [who for who in (first, second, third, fourth, fifth, sixth) if who]
        alone = len(named) == 1
        request = await self.request(interaction, *named, *([Reference(optional=True)] * alone))
        creatures = request.creatures
        if alone and not (
            creatures[1:] and creatures[1] != creatures[0] and drawable(creatures[1])
        ):
            creatures = [creatures[0], HUMAN]
        bands = request.viewer.game_named(system) if system else None
        await request.answer(lineup_screen(request, creatures, bands))
