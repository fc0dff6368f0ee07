import re

import pytest

from bot.console.protocol import form_inputs
from rules.games import EVERY_GAME


@pytest.fixture
async def sheet(player):
    return await player.types("/character new name:Ada height:5'11\" weight:61.37kg")


def filled_in(form):
    return [one.get("value") or "" for one in form_inputs(form.exchange.form)]


async def opened(player, form="Body"):
    forms = await player.presses("Edit")
    return await player.presses(form if form in forms.buttons else f"Edit {form}")


async def exported(player):
    return (await player.types("/character export")).files[0].data


async def test_it_opens_with_the_measurements_and_changes_only_what_is_retyped(player, sheet):
    form = await opened(player)
    assert filled_in(form) == ["180 cm", "", "", "61.4 kg", ""]
    assert "61.4 kg → 70 kg" in await player.fills("180 cm", "", "", "70kg")
    assert (await player.types("/size units:imperial")).title.startswith("Ada · 5'11\" tall")


async def test_an_untouched_form_changes_nothing(player, sheet):
    before = await exported(player)
    await opened(player)
    assert "Nothing changed" in await player.fills()
    assert await exported(player) == before


async def test_a_bad_entry_loses_none_of_the_others(player, sheet):
    await opened(player)
    saved = await player.fills("tallish", "", "", "70kg")
    assert "Height is unchanged" in saved and saved.title == "Ada · 180 cm tall · 70 kg"
    assert filled_in(await player.presses("Edit")) == ["tallish", "", "", "70 kg", ""]
    assert (await player.fills("200cm")).title == "Ada · 200 cm tall · 70 kg"


async def test_entries_that_contradict_each_other_come_back_as_typed(player, sheet):
    await opened(player)
    assert "Nothing was saved" in await player.fills("1m", "", "2m", "70kg")
    assert filled_in(await player.presses("Edit")) == ["1m", "", "2m", "70kg", ""]


async def test_a_blank_clears_and_one_undo_takes_it_all_back(player, sheet):
    before = await exported(player)
    await opened(player)
    assert (await player.fills("200cm", "", "", "")).title == "Ada · 200 cm tall"
    await player.presses("Undo")
    assert await exported(player) == before


async def test_an_open_form_does_not_overwrite_a_change_made_meanwhile(player, gm, sheet):
    form = await opened(player)
    await gm.types("/character edit name:Ada field:weight value:90kg")
    assert (await player.fills("200cm", on=form)).title == "Ada · 200 cm tall · 90 kg"


async def test_only_those_who_may_change_it_are_shown_the_button(other, gm, sheet):
    assert "Edit" not in (await other.types("/character show name:Ada")).buttons
    assert "Edit" in (await gm.types("/character show name:Ada")).buttons


@pytest.mark.parametrize("inputs", [5, 3])  # with 3, the buttons cannot all stand beside their rows
async def test_the_forms_reach_every_field_and_untouched_change_nothing(gm, monkeypatch, inputs):
    monkeypatch.setattr("bot.features.characters.edit_form_cog._INPUTS", inputs)
    await gm.types("/roll odnd seed:Ada")
    await gm.presses("Save as character")
    await gm.fills("Ada")
    await gm.types("/character edit field:gear multiplier value:1.2345")
    forms, reached = await gm.presses("Edit"), 0
    for name in re.findall(r"^(.+?): ", forms.text, re.MULTILINE):
        button = name if name in forms.buttons else f"Edit {name}"
        reached += len((await gm.presses(button, on=forms)).form.labels)
        assert "Nothing changed" in await gm.fills()
    assert reached == len(EVERY_GAME.labels)


async def test_a_games_form_has_plain_labels_and_tells_the_table(player, gm, sheet):
    await gm.types("/config systems ars")
    forms = await player.presses("Edit")
    assert forms.private and "Basis" not in forms
    form = (await player.presses("Edit Ars Magica")).form
    assert form.labels == ["Size", "Body levels", "Soak", "Armour"]
    saved = await player.fills("", "", "8", "3")
    assert "soak: none → +8" in saved and "armour: none → 3" in saved and not saved.private


