"""/encounter and its board."""

import re

import pytest
from sqlalchemy import func, select

from bot.console.session import local_discord
from bot.settings import Settings
from bot.store.models import characters, foes
from tests.harness import Harness


def lines(reply):
    """Each foe's facts, by its name. A shared row counts for each of its foes."""
    foes = {}
    for line in reply.text.splitlines():
        if "Undid" not in line and (row := re.fullmatch("(.+?) (?:[▰▱]{5}|·) (.*)", line)):
            names = re.sub(r"^(.+)( [\d–]+,) \1 ", r"\1\2 ", row[1])  # two runs repeat the name
            kind, runs = re.fullmatch(r"(.+?)((?: \d+(?:–\d+)?,?)*)", names).groups()
            for first, last in re.findall(r"(\d+)–?(\d*)", runs):
                foes |= {f"{kind} {n}": row[2] for n in range(int(first), int(last or first) + 1)}
            foes |= {} if runs else {kind: row[2]}
    return foes


async def saved(user):
    return int((await user.types("/character list"))["Characters"])


async def test_foes_are_saved_as_a_group_and_stay_out_of_the_party(gm):
    listed = "2 wolves, lesser giant, Grishnak = goblin 1.3m, 3m 400kg"
    board = await gm.types(f"/encounter new foes:{listed} name:ambush")
    assert board.title == "ambush: 5 foes" and not board.private
    assert list(lines(board)) == ["Foe", "Grishnak", "Lesser giant", "Wolf 1", "Wolf 2"]
    assert (await gm.types("/party group:ambush")).title == "ambush: 5"
    assert "Nobody has an active character" in await gm.types("/party")
    assert "is over" in await gm.presses("Undo", on=board)
    assert await saved(gm) == 0


async def test_a_template_is_copied_without_its_wounds_and_survives_the_end(gm):
    await gm.types("/character new name:Guard height:180cm weight:80kg")
    await gm.types("/ars hit target:Guard damage:10")
    await gm.types("/character edit name:Guard field:party value:yes")
    board = await gm.types("/encounter new foes:2 Guard")
    assert "Guard 1" not in await gm.types("/party")
    assert "5/5 levels" in lines(board)["Guard 2"]
    await gm.types("/encounter end")
    assert await saved(gm) == 1


async def test_pokemon_roll_their_sizes_and_keep_their_levels(gm):
    await gm.types("/config systems play:ptr")
    board = await gm.types("/encounter new foes:Onix 3m, 9 Zubat lv 12 and Eevee Level 5, Pichu")
    # Base HP 40 at level 12: ⌊9.6 × BulkMod⌋ + 12 × (π/10 + ln 21/π) + 20 = 9 or 10, + 35.4.
    assert lines(board)["Zubat 1"].startswith(("44/44 HP", "45/45 HP"))
    assert "lv 5" in lines(board)["Eevee"]
    assert "lv" not in lines(board)["Onix"] + lines(board)["Pichu"]
    titles = [(await gm.types(f"/size who:Zubat {one}")).title for one in range(1, 10)]
    assert len({title.partition(" · ")[2] for title in titles}) > 1
    assert "3 m" in (await gm.types("/size who:Onix")).title


async def test_basis_difficulties_go_both_ways_and_skip_hidden_members(gm, player, other):
    await gm.types("/config systems play:basis")
    await player.types("/character new name:Ada height:170cm")
    await other.types("/character new name:Spy height:90cm hidden:True")
    board = await gm.types("/encounter new foes:Big = Class 15, Wee = Class 7, Peer = Class 11")
    # Ada is class 10, and each class of difference after the first adds 5.
    assert board.text.splitlines()[1:] == [
        "Big · class 15",
        "Peer · class 11",
        "Wee · class 7",
        "Difficulty",
        "Class 7 is hit by Ada 10",
        "Class 15 hits Ada 20",
    ]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("foes:2 wolves, 3 gobblins", 'called "gobblins". Did you mean'),
        ("foes:60 wolves, 41 rats", "limit for an encounter is 100"),
        ("foes:999999999999 rats", "limit for an encounter is 100"),
        ("foes:wolf, Zubat lv 101", "100"),
        ("foes:" + "Zubat lv 1, " * 51, "limit is 50"),
        ("foes:wolf name:Party", "another name"),
    ],
)
async def test_a_faulty_list_changes_nothing(gm, options, words):
    reply = await gm.types(f"/encounter new {options}")
    assert reply.refused_with(words)
    assert await saved(gm) == 0


