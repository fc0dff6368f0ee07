"""Defines /ptr, /roll trainer, /roll pokemon, and a Pokémon's Hit and Heal on a board."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, Transform

from bot.features.encounters.boards import BoardAction, WoundingCog
from bot.features.rolls.cog import fresh_roll, show_roll
from bot.games.grids import Grid, Sides
from bot.games.ptr.foundry import FOUNDRY_PTR2E
from bot.interactions.cog import example
from bot.interactions.presses import Press, Pressers, pressed
from bot.options.choices import Choices, containing, plain
from bot.options.creatures import (
    ACTIVE_CHARACTER,
    Changeable,
    Group,
    Saved,
    Several,
    Who,
    named_creatures,
)
from bot.options.display import reporting
from bot.options.several import one_or_each
from bot.options.values import Count, Length, Name, Parsed, Seed, as_trait
from bot.replies.message import Input
from rules import ptr
from rules.core.creature import Creature
from rules.core.finding import Report
from rules.core.rulings import Rulings
from rules.core.several import as_a_row
from rules.core.trait import Number
from rules.core.update import Update
from rules.ptr.attacks import MOVE, find_move, parse_range
from rules.ptr.hp import DAMAGE, NATURES, change_hp, remember, still_fainted
from rules.ptr.sizes import BY_NAME, GAME, MapDistance, size_category
from rules.ptr.species import SPECIES, Species, evolutions_of, evolve
from rules.text.phrase import Phrase, Units

_HEALED = Number("hp", "HP", 1, DAMAGE.highest)
MoveName = Transform[str, as_trait(MOVE)]
SpeciesName = Transform[Species, as_trait(SPECIES)]
Metres = Transform[Fraction, Parsed(parse_range)]


def _space(size: str) -> Phrase:
    row = BY_NAME[size]
    side, reach = MapDistance(row.token, brief=True), MapDistance(row.reach, brief=True)
    return Phrase("token {} a side, reach {}", side, reach)


def _draw(sides: Sides, units: Units) -> bytes:
    from bot.pictures.footprint import Token, footprint

    tokens = []
    for name, size in sides:
        row = BY_NAME[size]
        side, reach = MapDistance(row.token).show(units), MapDistance(row.reach).show(units)
        tokens.append(Token(name, str(row), row.token, row.reach, f"Token {side} · reach {reach}"))
    square = "1 m" if units is Units.METRIC else "1 m (3.3 ft)"
    return footprint(tokens, f"One square is {square}. Each outline is a reach.").png()


GRID = Grid(GAME, "metre grid", "footprint", lambda who, _: size_category(who), _space, _draw)


def _hit(foe: Creature, answers: Sequence[str], rulings: Rulings) -> Update:
    return change_hp(foe, -DAMAGE.parse(answers[0]), rulings)


def _heal(foe: Creature, answers: Sequence[str], rulings: Rulings) -> Update:
    healed = _HEALED.parse(answers[0]) if answers[0].strip() else _HEALED.highest
    return change_hp(foe, healed, rulings)


class Ptr(WoundingCog):
    system = ptr.SYSTEM
    board_hit = BoardAction(Input("HP lost", 10, hint="Such as 12"), _hit, "HP")
    board_heal = BoardAction(Input("HP", 10, required=False, hint="Default: all"), _heal, "HP")
    sheet_formats = (FOUNDRY_PTR2E,)
    group = app_commands.Group(name="ptr", description="Pokémon Tabletop Reunited 2e")
    roll = app_commands.Group(name="roll", description="Roll a creature's body")

    @roll.command(extras=example("age:12", job="character", runs=True))
    @reporting
    async def trainer(
        self,
        interaction: Interaction,
        sex: Literal["male", "female", "neither"] | None = None,
        age: Range[int, 10, 120] | None = None,
        height: Length | None = None,
        count: Count = 1,
        seed: Seed | None = None,
        name: Name | None = None,
        group: Group | None = None,
    ) -> None:
        """A PTR 2e human's height and weight.

        Args:
            sex: Rolled if left out
            age: From 10 up. Default: an adult
            height: Such as 160cm. Rolled if left out
        """
        request = await self.request(interaction)
        options = {"sex": sex, "age": age, "height": height and height.typed}
        await show_roll(request, fresh_roll(request, "trainer", options, seed, count), name, group)

    @roll.command(extras=example("species:Snorlax", job="character", runs=True))
    @reporting
    async def pokemon(
        self,
        interaction: Interaction,
        species: SpeciesName,
        height: Length | None = None,
        count: Count = 1,
        seed: Seed | None = None,
        name: Name | None = None,
        group: Group | None = None,
        follows: Saved | None = None,
    ) -> None:
        """One Pokémon of a species, with how rare its size is.

        Args:
            species: Such as Onix or Alolan Exeggutor
            height: Its height or length, as the species is measured. Rolled if left out
            follows: Its trainer, once it is saved
        """
        # A roll that shows a character offers to overwrite it.
        request = await self.request(interaction, *([follows] if follows else []), shown=0)
        options = {"species": species.name, "height": height and height.typed}
        roll = fresh_roll(request, "pokemon", options, seed, count)
        await show_roll(request, roll, name, group, request.character.id if follows else None)

    @group.command(
        extras=example("target:Onix attacker:Pikachu accuracy:70 range:10", job="fight", runs=True)
    )
    @app_commands.rename(metres="range")
    @reporting
    async def matchup(
        self,
        interaction: Interaction,
        target: Several,
        attacker: Several | None = None,
        accuracy: Range[int, 1, 100] | None = None,
        metres: Metres | None = None,
        kind: Literal["ranged", "contact", "burst", "emanation"] = "ranged",
        footprint: bool = False,
    ) -> None:
        """Accuracy, reach and range between two creatures, both ways.

        Args:
            accuracy: The move's own accuracy, from 1 to 100
            metres: The move's own range: metres up to 1000, such as 10, or with a unit
            kind: Contact uses reach, and only ranged gains range with size. Default: ranged
            footprint: Show both tokens and their reach on a metre grid
        """
        request = await self.request(interaction, attacker, target)
        ask = partial(
            ptr.matchup, rulings=request.rulings, accuracy=accuracy, metres=metres, kind=kind
        )
        await request.answer(await GRID.matchup(request, ask, drawn=footprint))

    @pressed(GRID.action, Pressers.ONLOOKERS)
    async def show_footprint(self, press: Press) -> None:
        await press.request.answer(GRID.footprint(press.state["sides"], press.request.units))

    @group.command(
        extras=example("move:Heavy Slam target:Pikachu attacker:Snorlax", job="fight", runs=True)
    )
    @reporting
    async def move(
        self, interaction: Interaction, move: MoveName, target: Several, attacker: Who | None = None
    ) -> None:
        """The power of a move that depends on weight or size.

        Args:
            move: Such as Heavy Slam, Low Kick or Sky Drop
        """
        users = [attacker] if attacker or find_move(move).needs_attacker else []
        request = await self.request(interaction, target, *users)
        targets = [subject.creature for subject in request.named[0]]
        ask = partial(ptr.move_report, move, attacker=request.creatures[-1] if users else None)

        def row(foe: Creature) -> Report:
            report = ask(foe)
            return as_a_row(report, report.sections[0].findings) if targets[1:] else report

        await request.answer(await one_or_each(f"{find_move(move).name} on each", targets, row))

    @group.command(extras=example("level:50 who:Snorlax", job="fight", runs=True))
    @app_commands.choices(nature=[Choice(name=f"{factor:g}", value=factor) for factor in NATURES])
    @reporting
    async def hp(
        self,
        interaction: Interaction,
        level: Range[int, 1, 100] | None = None,
        who: Several | None = None,
        base_hp: Range[int, 1, 255] | None = None,
        iv: Range[int, 0, 31] | None = None,
        ev: Range[int, 0, 252] | None = None,
        nature: float | None = None,
    ) -> None:
        """A creature's HP, with the BulkMod of its size.

        Args:
            level: From 1 to 100. Default: the level on its sheet
            base_hp: From 1 to 255. Default: its own, or its species'
            iv: Its HP IV, from 0 to 31. A saved Pokémon keeps it. Default: its own, or 0
            ev: Its HP EVs, from 0 to 252. A saved Pokémon keeps them. Default: its own, or 0
            nature: What it multiplies HP by. A saved Pokémon keeps it. Default: its own, or 1
        """
        request = await self.request(interaction, who)
        at_level = partial(ptr.hit_points, level=level, rulings=request.rulings)
        ask = partial(at_level, base_hp=base_hp, iv=iv, ev=ev, nature=nature)
        saved = request.subjects[0].character if len(request.subjects) == 1 else None
        if saved and request.viewer.may_change(saved) and {iv, ev, nature} != {None}:
            await self.change(request, lambda own: remember(own, ask(own), iv, ev, nature))
        else:
            await request.answer(await one_or_each("HP of each", request.creatures, ask))

    @group.command(
        extras=example("who:Pip", before=["/character new name:Pip from:Pichu"], job="character")
    )
    @reporting
    async def evolve(
        self, interaction: Interaction, who: Changeable | None = None, into: str | None = None
    ) -> None:
        """Evolve a saved Pokémon. It stays as large for its species as it was.

        Args:
            who: A saved Pokémon. Default: your active character
            into: Needed only where it can evolve in several ways
        """
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        rulings = request.ruleset.rulings
        await self.change(request, lambda old: still_fainted(old, evolve(old, into), rulings))

    @evolve.autocomplete("into")
    async def ways_to_evolve(self, interaction: Interaction, text: str) -> Choices:
        species = filter(None, map(SPECIES.of, await named_creatures(interaction, "who")))
        return plain(containing(text, (way for kind in species for way in evolutions_of(kind))))
