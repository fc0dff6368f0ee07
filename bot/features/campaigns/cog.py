"""/campaign: several tables on one server."""

import discord
from discord import Interaction, app_commands

from bot.features.campaigns import screens
from bot.features.campaigns.options import CampaignEvenIfDeleted, CampaignName
from bot.interactions.cog import Aim, Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.request import Request
from rules.text.names import clean_name
from rules.text.refusal import Refusal

STARTED = ["/campaign new name:Tuesdays"]


class Campaigns(Cog):
    campaign = app_commands.Group(name="campaign", description="Several tables on one server")

    @campaign.command(extras=example("name:Tuesdays", aim=Aim.TABLE))
    async def new(
        self, interaction: Interaction, name: str, gm: discord.User | None = None
    ) -> None:
        """Start a campaign in this channel, with its own characters and settings.

        Args:
            name: What to call it
            gm: A member who may run it without being a GM of the server
        """
        before = (await self._in_server(interaction)).viewer
        await self.store.campaigns.create(before, clean_name(name, "campaign's name"), _id_of(gm))
        left = await self.store.lookups.page(before, 0, 1, with_hidden=False)
        # Opened again, so that the reply's buttons belong to the table that the channel is now at.
        request = await self.request(interaction)
        await request.answer(screens.started(request.viewer, before.caller, left.total))

    @campaign.command(extras=example("name:Tuesdays", STARTED))
    async def link(self, interaction: Interaction, name: CampaignEvenIfDeleted) -> None:
        """Play a campaign in this channel too, or bring a deleted one back.

        Args:
            name: The campaign
        """
        before = (await self._in_server(interaction)).viewer
        revived = await self.store.campaigns.link(before, name)
        request = await self.request(interaction)
        await request.answer(screens.linked(request.viewer.caller, before.caller, revived))

    @campaign.command(extras=example("", STARTED))
    async def unlink(self, interaction: Interaction) -> None:
        """Return this channel to the server's own table. The campaign is kept."""
        request = await self._in_server(interaction)
        await request.answer(screens.unlinked(await self.store.campaigns.unlink(request.viewer)))

    @campaign.command(extras=example("member:@Alice", STARTED))
    async def gm(self, interaction: Interaction, member: discord.User | None = None) -> None:
        """Let a member run this channel's campaign.

        Args:
            member: Leave it out for nobody but the server's GMs
        """
        request = await self._in_server(interaction)
        campaign = await self.store.campaigns.set_gm(request.viewer, _id_of(member))
        await request.answer(screens.gm_chosen(campaign))

    @campaign.command(name="list", extras=example())
    async def list_all(self, interaction: Interaction) -> None:
        """This server's campaigns, with their channels and GMs."""
        request = await self._in_server(interaction)
        listed = await self.store.campaigns.all(request.viewer)
        await request.answer(screens.listing(listed, request.viewer.caller))

    @campaign.command(extras=example("name:Tuesdays", STARTED))
    async def delete(self, interaction: Interaction, name: CampaignName) -> None:
        """Delete a campaign and its characters. It can be brought back for 30 days.

        Args:
            name: The campaign
        """
        viewer = (await self._in_server(interaction)).viewer
        gone = await self.store.campaigns.delete(viewer, name)
        await (await self.request(interaction)).answer(screens.deleted(gone))

    @pressed("campaign-back", Pressers.ANYONE)
    async def bring_back(self, press: Press) -> None:
        campaign = await self.store.campaigns.restore(
            press.request.viewer, press.state["campaign"], press.state["channels"]
        )
        await press.request.answer(screens.restored(campaign), in_place=True)

    async def _in_server(self, interaction: Interaction) -> Request:
        request = await self.request(interaction)
        request.viewer.require_server()
        return request


def _id_of(member: discord.User | None) -> int | None:
    if member and member.bot:
        raise Refusal("A bot cannot run a campaign. Name a member, such as `@Alice`.")
    return member.id if member else None
