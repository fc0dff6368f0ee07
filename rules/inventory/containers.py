"""Finds the container or place where gear is to go, moves it, and refuses what would not fit."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules.bestiary.identify import is_thing
from rules.core.common_traits import CAPACITY
from rules.core.creature import Creature
from rules.core.equipment import Equipment
from rules.core.load_rules import CoinRate
from rules.core.ruleset import Ruleset
from rules.core.trait import in_range
from rules.inventory import gear
from rules.inventory.armor import ARMOR, suit_kind
from rules.inventory.gear import Item, Items, around, containers_in, gear_of, total_weight
from rules.inventory.known_items import item_from, known_items
from rules.text.names import by_loose_key, clean_name, did_you_mean, name_key, quoted
from rules.text.phrase import Phrase
from rules.text.plurals import name_forms
from rules.text.refusal import Fix, Refusal
from rules.units import weight

GROUND = "ground"
_SELF = {"self", "me", "myself", "hand", "hands", "loose"}
_PACK = re.compile("pack|sack|satchel")
_LEAD_IN = re.compile("(?i)(?:(?P<at>at )|into |in |on )?(?P<named>(?:the |my |a )?(?P<bare>.+))")


class Spot(NamedTuple):
    """Names a container or a place. With neither, it is loose on the creature itself."""

    inside: str | None = None
    place: str | None = None


SELF = Spot()
# A creature afterwards, and the items that were taken or stored.
Moved = tuple[Creature, list[Item]]
Weights = dict[str, Fraction]
# Chooses some of a creature's own gear.
Pick = Callable[[Creature], list[Item]]


def held_weights(items: Items, rate: CoinRate) -> Weights:
    """Weighs what each container holds, by its name. A magic bag in it weighs only itself."""
    containers = containers_in(items)
    within = gear.by_container(items)
    held = {name: total_weight(within.get(name, ()), rate) for name in containers}
    for inner in sorted(containers.values(), key=lambda item: -len(around(item, containers))):
        if inner.inside and inner.interior and not inner.interior.weightless:
            held[inner.inside] += held[inner.name]
    return held


def _listed(name: str, ruleset: Ruleset) -> Equipment | None:
    table = known_items(ruleset)
    return table.find(name) or table.find(name.rstrip("0123456789 "))


def as_listed(item: Item, ruleset: Ruleset) -> Item:
    """Fills in from the table what an older release did not store, such as a sack's interior."""
    if item.coin or not (listed := _listed(item.name, ruleset)):
        return item
    interior, score = item.interior or listed.interior, item.sets_strength or listed.sets_strength
    worth = listed.worth if item.worth is None else item.worth
    return replace(item, interior=interior, worth=worth, sets_strength=score)


def typed_worth(item: Item, ruleset: Ruleset) -> Fraction:
    """Gives a stack's worth, or 0 where that is its listed price, which goes without saying."""
    if not item.worth or item.worth == as_listed(replace(item, worth=None), ruleset).worth:
        return Fraction(0)
    return item.worth * item.quantity


def pack_contents(name: str, ruleset: Ruleset) -> list[Item]:
    """Lists what one such pack is made of, its container first, or nothing if it is no pack."""
    table, pack = known_items(ruleset), _listed(name, ruleset)
    lines = (line.partition(" ×") for line in (pack.contents if pack else ()))
    return [
        item_from(listed, int(count or 1))
        if (listed := table.find(part))
        else Item(part.capitalize(), Fraction(0), int(count or 1), unweighed=True)
        for part, _, count in lines
    ]


def opened(creature: Creature, name: str, ruleset: Ruleset) -> tuple[Creature, Spot] | None:
    """Readies the container of that name to be filled, or gives None if it has no such container.

    One of a stack keeps the name, and the rest become such as "Sack 2".
    """
    listed = known_items(ruleset).find(name)
    items = sorted(gear_of(creature), key=lambda item: not item.interior)
    for key in map(name_key, [name, *name_forms(name), *([listed.name] if listed else [])]):
        for item in items:
            if name_key(item.name) == key and (container := as_listed(item, ruleset)).interior:
                creature = gear.swapped(creature, item, replace(container, quantity=1))
                if rest := item.quantity - 1:
                    creature, _ = gear.with_items(creature, [container.part(rest, 1)], apart=True)
                return creature, Spot(item.name)
    return None


