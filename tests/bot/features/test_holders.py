"""Checks /carry for bearers that are no creature. The figures are the SRDs'."""

import pytest

from rules.core.tables import read_table
from rules.srd5 import bearers


async def carry(gm, who, load):
    return await gm.types(f"/carry who:{who} load:{load} units:imperial")


async def play(gm, edition):
    assert not (await gm.types(f"/config ruling name:5e-edition value:{edition}")).refused


@pytest.mark.parametrize(
    ("who", "load", "verdict", "spare"),
    [
        ("bag of holding", "25000gp", "yes", "0 lb"),
        ("a bag of holding", "halfling 40lb", "yes", "460 lb, about 63.4 cu ft"),
        ("my backpack", "2000gp", "no, 10 lb too much", None),
        ("2 sacks", "50lb", "yes", "10 lb"),
        ("rowboat", "3 dwarves", "yes", "1 place"),
        ("boat", "5 dwarves", "no, that needs 5 places, and it has 4", None),
        ("rowboat", "ogre", "no, Ogre is Large, over Medium", None),
        ("rowboat", "900lb", "the rules give no limit for that", None),
        ("keelboat", "6 humans, 900lb", "yes", "100 lb, 1 place"),
        ("Tenser's floating disk", "goliath 330lb", "yes", "170 lb"),
        ("mage hand", "longsword", "yes", "7 lb"),
        ("4x6 flying carpet", "400lb", "yes, flying 60 ft", "0 lb"),
        ("carpet of flying (4 x 6 ft)", "401lb", "yes, flying 30 ft (half speed)", "399 lb"),
        ("quiver", "21 arrows", "no, 1 × arrow too many", None),
        ("secret chest", "cat", "no, it takes only objects", None),
        ("barrel", "human 400lb", "no, it fills about 6.4 cu ft of 4 cu ft", None),
        (
            "efficient quiver",
            "longbow, anvil",
            "the rules give no limit for that",
            "5 × bow/staff/spear",
        ),
        ("holds 500lb", "501lb", "no, 1 lb too much", None),
    ],
)
async def test_a_holder_answers(gm, who, load, verdict, spare):
    reply = await carry(gm, who, load)
    assert reply["Carry"] == verdict
    assert reply["To spare"] == spare if spare else "To spare" not in reply


@pytest.mark.parametrize(
    ("who", "load", "old", "new"),
    [
        ("levitate", "ogre", "no", "yes"),
        ("levitate", "501lb", "no", "no"),
        ("telekinesis", "2000lb", "no", "yes, if it is Huge"),
        ("handy haversack", "200lb", "no", "yes"),
        ("handy haversack", "dwarf 100lb", "no, one piece", "yes"),
    ],
)
async def test_the_edition_decides(gm, who, load, old, new):
    assert (await carry(gm, who, load))["Carry"].startswith(new)
    await play(gm, "5.1")
    assert (await carry(gm, who, load))["Carry"].startswith(old)
    assert "SRD 5.1 lacks it" in await carry(gm, "airship", load)


@pytest.mark.parametrize("edition", ["5.1", "5.2"])
async def test_every_row_answers_at_its_limit(gm, edition):
    await play(gm, edition)
    for row in read_table(bearers.__file__, "limits.csv"):
        if row["edition"] in ("", edition) and not row["lift_times"]:
            who = f"{row['name']} {row['form']}"
            if not row["limit_lb"]:
                assert f"SRD {edition}" in await carry(gm, who, "dwarf"), who
                continue
            over = await carry(gm, who, f"{float(row['limit_lb']) + 2}lb")
            assert over["Carry"].replace("about ", "").startswith("no, 2 lb too much"), who


async def test_each_size_of_carpet_answers(gm):
    reply = await carry(gm, "flying carpet", "500lb")
    assert reply["3 x 5 ft"] == "no, 100 lb too much"
    assert reply["6 x 9 ft"] == "yes, flying 30 ft, 300 lb to spare"


async def test_a_block_and_tackle_lifts_four_times_as_much(gm):
    reply = await gm.types("/carry strength:12 load:1000lb, with block and tackle units:imperial")
    assert (reply["Carry"], reply["Limit"]) == ("yes", "1,440 lb")
    assert "needs someone to haul" in await carry(gm, "block and tackle", "5lb")


async def test_a_cart_takes_what_its_team_draws(gm):
    # A mule draws 5 × 420 lb, and the cart weighs 200.
    assert (await carry(gm, "cart", "1000lb"))["Behind a mule"].endswith("900 lb to spare")
    assert (await carry(gm, "mule, cart", "1901lb"))["Draw"] == "no, but only just"
    assert (await carry(gm, "mule, cart", "1950lb"))["Draw"].endswith(" 50 lb too much")


async def test_a_saved_chest_counts_what_is_in_it(gm):
    await play(gm, "5.1")
    await gm.types("/character new name:Chest")
    await gm.types("/gear add item:5000gp")
    assert (await carry(gm, "Chest", "50lb"))["To spare"] == "150 lb"


async def test_another_table_is_told_whose_rule_it_is(gm):
    assert not (await gm.types("/config systems play:ars")).refused
    assert "Fifth edition (SRD 5.2)" in await carry(gm, "mage hand", "5lb")


async def test_other_commands_point_to_carry(gm):
    assert "/carry who:levitate" in await gm.types("/size who:levitate")


async def test_holders_are_suggested(gm):
    assert "Floating disk" in str(await gm.completes("/carry who:tenser"))


@pytest.mark.parametrize(
    ("who", "load", "fits"),
    [
        ("portable hole", "6 ft stone cube", True),
        ("portable hole", "7 ft stone cube", False),
        ("jug", "1 gallon of water", True),
        ("jug", "2 gallons of water", False),
        ("barrel", "40 gallons of water", True),
        ("barrel", "41 gallons of water", False),
    ],
)
async def test_a_known_volume_is_checked(gm, who, load, fits):
    verdict = (await carry(gm, who, load))["Carry"]
    assert verdict == "yes" if fits else verdict.startswith("no, it fills about")


@pytest.mark.parametrize(
    ("who", "load", "verdict"),
    [
        ("backpack", "ladder", "no, Ladder is about 10 ft long"),
        ("bag of holding", "ladder", "yes, if what is about 10 ft long may stick out"),
        ("backpack", "rope", "yes"),
        ("levitate", "dead dwarf 150lb", "yes"),
        ("levitate", "dead ogre 600lb", "no, 100 lb too much"),
        ("levitate", "unconscious ogre", "yes"),
        ("holds 500lb", "400lb mule with 2 barrels", "no, 40 lb too much"),
    ],
)
async def test_length_death_and_counted_gear_matter(gm, who, load, verdict):
    await gm.types("/config systems play:5e")
    assert (await carry(gm, who, load))["Carry"] == verdict


async def test_a_young_flier_flies_with_the_strength_beside_its_name(gm):
    await gm.types("/config systems play:5e")
    reply = await gm.types("/carry who:young griffon with str 12 units:imperial")
    assert "about 80 ft flying" in reply and "180 lb" in reply


async def test_each_part_of_a_mixed_load_goes_by_its_own_limit(gm):
    await play(gm, "5.2")
    reply = await carry(gm, "levitate", "ogre, 600lb")
    assert (reply["Creatures"], reply["Objects"]) == ("yes", "no, 100 lb too much")
    assert (await carry(gm, "iron bands", "ogre, anvil"))["Carry"] == "no, it takes only creatures"
