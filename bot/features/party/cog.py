"""Answers /party."""

import asyncio
from collections.abc import Sequence

from discord import Interaction, app_commands

from bot.interactions.cog import Cog, example
from bot.options.creatures import GroupOrList
from bot.options.display import reporting
from bot.options.lists import nobody_in_the_party
from bot.options.subjects import find_group
from bot.store.access import Character
from bot.store.characters.party import leaders_of
from rules.core.finding import Report
from rules.core.ruleset import Ruleset
from rules.queries.party import party_report
from rules.text.names import name_key
from rules.text.phrase import Phrase


class Party(Cog):
    @app_commands.command(extras=example())
    @reporting
    async def party(self, interaction: Interaction, group: GroupOrList | None = None) -> None:
        """A group on one screen: sizes, wounds, speeds, the slowest and coins to spare.

        Args:
            group: Default: everyone's active characters and their followers
        """
        request = await self.request(interaction)
        lookups, viewer = self.store.lookups, request.viewer
        members = await (find_group(lookups, viewer, group) if group else lookups.party(viewer))
        if not members:
            raise nobody_in_the_party()
        request.show_also(*members)
        title = _group_title(group, members[0]) if group else "The party"
        await request.answer(await asyncio.to_thread(_report, title, members, request.ruleset))


def _group_title(typed: str, member: Character) -> str:
    """Uses a saved group's own spelling, and leaves a list of names as it was typed."""
    return member.group if member.group and name_key(member.group) == name_key(typed) else typed


def _report(title: str, members: Sequence[Character], ruleset: Ruleset) -> Report:
    places = {member.id: place for place, member in enumerate(members)}
    leaders = {
        places[follower]: places[leader]
        for follower, leader in leaders_of(members).items()
        if leader in places
    }
    creatures = [member.creature for member in members]
    return party_report(Phrase("{}: {}", title, len(members)), creatures, ruleset, leaders)
