"""Packs, places, change and unknown items, as a player meets them. Weights are SRD 5.2's."""

import asyncio

import pytest


@pytest.fixture(autouse=True)
async def crew(player, other, gm):
    await gm.types("/config systems play:5e")
    await gm.types("/config units display:imperial")
    await player.types("/character new name:Ada weight:150lb strength:10 group:crew")
    await player.types("/character new name:Cy weight:150lb strength:10 group:crew")
    await other.types("/character new name:Bo weight:150lb strength:10")


@pytest.fixture
def loads(gm):
    async def loads(*names):
        return [(await gm.types(f"/gear list who:{name}"))["Gear carried"] for name in names]

    return loads


async def test_a_pack_arrives_open_and_one_undo_takes_it_back(player, loads):
    added = await player.types("/gear add item:explorer's pack")
    assert added["Gear carried"] == "55 lb" and "Beside it" in added
    assert (await player.types("/gear remove item:a ration"))["Gear carried"] == "53 lb"
    assert "Backpack: 28 lb of 30 lb" in await player.types("/gear list")
    await player.types("/character undo name:Ada")
    await player.presses("Undo", on=added)
    assert await loads("Ada") == ["0 lb"]


async def test_a_whole_pack_is_unpacked_once(player):
    await player.types("/gear add item:Explorer's pack weight:55lb")
    listed = await player.types("/gear list")
    assert (await player.presses("Unpack"))["Gear carried"] == "55 lb"
    assert (await player.presses("Unpack", on=listed)).refused_with("no pack left")


async def test_dropping_the_pack_shows_the_new_speed(player):
    await player.types("/gear add item:backpack, idol 140lb")
    await player.types("/gear add item:10 rations into:backpack")
    listed = await player.types("/gear list")
    assert listed["Gear carried"] == "165 lb" and "30 ft" not in listed["Walks"]
    dropped = await player.presses("Drop pack")
    assert dropped["Gear carried"] == "140 lb" and "30 ft" in dropped["Walks"]
    assert (await player.presses("Drop pack", on=listed)).refused_with("at ground already")
    assert (await player.presses("Pick up", on=dropped))["Gear carried"] == "165 lb"
    assert (await player.presses("Pick up", on=dropped)).refused_with("nothing on the ground")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("move item:idol to:backpack", "30 lb"),
        ("add item:rope, anvil into:backpack", "room for 25 lb"),
        ("move item:backpack to:backpack", "inside itself"),
        ("move item:idol to:bakpack", "Did you mean `Backpack`"),
        ("move item:idol to:my sack", "no container called"),
        ("move item:backpack to:idol", "is no container"),
        ("move item:idol to:Bo", "is a character"),
        ("move item:idol to:self", "there already"),
        ("move item:idol to:inn who:crew", "Cy has no item"),
        ("add item:rope into:cellar", "`at cellar`"),
        ("add item:rope into:backpack equipped:True", "not equipped"),
        ("remove item:3cp", "0.03 gp short"),
    ],
)
async def test_an_impossible_move_changes_nothing(player, loads, line, cause):
    await player.types("/gear add item:backpack, idol 40lb")
    assert (await player.types(f"/gear {line}")).refused_with(cause)
    assert await loads("Ada") == ["45 lb"]


async def test_a_characters_name_makes_one_public_gift(player, other, loads):
    await player.types("/gear add item:4 torches")
    asked = await player.types("/gear move item:2 torches to:Cy")
    assert not (await player.presses("Give it")).private
    assert (await player.presses("Give it", on=asked)).refused_with("already")
    await player.types("/gear move item:torch to:Bo")
    await other.presses("Accept", on=await player.presses("Give it"))
    assert await loads("Ada", "Cy", "Bo") == ["0 lb", "2 lb", "2 lb"]


async def test_a_move_passes_over_what_is_there_already(player):
    await player.types("/gear add item:backpack, torch, dagger")
    await player.types("/gear add item:5 torches into:backpack")
    await player.types("/gear move item:2 torches to:self")
    assert (await player.types("/gear list"))["Torch ×3"] == "3 lb"
    packed = await player.types("/gear move item:everything to:my backpack")
    assert packed["In Backpack"] == "7 lb of 30 lb"
    assert (await player.types("/gear equip item:dagger"))["Equipped"] == "Dagger"
    assert (await player.types("/gear list"))["Dagger"] == "1 lb"
    assert (await player.types("/gear move item:all to:the inn"))["Gear carried"] == "0 lb"
    assert (await player.types("/gear add item:rope into:Inn"))["Left at"] == "the inn"
    assert (await player.types("/gear move item:all to:self"))["Gear carried"] == "17 lb"


async def test_an_offered_container_goes_with_just_what_it_held(player, other, loads):
    await player.types("/gear add item:pouch of 50gp")
    stale = await player.types("/gear give item:pouch to:Bo")
    assert stale["Weight"] == "2 lb"
    await player.types("/gear add item:dagger into:pouch")
    assert (await other.presses("Accept", on=stale)).refused_with("holds has changed")
    await other.presses("Accept", on=await player.types("/gear give item:pouch to:Bo"))
    assert await loads("Ada", "Bo") == ["0 lb", "3 lb"]


