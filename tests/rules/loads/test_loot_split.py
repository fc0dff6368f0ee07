"""The split, against trying every way to hand out every single thing."""

import random
from fractions import Fraction
from functools import cache
from math import inf

from rules.loads.loot.split import Bearer, Packer, Pile, Stack, best_split

SEEDS = range(150)


def small_case(seed):
    chance = random.Random(seed)
    stacks = [
        Stack(chance.randint(0, 16), count, chance.choice([None, 1, 2, 3, 5, 8, 13, 20]))
        for count in chance.choice([(1, 1, 1, 1, 1), (1, 2, 3), (1, 1, 3), (3, 3), (1, 5)])
    ]
    bearers = []
    for at in range(chance.randint(1, 3)):
        speeds = sorted(chance.sample([3, 6, 9, 12], chance.randint(1, 3)), reverse=True)
        speeds = [inf] if chance.random() < 0.15 else speeds
        rooms = dict(zip(speeds, sorted(chance.sample(range(30), len(speeds))), strict=True))
        bags = [chance.randint(1, 12)] * (at == 0 and chance.random() < 0.3)
        bearers.append(Bearer(rooms, bags, at == 0 or chance.random() < 0.7))
    return stacks, bearers


def sizes(bearers):
    return [room for bearer in bearers for room in (*bearer.containers, max(bearer.rooms.values()))]


def with_piece(held, stack, count=1):
    """A room's load, worth, and weight of what has no known worth (1 for a weightless piece)."""
    unknown = (stack.each or 1) * (stack.worth is None)
    return tuple(
        a + b * count for a, b in zip(held, (stack.each, stack.worth or 0, unknown), strict=True)
    )


def score(bearers, rooms):
    """The ruling's aims in order, where more is better in each."""
    rest, speeds, shares, followers_load = iter(rooms), [], [], 0
    for bearer in bearers:
        own = [next(rest) for _ in range(len(bearer.containers) + 1)]
        speeds.append(max(speed for speed, room in bearer.rooms.items() if own[-1][0] <= room))
        if bearer.has_share:
            shares.append(sum(worth for _, worth, _ in own))
        else:
            followers_load += sum(load for load, _, _ in own)
    return (
        (sum(room[2] for room in rooms), sum(room[1] for room in rooms)),
        min(speeds),
        -sum(speed < max(bearer.rooms) for speed, bearer in zip(speeds, bearers, strict=True)),
        sum(shares),
        -followers_load,
        -sum(share**2 for share in shares),
    )


@cache
def every_score(seed):
    stacks, bearers = small_case(seed)
    most = sizes(bearers)
    ways = {((0, 0, 0),) * len(most)}
    for stack in stacks:
        for _ in range(stack.quantity):
            ways |= {
                (*way[:at], with_piece(way[at], stack), *way[at + 1 :])
                for way in ways
                for at in range(len(most))
                if way[at][0] + stack.each <= most[at]
            }
    return {score(bearers, way) for way in ways}


def score_of(stacks, bearers, counts):
    rooms = [(0, 0, 0)] * len(sizes(bearers))
    for stack, row in zip(stacks, counts, strict=True):
        assert 0 <= min(row) <= sum(row) <= stack.quantity
        rooms = [with_piece(held, stack, count) for held, count in zip(rooms, row, strict=True)]
    assert all(held[0] <= most for held, most in zip(rooms, sizes(bearers), strict=True))
    return score(bearers, rooms)


def test_no_way_of_handing_it_out_is_better():
    for seed in SEEDS:
        stacks, bearers = small_case(seed)
        split, scores = best_split(stacks, bearers), every_score(seed)
        assert score_of(stacks, bearers, split.counts) == max(scores), seed
        assert split.proven and split.speed == max(scores)[1], seed
        for speed, counts in split.faster.items():
            taken, kept, *_ = score_of(stacks, bearers, counts)
            assert kept >= speed and taken == max(s[0] for s in scores if s[1] >= speed), seed


def test_a_search_cut_short_is_sound_and_never_wrongly_called_the_best():
    unproven = 0
    for seed in SEEDS:
        stacks, bearers = small_case(seed)
        split = best_split(stacks, bearers, steps=40)
        found = score_of(stacks, bearers, split.counts)
        assert not split.proven or found[:3] == max(every_score(seed))[:3], seed
        unproven += not split.proven
    assert unproven


def test_coins_are_even_but_for_whoever_would_be_slowed():
    bearers = [Bearer({12: spare, 6: 500}) for spare in (10, 100, 100)]
    split = best_split([Stack(Fraction(1, 10), 1001, 1)], bearers)
    assert (split.counts, split.speed) == ([[100, 451, 450]], 12)


def test_the_weak_take_the_gold_so_that_the_shares_are_even():
    coins = [Stack(1, 1000, 1), Stack(1, 5000, Fraction(1, 10))]
    split = best_split(coins, [Bearer({12: 750}), Bearer({12: 5250})])
    assert split.counts == [[750, 250], [0, 5000]] and split.proven


def test_the_one_slowed_need_not_be_who_gains_most_room():
    bearers = [Bearer({12: 0, 6: 15}), Bearer({12: 10, 6: 20}), Bearer({12: 8, 6: 16})]
    assert best_split([Stack(18, 1), Stack(8, 1)], bearers).counts == [[0, 1, 0], [0, 0, 1]]


def test_a_full_mule_trades_its_gems_for_copper():
    packer = Packer([Pile(5, 80, 50, 50), Pile(8, 100, 1, 1)], [0, 1], [True, False])
    counts, packer.steps = [[0, 80], [100, 0]], 1000
    packer.even_out(counts, [800, 400])
    assert counts == [[80, 0], [50, 50]]
