import datetime
import io
import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from bot.importing.uploads import ImportChoices, Uploads
from rules.games import EVERY_GAME
from rules.text.phrase import show
from rules.text.refusal import Refusal
from rules.units import Kind

ADA_AND_BO = {
    "Ada": {"height": "341/200", "weight": "60"},
    "Bo": {"height": "2"},
}


def proposed(name, data, **choices):
    held = Uploads(EVERY_GAME, {}).parse(name, data.encode() if isinstance(data, str) else data)
    return ImportChoices("", name, **choices).read(EVERY_GAME, json.loads(json.dumps(held)))


def read(name, data, **choices):
    return proposed(name, data, **choices).roster


def sheets(roster):
    return {entry.name: entry.sheet for entry in roster.entries}


def workbook(**rows_by_sheet):
    book = Workbook()
    book.remove(book.active)
    for title, rows in rows_by_sheet.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "name,height (cm),weight (kg)\nAda,170.5,60\nBo,200,\n",
        "\ufeffNAME;Height [CM];Mass, kg\r\nAda;170,5;60\r\nBo;200;NA\r\n",
        "sep=;\nname;HeightCm;weight_in_kg\nAda;170,5;60,0\nBo;200;-99",
        "Characters\n\n,,\n Name ,Height in m,Wt\n\nAda, 1.705 ,60 kg\n,,\nBo,2,-\n\n",
        "name\theight\tweight\n\t(cm)\t(kg)\nAda\t170.5\t60\nBo\t200\n",
        ',Character name,Ht.,Weight\r0,"Ada","170,5 cm",60kg\r1,Bo,2m,?\r',
        "name|height (cm)|weight (hg)\nAda|170.5|600\nname|height (cm)|weight (hg)\nBo|200|n/a",
    ],
)
def test_a_csv_as_people_save_it(text):
    roster = read("Roster.CSV", text)
    assert (sheets(roster), roster.doubts) == (ADA_AND_BO, [])


@pytest.mark.parametrize(
    "data",
    [
        [{"name": "Ada", "height_m": 1.705, "mass": "60 kg"}, {"Name": "Bo", "height_m": 2}],
        {
            "tags": [1, 2, 3],
            "cast": [
                {"name": "Ada", "height": "170.5cm", "weight": "60kg"},
                {"name": "Bo", "height": "2m", "weight": None},
            ],
        },
        {"Ada": {"height": "170.5cm", "weight": "60kg"}, "Bo": {"height": "2m"}},
        [["name", "height (m)", "weight (kg)"], ["Ada", 1.705, 60.0], ["Bo", 2, float("nan")]],
    ],
)
def test_json_in_its_usual_shapes(data):
    roster = read("roster.json", json.dumps(data))
    assert (sheets(roster), roster.doubts) == (ADA_AND_BO, [])


def test_a_workbook_gives_its_first_sheet_of_names():
    rows = [["The cast"], [], [None, "Name", "Height (m)", "Weight (kg)"]]
    rows += [[None, "Ada", 1.7050000000000001, 60, "a note"], [], [None, "Bo", 2, "#N/A"]]
    roster = read("roster.xlsx", workbook(Cover=[["Our game"]], Cast=rows))
    assert (sheets(roster), roster.doubts) == (ADA_AND_BO, [])


def test_a_height_that_excel_made_a_date_is_reported():
    rows = [["name", "height (ft)"], ["Ada", datetime.date(2026, 5, 11)]]
    roster = read("roster.xlsx", workbook(Cast=rows))
    assert sheets(roster) == {"Ada": {}} and [doubt.row for doubt in roster.doubts] == [2]


def test_feet_and_inches_in_two_columns_are_added_unless_they_repeat_each_other():
    heading = "name,height (ft),height (in)\n"
    assert sheets(read("a.csv", heading + "Ada,5,10"))["Ada"] == {"height": "889/500"}
    assert sheets(read("a.csv", heading + "Ada,5,60"))["Ada"] == {"height": "381/250"}


def test_bare_numbers_get_a_proposed_unit_and_a_headings_unit_wins():
    text = "name,height,weight (lb)\nAda,70,100\nBo,2 m,\n"
    proposal = proposed("a.csv", text)
    assert (proposal.table.bare, proposal.table.units) == (
        {Kind.LENGTH: ["70"]},
        {Kind.LENGTH: "in"},
    )
    assert sheets(read("a.csv", text, length="dm", weight="kg")) == {
        "Ada": {"height": "7", "weight": "45359237/1000000"},
        "Bo": {"height": "2"},
    }


def test_repeated_names_stay_apart():
    roster = read("a.csv", "name\nAngel\nANGEL\nAngel 2\nNidoran ♀\nNidoran ♂\n")
    assert list(sheets(roster)) == ["Angel", "ANGEL 3", "Angel 2", "Nidoran ♀", "Nidoran ♂"]


def test_a_row_that_cannot_be_lined_up_or_has_no_name_is_skipped_and_reported():
    roster = read("a.csv", "name,height (m),weight (kg)\nAda,1,85,80\n,2,90\nBo,2,\n")
    assert list(sheets(roster)) == ["Bo"]
    assert [(doubt.row, doubt.outcome) for doubt in roster.doubts] == [
        (2, "Row skipped"),
        (3, "Row skipped"),
    ]


