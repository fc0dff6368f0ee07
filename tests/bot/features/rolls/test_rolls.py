import pytest

WORKED_CASE = "/roll odnd sex:male size:12 build:normal strength:15 units:imperial"


async def test_the_worked_case(player):
    glance = await player.types(WORKED_CASE)
    assert glance["Carries"] == "429 lb, or 107.25 lb at speed 12"
    assert glance.text.count("165 lb") == 1
    reply = await player.presses("More")
    assert (reply["Height"], reply["Weight"]) == ("5'10\"", "165 lb")
    for speed, pounds in {3: "429", 6: "214.5", 9: "143", 12: "107.25"}.items():
        assert f" {pounds} lb" in reply[f"Speed {speed}"]


@pytest.mark.parametrize(
    "line", ["/roll odnd", "/roll trainer age:12", "/roll pokemon species:Onix"]
)
async def test_a_fresh_seed_replays_and_then_says_that_it_was_chosen(player, line):
    first = await player.types(line)
    again = await player.types(f"{line} seed:{first['Seed'].upper()}")
    assert again.title == first.title
    assert "chosen" in again["Seed"] and "chosen" not in first["Seed"]


async def test_a_seed_past_64_bits_is_kept_exactly(player):
    reply = await player.types("/roll odnd seed:18446744073709551615")
    assert reply["Seed"].startswith("18446744073709551615 ")


async def test_a_long_seed_is_refused_with_the_limit(player):
    reply = await player.types("/roll odnd seed:" + "x" * 33)
    assert reply.refused and "32" in reply


async def test_only_humans_get_looks(player):
    assert " eyes, " in await player.types("/roll odnd")
    assert "Looks" not in await player.types("/roll odnd race:elf")
    assert "Eyes" not in await player.presses("More")


async def test_rerolling_one_trait_moves_no_other(player):
    await player.types("/roll odnd seed:a")
    before = await player.presses("More")
    rerolled = await player.chooses("Eyes")
    after = await player.presses("More")
    assert (rerolled["Rerolled"], rerolled["Eyes"]) == ("Eyes", after["Eyes"])
    changed = set(after.text.splitlines()) - set(before.text.splitlines())
    assert rerolled.updated and {line.split(":")[0] for line in changed} == {"Eyes", "Rerolled"}


async def test_a_chosen_trait_is_not_offered_for_rerolling(player):
    menu = (await player.types(WORKED_CASE)).menu
    assert "Eyes" in menu and "Size" not in menu


async def test_saving_keeps_the_roll_that_was_shown_and_only_once(player):
    roll = await player.types("/roll odnd")
    forms = [await player.presses("Save as character", on=roll) for _ in range(2)]
    await player.fills("Rutger", on=forms[0])
    assert (await player.fills("Twin", on=forms[1])).refused_with("That is done already")
    sheet = await player.types("/character show")
    assert sheet["Looks"] == roll["Looks"]
    assert sheet.title.split(" · ")[1:] == roll.title.split(" · ")[1:]
    assert (await player.types("/character list"))["Characters"] == "1"


async def test_a_taken_name_leaves_the_roll_free_to_save(player):
    await player.types("/character new name:Rutger")
    roll = await player.types("/roll trainer")
    await player.presses("Save as character", on=roll)
    assert (await player.fills("rutger")).refused_with("already")
    await player.presses("Save as character", on=roll)
    assert not (await player.fills("Ash")).refused


async def test_a_roll_is_its_rollers(player, other):
    reply = await other.presses("Save as character", on=await player.types("/roll odnd"))
    assert reply.refused_with("whoever typed the command") and reply.private


async def test_why_shows_the_dice(player):
    await player.types("/roll odnd")
    assert "3d6: " in await player.presses("Why?")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Nidoran♀", "Nidoran♀"),
        ("Nidoran ♂", "Nidoran♂"),
        ("Flabebe", "Flabébé"),
        ("Farfetchd", "Farfetch'd"),
    ],
)
async def test_symbols_in_a_species_name(player, typed, name):
    assert (await player.types(f"/roll pokemon species:{typed}")).title.startswith(f"{name} · ")