async def test_each_channel_has_one_and_a_free_name(discord, gm):
    await gm.types("/encounter new foes:100 rats")
    assert "still going on" in await gm.types("/encounter new foes:wolf")
    assert "101 foes" in await gm.types("/encounter add foes:wolf")
    elsewhere = discord.player(gm.user_id, gm.server_id, channel_id=77)
    assert (await elsewhere.types("/encounter new foes:wolf")).title == "Fight 2: 1 foe"
    await elsewhere.types("/encounter end")
    assert await saved(gm) == 100


async def test_an_undo_keeps_to_the_limit_on_foes(gm):
    await gm.types("/encounter new foes:99 rats, ogre")
    await gm.types("/encounter remove foes:Ogre")
    await gm.types("/encounter add foes:wolf")
    assert "101 foes" in await gm.types("/character undo name:Ogre")
    assert await saved(gm) == 100
    await gm.types("/encounter remove foes:Wolf")
    assert not (await gm.types("/character undo name:Ogre")).refused
    assert (await gm.types("/encounter show")).title == "Fight: 100 foes"


async def test_a_foe_that_is_regrouped_into_a_full_encounter_stays_off_its_board(gm):
    await gm.types("/encounter new foes:99 rats, ogre")
    await gm.types("/character edit name:Ogre field:group value:pets")
    await gm.types("/encounter add foes:wolf")
    assert not (await gm.types("/character edit name:Ogre field:group value:Fight")).refused
    assert (await gm.types("/encounter show")).title == "Fight: 100 foes"
    assert await saved(gm) == 101


async def test_only_its_own_foes_end_with_it(gm, player):
    await player.types("/character new name:Ada height:170cm group:Scouts")
    assert "already" in await gm.types("/encounter new foes:3 wolves name:scouts")
    assert (await gm.presses("scouts 2")).title == "scouts 2: 3 foes"
    await player.types("/character edit name:Ada field:group value:scouts 2")
    await gm.types("/character edit name:Wolf 1 field:group value:pets")
    offer = await gm.types(f"/character give name:Wolf 2 to:@{player.user_id}")
    await player.presses("Accept", on=offer)
    assert "Removed Wolf 3." in await gm.types("/encounter end")
    assert await saved(gm) == 3


async def test_a_caught_foe_leaves_the_encounters_group(gm, player):
    await gm.types("/encounter new foes:3 Zubat name:cave")
    offer = await gm.types(f"/character give name:Zubat 1 to:@{player.user_id}")
    await player.presses("Accept", on=offer)
    await gm.types("/encounter end")
    assert (await gm.types("/encounter new foes:2 Onix name:cave")).title == "cave: 2 foes"


async def test_two_gms_bring_no_namesakes(gm, join):
    await gm.types("/encounter new foes:2 wolves")
    board = await join("Second", gm=True).types("/encounter add foes:wolf")
    assert list(lines(board)) == ["Wolf 1", "Wolf 2", "Wolf 3"]


async def test_remove_takes_names_and_kinds(gm):
    await gm.types("/encounter new foes:3 wolves, 2 goblins")
    for faulty, cause in (("Wolf 1, Wolf 9", "No foe here"), ("2 wolves", "Say which foes")):
        assert (await gm.types(f"/encounter remove foes:{faulty}")).refused_with(cause)
    board = await gm.types("/encounter remove foes:Wolf 2, goblins")
    assert list(lines(board)) == ["Wolf 1", "Wolf 3"]
    assert "is over" in await gm.types("/encounter remove foes:wolves")
    assert list(lines(await gm.presses("Undo"))) == ["Wolf 1", "Wolf 3"]


