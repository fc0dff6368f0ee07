import pytest

from bot.console.protocol import form_inputs


@pytest.fixture
async def sheet(player):
    return await player.types("/character new name:Ada height:5'11\" weight:61.37kg")


def filled_in(form):
    return [one.get("value") or "" for one in form_inputs(form.exchange.form)]


async def exported(player):
    return (await player.types("/character export")).files[0].data


async def test_it_opens_with_the_measurements_and_changes_only_what_is_retyped(player, sheet):
    form = await player.presses("Edit")
    assert filled_in(form) == ["180 cm", "", "", "61.4 kg"]
    assert "61.4 kg → 70 kg" in await player.fills("180 cm", "", "", "70kg")
    assert (await player.types("/size units:imperial")).title.startswith("Ada · 5'11\" tall")


async def test_an_untouched_form_changes_nothing(player, sheet):
    before = await exported(player)
    await player.presses("Edit")
    assert "Nothing changed" in await player.fills()
    assert await exported(player) == before


async def test_a_bad_entry_loses_none_of_the_others(player, sheet):
    await player.presses("Edit")
    saved = await player.fills("tallish", "", "", "70kg")
    assert "Height is unchanged" in saved and saved.title == "Ada · 180 cm tall · 70 kg"
    assert filled_in(await player.presses("Edit")) == ["tallish", "", "", "70 kg"]
    assert (await player.fills("200cm")).title == "Ada · 200 cm tall · 70 kg"


async def test_entries_that_contradict_each_other_come_back_as_typed(player, sheet):
    await player.presses("Edit")
    assert "Nothing was saved" in await player.fills("1m", "", "2m", "70kg")
    assert filled_in(await player.presses("Edit")) == ["1m", "", "2m", "70kg"]


async def test_a_blank_clears_and_one_undo_takes_it_all_back(player, sheet):
    before = await exported(player)
    await player.presses("Edit")
    assert (await player.fills("200cm", "", "", "")).title == "Ada · 200 cm tall"
    await player.presses("Undo")
    assert await exported(player) == before


async def test_an_open_form_does_not_overwrite_a_change_made_meanwhile(player, gm, sheet):
    form = await player.presses("Edit")
    await gm.types("/character edit name:Ada field:weight value:90kg")
    assert (await player.fills("200cm", on=form)).title == "Ada · 200 cm tall · 90 kg"


async def test_only_those_who_may_change_it_are_shown_the_button(other, gm, sheet):
    assert "Edit" not in (await other.types("/character show name:Ada")).buttons
    assert "Edit" in (await gm.types("/character show name:Ada")).buttons
