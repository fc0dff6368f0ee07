"""A GM's own size table, from its upload to its erasure."""

from dataclasses import replace

import pytest
from sqlalchemy import select

from bot.console.client.reply import texts
from bot.features.homebrew.cog import read_file
from bot.spreadsheets.workbooks import xlsx_bytes
from bot.store.models import homebrew_tables
from rules.games import EVERY_GAME
from rules.homebrew.table import from_rows, read_table
from rules.text.refusal import Refusal
from rules.units import POUND
from tests.bot.test_examples import lines_of
from tests.homebrew_tables import SMALL, full_table
from tests.queries import queries_for


@pytest.fixture
def add(tmp_path, gm):
    async def add(text=SMALL, name="Skerry", by=gm, button="Add"):
        (file := tmp_path / "sizes.csv").write_text(text, encoding="utf-8")
        preview = await by.types(f"/homebrew add name:{name} file:{file}")
        assert preview.refused or len(lines_of(preview)) <= 15
        return preview if preview.refused or not button else await by.presses(button)

    return add


async def size_of(player, who):
    return (await player.types(f"/size who:{who}")).section("Skerry")["Size"]


@pytest.mark.parametrize(
    ("who", "size"),
    [
        ("2 ft", "Wee"),
        ("61 cm", "Folk"),
        ("8 ft", "Folk"),
        ("245 cm", "Vast"),
        ("python 5m", "Vast"),
        ("Wee", "Wee"),
        ("skerry: vast", "Vast"),
    ],
)
async def test_a_bound_belongs_to_its_size(add, player, who, size):
    await add()
    assert await size_of(player, who) == size


async def test_past_a_closed_table_of_weights(add, player):
    await add("Size,Up to (kg)\nLight,50\nHeavy,100")
    assert await size_of(player, "100kg") == "Heavy"
    assert await size_of(player, "101kg") == "past the table"
    assert (await player.types("/compare first:101kg second:40kg")).files


async def test_it_is_a_game_at_that_table_alone(add, gm, stranger):
    await add()
    await gm.types("/character new name:Ada height:170cm")
    for line in ("/party", "/rules topic:skerry", "/encounter new foes:2 Vast"):
        assert "Skerry" in await gm.types(line)
    assert "Skerry" in (await gm.types("/help")).menu
    assert "Skerry" not in await stranger.types("/size who:2m")
    await gm.types("/campaign new name:Marsh")
    assert "Skerry" not in await gm.types("/size who:2m")


async def test_it_can_be_switched_off_and_outlasts_a_reset(add, gm):
    await add()
    await gm.types("/config systems play:basis")
    assert "Skerry" not in await gm.types("/size who:2m")
    await gm.types("/config reset")
    assert await size_of(gm, "2m") == "Folk"
    await gm.types("/config systems play:Skerry")
    assert "Basis" not in await gm.types("/size who:2m")


@pytest.mark.parametrize("name", ["Large", "Wolves", "ambush", "party", "ogre 3m", "2 rats", "2m"])
async def test_a_size_takes_no_name_that_meant_something(add, gm, name):
    await gm.types("/character new name:Ada height:170cm group:ambush")
    before = (await gm.types(f"/size who:{name}")).title
    await add(f"Size,Up to\n{name},10 cm\nRest,")
    assert (await gm.types(f"/size who:{name}")).title == before
    assert await size_of(gm, f"Skerry: {name}") == name


async def test_a_removal_and_a_replacement_can_be_undone(add, gm):
    await add()
    await add("Size,Up to\nAny,9 m", name="skerry", button="Replace")
    assert "Any" in await gm.types("/size who:2m system:skerry")
    await gm.types("/homebrew remove name:Skerry")
    await gm.presses("Undo")
    assert "Any" in await gm.types("/size who:2m system:skerry")
    await add(button="Replace")
    await gm.presses("Undo")
    assert "Folk" not in await gm.types("/size who:2m system:skerry")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Ars Magica", "taken by Ars Magica"),
        ("PTR", "taken by PTR"),
        ("all", "cannot name a game"),
        ("***", "cannot name a game"),
        ("x" * 41, "the limit is 40"),
    ],
)
async def test_names_that_are_refused(add, name, cause):
    assert (await add(name=name)).refused_with(cause)


async def test_cells_stay_text_and_come_back_the_same(add, gm):
    text = 'Size,Up to,=A1,b;c\n**W** <@1>,5\'11",=1+1,"a,""b"""\n{0},1234.5 m,\'+2,[x](http://y)'
    await add(text, name="_<@2>_ x")
    reply = await gm.types("/homebrew show name:2x")
    assert "\\*\\*W\\*\\* \\<@1>" in "".join(texts(reply.messages[-1]))
    data = reply.files[0].data
    assert b"'=A1" in data and b"'=1+1" in data
    assert read_file("T", "a.csv", data) == read_file("T", "a.csv", text.encode())
    assert (await gm.types("/compare first:1m second:3m")).files


