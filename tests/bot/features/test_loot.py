"""At 165 lb and Strength 15 a human bears 107.25, 143, 214.5 and 429 lb at speeds 12, 9, 6, 3."""

import asyncio

import pytest

from bot.store.engine.database import StoreUnavailable

BODY = "weight:165lb strength:15 group:crew"


@pytest.fixture(autouse=True)
async def party(player, other):
    await player.types(f"/character new name:Ada {BODY}")
    await other.types(f"/character new name:Bo {BODY}")


async def gear(player, who):
    return await player.types(f"/gear list who:{who} units:imperial")


async def test_coins_are_shared_evenly_where_nobody_is_slowed(player):
    reply = await player.types("/loot treasure:2000gp")
    assert (reply["Left behind"], reply["Party speed"]) == ("nothing", "12, as before")
    assert reply["Ada, Bo"] == "Gold pieces ×1,000 each" and reply.buttons.count("Make change") == 0


async def test_only_one_is_slowed_if_that_is_enough_and_the_price_of_speed_is_told(player):
    reply = await player.types("/loot treasure:2400gp units:imperial")
    assert reply["Party speed"] == "9, down from 12"
    assert reply["Ada"] == "Gold pieces ×1,328 · speed 12 → 9"
    assert reply["Bo"] == "Gold pieces ×1,072"
    assert reply["To keep speed 12"] == "leave Gold pieces ×256 (256 gp, 25.6 lb)"
    assert "within 143 lb" in await player.presses("Why?")


async def test_a_single_thing_does_not_divide(player):
    reply = await player.types("/loot treasure:500lb throne, 10gp units:imperial")
    assert (reply["Left behind"], reply["Party speed"]) == ("Throne (500 lb)", "12, as before")


async def test_a_mule_carries_to_its_limit_and_a_wolf_is_named(player):
    await player.types("/character new name:Dobbin from:mule group:crew")
    await player.types("/character new name:Fang from:wolf group:crew")
    reply = await player.types("/loot treasure:5644gp group:crew")
    assert reply["Dobbin"] == "Gold pieces ×3,500"
    assert reply["Party speed"] == "12, as before"
    assert "Not counted: Fang" in reply and "field:capacity" in reply


async def test_one_who_is_overloaded_takes_nothing(player):
    await player.types("/gear add item:Anvil weight:430lb")
    reply = await player.types("/loot treasure:100gp")
    assert reply["Overloaded already"] == "Ada"
    assert reply["Bo"] == "Gold pieces ×100"
    await player.types("/character new name:Cy weight:1lb strength:3 group:solo")
    await player.types("/gear add item:Anvil weight:430lb who:Cy")
    assert (await player.types("/loot treasure:9gp group:solo"))["Left behind"].startswith("Gold")


async def test_with_no_rule_for_loads_capacity_serves(player, gm):
    await gm.types("/config systems play:ars")
    assert "field:capacity" in await player.types("/loot treasure:100gp")
    assert "no rule for loads" in await player.types("/loot treasure:100gp system:ars")
    await player.types("/character edit name:Ada field:capacity value:6lb")
    assert (await player.types("/loot treasure:100gp"))["Ada"] == "Gold pieces ×60"


async def test_share_out_works_once_and_has_one_undo(player, gm):
    proposal = await player.types("/loot treasure:2000gp")
    assert (await player.presses("Share out", on=proposal)).refused_with("Only a GM, or the owner")
    shared = await gm.presses("Share out", on=proposal)
    assert "already" in await gm.presses("Share out", on=proposal)
    for who in ("Ada", "Bo"):
        assert "Gold pieces ×1,000" in await gear(player, who)
    await gm.presses("Undo", on=shared)
    for who in ("Ada", "Bo"):
        assert "Gold" not in await gear(player, who)


async def test_two_presses_at_once_share_it_once(gm):
    proposal = await gm.types("/loot treasure:200gp")
    replies = await asyncio.gather(*(gm.presses("Share out", on=proposal) for _ in range(2)))
    assert sorted(reply.refused for reply in replies) == [False, True]
    assert "Gold pieces ×100" in await gear(gm, "Ada")


async def test_a_split_that_no_longer_holds_changes_nobody_and_can_be_tried_again(other, gm):
    proposal = await gm.types("/loot treasure:2000gp")
    await other.types("/gear add item:Anvil weight:8lb")
    assert "Bo's load or limit has changed" in await gm.presses("Share out", on=proposal)
    assert "Gold" not in await gear(gm, "Ada")
    await other.types("/gear remove item:Anvil")
    await other.types("/gear add item:Rope weight:7lb")
    assert not (await gm.presses("Share out", on=proposal)).refused


async def test_a_save_that_fails_does_not_use_the_button_up(gm, monkeypatch, caplog):
    async def disk_is_full(*_):
        raise StoreUnavailable("database or disk is full")

    proposal = await gm.types("/loot treasure:200gp")
    with monkeypatch.context() as patch:
        # The last step of the transaction, after the shares are written.
        patch.setattr("bot.store.engine.transactions.Transaction.remember", disk_is_full)
        assert "nothing was saved" in await gm.presses("Share out", on=proposal)
    caplog.clear()
    assert not (await gm.presses("Share out", on=proposal)).refused
    assert "Gold pieces ×100" in await gear(gm, "Ada")


async def test_a_namesake_of_another_weight_is_kept_apart(player):
    await player.types("/character new name:Cy weight:165lb strength:15 group:solo")
    await player.types("/gear add item:Urn weight:1lb who:Cy")
    await player.types("/loot treasure:9lb urn group:solo")
    await player.presses("Share out")
    carried = await gear(player, "Cy")
    assert (carried["Urn"], carried["Urn 2"]) == ("1 lb", "9 lb, packed")


