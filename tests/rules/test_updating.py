"""Updating a character from a file."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import pytest

from rules import describe
from rules.ars.skills.training import TRAINING, Skill, Training
from rules.changes.from_file import updated_from
from rules.changes.resize import resize
from rules.core.creature import Body, Creature
from rules.core.equipment import Interior
from rules.core.sheet_data import from_data, to_data
from rules.games import EVERY_GAME
from rules.inventory import containers
from rules.inventory.armor import ARMOR
from rules.inventory.changes import GearChanges
from rules.inventory.containers import SELF, Spot
from rules.inventory.gear import GEAR, Item, containers_in, gear_of
from rules.reading.items import read_items
from rules.text.refusal import Refusal
from rules.units import GP

NOBODY, CHANGES = Creature("Ada"), GearChanges(EVERY_GAME)
BAGS, THINGS = ("Zbag", "Zbox", "Zcase"), ("Zgem", "Zkey", "Zpin")


def thing(name, quantity=1, **more):
    return Item(name, Fraction(1), quantity, interior=Interior() if name in BAGS else None, **more)


def gold(quantity):
    return Item("Gold pieces", GP, quantity, coin=True)


def update(held, *items, whole=True):
    merged = updated_from(held, GEAR.put(NOBODY, items or None), EVERY_GAME, lists_gear=whole)
    return from_data("Ada", to_data(merged, EVERY_GAME), EVERY_GAME)


def add(held, *items, to=SELF):
    return containers.put(held, items, to, EVERY_GAME)[0]


def typed(held, text):
    return CHANGES.add(held, read_items(text, EVERY_GAME, gear_of(held))).creature


def listed(held):
    return {f"{item.counted} {item.where}".strip() for item in gear_of(held)}


@pytest.mark.parametrize(("now", "has"), [(50, 150), (150, 150), (200, 200), (20, 120)])
def test_coins_added_here_are_kept_unless_the_file_has_gained_them(now, has):
    held = add(update(NOBODY, gold(50)), gold(100))
    assert listed(update(held, gold(now))) == {f"Gold pieces ×{has}"}


def test_more_of_a_files_stack_counts_as_added():
    held = typed(update(NOBODY, thing("Zgem", 5)), "2 Zgem")
    assert listed(update(held, thing("Zgem", 5))) == {"Zgem ×7"}


def test_a_gift_is_not_from_the_receivers_file():
    giver = update(NOBODY, thing("Zbag"), thing("Zgem", inside="Zbag"))
    receiver = CHANGES.give(giver, NOBODY, gear_of(giver)).receiver.creature
    assert listed(update(receiver)) == {"Zbag", "Zgem in Zbag"}


def test_a_dropped_pack_stays_and_leaves_what_was_added_when_it_goes():
    file = thing("Zbag"), thing("Zkey", inside="Zbag")
    held = add(update(NOBODY, *file), thing("Zgem"), to=Spot("Zbag"))
    held, _ = containers.move(held, [thing("Zbag")], Spot(place="Inn"), EVERY_GAME)
    assert listed(update(held, *file)) == {"Zbag at Inn", "Zkey in Zbag", "Zgem in Zbag"}
    assert listed(update(held)) == {"Zgem at Inn"}


def test_gear_typed_by_hand_is_not_doubled_by_the_first_file():
    held = typed(NOBODY, "3 torches, rope, zorks 1lb, dagger")
    file = thing("Torches", 3), thing("Hempen rope"), thing("Zork")
    assert listed(update(held, *file)) == {"Torches ×3", "Hempen rope", "Zork", "Dagger"}


def test_a_table_replaces_only_the_kind_of_gear_that_it_has():
    held = update(NOBODY, gold(50), thing("Zkey"))
    assert update(held, whole=False) == held
    assert listed(poorer := update(held, gold(5), whole=False)) == {"Gold pieces ×5", "Zkey"}
    assert listed(update(poorer, thing("Zgem"), whole=False)) == {"Gold pieces ×5", "Zgem"}


def test_armour_goes_with_its_suit():
    assert ARMOR.of(update(ARMOR.put(update(NOBODY, thing("Chain mail")), "chain"))) is None


def test_too_many_items_are_refused():
    held = add(NOBODY, *(thing(f"Z{n}z") for n in range(500)))
    with pytest.raises(Refusal, match="limit is 500 items"):
        update(held, thing("Zgem"))


def test_an_estimate_replaces_no_measurement():
    guess = Creature("Ada", Body(height=Fraction(2), estimated=frozenset({"height"})))
    assert updated_from(describe("150 cm"), guess, EVERY_GAME).body.height == Fraction(3, 2)
    measured = updated_from(guess, describe("150 cm"), EVERY_GAME).body
    assert (measured.height, measured.estimated) == (Fraction(3, 2), frozenset())


def test_a_species_average_replaces_no_measurement():
    after = updated_from(describe("pikachu 50 cm 9 kg"), describe("raichu"), EVERY_GAME)
    assert (after.body.height, after.body.weight) == (Fraction(1, 2), 9)
    assert updated_from(describe("pikachu"), describe("raichu"), EVERY_GAME).body.weight == 30


def test_a_resize_stays_on_the_files_figures():
    grown = resize(describe("170 cm 64 kg"), Fraction(2), EVERY_GAME).creature
    after = updated_from(grown, describe("170 cm 70 kg"), EVERY_GAME)
    assert (after.body.height, after.body.weight) == (Fraction(17, 5), 560)
    assert updated_from(grown, Creature("Ada", grown.body), EVERY_GAME) == grown


def test_training_done_here_is_kept():
    ours = {"brawl": Skill("Brawl", 5, mastered=True), "swim": Skill("Swim", 1)}
    held = TRAINING.put(NOBODY, Training(7, ours | {"ride": Skill("Ride", 2)}))
    filed = Training(0, {"brawl": Skill("Brawl", 5), "ride": Skill("Ride", 3)})
    after = updated_from(held, TRAINING.put(NOBODY, filed), EVERY_GAME)
    assert TRAINING.of(after) == Training(7, ours | {"ride": Skill("Ride", 3)})


def played(held, rng, places):
    """Adds and moves gear at random."""
    for _ in range(rng.randrange(10)):
        bags = [name for name, bag in containers_in(gear_of(held)).items() if bag.quantity == 1]
        to = rng.choice([SELF, *map(Spot, bags), *(Spot(place=place) for place in places)])
        name = rng.choice(BAGS + THINGS)
        with suppress(Refusal):
            if gear_of(held) and rng.random() < 0.4:
                item = rng.choice(gear_of(held))
                pieces = [replace(item, quantity=rng.randint(1, item.quantity))]
                held = containers.move(held, pieces, to, EVERY_GAME)[0]
            else:
                held = add(held, thing(name, 1 if name in BAGS else rng.randint(1, 4)), to=to)
    return held


def counts(items, pieces=lambda item: item.quantity):
    return sum((Counter({item.name.split()[0]: pieces(item)}) for item in items), Counter())


def test_nothing_vanishes_or_doubles_and_a_second_import_changes_nothing():
    for seed in range(400):
        rng = random.Random(seed)
        first = played(NOBODY, rng, ())
        second = gear_of(played(rng.choice([first, NOBODY]), rng, ()))
        held = played(update(NOBODY, *gear_of(first)), rng, ["Inn"])
        old, new = counts(gear_of(first)), counts(second)
        assert counts(gear_of(held), lambda item: item.from_file) == old, seed
        once = update(held, *second)
        added = counts(gear_of(held)) - old
        assert counts(gear_of(once)) == new + (added - (new - old)), seed
        assert counts(gear_of(once), lambda item: item.from_file) == new, seed
        assert to_data(update(once, *second), EVERY_GAME) == to_data(once, EVERY_GAME), seed


def test_change_for_a_files_coin_does_not_double():
    silver = Item("Silver pieces", GP, 3, coin=True)
    paid = CHANGES.remove(update(NOBODY, gold(50)), [silver]).creature
    assert listed(paid) == {"Gold pieces ×49", "Silver pieces ×7"}
    assert listed(update(paid, gold(50))) == {"Gold pieces ×50"}