async def test_ten_full_tables(add, gm, store):
    await gm.types("/character new name:Ada height:170cm")
    queries = await queries_for(gm, store, "/size who:Ada")
    for number in range(10):
        assert not (await add(full_table(), f"{number}".rjust(40, "W"))).refused
    assert "limit is 10" in await add(name="Eleventh")
    assert await queries_for(gm, store, "/size who:Ada") == queries
    name = "W" * 39 + "0"
    for line in (
        "/size who:Ada",
        f"/size who:Ada system:{name}",
        "/compare first:Ada second:ogre",
        "/help",
        "/config systems",
        "/homebrew list",
        f"/homebrew show name:{name}",
    ):
        reply = await gm.types(line)
        assert not reply.refused and len(lines_of(reply)) <= 15, line
    for line in ("/party", "/encounter new foes:30 wolves", f"/rules topic:{name}"):
        assert not (await gm.types(line)).refused


async def test_ones_own_table_is_exported_and_erased(add, join, store):
    alone = join("Alone", server_id=None)
    await add(by=alone)
    assert b'"personal_homebrew": [{' in (await alone.types("/privacy export")).files[0].data
    await alone.types("/privacy forget")
    await alone.presses("Erase everything")
    theirs = select(homebrew_tables).where(homebrew_tables.c.space_id == -alone.user_id)
    assert not await store.database.read(theirs)


@pytest.mark.parametrize(
    ("filename", "data"),
    [
        ("a.csv", b"Size;Up to (m);Hit\nWee;0,5;+2\nFolk;1,500;0"),
        ("a.csv", b"Our sizes,,\n\nSize,UP TO,Hit\r\nWee,50 cm,+2\r\nFolk,1.5 m,0\r\n,,"),
        ("a.tsv", b"\tSize\tup_to_cm\tHit\n0\tWee\t50\t+2\n1\tFolk\t150\t0"),
        ("a.xlsx", xlsx_bytes(["Size", "Up to, m", "Hit"], [["Wee", 0.5, "+2"], ["Folk", 1.5, 0]])),
    ],
    ids=["semicolons", "title", "index", "workbook"],
)
def test_ways_of_saving(filename, data):
    table, _ = read_file("T", filename, data)
    assert table.bounds == [0.5, 1.5]
    assert [(one.name, *one.cells) for one in table.sizes] == [("Wee", "+2"), ("Folk", "0")]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("A,2 m\nB,200 cm", "Row 3: 200 cm is not above"),
        ("A,2 m\nB,5 kg", "Row 3: 5 kg is a weight"),
        ("A,2 m\nB,5", "Row 3: .* no unit"),
        ("A,2 m\na,3 m", "Row 3: .* row 2 too"),
        ("A,\nB,3 m", "Row 2 has no"),
        ("A,1,5 m", "Row 2: .* no heading"),
        ("x" * 101 + ",1 m", "Row 2: .* over 100"),
        ("A,1 m" + ",x" * 9, "11 columns"),
        ("A,1 m\n" * 101, "more than 100 rows"),
        ("", "no size"),
    ],
)
def test_a_fault_is_refused_with_its_row(rows, words):
    with pytest.raises(Refusal, match=words):
        read_file("T", "a.csv", f"Size,Up to\n{rows}".encode())


async def test_its_name_wins_over_another_name_for_a_built_in_game(add, gm):
    await add(name="Pokemon")
    assert (await gm.types("/config systems play:pokemon"))["Games"] == "Pokemon"


@pytest.mark.parametrize(
    ("label", "rows", "who", "size"),
    [
        ("Size", ["-2", "0", "+2"], "Size +2", "+2"),
        ("SM", ["-2", "0", "+2"], "SM +2", "+2"),
        ("SM", ["-2", "0", "+2"], "sm -2", "-2"),
        ("Step", ["Size -2", "Size 0", "Size +2"], "Size +2", "Size +2"),
        ("Step", ["Large", "Larger", "Largest"], "Large", "Large"),
    ],
)
async def test_its_own_row_comes_before_a_game_that_is_off(add, gm, label, rows, who, size):
    await add("{},Up to\n{},2 ft\n{},8 ft\n{},\n".format(label, *rows))
    await gm.types("/config systems play:Skerry")
    assert (await gm.types(f"/size who:{who}"))[label] == size


@pytest.mark.parametrize(
    "text",
    [
        "Reach,Size,Up to\n0 ft,Low,1 m\n5 ft,Mid,2.5 m\n10 ft,High,",
        "Size,Up to (m)\nLow,about 1\nMid,2.5\nHigh,",
        "Size,Height\nLow,1 m or less\nMid,1 to 2.5 m\nHigh,2.5 m or more",
        "Size,Height (m)\nLow,under 1\nMid,1–2.5\nHigh,over 2.5",
        "Size,Up to\nLow,0-1 m\nMid,over 1 m up to 2.5 m\nHigh,2.5 m+",
        "Up to,Reach,Size\n1 m,0 ft,Low\n2.5 m,5 ft,Mid\n,10 ft,High",
        "Size,Max height\nLow,1 m\nMid,2.5 m\nHigh,",
    ],
)
def test_names_and_bounds_as_people_write_them(text):
    table, _ = read_file("T", "a.csv", text.encode())
    assert ([size.name for size in table.sizes], table.bounds) == (["Low", "Mid", "High"], [1, 2.5])


def test_a_bound_in_coins_is_weighed_at_the_tables_rate():
    others = frozenset(game.key for game in EVERY_GAME.installed) - {"5e"}
    rows = [(1, ["Size", "Up to"]), (2, ["Light", "501 gp"])]
    table = read_table("T", rows, replace(EVERY_GAME, off=others))
    assert from_rows("T", table.rows).sizes[0].up_to.value == 501 * POUND / 50