def test_species_are_pokemon_only_where_most_are():
    droids = read("a.csv", "name,species\nA,Droid\nB,Human\nC,Golem\n")
    assert [sheet["race"] for sheet in sheets(droids).values()] == ["Droid", "human", "Golem"]
    team = read("a.csv", "name,species,height\nA,arbok,3m\nB,Mr Mime,1m\nC,Pikachoo,1m\n")
    assert sheets(team)["A"] == {"species": "Arbok", "length": "3"}
    assert "Did you mean `Pikachu`" in show(team.doubts[0].cause)


def test_another_games_column_is_left_out_whole():
    roster = read("a.csv", "name,size,weight limit\nA,Wee,1\nB,Vast,2\nC,Folk,3\n")
    assert (roster.doubts, roster.left_out) == ([], ["size", "weight limit"])


def test_an_unreadable_hidden_cell_hides():
    roster = read("a.csv", "name,hidden\nA,TRUE\nB,no\nC,for now\nD,\n")
    assert [entry.hidden for entry in roster.entries] == [True, False, True, None]
    assert [doubt.name for doubt in roster.doubts] == ["C"]


def test_a_damaged_field_of_an_export_is_reported_and_the_rest_kept():
    sheet = {"height": "2", "strength": 31, "wings": 2}
    one = {"name": "Ada", "group": None, "hidden": False, "sheet": sheet}
    roster = read("a.json", json.dumps({"format": "stature", "version": 1, "characters": [one, 5]}))
    assert sheets(roster) == {"Ada": {"height": "2"}}
    assert [(one.row, one.column) for one in roster.doubts] == [
        (1, "strength"),
        (1, "wings"),
        (2, ""),
    ]


def unpacking_to(size):
    with zipfile.ZipFile(
        buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as bomb:
        bomb.writestr("xl/sharedStrings.xml", bytes(size))
    return buffer.getvalue()


REFUSED = {
    "CSV UTF-8": ("a.csv", lambda: "name\nÉowyn".encode("cp1252")),
    "not UTF-8": ("a.csv", lambda: "name\nAda".encode("utf-16")),
    "not a CSV, XLSX or JSON": ("a.xls", lambda: "name"),
    "not an XLSX": ("a.xlsx", lambda: "name\nAda"),
    "empty": ("a.csv", lambda: "\n ,\n"),
    "lists no characters": ("a.csv", lambda: "name,height\n"),
    'found "70", "185"': ("a.csv", lambda: "70,185\n"),
    "Row 3 cannot be read": ("a.csv", lambda: 'name\nAda\n"Bo\nCy\n'),
    "cut off before": ("a.json", lambda: '[{"name": "Ad'),
    "cut off before its": ("a.json", lambda: '[{"name": "Ada", "hidden": tr'),
    "cut off before its end": ("a.json", lambda: '[{"name": "Ada"},\n'),
    "wrong at line 1, column 11": ("a.json", lambda: '[{"name": }]'),
    "not valid JSON": ("a.json", lambda: "[" * 100_000),
    "no list": ("a.json", lambda: "5"),
    "reads up to 1": ("a.json", lambda: '{"format": "stature", "version": 2}'),
    "over 8 MB": ("a.csv", lambda: bytes(8 * 2**20 + 1)),
    "more than 80 MB": ("a.xlsx", lambda: unpacking_to(80 * 2**20 + 1)),
    "10,000 rows": ("a.csv", lambda: "name\n" + "Ada\n" * 10_001),
    "200 columns": ("a.csv", lambda: "name" + ",x" * 200 + "\nAda"),
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_file_that_cannot_be_used_is_told_why(words):
    name, make = REFUSED[words]
    with pytest.raises(Refusal, match=words):
        read(name, make())


def test_a_file_at_the_limits_is_read():
    roster = read("a.csv", "name" + ",x" * 199 + "\n" + "Ada\n" * 10_000)
    assert roster.entries[-1].name == "Ada 10000"


CELLS = st.lists(
    st.sampled_from([*"1259.,'\"()[]-/ e~?", "cm", "ft", "m", "kg", "nine", "tall", "000", "½"]),
    max_size=9,
).map("".join)


@given(st.lists(CELLS, min_size=1, max_size=8))
def test_every_cell_is_read_or_reported(cells):
    rows = [{"name": f"N{at}", "height": cell} for at, cell in enumerate(cells)]
    roster = read("a.json", json.dumps(rows), length="cm")
    reported = {doubt.name for doubt in roster.doubts}
    for entry, cell in zip(roster.entries, cells, strict=True):
        blank = cell.strip(" -?.") == "" or cell.strip().startswith("-99")
        assert blank or "height" in entry.sheet or entry.name in reported


def test_a_last_row_of_totals_is_no_character():
    roster = read("a.csv", "```\nname,weight,age\n,kg,years\nAda,60,\nTotal,60,\n```")
    assert sheets(roster) == {"Ada": {"weight": "60"}}
    assert [doubt.name for doubt in roster.doubts] == ["Total"]
