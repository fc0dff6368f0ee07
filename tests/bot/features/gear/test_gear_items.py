"""Lists of items, several bearers, gear made to size, and hand-overs."""

import pytest

from rules.basis.classes import CLASSES


@pytest.fixture(autouse=True)
async def crew(player, other):
    await player.types("/character new name:Ada height:170cm weight:60kg group:crew")
    await player.types("/character new name:Cy height:172cm weight:70kg group:crew")
    await other.types("/character new name:Bo height:171cm weight:80kg")


@pytest.fixture
def loads(gm):
    async def loads(*names):
        return [(await gm.types(f"/gear list who:{name}"))["Gear carried"] for name in names]

    return loads


async def test_several_get_a_list_with_one_undo(player, loads):
    added = await player.types("/gear add item:idol 2kg, 3 jars 1kg each who:crew")
    assert await loads("Ada", "Cy") == ["5 kg", "5 kg"]
    await player.presses("Undo", on=added)
    assert await loads("Ada", "Cy") == ["0 kg", "0 kg"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/gear add item:rope who:Ada, Bo", "belongs to Other"),
        ("/gear add item:Mount Everest", "past the limit"),
        ("/gear remove item:idol who:crew", "Cy has no item"),
        ("/gear remove item:idol, rope", "Ada has no item"),
        ("/gear give item:idol, rope to:Cy", "Ada has no item"),
        ("/gear give item:2 idols to:Cy", "not 2"),
        ("/gear give item:idol to:Ada", "is the giver"),
    ],
)
async def test_all_or_nothing(player, loads, line, cause):
    await player.types("/gear add item:idol 2kg")
    assert (await player.types(line)).refused_with(cause)
    assert await loads("Ada", "Cy", "Bo") == ["2 kg", "0 kg", "0 kg"]


async def test_what_is_carried_keeps_its_weight_and_its_name(player, loads):
    await player.types("/gear add item:Torches weight:1kg")
    await player.types("/gear add item:2 cups, a jug and tea weight:10kg")
    await player.types("/gear add item:Gold weight:100g")
    await player.types("/gear add item:3 torches, a torch, 9gp")
    await player.types("/gear add item:2 cups, a jug and tea")
    assert await loads("Ada") == ["25.5 kg"]  # the 9 coins are counted, at 10 to the pound
    await player.types("/gear remove item:a torch, gold, gold pieces")
    assert await loads("Ada") == ["24 kg"]


async def test_quantity_stands_in_for_a_bundle(player):
    assert (await player.types("/gear add item:arrows quantity:7"))["Added"].startswith("Arrow ×7,")


async def test_made_to_size_applies_once_and_spares_coins(player, loads):
    assert "Made to size" not in (await player.types("/gear add item:rope")).buttons
    await player.types("/character new name:Pip height:95cm")
    assert "Made to size" not in (await player.types("/gear add item:1gp who:Pip")).buttons
    await player.types("/gear remove item:gold who:Pip")
    added = await player.types("/gear add item:idol 100kg, 10gp who:Pip")
    await player.presses("Made to size", on=added)
    assert (await player.presses("Made to size", on=added)).refused_with("made to size already")
    listed = await player.types("/gear list who:Pip")
    remade = await player.types("/basis gear weight:100kg who:Pip")
    assert remade["Weight"] == listed["Idol"]
    assert listed["Idol"] != "100 kg" and listed["Gold pieces ×10"] == "454 g"


async def test_gear_made_for_any_class_can_be_read_back(player):
    for number, row in CLASSES.items():
        await player.types(f"/character new name:C{number} height:{float(row.middle):.4f}m")
        added = await player.types(f"/gear add item:arrows, plate who:C{number}")
        if "Made to size" in added.buttons:
            await player.presses("Made to size", on=added)
        assert "Arrow ×20" in await player.types(f"/gear list who:C{number}")


async def test_no_basis_no_made_to_size(player, gm):
    await gm.types("/config systems play:odnd")
    await player.types("/character new name:Pip height:95cm")
    assert "Made to size" not in (await player.types("/gear add item:rope who:Pip")).buttons


