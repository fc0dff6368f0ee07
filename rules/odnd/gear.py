"""What items and worn armour weigh in OD&D."""

from dataclasses import replace
from functools import cache

from rules.bestiary.identify import people_of
from rules.core.common_traits import KNOWN_RACE, RACE
from rules.core.creature import Creature
from rules.core.equipment import Equipment, Interior, ItemTable, split_cell
from rules.core.load_rules import COINS_PER_POUND, Scales, Worn
from rules.core.tables import read_table
from rules.core.typical import typical_of
from rules.inventory.armor import ARMOR, ARMOR_PERCENT, by_body_weight, suit_kind
from rules.inventory.gear import gear_of
from rules.inventory.known_items import OUR_ESTIMATE
from rules.inventory.weighing import armor_of_field
from rules.odnd.carrying import load_finding
from rules.odnd.rulings import ARMOUR_IS_LOAD
from rules.units import GP, estimated_if


@cache
def item_table() -> ItemTable:
    items = []
    for row in read_table(__file__, "items.csv"):
        each = estimated_if(not row["checked"], int(row["coins"]) * GP)
        source = "OD&D's list" if row["checked"] else "OD&D's list, from memory"
        item = Equipment(row["name"], each, source, split_cell(row["also_called"]))
        if row["holds"]:  # the list weighs no container
            item = replace(item, source=OUR_ESTIMATE, interior=Interior(int(row["holds"]) * GP))
        items.append(replace(item, category=row["category"]))
    return ItemTable(items)


def worn_armor(creature: Creature) -> Worn | None:
    """Finds the heaviest suit among its `armor` field and its equipped items."""
    suits = [*filter(None, [armor_of_field(creature)])]
    if (body := creature.body.weight) and _wears_suits(creature):
        suits += [
            by_body_weight(body, kind, item.name)
            for item in gear_of(creature)
            if item.equipped and (kind := suit_kind(item.name))
        ]
    worn = max(suits, key=lambda suit: (ARMOR_PERCENT[suit.kind], bool(suit.item)), default=None)
    return worn and worn._replace(rulings=[ARMOUR_IS_LOAD])


def _wears_suits(creature: Creature) -> bool:
    """Tells a character from a mule, which carries the mail that it is handed."""
    if typical := typical_of(creature):
        return bool(KNOWN_RACE.find(typical.name))
    race = RACE.of(creature)
    return race is None or bool(KNOWN_RACE.find(people_of(race)) or ARMOR.of(creature))


SCALES = Scales(COINS_PER_POUND, worn_armor, load_finding)
