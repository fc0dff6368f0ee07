"""Keeps several tables on one server, and takes characters from one to another."""

from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import discord
from discord import ButtonStyle, Interaction, app_commands
from discord.app_commands import Transform

from bot.features.name_lists import abridged, some_names
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.request import Request
from bot.interactions.rerun import RunCommand, run_buttons
from bot.options.caller import name_of
from bot.options.choices import Choices, containing, plain
from bot.options.creatures import CreatureOption
from bot.options.references import Reference
from bot.options.values import Completed, viewer_here
from bot.replies.message import OPTION, OPTIONS, Button
from bot.replies.screen import Screen, lines_report
from bot.runtime.client import Client
from bot.store.access import Caller, Campaign, Viewer
from bot.store.characters.ledger import Change
from bot.store.tables.campaigns import Listing, Member
from rules import limits
from rules.core.finding import Finding
from rules.text.names import clean_name
from rules.text.phrase import Phrase, Strong, Text
from rules.text.refusal import Refusal

_STARTED = ["/campaign new name:Tuesdays"]
_CHANNELS_SHOWN = 5
_LEFT_BEHIND = "The characters that were here stay at {}."
_KEPT_A_WHILE = (
    "For {} days each owner sees theirs in `/character list`, and can take them out with "
    "`/character move`. The rest are then erased."
)
_clean_name = partial(clean_name, what="campaign's name")
_ELSEWHERE = [*_STARTED, "/campaign unlink"]
_RENAMES_SHOWN = 5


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
            lines.append(Phrase(_LEFT_BEHIND, before.caller.table_name))
            buttons.append(Button("Bring mine", "bring", "mine"))
            buttons.append(Button("Bring everyone's", "bring", "all"))
        games = Finding("Games", ", ".join(game.name for game in request.ruleset.systems))
        report = lines_report(Phrase("New campaign: {}", now.table_name), games, *lines)
        state["from"] = before.caller.space_id
        await request.answer(Screen(report, buttons + _for_parent("Link", now), state))

    @campaign.command(extras=example("name:Tuesdays", _STARTED))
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
            left = Phrase(_LEFT_BEHIND, before.caller.table_name)
            report = lines_report(title, f"{subject} now in this campaign.", left)
        await request.answer(Screen(report, _for_parent("Link", now)))

    @campaign.command(extras=example("", _STARTED))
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

    @pressed("link-parent", Pressers.ANYONE)
    @pressed("unlink-parent", Pressers.ANYONE)
    async def change_parent(self, press: Press) -> None:
        """Acts on a thread's channel, since no command can be typed in a forum itself."""
        request, caller = press.request, press.request.viewer.caller
        in_parent = replace(request.viewer, caller=replace(caller, thread_id=0))
        if press.action == "unlink-parent":
            await self.store.campaigns.unlink(in_parent)
            await request.answer(_unlinked(caller.at(None), caller), in_place=True)
            return
        await self.store.campaigns.link(in_parent, caller.table_name)
        now = "<#{}> is now in this campaign, with each of its threads that has no link of its own."
        await request.answer(lines_report(caller.table_name, Phrase(now, caller.channel_id)))

    @campaign.command(extras=example("member:@Alice", _STARTED))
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
        caller, any_deleted = request.viewer.caller, any(entry.deleted_at for entry in listed)
        lines = [_line(entry) for entry in sorted(listed, key=lambda entry: entry.deleted_at or 0)]
        lines.append(Phrase("This {} is at {}.", _place(caller), caller.table_name))
        if any_deleted:
            lines.append(Phrase("`/campaign link` brings a deleted one back."))
        report = lines_report("Campaigns", *lines, long=True)
        if not listed:
            none = Phrase("Every channel shares one table. `/campaign new` gives this one its own.")
            report = lines_report("No campaigns", none)
        await request.answer(Screen(report, private=any_deleted))

    @campaign.command(extras=example("name:Tuesdays", _STARTED))
    async def delete(self, interaction: Interaction, name: CampaignName) -> None:
        """Delete a campaign and its characters. It can be brought back for 30 days."""
        request = await self._in_server(interaction)
        await self._delete(request, await self.store.campaigns.named(request.viewer, name), None)

    @pressed("campaign-delete")
    async def confirm_deletion(self, press: Press) -> None:
        campaign = await self.store.campaigns.with_id(press.request.viewer, press.state["campaign"])
        assert campaign is not None
        await self._delete(press.request, campaign, press.state.get("held", []))

    async def _delete(self, request: Request, campaign: Campaign, agreed: list[int] | None) -> None:
        """Deletes it, or first asks. `agreed` is the counts that a pressed question showed."""
        held = await self.store.campaigns.holdings(request.viewer, campaign)
        is_press, counts = agreed is not None, [held.characters, held.owners]
        if agreed != counts and (is_press or held.any_of_others):
            changed = "Its characters have changed since you were asked, so nothing is deleted yet."
            report = lines_report(
                Phrase("Delete {}?", campaign.name),
                *[changed] * is_press,
                Finding("Characters", f"{held.characters:,}"),
                Finding("Owners", f"{held.owners:,}"),
                Phrase(_KEPT_A_WHILE, limits.DAYS_KEPT),
            )
            delete = Button("Delete", "campaign-delete", style=ButtonStyle.danger)
            buttons = [delete, Button("Cancel", "cancel", "deleted")]
            state = {"campaign": campaign.id, "held": counts}
            screen = Screen(report, buttons, state, private=held.any_hidden)
        else:
            gone = await self.store.campaigns.delete(request.viewer, campaign)
            request = await self.request(request.responder.interaction)
            report = lines_report(
                Phrase("Deleted: {}", campaign.name),
                "Its channels are back at the server's own table.",
                Phrase("Undo or `/campaign link` brings it back, for {} days.", limits.DAYS_KEPT),
            )
            state = {"campaign": campaign.id, "channels": gone.channel_ids}
            screen = Screen(report, [Button("Undo", "campaign-back")], state)
        await request.answer(screen, in_place=is_press)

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


