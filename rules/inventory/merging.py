"""Merges the gear that a file lists with the gear that a character has."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from rules import limits
from rules.core.creature import Creature
from rules.core.ruleset import Ruleset
from rules.inventory import gear
from rules.inventory.gear import Item, Items, around, containers_in
from rules.inventory.known_items import known_items
from rules.text.names import Numbering, name_key
from rules.text.plurals import singulars
from rules.units import is_estimate

# The indexes of a held stack and a listed one.
_Pair = tuple[int, int]


def merged_gear(held: Items, listed: Items, ruleset: Ruleset) -> tuple[Item, ...]:
    """Replaces the pieces that came from a file, and keeps the added ones that it has not gained.

    What is at a place, or in a container that the file lacks, stays there. What is in a container
    that has gone is left where that was.
    """
    added, new = [i.quantity - i.from_file for i in held], [i.quantity for i in listed]
    pairs = _alike(held, listed, ruleset)
    matches = [*_match(pairs, [i.from_file for i in held], new), *_match(pairs, added, new)]
    twins = {at: listed[there] for at, there, _ in reversed(matches)}

    # Each held container that remains has its new name here. A file's may have taken its old one.
    bags, names, own = containers_in(held), {}, set()
    numbering = Numbering(map(name_key, containers_in(listed)))
    for at, item in enumerate(held):
        twin = twins.get(at)
        if item.interior and twin and twin.interior and twin.quantity == 1:
            names[item.name] = twin.name
        elif item.interior and added[at]:
            names[item.name] = numbering.free(item.name)
            own.add(item.name)

    def placed(item: Item, was: Item, twin: Item | None) -> Item:
        outer = around(was, bags)
        place = [was, *outer][-1].place
        if twin and not place and not any(bag.name in own for bag in outer):
            return item
        inside = next((names[bag.name] for bag in outer if bag.name in names), None)
        return replace(item, inside=inside, place=None if inside else place)

    items = []
    for at, there, pieces in matches:
        item = replace(_as_known(listed[there], held[at]), quantity=pieces, from_file=pieces)
        items.append(placed(item, held[at], item))
    items += [replace(i, quantity=n, from_file=n) for i, n in zip(listed, new, strict=True) if n]
    for at, item in enumerate(held):
        if added[at]:
            twin = None if item.name in own else twins.get(at)
            name = names[item.name] if item.name in own else item.name
            rest = _as_known(twin, item) if twin else replace(item, name=name)
            items.append(placed(replace(rest, quantity=added[at], from_file=0), item, twin))
    order = {item.key: at for at, item in enumerate((*listed, *held))}
    order |= {item.key: at - len(held) for at, item in enumerate(held)}
    stacked = gear.gear_of(gear.with_items(Creature(), _outermost_first(items))[0])
    gear.check_nesting(stacked)
    return tuple(sorted(stacked, key=lambda item: order.get(item.key, len(listed))))


def _alike(held: Items, listed: Items, ruleset: Ruleset) -> list[_Pair]:
    """Pairs the stacks of one kind, such as "Torches" and "Torch 2", the most alike first."""
    table, names = known_items(ruleset), {name_key(item.name) for item in (*held, *listed)}
    kinds: dict[str, tuple[list[int], list[int]]] = {}
    for side, items in enumerate((held, listed)):
        for at, item in enumerate(items):
            name = re.sub(r"( \d+)+$", "", item.name)
            name = next((form for form in singulars(name) if name_key(form) in names), name)
            kind = known.name if (known := table.find(name)) else name
            kinds.setdefault(name_key(kind), ([], []))[side].append(at)

    def unlikeness(pair: _Pair) -> tuple[bool, ...]:
        ours, theirs = held[pair[0]], listed[pair[1]]
        return ours.name != theirs.name, ours.key != theirs.key, ours.inside != theirs.inside

    return sorted((pair for sides in kinds.values() for pair in product(*sides)), key=unlikeness)


def _match(pairs: list[_Pair], held: list[int], new: list[int]) -> Iterator[tuple[int, int, int]]:
    """Yields each pair with the pieces that both sides have, and takes those off both counts."""
    for here, there in pairs:
        if pieces := min(held[here], new[there]):
            held[here] -= pieces
            new[there] -= pieces
            yield here, there, pieces


def _as_known(listed: Item, held: Item) -> Item:
    """Keeps a weight that was made to size here, or that the file can only guess."""
    unsure = listed.unweighed or (is_estimate(listed.each) and not is_estimate(held.each))
    if held.made_for or (unsure and not held.unweighed):
        listed = replace(listed, each=held.each, source=held.source, unweighed=False)
        return replace(listed, made_for=held.made_for)
    return listed


def _outermost_first(items: Items) -> list[Item]:
    """Puts containers before their contents. One inside itself or too deep comes loose."""
    # A second container of one name comes last, so that its number takes no other's name.
    firsts = containers_in(reversed(items))
    spares = [item for item in items if item.interior and item is not firsts[item.name]]
    waiting = [item for item in items if not item.interior or item is firsts[item.name]]
    ordered: list[Item] = []
    depths: dict[str | None, int] = {None: 0}
    while waiting:
        if not (ready := [item for item in waiting if item.inside in depths]):
            waiting.sort(key=lambda item: not item.interior)
            ready = [replace(waiting.pop(0), inside=None)]
        waiting = [item for item in waiting if item.inside not in depths]
        for item in ready:
            if item.interior:
                if depths[item.inside] >= limits.CONTAINERS_DEEP:
                    item = replace(item, inside=None)
                depths[item.name] = depths[item.inside] + 1
            ordered.append(item)
    return ordered + spares
