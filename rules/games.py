"""The games that come with Stature. A new one is a folder in rules/ and a line here."""

from rules import ars, basis, odnd, ptr, srd5
from rules.bestiary.catalogue import BESTIARY
from rules.core.ruleset import Ruleset
from rules.inventory.gear import GEAR
from rules.odnd.characters import roll_looks
from rules.rolls.body import body_roller

SYSTEMS = (basis.SYSTEM, ars.SYSTEM, ptr.SYSTEM, odnd.SYSTEM, srd5.SYSTEM)
EVERY_GAME = Ruleset(
    SYSTEMS, shared=[BESTIARY], shared_traits=[GEAR], shared_rollers=[body_roller(roll_looks)]
)
