import pytest


@pytest.fixture
async def table(player, other, gm):
    await player.types("/character new name:Ada height:170cm weight:60kg")
    await other.types("/character new name:Bo height:120cm weight:30kg")
    await gm.types("/character new from:wolf count:2 group:ambush")
    await gm.types("/character new from:bear count:2 group:lair hidden:true")


async def figures(player, names):
    reply = await player.types(f"/compare first:{names}")
    assert not reply.refused, reply
    described = reply.files[0].description.split("reading order. ")[1]
    return [one.split(") ", 1)[1].split(" · ")[0].rstrip(".") for one in described.split("; ")]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("party", ["Ada", "Bo"]),
        ("Ambush", ["Wolf 1", "Wolf 2"]),
        ("Bo, ambush and Bo", ["Bo", "Wolf 1", "Wolf 2"]),
        ("Ada, 3 goblins", ["Ada", "Goblin 1", "Goblin 2", "Goblin 3"]),
        ("Bo, 185cm, 80kg", ["Bo", "185 cm tall"]),
        ("@Other, ambush · group", ["Bo", "Wolf 1", "Wolf 2"]),
        ("185cm, Ada", ["185 cm tall", "Ada"]),
        ("185cm, 80kg and wolf", ["185 cm tall", "Wolf"]),
        ("185cm, barefoot", ["185 cm tall", "Ada"]),
        ("2 Bo", ["Bo 1", "Bo 2"]),
    ],
)
async def test_groups_the_party_and_lists(table, player, names, expected):
    assert await figures(player, names) == expected


async def test_a_saved_name_beats_a_list(table, player):
    await player.types("/character new name:Ada, Bo height:2m")
    assert (await player.types("/size who:Ada, Bo")).title.startswith("Ada, Bo · 200 cm")


async def test_an_unknown_entry_is_named_and_corrected_in_place(table, player):
    refusal = await player.types("/size who:Ada, ambsh")
    assert refusal.refused and '"ambsh"' in refusal
    assert (await player.presses("ambush")).title == "3 creatures"


async def test_a_hidden_group_is_nobodys_but_its_owners(table, player, gm):
    refused = await player.types("/size who:Ada, lair")
    assert refused.refused and "Bear" not in refused
    assert "lair · group" not in [one.name for one in await player.completes("/size who:lai")]
    assert "lair · group" in [one.name for one in await gm.completes("/size who:lai")]
    assert (await gm.types("/size who:Ada, lair")).private
    assert (await gm.types("/size who:2 Bear 1")).private


async def test_the_last_entry_of_a_list_is_completed(table, player):
    assert "Bo, Ada" in [one.value for one in await player.completes("/size who:Bo, Ad")]


@pytest.mark.parametrize(
    ("line", "words"),
    [("/size who:201 wolves", "limit of 200"), ("/compare first:13 wolves", "takes 12")],
)
async def test_limits(player, line, words):
    assert words in await player.types(line)


async def test_a_built_in_that_a_saved_name_hides_is_only_suggested(player, other):
    await other.types("/character new name:Eevee height:2m")
    saved = await player.types("/size who:Eevee")
    assert saved.title == "Eevee · 200 cm tall" and "Eevee · Pokémon" not in saved.buttons
    assert "6.5 kg" in (await player.picks("/size who:Eevee", "Pokémon")).title


async def test_a_group_beats_a_people_with_that_trade(table, player, gm):
    assert await figures(player, "orc raiders") == ["Orc raider", "Ada"]
    await gm.types("/character new from:ogre count:2 group:orc raiders")
    assert await figures(player, "orc raiders") == ["Ogre 1", "Ogre 2"]
    assert await figures(player, "Bo, orc raiders") == ["Bo", "Ogre 1", "Ogre 2"]
    assert await figures(player, "2 orc raiders") == ["Orc raider 1", "Orc raider 2"]


@pytest.mark.parametrize(
    ("names", "numbers"),
    [
        ("Guard 1-3", [1, 2, 3]),
        ("guards 2 to 4", [2, 3, 4]),
        ("Guard 1 and 6", [1, 6]),
        ("Guard 1,3", [1, 3]),
        ("Guard 1, 2, 3, 4, 6", [1, 2, 3, 4, 6]),
        ("Guard #5–6, Guard 1-2", [5, 6, 1, 2]),
    ],
)
async def test_numbered_characters_share_their_name(player, names, numbers):
    await player.types("/character new name:Guard height:180cm count:6")
    assert await figures(player, names) == [f"Guard {number}" for number in numbers]


async def test_a_run_of_numbers_hits_those_saved_and_is_no_height(table, gm):
    await gm.types("/ars hit target:Wolf 1-2 damage:7")
    for name in "Wolf 1", "Wolf 2":
        assert "3/4" in await gm.types(f"/character show name:{name}")
    assert (await gm.types("/size who:ogre 9-6")).title.startswith("Ogre · 290 cm")


@pytest.mark.parametrize("names", ["Wolf 1-3", "Wolf 1 and 3"])
async def test_a_number_that_nobody_has_is_named_and_nothing_changes(table, gm, names):
    refusal = await gm.types(f"/ars hit target:{names} damage:7")
    assert refusal.refused and '"Wolf 3"' in refusal
    assert "3/4" not in await gm.types("/character show name:Wolf 1")


async def test_a_run_shows_nobody_hidden_and_has_a_limit(table, player):
    assert "Bear 1" not in await player.types("/size who:Bear 1-2")
    assert "limit of 200" in await player.types("/size who:Wolf 1-201")


async def test_me_is_the_active_character_unless_one_has_that_name(table, player, other, gm):
    assert await figures(player, "me vs. ogre") == ["Ada", "Ogre"]
    assert (await other.types("/size who:Myself")).title.startswith("Bo ·")
    assert "no active character" in await gm.types("/size who:me")
    await player.types("/character new name:Me height:1m")
    assert (await player.types("/size who:me")).title.startswith("Me ·")


async def test_everyone_asks_which_group_among_those_that_can_be_seen(table, player):
    refusal = await player.types("/size who:everyone")
    assert refusal.refused and "`party` or `ambush`?" in refusal
    assert (await player.presses("party")).title == "2 creatures"
