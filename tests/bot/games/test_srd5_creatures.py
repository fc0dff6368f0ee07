"""Speeds, immunity, peoples, sizes and set capacities. Expected values are from the books."""

import pytest

LB = " units:imperial"


async def size(player, who):
    return (await player.types(f"/size who:{who} system:5e"))["Size"]


@pytest.mark.parametrize(
    "target", ["ghost", "wraith", "swarm of rats", "air elemental", "banshee", "swarm"]
)
async def test_some_cannot_be_grappled_or_dragged(player, target):
    reply = await player.types(f"/5e matchup attacker:human target:{target}")
    assert reply["Grapple"].startswith("no (target immune)")
    assert reply["Drag"].startswith("no (target immune)")
    assert reply["Shove"].startswith("yes")
    assert "immune" in await player.types(f"/5e matchup attacker:human target:ogre, {target}")
    assert "immune" in await player.types(f"/compare first:human second:{target} system:5e")


async def test_every_speed_is_named_and_slowed_alike(player, gm):
    ask = "/carry who:giant eagle load:"
    assert (await player.types(ask + "halfling"))["Carry"] == (
        "yes, at speed 80 ft flying, 10 ft walking"
    )
    drag = (await player.types("/5e matchup attacker:giant shark target:orca"))["Drag"]
    assert drag.startswith("30 ft swimming, 2 ft walking")
    assert (await player.types("/carry system:5e who:bulette"))["Speed"] == (
        "40 ft walking, 40 ft burrowing"
    )
    await gm.types("/config ruling name:5e-encumbrance value:variant")
    # Strength 16 and Large: encumbered over 160 lb, and heavily over 320.
    assert (await player.types(ask + "161lb"))["Carry"] == "yes, at speed 70 ft flying (encumbered)"
    assert "speed 60 ft flying (heavily" in (await player.types(ask + "321lb"))["Carry"]


async def test_the_party_and_its_loot_go_on_foot(player):
    await player.types("/character new name:Gale from:giant eagle")
    assert (await player.types("/party"))["Slowest in Fifth edition"] == "Gale, at speed 10 ft"
    assert (await player.types("/loot treasure:100gp"))["Party speed"] == "10 ft, as before"


@pytest.mark.parametrize(
    ("who", "printed"),
    [
        *[(name, "Large") for name in ("beholder", "umber hulk", "cow", "giant fly", "minotaur")],
        ("werewolf hybrid form", "Large"),
        ("werewolf", "Medium"),
        ("velociraptor", "Tiny"),
        ("snake", "about Small"),
        ("gorilla", "about Medium"),
        ("ooze", "about Medium"),
        ("fairy", "about Tiny"),
    ],
)
async def test_a_size_is_printed_or_fits_length_and_weight(player, who, printed):
    assert await size(player, who) == printed


@pytest.mark.parametrize(
    ("made", "pounds", "feet"),
    [
        ("race:firbolg", 300, 30),
        ("from:loxodon", 300, 30),
        ("race:bugbear", 300, 30),
        ("race:bugbear height:7ft weight:300lb", 300, 30),
        ("from:bugbear", 150, 30),
        ("race:bugbear warrior", 150, 30),
        ("race:minotaur height:6'2\"", 150, 30),
        ("from:human race:minotaur", 150, 30),
        ("race:minotaur height:9ft", 300, 40),
        ("from:minotaur", 300, 40),
        ("from:minotaur height:7ft", 300, 40),
        ("race:centaur", 300, 40),
        ("race:air genasi", 150, 35),
        ("race:fairy", 150, 30),
        ("race:fairy height:6in", 75, 30),
        ("race:orc", 150, 30),
    ],
)
async def test_a_typed_race_is_the_playable_people(player, made, pounds, feet):
    await player.types(f"/character new name:Kava strength:10 {made}")
    reply = await player.types("/carry system:5e" + LB)
    assert reply["Capacity"].endswith(f"{pounds} lb") and reply["Speed"].endswith(f"{feet} ft")


