import pytest

IN_POUNDS = " units:imperial"


@pytest.fixture
async def ada(player):
    """The worked case: 107.25, 143, 214.5 and 429 lb, with 49.5 lb of chain mail on."""
    await player.types("/character new name:Ada weight:165lb")
    await player.types("/character edit name:Ada field:strength value:15")
    await player.types("/character edit name:Ada field:armor value:chain")


@pytest.mark.parametrize(
    ("load", "answer"),
    [
        ("57.75lb", "yes, at speed 12"),
        ("578gp", "yes, at speed 9"),
        ("100lb statue, 2 x 30lb", "yes, at speed 6"),
        ("389.5lb", "no, 10 lb too much"),
    ],
)
async def test_speed_under_a_load(ada, player, load, answer):
    assert (await player.types(f"/carry load:{load}{IN_POUNDS}"))["OD&D"] == answer


async def test_a_fallen_friend_weighs_their_armour_too(ada, player):
    ask = "/carry who:mule load:the fallen Ada, "
    # 350 lb, less 165 and 49.5.
    assert (await player.types(ask + "1355gp"))["OD&D"] == "yes"
    assert (await player.types(ask + "1356gp"))["OD&D"].startswith("no")


async def test_a_weight_after_a_comma_is_not_the_creatures(player):
    reply = await player.types(f"/carry who:mule load:dwarf 100lb, 40lb{IN_POUNDS}")
    assert reply["Load"] == "140 lb"
    assert "too much" in await player.types("/carry who:mule load:horse, 40lb")
    reply = await player.types(f"/carry who:mule load:10 lb 4 oz, 12oz{IN_POUNDS}")
    assert reply["Load"] == "11 lb"


async def test_the_mule_takes_what_would_slow_the_others(ada, player):
    reply = await player.types(f"/carry load:440lb who:Ada, mule{IN_POUNDS}")
    assert (reply["Ada"], reply["Mule"]) == ("90 lb, at speed 9", "350 lb")


async def test_a_hidden_load_is_private_and_unknown_to_players(gm, player):
    await gm.types("/character new name:Lurker weight:90kg hidden:true")
    for command in ("/carry", "/carry system:odnd"):
        assert (await gm.types(f"{command} load:Lurker, rope who:mule")).private
        assert (await player.types(f"{command} load:Lurker who:mule")).refused_with(
            "no item or creature"
        )


async def test_capacity_answers_where_no_game_does(gm, player):
    await gm.types("/config systems play:odnd")
    await player.types("/character new name:Rex from:wolf")
    assert "field:capacity" in await player.types("/carry load:5kg")
    await player.types("/character edit name:Rex field:capacity value:20kg")
    assert (await player.types("/carry load:25kg"))["Carry"] == "no, 5 kg too much"


async def test_a_misspelt_entry_is_named_and_not_dropped(player):
    reply = await player.types("/carry load:dwraf, 800gp who:mule")
    assert reply.refused_with("no item or creature called")
    assert "Did you mean" in reply


async def test_odnd_carry_answers_for_a_pack_animal(ada, player):
    reply = await player.types("/carry system:odnd who:draft horse load:Ada, 2000gp")
    assert reply["Coins to spare"] == "355"  # 4,500 less 1,650, 495 and 2,000


async def test_a_weight_with_a_note_is_still_that_weight(player):
    reply = await player.types("/carry system:odnd who:mule load:800gp (all told)")
    assert reply["Coins to spare"] == "2,700"
    assert "all told" in reply


async def test_a_missing_strength_is_asked_for_and_can_be_typed(player):
    ask = f"/carry who:firbolg load:100lb{IN_POUNDS}"
    refusal = await player.types(ask)
    assert refusal.refused and "`strength:10`" in refusal and "capacity" not in refusal
    # Fifth edition: 15 lb for each point, doubled by Powerful Build.
    assert "360 lb" in (await player.types(f"{ask} strength:12"))["Capacity"]


