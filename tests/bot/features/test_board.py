"""Checks a board's rows, its length, and its Hit and Heal in each game."""

import textwrap

import pytest

PARTY = {"Wisp": 30, "Pip": 95, "Ada": 168, "Brannoc": 190, "Orlaith": 280}
EVERY_GAME = "basis,ars,ptr,odnd,5e"
MIXED = "6 goblins, 3 wolves, 2 ogres, hill giant"
ALL_UNALIKE = "goblin, wolf, ogre, hill giant, rat, bear, orc, troll, horse, kobold, lion, skeleton"
WILD = "6 Zubat lv 12, 4 Geodude lv 14, 2 Onix lv 20"


async def seat_the_party(gm):
    for name, height in PARTY.items():
        await gm.types(f"/character new name:{name} height:{height}cm")
        await gm.types(f"/character edit name:{name} field:party value:yes")


async def hit(gm, foe, *answers):
    await gm.presses("Hit")
    return await gm.fills(foe, *answers)


@pytest.mark.parametrize("games", [*EVERY_GAME.split(","), EVERY_GAME])
async def test_twelve_foes_against_five_fit_a_screen(gm, games):
    await gm.types(f"/config systems play:{games}")
    await seat_the_party(gm)
    kind, lists = ("Zubat", ["12 Zubat lv 12", WILD]) if games == "ptr" else ("Goblin", [])
    for foes in lists or ["12 goblins", MIXED]:
        boards = [await gm.types(f"/encounter new foes:{foes}")]
        if "Hit" in boards[0].buttons:
            for number, damage in enumerate(("5", "10", "99"), 1):
                await gm.presses(f"Hit {kind}")
                boards.append(await gm.fills(f"{kind} {number}", damage))
            assert boards[-1].title == "Fight: 11 of 12 standing"
        for board in boards:
            lines = board.text.splitlines()
            if games != EVERY_GAME:
                lines = [part for line in lines for part in textwrap.wrap(line, 40)]
            assert len(lines) <= 15 and "More" not in board.buttons, board.text
        await gm.types("/encounter end")


@pytest.mark.parametrize("game", ["basis", "ars", "odnd", "5e"])
async def test_twelve_kinds_are_all_on_the_first_screen(gm, game):
    await gm.types(f"/config systems play:{game}")
    await seat_the_party(gm)
    board = await gm.types(f"/encounter new foes:{ALL_UNALIKE}")
    assert all(kind.capitalize() in board for kind in ALL_UNALIKE.split(", "))
    assert sum(len(textwrap.wrap(line, 40)) for line in board.text.splitlines()) <= 15, board.text


async def test_a_row_splits_when_hit_and_joins_when_healed(gm):
    await gm.types("/config systems play:ars")
    board = await gm.types("/encounter new foes:8 Thug = 180cm 80kg, wolf")
    assert "Thug 1–8 ▰▰▰▰▰ 5/5 levels" in board
    for row in ("Thug 1–8", "Thug 2–8"):
        await gm.presses(f"Hit {row}")
        board = await gm.fills("", "10")
    assert "Thug 1–2 ▰▰▰▱▱ 3/5 levels" in board and "Thug 3–8 ▰▰▰▰▰" in board
    await gm.presses("Hit Wolf")
    assert "to Wolf: Wounded" in await gm.fills("", "5")
    await gm.presses("Heal")
    assert "Thug 2–8 ▰▰▰▰▰" in await gm.fills("Thug 2")


async def test_a_hidden_foe_shares_no_row_and_adds_no_class(gm):
    await seat_the_party(gm)
    await gm.types("/character new name:Spy height:50cm hidden:True")
    await gm.types("/character edit name:Spy field:party value:yes")
    await gm.types("/encounter new foes:2 Imp = Class 8")
    await gm.types("/encounter add foes:Imp = Class 8, Class 17 hidden:True")
    public = await gm.types("/encounter show")
    assert "Imp 1–2 " in public and "17" not in public and "Spy" not in public
    secret = await gm.types("/encounter show secret:True")
    assert "Imp 1–2 " in secret and "Class 17 hits" in secret


async def test_hp_goes_down_and_up_and_a_pokemon_faints(gm):
    await gm.types("/config systems play:ptr")
    # A Snorlax of 2.1 m has 288 HP at level 50.
    await gm.types("/encounter new foes:2 Snorlax 2.1m lv 50")
    assert "Snorlax 1 ▰▰▰▰▱ 287/288 HP" in await hit(gm, "", "1")
    assert "Snorlax 1 ▰▱▱▱▱ 1/288 HP" in await hit(gm, "Snorlax 1", "286")
    fainted = await hit(gm, "Snorlax 1", "500")
    assert "~~Snorlax 1~~ · **fainted**" in str(fainted.messages)
    assert fainted.title == "Fight: 1 of 2 standing" and fainted.buttons.count("Hit") == 1
    await gm.presses("Heal")
    assert "100/288 HP" in await gm.fills("", "100")
    assert (await gm.types("/ptr hp who:Snorlax 1"))["HP left"] == "100"
    await gm.types("/encounter show")
    await gm.presses("Heal")
    assert "Snorlax 1–2 ▰▰▰▰▰ 288/288 HP" in await gm.fills()
    assert "100/288 HP" in await gm.presses("Undo")
    assert (await hit(gm, "", "-3")).refused_with("must be from 0")
    assert "Snorlax 2–3 ▰▰▰▰▰" in await gm.types("/encounter add foes:Snorlax 1")


