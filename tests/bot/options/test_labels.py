"""Discord sends a suggestion's label in place of its value when a filled option is edited."""

import pytest

LONG = "Sir " + "Long" * 19


async def same_by_label_and_value(player, line, typed):
    choices = await player.completes(line + typed)
    assert choices
    for label, value in choices:
        by_label, by_value = [await player.types(f"{line}{text}") for text in (label, value)]
        assert not by_value.refused and by_label.text == by_value.text, label


@pytest.mark.parametrize("typed", ["174.96cm 56.97kg", "5'8.9\"", "185cm 80kg", "onix", "Size +"])
async def test_a_body_is_the_same_by_its_label(player, typed):
    await same_by_label_and_value(player, "/size who:", typed)


async def test_every_character_is_the_same_by_its_label(player, join):
    owners = [player, join("Player"), join("Player"), join("A very long display name indeed")]
    for number, owner in enumerate(owners, 1):
        for name in (LONG, "Bo", "Bo · your character", "🐺" * 45):
            await owner.types(f"/character new name:{name} height:{number}m weight:{len(name)}kg")
    await same_by_label_and_value(player, "/character show name:", "")


async def test_a_deleted_characters_label_does_not_mean_the_living_one(player):
    for height in ("1m", "2m"):
        await player.types(f"/character new name:Wolf height:{height}")
        await player.types("/character delete name:Wolf")
    await player.types("/character new name:Wolf height:3m")
    await same_by_label_and_value(player, "/character history name:", "Wolf")
    await player.types("/character undo name:Wolf · your character, deleted")
    assert (await player.types("/character list"))["Characters"] == "2"


async def test_a_field_is_the_same_by_its_label(gm):
    await gm.types("/character new name:Bo")
    await same_by_label_and_value(gm, "/character edit name:Bo value:none field:", "s")


@pytest.mark.parametrize("blank", ["\u200b", "\u200d\u2060", "\ufeff \xad"])
@pytest.mark.parametrize(
    "line",
    ["/ars hit damage:5 target:", "/gear add item:Axe weight:1kg who:", "/character undo name:"],
)
async def test_an_invisible_name_is_not_the_askers_character(player, line, blank):
    await player.types("/character new name:Bo weight:80kg")
    assert "blank" in await player.types(line + blank)
