"""Files that leave something to be guessed: what is proposed, and that the preview says so."""

import io
import json
from fractions import Fraction

import pytest
from openpyxl import Workbook

from bot.features.rosters.import_screens import menus_for
from bot.importing.uploads import ImportChoices, Uploads
from rules.games import EVERY_GAME
from rules.text.phrase import show
from rules.text.refusal import Refusal


def read(name, data, **chosen):
    request = ImportChoices("", name, **chosen)
    held = Uploads(EVERY_GAME, {}).parse(name, data.encode() if isinstance(data, str) else data)
    proposal = request.read(EVERY_GAME, json.loads(json.dumps(held)))
    return proposal, " ".join(map(show, menus_for(request, proposal.table, "")[0]))


def centimetres(proposal):
    return {
        one.name: float(Fraction(one.sheet.get("height", 0)) * 100)
        for one in proposal.roster.entries
    }


def workbook(sheets, merged=()):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("text", "assumed"),
    [
        ("Who,Type,Height\nAda,PC,170 cm\nBo,NPC,180 cm", '"Who"'),
        ("Kind,Called,Height\nMonster,Ada,170 cm\nHero,Bo,180 cm", '"Called"'),
        ("Our table\n\n#,Player,Toon,Height\n1,Kim,Ada,170 cm\n2,Lee,Bo,180 cm", '"Toon"'),
        ("Wer;Größe (cm)\nAda;170\nBo;180", "is the height"),
        ("Nom,Speed,Taille\nAda,30 ft,1.7 m\nBo,25 ft,1.8 m", '"Taille" is the height'),
        ("Ada,PC,170 cm\nBo,NPC,180 cm", "No row holds headings"),
        ("Ada,Hero,170 cm\nBo,Thief,180 cm", "No row holds headings"),
        ("Alias,NPC,Height\nAda,yes,170 cm\nBo,no,180 cm", '"Alias"'),
        ("Name,Character,Height\nAda,brave,170 cm\nBo,shy,180 cm", '"Name"'),
        ("Campaign,Winter\nGM,Kim\nMonster,Height\nAda,170 cm\nBo,180 cm", ""),
        ("Name,Winter game\nName,Height\nAda,170 cm\nBo,180 cm", ""),
        ("Character,Type,Height\nAda,PC,170 cm\nBo,NPC,180 cm", ""),
    ],
)
def test_headings_and_names_are_found_and_a_guess_is_stated(text, assumed):
    proposal, said = read("a.csv", text)
    assert centimetres(proposal) == {"Ada": 170, "Bo": 180}
    assert assumed in said and bool(said) == bool(assumed)


@pytest.mark.parametrize(
    "text",
    [
        "first_name,last_name,Player\nAda,Stone,Kim\nBo,NA,Lee",
        "Surname,Given name\nStone,Ada\n,Bo",
        "Name,Surname\nAda,Stone\nBo,",
        "Name,First name,Last name\nAda Stone,Ada,Stone\nBo,Bo,",
        "Who,Type\nAda Stone,PC\nBo,NPC",
        "Ada Stone\nBo",
    ],
)
def test_names_come_whole(text):
    assert list(centimetres(read("a.csv", text)[0])) == ["Ada Stone", "Bo"]


ADA = {"name": "Ada", "height": "170 cm"}
GEAR = [{"name": "Dagger", "weight": 1, "length": "30 cm"}, {"name": "Rope", "weight": 10}]


@pytest.mark.parametrize(
    "data",
    [
        {"name": "Ada", "system": {"details": {"height": "170 cm"}}, "items": GEAR},
        [{"name": "Ada", "system": {"details": {"height": {"value": "170 cm"}}}, "items": GEAR}],
        {"name": "Ada", "prototypeToken": {"name": "T", "height": 1}, "bio": {"height": "1.7 m"}},
        {"success": True, "data": ADA | {"inventory": GEAR, "race": {"fullName": "Elf"}}},
        {"result": {"data": {"character": ADA | {"stuff": GEAR}}}, "meta": {"name": "v2"}},
        {"character": ADA, "campaign": {"name": "Winter"}, "equipment": GEAR},
        {"info": {"name": "Ada"}, "body": {"height": {"value": 170, "unit": "cm"}}},
        {"character": {"name": "Ada", "looks": {"height": "170 cm"}}},
        ADA | {"companions": [{"name": "Rex", "height": "60 cm", "weight": "30 kg"}]},
        ADA | {"friends": [{"name": "Cy", "height": "2 m", "weight": "90 kg", "age": 3}]},
        {"name": "Ada", "system": {f"k{n}": {"v": n} for n in range(400)} | {"height": "170cm"}},
        {"name": "Winter", "npcs": [ADA], "places": GEAR},
        {"name": "Winter", "characters": {"a1": ADA}},
        {"name": "Winter", "entries": [ADA]},
        {"teams": [{"name": "Red", "members": [ADA]}, {"name": "Blue", "members": []}]},
        {"edges": [{"node": ADA}]},
        {"Ada": {"height": "170 cm"}},
        {"name": {"first": "Ada"}, "height": "170 cm"},
        {"who": "Ada", "height": "170 cm", "items": GEAR},
    ],
)
def test_one_character_however_it_is_wrapped(data):
    assert centimetres(read("a.json", json.dumps(data))[0]) == {"Ada": 170}


