import pytest

SWORD = "/ars skill add skill:Sword score:5 specialty:head"


@pytest.fixture(autouse=True)
async def rutger(player):
    await player.types("/character new name:Rutger height:185cm weight:80kg")


async def sheet(player):
    return (await player.types("/character show name:Rutger")).section("Ars Magica")


async def test_a_called_shot_and_the_targets_size(player, gm):
    reply = await player.types("/ars shot target:bear part:head")
    assert (reply["Attack"], reply["Defence"]) == ("-9", "-3")
    assert reply["To disable it"] == "15 damage after soak (3 levels), and Bear is incapacitated"
    more = await player.presses("More")
    assert more["Body levels"] == "3" and "Bear · 300 kg" in more
    assert "40% of 7" in await player.presses("Why?", on=reply)
    await gm.types("/config ruling name:ars-target-size value:add")
    reply = await player.types("/ars shot target:bear part:head attack:missile")
    assert reply["Attack"] == "-4"


async def test_saved_specialties_count_by_themselves(player):
    await player.types(SWORD)
    await player.types("/ars skill award experience:12")
    await player.types("/ars skill spend skill:Sword on:specialty")
    await player.types("/ars skill spend skill:Sword specialty:arm")
    own = await player.types("/ars shot target:bear part:head skill:sword")
    assert own["Attack"] == "-6" and "Defence" not in own
    assert own.title == "Rutger aims at Bear's head"
    assert "forgoes the +1" in await player.presses("More")
    second = await player.types("/ars shot target:bear part:left arm skill:sword")
    assert second["Attack"] == "-5" and "forgoes" not in await player.presses("More")
    assert (await player.types("/ars shot target:bear part:leg skill:sword"))["Attack"] == "-6"


async def test_a_hit_is_on_the_sheet_until_it_heals(player):
    await player.types("/ars hit target:Rutger damage:14 soak:2 part:l arm")
    shown = await sheet(player)
    assert (shown["Body levels"], shown["Condition"]) == ("3/5 left", "left arm useless")
    assert (await player.types("/ars heal part:arm levels:1"))["Left arm"] == "1/2 left"
    assert (await player.types("/ars heal"))["Body levels"] == "5"


async def test_a_hit_says_its_effect_once_and_recalls_earlier_ones(player):
    reply = await player.types("/ars hit target:Rutger damage:14 soak:2 part:l arm")
    assert reply.title == "12 damage after soak to Rutger's left arm"
    assert reply["Outcome"] == "Cannot use limb" and "Condition" not in reply
    reply = await player.types("/ars hit target:Rutger damage:5 part:l leg")
    assert (reply["Left leg"], reply["Condition"]) == ("2/3 left", "left arm useless")


async def test_a_shot_at_the_wounded_gives_the_least_that_incapacitates(player):
    await player.types("/ars hit target:Rutger damage:15")
    reply = await player.types("/ars shot target:Rutger part:torso")
    assert reply["To incapacitate"] == "10 damage after soak (2 levels)"
    assert (await player.presses("More"))["Damage needed"] == "20 after soak"


async def test_a_mistaken_hit_is_undone_after_a_later_one(player):
    mistake = await player.types("/ars hit target:Rutger damage:10 part:left arm")
    await player.types("/ars hit target:Rutger damage:5 part:left arm")
    await player.presses("Undo", on=mistake)
    assert (await sheet(player))["Left arm"] == "1/2 left"


async def test_only_the_owner_or_a_gm_records(player, other, gm):
    refusal = await other.types("/ars hit target:Rutger damage:10")
    assert refusal.refused and "record:False" in refusal
    outcome = await other.types("/ars hit target:Rutger damage:10 record:False")
    assert outcome["Levels lost"] == "2" and "Not recorded" in outcome
    await gm.types("/ars hit target:Rutger damage:5")
    assert (await other.types("/ars heal who:Rutger")).refused
    assert (await sheet(player))["Body levels"] == "4/5 left"


async def test_an_unsaved_creature_keeps_no_wounds(player):
    reply = await player.types("/ars hit target:deer damage:7 part:eye attack:missile")
    assert reply["Outcome"] == "Death (through to the brain)" and "Not recorded" in reply
    assert "Undo" not in reply.buttons


async def test_only_a_gm_heals_the_dead(player, gm):
    await player.types("/ars hit target:Rutger damage:7 part:left eye attack:missile")
    assert (await sheet(player))["Condition"] == "dead"
    assert "Only a GM" in await player.types("/ars heal")
    assert (await gm.types("/ars heal who:Rutger"))["Body levels"] == "5"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("hit target:Rutger damage:5 part:tail", "right leg"),
        ("hit target:Rutger damage:5 part:arm", "Which arm?"),
        ("hit target:Rutger damage:-1", "Damage must be from 0"),
        ("shot target:Rutger part:brain attack:missile", "Only melee"),
        ("shot target:Rutger part:head specialty:axes", "no body part"),
        ("shot target:Rutger part:head skill:Axe", "no skill called"),
        ("shot target:2m long part:head", "needs a weight"),
        ("heal", "no wounds"),
        ("skill add skill:Brawl score:6", "stops at 5"),
        ("skill award experience:0", "from 1"),
    ],
)
async def test_bad_input_changes_nothing(player, line, words):
    reply = await player.types(f"/ars {line}")
    assert reply.refused and words in reply
    assert (await sheet(player)).text == "Size: 0 · Body levels: 5"


async def test_a_specialty_is_picked_once(player, gm):
    await player.types("/ars skill add skill:Sword score:3")
    await player.types("/ars skill pick skill:Sword specialty:head")
    assert "Only a GM" in await player.presses("Undo")
    assert "Only a GM" in await player.types("/ars skill add skill:Sword specialty:leg")
    await player.types("/ars skill remove skill:Sword")
    assert "Only a GM" in await player.types("/ars skill add skill:sword specialty:leg")
    assert (await player.types("/ars skill add skill:Sword score:3"))["Sword [head]"] == "3"
    await gm.types("/ars skill pick skill:Sword specialty:leg who:Rutger")
    assert (await player.types("/ars skill show"))["Sword [leg]"] == "3"


async def test_spent_experience_cannot_be_unawarded(player):
    await player.types("/ars skill add skill:Brawl score:3")
    award = await player.types("/ars skill award experience:4")
    purchase = await player.types("/ars skill spend skill:Brawl")
    assert (await player.presses("Undo", on=award)).refused
    await player.types("/ars skill award experience:1")
    await player.presses("Undo", on=purchase)
    shown = await sheet(player)
    assert (shown["Skills"], shown["Experience"]) == ("Brawl 3", "5")


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("skill spend who:Rutger skill:sw", ["Sword"]),
        ("skill spend who:Rutger skill:Sword specialty:h", ["head"]),
        ("skill spend skill:s", []),
        ("shot attacker:Rutger specialty:e", ["yes", "head"]),
        ("hit part:arm", ["left arm", "right arm"]),
    ],
)
async def test_suggestions(player, gm, line, values):
    await player.types(SWORD)
    assert [choice.value for choice in await gm.completes(f"/ars {line}")] == values


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("left knee", "left leg"),
        ("the R hand", "right arm"),
        ("back of the right knee", "right leg"),
        ("left ear", "head"),
        ("ribs", "torso"),
    ],
)
async def test_a_part_that_the_table_lacks_offers_the_one_that_holds_it(player, typed, meant):
    reply = await player.types(f"/ars shot target:Rutger part:{typed}")
    assert reply.refused and reply.buttons == [meant]
    assert not (await player.presses(meant)).refused