def take(creature: Creature, items: Items) -> Moved:
    """Takes pieces out of its gear, and lists them as loose, followed by all that is in them.

    With the suit that its `armor` field names goes the field.
    """
    held, going = gear_of(creature), containers_in(items)
    containers, left, taken = containers_in(held), {id(item): item.quantity for item in held}, []
    for item in items:
        stack = gear.stack_of(creature, item)
        if not any(outer.name in going for outer in around(stack, containers)):
            has = left[id(stack)]
            left[id(stack)] -= in_range(f"The quantity of {stack.name}", item.quantity, 1, has)
            pieces = stack.part(item.quantity, left[id(stack)])
            taken.append(replace(pieces, inside=None, place=None))
    contents = gear.contents_of(taken, held)
    left |= dict.fromkeys(map(id, contents), 0)
    rest = (i if left[id(i)] == i.quantity else replace(i, quantity=left[id(i)]) for i in held)
    lighter = gear.with_gear(creature, (item for item in rest if item.quantity))
    if gear.worn_item(creature) and not gear.worn_item(lighter):
        lighter = ARMOR.put(lighter, None)
    return lighter, taken + contents


def put(creature: Creature, items: Items, to: Spot, ruleset: Ruleset, filed: bool = False) -> Moved:
    """Adds loose items and their contents at a spot, and lists them as they are stored there.

    Wherever they were before, they are not from this creature's file, unless they are `filed`.
    """
    arriving = [replace(item, from_file=item.quantity * filed) for item in items]
    return _put(creature, arriving, to, ruleset, creature)


def move(creature: Creature, items: Items, to: Spot, ruleset: Ruleset) -> Moved:
    """Moves pieces with their contents. What comes back to hand is equipped, but no second suit."""
    containers, going = containers_in(gear_of(creature)), containers_in(items)
    for outer in around(Item("", Fraction(0), inside=to.inside), containers):
        if outer.name in going:
            raise Refusal("{} cannot go inside itself. Name another container.", quoted(outer.name))
    if not (items := [item for item in items if (item.inside, item.place) != to]):
        raise Refusal("That is there already. See `/gear list`.")
    lighter, taken = take(creature, items)
    armor = ARMOR.of(lighter) or any(i.equipped and suit_kind(i.name) for i in gear_of(lighter))
    taken = [replace(item, equipped=not (armor and suit_kind(item.name))) for item in taken]
    return _put(lighter, taken, to, ruleset, creature)


def _put(creature: Creature, items: Items, to: Spot, ruleset: Ruleset, before: Creature) -> Moved:
    # A rope from an older release has no worth yet, and must still stack with a new one.
    loose = (Item(i.name, i.each, inside=to.inside, place=to.place) for i in items if not i.inside)
    arriving, held, twins = {item.key for item in loose}, list(gear_of(creature)), set()
    for at, item in enumerate(held):
        if item.key in arriving:
            held[at] = replace(as_listed(item, ruleset), interior=item.interior)
            twins.add(item.name)
    items = [as_listed(i, ruleset) if i.name in twins and not i.inside else i for i in items]
    laden, stored = gear.with_items(gear.with_gear(creature, held), items, *to)
    gear.check_nesting(gear_of(laden))
    # Each limit that the items come under, with a name and the load before and after.
    rate, checks = ruleset.coins_per_pound, []
    if to.inside and stored:
        had, has = (held_weights(gear_of(state), rate) for state in (before, laden))
        for bag in around(stored[0], containers_in(gear_of(laden))):
            most = bag.interior and bag.interior.most
            checks.append((bag.name, most, had[bag.name], has[bag.name]))
    if isinstance(capacity := CAPACITY.of(laden), Fraction) and is_thing(laden):
        was, now = (total_weight(gear_of(state).carried, rate) for state in (before, laden))
        checks.append((laden.name or "It", capacity, was, now))
    for name, most, was, now in checks:
        if most and now > max(most, was):  # one that is over-full already may still be tidied
            full = "{} holds {} and has room for {} more, but that is {}. Try less, or elsewhere."
            figures = most, max(most - was, Fraction(0)), now - was
            raise Refusal(full, quoted(name), *(weight(figure, exact=True) for figure in figures))
    return laden, stored


def unpack(creature: Creature, item: Item, ruleset: Ruleset) -> Moved:
    """Opens packs where they are. Each stack that fits goes in, and the rest goes beside it."""
    parts = pack_contents(item.name, ruleset)
    scale = item.each / total_weight(parts) if item.made_for else 1
    container, *contents = (
        replace(part, each=part.each * scale, equipped=item.equipped, made_for=item.made_for)
        for part in parts
    )
    room = container.interior.most if container.interior else Fraction(0)
    for at, part in enumerate(contents):
        if container.interior and (room is None or part.total <= room):
            contents[at], room = replace(part, inside=container.name), room and room - part.total
    stored = []
    unpacked, _ = take(creature, [item])
    for number in range(item.quantity):
        spot, filed = Spot(item.inside, item.place), number < item.from_file
        parts = [replace(part, from_file=part.quantity * filed) for part in (container, *contents)]
        unpacked, added = _put(unpacked, parts, spot, ruleset, creature)
        stored += added
    return unpacked, stored


