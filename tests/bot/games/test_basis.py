import re

import pytest

AWKWARD = "may add a difficulty"


async def test_a_small_bird_is_hard_to_hit(player):
    await player.types("/character new name:Rutger height:185cm")
    reply = await player.types("/basis attack target:18cm long")
    assert (reply["Difficulty"], reply["Striking back"]) == ("30", "0")
    assert reply.title == "Rutger attacks a creature 18 cm long"
    assert reply["Size class"] == "11 against 4"
    more = await player.presses("More")
    assert more["Attacker"] == "Rutger · 185 cm tall · class 11"
    assert more["Target"] == "18 cm long · class 4"
    assert "5 × (11 - 4 - 1) = 30" in await player.presses("Why?", on=reply)


@pytest.mark.parametrize(
    ("attacker", "target", "forth", "back", "whose"),
    [
        ("185cm", "18cm long", "5", "0", "attacker's"),
        ("18cm long", "185cm", "0", "5", "target's"),
        ("185cm", "160cm", "0", "0", "neither"),
    ],
)
async def test_fight_small_is_the_larger_ones(player, attacker, target, forth, back, whose):
    reply = await player.types(f"/basis attack attacker:{attacker} target:{target} fight_small:50")
    assert (reply["Difficulty"], reply["Striking back"]) == (forth, back)
    assert whose in reply["Fight Small"]


async def test_a_gm_sets_both_toggles(player, gm):
    attack, gear = "/basis attack attacker:202cm target:148cm", "/basis gear weight:2kg who:350cm"
    reply = await player.types(attack)
    assert (reply["Difficulty"], reply["Near the border"]) == ("10", "the GM may lower 10 to 5")
    assert (await player.types(gear))["Weight"] == "about 16 kg"
    await gm.types("/config ruling name:basis-near-border value:apply")
    await gm.types("/config ruling name:basis-gear-weight value:square")
    assert (await player.types(attack))["Difficulty"] == "5"
    assert (await player.types(gear))["Weight"] == "about 8 kg"


@pytest.mark.parametrize(
    ("options", "modifier", "awkward"),
    [
        ("who:3m", "+2", False),
        ("who:2m", "0 or +1", False),
        ("who:185cm made_for:class 14", "+2", True),
        ("who:3m made_for:class 14", "+2", False),
        ("who:3m made_for:50cm", "-2", True),
        ("who:80kg made_for:3m", "+2", True),
        ("made_for:class 20", "+18", True),
        ("who:3m kind:missile", "0", False),
        ("who:185cm made_for:3m kind:missile", "0", True),
        ("who:Onix kind:natural", "0", False),
    ],
)
async def test_the_weapons_class_gives_the_modifier(player, options, modifier, awkward):
    reply = await player.types(f"/basis weapon {options}")
    assert (reply["Damage modifier"], AWKWARD in reply) == (modifier, awkward)


async def test_details_add_the_range_and_the_multiplier(player):
    await player.types("/size who:185cm system:basis")
    reply = await player.presses("More")
    assert (reply["Class range"], reply["Gear multiplier"]) == ("175 cm to 200 cm", "×1.00")


async def test_a_boundary_is_chosen_once(player, other):
    await player.types("/character new name:Edda height:175cm")
    offer = await player.types("/basis attack target:18cm long")
    assert offer["Difficulty"] == "25 or 30"
    assert (await other.presses("Class 11", on=offer)).refused_with("only its owner")
    chosen = await player.presses("Class 10", on=offer)
    assert chosen["Size class"] == "10"
    assert (await player.presses("Class 11", on=offer)).refused_with("no longer open")
    assert (await player.presses("Undo", on=chosen)).refused_with("Only a GM may undo")
    reopening = await player.types("/character edit name:Edda field:basis-choice value:none")
    assert reopening.refused_with("Only a GM may change")
    for height in ("180cm", "175cm"):
        assert not (
            await player.types(f"/character edit name:Edda field:height value:{height}")
        ).refused
    reply = await player.types("/basis attack target:18cm long")
    assert (reply["Difficulty"], reply.buttons) == ("25", ["More", "Why?"])


@pytest.mark.parametrize("line", ["undo name:Edda", "edit name:Edda field:basis-choice value:none"])
async def test_a_gm_reopens_the_choice(player, gm, line):
    await player.types("/character new name:Edda height:2m")
    await player.types("/basis weapon")
    assert (await player.presses("Class 12"))["Damage modifier"] == "+1"
    assert not (await gm.types(f"/character {line}")).refused
    assert (await player.types("/basis gear weight:1kg")).buttons[:2] == ["Class 11", "Class 12"]


