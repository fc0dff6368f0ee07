"""Answers /campaign, which keeps several tables on one server."""

from dataclasses import replace

import discord
from discord import Interaction, app_commands

from bot.features.campaigns import screens
from bot.features.campaigns.options import CampaignEvenIfDeleted, CampaignName
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.request import Request
from bot.options.caller import name_of
from bot.store.access import Campaign, Viewer
from bot.store.tables.campaigns import Member
from rules.core.finding import Report
from rules.text.names import clean_name
from rules.text.refusal import Refusal

STARTED = ["/campaign new name:Tuesdays"]


class Campaigns(Cog):
    campaign = app_commands.Group(name="campaign", description="Several tables on one server")

    @campaign.command(extras=example("name:Tuesdays"))
    async def new(
        self, interaction: Interaction, name: str, gm: discord.User | None = None
    ) -> None:
        """Start a campaign in this channel, with its own characters and settings.

        Args:
            name: What to call it
            gm: A member who may run it without being a GM of the server
        """
        before = (await self._in_server(interaction)).viewer
        member = _member(gm)
        await self.store.campaigns.create(before, clean_name(name, "campaign's name"), member)
        left = await self.store.lookups.page(before, 0, 1, with_hidden=False)
        # Opened again, so that the reply's buttons belong to the table that the channel is now at.
        request = await self.request(interaction)
        await request.answer(screens.started(request.viewer, before.caller, left.total, member))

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
        before = request.viewer
        if not await self.store.campaigns.unlink(before):
            await request.answer(screens.follows_its_channel(before.caller))
            return
        request = await self.request(interaction)
        await request.answer(screens.unlinked(request.viewer.caller, before.caller))

    # No command can be typed in a forum itself, so these two act on a thread's channel.

    @pressed("link-parent", Pressers.ANYONE)
    async def link_parent(self, press: Press) -> None:
        viewer = press.request.viewer
        await self.store.campaigns.link(_in_parent(viewer), viewer.caller.table_name)
        await press.request.answer(screens.parent_linked(viewer.caller))

    @pressed("unlink-parent", Pressers.ANYONE)
    async def unlink_parent(self, press: Press) -> None:
        viewer = press.request.viewer
        await self.store.campaigns.unlink(_in_parent(viewer))
        unlinked = screens.unlinked(viewer.caller.at(None), viewer.caller)
        await press.request.answer(unlinked, in_place=True)

    @campaign.command(extras=example("member:@Alice", STARTED))
    async def gm(self, interaction: Interaction, member: discord.User | None = None) -> None:
        """Let a member run this channel's campaign.

        Args:
            member: Leave it out for nobody but the server's GMs
        """
        request = await self._in_server(interaction)
        await self.store.campaigns.set_gm(request.viewer, gm := _member(member))
        await request.answer(screens.gm_chosen(request.viewer.caller, gm))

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
        request = await self._in_server(interaction)
        campaign = await self.store.campaigns.named(request.viewer, name)
        held = await self.store.campaigns.holdings(request.viewer, campaign)
        if held.any_of_others:
            await request.answer(screens.delete_or_keep(campaign, held))
        else:
            await self._delete(request, campaign, in_place=False)

    @pressed("campaign-delete")
    async def confirm_deletion(self, press: Press) -> None:
        campaign = await self.store.campaigns.with_id(press.request.viewer, press.state["campaign"])
        assert campaign is not None
        held = await self.store.campaigns.holdings(press.request.viewer, campaign)
        if press.state.get("held") == [held.characters, held.owners]:
            await self._delete(press.request, campaign, in_place=True)
        else:
            asking = screens.delete_or_keep(campaign, held, again=True)
            await press.request.answer(asking, in_place=True)

    @pressed("campaign-keep")
    async def cancel_deletion(self, press: Press) -> None:
        await press.request.answer(Report("Nothing was deleted"), in_place=True)

    async def _delete(self, request: Request, campaign: Campaign, *, in_place: bool) -> None:
        gone = await self.store.campaigns.delete(request.viewer, campaign)
        request = await self.request(request.responder.interaction)
        await request.answer(screens.deleted(gone), in_place=in_place)

    @pressed("campaign-back", Pressers.ANYONE, if_lapsed="Bring it back with `/campaign link`.")
    async def bring_back(self, press: Press) -> None:
        campaign = await self.store.campaigns.restore(
            press.request.viewer, press.state["campaign"], press.state["channels"]
        )
        await press.request.answer(screens.restored(campaign), in_place=True)

    async def _in_server(self, interaction: Interaction) -> Request:
        request = await self.request(interaction)
        request.viewer.require_server()
        return request


def _in_parent(viewer: Viewer) -> Viewer:
    return replace(viewer, caller=replace(viewer.caller, thread_id=0))


def _member(member: discord.User | None) -> Member | None:
    if member and member.bot:
        raise Refusal("A bot cannot run a campaign. Name a member, such as `@Alice`.")
    return Member(member.id, name_of(member), member.name) if member else None
