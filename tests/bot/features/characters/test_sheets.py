import asyncio

import pytest


async def test_a_character_is_saved_and_becomes_the_default(player):
    await player.types("/character new name:Rutger height:185cm weight:80kg")
    assert (await player.types("/size")).title == "Rutger · 185 cm tall · 80 kg"


async def test_use_changes_the_default(player):
    await player.types("/character new name:Rutger height:185cm")
    await player.types("/character new from:wolf")
    assert (await player.types("/size")).title.startswith("Rutger")
    await player.types("/character use name:wolf")
    assert (await player.types("/size")).title.startswith("Wolf")


async def test_nobody_plays_anothers_character(player, other):
    await player.types("/character new name:Rutger")
    assert (await other.types("/character use name:Rutger")).refused_with("must be your own")


async def test_a_member_stands_for_their_active_character(player, other):
    await player.types("/character new name:Rutger height:185cm")
    for who in (f"<@{player.user_id}>", "@pLAYER"):
        assert (await other.types(f"/size who:{who}")).title.startswith("Rutger")
    assert (await player.types(f"/size who:<@{other.user_id}>")).refused_with("no active character")


async def test_a_name_means_own_then_anothers_then_built_in(player, other):
    assert "Onix: Pokémon" in await player.types("/size who:Onix")
    await other.types("/character new name:Onix height:1m")
    assert "Onix: Other's character" in await player.types("/size who:Onix")
    await player.types("/character new name:Onix height:2m")
    own = await player.types("/size who:Onix")
    assert "200 cm" in own.title and "Onix:" not in own

    choices = (await player.completes("/size who:onix"))[:3]
    for choice, size in zip(choices, ["200 cm", "100 cm", "8.8 m"], strict=True):
        for sent in choice:  # Discord sends the label when a command is edited
            assert size in (await player.types(f"/size who:{sent}")).title


async def test_a_shared_name_asks_whose(player, other, gm):
    await other.types("/character new name:Angel height:1m")
    await gm.types("/character new name:Angel height:2m")
    asked = await player.types("/size who:Angel")
    assert asked.refused and "Angel (Other)" in asked and "Angel (Keeper)" in asked
    assert "100 cm" in (await player.types("/size who:Angel (Other)")).title


async def test_nothing_crosses_between_servers(player, stranger):
    await player.types("/character new name:Rutger height:185cm")
    [choice] = await player.completes("/character show name:Rut")
    for name, cause in (("Rutger", "No saved character"), (choice.value, "is not here")):
        assert (await stranger.types(f"/character show name:{name}")).refused_with(cause)


async def test_a_height_is_not_worn_down_by_storage(player):
    for inches in range(12, 145):
        height = f"{inches // 12}'{inches % 12}\""
        await player.types(f"/character new name:n{inches} height:{height}")
        shown = await player.types(f"/character show name:n{inches} units:imperial")
        assert shown.title == f"n{inches} · {height} tall"


async def test_a_phones_curly_quote_finds_the_same_character(player):
    await player.types("/character new name:Ka'el height:185cm")
    assert (await player.types("/character show name:Ka’el")).title.startswith("Ka'el")


async def test_names_that_differ_by_case_clash(player):
    await player.types("/character new name:Éowyn")
    assert (await player.types("/character new name:éowyn")).refused_with(
        "already has a character called"
    )
    assert (await player.types("/character list"))["Characters"] == "1"


@pytest.mark.parametrize(
    "name",
    ["@everyone", "**x**", "[a](https://example.com)", "# big", "`{}`", "<t:1>", "a\\b", "'; DROP"],
)
async def test_a_name_is_shown_as_typed_and_pings_nobody(player, name):
    await player.types(f"/character new name:{name} height:185cm")
    for line in (f"/size who:{name}", "/character list"):
        reply = await player.types(line)
        assert f"{name} · 185 cm" in reply
        assert reply.messages[-1]["allowed_mentions"] == {"parse": []}


async def test_a_long_list_loses_no_row(player):
    names = {f"{number:03}" + "*" * 77 for number in range(300)}
    await asyncio.gather(*(player.types(f"/character new name:{name} from:Onix") for name in names))
    page = await player.types("/character list units:both")
    listed = []
    while True:
        listed += [line.split(" · ")[0] for line in page.text.splitlines() if "*" in line]
        if "Next" not in page.buttons:
            break
        page = await player.presses("Next", on=page)
    assert sorted(listed) == sorted(names)


async def test_autocomplete_stays_within_discords_limits(player):
    for number in range(30):
        await player.types(f"/character new name:{number:02}" + "🐺" * 39 + "x" * 39)
    for text, count in (("", 25), (" ", 25), ("q" * 150, 0)):
        choices = await player.completes(f"/size who:{text}")
        assert len(choices) == count


async def test_the_list_filters(player, other):
    await player.types("/character new name:Éowyn group:Rohan")
    await other.types("/character new name:Gimli")
    for options in ("search:eow", "group:rohan", f"owner:@{player.user_id}"):
        reply = await other.types(f"/character list {options}")
        assert "Éowyn" in reply and "Gimli" not in reply


@pytest.mark.parametrize(
    ("options", "words"),
    [("height:185cm", "needs a name"), ("name:" + "x" * 81, "80"), ("name:A weight:70", "no unit")],
)
async def test_a_refused_character_is_not_stored(player, options, words):
    assert words in await player.types(f"/character new {options}")
    assert (await player.types("/character list"))["Characters"] == "0"
