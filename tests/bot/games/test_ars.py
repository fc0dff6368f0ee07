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
    assert more["Body levels"] == "3" and "Bear · about 300 kg" in more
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
    assert (await other.types("/ars heal who:Rutger")).refused_with("only its owner or a GM")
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
    assert (await player.presses("Undo", on=award)).refused_with("has been spent since")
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


async def test_a_fox_keeps_its_printed_size_until_it_is_measured(player, gm):
    async def size_of(name):
        return (await gm.types(f"/size who:{name} system:ars"))["Size"]

    await player.types("/character new name:Reynard from:fox")
    await player.types("/character new name:Cub from:Reynard")
    await gm.types("/encounter new foes:2 foxes")
    assert [await size_of(name) for name in ("Reynard", "Cub", "Fox 1")] == ["-2"] * 3
    await player.types("/character resize name:Reynard scale:Size +1")
    assert await size_of("Reynard") == "-1"
    await player.types("/character edit name:Cub field:weight value:4.82kg")
    await player.types("/character edit name:Cub field:weight value:5kg")
    assert await size_of("Cub") == "-4"


async def test_a_step_of_size_is_a_scale_only_where_it_is_played(player, gm):
    assert "160 kg" in (await player.types("/size who:Rutger scale:Size +1")).title
    assert (await player.types("/size who:Rutger scale:Size 2")).buttons == ["Size +2", "Size -2"]
    await gm.types("/config systems play:basis")
    assert "is not a scale" in await player.types("/size who:Rutger scale:Size +1")


def line_of(board, name):
    return next(line for line in board.text.splitlines() if line.startswith(name))


async def test_a_board_has_its_foes_sizes_and_parts(gm):
    board = await gm.types("/encounter new foes:Boar = Size +1, 2 Size -1 dogs, griffon")
    assert "6/6 levels" in line_of(board, "Boar") and "4/4 levels" in line_of(board, "Dog 1–2")
    form = str((await gm.presses("Hit")).exchange.form)
    assert "Left foreleg" in form and "Left arm" not in form
    assert "cannot fly" in line_of(await gm.fills("Griffon", "15", "left wing"), "Griffon ▰")
    await gm.presses("Heal")
    assert "cannot fly" not in await gm.fills("", "", "left wing")


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("shot target:horse part:front l", ["left foreleg", "right foreleg"]),
        ("shot target:horse part:front left", ["left foreleg"]),
        ("shot target:horse part:wing", []),
        ("hit target:eagle part:arm", ["left wing", "right wing"]),
        ("hit target:Rutger part:leg", ["left leg", "right leg"]),
        ("hit target:adder part:left", ["left eye"]),
        ("hit part:wi", ["left wing", "right wing"]),
    ],
)
async def test_the_targets_own_parts_are_suggested(player, line, values):
    assert [choice.value for choice in await player.completes(f"/ars {line}")] == values


async def test_a_wound_stays_and_undoes_after_a_change_of_shape(player):
    first = await player.types("/ars hit target:Rutger damage:5 part:left arm")
    await player.types("/character edit name:Rutger field:shape value:wolf")
    await player.types("/ars hit target:Rutger damage:5 part:left foreleg")
    assert (await sheet(player))["Condition"] == "left foreleg useless"
    await player.presses("Undo", on=first)
    assert (await sheet(player))["Left foreleg"] == "1/2 left"


ARROW = "/ars hit target:Rutger damage:8 part:left eye attack:missile"


@pytest.mark.parametrize(
    "dressing", ["/character edit field:armor value:chain", "/gear add item:chain mail"]
)
async def test_the_first_hit_in_an_armoured_eye_asks_how_much_soak_is_armour(player, dressing):
    await player.types("/character edit field:ars-soak value:9")
    await player.types(dressing)
    assert (await player.types(f"{ARROW} soak:9"))["Outcome"] == "No wound"
    assert (await player.types("/ars hit target:Rutger damage:8 part:head"))[
        "Outcome"
    ] == "No wound"
    assert "How much of Rutger's soak of 9 is armour?" in await player.types(ARROW)
    assert (await player.presses("Armour 7"))["Outcome"] == "Blindness"
    again = await player.types("/ars hit target:Rutger damage:7 part:brain")
    assert again.title == "5 damage after soak to Rutger's brain"


async def test_an_unarmoured_eye_has_all_its_soak(player):
    await player.types("/character edit field:ars-soak value:2")
    assert (await player.types(ARROW))["Outcome"] == "Blindness"


async def test_the_forms_of_a_shot_and_a_board_ask_for_the_armour(player, gm):
    await player.types("/character edit field:ars-soak value:9")
    await player.types("/character edit field:armor value:chain")
    await gm.types("/character new name:Osric from:Rutger")
    await player.types("/ars shot target:Rutger part:left eye attack:missile")
    await player.presses("Hit")
    assert (await player.fills("8", "7"))["Outcome"] == "Blindness"
    await gm.types("/encounter new foes:2 Osric, Guard = 180cm soak 9 armour 8")
    await gm.presses("Hit")
    assert "Blindness" in await gm.fills("Osric 1", "8", "left eye", "7")
    await gm.presses("Hit")
    assert "Blindness" in await gm.fills("Guard", "6", "left eye")


async def test_a_table_may_keep_awards_to_its_gm(player, gm):
    await gm.types("/config ruling name:ars-award value:gm")
    assert "Only a GM" in await player.types("/ars skill award experience:5")
    assert (await gm.types("/ars skill award experience:5 who:Rutger"))["Awarded"] == "5"


async def test_history_calls_a_wounded_limb_by_its_shapes_name(player):
    await player.types("/ars hit target:Rutger damage:5 part:left arm")
    await player.types("/character edit name:Rutger field:shape value:dog")
    history = await player.types("/character history name:Rutger")
    assert "Left foreleg: none" in history and "Left arm:" not in history


async def test_a_healed_hit_cannot_be_undone_out_of_a_newer_wound(player):
    first = await player.types("/ars hit target:Rutger damage:5 part:left arm")
    await player.types("/ars heal")
    await player.types("/ars hit target:Rutger damage:5 part:left arm")
    assert (await player.presses("Undo", on=first)).refused_with("a later change stands")
    assert (await sheet(player))["Left arm"] == "1/2 left"


async def test_a_pick_names_the_specialty_once(player):
    await player.types("/ars skill add skill:Sword score:3")
    reply = await player.types("/ars skill pick skill:Sword specialty:throat")
    assert reply.text.count("throat") == 1 and "only a GM can change" in reply
