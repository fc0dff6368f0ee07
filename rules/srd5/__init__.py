"""Fifth edition, by SRD 5.1 and 5.2."""

from dataclasses import replace
from functools import partial

from rules.core.creature import Creature
from rules.core.finding import Report
from rules.core.ruleset import Ruleset
from rules.core.rulings import DEFAULTS, Rulings, rulings_in
from rules.core.system import Bands, Catalogue, EncounterRules, GearRules, System, showing
from rules.loads.carry import carry_report
from rules.loads.carry_limits import slowest_in_party
from rules.loads.load import Load
from rules.srd5 import blocks, details, rulings, sizes
from rules.srd5.bearers import holders
from rules.srd5.blocks import find_block
from rules.srd5.details import jumps, size_and_space
from rules.srd5.figures import BOUNDARIES, GAME
from rules.srd5.gear import heavy_weapons
from rules.srd5.load import LOADS, capacity, speed, speed_and_room
from rules.srd5.matchups import against, board_facts, matchup
from rules.srd5.reference import tables
from rules.srd5.sizes import size_of, space
from rules.units import Measurement

__all__ = ["capacity", "carry", "find_block", "jumps", "matchup", "size_of", "space", "speed"]


SYSTEM = System(
    key="5e",
    name=GAME,
    also_called=["D&D", "DnD", "D&D 5e", "DnD 5e", "D&D 5", "5th edition", "5th", "Fifth", "SRD"],
    source="SRD 5.1 and 5.2.1, by Wizards of the Coast. /rules topic:attribution has the licence",
    about="Today's D&D: size sets your space and who you can grapple, and Strength what you carry.",
    headlines=[size_and_space],
    details=[
        size_and_space,
        details.strength_and_speed,
        jumps,
        details.by_size,
        details.immunity,
        blocks.block_used,
    ],
    sheet=[size_and_space, speed_and_room, heavy_weapons, showing(blocks.POWERFUL_BUILD)],
    rulings=rulings_in(rulings),
    tables=tables,
    traits=[sizes.GIVEN, blocks.SPEED, blocks.POWERFUL_BUILD],
    thresholds=dict.fromkeys(("height", "length"), BOUNDARIES),
    bands=lambda: Bands(list(sizes.BY_NAME), BOUNDARIES),
    catalogues=[Catalogue("5e size", lambda: sizes.NAMES, sizes.creature_of_size)],
    gear=GearRules(effects=[speed_and_room, heavy_weapons]),
    party=[speed_and_room],
    party_summary=partial(slowest_in_party, LOADS),
    against=against,
    encounters=EncounterRules(board=board_facts),
    loads=replace(LOADS, holders=holders),
    obstacles=details.OBSTACLES,
)


def carry(
    creature: Creature, load: Measurement | Load | None = None, rulings: Rulings = DEFAULTS
) -> Report:
    """Gives its limits, and its speed with `load` on top of its own gear. A vehicle is drawn."""
    return carry_report([creature], load, Ruleset([SYSTEM], rulings=rulings))