@pytest.mark.parametrize("line", ["show secret:yes", "new name:Spy height:2m hidden:yes"])
async def test_an_edit_of_a_private_sheet_stays_private(player, sheet, line):
    await player.types(f"/character {line}")
    await opened(player)
    assert (await player.fills("190cm")).private


async def test_a_choice_is_a_menu_that_can_be_cleared(player, sheet):
    await opened(player, "OD&D")
    assert "Armour: none → chain" in await player.fills("", "", "chain")
    await player.types("/character show")
    await opened(player, "OD&D")
    assert "Armour: chain → none" in await player.fills("", "", "none")


async def test_a_gms_fields_are_on_the_gms_form_alone(player, gm, sheet):
    assert (await opened(player, "Basis")).form.labels == ["Fight Small"]
    await gm.types("/character show name:Ada")
    form = await opened(gm, "Basis")
    assert "size class: none → 21" in await gm.fills("21", on=form)


@pytest.mark.parametrize(
    ("games", "field", "value", "label"),
    [
        ("ars", "soak", "4", "Ars Magica soak"),
        ("ars", "armour", "3", "Ars Magica armour"),
        ("ars", "armor", "chain", "Armour"),
        ("ars", "size", "2", "Ars Magica Size"),
        ("all", "armour", "3", "Ars Magica armour"),
        ("all", "size", "12", "Size"),
        ("all", "size", "Large", "5e size"),
        ("all", "damage", "5", "PTR damage"),
        ("5e", "speed", "25", "5e speed"),
        ("ptr", "size shift", "+1", "PTR size shift"),
        ("basis", "class", "21", "Basis size class"),
        ("basis", "ars-soak", "4", "Ars Magica soak"),
    ],
)
async def test_a_plain_word_sets_and_clears_a_field(gm, sheet, games, field, value, label):
    await gm.types(f"/config systems {games}")
    edit = f"/character edit name:Ada field:{field} value:"
    assert value in (await gm.types(edit + value))[label]
    assert (await gm.types(edit + "none"))[label] == "none"


@pytest.mark.parametrize(
    ("hair", "length", "looks"),
    [
        ("long red braid", "none", "Long red braid."),
        ("long red braid", "Long", "Long red braid."),
        ("red braid", "Long", "Long red braid."),
        ("thick dark brown", "none", "Thick dark brown hair."),
        ("Red hair", "Short", "Short red hair."),
        ("black with grey streaks", "none", "Hair black with grey streaks."),
    ],
)
async def test_typed_hair_reads_as_prose(player, sheet, hair, length, looks):
    await opened(player, "Looks")
    await player.fills("", hair, length)
    assert (await player.types("/character show"))["Looks"] == looks


async def test_size_at_a_table_with_one_game_gives_its_details(player, gm, sheet):
    assert "Weight range" not in await player.types("/size")
    await gm.types("/config systems ars")
    assert "Weight range" in await player.types("/size")


async def test_a_misspelt_field_is_corrected_to_its_plain_word(player, sheet):
    assert (await player.types("/character edit field:sok value:3")).buttons == ["soak"]
    assert (await player.presses("soak"))["Ars Magica soak"] == "+3"


async def test_several_saved_in_a_group_are_one_press_away(player):
    await player.types("/character new from:wolf count:3 group:ambush")
    assert "Wolf" in await player.presses("See them")


async def test_a_number_out_of_range_does_not_go_to_another_game(player, sheet):
    assert (await player.types("/character edit field:size value:20")).refused_with("from 3 to 18")


async def test_a_games_fields_are_shared_evenly_among_its_forms(player, sheet):
    forms = await player.presses("Edit")
    rows = re.findall(r"^PTR.*?: (.+)", forms.text, re.MULTILINE)
    assert [len(row.split(", ")) for row in rows] == [4, 4, 3]


async def test_a_sheet_names_a_game_only_in_its_heading(player):
    await player.types("/character new name:Pika from:Pikachu")
    await player.types("/character edit field:PTR EVs value:12")
    await player.types("/character edit field:soak value:3")
    sheet = await player.types("/character show")
    assert (sheet["EVs"], sheet["Soak"]) == ("12", "+3")
    assert sheet.text.count("PTR") == sheet.text.count("Ars Magica") == 1
