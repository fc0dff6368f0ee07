"""Reads where gear is to go, and finds the gear that one press moves."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace

from rules.core.creature import Creature
from rules.core.ruleset import Ruleset
from rules.inventory.containers import SELF, Spot, as_listed, held_weights, opened, pack_contents
from rules.inventory.gear import Item, around, containers_in, gear_of, with_gear
from rules.inventory.known_items import known_items
from rules.text.names import by_loose_key, clean_name, did_you_mean, name_key, quoted
from rules.text.phrase import Phrase
from rules.text.refusal import Fix, Refusal

GROUND = "ground"
_SELF = {"self", "me", "myself", "hand", "hands", "loose"}
_PACK = re.compile("pack|sack|satchel")
_LEAD_IN = re.compile("(?i)(?:(?P<at>at )|into |in |on )?(?P<named>(?:the |my |a )?(?P<bare>.+))")

# Chooses some of a creature's own gear.
Pick = Callable[[Creature], list[Item]]


def destination(
    creature: Creature, text: str, ruleset: Ruleset, option: str, gifts: Collection[Fix] = ()
) -> tuple[Creature, Spot]:
    """Finds a container, `self` or a place, and readies the creature's gear for it.

    A new place is asked about if it may be a slip, if it is `into`, or if the words name a
    character, for whom there are `gifts`. With `at` before it, it is never asked about.
    """
    words = _LEAD_IN.fullmatch(text := clean_name(text, "container or place"))
    assert words
    named, bare, gear = words["named"], words["bare"], gear_of(creature)
    if not words["at"]:
        if found := opened(creature, text, ruleset) or opened(creature, bare, ruleset):
            return found
        if name_key(text) in {*_SELF, name_key(creature.name or "")}:
            return creature, SELF
        check_unpacked(creature, bare, ruleset)
    places = [GROUND, *(item.place for item in gear if item.place)]
    known = next((at for at in places if name_key(at).removeprefix("the ") == name_key(bare)), None)
    # A place is spelt as it is already, if the creature has left something there.
    place = {name_key(at): at for at in places[1:]}.get(name_key(known or named), known or named)
    place = clean_name(place, "place")
    if known or words["at"]:
        return creature, Spot(place=place)
    containers = [item.name for item in gear if as_listed(item, ruleset).interior]
    near = did_you_mean(text, by_loose_key([*places, *containers, "self"]))
    listed = known_items(ruleset).find(bare)
    if name_key(bare) in (name_key(item.name) for item in gear):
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
    gear = gear_of(creature)
    elsewhere = {item.name for item in gear if (item.inside, item.place) != to}
    rest = tuple(i for i in gear if (i.inside, i.place) != to or i.name not in elsewhere)
    if len(items := pick(with_gear(creature, rest))) == 1 or set(items) != set(rest):
        return items
    stays = around(replace(items[0], inside=to.inside), containers_in(gear))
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
