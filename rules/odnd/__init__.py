"""Crabaugh's tables for OD&D."""

from functools import partial

from rules.core.creature import Creature
from rules.core.dice import Roller
from rules.core.finding import Report
from rules.core.ruleset import Ruleset
from rules.core.rulings import rulings_in
from rules.core.system import GearRules, System, rule_of, showing
from rules.inventory.armor import ARMOR
from rules.loads.carry import carry_report
from rules.loads.carry_limits import slowest_in_party
from rules.loads.load import Load
from rules.odnd import rulings
from rules.odnd.characters import character_spread, roll_appearance, roll_character
from rules.odnd.load import LOADS, load_on_sheet, speed_and_coins
from rules.odnd.physique import BUILD, SIZE, follow_the_table, modifiers, weight_in_coins
from rules.odnd.reference import tables
from rules.units import Measurement

__all__ = ["carry", "modifiers"]

_COINS = rule_of(weight_in_coins)
_SCORES = (showing(SIZE, BUILD), modifiers)
_OPTIONS = ("race", "sex", "size", "build", "strength")

SYSTEM = System(
    key="odnd",
    name="OD&D",
    also_called=["D&D", "DnD", "Original D&D", "Original DnD", "0e", "Crabaugh"],
    source="P. M. Crabaugh's tables in The Dragon no. 10",
    about="The first D&D: "
    "weight is counted in coins (10 GP to the pound), and your load sets your speed.",
    headlines=[_COINS],
    details=[_COINS, *_SCORES],
    sheet=[_COINS, *_SCORES, load_on_sheet],
    rulings=rulings_in(rulings),
    traits=[SIZE, BUILD, ARMOR],
    tables=tables,
    gear=GearRules(effects=[speed_and_coins]),
    party=[speed_and_coins],
    party_summary=partial(slowest_in_party, LOADS),
    loads=LOADS,
    after_edit=follow_the_table,
    rollers=[
        Roller("odnd", _OPTIONS, roll_character, character_spread, "OD&D characters"),
        Roller("looks", ("sex",), roll_appearance),
    ],
)


def carry(creature: Creature, load: Measurement | Load | None = None) -> Report:
    """Gives its limits, and its speed with `load` on top of its own armour and gear."""
    return carry_report([creature], load, Ruleset([SYSTEM]))
