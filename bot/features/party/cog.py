"""/party."""

from discord import Interaction, app_commands

from bot.interactions.cog import Aim, Cog, example
from bot.options.creatures import Group
from bot.options.display import reporting
from bot.options.lists import nobody_in_the_party
from bot.options.subjects import no_such_group
from bot.store.party import leaders_of
from rules import limits
from rules.queries.party import party_report
from rules.text.phrase import Phrase
from rules.text.refusal import Refusal


class Party(Cog):
    @app_commands.command(extras=example(aim=Aim.FIGHT))
    @reporting
    async def party(self, interaction: Interaction, group: Group | None = None) -> None:
        """A group on one screen: sizes, wounds, speeds, the slowest and coins to spare.

        Args:
            group: Default: everyone's active characters and their followers
        """
        request = await self.request(interaction)
        lookups, viewer = self.store.lookups, request.viewer
        if group:
            page = await lookups.page(viewer, 0, limits.PARTY, group=group)
            members, total = page.characters, page.total
        else:
            members = await lookups.party(viewer)
            total = len(members)
        if total > limits.PARTY:
            raise Refusal(
                "That is {:,} characters, and the limit for a party is {}. Name a smaller group, "
                "as in `/party group:ambush`.",
                total,
                limits.PARTY,
            )
        if not members and group:
            raise no_such_group(group, await lookups.groups(viewer, ""))
        if not members:
            raise nobody_in_the_party()
        request.show_also(*members)
        title = Phrase("{}: {}", members[0].group if group else "The party", total)
        places = {one.id: place for place, one in enumerate(members)}
        leaders = {
            places[one]: places[to] for one, to in leaders_of(members).items() if to in places
        }
        party = [character.creature for character in members]
        await request.answer(party_report(title, party, request.ruleset, leaders))
