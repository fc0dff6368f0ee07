"""Foundry dnd5e and D&D Beyond files, read as whole characters."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from bot.games.srd5.cog import Srd5
from bot.importing.sources import parse_json
from rules import srd5
from rules.core.sheet_data import from_data, to_data
from rules.games import EVERY_GAME
from rules.inventory.gear import borne, gear_of, total_weight
from rules.inventory.strength import strength_in_use
from rules.reading.items import read_items
from rules.text.phrase import show
from rules.text.refusal import Refusal
from rules.units import FOOT, POUND

SAMPLES = Path(__file__).parents[4] / "shared/data/sheets"
STRENGTH = "system.abilities.str.value"


def read(document):
    """Gives the character as it is once stored, and all that the preview says of the rest."""
    [reader] = (known for known in Srd5.sheet_formats if known.recognises(document))
    draft = reader.read(document, EVERY_GAME)
    stored = from_data(draft.creature.name, to_data(draft.creature, EVERY_GAME), EVERY_GAME)
    return stored, " ".join(map(show, [*draft.left_out, *draft.notes]))


def pounds(creature):
    return round(float(total_weight(borne(gear_of(creature)), 50) / POUND), 2)


def actor(*items, name="Orla", kind="character", size="med", **system):
    system |= {"abilities": {"str": {"value": 12}}, "traits": {"size": size}}
    return {"name": name, "type": kind, "system": system, "items": list(items)}


def item(name, weight=1, kind="loot", key=None, effects=(), **system):
    system = {"quantity": 1, "weight": weight} | system
    return {"_id": key, "name": name, "type": kind, "system": system, "effects": list(effects)}


def effect(key, mode, value):
    return {"transfer": True, "changes": [{"key": key, "mode": mode, "value": value}]}


def beyond(*inventory, **fields):
    race = {"fullName": "Human", "sizeId": 4, "weightSpeeds": {"normal": {"walk": 30}}}
    basics = {"name": "Hale", "stats": [{"id": 1, "value": 15}], "race": race, "modifiers": {}}
    return {"data": basics | {"inventory": list(inventory)} | fields}


def entry(key, name, weight, quantity=1, holder=None, attuned=False, **facts):
    own = {"id": key, "quantity": quantity, "containerEntityId": holder, "isAttuned": attuned}
    return own | {"equipped": True, "definition": {"name": name, "weight": weight} | facts}


def modifier(kind, subtype, value, **more):
    return {"type": kind, "subType": subtype, "value": value} | more


@pytest.mark.skipif(not SAMPLES.exists(), reason="The real samples are not in the repository")
@pytest.mark.parametrize(
    ("file", "size", "strength", "carried"),
    [
        ("foundry-dnd5e-v3", "Small", 14, 80.04),
        ("foundry-dnd5e-npc", "Large", 19, 12),
        ("foundry-dnd5e-v5", "Medium", 20, 170),
        ("foundry-dnd5e-wrapped", "Medium", 19, 208.85),
        ("dndbeyond-wrapped", "Medium", 12, 113.89),
        ("dndbeyond", "Medium", 15, 140.48),
    ],
)
def test_real_samples(file, size, strength, carried):
    creature, _ = read(json.loads((SAMPLES / f"{file}.json").read_bytes()))
    found = creature.traits["5e-size"], creature.traits["strength"], pounds(creature)
    assert found == (size, strength, carried)


@pytest.mark.parametrize(("attuned", "in_use"), [(True, 23), (False, 12)])
def test_a_belt_sets_strength_as_an_item(attuned, in_use):
    state = {"attunement": "required", "attuned": attuned, "equipped": True}
    belt = item("Girdle", 1, "equipment", effects=[effect(STRENGTH, 4, "23")], **state)
    sets = [modifier("set", "strength-score", 23)]
    other = entry(1, "Girdle", 1, attuned=attuned, canAttune=True, grantedModifiers=sets)
    for document in {"actor": actor(belt)}, beyond(other, stats=[{"id": 1, "value": 12}]):
        creature, _ = read(document)
        assert (creature.traits["strength"], strength_in_use(creature).value) == (12, in_use)


@pytest.mark.parametrize(("attuned", "in_use"), [(True, 14), (False, 12)])
def test_an_ioun_stone_adds_to_strength_once(attuned, in_use):
    name = "Ioun Stone of Strength"
    state = {"attunement": "required", "attuned": attuned, "equipped": True}
    stone = item(name, 0, "equipment", effects=[effect(STRENGTH, 2, "2")], **state)
    adds = [modifier("bonus", "strength-score", 2)]
    other = entry(1, name, 0, attuned=attuned, canAttune=True, grantedModifiers=adds)
    for document in actor(stone), beyond(other, stats=[{"id": 1, "value": 12}]):
        creature, _ = read(document)
        assert (creature.traits["strength"], strength_in_use(creature).value) == (12, in_use)


@pytest.mark.parametrize(
    ("edition", "own", "gear", "score"),
    [
        ("5.2", 14, "ioun stone of strength", 16),
        ("5.2", 19, "Ioun Stone (strength)", 20),
        ("5.2", 22, "ioun stone of strength", 22),
        ("5.2", 14, "ioun stone of strength, gauntlets of ogre power", 19),
        ("5.2", 14, "ioun stone of agility, potion of giant strength", 14),
        ("5.2", 14, "hammer of thunderbolts", 14),
        ("5.2", 14, "hammer of thunderbolts, thunderous greatclub", 20),
        ("5.2", 14, "hammer of thunderbolts, gauntlets of ogre power", 23),
        ("5.2", 14, "hammer of thunderbolts, belt of storm giant strength", 30),
        ("5.1", 14, "hammer of thunderbolts, gauntlets of ogre power", 19),
        ("5.1", 14, "hammer of thunderbolts, ogre gauntlets, belt of hill giant strength", 25),
    ],
)
async def test_items_that_add_to_strength(gm, edition, own, gear, score):
    await gm.types(f"/config ruling name:5e-edition value:{edition}")
    await gm.types(f"/character new name:Orla race:human strength:{own}")
    assert not (await gm.types(f"/gear add item:{gear}")).refused
    assert f"Capacity: {15 * score} lb" in (await gm.types("/carry system:5e units:imperial")).text


def test_a_monk_in_metres():
    scale = {"identifier": "pace", "scale": {"2": {"value": 3}, "6": {"value": 4.5}}}
    monk = {"name": "Monk", "type": "class"}
    monk["system"] = {"levels": 5, "advancement": [{"configuration": scale}]}
    monk["effects"] = [effect("system.attributes.movement.walk", 2, "@scale.monk.pace")]
    elf = {"name": "Elf, Wood", "type": "race", "system": {"movement": {"walk": 9, "units": "m"}}}
    creature, said = read(actor(monk, elf, details={"height": "180", "weight": "70"}))
    assert (creature.traits["race"], creature.traits["5e-speed"]) == ("Wood Elf", 40)
    assert (creature.body.height, creature.body.weight) == (Fraction("1.8"), 70)
    assert "read as 180 cm" in said


def test_heavy_armour_with_its_own_name_still_slows():
    suit = item("Old Faithful", 65, "equipment", type={"value": "heavy", "baseItem": "plate"})
    creature, _ = read(actor(suit, attributes={"movement": {"walk": 30}}))
    assert (srd5.speed(creature).value, pounds(creature)) == (20, 65)


def test_an_npc_keeps_what_the_bestiary_knows():
    bite = item("Bite", 0, "weapon", type={"value": "natural"})
    ogre, _ = read(actor(bite, name="Ogre", kind="npc", size="lg"))
    assert ogre.body.height > 8 * FOOT
    assert (ogre.traits["strength"], gear_of(ogre)) == (12, ())
    assert read(actor(name="Ogre", kind="npc", size="sm"))[0].body.height is None


def test_odd_gear_keeps_its_weight():
    nested = [item("Sack", 1, "container", f"s{n}", container=f"s{n - 1}") for n in range(8)]
    circle = [item("Box", 1, "container", a, container=b) for a, b in ("ab", "ba")]
    pouches = item("Pouch", 1, "container", "p", quantity=3, capacity={"weight": {"value": 6}})
    rest = [item("x" * 200), item(""), item("Rope", 5), item("Rope", 10), item("Oil", quantity=0)]
    anvils = [item("Anvil", 100, container=holder) for holder in ("s7", "p")]
    creature, said = read(actor(*nested, *circle, pouches, *rest, *anvils))
    assert pounds(creature) == 8 + 2 + 3 + 17 + 200
    assert "0 for Oil" in said
    assert "too deep for Sack" in said


def test_gear_past_the_limit_is_named():
    creature, said = read(actor(*(item(f"Gem {n}") for n in range(501)), currency={"gp": 50}))
    assert (len(gear_of(creature)), pounds(creature)) == (500, 500)
    assert "no room for Gem 499, Gem 500" in said


def test_bundles_bags_and_overrides():
    bag = entry(1, "Bag of Holding", 15, isContainer=True, weightMultiplier=0)
    arrows = entry(2, "Arrows", 1, 40, bundleSize=20, cost=1)
    idol = entry(4, "Idol", 3, id=9, isCustomItem=True)
    changes = [{"typeId": 22, "valueId": "4", "value": 7}]
    custom = [{"id": 9, "name": "Idol", "weight": 3}]
    gear = bag, arrows, entry(3, "Anvil", 100, holder=1), idol
    creature, _ = read(beyond(*gear, characterValues=changes, customItems=custom))
    assert pounds(creature) == 15 + 2 + 7
    assert gear_of(creature)[1].worth == Fraction(1, 20)


def test_bonuses_are_capped_and_armour_stops_a_monk():
    bonuses = [modifier("bonus", "strength-score", 7), modifier("bonus", "unarmored-movement", 10)]
    fields = {"modifiers": {"class": bonuses}, "bonusStats": [{"id": 1, "value": 1}]}
    traits = read(beyond(**fields))[0].traits
    assert (traits["strength"], traits["5e-speed"]) == (21, 40)
    assert read(beyond(entry(1, "Shield", 6, armorTypeId=4), **fields))[0].traits["5e-speed"] == 30


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (actor() | {"_stats": {"systemId": "dnd5e", "systemVersion": "6.0.1"}}, "version 6"),
        (actor(kind="vehicle"), "vehicle"),
        (actor(name=" "), "no name"),
        ({"success": False, "data": {"serverMessage": "Unauthorized"}}, "Public"),
    ],
)
def test_refusals(document, cause):
    with pytest.raises(Refusal, match=cause):
        read(document)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Flame Tongue, Greatsword", ["Flame tongue greatsword"]),
        ("Vicious Weapon, dagger, rope", ["Vicious dagger", "Rope"]),
        ("Weapon of Warning, longbow", ["Longbow of warning"]),
        ("flame tongue, dagger", ["Flame tongue", "Dagger"]),
        ("vicious weapon, shield", ["Vicious weapon", "Shield"]),
        ("2 gold rings, silver ring", ["Gold ring", "Silver ring"]),
    ],
)
def test_names_as_sheets_write_them(typed, names):
    assert [parsed.item.name for parsed in read_items(typed, EVERY_GAME)] == names


def test_a_vague_measurement_is_stored_as_an_estimate():
    creature, _ = read(actor(details={"height": "6 ft", "weight": "about 200 lb"}))
    assert creature.body.estimated == {"weight"}


def test_a_carrying_multiplier_is_named_as_left_out():
    doubled = {"class": [modifier("carrying-capacity", "multiplier", 2)]}
    assert "carrying capacity multiplied by 2" in read(beyond(modifiers=doubled))[1]


def test_a_size_may_be_abbreviated():
    sizes = [EVERY_GAME.traits["5e-size"].parse(cell) for cell in ("S", "M", "lg", "grg")]
    assert sizes == ["Small", "Medium", "Large", "Gargantuan"]


def test_an_actor_from_before_foundry_10_is_refused_by_its_age():
    old = actor(item("Tough", kind="feat"))
    old["data"] = old.pop("system")
    with pytest.raises(Refusal, match="Foundry 9 or earlier"):
        read(old)


def test_a_sheet_saved_as_a_web_page_is_called_one():
    with pytest.raises(Refusal, match="web page"):
        parse_json(b'<html><pre>{"name": "Hale"}</pre></html>')
