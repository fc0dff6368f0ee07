async def test_rolled_hirelings_follow_their_employer(player):
    await player.types("/character new name:Ada race:elf strength:11")
    await player.types("/roll odnd count:2 name:Porter follows:Ada")
    await player.presses("Save all")
    assert "Porter 2, with Ada" in await player.types("/party")


async def test_a_small_sack_holds_fifty_coins(gm):
    await gm.types("/config systems play:odnd")
    assert (await gm.types("/carry who:small sack load:50gp"))["Carry"] == "yes"
    reply = await gm.types("/carry who:small sack load:60gp units:imperial")
    assert reply["Carry"] == "no, 1 lb too much"
    assert "Fifth edition" not in reply.title
    reply = await gm.types("/carry who:3 small sacks load:160gp units:imperial")
    assert reply["Carry"] == "no, 1 lb too much"


async def test_a_typed_limit_of_a_cart_is_credited_to_no_game(gm):
    await gm.types("/character new name:Wain from:cart")
    await gm.types("/character edit name:Wain field:capacity value:600lb")
    assert (await gm.types("/carry who:Wain")).title == "What Wain takes"


async def with_a_mule_and_cart(gm):
    await gm.types("/config systems play:odnd")
    await gm.types("/character new name:Ada race:elf strength:11 weight:120lb")
    await gm.types("/character new name:Moll from:mule follows:Ada")
    await gm.types("/character new name:Wain from:cart follows:Moll")


async def test_a_cart_without_a_limit_is_drawn_and_not_carried(gm):
    await with_a_mule_and_cart(gm)
    for asked in "who:Wain load:300lb", "who:Moll, Wain load:300lb", "who:mule load:cart, 300lb":
        reply = await gm.types(f"/carry {asked} units:imperial")
        assert "GM decides" in reply["Draw"] and "Carry" not in reply
        assert reply["Drawn"].endswith("500 lb")  # A cart weighs 200 lb.


async def test_a_saved_small_sack_holds_fifty_coins(gm):
    await gm.types("/config systems play:odnd")
    await gm.types("/character new name:Poke from:small sack")
    reply = await gm.types("/carry who:Poke load:60gp units:imperial")
    assert reply["Carry"] == "no, 1 lb too much" and "Fifth edition" not in reply.title


async def test_gear_for_the_party_skips_its_animals_and_vehicles(gm):
    await with_a_mule_and_cart(gm)
    await gm.types("/character new name:Porter from:human follows:Ada")
    reply = await gm.types("/gear add item:sword who:party")
    assert "Ada" in reply and "Porter" in reply and "were left out" in reply
    assert "Moll" not in reply and "Wain" not in reply
    assert "Sword" not in await gm.types("/gear list who:Moll")
    named = await gm.types("/gear add item:rope who:party, Moll")
    assert "Moll" in named and "Wain" not in named
    assert "Rope" in await gm.types("/gear list who:Moll")


async def test_spare_coins_are_worded_alike_and_one_coin_is_singular(gm):
    await with_a_mule_and_cart(gm)
    assert "GP" not in await gm.types("/party")
    assert (await gm.types("/carry load:1 gold")).title == "Can Ada carry 1 gold piece?"