async def test_a_pokemon_without_a_level_keeps_its_damage_for_when_it_has_one(gm):
    await gm.types("/encounter new foes:Snorlax 2.1m")
    assert "needs a level" in await hit(gm, "", "8")
    await gm.types("/character edit name:Snorlax field:ptr-level value:50")
    assert "280/288 HP" in await gm.types("/encounter show")


async def test_one_hit_follows_each_foes_own_game(gm):
    await gm.types("/config systems play:ars,ptr")
    board = await gm.types("/encounter new foes:Snorlax 2.1m lv 50, Thug = 180cm 80kg")
    assert (await gm.presses("Hit Snorlax")).form.labels == ["Foe", "HP lost"]
    assert "278/288 HP" in await gm.fills("", "10")
    await gm.presses("Hit Thug")
    assert "left arm useless" in await gm.fills("", "15", "left arm")
    await gm.presses("Heal")
    assert "281/288 HP" in await gm.fills("Snorlax", "3")
    await gm.presses("Heal")
    assert "5/5 levels" in await gm.fills("Thug", "", "left arm")
    await gm.types("/config systems play:basis")
    assert (await gm.presses("Hit", on=board)).refused_with("No game in play")


async def test_a_crowded_board_has_one_hit_for_both_games(gm):
    listed = ", ".join(f"Thug {letter} = 180cm 80kg" for letter in "ABCDEFGHIJK")
    board = await gm.types(f"/encounter new foes:Snorlax 2.1m lv 50, {listed}")
    assert board.buttons.count("Hit") == 1
    assert "278/288 HP" in await hit(gm, "Snorlax", "10")
    assert "left arm useless" in await hit(gm, "Thug K", "15", "left arm")


async def test_fifth_edition_says_who_can_grapple(gm):
    await gm.types("/config systems play:5e")
    await seat_the_party(gm)
    # The party is Tiny, Small, Medium, Medium and Large. Each can grapple one size up.
    board = await gm.types("/encounter new foes:goblin, wolf, hill giant, ghost")
    assert [line.rpartition(" · ")[2] for line in board.text.splitlines()[1:]] == [
        "cannot be grappled",
        "all can grapple",
        "Orlaith can grapple",
        "all but Wisp can grapple",
    ]


async def test_foes_of_one_class_that_fight_differently_are_named(gm):
    await gm.types("/config systems play:basis")
    await gm.types("/character new name:Ada height:170cm")
    await gm.types("/encounter new foes:3 Brute = Class 15")
    await gm.types("/character edit name:Brute 3 field:basis-fight-small value:10")
    board = await gm.types("/encounter show")
    assert "Brute 1–2 hits Ada 20" in board and "Brute 3 hits Ada 15" in board


async def test_a_pokemon_remembers_what_its_owner_gives_for_hp(player, other):
    await player.types("/character new name:Tank from:Snorlax")
    # ⌊(⌊(320 + 31 + 63) × 50 × 1.0554³ / 100⌋ + 80.6 + 20) × 1.1⌋ = ⌊(243 + 100.6) × 1.1⌋
    assert (await player.types("/ptr hp who:Tank level:50 iv:31 ev:252 nature:1.1"))["HP"] == "377"
    assert (await other.types("/ptr hp who:Tank level:50 iv:0 ev:0 nature:1"))["HP"] == "288"
    assert (await player.types("/ptr hp who:Tank level:50"))["HP"] == "377"
    await player.types("/character edit name:Tank field:ptr-nature value:Stark")
    assert (await player.types("/ptr hp who:Tank level:50"))["HP"] == "309"


async def test_four_classes_against_five_sizes_need_no_more(gm):
    await gm.types("/config systems play:basis")
    party = {"Ysolde": 168, "Brannoch": 203, "Tib": 96, "Marguerite": 175, "Oskar": 140}
    for name, height in party.items():
        await gm.types(f"/character new name:{name} height:{height}cm")
        await gm.types(f"/character edit name:{name} field:in the party value:yes")
    board = await gm.types("/encounter new foes:4 wolves, 3 goblins, 2 ogres, 2 rats, troll")
    # Class 14 is two classes over Brannoch's 12, and the first is free.
    assert "Class 14 hits Brannoch 5" in board


async def test_what_holds_for_every_row_is_said_once(gm):
    await gm.types("/config systems play:5e")
    await gm.types("/character new name:Ada race:human")
    board = await gm.types("/encounter new foes:2 goblins, wolf")
    assert board.text.splitlines()[1:] == [
        "Goblin 1–2 · Small (5 ft)",
        "Wolf · Medium (5 ft)",
        "Each: Ada can grapple",
    ]
