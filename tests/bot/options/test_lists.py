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


async def test_a_saved_name_beats_the_party_and_a_list(table, player):
    await player.types("/character new name:Party height:1m")
    await player.types("/character new name:Ada, Bo height:2m")
    assert (await player.types("/size who:party")).title.startswith("Party · 100 cm")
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


async def test_a_built_in_that_a_saved_name_hides_is_offered(player, other):
    await other.types("/character new name:Eevee height:2m")
    assert (await player.types("/size who:Eevee")).title == "Eevee · 200 cm tall"
    assert "6.5 kg" in (await player.presses("Eevee · Pokémon")).title


async def test_a_group_beats_a_people_with_that_trade(table, player, gm):
    assert await figures(player, "orc raiders") == ["Orc raider", "Ada"]
    await gm.types("/character new from:ogre count:2 group:orc raiders")
    assert await figures(player, "orc raiders") == ["Ogre 1", "Ogre 2"]
    assert await figures(player, "Bo, orc raiders") == ["Bo", "Ogre 1", "Ogre 2"]
    assert await figures(player, "2 orc raiders") == ["Orc raider 1", "Orc raider 2"]
