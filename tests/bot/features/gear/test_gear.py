import pytest


@pytest.fixture(autouse=True)
async def rutger(player):
    await player.types("/character new name:Rutger height:185cm weight:80kg strength:10")


async def test_gear_feeds_weight_class_and_speed_at_once(player):
    added = await player.types("/gear add item:Anvil weight:45kg")
    assert (added["Weight Class"], added["Speed"]) == ("10", "9")  # 125 kg; over 160 / 4
    packed = await player.types("/gear equip item:anvil equipped:false")
    assert (packed["Weight Class"], packed["Speed"]) == ("7", "9")
    assert (await player.types("/gear list"))["Anvil"] == "45 kg, packed"
    removed = await player.types("/gear remove item:Anvil")
    assert removed["Speed"] == "12"


async def test_items_autocomplete_from_the_character_named(player, other):
    await player.types("/gear add item:Rope weight:5lb")
    assert [choice.value for choice in await other.completes("/gear remove who:Rutger item:r")] == [
        "Rope"
    ]
    assert await other.completes("/gear remove item:r") == []


async def test_the_longest_gear_list_loses_no_row(player):
    for first in range(0, 500, 20):
        names = (f"x{number:03}{'_' * 76} 1kg" for number in range(first, first + 20))
        await player.types(f"/gear add item:{', '.join(names)}")
    assert (await player.types("/gear add item:Straw weight:1g")).refused_with("500 items")
    page, rows = await player.types("/gear list"), 0
    while True:
        rows += page.text.count("_" * 76)
        if "Next" not in page.buttons:
            break
        page = await player.presses("Next", on=page)
    assert rows == 500


async def test_a_fight_is_set_up_in_one_command(gm):
    await gm.types("/character new from:wolf count:3 group:ambush")
    more = await gm.types("/character new from:wolf count:2 group:Ambush")
    assert more["Characters"] == "Wolf 4–5"
    await gm.types("/ars hit target:Wolf 2 damage:10")
    party = await gm.types("/party group:AMBUSH")
    assert party.title == "ambush: 5" and party.text.count("Wounds") == 1
    assert "Did you mean" in await gm.types("/party group:ambsh")


async def test_the_party_is_everyones_active_character(player, other):
    await other.types("/character new name:Mule weight:100lb strength:3")
    await other.types("/character new name:Spare")
    await other.types("/gear add item:Coins weight:1gp quantity:400")
    party = await player.types("/party units:imperial")
    assert party["Slowest in OD&D"] == "Mule, at speed 6" and "Spare" not in party
    coins = (await player.presses("More")).section("Mule · 100 lb")["Coins to spare in OD&D"]
    assert coins == "100 GP at this speed, 600 GP at speed 3"


async def test_part_of_a_stack_can_be_removed(player):
    added = await player.types("/gear add item:Arrow weight:50g quantity:20")
    assert added["Added"] == "Arrow ×20, 50 g each"
    assert (await player.types("/gear remove item:Arrow quantity:5"))["Removed"] == "Arrow ×5"
    assert (await player.types("/gear equip item:Arrow equipped:false"))["Packed away"] == "Arrow"
    assert (await player.types("/gear list"))["Arrow ×15"] == "750 g, packed"
    assert (await player.types("/character show"))["Gear"] == "1 item, 750 g"


async def test_a_removal_is_undone_past_another_item_but_not_past_its_own(player):
    first = await player.types("/gear add item:Arrow weight:50g quantity:20")
    removed = await player.types("/gear remove item:Arrow quantity:5")
    await player.types("/gear add item:Rope weight:1kg")
    assert (await player.presses("Undo", on=first)).refused_with("a later change stands")
    await player.presses("Undo", on=removed)
    assert (await player.types("/character show"))["Gear"] == "2 items, 2 kg"


async def test_a_party_gives_each_size_and_marks_estimates(player, other):
    await player.types("/character edit name:Rutger field:weight value:none")
    await other.types("/character new name:Ghost")
    party = await player.types("/party")
    assert (party["Basis"], party["Ars Magica"]) == ("Size 11", "Size about 0")
    assert "Ghost" in party and party.text.count("Basis") == 1


async def test_worn_armour_is_listed_and_counted_once(player):
    await player.types("/character edit name:Rutger field:weight value:68kg")
    await player.types("/character edit name:Rutger field:armor value:plate")
    pack = await player.types("/gear add item:Pack weight:3kg")
    assert pack["Weight Class"] == "about 9"  # 68 + 3 + 60% of 68 = 111.8 kg
    assert (await player.types("/gear list"))["Armour"] == "plate, 40.8 kg"
    suit = await player.types("/gear add item:Plate weight:25kg")
    assert (suit["Weight Class"], suit["Gear carried"]) == ("about 9", "43.8 kg")
    assert "counts as" in suit
    assert (await player.types("/carry system:odnd"))["Load"].startswith("43.8 kg")
    spare = await player.types("/gear equip item:Plate equipped:False")
    assert (spare["Weight Class"], spare["Gear carried"]) == ("about 9", "68.8 kg")


async def test_an_item_or_a_load_may_weigh_nothing(player):
    assert not (await player.types("/gear add item:Map weight:0lb")).refused
    assert (await player.types("/gear list"))["Map"] == "0 kg"
    assert (await player.types("/carry system:odnd load:0gp"))["Carry"] == "yes, at speed 12"
    assert (await player.types("/carry system:odnd weight:0lb strength:9")).refused_with(
        "more than zero"
    )


async def test_more_of_an_item_is_packed_only_when_asked(player):
    assert "no weight for" in await player.types("/gear add item:Zzyx")
    await player.types("/gear add item:Rope weight:2kg")
    await player.types("/gear add item:Rope equipped:False")
    await player.types("/gear add item:Rope weight:2kg")
    assert (await player.types("/gear list"))["Rope ×3"] == "6 kg, packed"
    await player.types("/gear add item:Rope equipped:True")
    assert (await player.presses("More"))["Of it equipped"] == "8 kg"


async def test_what_comes_back_to_hand_is_picked_up_or_taken_out(player):
    await player.types("/character new name:Bo height:170cm weight:60kg")
    await player.types("/gear add item:backpack, dagger")
    await player.types("/gear move item:dagger to:ground")
    assert (await player.presses("Pick up"))["Picked up"] == "Dagger"
    await player.types("/gear move item:dagger to:backpack")
    assert (await player.types("/gear move item:dagger to:self"))["Took out"] == "Dagger"