@pytest.mark.parametrize("key", ["items", "stuff"])
def test_a_character_with_no_measurements_is_not_its_gear(key):
    proposal, _ = read("a.json", json.dumps({"name": "Ada", key: GEAR}))
    assert list(centimetres(proposal)) == ["Ada"]


def test_of_two_lists_the_likelier_is_proposed_and_the_other_can_be_chosen():
    text = json.dumps({"groups": [{"name": n} for n in "XYZ"], "members": [{"name": "Ada"}]})
    proposal, said = read("a.json", text)
    assert list(centimetres(proposal)) == ["Ada"] and "Not read: groups" in said
    other = next(
        at for at, one in proposal.table.layout.sources.grids.items() if one.title == "groups"
    )
    assert list(centimetres(read("a.json", text, source=other)[0])) == ["X", "Y", "Z"]


def test_the_sheet_of_characters_is_read_though_another_is_past_a_limit():
    sheets = {"Loot": [["Name"], ["Rope"]], "Map": [["x"] * 201], "Cast": [["Name"], ["Ada"]]}
    proposal, said = read("a.xlsx", workbook(sheets))
    assert list(centimetres(proposal)) == ["Ada"] and "Loot, Map" in said
    with pytest.raises(Refusal, match="200 columns"):
        read("a.xlsx", workbook(sheets), source=1)


def test_a_merged_cell_counts_for_every_row_that_it_spans():
    rows = [["Name", "Hidden", "Item"], ["Ada", "yes", "rope"], [None, None, "map"], ["Bo"], ["Cy"]]
    proposal, _ = read("a.xlsx", workbook({"Cast": rows}, ["A2:A3", "B2:B4"]))
    hidden = [(one.name, one.hidden) for one in proposal.roster.entries]
    assert hidden == [("Ada", True), ("Bo", True), ("Cy", None)]


@pytest.mark.parametrize(
    ("rows", "units"),
    [
        ("Bo,6-6,235\nCy,6-1,201", ["lb"]),
        ("Bo,1.8 m,95\nCy,1.6 m,50", ["kg"]),
        ("Bo,5'10,12\nCy,5'4,9", ["st"]),
        ("snorlax,21,4600\npikachu,4,60", ["dm", "hg"]),
        ("Onix,8.8,210", ["m", "kg"]),
        ("Wailord,145,3980", ["dm", "hg"]),
        ("Sprout,7,69\nBloom,10,130\nTree,20,1000", ["dm", "hg"]),
        ("Goblin,4,60\nGiant,21,4600\nSkeleton,7,69", ["ft", "lb"]),
        ("Bo,72,180\nCy,64,120", ["in", "lb"]),
        ("Halfling,36,35\nGnome,40,40", ["in", "lb"]),
        ("Dwarf,130,70\nOgre,280,300", ["cm", "kg"]),
        ("Golem,250,400\nBo,180,80\nCy,165,55", ["cm", "kg"]),
        ("Bo,1.8,80\nCy,1.6,55", ["m", "kg"]),
        ("Bo,6,180\nCy,5.5,130", ["ft", "lb"]),
        ("Bo,1800,80000", ["mm", "g"]),
    ],
)
def test_the_units_proposed_make_plausible_bodies(rows, units):
    proposal, said = read("a.csv", f"name,height,weight\n{rows}")
    assert list(proposal.table.units.values()) == units
    assert all(f"({unit})" in said for unit in units)