async def test_an_enlarged_character_does_not_become_the_monster(player):
    await player.types("/character new name:Kava race:minotaur height:6ft")
    assert await size(player, "Kava scale:enlarge") == "Large"
    assert (await player.types("/carry system:5e")).refused_with("Strength")


@pytest.mark.parametrize(
    ("made", "die"),
    [
        ("race:dwarf", None),
        ("race:goblin", None),
        ("race:drow", None),
        ("height:6ft", None),
        ("from:goblin", "d6"),
        ("from:beholder", "d10"),
        ("from:bandit", "d8"),
    ],
)
async def test_only_a_monster_has_a_hit_die(player, made, die):
    await player.types(f"/character new name:Kava {made}")
    reply = await player.types("/size who:Kava system:5e")
    reply = await player.presses("More") if "More" in reply.buttons else reply
    assert "Food a day" in reply
    assert reply["Hit die"] == die if die else "Hit die" not in reply


@pytest.mark.parametrize(("typed", "most"), [("100lb", 100), ("x2", 300), ("50%", 75)])
async def test_a_set_capacity_overrules_strength(player, gm, typed, most):
    await gm.types("/config systems play:5e")
    await player.types("/character new name:Kava race:human strength:10")
    await player.types(f"/character edit name:Kava field:capacity value:{typed}")
    reply = await player.types("/carry system:5e" + LB)
    assert (reply["Capacity"], reply["Push, drag or lift"]) == (f"{most} lb", f"{most * 2} lb")
    assert (await player.types(f"/carry load:{most + 1}lb{LB}"))["Carry"] == "no, 1 lb too much"
    assert (await player.types("/gear add item:10lb idol" + LB))["To spare"] == f"{most - 10} lb"
    assert f"To spare {most - 10} lb" in await player.types("/party" + LB)
    assert f"To spare: {most - 10} lb" in await player.types("/character show" + LB)
    taken = (await player.types("/loot treasure:90000gp"))["Kava"]
    assert taken == f"Gold pieces ×{(most - 10) * 50:,}"


@pytest.mark.parametrize("race", ["tiefling", "cow"])
async def test_a_set_capacity_needs_no_strength(player, race):
    await player.types(f"/character new name:Kava race:{race}")
    await player.types("/character edit name:Kava field:capacity value:80lb")
    assert (await player.types("/carry system:5e" + LB))["Capacity"] == "80 lb"
    assert "To spare 80 lb" in await player.types("/party" + LB)


@pytest.mark.parametrize(
    ("typed", "cause"), [("x0", "scale"), ("x5000", "1,000 at most"), ("+5kg", "not a weight")]
)
async def test_a_bad_multiple_is_refused(player, typed, cause):
    await player.types("/character new name:Kava")
    await player.types("/character edit name:Kava field:capacity value:x2")
    reply = await player.types(f"/character edit name:Kava field:capacity value:{typed}")
    assert reply.refused and cause in reply


@pytest.mark.parametrize(
    ("cargo", "verdict"), [(3000, "yes, at speed 40 ft"), (5001, "no, 1 lb too much")]
)
async def test_a_vehicle_has_one_verdict(player, cargo, verdict):
    reply = await player.types(f"/carry load:wagon, {cargo}lb who:2 draft horses{LB}")
    assert reply["Draw"].startswith(verdict)
    assert "Carry" not in reply


async def test_a_rider_too_heavy_by_an_estimate_says_so(player):
    reply = await player.types("/5e matchup attacker:xorn target:riding horse")
    assert reply["Ride"].startswith("too heavy at about ")
    assert "our own estimate" in await player.presses("Why?")


async def test_a_playable_fairy_flies_over_a_chasm(player):
    await player.types("/character new name:Wisp race:fairy strength:8")
    assert "flies" in await player.types("/obstacle who:Wisp what:50ft chasm")
