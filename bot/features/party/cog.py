"""/party."""

from discord import Interaction, app_commands

from bot.interactions.cog import Aim, Cog, example
from bot.options.creatures import Group
from bot.options.display import reporting
from bot.options.subjects import no_such_group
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
            group: Default: everyone's active characters
        """
        request = await self.request(interaction)
        page = await self.store.lookups.page(
            request.viewer, 0, limits.PARTY, group=group, only_active=group is None
        )
        if page.total > limits.PARTY:
            raise Refusal(
                "That is {:,} characters, and the limit for a party is {}. Name a smaller group, "
                "as in `/party group:ambush`.",
                page.total,
                limits.PARTY,
            )
        if not page.characters and group:
            raise no_such_group(group, await self.store.lookups.groups(request.viewer, ""))
        if not page.characters:
            raise Refusal(
                "Nobody has an active character here. Save one with "
                "`/character new name:Rutger height:185cm`."
            )
        request.show_also(*page.characters)
        title = Phrase("{}: {}", page.characters[0].group if group else "The party", page.total)
        party = [character.creature for character in page.characters]
        await request.answer(party_report(title, party, request.ruleset))