async def test_loot_asks_for_the_strength_that_then_lets_it_answer(player):
    await player.types("/character new name:Brenna from:dwarf")
    advice = "/character edit name:Brenna field:strength value:10"
    assert advice in await player.types("/loot treasure:300gp")
    await player.types(advice)
    assert "Share out" in (await player.types("/loot treasure:300gp")).buttons


@pytest.mark.parametrize(("typed", "odnd", "fifth"), [("x2", 858, 450), ("100lb", 100, 100)])
async def test_a_set_capacity_overrules_both_games(ada, player, typed, odnd, fifth):
    await player.types(f"/character edit name:Ada field:capacity value:{typed}")
    reply = await player.types(f"/carry load:1000lb{IN_POUNDS}")
    # She wears 49.5 lb of chain mail in the one game, and 55 lb in the other.
    assert reply["OD&D"] == f"no, {1000 + 49.5 - odnd} lb too much"
    assert reply["Fifth edition"] == f"no, {1000 + 55 - fifth} lb too much"


async def test_with_no_load_it_gives_the_limits_and_what_is_left(ada, player):
    reply = await player.types(f"/carry{IN_POUNDS}")
    odnd, fifth = reply.section("OD&D"), reply.section("Fifth edition")
    assert (odnd["To spare"], odnd["Capacity"]) == ("379.5 lb at most", "429 lb")
    assert (fifth["To spare"], fifth["Capacity"]) == ("170 lb", "225 lb")
    team = await player.types(f"/carry who:Ada, mule system:odnd{IN_POUNDS}")
    assert team["To spare together"] == "729.5 lb"


async def test_a_typed_weight_is_nobody_saved_and_other_options_change_the_character(ada, player):
    typed = await player.types(f"/carry weight:100lb strength:3 system:odnd{IN_POUNDS}")
    assert typed["Capacity"] == "100 lb" and "Ada" not in typed
    assert (await player.types(f"/carry size:Large system:5e{IN_POUNDS}"))["Capacity"] == "450 lb"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("size:Large system:odnd", "Leave `size` out"),
        ("system:basis", "no rule for loads"),
        ("who:wolf system:odnd", "no column for"),
        ("load:Ada", "Nobody can carry themselves"),
    ],
)
async def test_what_cannot_be_answered_says_why(ada, player, options, cause):
    assert (await player.types(f"/carry {options}")).refused_with(cause)


async def test_a_creature_with_a_wing_gone_does_not_fly(gm):
    await gm.types("/character new name:Gale from:griffon")
    assert (await gm.types("/carry load:5lb"))["Carry"].endswith("80 ft flying, 30 ft walking")
    await gm.types("/ars hit target:Gale part:left wing damage:30")
    assert (await gm.types("/carry load:5lb"))["Carry"].endswith("speed 30 ft (too wounded to fly)")


async def test_loot_gives_nothing_new_to_a_full_gear_list(ada, player, other):
    for batch in range(25):
        pebbles = ", ".join(f"stone{chr(97 + batch)}{chr(97 + at)} 1g" for at in range(20))
        await player.types(f"/gear add item:{pebbles}")
    assert (await player.types("/loot treasure:10gp")).refused_with("gear list has room")
    await other.types("/character new name:Bo weight:150lb strength:10")
    plan = await player.types("/loot treasure:10gp")
    assert "×10" in plan["Bo"] and "full gear list: Ada" in plan


async def test_a_bearer_past_every_limit_neither_drags_nor_draws(player):
    await player.types("/character new name:Moll from:mule")
    await player.types("/gear add item:rock 900lb")  # It drags 840 lb, and draws 2,100 lb.
    reply = await player.types(f"/carry load:10lb system:5e{IN_POUNDS}")
    assert reply["Drag or lift"] == "no, 70 lb too much"
    assert (await player.types("/carry load:wagon"))["Draw"] == "no, with a bearer that cannot move"


async def test_alike_bearers_share_a_line(player):
    reply = await player.types(f"/carry who:30 wolves load:300lb{IN_POUNDS}")
    assert reply["Each of Wolf 1–30"] == "10 lb"
