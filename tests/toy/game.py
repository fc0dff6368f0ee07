"""Burrows, a toy game in which a creature's Size is the narrowest tunnel that it fits."""

from discord import Interaction, app_commands

from bot.interactions.cog import Cog, example
from bot.options.creatures import Who
from rules.core.creature import Body, Creature, MissingMeasurement
from rules.core.finding import Finding, Report, Section
from rules.core.rulings import Ruling
from rules.core.system import Catalogue, System
from rules.core.trait import Number
from rules.text.names import loose_key

SIZE = Number("burrows-size", "Size", 1, 99)
STEP = Ruling(
    "burrows-step",
    "Tunnel widths",
    "Each tunnel takes 10 kg more than the last.",
    "The text gives two figures.",
    {"ten": "10 kg a step", "five": "5 kg a step"},
)


def tunnel(creature, rulings):
    if given := SIZE.of(creature):
        return [Finding("Tunnel", given)]
    if creature.body.weight is None:
        raise MissingMeasurement("weight", "A tunnel", creature.name)
    step = STEP.under(rulings)
    number = -(-creature.body.weight // {"ten": 10, "five": 5}[step.value])
    return [Finding("Tunnel", number, rulings=[step])]


def can_follow(first, second, rulings):
    fits = tunnel(first, rulings)[0].value <= tunnel(second, rulings)[0].value
    return [Finding("Can follow", "yes" if fits else "no")]


def find_digger(text):
    if loose_key(text) == "grumkin":
        return Creature("Grumkin", Body(height=1, weight=25))
    return None


SYSTEM = System(
    key="burrows",
    name="Burrows",
    source="A game made up for the tests",
    headlines=[tunnel],
    details=[tunnel],
    sheet=[tunnel],
    party=[tunnel],
    against=can_follow,
    rulings=[STEP],
    traits=[SIZE],
    catalogues=[Catalogue("Digger", lambda: {"grumkin": "Grumkin"}, find_digger)],
)


class Burrows(Cog):
    system = SYSTEM

    @app_commands.command(extras=example("who:grumkin"))
    async def dig(self, interaction: Interaction, who: Who | None = None):
        """The tunnel that a creature needs."""
        request = await self.request(interaction, who)
        findings = tunnel(request.creature, request.rulings)
        await request.answer(Report("Digging", [Section(None, findings)]))
