from collections import Counter
from hashlib import blake2b

import pytest

from rules.core.dice import Dice, clean_seed, thrown
from rules.text.refusal import Refusal


@pytest.mark.parametrize("sides", [2, 6, 20, 2000, 20_000, 2**52])
@pytest.mark.parametrize("rerolls", [0, 3])
def test_a_face_is_the_hash_of_seed_trait_rerolls_and_counter(sides, rerolls):
    hashes = [blake2b(f"éowyn\0size\0{rerolls}\0{n}".encode(), digest_size=16) for n in range(5)]
    faces = [int(one.hexdigest(), 16) % sides + 1 for one in hashes]
    assert Dice(" Éowyn ", {"size": rerolls}).several("size", 5, sides) == faces


def test_the_order_of_traits_changes_no_face():
    dice = Dice("a")
    dice.several("hair", 7, 20)
    assert dice.several("eyes", 5, 20) == Dice("a").several("eyes", 5, 20)
    assert dice.traits == ["hair", "eyes"]


def test_two_streams_are_fair_and_independent():
    dice = Dice("fair")
    seen = Counter((dice.roll("height", 6), dice.roll("weight", 6)) for _ in range(7200))
    assert len(seen) == 36
    assert sum((count - 200) ** 2 / 200 for count in seen.values()) < 66.62  # the 0.1% level


def test_a_seed_past_64_bits_is_kept_exactly():
    assert clean_seed("18446744073709551617") == "18446744073709551617"


@pytest.mark.parametrize("seed", ["", " \u200b", "x" * 33])
def test_an_empty_or_overlong_seed_is_refused(seed):
    with pytest.raises(Refusal, match="seed"):
        clean_seed(seed)


def test_a_throw_shows_its_faces():
    assert (thrown([7], 20), thrown([4, 2, 6], 6)) == ("d20: 7", "3d6: 4 + 2 + 6 = 12")
