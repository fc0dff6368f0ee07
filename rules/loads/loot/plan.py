"""Plans a split of treasure among creatures, by one game's rule for loads."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import NamedTuple

from rules.bestiary.identify import nearest_entry
from rules.core.common_traits import FOLLOWS, IN_PARTY, RACE
from rules.core.creature import Creature
from rules.core.equipment import Interior
from rules.core.load_rules import CarryLimits, SpeedLimit
from rules.core.ruleset import Ruleset
from rules.core.system import System
from rules.core.typical import typical_of
from rules.inventory.containers import held_weights
from rules.inventory.gear import Item, Items, containers_in, gear_of, swapped, total_weight
from rules.inventory.money import coin_worth, in_coins, purse_worth, rates_at
from rules.limits import GEAR_ITEMS, HEAVIEST_KILOGRAMS
from rules.loads.carry_limits import lacks_only_strength, limits_at_table, load_rules_of
from rules.loads.load import hitched
from rules.loads.loot.split import Bearer, Split, Stack, best_split
from rules.text.phrase import Phrase, Text
from rules.text.refusal import Refusal

# The most bags and vehicles that one search takes in, shared among the bearers.
_CONTAINERS = 400


class LootRules:
    """Weighs treasure and bearers as one game does or, with none, by `capacity` alone."""

    def __init__(self, ruleset: Ruleset, game: System | None) -> None:
        self.ruleset, self.game, self.rates = ruleset, game, rates_at(ruleset)
        self.loads = load_rules_of(game) if game else None

    @classmethod
    def for_party(cls, ruleset: Ruleset, party: Sequence[Creature]) -> "LootRules":
        """Picks the first game with a rule for most of the party, or else the nearest to that."""

        def covered(rules: LootRules) -> int:
            return min(sum(1 for member in party if rules.limits(member)), len(party) // 2 + 1)

        games = [cls(ruleset, game) for game in ruleset.systems if game.loads]
        return max(games, key=covered, default=cls(ruleset, None))

    def limits(self, creature: Creature) -> CarryLimits | None:
        """Finds what it can carry, with one limit for each walking speed."""
        if (found := limits_at_table(creature, self.loads, self.ruleset)) is None:
            return None
        by_speed = {stage.walking: stage for stage in found.speed_limits}
        return replace(found, speed_limits=list(by_speed.values()))

    def stack(self, item: Item) -> Stack:
        each = self.total([replace(item, quantity=1)]) if item.coin else item.each
        return Stack(each, item.quantity, coin_worth(item, self.rates) or item.worth)

    def worth(self, items: Items) -> Fraction:
        stacks = map(self.stack, items)
        return Fraction(sum(stack.worth * stack.quantity for stack in stacks if stack.worth))

    def total(self, items: Items) -> Fraction:
        rate = self.loads.scales.coins_per_pound if self.loads else self.ruleset.coins_per_pound
        return total_weight(items, rate)

    def what_to_add(self, creature: Creature) -> Text:
        """Says how to give limits to a creature that has none."""
        by_hand = Phrase("`/character edit name:{} field:capacity value:50kg`", creature.name)
        if not (self.game and self.loads):
            return Phrase("No game here has a rule for loads. Use {}", by_hand)
        if lacks_only_strength(creature, self.loads, self.ruleset.rulings):
            edit = Phrase("`/character edit name:{} field:strength value:10`", creature.name)
            return Phrase("{} needs a Strength: {}", self.game.name, edit)
        return Phrase("{} needs {}. Or use {}", self.game.name, self.loads.needs, by_hand)


class Share(NamedTuple):
    """Says what one bearer takes, and in which container. `after` is None if it is overloaded."""

    creature: Creature
    limits: CarryLimits
    items: Items
    after: SpeedLimit | None
    # The id of each saved vehicle that it draws, by its name as a container.
    vehicles: Mapping[str, int]


class Plan(NamedTuple):
    """Holds a split of treasure, whose `shares` are by id."""

    rules: LootRules
    treasure: Items
    split: Split
    shares: Mapping[int, Share]
    # What each share is worth, among those who have a right to one.
    worths: Sequence[Fraction]
    without_limits: Sequence[Creature]
    # Those whose gear lists have no room for the share that they would have had.
    full: Sequence[Creature]

    def left_by(self, counts: Sequence[Sequence[int]]) -> list[Item]:
        rests = [item.quantity - sum(row) for item, row in zip(self.treasure, counts, strict=True)]
        return _so_many(self.treasure, rests)


def _so_many(treasure: Items, counts: Sequence[int], into: str = "") -> list[Item]:
    pairs = zip(treasure, counts, strict=True)
    return [replace(item, quantity=count, inside=into or None) for item, count in pairs if count]


def plan_loot(
    treasure: Items, members: Mapping[int, Creature], stores: Collection[int], rules: LootRules
) -> Plan:
    """Finds the best split among members, by id, of whom the common `stores` have no share.

    It plans again without anyone who has no room to list their share.
    """
    party, vehicles = _hitched(members, rules)
    known = {id: limits for id, member in party.items() if (limits := rules.limits(member))}
    without_limits, full = [party[id] for id in party if id not in known], list[Creature]()
    if not known:
        raise Refusal("Nobody's capacity is known. {}.", rules.what_to_add(without_limits[0]))
    pieces = Counter[Item]()
    for item in treasure:
        pieces[replace(item, quantity=1)] += item.quantity
    treasure = _so_many(list(pieces), list(pieces.values()))
    while known:
        able = [id for id, limits in known.items() if limits.speed_limit_with()]
        sharing = [id for id in able if _has_share(party[id]) and id not in stores] or able
        bearers = {id: _bearer(party[id], known[id], len(able), id in sharing) for id in able}
        split = Split([[0]] * len(treasure), inf, {}, proven=True)
        if bearers:
            split = best_split([*map(rules.stack, treasure)], [it for it, _ in bearers.values()])
        columns, shares = zip(*split.counts, strict=True), {}
        for id, limits in known.items():
            names = [*bearers[id][1], ""] if id in bearers else []
            items = [item for name in names for item in _so_many(treasure, next(columns), name)]
            after = limits.speed_limit_with(rules.total([i for i in items if not i.inside]))
            shares[id] = Share(party[id], limits, items, after, vehicles[id])
        crowded = [id for id, share in shares.items() if not _can_list(party[id], share.items)]
        if not crowded:
            worths = [rules.worth(shares[id].items) for id in sharing]
            return Plan(rules, treasure, split, shares, worths, without_limits, full)
        # Whoever has no room for the least of those shares goes too, to save a search for each.
        least = min((shares[id].items for id in crowded), key=len)
        for id in [id for id in known if id in crowded or not _can_list(party[id], least)]:
            full.append(party[id])
            del known[id]
    raise Refusal("Nobody's gear list has room for a share. Make room with `/gear remove`.")


def _can_list(creature: Creature, items: Items) -> bool:
    """Says whether its gear list can take the items. More of a stack that it has takes no room."""
    held = gear_of(creature).stacks
    new = sum(not (item.key in held and held[item.key].stacks_with(item)) for item in items)
    return len(held) + new <= GEAR_ITEMS


def _hitched(
    members: Mapping[int, Creature], rules: LootRules
) -> tuple[dict[int, Creature], dict[int, dict[str, int]]]:
    """Moves each saved vehicle into the gear of the animal that it follows, and notes its id."""
    party, vehicles = dict(members), {id: dict[str, int]() for id in members}
    for id, follower in members.items():
        if (leader := FOLLOWS.of(follower)) is None or leader not in party:
            continue
        team = hitched(party[leader], [follower])
        if team is not party[leader] and rules.limits(team):
            vehicle, own = gear_of(team)[len(gear_of(party[leader]))], rules.limits(party.pop(id))
            interior = Interior(own.capacity.value if own else None, drawn=True)
            party[leader] = swapped(team, vehicle, replace(vehicle, interior=interior))
            vehicles[leader][vehicle.name] = id
    return party, vehicles


def with_change(plan: Plan, replan: Callable[[Items], Plan]) -> Plan | None:
    """Plans again with the odd coins broken into smaller ones, if that is fairer and no slower."""
    rates, among = plan.rules.rates, len(plan.worths)
    if len(set(plan.worths)) < 2 or plan.left_by(plan.split.counts):
        return None
    extra = [item.quantity % among if coin_worth(item, rates) else 0 for item in plan.treasure]
    odd = _so_many(plan.treasure, extra)
    if (change := in_coins(purse_worth(odd, rates), rates, among)) == odd:
        return None
    other = replan([*plan.left_by([[count] for count in extra]), *change])
    is_fairer = max(other.worths) - min(other.worths) < max(plan.worths) - min(plan.worths)
    costs = other.split.speed < plan.split.speed or other.left_by(other.split.counts)
    return other if is_fairer and not costs else None


def _has_share(creature: Creature) -> bool:
    """Tells a member of the party from a follower, a beast and a vehicle."""
    typical = typical_of(creature)
    entry = nearest_entry(typical.name if typical else RACE.of(creature) or "human")
    follows = FOLLOWS.of(creature) is not None and IN_PARTY.of(creature) != "yes"
    return not (follows or (entry and entry.kind in ("animal", "thing")))


def _bearer(
    creature: Creature, limits: CarryLimits, among: int, has_share: bool
) -> tuple[Bearer, list[str]]:
    """Finds the known room in its magic bags and vehicles, which it names, and on its own back."""
    held, load = held_weights(gear_of(creature), limits.scales.coins_per_pound), limits.load.value
    pull = limits.draw.value - load if limits.draw else None
    rooms, drawn = {}, set()
    for name, item in containers_in(gear_of(creature).at_hand).items():
        assert item.interior
        most, volume, is_weightless, is_drawn = item.interior
        room = max(most - held[name], Fraction(0)) if most else None
        if is_drawn and not item.inside:
            drawn.add(name)
        if name in drawn and pull is not None:
            room = pull if room is None else min(room, pull)
            pull -= room
        elif room is None and (volume or 0) >= 1:
            room = HEAVIEST_KILOGRAMS  # only its volume is limited, and that is vast
        if room and room > 0 and (name in drawn or is_weightless):
            rooms[name] = room
    names = sorted(rooms, key=lambda name: -rooms[name])[: _CONTAINERS // among or 1]
    cargo = sum(rooms[name] for name in names if name in drawn)
    on_its_back = limits.draw.value - cargo if limits.draw else limits.capacity.value
    by_speed = {
        inf if stage.walking is None else stage.walking: room
        for stage in limits.speed_limits
        if (room := min(stage.limit.value, on_its_back) - load) >= 0
    }
    return Bearer(by_speed, [rooms[name] for name in names], has_share), names
