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
