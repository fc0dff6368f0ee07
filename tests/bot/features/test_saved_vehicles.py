"""A fifth edition mule draws 5 × 420 lb, of which the cart is 200. A pound is 50 coins."""

import pytest


@pytest.fixture(autouse=True)
async def team(player):
    await player.types("/character new name:Moll from:mule group:train")
    await player.types("/character new name:Dray from:cart weight:200lb follows:Moll group:train")


async def test_the_sheet_of_its_animal_counts_it(player):
    await player.types("/gear add item:anvil 1800lb who:Dray")
    sheet = await player.types("/character show name:Moll units:imperial")
    assert "100 lb" in sheet["To spare"]


async def test_it_is_no_bearer_and_needs_no_strength(player):
    reply = await player.types("/carry who:Dray load:1000lb units:imperial")
    assert reply["To spare"] == "900 lb"
    assert "Not counted" not in (await player.types("/carry who:train load:50lb")).text


async def test_loot_is_not_shared_out_once_its_animal_could_not_draw_it(player):
    reply = await player.types("/loot treasure:90000gp group:Moll system:5e")
    assert reply["Moll"] == "Gold pieces ×90,000 in Dray"
    await player.types("/gear add item:anvil 101lb who:Dray")
    assert "Moll's load or limit has changed" in (await player.presses("Share out")).text
    assert "Gold" not in (await player.types("/gear list who:Dray")).text


async def test_a_bag_takes_the_coins_of_the_splits_own_game(player):
    await player.types("/character new name:Ada weight:165lb strength:10")
    await player.types("/gear add item:bag of holding who:Ada")
    await player.types("/loot treasure:25000gp group:Ada system:5e")
    assert (await player.presses("Share out"))["Ada"] == "Gold pieces ×25,000 in Bag of holding"


async def test_the_gear_replies_of_its_animal_count_it(player):
    await player.types("/gear add item:anvil 1800lb who:Dray")
    listed = await player.types("/gear list who:Moll units:imperial")
    added = await player.types("/gear add item:bell 10lb who:Moll units:imperial")
    assert "100 lb" in listed["To spare"] and "90 lb" in added["To spare"]


async def test_a_namesake_of_its_animal_does_not_draw_it(player, gm):
    await gm.types("/character new name:Moll from:mule group:train hidden:True")
    await gm.types("/gear add item:anvil 1800lb who:Dray")
    for command in "/gear list who:train", "/gear add item:bell 10lb who:train":
        await gm.types(f"{command} units:imperial")
        assert (await gm.presses("More")).text.count("2,000 lb") == 1


async def test_a_gift_to_its_animal_counts_it(player):
    await player.types("/gear add item:anvil 1800lb, bell 10lb who:Dray")
    await player.types("/character new name:Ada weight:165lb strength:10")
    await player.types("/gear add item:idol 20lb who:Ada")
    await player.types("/gear give item:idol to:Moll who:Ada units:imperial")
    assert "70 lb" in (await player.presses("More")).text


async def test_coins_that_a_game_weighs_otherwise_are_explained(player, gm):
    said = "Coins count 10 to the pound here, and 50 in Fifth edition."
    assert said not in await player.types("/gear list who:Moll")
    await player.types("/gear add item:500gp who:Moll")
    assert said in await player.types("/gear list who:Moll")
    assert said in await player.types("/gear list who:train")
    await gm.types("/config systems play:5e")
    assert "Coins count" not in await player.types("/gear list who:Moll")


async def test_a_second_cart_counts_only_once_it_follows_the_animal(player):
    await player.types("/character new name:Wain from:Dray")
    ask = "/carry who:Dray load:1000lb units:imperial"
    assert (await player.types(ask))["To spare"] == "900 lb"
    await player.types("/character edit name:Wain field:follows value:Moll")
    assert (await player.types(ask))["To spare"] == "700 lb"
