"""Finds the best split of some treasure among bearers, in numbers alone. `BEST_SPLIT` says how.

It is a multiple knapsack problem. Quick packings are tried first, and then branch and bound.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, compress, product
from math import gcd, inf, lcm
from typing import NamedTuple

# What each of the four aims may spend on its search.
STEPS = 150_000
# A search that ends within one part in so many of the most worth is as good as finished.
_NEAR = 1_000

Rooms = Sequence[int]
# For each pile, how many go into each room.
Counts = list[list[int]]


class Stack(NamedTuple):
    """Holds so many alike pieces, none of which divides. Their worth may be unknown."""

    each: Fraction
    quantity: int
    worth: Fraction | None = None


class Bearer(NamedTuple):
    """Holds one bearer's room at each speed, and in containers that add nothing to its load."""

    # A bearer with no speed has one room, at infinity, and so holds nobody back.
    rooms: dict[float, Fraction]
    containers: Sequence[Fraction] = ()
    has_share: bool = True


class Split(NamedTuple):
    """Says how many of each stack go in each room: each bearer's containers, and then its own."""

    counts: Counts
    speed: float
    # For each higher speed, fastest first, the counts that would keep it.
    faster: dict[float, Counts]
    # Whether no split leaves less, is faster or slows fewer.
    proven: bool


