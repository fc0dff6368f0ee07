from bot.console.client.reply import texts
from bot.console.protocol import Component, button_labels, components, walk
from bot.replies import layout
from bot.replies.message import INSTEAD, Button
from bot.replies.screen import Screen, lay_out
from rules.core.finding import Report, Section
from rules.text.phrase import Units


def rows_with_buttons(count, words="Foe"):
    rows = [Section(None, notes=[f"{words} {at}"]) for at in range(count)]
    own = [Button("Hit", "hit", str(at), beside=at) for at in range(count)]
    controls = [*own, Button("Hit any", "hit", beside=INSTEAD), Button("End", "end")]
    message, _ = lay_out(Screen(Report("T", rows, long=True), controls), Units.METRIC, "id")
    return {"components": layout.components(message)}


def test_each_row_has_its_button_while_forty_components_hold_them():
    # The card, its title, the last row and End make four, and each row makes three.
    message = rows_with_buttons(12)
    assert len(list(walk(message))) == 40
    assert button_labels(message) == ["Hit"] * 12 + ["End"]
    third = components(message, Component.SECTION)[2]
    assert texts(third) == ["Foe 2"] and third["accessory"]["custom_id"].endswith(":2")
    assert button_labels(rows_with_buttons(13)) == ["Hit any", "End"]


def test_rows_that_run_to_a_second_page_have_one_button_for_all():
    assert button_labels(rows_with_buttons(3, "a" * 1500)) == ["Hit any", "End", "Next"]


async def test_a_picture_and_its_text_are_one_card(player):
    reply = await player.types("/compare first:2m second:1m")
    [card] = reply.messages[-1]["components"]
    title, gallery, *_ = card["components"]
    assert title["content"].startswith("### ") and not reply.messages[-1].get("embeds")
    assert gallery["items"][0]["media"]["url"].endswith("compare.png")


async def test_where_a_name_came_from_is_small_print(player):
    reply = await player.types("/size who:Onix")
    assert texts(reply.messages[-1])[-1].splitlines()[-1] == "-# Onix: Pokémon"


async def test_a_name_in_the_small_print_stays_text(player):
    reply = await player.types("/size who:||Rex|| = Onix")
    assert "||" not in "".join(texts(reply.messages[-1])) and "||Rex||" in reply


async def test_the_next_page_of_a_sheet_leaves_its_face_in_place(player, monkeypatch):
    await player.types("/character new name:Bo race:human height:170cm weight:70kg")
    monkeypatch.setattr("bot.replies.pages.PAGE", 150)
    sheet = await player.types("/character show")
    assert sheet.files and "Page 1 of" in sheet
    second = await player.presses("Next")
    assert second.private and not second.updated and "Page 2 of" in second
    assert (await player.presses("Previous")).updated
