"""Magic items as 1.0 and 1.1 stored them: a name and a weight."""

from rules.core.creature import Creature
from rules.games import EVERY_GAME
from rules.inventory.changes import GearChanges
from rules.inventory.containers import destination
from rules.inventory.gear import GEAR, Item, borne, gear_of, total_weight
from rules.inventory.strength import strength_in_use
from rules.units import POUND


def test_a_belt_sets_strength_once_it_is_equipped():
    belt = Item("Belt of hill giant strength", POUND)
    worn = GearChanges(EVERY_GAME).equip(GEAR.put(Creature(name="Ada"), (belt,)), [belt], True)
    assert strength_in_use(worn.creature).value == 21


def test_a_bag_of_holding_keeps_its_weight_when_filled():
    bag, idol = Item("Bag of Holding", 15 * POUND), Item("Idol", 100 * POUND)
    ada = GEAR.put(Creature(name="Ada"), (bag, idol))
    ada, spot = destination(ada, "bag of holding", EVERY_GAME, "to")
    ada = GearChanges(EVERY_GAME).move(ada, [idol], spot).creature
    assert total_weight(borne(gear_of(ada))) == 15 * POUND
