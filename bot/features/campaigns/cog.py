"""Answers /campaign, which keeps several tables on one server."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar

import discord
from discord import ButtonStyle, Interaction, app_commands
from discord.app_commands import Transform

from bot.features.name_lists import abridged
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.request import Request
from bot.interactions.rerun import RunCommand, run_buttons
from bot.options.caller import name_of
from bot.options.choices import Choices, containing, plain
from bot.options.values import Completed, viewer_here
from bot.replies.message import Button
from bot.replies.screen import Screen, lines_report
from bot.runtime.client import Client
from bot.store.access import Caller, Campaign, Viewer
from bot.store.tables.campaigns import Holdings, Listing, Member
from rules import limits
from rules.core.finding import Finding, Report
from rules.text.names import clean_name
from rules.text.phrase import Phrase, Strong, Text
from rules.text.refusal import Refusal

STARTED = ["/campaign new name:Tuesdays"]
_CHANNELS_SHOWN = 5
_clean_name = partial(clean_name, what="campaign's name")


async def _campaigns(interaction: Interaction[Client], text: str, deleted: bool = False) -> Choices:
    listed = await interaction.client.store.campaigns.all(await viewer_here(interaction))
    names = [entry.campaign.name for entry in listed if deleted or not entry.deleted_at]
    return plain(containing(text, names))


CampaignName = Transform[str, Completed(_campaigns, _clean_name)]
CampaignEvenIfDeleted = Transform[str, Completed(partial(_campaigns, deleted=True), _clean_name)]


class Campaigns(Cog):
    campaign = app_commands.Group(name="campaign", description="Several tables on one server")
    usual_options: ClassVar = {"name": "The campaign"}

    @campaign.command(extras=example("name:Tuesdays"))
    async def new(
        self, interaction: Interaction, name: str, gm: discord.User | None = None
    ) -> None:
        """Start a campaign in this channel, with its own characters and settings.

        Args:
            name: What to call it
            gm: A member who may run it without being a GM of the server
        """
        before, member = (await self._in_server(interaction)).viewer, _member(gm)
        await self.store.campaigns.create(before, _clean_name(name), member)
        left = await self.store.lookups.page(before, 0, 1, with_hidden=False)
        # Opened again, so that the reply's buttons belong to the table that the channel is now at.
        request = await self.request(interaction)
        now = request.viewer.caller
        lines: list[Text] = [_run_by(member)] if member else []
        if now.thread_id:
            lines.append("This thread now has its own characters and settings.")
        else:
            lines.append("This channel and its threads now have their own characters and settings.")
        buttons, state = run_buttons([RunCommand("Choose games", "config systems")])
        if left.total:
            lines.append(_left_behind(before.caller))
            buttons.append(Button("Bring mine", "bring", "mine"))
            buttons.append(Button("Bring everyone's", "bring", "all"))
        games = Finding("Games", ", ".join(game.name for game in request.ruleset.systems))
        report = lines_report(Phrase("New campaign: {}", now.table_name), games, *lines)
        state["from"] = before.caller.space_id
        await request.answer(Screen(report, buttons + _for_parent("Link", now), state))

    @campaign.command(extras=example("name:Tuesdays", STARTED))
    async def link(self, interaction: Interaction, name: CampaignEvenIfDeleted) -> None:
        """Play a campaign in this channel too, or bring a deleted one back."""
        before = (await self._in_server(interaction)).viewer
        revived = await self.store.campaigns.link(before, name)
        request = await self.request(interaction)
        now = request.viewer.caller
        if now.space_id == before.caller.space_id:
            report = lines_report(now.table_name, f"This {_place(now)} was in it already.")
        else:
            title = Phrase("{} is back" if revived else "{}", now.table_name)
            subject = "This thread is" if now.thread_id else "This channel and its threads are"
            lines = f"{subject} now in this campaign.", _left_behind(before.caller)
            report = lines_report(title, *lines)
        await request.answer(Screen(report, _for_parent("Link", now)))

    @campaign.command(extras=example("", STARTED))
    async def unlink(self, interaction: Interaction) -> None:
        """Return this channel to the server's own table. The campaign is kept."""
        request = await self._in_server(interaction)
        before = request.viewer.caller
        if await self.store.campaigns.unlink(request.viewer):
            request = await self.request(interaction)
            await request.answer(_unlinked(request.viewer.caller, before))
        else:
            cause = Phrase("It is in {} because <#{}> is.", before.table_name, before.channel_id)
            report = lines_report("This thread has no link of its own", cause)
            await request.answer(Screen(report, _for_parent("Unlink", before)))

    # No command can be typed in a forum itself, so these two act on a thread's channel.

    @pressed("link-parent", Pressers.ANYONE)
    async def link_parent(self, press: Press) -> None:
        caller = press.request.viewer.caller
        await self.store.campaigns.link(_in_parent(press.request.viewer), caller.table_name)
        now = "<#{}> is now in this campaign, with each of its threads that has no link of its own."
        await press.request.answer(lines_report(caller.table_name, Phrase(now, caller.channel_id)))

    @pressed("unlink-parent", Pressers.ANYONE)
    async def unlink_parent(self, press: Press) -> None:
        viewer = press.request.viewer
        await self.store.campaigns.unlink(_in_parent(viewer))
        await press.request.answer(_unlinked(viewer.caller.at(None), viewer.caller), in_place=True)

    @campaign.command(extras=example("member:@Alice", STARTED))
    async def gm(self, interaction: Interaction, member: discord.User | None = None) -> None:
        """Let a member run this channel's campaign.

        Args:
            member: Leave it out for nobody but the server's GMs
        """
        request = await self._in_server(interaction)
        await self.store.campaigns.set_gm(request.viewer, gm := _member(member))
        await request.answer(lines_report(request.viewer.caller.table_name, _run_by(gm)))

    @campaign.command(name="list", extras=example())
    async def list_all(self, interaction: Interaction) -> None:
        """This server's campaigns, with their channels and GMs."""
        request = await self._in_server(interaction)
        listed = await self.store.campaigns.all(request.viewer)
        await request.answer(_listing(listed, request.viewer.caller))

    @campaign.command(extras=example("name:Tuesdays", STARTED))
    async def delete(self, interaction: Interaction, name: CampaignName) -> None:
        """Delete a campaign and its characters. It can be brought back for 30 days."""
        request = await self._in_server(interaction)
        campaign = await self.store.campaigns.named(request.viewer, name)
        held = await self.store.campaigns.holdings(request.viewer, campaign)
        if held.any_of_others:
            await request.answer(_delete_or_keep(campaign, held))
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
            await press.request.answer(_delete_or_keep(campaign, held, again=True), in_place=True)

    @pressed("campaign-keep")
    async def cancel_deletion(self, press: Press) -> None:
        await press.request.answer(Report("Nothing was deleted"), in_place=True)

    async def _delete(self, request: Request, campaign: Campaign, *, in_place: bool) -> None:
        gone = await self.store.campaigns.delete(request.viewer, campaign)
        request = await self.request(request.responder.interaction)
        report = lines_report(
            Phrase("Deleted: {}", campaign.name),
            "Its channels are back at the server's own table.",
            Phrase("Undo or `/campaign link` brings it back, for {} days.", limits.DAYS_KEPT),
        )
        undo = Button("Undo", "campaign-back")
        state = {"campaign": campaign.id, "channels": gone.channel_ids}
        await request.answer(Screen(report, [undo], state), in_place=in_place)

    @pressed("campaign-back", Pressers.ANYONE, if_lapsed="Bring it back with `/campaign link`.")
    async def bring_back(self, press: Press) -> None:
        viewer, state = press.request.viewer, press.state
        campaign = await self.store.campaigns.restore(viewer, state["campaign"], state["channels"])
        title = Phrase("{} is back", campaign.name)
        report = lines_report(title, "So are its channels, unless another campaign has taken them.")
        await press.request.answer(report, in_place=True)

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


