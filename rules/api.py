"""The few calls that make `rules` pleasant from Python. They take text as a player types it."""

from collections.abc import Mapping

from rules.changes.edit import with_fields
from rules.changes.resize import read_scale, resized
from rules.core.creature import Creature
from rules.core.dice import Roll
from rules.core.finding import Report
from rules.core.ruleset import Ruleset
from rules.core.rulings import Rulings
from rules.games import EVERY_GAME
from rules.queries.party import sizes_of_each
from rules.queries.size import sheet_report, size_report
from rules.reading.creatures import look_up, read_creatures
from rules.rolls.one import Rolled, perform
from rules.text.names import quoted
from rules.text.refusal import Refusal


def describe(who: str | Creature | None = None, **fields: str | int) -> Creature:
    """Reads a species, an example, a game's own size or measurements, and sets fields on it."""
    if isinstance(who, str):
        found = look_up(who, EVERY_GAME)
        creatures = [found[0]] if found else read_creatures(who, EVERY_GAME)
        if creatures[1:]:
            raise Refusal("{} is several creatures. Describe one, such as `wolf`.", quoted(who))
        who = creatures[0]
    texts = {EVERY_GAME.find_field(name): str(value) for name, value in fields.items()}
    values = {key: EVERY_GAME.traits[key].parse(text) for key, text in texts.items()}
    return with_fields(who or Creature(), values, EVERY_GAME)


def size(
    who: str | Creature,
    *,
    system: str | None = None,
    scale: str | None = None,
    rulings: Rulings | None = None,
) -> Report:
    """Gives a headline or two from every game, or all of one game. A list gets a line each."""
    game = EVERY_GAME.find_system(system) if system else None
    factor = read_scale(scale, EVERY_GAME) if scale else None
    ruleset = _ruleset(rulings)
    creatures = read_creatures(who, ruleset) if isinstance(who, str) else [describe(who)]
    if len(creatures) == 1:
        return size_report(creatures[0], ruleset, game, factor)
    scaled = [resized(creature, factor, ruleset) if factor else creature for creature in creatures]
    return sizes_of_each(scaled, ruleset, game)


def sheet(who: str | Creature, *, rulings: Rulings | None = None) -> Report:
    """Reports everything that is known of a creature."""
    return sheet_report(describe(who), _ruleset(rulings))


def roll(
    kind: str,
    /,
    seed: str,
    *,
    rulings: Rulings | None = None,
    rerolls: Mapping[str, int] | None = None,
    **options: str | int,
) -> Rolled:
    """Rolls a body, odnd, looks, trainer or pokemon. The same arguments give the same result."""
    typed = {name: str(value) for name, value in options.items()}
    ruleset = _ruleset(rulings)
    return perform(Roll(kind, seed, typed, ruleset.rulings, rerolls=rerolls or {}), ruleset)


def _ruleset(rulings: Rulings | None) -> Ruleset:
    if not rulings:
        return EVERY_GAME
    toggles = ((EVERY_GAME.find_toggle(key), value) for key, value in rulings.items())
    return EVERY_GAME.with_settings((), {rule.key: rule.parse(text) for rule, text in toggles})