class Pile(NamedTuple):
    """Is a stack in whole numbers. `value` ranks a piece for taking, and `worth` for sharing."""

    each: int
    quantity: int
    worth: int
    value: int

    def fits(self, rooms: Rooms) -> list[int]:
        return [room // self.each if self.each else self.quantity for room in rooms]


def _deal(count: int, worth: int, wealth: Sequence[int], fits: dict[int, int]) -> dict[int, int]:
    """Gives each piece in turn to the poorest bearer who has room, all in one go."""
    wealth, worth = (wealth, worth) if worth else ([0] * len(wealth), 1)
    poorest = sorted(filter(fits.get, fits), key=lambda at: (wealth[at], -fits[at]))[:count]
    spans = [((wealth[at] - wealth[poorest[0]]) // worth, fits[at]) for at in poorest]
    level = 0
    for bit in reversed(range((spans[-1][0] + count).bit_length() if spans else 0)):
        top = level + (1 << bit)
        if sum(fit if top - low > fit else top - low for low, fit in spans if top > low) <= count:
            level = top
    amounts = (min(max(level - low, 0), fit) for low, fit in spans)
    dealt = dict(zip(poorest, amounts, strict=True))
    unfilled = [at for at in poorest if dealt[at] < fits[at]]
    unfilled.sort(key=lambda at: wealth[at] + dealt[at] * worth)
    for at in unfilled[: count - sum(dealt.values())]:
        dealt[at] += 1
    return dealt


@lru_cache(maxsize=4096)
def _bargains(given: int, back: int) -> list[tuple[int, int]]:
    """Lists how many pieces of one weight are worth trying against how many of another."""
    if not (given and back):
        return [(1, 0), (1, 1)]
    unit = gcd(given, back)
    return sorted({(1, 0), (1, 1), (1, -(-given // back)), (back // unit, given // unit)})


class Packer:
    """Packs the same piles into one set of rooms after another. Each room has one of `owners`.

    A search spends `steps`. Counting them, and not time, makes an answer repeatable.
    """

    def __init__(self, piles: Sequence[Pile], owners: Sequence[int], sharing: Sequence[bool]):
        self.piles, self.owners, self.sharing = piles, owners, sharing
        self.steps = 0
        places = range(len(piles))
        self._densest = sorted(places, key=lambda at: Fraction(piles[at].each, piles[at].value))
        self._dearest = sorted(places, key=lambda at: (-piles[at].worth, -piles[at].each))
        self._heaviest = sorted(places, key=lambda at: -piles[at].each)

    def value(self, counts: Counts) -> int:
        return sum(pile.value * sum(row) for pile, row in zip(self.piles, counts, strict=False))

    def wealth(self, counts: Counts) -> list[int]:
        wealth = [0] * len(self.sharing)
        for pile, row in zip(self.piles, counts, strict=False):
            for owner, count in zip(self.owners, row, strict=True):
                wealth[owner] += count * pile.worth
        return wealth

    def loads(self, counts: Counts) -> list[int]:
        weights = [pile.each for pile in self.piles]
        return [sum(map(int.__mul__, weights, column)) for column in zip(*counts, strict=True)]

    def at_most(self, rooms: Rooms, first: int = 0) -> tuple[int, dict[int, int]]:
        """Bounds the value of the piles from `first` on, as if the rooms were one, with counts."""
        weights = [pile.each for pile in self.piles[first:] if pile.each] or [1]
        unit, lightest = gcd(*weights), min(weights)
        space = sum(room - room % unit for room in rooms if room >= lightest)
        value, chosen = 0, {}
        for at in (at for at in self._densest if at >= first):
            pile = self.piles[at]
            chosen[at] = min(pile.quantity, sum(pile.fits(rooms)))
            if chosen[at] * pile.each > space:
                return value + pile.value * space // pile.each, chosen | {at: space // pile.each}
            value, space = value + chosen[at] * pile.value, space - chosen[at] * pile.each
        return value, chosen

    def quick(self, rooms: Rooms) -> Iterator[Counts]:
        orders = self._dearest, self._densest, self._heaviest
        return (self._filled(rooms, order, []) for order in dict.fromkeys(map(tuple, orders)))

    def _filled(self, rooms: Rooms, order: Sequence[int], placed: Counts) -> Counts:
        """Deals out the best of the other piles in that order, and then whatever else fits."""
        rooms, wealth = list(rooms), self.wealth(placed)
        counts = [*placed, *([0] * len(rooms) for _ in self.piles[len(placed) :])]
        chosen = self.at_most(rooms, len(placed))[1]
        rest = [(at, self.piles[at].quantity) for at in self._densest if at >= len(placed)]
        turns = [*((at, chosen[at]) for at in order if at in chosen), *rest]
        for (at, most), sharing in product(turns, (True, False)):
            pile, row = self.piles[at], counts[at]
            if most == sum(row) or not any(fits := pile.fits(rooms)):
                continue
            by_owner = {owner: 0 for owner, has in enumerate(self.sharing) if has == sharing}
            for owner, fit in zip(self.owners, fits, strict=True):
                if owner in by_owner:
                    by_owner[owner] += fit
            dealt = _deal(most - sum(row), pile.worth, wealth, by_owner)
            for room, owner in enumerate(self.owners):
                if count := min(dealt.get(owner, 0), fits[room]):
                    dealt[owner] -= count
                    row[room] += count
                    rooms[room] -= count * pile.each
                    wealth[owner] += count * pile.worth
        return counts

    def search(
        self, rooms: Rooms, promising: Callable[[Counts, Rooms], bool], depth: int, placed: Counts
    ) -> Iterator[Counts]:
        """Yields every promising way to place the first `depth` piles, with the rest dealt out."""
        if len(placed) == depth:
            yield self._filled(rooms, [], placed) if depth < len(self.piles) else placed
            return
        pile = self.piles[len(placed)]
        fits = pile.fits(rooms)
        count = min(pile.quantity, sum(fits))
        if count > self.steps:
            self.steps = -1
            return
        choices = [*(room for room, fit in enumerate(fits) if fit), None]
        for choice in map(Counter, combinations_with_replacement(choices, count)):
            self.steps -= count + (len(rooms) + 4) * len(self.piles)
            if self.steps < 0:
                return
            row = [choice[room] for room in range(len(rooms))]
            spare = [room - n * pile.each for room, n in zip(rooms, row, strict=True)]
            if min(spare) >= 0 and promising([*placed, row], spare):
                yield from self.search(spare, promising, depth, [*placed, row])

    def fullest(self, rooms: Rooms, needed: int = 0) -> Counts:
        """Finds the packing of most value, or one of the `needed` value, while the steps last."""
        best = max(self.quick(rooms), key=self.value)
        most, seen = self.at_most(rooms)[0], set()
        wanted = max(self.value(best) + 1, needed)
        enough = min(needed or most, most)

        def promising(placed: Counts, spare: Rooms) -> bool:
            state = len(placed), self.value(placed), *sorted(spare)
            is_new = state not in seen
            seen.add(state)
            return is_new and state[1] + self.at_most(spare, len(placed))[0] >= wanted

        # Pieces of one weight are best taken dearest first, so the last such need no search.
        last = 0, self.piles[-1].each
        searched = [at + 1 for at, pile in enumerate(self.piles) if pile.each not in last]
        depth = max(searched, default=0)
        for counts in self.search(rooms, promising, depth, []) if wanted <= enough else ():
            if self.value(counts) >= wanted:
                best, wanted = counts, self.value(counts) + 1
            if wanted > enough:
                break
        return best

    def even_out(self, counts: Counts, rooms: Rooms) -> None:
        """Trades pieces from the richer to the poorer, for as long as that narrows a gap."""
        spare = [room - load for room, load in zip(rooms, self.loads(counts), strict=True)]
        wealth, owners, traded = self.wealth(counts), self.owners, True
        # One who has no share is so rich that it hands over all that it can.
        plenty = 4 * sum(wealth)
        wealth = [own + plenty * (not has) for own, has in zip(wealth, self.sharing, strict=True)]
        piles = list(zip(self.piles, counts, strict=True))
        while traded:
            traded = False
            ranked = sorted(range(len(rooms)), key=lambda room: -wealth[owners[room]])
            for rich, poor in combinations(ranked, 2):
                held = [(pile, row) for pile, row in piles if row[rich]]
                self.steps -= len(piles) * (1 + len(held))
                if self.steps < 0:
                    return
                for (given, gives), (back, backs) in product(held, piles):
                    for give, take in _bargains(given.each, back.each):
                        gain = give * given.worth - take * back.worth
                        load = give * given.each - take * back.each
                        gap = wealth[owners[rich]] - wealth[owners[poor]]
                        if not (0 < gain < gap and self.sharing[owners[poor]]):
                            continue
                        times = min(gives[rich] // give, (gap + gain - 1) // (2 * gain))
                        times = min(times, backs[poor] // take) if take else times
                        if load:
                            times = min(times, spare[poor if load > 0 else rich] // abs(load))
                        for room, count in (rich, -times), (poor, times):
                            gives[room] += count * give
                            backs[room] -= count * take
                            spare[room] -= count * load
                            wealth[owners[room]] += count * gain
                        traded |= times > 0


def best_split(stacks: Sequence[Stack], bearers: Sequence[Bearer], steps: int = STEPS) -> Split:
    """Searches for the best split among bearers, none of whom is overloaded."""
    scale = lcm(*(stack.each.denominator for stack in stacks))
    piles = _piles(stacks, scale)
    owners = [at for at, bearer in enumerate(bearers) for _ in range(len(bearer.containers) + 1)]
    packer = Packer(list(piles.values()), owners, [bearer.has_share for bearer in bearers])

    def rooms_at(speed: float) -> list[int]:
        rooms = []
        for own, containers, _ in bearers:
            rooms += [*containers, own[min((s for s in own if s >= speed), default=max(own))]]
        return [int(room * scale) for room in rooms]

    def by_stack(counts: Counts) -> Counts:
        return [row for _, row in sorted(zip(piles, counts, strict=True))]

    present = min(max(bearer.rooms) for bearer in bearers)
    speeds = {speed for bearer in bearers for speed in bearer.rooms if speed <= present}
    found: dict[float, Counts] = {}
    taken, proven = -1, True
    for speed in sorted(speeds, reverse=True):
        if (most := packer.at_most(rooms_at(speed))[0]) > taken:
            packer.steps = steps // len(speeds)
            counts = packer.fullest(rooms_at(speed))
            doubt = most - packer.value(counts)
            proven &= packer.steps >= 0 or doubt * _NEAR <= sum(packer.wealth(counts))
            if packer.value(counts) > taken:
                found[speed], taken = counts, packer.value(counts)
    speed, counts = found.popitem()
    packer.steps, unslowed, slowed = steps, rooms_at(inf), rooms_at(speed)
    rooms, counts = _slowing_fewest(packer, unslowed, slowed, counts)
    proven &= packer.steps >= 0
    counts = _fairest(packer, unslowed, slowed, rooms, counts, steps)
    faster = {pace: by_stack(kept) for pace, kept in found.items()}
    return Split(by_stack(counts), speed, faster, proven)


def _piles(stacks: Sequence[Stack], scale: int) -> dict[int, Pile]:
    """Gives each stack's pile by its place: heaviest first, but with the commonest weight last."""
    # The unit is so small that what is worth nothing can count as 1, and still be left first.
    unit = lcm(*(s.worth.denominator for s in stacks if s.worth)) * sum(s.quantity for s in stacks)
    known = sum(int((stack.worth or 0) * unit + 1) * stack.quantity for stack in stacks)
    piles, alike = {}, Counter[int]()
    for at, stack in enumerate(stacks):
        each, worth = int(stack.each * scale), int((stack.worth or 0) * unit)
        value = known * (each or 1) if stack.worth is None else worth or 1
        piles[at] = Pile(each, stack.quantity, worth, value)
        alike[each] += stack.quantity * bool(each)
    last = max(alike, key=alike.__getitem__)
    order = sorted(piles, key=lambda at: (piles[at].each == last, -piles[at].each))
    return {at: piles[at] for at in order}


def _slowing_fewest(
    packer: Packer, unslowed: Rooms, slowed: Rooms, counts: Counts
) -> tuple[Rooms, Counts]:
    """Finds rooms that hold as much as `counts` does, of which the fewest slow their bearer."""
    needed, found = packer.value(counts), {len(slowed) + 1: (slowed, counts)}
    gaining = [at for at, room in enumerate(slowed) if room > unslowed[at]]
    gaining.sort(key=lambda at: unslowed[at] - slowed[at])
    tried: dict[tuple[int, ...], bool] = {}

    def will_do(some: Sequence[int]) -> bool:
        rooms = [slowed[at] if at in some else room for at, room in enumerate(unslowed)]
        packer.steps -= len(rooms) * len(counts)
        if (key := tuple(sorted(rooms))) not in tried:
            packed = packer.fullest(rooms, needed) if packer.at_most(rooms)[0] >= needed else []
            tried[key] = packer.value(packed) >= needed
            if tried[key]:
                found[len(some)] = rooms, packed
        return tried[key]

    fewest = bisect_left(range(len(gaining)), True, key=lambda size: will_do(gaining[:size]))
    # Something bulky may make another, smaller choice do. If none of one size does, no fewer can.
    for size in reversed(range(fewest)):
        space = sum(unslowed) + sum(slowed[at] - unslowed[at] for at in gaining[:size])
        if packer.at_most([space])[0] < needed:
            break
        if not any(packer.steps < 0 or will_do(some) for some in combinations(gaining, size)):
            break
    return found[min(found)]


def _fairest(
    packer: Packer, unslowed: Rooms, slowed: Rooms, rooms: Rooms, known: Counts, steps: int
) -> Counts:
    """Evens out the shares within `rooms`, and then looks for a fairer split of any kind."""

    def score(counts: Counts, to_come: int = 0) -> tuple[int, ...]:
        """Ranks a split. For part of one, it gives a rank that the whole cannot pass."""
        loads = packer.loads(counts)
        shares = list(compress(packer.wealth(counts), packer.sharing))
        rest = sum(pile.worth * pile.quantity for pile in packer.piles[len(counts) :])
        return (
            packer.value(counts) + to_come,
            -sum(map(int.__gt__, loads, unslowed)),
            sum(shares) + rest,
            -sum(load for at, load in enumerate(loads) if not packer.sharing[packer.owners[at]]),
            -sum(share * share for share in shares) - 2 * min(shares, default=0) * rest,
        )

    def promising(placed: Counts, spare: Rooms) -> bool:
        return score(placed, packer.at_most(spare, len(placed))[0]) > rank

    best = max(*packer.quick(rooms), known, key=score)
    packer.steps = steps
    packer.even_out(best, rooms)
    packer.steps, rank = steps, score(best)
    for best in packer.search(slowed, promising, len(known), []):
        rank = score(best)
    return best
