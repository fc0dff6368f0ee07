"""Options that hold a measurement, a game or another single value."""

import secrets
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from discord import Interaction
from discord.app_commands import Range, Transform, Transformer

from bot.options.caller import caller_of
from bot.options.choices import Choices, labelled, plain
from bot.replies.message import OPTION
from bot.runtime.client import Client
from bot.store.access import Viewer
from rules import limits
from rules.core import common_traits as common
from rules.core.creature import Creature
from rules.core.dice import SEED_LENGTH, SEED_LETTERS, Dice, clean_seed
from rules.core.ruleset import Ruleset
from rules.core.system import System
from rules.core.trait import Trait
from rules.reading.rolled_counts import Throws
from rules.text.names import clean_name, loose_key
from rules.text.phrase import Text
from rules.text.refusal import Refusal
from rules.units import Kind, Measurement, parse_load, parse_measurement, readings
from rules.units.table import COINS

_Parse = Callable[[str], Any]
_Complete = Callable[[Interaction[Client], str], Awaitable[Choices]]
_TYPED, _THROWS = "measurements", "throws"


class Parsed(Transformer):
    """Text that one function of `rules` reads."""

    def __init__(self, parse: _Parse) -> None:
        self._parse = parse

    async def transform(self, interaction: Interaction[Any], value: str, /) -> Any:
        try:
            parsed = self._parse(value)
        except Refusal:
            await _require_commands_game(interaction)  # no use in correcting a game that is off
            raise
        if isinstance(parsed, Measurement):
            if parsed.unit is COINS:  # the only unit that differs from table to table
                parsed = (await ruleset_here(interaction)).at_its_coin(parsed)
            interaction.extras.setdefault(_TYPED, []).append(parsed)
        return parsed


class Completed(Parsed):
    """Text whose suggestions depend on the table, or on the command's other options."""

    def __init__(self, complete: _Complete, parse: _Parse = str) -> None:
        super().__init__(parse)
        self._complete = complete

    async def autocomplete(self, interaction: Interaction[Any], value: Any, /) -> Choices:
        with suppress(Refusal):
            await _require_commands_game(interaction)
            return await self._complete(interaction, str(value)[: OPTION + 1])
        return []


class Suggested(Completed):
    """Text whose suggestions are the same everywhere."""

    def __init__(self, parse: _Parse, suggest: Callable[[str], Iterable[str]]) -> None:
        async def complete(_: Interaction[Client], text: str) -> Choices:
            return plain(suggest(text))

        super().__init__(complete, parse)


def fresh_seed() -> str:
    return "".join(secrets.choice(SEED_LETTERS) for _ in range(SEED_LENGTH))


def throws_for(interaction: Interaction[Any]) -> Throws:
    """Makes the dice for the counts in one option. The reply says what they rolled."""
    throws = Throws(Dice(fresh_seed()))
    interaction.extras.setdefault(_THROWS, []).append(throws)
    return throws


def remarks_on_typing(interaction: Interaction, creatures: Iterable[Creature]) -> list[Text]:
    """Says what was rolled, and how the measurements in the options and bodies were read."""
    typed = [*interaction.extras.get(_TYPED, ())]
    typed += [size for creature in creatures for size in creature.body.typed.values()]
    rolled = [throws.told for throws in interaction.extras.get(_THROWS, ()) if throws.told]
    return [*rolled, *{str(remark): remark for size in typed for remark in size.remarks}.values()]


def as_trait(trait: Trait[Any]) -> Suggested:
    return Suggested(trait.parse, trait.suggest)


class GameOption(Parsed):
    """Suggests the games in play that have what the command needs."""

    def __init__(self, suits: Callable[[System], object] = bool) -> None:
        super().__init__(str)
        self._suits = suits

    async def autocomplete(self, interaction: Interaction[Any], value: Any, /) -> Choices:
        games = filter(self._suits, (await ruleset_here(interaction)).systems)
        typed = loose_key(str(value))
        matching = (game for game in games if typed in loose_key(game.name + game.key))
        return labelled((game.name, game.key) for game in matching)


async def viewer_here(interaction: Interaction[Any]) -> Viewer:
    """Reads the caller's table for suggestions, which have no request."""
    bot: Client = interaction.client
    return await bot.store.lookups.viewer(caller_of(interaction))


async def ruleset_here(interaction: Interaction[Any]) -> Ruleset:
    return (await viewer_here(interaction)).ruleset


async def _require_commands_game(interaction: Interaction[Client]) -> None:
    """Refuses a game's own command where that game is off."""
    cog = getattr(interaction.command, "binding", None)
    if game := getattr(cog, "system", None):
        (await viewer_here(interaction)).require_game(game)


def _readings(text: str, kind: Kind | None = None) -> list[str]:
    return [reading.typed for reading in readings(text, kind, may_be_zero=kind is Kind.WEIGHT)]


Length = Transform[Measurement, as_trait(common.HEIGHT)]
Weight = Transform[Measurement, as_trait(common.WEIGHT)]
# The weight of something carried, which may be 0.
Load = Transform[Measurement, Suggested(parse_load, partial(_readings, kind=Kind.WEIGHT))]
AnyMeasurement = Transform[Measurement, Suggested(parse_measurement, _readings)]
Race = Transform[str, as_trait(common.RACE)]
Seed = Transform[str, Parsed(clean_seed)]
Name = Transform[str, Parsed(clean_name)]
Game = Transform[str, GameOption()]
Bands = Transform[str, GameOption(lambda system: system.bands)]
Strength = Range[int, 1, 30]
Count = Range[int, 1, limits.COUNT]
