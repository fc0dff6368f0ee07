"""Weighs what a creature has on it."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from rules.core.creature import Creature
from rules.core.equipment import Interior
from rules.core.finding import Finding
from rules.core.load_rules import BORROWED_RATE, Scales, Worn
from rules.core.ruleset import Ruleset
from rules.inventory import gear
from rules.inventory.armor import ARMOR, by_body_weight
from rules.inventory.gear import Item, Items, gear_of
from rules.inventory.rulings import UNWEIGHED, VEHICLES
from rules.text.names import Numbering, name_key, quoted
from rules.text.phrase import Phrase, Text
from rules.units import Estimate


def armor_of_field(creature: Creature) -> Worn | None:
    """Weighs its `armor` field as a share of its body, if it has both."""
    armor, body_weight = ARMOR.of(creature), creature.body.weight
    if not (armor and body_weight):
        return None
    suit = gear.worn_item(creature)
    return by_body_weight(body_weight, armor, suit.name if suit else None)


def estimated_armor(creature: Creature) -> Worn | None:
    """Weighs its `armor` field for a game that has no figure of its own."""
    worn = armor_of_field(creature)
    return worn and worn._replace(weight=Estimate(worn.weight))


# These serve a game that has no rule for loads.
BORROWED_SCALES = Scales(BORROWED_RATE, estimated_armor)


def scales_at(ruleset: Ruleset) -> Scales:
    """Gives the scales for use outside any one game's answer: the only game's, if there is one."""
    games = [game.loads.scales for game in ruleset.systems if game.loads]
    if len(games) == 1:
        return games[0]
    return Scales(ruleset.coins_per_pound, armor_of_field) if games else BORROWED_SCALES


def _apart_from(worn: Worn | None, items: Items) -> Items:
    """Lists the items without the one piece that is the worn armour."""
    if not (worn and worn.item):
        return items
    left = (i.part(i.quantity - 1, 1) if i.name == worn.item and not i.where else i for i in items)
    return [item for item in left if item.quantity]


def weigh_gear(creature: Creature, scales: Scales) -> list[Finding[Fraction]]:
    """Weighs its worn armour and the rest of its gear, leaving out whichever it lacks."""
    worn = scales.worn(creature)
    parts = [weigh_armor(worn, scales)] if worn else []
    if items := _apart_from(worn, gear_of(creature).carried):
        parts.append(weigh_items("Gear", items, scales))
    return parts


def with_vehicles(animal: Creature, vehicles: Sequence[Creature]) -> Creature:
    """Puts saved vehicles and their cargo in an animal's gear, for weighing. It is never stored."""
    if not vehicles:
        return animal
    items = list(gear_of(animal))
    names, drawn = Numbering(name_key(item.name) for item in items), Interior(drawn=True)
    for vehicle in vehicles:
        name, body = names.free(vehicle.name or "Vehicle"), vehicle.body.weight
        items.append(Item(name, body or Fraction(0), interior=drawn, unweighed=not body))
        cargo = gear_of(vehicle).carried + gear_of(vehicle).drawn
        items += [replace(item, inside=name, interior=None) for item in cargo]
    return gear.with_gear(animal, items)


def weigh_drawn(creature: Creature, scales: Scales) -> Finding[Fraction] | None:
    items = gear_of(creature).drawn
    found = weigh_items("Drawn", items, scales) if items else None
    return found and replace(found, rulings=[*found.rulings, VEHICLES])


def weigh_armor(worn: Worn, scales: Scales) -> Finding[Fraction]:
    found, steps = scales.finding("Armour", worn.weight), [worn.working]
    if worn.item:
        once = "The item {} is this armour, and is not counted again"
        steps.append(Phrase(once, quoted(worn.item)))
    text = Phrase("{}, {}", worn.kind, found.text)
    short = found.short and Phrase("{}, {}", worn.kind, found.short)
    return replace(found, text=text, short=short, steps=steps, rulings=worn.rulings)


def weigh_items(label: Text, items: Items, scales: Scales) -> Finding[Fraction]:
    """Weighs some items, and says where estimates are from and how coins were counted."""
    found = scales.finding(label, gear.total_weight(items, scales.coins_per_pound))
    found.steps = gear.origins(items)
    if coins := sum(item.quantity for item in items if item.coin):
        rate = f"That counts {coins:,} coins at {int(scales.coins_per_pound)} to the pound"
        found.steps, found.rulings = [*found.steps, rate], scales.coin_rulings
    if unweighed := [item.name for item in items if item.unweighed]:
        step = Phrase("Of unknown weight, and counted as nothing: {}", gear.first_few(unweighed))
        found.steps, found.at_least = [*found.steps, step], True
        found.rulings = [*found.rulings, UNWEIGHED]
    return found


def has_unweighed(creature: Creature, *, equipped_only: bool = False) -> bool:
    items = gear_of(creature)
    borne = gear.borne(items, equipped_only=True) if equipped_only else items.carried
    return any(item.unweighed for item in borne)


def weight_with(worn: Worn | None, items: Items, scales: Scales) -> Fraction:
    """Weighs some items and the worn armour, which is counted once."""
    rest = gear.total_weight(_apart_from(worn, items), scales.coins_per_pound)
    return rest + worn.weight if worn else rest


def carried_weight(creature: Creature, scales: Scales) -> Fraction:
    return weight_with(scales.worn(creature), gear_of(creature).carried, scales)


def equipped_weight(creature: Creature, scales: Scales = BORROWED_SCALES) -> Fraction:
    items = gear.borne(gear_of(creature), equipped_only=True)
    return weight_with(scales.worn(creature), items, scales)
