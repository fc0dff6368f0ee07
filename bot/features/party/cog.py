"""Answers /party."""

import asyncio

from discord import Interaction, app_commands

from bot.interactions.cog import Cog, example
from bot.options.creatures import GroupOrList
from bot.options.display import reporting
from bot.options.lists import nobody_in_the_party
from bot.options.subjects import find_group
from bot.store.characters.party import leaders_of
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
        # A saved group is given its own spelling, and a list of names is left as it was typed.
        saved = members[0].group or ""
        name = saved if group and name_key(saved) == name_key(group) else group or "The party"
        places = {member.id: place for place, member in enumerate(members)}
        leaders = {
            places[follower]: places[leader]
            for follower, leader in leaders_of(members).items()
            if leader in places
        }
        title, creatures = Phrase("{}: {}", name, len(members)), [each.creature for each in members]
        report = await asyncio.to_thread(party_report, title, creatures, request.ruleset, leaders)
        await request.answer(report)
