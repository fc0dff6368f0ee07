"""The few calls that make `rules` pleasant from Python. They take text as a player types it."""

from collections.abc import Mapping

from rules.changes.edit import EDITABLE, amended, find_field
from rules.core.creature import Creature
from rules.core.finding import Report
from rules.core.recipe import Roll
from rules.core.ruleset import SYSTEMS, find_system, find_toggle
from rules.core.rulings import Rulings
from rules.queries.lookup import built_in, no_such_creature
from rules.queries.sheet import sheet_report
from rules.queries.size import size_report
from rules.rolls.one import Rolled, carry_out
from rules.units import parse_scale


def describe(who: str | Creature | None = None, **fields: str | int) -> Creature:
    """A species, an example, a game's own size or measurements, with any fields set on top."""
    if isinstance(who, str):
        found = built_in(who)
        if found is None:
            raise no_such_creature(who)
        who = found[0]
    traits = {EDITABLE[find_field(name)]: str(value) for name, value in fields.items()}
    return amended(who or Creature(), {one.key: one.parse(text) for one, text in traits.items()})


def size(
    who: str | Creature,
    *,
    system: str | None = None,
    scale: str | None = None,
    rulings: Rulings | None = None,
) -> Report:
    """A headline or two from every game, or all the details of one."""
    return size_report(
        describe(who),
        _checked(rulings),
        [find_system(system)] if system else SYSTEMS,
        details=system is not None,
        scale=parse_scale(scale) if scale else None,
    )


def sheet(who: str | Creature, *, rulings: Rulings | None = None) -> Report:
    """Everything that is known of a creature."""
    return sheet_report(describe(who), _checked(rulings))


def roll(
    kind: str,
    seed: str,
    *,
    rulings: Rulings | None = None,
    rerolls: Mapping[str, int] | None = None,
    **options: str | int,
) -> Rolled:
    """`kind` is odnd, looks, trainer or pokemon. The same arguments always give the same result."""
    typed = {name: str(value) for name, value in options.items()}
    return carry_out(Roll(kind, seed, typed, _checked(rulings), rerolls=rerolls or {}))


def _checked(rulings: Rulings | None) -> Rulings:
    toggles = ((find_toggle(key), value) for key, value in (rulings or {}).items())
    return {toggle.key: toggle.parse(value) for toggle, value in toggles}