async def test_coins_are_paid_with_change(player, other):
    await player.types("/gear add item:pouch of 1gp")
    paid = await player.types("/gear remove item:3cp")
    assert (paid["Change"], paid["Purse"]) == ("Silver pieces ×9, Copper pieces ×7", "0.97 gp")
    await other.presses("Accept", on=await player.types("/gear give item:20cp to:Bo"))
    assert (await other.types("/gear list"))["Purse"] == "0.2 gp"
    assert (await player.types("/gear list who:party")).section("In all")["Purse"] == "0.97 gp"
    await player.types("/gear move item:pouch to:bank")
    assert (await player.types("/gear list"))["Coins left elsewhere"] == "0.77 gp"
    assert (await player.types("/gear remove item:1ep")).refused_with("0.5 gp short")
    assert (await player.types("/gear remove item:1sp")).refused_with("0.1 gp short")
    assert (await player.types("/gear remove item:1sp from pouch"))["Removed"] == "Silver pieces"


async def test_unknown_items_wait_while_the_rest_is_added(player, loads):
    asked = await player.types("/gear add item:rope, 2 zzyx, 3 dagers, blorp, quux who:crew")
    assert '"Zzyx", "Dagers", "Blorp", "Quux"' in asked
    await player.presses("Dagger")
    assert (await player.presses("Add anyway", on=asked)).refused_with("used already")
    await player.presses("Give weights")
    weighed = await player.fills("2lb", "heavy", "")
    assert 'no weight for "Blorp".' in weighed and "has no number" in weighed
    assert await loads("Ada", "Cy") == ["at least 12 lb"] * 2
    await asyncio.gather(*(player.presses("Add anyway", on=weighed) for _ in range(2)))
    later = await player.types("/gear add item:blorp 10lb, quux 1lb")
    assert later["Gear carried"] == "23 lb"
    await player.presses("Undo", on=later)
    assert await loads("Ada") == ["at least 12 lb"]


async def test_what_waited_goes_where_it_was_meant_to_and_can_be_undone(player, loads):
    await player.types("/gear add item:backpack")
    asked = await player.types("/gear add item:zzyx into:backpack")
    assert "Undo" not in asked.buttons
    await player.presses("Give weights")
    assert (await player.fills("31lb")).refused_with("30 lb")
    await player.presses("Give weights", on=asked)
    assert (await player.fills("3lb"))["In Backpack"] == "3 lb of 30 lb"
    await player.presses("Undo")
    assert await loads("Ada") == ["5 lb"]


async def test_forty_items_read_at_a_glance(player):
    await player.types("/gear add item:backpack")
    for first, into in (0, "self"), (20, "backpack"):
        names = ", ".join(f"charm{number} 1lb" for number in range(first, first + 20))
        await player.types(f"/gear add item:{names} into:{into}")
    listed = await player.types("/gear list")
    assert listed.text.count("Charm") == 40
    assert sum(-(-len(line) // 40) for line in listed.text.splitlines()) <= 20
    assert (await player.presses("More"))["Charm39"] == "1 lb"


async def test_a_hidden_characters_buttons_answer_privately(player):
    await player.types("/character edit name:Ada field:hidden value:yes")
    await player.types("/gear add item:explorer's pack, zzyx")
    assert (await player.presses("Add anyway")).private
    await player.types("/gear list")
    assert (await player.presses("Drop pack")).private


async def test_anyone_may_fill_and_rearrange_a_shared_store(player, other):
    await player.types("/character edit name:Cy field:shared value:yes")
    await other.types("/gear add item:backpack, zzyx who:Cy")
    assert not (await other.presses("Add anyway")).refused
    await other.types("/gear add item:rope into:backpack who:Cy")
    await other.types("/gear list who:Cy")
    assert (await other.presses("Drop pack"))["Gear carried"] == "at least 0 lb"
    assert (await other.types("/gear remove item:rope who:Cy")).refused_with("Only its owner")


async def test_a_typed_worth_is_shown(player):
    added = await player.types("/gear add item:rope, 2 idols 1lb worth 50gp each")
    assert "worth 100 gp" in added["Added"] and "worth 101" not in added
    await player.types("/gear list")
    assert "Rope: 5 lb (worth 1 gp)" in await player.presses("More")


@pytest.mark.parametrize("price", ["2gp 5sp", "2.5gp", "2 gold 5 silver", "0.25pp"])
async def test_a_price_may_be_mixed_or_decimal(player, price):
    await player.types("/gear add item:9gp 10sp")
    await player.types(f"/gear remove item:{price}")
    assert (await player.types("/gear list"))["Purse"] == "7.5 gp"
    assert (await player.types("/gear remove item:1.5cp")).refused_with("No coins add up")


@pytest.mark.parametrize("typed", ["move item:dagger to:backpack", "remove item:1 ration"])
async def test_part_of_a_whole_pack_leads_to_unpack(player, typed):
    await player.types("/gear add item:Explorer's pack 55lb, dagger")
    assert (await player.types(f"/gear {typed}")).refused_with("stored whole")
    await player.presses("List gear to unpack")
    assert "In Backpack" in await player.presses("Unpack")


async def test_names_from_sheets_are_one_item_each_and_block_no_list(player):
    sheet = "Moon-Touched Sword, Longsword, 40 silver pennies, leather backpack"
    added = await player.types(f"/gear add item:{sheet}")
    assert added["Gear carried"] == "about 8 lb" and 'weight for "Silver pennies"' in added


async def test_the_list_shows_a_typed_worth_but_no_listed_price(player):
    await player.types("/gear add item:pouch, dagger, ruby worth 500gp")
    await player.types("/gear add item:3 garnets 50gp each into:pouch")
    listed = await player.types("/gear list")
    assert "worth 500 gp" in listed["Ruby"] and listed["Dagger"] == "1 lb"
    assert "Garnet ×3 (worth 150 gp)" in listed


async def test_an_estimate_that_leaves_something_out_is_hedged_once(player):
    await player.types("/gear add item:leather backpack, zzyx")
    assert (await player.presses("Add anyway"))["Gear carried"] == "about 5 lb or more"
