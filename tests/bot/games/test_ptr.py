import pytest


async def test_a_matchup_goes_both_ways(player):
    await player.types("/character new name:Rutger height:185cm weight:80kg")
    reply = await player.types("/ptr matchup target:Onix accuracy:70 range:10")
    assert reply.title == "PTR 2e: Rutger against Onix"
    assert reply["Accuracy"] == "93 for Rutger, 52 for Onix" and "Wide line" not in reply
    more = await player.presses("More")
    labels = ("Accuracy", "Accuracy modifier", "Range", "Reach", "Wide line", "Body")
    ours, theirs = more.section("Rutger attacks Onix"), more.section("Onix attacks Rutger")
    assert [ours[one] for one in labels] == ["93", "+1 stage", "10 m", "1 m", "3 m", "185 cm tall"]
    assert [theirs[one] for one in labels] == ["52", "-1 stage", "12 m", "3 m", "4 m", "8.8 m long"]
    assert "⌊70 × 3/4⌋ = 52" in await player.presses("Why?", on=reply)


@pytest.mark.parametrize(
    ("options", "label", "value"),
    [
        ("", "Range multiplier", "×1.20"),
        ("kind:contact", "Range", "3 m"),
        ("kind:burst range:5", "Range", "5 m"),
        ("range:30ft", "Range", "11 m"),
        ("range:10 units:imperial", "Range", "39.4 ft (12 squares)"),
    ],
)
async def test_range_follows_the_kind_of_attack(player, options, label, value):
    await player.types(f"/ptr matchup attacker:Onix target:1m {options}")
    assert (await player.presses("More"))[label] == value


async def test_the_modifier_is_shown_only_where_it_is_the_answer(player):
    line = "/ptr matchup attacker:2m target:190cm"
    assert (await player.types(line))["Accuracy modifier"] == "0 each way"
    assert "modifier" not in await player.types(f"{line} accuracy:80")


async def test_a_server_may_play_the_revised_formulas(player, gm):
    assert (await player.types("/ptr hp level:50 who:Snorlax"))["HP"] == "288"
    await gm.types("/config ruling name:ptr-revision value:revised")
    assert (await player.types("/ptr hp level:50 who:Snorlax"))["HP"] == "289"
    reply = await player.types("/ptr matchup attacker:Huge target:Medium accuracy:70")
    assert reply["Accuracy"] == "60 for Huge, 80 for Medium"
    assert (await player.presses("More"))["Accuracy modifier"] == "-10"


async def test_hp_takes_every_option(player):
    reply = await player.types("/ptr hp level:100 who:2m base_hp:160 iv:31 ev:252 nature:1.1")
    assert (reply["HP"], reply["BulkMod"], reply["Nature"]) == ("755", "×1.176", "1.1")


async def test_a_move_that_reads_only_its_target_needs_no_character(player):
    assert (await player.types("/ptr move move:low kick target:Onix"))["Power"] == "120"
    assert "fails" in (await player.types("/ptr move move:Sky Drop target:Onix"))["Power"]


async def test_moves_are_suggested(player):
    choices = await player.completes("/ptr move move:hea")
    assert [choice.name for choice in choices] == ["Heavy Slam", "Heat Crash"]


async def test_gear_and_a_shift_reach_a_moves_power(player):
    await player.types("/character new name:Rutger height:185cm weight:80kg")
    await player.types("/gear add item:Plate weight:10kg equipped:True")
    await player.types("/character edit name:Rutger field:ptr-weight-shift value:+3")
    reply = await player.types("/ptr move move:Heavy Slam target:WC 9")
    assert reply["Power"] == "72"
    assert (await player.presses("More"))["Weight"] == "80 kg and 10 kg of gear"
    assert "80 kg + 10 kg of equipped gear = 90 kg" in await player.presses("Why?", on=reply)


async def test_a_change_of_species_is_saved_and_can_be_undone(player):
    await player.types("/character new name:Rocky from:Onix length:11m")
    reply = await player.types("/character edit name:Rocky field:species value:Arcanine")
    assert reply.title == "Rocky · 238 cm at the shoulder · 194 kg"
    await player.presses("Undo")
    assert (await player.types("/character show")).title == "Rocky · 11 m long · 263 kg"


async def test_a_size_shift_is_on_the_sheet(player):
    await player.types("/character new name:Rocky from:Onix")
    await player.types("/character edit name:Rocky field:ptr-size-shift value:3")
    sheet = (await player.types("/character show")).section("PTR 2e")
    assert (sheet["Size Category"], sheet["Size shift"]) == ("Max", "+3")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hp level:5 who:Snorlx", "Snorlax"),
        ("hp level:5 who:185cm", "base_hp:50"),
        ("hp level:5 who:80kg base_hp:50", "height or length"),
        ("move move:Tackle target:Onix", "Heavy Slam"),
        ("move move:Low Kick target:185cm", "needs a weight"),
        ("move move:Heavy Slam target:Onix", "no active character"),
        ("matchup target:Onix attacker:Onix range:5000", "0.1 m to 1,000 m"),
        ("matchup target:Onix attacker:Onix range:5kg", "weight"),
    ],
)
async def test_bad_input_is_refused_with_its_cause(player, line, cause):
    reply = await player.types(f"/ptr {line}")
    assert reply.refused and reply.private and cause in reply
