"""Several targets change together or not at all, and nothing is typed twice."""

import pytest


@pytest.fixture
async def table(player, other, gm):
    await player.types("/character new name:Ada height:170cm weight:60kg race:human")
    await other.types("/character new name:Bo height:120cm weight:30kg race:human")
    await gm.types("/character new from:wolf count:3 group:ambush")


async def everything(gm):
    return (await gm.types("/character export everyone:true")).files[0].data


@pytest.mark.parametrize(
    "line",
    [
        "/ars hit target:ambush damage:10",
        "/ars skill award experience:3 who:party",
        "/character edit name:Ada, ambush field:age value:7",
        "/character edit name:party field:group value:heroes",
        "/character resize name:party, Wolf 2 scale:x2",
    ],
)
async def test_one_undo_takes_them_all_back(table, gm, line):
    before = await everything(gm)
    assert not (await gm.types(line)).refused
    assert await everything(gm) != before
    await gm.presses("Undo")
    assert await everything(gm) == before


async def test_a_blast_gives_a_line_for_each_with_its_own_soak(table, gm):
    await gm.types("/character edit name:Wolf 2 field:ars-soak value:8")
    blast = await gm.types("/ars hit target:ambush damage:12")
    # 12 damage costs two levels, and 4 none.
    assert "2/4 left" in blast["Wolf 1, Wolf 3"] and "No wound" in blast["Wolf 2"]
    healed = await gm.types("/ars heal who:ambush")
    assert "Wolf 1, Wolf 3" in healed and "Wolf 2:" not in healed.text.rpartition("\n")[0]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("/ars skill award experience:3 who:party", "Bo belongs to Other"),
        ("/ars skill award experience:3 who:Ada, Boo", "Did you mean `Bo`"),
    ],
)
async def test_one_refusal_changes_nobody(table, player, gm, line, words):
    before = await everything(gm)
    assert words in await player.types(line)
    assert await everything(gm) == before


async def test_a_rule_that_refuses_one_names_it(table, gm):
    await gm.types("/character new name:Ghost")
    before = await everything(gm)
    refusal = await gm.types("/ars hit target:ambush, Ghost damage:5")
    assert "Ghost" in refusal and "Nobody was changed" in refusal
    assert await everything(gm) == before


async def test_a_plain_wolf_offers_the_saved_ones(table, gm):
    assert "Nothing was recorded" in await gm.types("/ars hit target:Wolf damage:5")
    assert "Undo" in (await gm.presses("Wolf 2")).buttons
    assert "3/4" in (await gm.types("/character show name:Wolf 2"))["Body levels"]


async def test_a_shot_has_hit_which_asks_only_for_the_damage(table, gm):
    await gm.types("/character edit name:Bo field:soak value:2")
    await gm.types("/ars shot target:Bo part:arm")
    assert len((await gm.presses("Hit right")).form.labels) == 1
    assert (await gm.fills("7")).title == "5 damage after soak to Bo's right arm"
    await gm.types("/ars shot target:bear part:head")
    await gm.presses("Hit")
    assert "Not recorded" in await gm.fills("7")


async def test_a_specialty_counts_if_only_one_skill_has_it(table, player):
    await player.types("/ars skill add skill:Sword specialty:head")
    assert (await player.types("/ars shot target:Bo part:head"))["Attack"] == "-6"
    await player.types("/ars skill add skill:Axe specialty:head")
    assert (await player.types("/ars shot target:Bo part:head"))["Attack"] == "-9"


async def test_fight_small_is_remembered_and_a_typed_one_wins(player):
    await player.types("/character new name:Rutger height:185cm")
    await player.types("/character edit name:Rutger field:basis-fight-small value:50")
    assert (await player.types("/basis attack target:18cm long"))["Difficulty"] == "5"
    assert (await player.types("/basis attack target:18cm long fight_small:0"))[
        "Difficulty"
    ] == "30"
    each = await player.types("/basis attack target:18cm long, 2 Rutger fight_small:0")
    assert each["18 cm long"].startswith("Difficulty 30") and "Rutger ×2" in each


async def test_a_level_is_remembered(player):
    await player.types("/character new from:Snorlax")
    assert "needs a level" in await player.types("/ptr hp")
    await player.types("/character edit name:Snorlax field:ptr-level value:50")
    assert (await player.types("/ptr hp"))["HP"] == "288"


@pytest.mark.parametrize("source", ["5'11\" 170lb", "Size +2", "Huge", "Onix", "horse"])
async def test_a_resize_goes_back_exactly(gm, source):
    await gm.types(f"/character new name:X from:{source}")
    before = await everything(gm)
    for scale in ("1/3", "x1.7", "normal"):
        assert not (await gm.types(f"/character resize name:X scale:{scale}")).refused
    assert await everything(gm) == before


async def test_a_resize_takes_weight_by_the_cube(table, player):
    assert "3.4 m tall" in (await player.types("/character resize name:Ada scale:x2"))["Now"]
    assert (await player.types("/size")).title == "Ada · 3.4 m tall · 480 kg"


async def test_a_pokemon_evolves_and_keeps_its_ratios(player):
    # Charmander is 0.6 m and 8.5 kg, and Charmeleon 1.1 m and 19 kg.
    await player.types("/character new name:Cinder from:Charmander height:1.2m weight:17kg")
    assert (await player.types("/ptr evolve"))["Now"] == "220 cm tall, 38 kg"
    assert (await player.types("/ptr evolve")).title == "Cinder evolves into Charizard"
    assert "does not evolve" in await player.types("/ptr evolve")


async def test_it_asks_where_there_are_several_ways(player):
    await player.types("/character new name:Fluff from:Eevee")
    assert len((await player.types("/ptr evolve")).buttons) == 8
    assert (await player.presses("Umbreon")).title == "Fluff evolves into Umbreon"


async def test_a_form_can_be_named_but_is_not_asked_about(player):
    await player.types("/character new name:Pip from:Pichu")
    assert (await player.types("/ptr evolve")).title == "Pip evolves into Pikachu"
    assert "Raichu-Alola" in (await player.types("/ptr evolve into:Alolan Raichu")).title


async def test_a_groups_gear_is_suggested_for_removal(gm):
    await gm.types("/character new name:Porter count:2 group:train")
    await gm.types("/gear add item:rope who:train")
    await gm.types("/gear add item:torch who:Porter 2")
    suggested = await gm.completes("/gear remove who:train item:")
    assert [one.name for one in suggested] == ["Rope", "Torch"]
