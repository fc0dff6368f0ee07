import pytest

from rules.games import EVERY_GAME
from rules.queries.reference import topics


async def test_every_topic_is_suggested_and_shown_with_its_source(player):
    for topic in topics("", EVERY_GAME):
        [first, *_] = await player.completes(f"/rules topic:{topic.name}")
        assert first.value == topic.name
        page = await player.types(f"/rules topic:{first.value} units:both")
        while "Next" in page.buttons:
            page = await player.presses("Next", on=page)
        assert page.title == topic.name and page["Source"]


async def test_a_table_is_in_the_servers_units(gm):
    assert (await gm.types("/rules topic:dwarf male"))["Size 3"] == "122 cm, 38.6 kg"
    await gm.types("/config units display:imperial")
    assert (await gm.types("/rules topic:dwarf male"))["Size 3"] == "4'0\", 85 lb"


async def test_several_matches_offer_a_menu(player):
    assert "OD&D: Looks: Eyes" in (await player.types("/rules topic:looks")).menu
    assert (await player.chooses("OD&D: Looks: Eyes"))["20"] == "Golden"


async def test_a_miss_is_refused(player):
    assert (await player.types("/rules topic:warp drive")).refused_with("No table or ruling")


async def test_every_toggle_can_be_set_to_every_value(gm):
    assert len(await gm.completes("/config ruling name:")) == len(EVERY_GAME.toggles) == 9
    for key, toggle in EVERY_GAME.toggles.items():
        offered = await gm.completes(f"/config ruling name:{key} value:")
        assert [choice.value for choice in offered] == list(toggle.choices)
        for choice in offered:
            await gm.types(f"/config ruling name:{key} value:{choice.name}")
            assert (await gm.types(f"/rules topic:{key}"))["Set here to"] == choice.value


async def test_a_game_that_is_not_played_is_hidden(gm, player):
    await gm.types("/config systems")
    await gm.chooses("Basis", "OD&D")
    sized = await player.types("/size who:185cm 80kg")
    assert "Basis" in sized and "PTR" not in sized and "Ars" not in sized
    assert "/ptr" not in await player.types("/help")
    assert (
        await player.completes("/rules topic:PTR") == await player.completes("/size who:onix") == []
    )
    for line in ("/roll trainer", "/ptr hp level:5 who:Onix", "/size who:Onix system:ptr"):
        assert "does not play PTR 2e" in await player.types(line)
    assert (await gm.types("/config systems play:Ars Magica and ptr"))[
        "Games"
    ] == "Ars Magica, PTR 2e"


@pytest.mark.parametrize(
    ("topic", "lines"),
    [
        ("human male", ["light / normal / heavy", "Size 12: 5'10\", 150 lb / 165 lb / 185 lb"]),
        ("Hair length, males", ['1-5: Short, 4"', "10: Long"]),
        ("Looks: Voice", ["Roll d4.\n1: High\n2-3: Medium\n4: Low"]),
        ("PTR 2e: Weight Classes", ["WC 1: under 22", "WC 16: at least 904 lb\nEquipped"]),
        ("Accuracy by size", ["Original\nWithin 1 category: 0", "Target 4 or more larger: +25"]),
        ("HP and BulkMod", ["Original BulkMod", "Huge: ×1.310", "Titanic: ×1.459"]),
        ("A Pokémon's height and weight", ["Original Prob: 2d1000 / 2000"]),
        ("Speed by load", ["Speed 3: up to all", "Speed 6: up to 1/2"]),
    ],
)
async def test_a_table_has_its_printed_rows(player, topic, lines):
    page = await player.types(f"/rules topic:{topic} units:imperial")
    assert [line for line in lines if line not in page] == []


async def test_a_topic_has_its_games_source_and_its_metric_figures(player):
    page = await player.types("/rules topic:A trainer's height and weight")
    assert page.section("Adults, original")["Male"].startswith("177 cm ± 6.421 cm, BMI 26.6")
    while "Next" in page.buttons:
        page = await player.presses("Next", on=page)
    assert page["Source"].startswith("Pokémon Tabletop Reunited 2e")


@pytest.mark.parametrize(
    ("topic", "found"),
    [
        ("encumbrance", "Fifth edition"),
        ("BMI", "A trainer's height and weight"),
        ("body mass index", "A trainer's height and weight"),
        ("hit points", "HP and BulkMod"),
        ("giant", "Ars Magica: Sizes"),
        ("dragons", "Ars Magica: Sizes"),
        ("halfling", "hobbit male"),
        ("heavy slam", "Moves by weight and size"),
    ],
)
async def test_a_topic_is_found_by_what_it_says_or_a_usual_word(player, topic, found):
    page = await player.types(f"/rules topic:{topic}")
    assert not page.refused and found in f"{page.title} {page.text}"


async def test_a_usual_word_finds_the_topic_of_a_game_in_play(gm):
    await gm.types("/config systems play:basis ars ptr odnd")
    page = await gm.types("/rules topic:encumbrance")
    assert "OD&D: Carrying capacity" in f"{page.title} {page.text}"


async def test_the_ruling_on_a_typed_measurement_is_listed(player):
    assert "Estimates follow it" in await player.types("/rules topic:typed over a creature")


@pytest.mark.parametrize(
    ("topic", "found"),
    [
        ("grappling", "Grapple, shove and move through"),
        ("shoving", "Grapple, shove and move through"),
        ("squeeze", "Jumping and squeezing"),
        ("dragged", "Capacity, push, drag and lift"),
        ("lifting", "Capacity, push, drag and lift"),
    ],
)
async def test_a_word_finds_its_topic_whatever_its_ending(gm, topic, found):
    await gm.types("/config systems play:5e")
    page = await gm.types(f"/rules topic:{topic}")
    assert found in f"{page.title} {page.text}"


async def test_a_question_that_no_topic_holds_offers_its_words(player):
    refusal = await player.types("/rules topic:Can I grapple a zzyzx dragon?")
    assert refusal.refused and list(refusal.buttons) == ["grapple", "dragon"]
    assert "Grapple, shove" in (await player.presses("grapple")).title
