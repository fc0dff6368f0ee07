"""Takes characters from one table to another."""

from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.features.campaigns.cog import STARTED, CampaignName
from bot.features.name_lists import some_names
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.options.choices import Choices, containing, plain
from bot.options.creatures import CreatureOption
from bot.options.references import Reference
from bot.options.values import viewer_here
from bot.replies.message import OPTION, OPTIONS, Button
from bot.replies.screen import Screen, lines_report
from bot.runtime.client import Client
from bot.store.access import Caller, Viewer
from bot.store.characters.ledger import Change
from rules.core.finding import Finding
from rules.text.phrase import Phrase
from rules.text.refusal import Refusal

_ELSEWHERE = [*STARTED, "/campaign unlink"]
_RENAMES_SHOWN = 5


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