def destination(
    creature: Creature, text: str, ruleset: Ruleset, option: str, gifts: Collection[Fix] = ()
) -> tuple[Creature, Spot]:
    """Finds a container, `self` or a place, and readies the creature's gear for it.

    A new place is asked about if it may be a slip, if it is `into`, or if the words name a
    character, for whom there are `gifts`. With `at` before it, it is never asked about.
    """
    words = _LEAD_IN.fullmatch(text := clean_name(text, "container or place"))
    assert words
    named, bare, held = words["named"], words["bare"], gear_of(creature)
    if not words["at"]:
        if found := opened(creature, text, ruleset) or opened(creature, bare, ruleset):
            return found
        if name_key(text) in {*_SELF, name_key(creature.name or "")}:
            return creature, SELF
        check_unpacked(creature, bare, ruleset)
    places = [GROUND, *(item.place for item in held if item.place)]
    known = next((at for at in places if name_key(at).removeprefix("the ") == name_key(bare)), None)
    # A place is spelt as it is already, if the creature has left something there.
    place = {name_key(at): at for at in places[1:]}.get(name_key(known or named), known or named)
    place = clean_name(place, "place")
    if known or words["at"]:
        return creature, Spot(place=place)
    containers = [item.name for item in held if as_listed(item, ruleset).interior]
    near = did_you_mean(text, by_loose_key([*places, *containers, "self"]))
    listed = known_items(ruleset).find(bare)
    if name_key(bare) in (name_key(item.name) for item in held):
        doubt = Phrase("{} is no container, unlike `satchel 2lb holds 20lb`. ", quoted(bare))
    elif gifts:
        doubt = Phrase("{} is a character, who gets gear by `/gear give`. ", quoted(text))
    elif near.values or option == "into" or (listed and listed.interior):
        doubt = Phrase("{} has no container called {}. {}", creature.name, quoted(text), near)
    else:
        return creature, Spot(place=place)
    there = Fix(f"Leave it at {named}", {option: f"at {named}"})
    raise Refusal("{}For a place, type `at {}`.", doubt, named).offering(*gifts, there)


def picked_for(creature: Creature, pick: Pick, to: Spot) -> list[Item]:
    """Picks what is to move, passing over pieces that are there already.

    Everything means all that it has on it, or for `self`, all that it has left at places.
    """
    held = gear_of(creature)
    elsewhere = {item.name for item in held if (item.inside, item.place) != to}
    rest = tuple(i for i in held if (i.inside, i.place) != to or i.name not in elsewhere)
    if len(items := pick(gear.with_gear(creature, rest))) == 1 or set(items) != set(rest):
        return items
    stays = around(replace(items[0], inside=to.inside), containers_in(held))
    outermost = (item for item in items if not item.inside and item not in stays)
    return [item for item in outermost if bool(item.place) == (to == SELF)] or items


def worn_pack(creature: Creature, ruleset: Ruleset) -> Item | None:
    """Finds the fullest backpack, or else sack or satchel, that it has on it and has filled."""
    held = held_weights(items := gear_of(creature), ruleset.coins_per_pound)
    bags = [i for i in items if i.interior and held[i.name] and not i.where and _PACK.search(i.key)]
    return max(bags, key=lambda bag: ("pack" in bag.key, held[bag.name]), default=None)


def on_the_ground(creature: Creature) -> list[Item]:
    return [item for item in gear_of(creature) if item.place == GROUND]


def check_unpacked(creature: Creature, name: str, ruleset: Ruleset) -> None:
    """Refuses the name of something that is in a pack which it keeps whole."""
    listed = known_items(ruleset).find(name)
    for pack in whole_packs(creature, ruleset):
        if listed and listed.name in (part.name for part in pack_contents(pack.name, ruleset)):
            problem = "{} is part of {}, which is stored whole. Press Unpack in `/gear list` first."
            show = Fix("List gear to unpack", {"who": creature.name or "me"}, "gear list")
            raise Refusal(problem, quoted(listed.name), quoted(pack.name)).offering(show)


def whole_packs(creature: Creature, ruleset: Ruleset) -> list[Item]:
    return [i for i in gear_of(creature) if not i.interior and pack_contents(i.name, ruleset)]