@pytest.mark.parametrize("undo", ["name:Ada", "name:Cy", ""])
async def test_any_undo_takes_back_both_sides(player, loads, undo):
    await player.types("/gear add item:3 idols 2kg")
    await player.types("/gear give item:idol to:Cy quantity:2")
    assert await loads("Ada", "Cy") == ["2 kg", "4 kg"]
    await player.types(f"/character undo {undo}")
    assert await loads("Ada", "Cy") == ["6 kg", "0 kg"]


async def test_no_undo_once_it_is_passed_on(player, gm, loads):
    added = await player.types("/gear add item:idol 2kg")
    given = await player.types("/gear give item:idol to:Cy")
    await gm.types("/gear give item:idol who:Cy to:Bo")
    for reply in added, given:
        assert (await player.presses("Undo", on=reply)).refused_with("a later change stands")
    assert await loads("Ada", "Cy", "Bo") == ["0 kg", "0 kg", "2 kg"]


async def test_a_name_clash_keeps_both_weights(player):
    await player.types("/gear add item:2 idols 2kg")
    await player.types("/gear add item:idol 7kg who:Cy")
    for _ in range(2):
        assert "Idol 2" in await player.types("/gear give item:an idol to:Cy")
    listed = await player.types("/gear list who:Cy")
    assert (listed["Idol"], listed["Idol 2 ×2"]) == ("7 kg", "4 kg")


async def test_an_offer_is_accepted_once_and_undone_by_its_receiver(player, other, loads):
    await player.types("/gear add item:3 idols 2kg")
    offer = await player.types("/gear give item:1 idol to:Bo")
    assert await loads("Ada", "Bo") == ["6 kg", "0 kg"]
    accepted = await other.presses("Accept", on=offer)
    assert (await other.presses("Accept", on=offer)).refused_with("That reply is closed")
    assert (await player.presses("Undo", on=accepted)).refused_with("belongs to Other")
    assert (await player.types("/character undo name:Ada")).refused_with("belongs to Other")
    assert await loads("Ada", "Bo") == ["4 kg", "2 kg"]
    await other.presses("Undo", on=accepted)
    assert await loads("Ada", "Bo") == ["6 kg", "0 kg"]


@pytest.mark.parametrize(
    ("meanwhile", "cause"),
    [
        (["/gear remove item:idol"], "no longer has that much"),
        (["/gear remove item:idol", "/gear add item:idol 9kg"], "changed its weight"),
        (["/character delete name:Ada"], "is not here"),
        (["/character edit name:Ada field:hidden value:yes"], "is not here"),
    ],
)
async def test_a_stale_offer_moves_nothing(player, other, loads, meanwhile, cause):
    await player.types("/gear add item:idol 2kg")
    offer = await player.types("/gear give item:idol to:Bo")
    for line in meanwhile:
        assert not (await player.types(line)).refused
    assert (await other.presses("Accept", on=offer)).refused_with(cause)
    assert await loads("Bo") == ["0 kg"]


async def test_a_declined_offer_is_closed_and_a_hidden_giver_makes_none(player, other):
    await player.types("/gear add item:idol 2kg")
    offer = await player.types("/gear give item:idol to:Bo")
    await player.presses("Decline", on=offer)
    assert (await other.presses("Accept", on=offer)).refused_with("That reply is closed")
    await player.types("/character edit name:Ada field:hidden value:yes")
    assert (await player.types("/gear give item:idol to:Bo")).refused_with("Ada is hidden")


async def test_fifty_long_names_fit_one_reply(player):
    items = ", ".join(f"{'x' * 28}{number} 1kg" for number in range(50))
    assert (await player.types(f"/gear add item:{items}"))["Gear carried"] == "50 kg"


async def test_everything_is_given_or_removed_at_once(player):
    await player.types("/character new name:Moll from:mule")
    await player.types("/character new name:Wat weight:70kg")
    await player.types("/gear add item:rope, 3 torches who:Wat")
    await player.types("/gear give item:everything who:Wat to:Moll")
    assert "Wat has no gear" in await player.types("/gear remove item:all who:Wat")
    removed = await player.types("/gear remove item:All who:Moll")
    assert removed["Removed"] == "Rope, Torch ×3"
