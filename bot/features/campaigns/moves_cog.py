"""Takes characters from one table to another."""

from discord import Interaction, app_commands

from bot.features.campaigns import screens
from bot.features.campaigns.options import CampaignName
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.options.creatures import SeveralChangeable
from bot.store.access import Viewer

_ELSEWHERE = ["/campaign new name:Tuesdays", "/campaign unlink"]


class Moves(Cog):
    character = app_commands.Group(name="character", description="Saved characters")

    @character.command(extras=example("name:Rutger campaign:Tuesdays", _ELSEWHERE))
    async def move(
        self,
        interaction: Interaction,
        name: SeveralChangeable,
        campaign: CampaignName | None = None,
    ) -> None:
        """Take characters, with their history, to another campaign.

        Args:
            name: A character, a group, the party or a list
            campaign: Leave it out for the server's own table
        """
        # They will not be at this table when the reply's button is pressed.
        request = await self.request(interaction, name, shown=0)
        source = request.viewer
        source.require_server()
        named = await self.store.campaigns.named(source, campaign) if campaign else None
        target = await self.store.lookups.at(source.caller, named)
        ids = list(dict.fromkeys(one.id for one in request.characters))
        made = await self.store.moves.move(source, target, ids)
        await request.answer(screens.moved(made, source.caller, target.caller))

    @pressed("bring", Pressers.ANYONE)
    async def bring(self, press: Press) -> None:
        target, only_own = press.request.viewer, press.argument == "mine"
        source = await self._at(target, press.state["from"])
        made = await self.store.moves.move_all(source, target, only_own=only_own)
        await press.request.answer(screens.moved(made, source.caller, target.caller))

    @pressed("move-back")
    async def move_back(self, press: Press) -> None:
        viewer, state = press.request.viewer, press.state
        source, target = await self._at(viewer, state["to"]), await self._at(viewer, state["from"])
        made = await self.store.moves.take_back(source, target, state["action"])
        await press.request.answer(screens.moved(made, source.caller, target.caller))

    async def _at(self, viewer: Viewer, space_id: int) -> Viewer:
        campaign = await self.store.campaigns.with_id(viewer, space_id)
        return await self.store.lookups.at(viewer.caller, campaign)