async def test_hit_heal_and_undo_update_the_board_in_place(gm):
    await gm.types("/config systems play:ars")
    await gm.types("/encounter new foes:180cm 80kg x2 soak 3")
    assert "No foe on this page is wounded" in await gm.presses("Heal")
    await gm.presses("Hit")
    # 5 body levels, and one goes for each 5 damage after soak.
    hit = await gm.fills("Foe 2", "13")
    assert hit.updated and "10 damage after soak to Foe 2: Wounded" in hit
    assert lines(hit) == {"Foe 1": "5/5 levels", "Foe 2": "3/5 levels"} and hit["Each"] == "soak 3"
    await gm.presses("Heal")
    assert lines(await gm.fills("", "1"))["Foe 2"].startswith("4/5")
    undone = await gm.presses("Undo")
    assert undone.updated and lines(undone)["Foe 2"].startswith("3/5")
    await gm.presses("Hit")
    fallen = await gm.fills("Foe 1", "99", "brain")
    assert fallen.title == "Fight: 1 of 2 standing" and "~~Foe 1~~" in str(fallen.messages)
    await gm.presses("Hit")
    assert (await gm.fills("Foe 2", "lots")).refused_with("must be a whole number")


@pytest.mark.parametrize(
    "meanwhile",
    ["/character delete name:Wolf 1", "/character edit name:Wolf 1 field:hidden value:yes"],
)
async def test_a_foe_that_left_meanwhile_is_not_hit(gm, player, meanwhile):
    board = await gm.types("/encounter new foes:2 wolves")
    form = await gm.presses("Hit")
    await gm.types(meanwhile)
    assert "has left the board" in await gm.fills("Wolf 1", "5", on=form)
    assert "Wolf 1" not in await player.presses("See it", on=board)
    assert list(lines(await gm.fills("Wolf 2", "5", on=form))) == ["Wolf 2"]


async def test_undoing_the_end_brings_the_encounter_back(gm, player):
    board = await gm.types("/encounter new foes:2 wolves name:ambush")
    ended = await gm.presses("End")
    assert ended.updated and (await player.types("/encounter show")).refused_with(
        "no encounter here"
    )
    await gm.types("/encounter new foes:ogre")
    assert "is over" in await gm.presses("End", on=board)
    assert "Fight has begun in" in await gm.presses("Undo", on=ended)
    await gm.types("/encounter end")
    assert (await gm.presses("Undo", on=ended)).updated
    assert (await player.types("/encounter show")).title == "ambush: 2 foes"


async def test_a_hidden_encounter_looks_like_none(gm, player):
    asked = ["show", "end", "reveal", "new foes:rat", "add foes:rat", "remove foes:Wolf 1"]

    async def answers():
        return [(await player.types(f"/encounter {line}")).text for line in asked]

    before = await answers()
    assert (await gm.types("/encounter new foes:2 wolves hidden:True")).private
    for line in ("show", "add foes:2 ogres", "remove foes:Ogre 2", "end"):
        reply = await gm.types(f"/encounter {line}")
        assert reply.private and not reply.refused
    assert (await gm.presses("Undo")).private
    assert await answers() == before
    assert await player.completes("/encounter remove foes:") == []
    assert not (await gm.types("/encounter reveal")).private
    assert (await player.types("/encounter show")).title == "Ambush: 3 foes"


async def test_a_public_board_neither_shows_nor_counts_a_hidden_foe(gm):
    await gm.types("/encounter new foes:2 wolves")
    assert (await gm.types("/encounter add foes:ogre hidden:True")).private
    assert "hidden" in lines(await gm.types("/encounter show secret:True"))["Ogre"]
    public = [await gm.types("/encounter show"), await gm.presses("Hit")]
    assert "Ogre" not in str(public[1].exchange.form)
    public += [await gm.fills("Wolf 1", "5"), await gm.presses("See it")]
    public += [await gm.presses("End"), await gm.presses("Undo")]
    assert not any("Ogre" in str(reply.messages) for reply in public)
    assert public[-1].title == "Fight: 2 foes" and not public[-1].private


