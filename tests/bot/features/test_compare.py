import csv
import io
import threading
from io import BytesIO
from itertools import groupby
from math import dist

import pytest
from PIL import Image

from bot.pictures.canvas import FIGURES, Canvas


def picture(reply):
    [file] = [file for file in reply.files if file.name.endswith(".png")]
    assert Image.open(io.BytesIO(file.data)).width == 960
    return file


async def test_two_creatures_get_ratios_and_modifiers_both_ways(player):
    reply = await player.types("/compare first:Onix second:Pikachu")
    assert reply["Accuracy modifier"] == "-2 stages for Onix, +2 stages for Pikachu"
    assert reply.deferred and "Onix · 8.8 m long · 210 kg" in picture(reply).description
    reply = await player.presses("More")
    assert reply["Pikachu"] == "0.0455× as tall as Onix is long, 0.0286× as heavy"
    assert reply.section("PTR 2e: Onix against Pikachu")["Accuracy modifier"] == "-2 stages"
    assert reply.section("PTR 2e: Pikachu against Onix")["Accuracy modifier"] == "+2 stages"


async def test_the_basis_example_both_ways(player):
    reply = await player.types("/compare first:185cm second:18cm long")
    assert reply["Difficulty"] == "30 for 185 cm, 0 for 18 cm"
    reply = await player.presses("More")
    assert reply.section("Basis: (1) against (2)")["Difficulty"] == "30"
    assert reply.section("Basis: (2) against (1)")["Difficulty"] == "0"


async def test_one_creature_stands_beside_the_active_character_or_a_human(player):
    reply = await player.types("/compare first:bear")
    assert "Human · 170 cm tall" in picture(reply).description and "170 cm" not in reply
    await player.types("/character new name:Rutger height:185cm")
    assert "Rutger beside Bear" in await player.types("/compare first:bear")
    assert "Human beside Rutger" in await player.types("/compare first:Rutger")


async def test_six_of_any_kind_with_a_name_that_only_the_text_can_give(player):
    await player.types("/character new name:竜王 length:12m")
    reply = await player.types(
        "/compare first:竜王 second:Size +2 third:class 14 fourth:Huge "
        "fifth:wolf sixth:5cm system:ars"
    )
    assert "竜王 · 12 m long" in reply and "竜王" in picture(reply).description


async def test_a_creature_without_a_measurement_is_refused(player):
    await player.types("/character new name:Ghost")
    assert "needs a height" in await player.types("/compare first:Ghost")
    assert "Card" not in (await player.types("/character show")).buttons


async def test_the_card_gains_a_chart_with_a_wound(player):
    await player.types("/character new name:Rutger height:185cm weight:80kg")
    sheet = await player.types("/character show")
    whole = picture(await player.presses("Card", on=sheet))
    await player.types("/ars hit target:Rutger damage:5 part:left arm")
    wounded = picture(await player.presses("Card", on=sheet))
    assert "Left arm: 1/2 left" in wounded.description and "arm" not in whole.description
    heights = [Image.open(io.BytesIO(one.data)).height for one in (whole, wounded)]
    assert heights[1] > heights[0]


async def test_the_footprint_comes_by_option_or_by_button(player):
    line = "/ptr matchup target:Onix attacker:Snorlax"
    asked = picture(await player.types(f"{line} footprint:true"))
    await player.types(line)
    assert picture(await player.presses("Footprint")).data == asked.data
    assert "Onix: Huge, token 3 m a side, reach 3 m" in asked.description


async def test_if_drawing_fails_the_text_still_arrives(player, monkeypatch, caplog):
    threads = []

    def fail(canvas):
        threads.append(threading.current_thread())
        raise MemoryError

    monkeypatch.setattr(Canvas, "png", fail)
    reply = await player.types("/compare first:Onix")
    assert "Cannot draw" in caplog.text
    caplog.clear()
    assert not reply.refused and not reply.files and "could not be drawn" in reply
    assert threads != [threading.main_thread()] and len(threads) == 1


async def test_six_guards_are_saved_in_one_press_and_once(player):
    roll = await player.types("/roll odnd seed:gate count:6 name:Guard group:gate")
    await player.presses("Save all", on=roll)
    assert (await player.presses("Save all", on=roll)).refused_with("That is done already")
    assert (await player.types("/party group:gate")).title == "gate: 6"
    sixth = await player.types("/character show name:Guard 6")
    _, tall, heavy = sixth.title.split(" · ")
    assert f"Str {sixth['Strength']}, {tall.removesuffix(' tall')}, {heavy}" in roll["No. 6"]
    assert " eyes" in roll["No. 6"]


@pytest.mark.parametrize("line", ["/roll odnd", "/roll trainer", "/roll pokemon species:Abra"])
async def test_a_thousand_rolls_give_a_file_and_a_histogram(player, line):
    reply = await player.types(f"{line} count:1000 name:=1+1")
    assert "1,000 rolls" in picture(reply).description
    rows = list(csv.DictReader(io.StringIO(reply.files[1].data.decode("utf-8-sig"))))
    assert len({row["Seed"] for row in rows}) == 1000 and not rows[0]["Name"].startswith("=")
    again = await player.types(f"{line} seed:{rows[-1]['Seed']}")
    again = await player.presses("More", on=again)
    assert float(again["Height"].removesuffix(" cm")) == pytest.approx(
        float(rows[-1]["Height (cm)"]), abs=0.5
    )


async def test_a_bulk_roll_can_be_kept_as_a_seed(player):
    first = await player.types("/roll trainer count:30")
    await player.types("/seed save name:Class")
    assert picture(await player.types("/seed roll name:Class")).data == picture(first).data


async def test_the_21st_picture_in_a_minute_is_refused(player):
    replies = [await player.types("/compare first:1m") for _ in range(21)]
    assert [reply.refused for reply in replies] == [False] * 20 + [True]
    assert not (await player.types("/size who:1m")).refused


async def test_a_scale_of_many_digits_can_be_seen(player):
    await player.types("/size who:wolf scale:x1.12345678901234567890123")
    assert picture(await player.presses("See it")).data


async def test_a_tiny_footprint_is_a_quarter_of_a_5_foot_square(player):
    line = "/5e matchup target:ogre attacker:cat"
    asked = picture(await player.types(f"{line} footprint:true"))
    await player.types(line)
    pressed = await player.presses("Footprint")
    assert picture(pressed).data == asked.data
    assert "Cat: Tiny, 2.5 ft a side, a quarter of a square" in pressed
    image = Image.open(BytesIO(asked.data)).convert("RGB")

    def widest(colour):  # between the outlines; a palette moves colours a little
        return max(
            len(list(run))
            for y in range(image.height // 6, image.height // 2, 7)
            for near, run in groupby(
                dist(image.getpixel((x, y)), colour) < 20 for x in range(image.width)
            )
            if near
        )

    cat, ogre = map(widest, FIGURES[:2])
    assert ogre == pytest.approx(4 * cat, abs=10)  # 10 ft against 2.5
