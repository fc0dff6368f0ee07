import pytest

ZED = "/character new name:Zed race:tiefling strength:12 height:180cm"


async def test_a_monster_needs_nothing_more(player):
    reply = await player.types("/carry system:5e who:ogre units:imperial")
    assert (reply["Capacity"], reply["Push, drag or lift"]) == ("570 lb", "1,140 lb")
    assert reply["Speed"] == "40 ft"
    assert "Strength 19 × 30 for Large" in await player.presses("Why?")


async def test_a_strength_needs_no_character(player):
    assert (await player.types("/carry system:5e strength:15 units:imperial"))[
        "Capacity"
    ] == "225 lb"
    reply = await player.types("/carry system:5e strength:20 size:Huge units:imperial")
    assert reply["Capacity"] == "1,200 lb" and "Strength 20" in reply


async def test_the_reply_names_a_block_that_stands_in(player):
    assert "Goblin Warrior" in await player.types("/carry system:5e who:goblin")
    assert "Goblin Warrior" in await player.types("/5e matchup target:goblin attacker:ogre")


async def test_a_species_is_asked_for_a_strength(player):
    assert "has no Strength" in await player.types("/carry system:5e who:elf units:imperial")
    assert (await player.presses("Use Strength 10"))["Capacity"] == "150 lb"


async def test_several_draw_as_a_team_and_are_each_tried_alone(player):
    team = await player.types("/carry system:5e who:2 draft horses load:wagon units:imperial")
    assert team["To spare"] == "5,000 lb"
    each = await player.types("/carry system:5e who:mule, elf load:200lb units:imperial")
    assert "Elf (the game needs a Strength" in each
    assert (await player.presses("More")).section("Mule alone")["To spare"] == "220 lb"


async def test_gear_shows_on_the_sheet_and_in_the_party(player):
    await player.types(ZED)
    added = await player.types("/gear add item:plate, greatsword, 500gp units:imperial")
    assert added["Walks"].startswith("20 ft")
    assert added["To spare"] == "99 lb"  # 180 - 65 - 6 - 10
    assert "greatsword" in added["Heavy weapon"]
    assert (await player.types("/character show"))["Walks"].startswith("20 ft")
    assert (await player.types("/party"))["Slowest in Fifth edition"] == "Zed, at speed 20 ft"


@pytest.mark.parametrize("typed", ["45", "45 ft", "45ft."])
async def test_the_fields_overrule_the_species(player, typed):
    await player.types(ZED)
    await player.types(f"/character edit name:Zed field:5e-speed value:{typed}")
    await player.types("/character edit name:Zed field:5e-size value:large")
    await player.types("/character edit name:Zed field:5e-powerful-build value:yes")
    reply = await player.types("/carry system:5e units:imperial")
    assert (reply["Speed"], reply["Capacity"]) == ("45 ft", "720 lb")


async def test_the_toggles(gm):
    await gm.types("/config ruling name:5e-edition value:5.1")
    await gm.types("/config ruling name:5e-encumbrance value:variant")
    assert (await gm.types("/carry system:5e who:camel units:imperial"))["Capacity"] == "480 lb"
    assert (await gm.types("/carry system:5e who:commoner load:51lb"))["Carry"].endswith(
        "20 ft (encumbered)"
    )


async def test_loot_goes_by_the_game_that_knows_the_party(player):
    await player.types(ZED)
    reply = await player.types("/loot treasure:9001gp")  # 180 lb is 9,000 coins
    assert "Fifth edition" in reply and "9,000" in reply


async def test_a_mount_must_be_one_size_up(player):
    assert (await player.types("/carry who:pony load:goblin"))["As a rider"] == "yes"
    assert (await player.types("/carry who:pony load:bandit"))["As a rider"].startswith("no")


async def test_large_is_ptrs_until_that_is_off(gm):
    assert "PTR Size Category" in await gm.types("/size who:Large")
    await gm.types("/config systems play:5e")
    reply = await gm.types("/size who:Large")
    assert "5e size" in reply and reply["Space"] == "10 ft square"


async def test_matchup_both_ways_and_against_several(player):
    reply = await player.types("/5e matchup target:ogre attacker:halfling")
    assert reply["Grapple"] == "no for Halfling, yes for Ogre"
    reply = await player.types("/5e matchup target:wolf, tarrasque attacker:knight")
    assert "Grapple yes" in reply["Wolf"] and "Grapple no" in reply["Tarrasque"]


async def test_the_board_gives_size_and_space(gm):
    assert "Large (10 ft)" in await gm.types("/encounter new name:Bridge foes:ogre")


async def test_rules_holds_both_attributions(player):
    reply = await player.types("/rules topic:attribution")
    assert "(“SRD 5.1”) by Wizards" in reply and "(“SRD 5.2.1”) by Wizards" in reply


async def test_alone_at_a_table_it_weighs_the_armour_in_the_gear_totals(gm):
    await gm.types("/config systems play:5e")
    await gm.types("/character new name:Bo race:human strength:15 weight:200lb")
    await gm.types("/character edit name:Bo field:armor value:plate")
    added = await gm.types("/gear add item:rope, 500gp units:imperial")
    assert added["Gear carried"] == "80 lb"  # 65 + 5 + 10
    assert (await gm.types("/gear list units:imperial"))["Armour"] == "plate, 65 lb"
    assert (await gm.types("/gear add item:plate units:imperial"))["Gear carried"] == "80 lb"


async def test_a_table_with_one_game_gets_the_answer_without_the_games_name(gm):
    await gm.types("/config systems play:5e")
    await gm.types("/character new name:Pim race:halfling strength:8")
    await gm.types("/gear add item:rope")
    party = await gm.types("/party")
    assert party["Slowest"] == "Pim, at speed 30 ft" and "5e" not in party
    verdict = await gm.types("/carry load:200lb")
    assert "Added" not in verdict and "Push, drag or lift" not in verdict
    assert "Push, drag or lift" in await gm.presses("More")