@pytest.mark.parametrize(
    ("line", "label", "field", "value", "then"),
    [
        ("/basis attack target:185cm", "Difficulty", "size class", "22", "50"),
        ("/basis weapon", "Damage modifier", "damage modifier", "25", "+25"),
        ("/basis gear weight:2kg", "Weight", "gear multiplier", "300", "600 kg"),
    ],
)
async def test_a_race_over_the_table_gets_its_numbers_from_the_gm(
    player, gm, line, label, field, value, then
):
    await player.types("/character new name:Dragon length:12m")
    assert "A race over 8 m has its own numbers" in await player.types(line)
    reply, edit = await player.presses("More"), f"/character edit name:Dragon field:{field} value:"
    assert "over the table, which ends at 8 m" in reply and edit in reply
    assert (await player.types(edit + value)).refused_with("Only a GM may change")
    await gm.types(edit + value)
    assert (await player.types(line))[label] == then


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/basis attack attacker:80kg target:185cm", "height or length"),
        ("/basis attack target:185cm", "no active character"),
        ("/basis weapon", "no active character"),
        ("/basis weapon made_for:class 100", "1 to 99"),
        ("/basis weapon made_for:Snorlx", "Snorlax"),
        ("/basis weapon who:185cm made_for:80kg", "height or length"),
        ("/basis gear weight:2 who:185cm", "no unit"),
    ],
)
async def test_bad_input_is_refused_in_private(player, line, words):
    reply = await player.types(line)
    assert reply.refused and reply.private and words in reply


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("basis-choice", "12 at 175cm", "10 at 175 cm"),
        ("basis-choice", "10", "10 at 175 cm"),
        ("basis-gear-multiplier", "0", "1,000,000,000"),
        ("basis-damage", "lots", "-99 to 999"),
    ],
)
async def test_a_bad_number_from_the_gm_is_refused(gm, field, value, words):
    await gm.types("/character new name:Edda height:175cm")
    reply = await gm.types(f"/character edit name:Edda field:{field} value:{value}")
    assert reply.refused and words in reply


@pytest.mark.parametrize(
    ("attacker", "target", "forth", "back"),
    [
        ("185cm", "Onix", "0", "at least 45"),
        ("Onix", "175cm", "at least 45 or 50", "0"),
        ("class 22", "185cm", "50", "0"),
        ("class 25", "Onix", "at most 15", "at least 0"),
    ],
)
async def test_attacks_over_the_table(player, attacker, target, forth, back):
    reply = await player.types(f"/basis attack attacker:{attacker} target:{target}")
    assert (reply["Difficulty"], reply["Striking back"]) == (forth, back)


@pytest.mark.parametrize("who", ["Onix", "12m long 9t", "great wurm", "class 22", "Titanic"])
async def test_what_is_suggested_over_the_table_works(gm, who):
    await gm.types(f"/basis weapon who:{who}")
    reply = await gm.presses("More")
    save, change = re.findall(r"`(/character [^`]+)`", reply.text)
    assert not (await gm.types(save)).refused
    assert not (await gm.types(change)).refused
    assert (await gm.types("/basis weapon"))["Damage modifier"] == "+22"


async def test_a_weapon_in_the_gear_is_made_for_class_10(player):
    await player.types("/character new name:Ugg height:185cm")
    await player.types("/gear add item:longsword, glaive, 3lb Biter who:Ugg")
    for name in "longsword", "Longsword · bestiary", "a glaive", "biter", "dagger":
        reply = await player.types(f"/basis weapon who:Ugg made_for:{name}")
        assert (reply["Damage modifier"], reply["Weapon's class"]) == ("0", "10")
    sized = await player.types("/basis weapon who:Ugg made_for:longsword 2m")
    assert sized.refused and "who it was made for" in sized


async def test_a_weapon_keeps_its_class_through_a_gift_and_a_resize(player):
    await player.types("/character new name:Ugg height:185cm")
    await player.types("/character new name:Grum height:3m")
    await player.types("/gear add item:longsword who:Grum")
    await player.presses("Made to size")
    await player.types("/character edit name:Grum field:height value:4m")
    resized = await player.types("/basis weapon who:Grum made_for:longsword")
    await player.types("/gear give item:longsword to:Ugg who:Grum")
    given = await player.types("/basis weapon who:Ugg made_for:sword")
    for reply in resized, given:
        assert (reply["Damage modifier"], reply["Weapon's class"]) == ("+2", "14")
        assert AWKWARD in reply


async def test_made_to_size_says_what_it_applies(player):
    await player.types("/character new name:Tib height:15cm")
    await player.types("/gear add item:1000kg idol who:Tib")
    reply = await player.presses("Made to size")
    # (15 cm / 175 cm)³ = 0.00062974
    assert "×0.00063 " in reply["Made to size"] and "630 g" in reply["Made to size"]


async def test_a_foe_on_a_boundary_takes_the_smaller_class(gm):
    board = await gm.types("/encounter new foes:Thug = 175cm")
    assert "class 10" in board and "10 or 11" not in board
    reply = await gm.types("/basis attack attacker:Thug target:18cm long")
    assert reply["Difficulty"] == "25"


async def test_a_saved_length_may_be_typed_with_the_tail(player):
    reply = await player.types("/character new name:Rex from:T. rex length:10m with tail")
    assert "Set aside" not in reply
    assert (await player.types("/size who:Rex")).title.startswith("Rex · about 5 m long")