@pytest.mark.parametrize(
    ("cells", "feet", "inches", "asked"),
    [
        (["5.9", "5.11"], None, [69, 71], True),
        (["5.9", "5.11"], "decimal", [70.8, 61.32], False),
        (["5.9 ft", "5.10 ft"], None, [69, 70], True),
        (["5.5", "6"], None, [66, 72], True),
        (["5.5", "6"], "inches", [65, 72], False),
        (["5.5", "5.75"], None, [66, 69], False),
    ],
)
def test_feet_with_a_point_are_read_one_way_throughout(cells, feet, inches, asked):
    proposal, said = read("a.csv", "name,height (ft)\nA,{}\nB,{}".format(*cells), feet=feet)
    assert list(centimetres(proposal).values()) == pytest.approx([n * 2.54 for n in inches])
    assert (bool(said), proposal.roster.doubts) == (asked, [])


def bodies(proposal):
    """In cm and kg."""
    heights = centimetres(proposal)
    return {
        one.name: (round(heights[one.name]), round(Fraction(one.sheet.get("weight", 0))))
        for one in proposal.roster.entries
    }


@pytest.mark.parametrize(
    ("text", "assumed"),
    [
        ("Ada,170,60\nBo,180,80", '"column 2" is the height'),
        ("1,Ada,1.7,60\n2,Bo,1.8,80", '"column 4" is the weight'),
        ("Nom;Taille;Poids\nAda;1,70;60\nBo;1,80;80", '"Poids" is the weight'),
        ("Name;Größe (cm);Gewicht\nAda;170;60\nBo;180;80", '"Gewicht" is the weight'),
        ("Name,Feet,Inches,lbs\nAda,5,7,132\nBo,5,11,176", '"Feet" is the height'),
        ("Name,Ada,Bo\nHeight,170 cm,180 cm\nWeight,60 kg,80 kg", "in the columns"),
        (",Ada,Bo\nHeight (cm),170,180\nWeight (kg),60,80", "in the columns"),
    ],
)
def test_measurements_without_the_usual_headings_are_proposed(text, assumed):
    proposal, said = read("a.csv", text)
    assert bodies(proposal) == {"Ada": (170, 60), "Bo": (180, 80)}
    assert assumed in said


def test_pounds_after_stone_are_not_the_whole_weight():
    proposal, _ = read("a.csv", "Name,Stone,Pounds\nAda,9,6")
    assert bodies(proposal) == {"Ada": (0, 0)} and proposal.roster.left_out == ["Stone", "Pounds"]


def test_a_character_sheet_of_labels_and_values_is_one_character():
    rows = [["Name", "Ada"], ["Class", "Monk"], ["Height", "170 cm"], ["Weight", "60 kg"]]
    assert bodies(read("a.xlsx", workbook({"Sheet": rows}))[0]) == {"Ada": (170, 60)}


def test_a_list_of_named_fields_gives_the_measurements():
    fields = [{"name": "height", "current": "170 cm"}, {"name": "weight", "value": "60 kg"}]
    data = {"character": {"name": "Ada", "attribs": [*fields, {"name": "hp", "current": 3}]}}
    assert bodies(read("a.json", json.dumps(data))[0]) == {"Ada": (170, 60)}


@pytest.mark.parametrize("text", ["Name,Height\nStar,15.3hh", "Name,Height (hands)\nStar,15.3"])
def test_a_height_in_hands_is_at_the_shoulder(text):
    [star] = read("a.csv", text)[0].roster.entries
    assert star.sheet == {"shoulder": str(63 * Fraction("0.0254"))}


@pytest.mark.parametrize(
    ("rows", "doubts"),
    [
        ("Ox,1.750 m,2.200 lbs", ['"2.200 lbs" could also be 2,200']),
        ("Ox,1.75 m,2.200 lbs", []),
    ],
)
def test_a_point_that_could_mark_thousands_is_flagged(rows, doubts):
    roster = read("a.csv", f"name,height,weight\n{rows}")[0].roster
    assert Fraction(roster.entries[0].sheet["weight"]) == Fraction("2.2") * Fraction("0.45359237")
    assert [show(doubt.cause) for doubt in roster.doubts] == doubts


def test_a_row_of_sums_raises_no_question_of_units():
    proposal, said = read("a.csv", "name,weight\nAda,60 kg\nBo,80 kg\nTotal,140")
    assert (list(bodies(proposal)), said) == (["Ada", "Bo"], "")
    assert [doubt.row for doubt in proposal.roster.doubts] == [4]