def _left_behind(before: Caller) -> Phrase:
    return Phrase("The characters that were here stay at {}.", before.table_name)


def _unlinked(now: Caller, before: Caller) -> Screen:
    kept = Phrase("{} keeps its characters.", before.table_name)
    back = RunCommand("Link again", "campaign link", {"name": before.table_name})
    return Screen(lines_report(Phrase("Back at {}", now.table_name), kept), *run_buttons([back]))


def _for_parent(verb: str, caller: Caller) -> list[Button]:
    label = f"{verb} the whole {'forum' if caller.in_forum else 'channel'}"
    return [Button(label, f"{verb.lower()}-parent")] if caller.thread_id else []


def _place(caller: Caller) -> str:
    return "thread" if caller.thread_id else "channel"


def _run_by(gm: Member | None) -> Phrase:
    if gm is None:
        return Phrase("Only the server's GMs run it.")
    return Phrase("{} runs it, as may the server's GMs.", gm.name)


def _listing(listed: Sequence[Listing], caller: Caller) -> Screen:
    if not listed:
        none = Phrase("Every channel shares one table. `/campaign new` gives this one its own.")
        return Screen(lines_report("No campaigns", none))
    lines = [_line(entry) for entry in sorted(listed, key=lambda entry: entry.deleted_at or 0)]
    lines.append(Phrase("This {} is at {}.", _place(caller), caller.table_name))
    any_deleted = any(entry.deleted_at for entry in listed)
    if any_deleted:
        lines.append(Phrase("`/campaign link` brings a deleted one back."))
    return Screen(lines_report("Campaigns", *lines, long=True), private=any_deleted)


def _line(listed: Listing) -> Phrase:
    campaign, channel_ids = listed.campaign, listed.channel_ids
    if listed.deleted_at:
        erased_at = listed.deleted_at + limits.DAYS_KEPT * 86_400
        return Phrase("{}: deleted, and kept until <t:{}:D>", campaign.name, erased_at)
    mentions = abridged(["<#{}>"] * len(channel_ids), _CHANNELS_SHOWN)
    channels = Phrase(mentions or "no channel", *channel_ids[:_CHANNELS_SHOWN])
    # 1.1.0 kept no name for a GM who had changed nothing.
    gm = listed.gm_name or Phrase("<@{}>", campaign.gm_id)
    run_by = Phrase(" · GM {}", gm) if campaign.gm_id else ""
    return Phrase("{}: {}{}", Strong(campaign.name), channels, run_by)


def _delete_or_keep(campaign: Campaign, held: Holdings, *, again: bool = False) -> Screen:
    report = lines_report(
        Phrase("Delete {}?", campaign.name),
        *["Its characters have changed since you were asked, so nothing is deleted yet."] * again,
        Finding("Characters", f"{held.characters:,}"),
        Finding("Owners", f"{held.owners:,}"),
        Phrase(
            "For {} days each owner sees theirs in `/character list`, and can take them out with "
            "`/character move`. The rest are then erased.",
            limits.DAYS_KEPT,
        ),
    )
    delete = Button("Delete", "campaign-delete", style=ButtonStyle.danger)
    keep = Button("Cancel", "campaign-keep")
    state = {"campaign": campaign.id, "held": [held.characters, held.owners]}
    return Screen(report, [delete, keep], state, private=held.any_hidden)
