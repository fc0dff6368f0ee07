"""Answers /compare."""

from contextlib import suppress
from dataclasses import replace

from discord import Interaction, app_commands

from bot.features.compare.screens import lineup_screen
from bot.interactions.cog import Cog, example
from bot.options.creatures import Several
from bot.options.display import reporting
from bot.options.references import Reference
from bot.options.values import Bands
from bot.store.lookups import TooMany
from rules import limits
from rules.core.several import numbered_apart
from rules.obstacles.reading import read_obstacle
from rules.queries.figures import HUMAN, drawable
from rules.reading.scanner import is_a_list
from rules.text.refusal import Fix, Refusal

_TOO_MANY = "That is {} creatures, and a picture takes {}. Try `ogre, 3 goblins`."


class Compare(Cog):
    @app_commands.command(
        extras=example("first:185cm 80kg second:95cm 16kg third:3m 400kg", runs=True)
    )
    @reporting
    async def compare(
        self,
        interaction: Interaction,
        first: Several,
        second: Several | None = None,
        third: Several | None = None,
        fourth: Several | None = None,
        fifth: Several | None = None,
        sixth: Several | None = None,
        system: Bands | None = None,
    ) -> None:
        """Up to 12 creatures side by side, to scale.

        Args:
            first: A creature, a group, the party, or a list such as ogre, 3 goblins
            second: Default: your character, or a 170 cm human
            third: Another creature
            fourth: Another creature
            fifth: Another creature
            sixth: Another creature
            system: Whose sizes the bands show. Default: the first game in play
        """
        typed = filter(None, (first, second, third, fourth, fifth, sixth))
        named = [replace(who, most=limits.FIGURES) for who in typed]
        beside = [Reference(optional=True)] * (len(named) == 1)
        try:
            request = await self.request(interaction, *named, *beside, shown=len(named))
        except TooMany:
            raise Refusal(_TOO_MANY, f"over {limits.FIGURES}", limits.FIGURES) from None
        except Refusal as refusal:
            *others, last = (who.text or "" for who in named)
            raise refusal.offering(*_as_an_obstacle(last, ", ".join(others))) from None
        # All are measured against the first: one that was named alone, or else the caller's own.
        options = request.named[: len(named)]
        subjects = [subject for option in options for subject in option]
        firsts = [option[0] for option in options if len(option) == 1]
        if not is_a_list(first.text or ""):
            user = interaction.user.id
            firsts += [
                own for own in options[0] if own.character and own.character.owner_id == user
            ]
        subjects.sort(key=lambda subject: not (firsts and subject is firsts[0]))
        creatures = numbered_apart([subject.creature for subject in subjects])
        if len(creatures) > limits.FIGURES:
            raise Refusal(_TOO_MANY, str(len(creatures)), limits.FIGURES)
        if len(creatures) == 1:
            own = [
                mine for mine in request.creatures[1:] if mine != creatures[0] and drawable(mine)
            ]
            creatures += own or [HUMAN]
            request.show_also(*filter(None, (subject.character for subject in request.subjects)))
        else:
            del request.named[len(named) :]
        bands = request.viewer.game_named(system) if system else None
        await request.answer(await lineup_screen(request, creatures, bands))


def _as_an_obstacle(what: str, who: str) -> list[Fix]:
    """Offers /obstacle if the last thing named is one."""
    with suppress(Refusal):
        read_obstacle(what)
        options = {"what": what, "who": who} if who else {"what": what}
        return [Fix("Who gets past?", options, "obstacle", instead=True)]
    return []
