"""The party's store: a cart that the player owns, and that another player uses."""

import json

import pytest

from tests.bot.features.campaigns.conftest import does

NOT_YOURS = "Only its owner, Player, or a GM"


@pytest.fixture(autouse=True)
async def cart(player, other):
    await does(player, "/character new name:Cart from:cart shared:yes group:camp")
    await does(player, "/gear add item:5 torches who:Cart")
    await does(other, "/character new name:Bo height:180cm weight:80kg strength:12")
    await does(other, "/gear add item:2 daggers")


async def exported(user):
    [file] = (await does(user, "/character export everyone:true")).files
    return {character["name"]: character for character in json.loads(file.data)["characters"]}


async def held(user, name):
    gear = (await exported(user))[name]["sheet"].get("gear", ())
    return {item["name"]: item["quantity"] for item in gear}


async def test_anyone_puts_things_in_and_takes_them_out_with_no_offer(other):
    await does(other, "/gear give item:1 dagger to:Cart")
    await does(other, "/gear give item:2 torches who:Cart to:Bo")
    await does(other, "/gear add item:sack who:Cart")
    await does(other, "/gear move item:dagger to:sack who:Cart")
    assert await held(other, "Cart") == {"Torch": 3, "Dagger": 1, "Sack": 1}
    assert await held(other, "Bo") == {"Dagger": 1, "Torch": 2}
    assert "Other: Gave away" in await does(other, "/character history name:Cart")
    for line in ("/character undo", "/character undo name:Cart") * 2:
        await does(other, line)
    assert (await held(other, "Cart"), await held(other, "Bo")) == ({"Torch": 5}, {"Dagger": 2})


@pytest.mark.parametrize(
    "line",
    [
        "/gear remove item:torch who:Cart",
        "/gear equip item:torch who:Cart equipped:false",
        "/gear give item:torch who:Cart to:Ada",
        "/character undo name:Cart",
        "/character edit name:Cart field:shared value:no",
        "/character edit name:Cart, Bo field:group value:mine",
        "/character edit name:Cart field:weight value:1kg",
        "/character resize name:Cart scale:x2",
        "/character rename name:Cart to:Mine",
        "/character give name:Cart to:@9",
        "/character delete name:Cart",
        "/character delete group:camp",
        "/ars skill add skill:Ride who:Cart",
    ],
)
async def test_all_else_is_for_its_owner(player, other, line):
    await does(player, "/character new name:Ada weight:60kg")
    before = await exported(other)
    assert (await other.types(line)).refused_with(NOT_YOURS)
    assert await exported(other) == before


async def test_one_player_cannot_undo_another(other, join):
    for line in ("/gear add item:rope who:Cart", "/gear give item:dagger to:Cart"):
        reply = await does(other, line)
        assert (await join("Third").presses("Undo", on=reply)).refused_with(NOT_YOURS)


@pytest.mark.parametrize("field", ["shared value:no", "hidden value:yes"])
async def test_sharing_ends_until_that_is_undone(player, other, field):
    added = await does(other, "/gear add item:rope who:Cart")
    assert (await does(player, f"/character edit name:Cart field:{field}"))["Shared"] == "no"
    assert "shared" not in (await exported(player))["Cart"]
    assert (await other.types("/gear add item:rope who:Cart")).refused
    assert (await other.presses("Undo", on=added)).refused
    await does(player, "/character undo")
    assert not (await other.presses("Undo", on=added)).refused


async def test_a_hidden_character_cannot_be_shared(player):
    cause = "cannot be both hidden and shared"
    assert (await player.types("/character new from:chest hidden:yes shared:yes")).refused_with(
        cause
    )
    await does(player, "/character new from:chest hidden:yes")
    edit = "/character edit name:Chest field:shared value:yes"
    assert (await player.types(edit)).refused_with(cause)


async def test_copies_and_foes_are_not_shared(gm):
    await does(gm, "/character new name:Copy from:Cart")
    await does(gm, "/encounter new foes:2 Cart")
    found = await exported(gm)
    assert len(found) == 5
    assert [name for name in found if found[name].get("shared")] == ["Cart"]


async def test_a_saved_chest_holds_what_a_chest_holds(player, other):
    saved = await does(player, "/character new name:Box from:chest shared:yes units:imperial")
    # The edition in play gives a chest only a volume, so this is the other one's figure.
    assert saved["Capacity"] == "about 300 lb"
    await does(other, "/gear add item:290lb statue who:Box")
    await does(other, "/units display:imperial")
    assert (await other.types("/gear add item:11lb idol who:Box")).refused_with("room for 10 lb")


async def test_it_does_not_become_the_active_character(player):
    assert (await player.types("/character show")).refused_with("no active character")


async def test_suggestions_offer_it_only_where_it_can_be_used(other):
    async def offers(line):
        return any("Cart" in choice.name for choice in await other.completes(line))

    for line in ("/gear add who:Ca", "/gear move who:Ca", "/gear give who:Ca", "/gear give to:Ca"):
        assert await offers(line), line
    assert not await offers("/gear remove who:Ca")


@pytest.mark.parametrize(
    "line", ["/character delete name:Cart", "/character delete group:camp", "/privacy forget"]
)
async def test_it_is_offered_to_the_table_before_it_goes(player, other, line):
    warning = await does(player, line)
    assert "Cart is shared, and holds other people's things" in warning
    offer = await player.presses("Hand over Cart")
    assert not offer.private
    assert (await player.presses("Accept", on=offer)).refused_with("yours already")
    assert (await other.presses("Accept", on=offer))["Owner"] == "Other"
    going_on = await player.presses(
        "Delete anyway" if "delete" in line else "Erase everything", on=warning
    )
    assert going_on.refused_with("Only its owner, Other") == ("delete" in line)
    assert await held(other, "Cart") == {"Torch": 5}


@pytest.mark.parametrize("what", ["name:Cart", "group:camp"])
async def test_it_can_be_deleted_anyway(player, other, what):
    await does(player, f"/character delete {what}")
    assert (await player.presses("Delete anyway"))["Deleted"] == "Cart"
    assert (await other.types("/character undo name:Cart")).refused
    await player.presses("Undo")
    await does(other, "/gear add item:rope who:Cart")


async def test_an_empty_one_is_deleted_at_once(player):
    await does(player, "/gear remove item:torch who:Cart")
    assert (await does(player, "/character delete name:Cart"))["Deleted"] == "Cart"


async def test_forgetting_names_a_store_in_another_server(discord, player, stranger):
    elsewhere = discord.player(player.user_id, server_id=stranger.server_id)
    warning = await does(elsewhere, "/privacy forget")
    assert "Cart is shared" in warning and "Hand over Cart" not in warning.buttons


async def test_what_a_forgotten_player_put_in_stays(player, other):
    await does(other, "/gear give item:dagger to:Cart")
    await does(other, "/privacy forget")
    await other.presses("Erase everything")
    assert await held(player, "Cart") == {"Torch": 5, "Dagger": 2}
    assert "a former user: Got" in await does(player, "/character history name:Cart")