async def test_a_page_has_25_and_the_picture_has_every_kind(gm):
    assert len(lines(await gm.types("/encounter new foes:30 goblins, wolf"))) == 25
    picture = await gm.presses("See it")
    assert (
        picture.files and "12 of 31 foes" in picture and "(12) Wolf" in picture.files[0].description
    )
    assert len(lines(await gm.presses("Foes 26–31"))) == 6
    await gm.presses("Hit")
    assert "Wolf" in lines(await gm.fills("Wolf", "5"))


async def test_a_forgotten_gm_leaves_no_foe(gm, player, store):
    await gm.types("/encounter new foes:2 wolves")
    await gm.types("/privacy forget")
    await gm.presses("Erase everything")
    assert (await player.types("/encounter show")).refused_with("no encounter here")
    orphans = select(func.count()).where(foes.c.character_id.not_in(select(characters.c.id)))
    assert (await store.database.read(orphans))[0][0] == 0


async def test_the_encounter_outlives_the_process(new_database):
    settings = Settings(database_url=new_database())
    async with local_discord(settings, stand_in=Harness) as discord:
        board = await discord.player().types("/encounter new foes:2 wolves")
    async with local_discord(settings, stand_in=Harness) as discord:
        await discord.player().presses("Hit", on=board)
        hit = await discord.player().fills("Wolf 2", "5")
        assert hit.updated and "3/4 levels" in lines(hit)["Wolf 2"]


async def test_a_count_may_come_before_a_name_however_long(gm):
    name = "Cultist of the " + "very " * 11 + "deep"
    board = await gm.types(f"/encounter new foes:30 {name} = human 1.8m")
    assert board.title == "Fight: 30 foes" and f"{name} 1" in lines(board)
    await gm.presses("Hit")
    assert "Wounded" in await gm.fills(f"{name} 25", "5")


async def test_a_lone_foe_has_no_number_and_counts_as_the_first(gm):
    board = await gm.types("/encounter new foes:ogre, wolf, wolf")
    assert list(lines(board)) == ["Ogre", "Wolf 1", "Wolf 2"]
    assert "Added Ogre 2, Wolf 3, Bear." in await gm.types("/encounter add foes:ogre, wolf, bear")


async def test_a_hidden_foe_does_not_number_a_visible_one(gm):
    await gm.types("/encounter new foes:2 ogres hidden:True")
    assert "Added Ogre." in await gm.types("/encounter add foes:ogre hidden:False")


async def test_a_name_that_a_built_in_has_is_pointed_out(gm):
    assert "pick `bridge · group`" in await gm.types("/encounter new foes:2 ogres name:bridge")
    assert "Ogre 1–2" in await gm.types("/size who:bridge · group")


async def test_a_player_is_sent_to_the_gm_before_typing_a_foes_damage(gm, player):
    await gm.types("/encounter new foes:bear")
    await player.types("/ars shot target:Bear part:head")
    reply = await player.presses("Hit")
    assert reply.refused and "they can press this Hit" in reply


@pytest.mark.parametrize(("name", "warned"), [("goblins", True), ("goblin scouts", False)])
async def test_only_a_name_that_a_built_in_takes_is_warned_of(gm, name, warned):
    board = await gm.types(f"/encounter new foes:2 wolves name:{name}")
    assert ("means that kind of creature" in board) is warned
    assert ("Not recorded" in await gm.types(f"/ars hit target:{name} damage:5")) is warned


async def test_dice_give_a_count_and_the_board_says_what_was_rolled(gm):
    board = await gm.types("/encounter new foes:1d4+1 goblins, ogre")
    goblins = sum(name.startswith("Goblin") for name in lines(board))
    assert 2 <= goblins <= 5 and f"Rolled {goblins} on 1d4+1." in board
    board = await gm.types("/encounter add foes:2d3 rats")
    assert f"Rolled {sum(name.startswith('Rat') for name in lines(board))} on 2d3." in board


async def test_foes_are_removed_by_a_run_of_numbers(gm):
    await gm.types("/encounter new foes:goblins (5)")
    assert (await gm.types("/encounter remove foes:goblin 4-6")).refused_with(
        "No foe here is called"
    )
    board = await gm.types("/encounter remove foes:goblins 1-2 and 5")
    assert list(lines(board)) == ["Goblin 3", "Goblin 4"]