async def test_an_unknown_item_is_corrected(player):
    reply = await player.types("/loot treasure:10gp, longswrod")
    assert "No known weight, so counted as nothing: Longswrod" in reply
    assert "Longsword" in (mended := await player.presses("Longsword")) and not mended.refused


async def test_a_hidden_bearer_makes_it_private(player, other):
    await player.types(f"/character new name:Shade {BODY} hidden:true")
    assert (await player.types("/loot treasure:30gp group:crew")).private
    theirs = await other.types("/loot treasure:30gp group:crew")
    assert not theirs.private and "Shade" not in theirs


async def test_the_longest_list_fits_discord(player, gm, discord):
    treasure = ", ".join(
        f"9 {'x' * 25}{chr(97 + n % 26)}{'yz'[n // 26]} {n + 1}g" for n in range(50)
    )
    proposal = await player.types(f"/loot treasure:{treasure}")
    for button in ("More", "Why?", "Share out"):
        assert not (await gm.presses(button, on=proposal)).refused
    assert discord.violations == []


async def test_a_follower_counts_in_the_party(player):
    await player.types("/character new name:Dobbin from:mule")
    assert "Dobbin" not in await player.types("/loot treasure:300gp")
    await player.types("/character edit name:Dobbin field:follows value:Ada")
    assert (await player.types("/loot treasure:300gp group:party"))["Dobbin"] == "nothing"
    reply = await player.types("/loot treasure:2000gp, 1000cp")  # 1,072 coins each slow nobody
    assert reply["Ada, Bo"] == "1,000 gold, 72 copper each (1,000.72 gp)"
    assert reply["Dobbin"] == "Copper pieces ×856"


async def test_a_bare_weight_is_treasure_unless_it_follows_a_name(player):
    await player.types("/character new name:Moll from:mule group:train")
    for treasure, share in [
        ("40lb", "Treasure"),
        ("1,000gp, 40lb", "Treasure, 1,000 gold"),
        ("statue 40lb", "Statue"),
    ]:
        assert (await player.types(f"/loot treasure:{treasure} group:train"))["Moll"].startswith(
            share
        )


async def test_treasure_may_be_rolled_and_what_was_rolled_is_shared_out(player):
    reply = await player.types("/loot treasure:2d6x100gp")
    half = int(reply["Ada, Bo"].split("×")[1].split()[0])
    assert half in range(100, 601, 50) and f"Rolled {2 * half:,} on 2d6×100." in reply


async def test_the_gold_is_taken_and_the_copper_is_left(player, gm):
    await gm.types("/config systems play:odnd")
    await player.types("/character new name:Cy weight:170lb strength:12 group:solo")
    reply = await player.types("/loot treasure:3000cp, 3000gp group:solo units:imperial")
    assert reply["Cy"].startswith("740 copper, 3,000 gold (3,014.8 gp)")
    assert reply["Left behind"] == "Copper pieces ×2,260 (45.2 gp, 226 lb)"


async def test_what_has_no_known_worth_is_left_last(player):
    reply = await player.types("/loot treasure:9000gp, 400lb idol")
    assert reply["Left behind"].startswith("Gold pieces ×4,420 ")  # of room for 8,580 coins
    assert "No known worth, so left last: Idol" in reply
    assert "No known worth: Idol" in await player.types("/loot treasure:9gp, 4lb idol")


async def test_an_uneven_split_of_coins_offers_change(player, gm):
    for name in ("Cy", "Di", "Ed"):
        await player.types(f"/character new name:{name} {BODY}")
    reply = await gm.types("/loot treasure:7pp, 12gp, 3sp group:crew")
    assert "Platinum pieces ×2 each" in reply and "(14.1 gp)" in reply and "16.46 gp each" in reply
    changed = await gm.presses("Make change")
    assert changed["Ada, Bo, Cy, Di, Ed"] == (
        "1 platinum, 6 gold, 4 silver, 6 copper each (16.46 gp)"
    )
    await gm.presses("Share out", on=changed)
    assert "Copper pieces ×6" in await gear(gm, "Ed")


async def test_a_magic_bag_is_filled_unless_it_was_left_somewhere(player, gm):
    await player.types("/gear add item:bag of holding")
    proposal = await gm.types("/loot treasure:6000gp")
    assert proposal["Party speed"] == "12, as before"
    assert proposal["Bo"] == "Gold pieces ×1,072"
    assert proposal["Ada"].lower() == "gold pieces ×4,928 in bag of holding"
    await player.types("/gear move item:bag of holding to:the inn")
    assert "Ada's load or limit has changed" in await gm.presses("Share out", on=proposal)
    assert (await gm.types("/loot treasure:6000gp"))["Party speed"] == "3, down from 12"
    await player.types("/gear move item:bag of holding to:self")
    assert "4,928 in Bag" in (await gm.presses("Share out", on=proposal))["Ada"]


@pytest.mark.parametrize("is_saved", [False, True])
async def test_a_cart_takes_what_its_animal_can_draw(player, gm, is_saved):
    await gm.types("/config systems play:5e")
    await player.types("/character new name:Moll from:mule group:train")
    if is_saved:
        await player.types("/character new name:Dray from:cart weight:200lb group:train")
        await player.types("/character edit name:Dray field:follows value:Moll")
    else:
        await player.types("/gear add item:cart who:Moll")
    # A mule draws 5 × 420 lb, of which the cart is 200.
    reply = await player.types("/loot treasure:100000gp group:train")
    assert reply["Moll"] == f"Gold pieces ×95,000 in {'Dray' if is_saved else 'Cart'}"
    assert "×95,000" in (await player.presses("Share out"))["Dray" if is_saved else "Moll"]