def _member(member: discord.User | None) -> Member | None:
    if member and member.bot:
        raise Refusal("A bot cannot run a campaign. Name a member, such as `@Alice`.")
    return Member(member.id, name_of(member), member.name) if member else None


def _unlinked(now: Caller, before: Caller) -> Screen:
    kept = Phrase("{} keeps its characters.", before.table_name)
    back = RunCommand("Link again", "campaign link", {"name": before.table_name})
    return Screen(lines_report(Phrase("Back at {}", now.table_name), kept), *run_buttons([back]))


def _for_parent(verb: str, caller: Caller) -> list[Button]:
    label = f"{verb} the whole {'forum' if caller.in_forum else 'channel'}"
    return [Button(label, f"{verb.lower()}-parent")] if caller.thread_id else []


def _place(caller: Caller) -> str:
    return "thread" if caller.thread_id else "channel"


def _run_by(gm: Member | None) -> Text:
    nobody = "Only the server's GMs run it."
    return Phrase("{} runs it, as may the server's GMs.", gm.name) if gm else Phrase(nobody)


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


class MovableOption(CreatureOption):
    """Suggests characters, including the caller's characters from deleted campaigns."""

    async def autocomplete(self, interaction: Interaction[Client], value: Any, /) -> Choices:
        stranded = await interaction.client.store.stranded.own(await viewer_here(interaction))
        names = (name for campaign in stranded for name in campaign.names.values())
        matching = plain(containing(str(value)[:OPTION], names))[: OPTIONS // 2]
        return [*matching, *await super().autocomplete(interaction, value)][:OPTIONS]


_MOVABLE = MovableOption(saved_only=True, usable=Viewer.may_change, several=True)
Movable = Transform[Reference, _MOVABLE]


class Moves(Cog):
    character = app_commands.Group(name="character", description="Saved characters")

    @character.command(extras=example("name:Rutger campaign:Tuesdays", _ELSEWHERE))
    async def move(
        self, interaction: Interaction, name: Movable, campaign: CampaignName | None = None
    ) -> None:
        """Take characters, with their history, to another campaign.

        Args:
            name: A character, a group, the party or a list. Also yours from a deleted campaign
            campaign: Leave it out for the server's own table
        """
        request = await self.request(interaction)
        source = request.viewer
        source.require_server()
        named = await self.store.campaigns.named(source, campaign) if campaign else None
        target = await self.store.lookups.at(source.caller, named)
        stranded = await self.store.stranded.named(source, name.text or "")
        try:
            # They will not be at this table when the reply's button is pressed.
            request = await self.request(interaction, name, shown=0)
        except Refusal:
            if not stranded:
                raise
        # A namesake at this table comes first, unless it would go nowhere.
        staying = target.caller.space_id == source.caller.space_id
        rescued = stranded if staying or not request.characters else None
        if rescued:
            source = await self.store.lookups.at(target.caller, rescued.campaign)
        ids = rescued.names if rescued else (character.id for character in request.characters)
        made = await self.store.moves.move(source, target, list(dict.fromkeys(ids)))
        await request.answer(_moved(made, source.caller, target.caller, undoable=not rescued))

    @pressed("bring", Pressers.ANYONE)
    async def bring(self, press: Press) -> None:
        target, only_own = press.request.viewer, press.argument == "mine"
        source = await self._at(target, press.state["from"])
        made = await self.store.moves.move_all(source, target, only_own=only_own)
        await press.request.answer(_moved(made, source.caller, target.caller))

    @pressed("move-back", if_lapsed="Move them back with `/character move`.")
    async def move_back(self, press: Press) -> None:
        viewer, state = press.request.viewer, press.state
        source, target = await self._at(viewer, state["to"]), await self._at(viewer, state["from"])
        made = await self.store.moves.take_back(source, target, state["action"])
        await press.request.answer(_moved(made, source.caller, target.caller))

    async def _at(self, viewer: Viewer, space_id: int) -> Viewer:
        campaign = await self.store.campaigns.with_id(viewer, space_id)
        return await self.store.lookups.at(viewer.caller, campaign)


def _moved(made: list[Change], source: Caller, target: Caller, *, undoable: bool = True) -> Screen:
    renames = [
        Phrase("{} is now {}, as its owner has one of that name there.", old.name, new.name)
        for old, new in ((change.before, change.after) for change in made)
        # One that drops its number on the way back needs no explaining.
        if old and not old.name.startswith(new.name)
    ]
    if more := len(renames[_RENAMES_SHOWN:]):
        renames[_RENAMES_SHOWN:] = [Phrase("{:,} more were numbered likewise.", more)]
    moved = [change.after for change in made]
    names = Finding("Characters" if moved[1:] else "Character", some_names(moved))
    return Screen(
        lines_report(Phrase("Moved to {}", target.table_name), names, *renames),
        [Button("Undo", "move-back")] * undoable,
        {"from": source.space_id, "to": target.space_id, "action": source.action},
        private=any(character.hidden for character in moved),
        footer="",
    )
