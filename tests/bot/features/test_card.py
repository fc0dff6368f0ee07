import io

import pytest
from PIL import Image

from bot.pictures import lineup
from bot.pictures.canvas import Canvas


@pytest.fixture
def written(monkeypatch):
    """Collect every text that a picture is drawn with."""
    texts, png = [], Canvas.png

    def noting(canvas):
        texts.extend(text for text, _ in canvas.labels)
        return png(canvas)

    monkeypatch.setattr(Canvas, "png", noting)
    return texts


async def test_a_card_has_its_facts_in_the_picture_and_in_the_text(gm, written):
    await gm.types("/config systems play:5e")
    await gm.types("/character new name:Ada 🌹 race:elf height:170cm weight:60kg strength:10")
    await gm.types("/character edit field:armor value:plate")
    await gm.types("/character edit field:eyes value:hazel")
    reply = await gm.presses("Card", on=await gm.types("/character show"))
    # Plate is 65 lb, and Strength 10 carries 150 lb.
    facts = {"Elf · plate armour", "Hazel eyes.", "29.5 kg of 68 kg"}
    assert facts | {"Ada", "170 cm", "60 kg"} <= set(written)
    assert all(fact in reply for fact in facts)


async def test_a_name_that_the_font_lacks_has_its_number_in_the_text(player, written):
    await player.types("/character new name:竜王 height:2m")
    assert "Figure 1 is 竜王" in await player.presses("Card")
    assert "Figure 3 is 竜王" in await player.types("/compare first:ogre, wolf, 竜王")
    assert {"Figure 1", "Figure 3"} <= set(written)


@pytest.mark.parametrize(
    ("who", "banded"),
    [("human, halfling", True), ("human, horse", False), ("human, python", False)],
)
async def test_bands_are_drawn_only_where_they_are_true(player, written, who, banded):
    # A horse is Large, though its shoulder is as high as a Medium human.
    reply = await player.types(f"/compare first:{who} system:5e")
    assert ("Medium" in written) == banded != ("No bands" in reply)


async def test_saved_characters_keep_their_colours_in_a_line_up(player):
    await player.types("/character new name:Ada height:170cm")
    await player.types("/character edit field:skin value:blue")
    pictures = [await player.types(f"/compare first:{who}, 2m") for who in ("Ada", "170cm")]
    blues = [
        sum(
            count
            for count, (red, green, blue) in image.convert("RGB").getcolors()
            if blue > green + 30 and blue > red + 60
        )
        for image in (Image.open(io.BytesIO(reply.files[0].data)) for reply in pictures)
    ]
    assert blues[0] > 1000 > blues[1]


async def test_the_party_stands_in_its_armour(player, monkeypatch):
    seen, draw = [], lineup.lineup
    monkeypatch.setattr(lineup, "lineup", lambda *args: seen.extend(args[-1]) or draw(*args))
    await player.types("/character new name:Durin race:dwarf")
    await player.types("/character edit field:armor value:chain")
    await player.types("/compare first:party")
    assert (seen[0].looks.people, seen[0].armor) == ("dwarf", "chain")


async def test_twins_look_as_they_do_alone(player, monkeypatch):
    seen, draw = [], lineup.lineup
    monkeypatch.setattr(lineup, "lineup", lambda *args: seen.append(args[-1]) or draw(*args))
    await player.types("/character new name:Guard race:human count:2")
    await player.types("/compare first:Guard 1, Guard 2")
    await player.types("/compare first:Guard 2, ogre")
    (first, second), (alone, ogre) = seen
    assert first.looks != second.looks == alone.looks and ogre.looks is None


async def test_the_load_is_by_the_game_whose_fields_are_on_the_sheet(gm):
    await gm.types("/character new name:Ada race:elf height:170cm weight:60kg strength:10")
    assert "Load in OD&D" in await gm.presses("Card", on=await gm.types("/character show"))
    await gm.types("/character edit field:5e-speed value:30")
    assert "Load in Fifth edition" in await gm.presses("Card", on=await gm.types("/character show"))


@pytest.mark.parametrize("who", ["ogre", "185cm 80kg", "horse 2m long", "Ada"])
async def test_see_it_draws_what_compare_does(player, who):
    await player.types("/character new name:Ada race:elf height:170cm")
    compared = await player.types(f"/compare first:{who}")
    seen = await player.presses("See it", on=await player.types(f"/size who:{who}"))
    assert seen.files[0].data == compared.files[0].data
