"""Works out what modifiers do to a creature or a thing, and what an amount of a material weighs."""

import re
from dataclasses import replace
from fractions import Fraction

from rules import limits
from rules.bestiary.identify import entry_of, shape_of
from rules.changes.resize import resized
from rules.core.common_traits import AGE, CAPACITY, RACE, RESIZED, ROLLED, SEX, STRENGTH
from rules.core.creature import LENGTHS, Body, Creature, Working, within_limits
from rules.core.equipment import split_cell
from rules.core.ruleset import Ruleset
from rules.core.rulings import Ruling
from rules.core.shapes import FLESH_KILOGRAMS_PER_CUBIC_METRE, SHAPE
from rules.core.trait import SizeLadder, in_range
from rules.core.typical import ATYPICAL, WEIGHT_ALONE, typical_of, working_of
from rules.inventory.armor import ARMOR, suit_kind
from rules.inventory.gear import GEAR, Item, gear_of, worn_item
from rules.inventory.known_items import OUR_ESTIMATE, ParsedItem, item_from, known_items
from rules.inventory.variants import variant_of
from rules.reading.modifiers import Modifier, Row, by_name
from rules.reading.resolver import COUNTS, ambiguous
from rules.reading.scanner import Entry, readings
from rules.text.names import cut_short, loose_key
from rules.text.phrase import Phrase, Text, joined
from rules.text.plurals import name_forms
from rules.units import Estimate, Kind
from rules.units.phrases import sole_measurement

MODIFIERS = Ruling(
    "modifiers",
    "A modifier",
    "A word such as young or giant multiplies lengths and weight by our own model-labelled "
    "factors, and the result loses its kind's printed size and Strength. Enlarged, reduced "
    "and petrified (weight × 10) are fifth edition's own, and keep them. A game's size, as in "
    "Large, doubles the lengths for each step. A trade, a rank or a word such as dead changes no "
    "figure. An entry of its own wins, and a saved character is never changed.",
    "Most creatures that no book lists are a known one with one more word.",
)
MATERIALS = Ruling(
    "materials",
    "A material",
    "Weight is volume × density. A statue is solid, of stone unless it says, and has the volume of "
    "its creature, whose flesh is as dense as water. A container of something is full of it.",
    "A density can be looked up, where the weight of every object in every material cannot.",
)
# The order in which effects apply. Any other comes between `reshape` and `statue`.
_STAGES = {"size": -2, "reshape": -1, "statue": 1, "material": 2, "gear": 3}
_OF_A_TYPICAL_BODY = {STRENGTH.key, CAPACITY.key, AGE.key, RESIZED.key, ROLLED.key}
_AMOUNT = re.compile(r"(?:(\d{0,6}\.\d{1,3}|half an?) )?(.+?) (?:full )?of (.+)")


def modified(creature: Creature, entry: Entry, ruleset: Ruleset) -> Creature | None:
    """Gives an unsaved creature with the entry's modifiers, or None if one does not suit it."""
    if not entry.modifiers:
        return creature
    name, known = _name(creature, entry), entry_of(creature)
    for modifier in sorted(entry.modifiers, key=lambda it: _STAGES.get(it.rows[0]["effect"], 0)):
        row = next((row for row in modifier.rows if _suits(row, creature)), None)
        if row is None or (after := _applied(row, modifier, creature, entry, ruleset)) is None:
            return None
        # A knight is told from other humans by his name or figures, which are about to change.
        if known and known.people and known.name == after.name and RACE.of(after) == known.race:
            after = RACE.put(after, known.name.lower()) if after.body != known.body else after
        creature = after
    states = frozenset(own.rows[0]["name"] for own in entry.modifiers if own.fells)
    return replace(creature, name=name, saved=False, states=states)


def _name(creature: Creature, entry: Entry) -> str | None:
    if not (name := creature.name):
        return None
    if not (creature.saved or typical_of(creature)):
        is_own = loose_key(name) in map(loose_key, name_forms(entry.words))
        name = entry.words if not is_own else name.lower() if name[1:].islower() else name
    for words, before, _, item, _ in entry.modifiers:
        name = f"{words} {name}" if before else f"{name} {words} {item}".strip()
    return cut_short(name[0].upper() + name[1:], limits.NAME_CHARACTERS)


def _suits(row: Row, creature: Creature) -> bool:
    if known := entry_of(creature):
        upright = known.shape.measure == "height" or known.shape.name in ("centaur", "merfolk")
        is_a_person = upright and known.kind in ("folk", "monster")  # a dragon knight is no dragon
        kinds = {known.kind, "person" * is_a_person, "creature" * (known.kind != "thing")}
        if known.family == "giant" and row.get("place") == "either":  # giants have every trade
            kinds.add("folk")
    elif creature.saved and not typical_of(creature):
        kinds = {"creature", "person", "folk"}
    elif typical_of(creature) or RACE.of(creature):
        kinds = {"creature"}
    else:  # a typed body or a game's size, whose figures already say how large it is
        return row["effect"] in ("fallen", "dead", "resize") and row["place"] == "before"
    return row["of"] in ("any", *kinds)


def _applied(
    row: Row, modifier: Modifier, creature: Creature, entry: Entry, ruleset: Ruleset
) -> Creature | None:
    effect, word, body = row["effect"], row["name"].capitalize(), creature.body
    if effect == "gear":
        return _with_item(creature, modifier.item, ruleset)
    measure = by_name("measures.csv").get((creature.name or "").lower())
    if effect == "material" and measure:
        # A barrel of oil or a chest of silver is full of it, and not made of it.
        is_full = measure["kind"] == "container" and modifier.words.startswith("of ")
        if is_full or row["form"] != "solid":
            return None
    if effect in ("statue", "material"):
        return _made_of(creature, row if effect == "material" else None)
    factor, source = Fraction(row["length"] or 1), row["source"] or OUR_ESTIMATE
    if effect == "resize":
        step = f"{word} ({source}): lengths × {factor}, weight × {factor**3}"
        return _explained(resized(creature, factor, ruleset), body, step)
    sized = _at_size(creature, modifier, entry.text, ruleset) if effect == "size" else None
    if sized or modifier.words.startswith("size "):
        return sized
    if row["least_m"] and body.main_dimension:
        factor = max(factor, Fraction(row["least_m"]) / max(body[key] or 0 for key in LENGTHS))
    heavier = Fraction(row["weight"] or factor**3)
    after = SEX.put(creature, row["sex"] or SEX.of(creature))
    if factor == heavier == 1:
        return _explained(after, body, f"{word} changes no figure")
    if effect == "reshape" or (effect == "size" and not 0.6 < factor < 1.4):
        after = _atypical(after, ruleset)
    after = _scaled(after, factor, heavier, not row["source"])
    lengths = f"lengths × {float(factor):.3g}, " * (factor != 1)
    step = f"{word} ({source}): {lengths}weight × {float(heavier):.3g}"
    return _explained(after, body, step, MODIFIERS, *[WEIGHT_ALONE] * (factor == 1))


def _at_size(creature: Creature, word: Modifier, typed: str, ruleset: Ruleset) -> Creature | None:
    """Brings it to a game's size. Of an animal or a thing, `large` may be the everyday word."""
    row, known = word.rows[0], entry_of(creature)
    kind = known.kind if known else ""
    in_play = (trait for game in ruleset.systems for trait in game.traits)
    for ladder in (trait for trait in in_play if isinstance(trait, SizeLadder)):
        size = ladder.find(row["name"])
        if not size or not (own := ladder.size_of(creature, ruleset.rulings)):
            continue
        if size == own and kind != "thing":
            return _explained(creature, creature.body, f"It is {size} already")
        if kind == "monster" or not row["length"] or word.words.startswith("size "):
            factor = Fraction(2) ** (ladder.choices.index(size) - ladder.choices.index(own))
            after = _scaled(_atypical(creature, ruleset), factor, factor**3, True)
            step = f"From {own} to {size}: lengths × {factor}, weight × {factor**3}"
            return _explained(ladder.put(after, size), creature.body, step)
        if word.capital and kind != "thing":
            meant = (typed.replace(size, plain, 1) for plain in (word.words, f"size {size}"))
            raise ambiguous(typed, list(meant))
    return None


def _atypical(creature: Creature, ruleset: Ruleset) -> Creature:
    """Takes away what a game prints for the typical adult of its kind."""
    for trait in ruleset.traits.values():
        is_a_size = trait.fixes_size or isinstance(trait, SizeLadder)
        if trait.key in creature.traits and (is_a_size or trait.key in _OF_A_TYPICAL_BODY):
            creature = trait.put(creature, None)
    race = RACE.of(creature)
    return RACE.put(creature, race and ATYPICAL + race.removeprefix(ATYPICAL))


def _scaled(creature: Creature, longer: Fraction, heavier: Fraction, guessed: bool) -> Creature:
    body = creature.body
    for key in body.dimensions:
        if (factor := heavier if key == "weight" else longer) != 1:
            value = within_limits(key, body.measurement(key).value * factor)
            body = body.with_value(key, Estimate(value) if guessed else value)
    return replace(creature, body=body)


def _explained(creature: Creature, before: Body, step: Text, *cited: Ruling) -> Creature:
    """Adds a step to the working behind each measurement, for Why?."""
    body = creature.body
    if body != before:
        step = Phrase("{}, so {}", step, joined(map(body.worded, body.dimensions)))
    cited = cited or (MODIFIERS,)
    earlier = {key: working_of(before, key) for key in body.dimensions}
    working = {k: Working([*w.steps, step], [*w.rulings, *cited]) for k, w in earlier.items()}
    return replace(creature, body=replace(body, working=working))


def _density(creature: Creature) -> int | None:
    """Gives the density of what it is made of, if that is one known material."""
    known, materials = entry_of(creature), by_name("materials.csv")
    if not known or not (made_of := known.row["made_of"]):
        return FLESH_KILOGRAMS_PER_CUBIC_METRE
    usual = (row for row in materials.values() if known.name in split_cell(row["usual_in"]))
    row = next(usual, materials.get(made_of))
    return int(row["kg_per_m3"]) if row else None


def _made_of(creature: Creature, material: Row | None) -> Creature | None:
    """Makes a thing of another material or, with none, a stone statue of a creature."""
    row, body = material or by_name("materials.csv")["stone"], creature.body
    if not (body.weight and (was := _density(creature))):
        return None
    if material is None:
        traits = {RACE.key: "statue", SHAPE.key: shape_of(creature).name}
        creature = Creature(creature.name, body, traits)
    now, source = int(row["kg_per_m3"]), row["source"] or OUR_ESTIMATE
    volume = f"{float(body.weight / was):,.3g} m³ (its weight at {was:,} kg/m³)"
    step = f"{volume} of {row['name']} at {now:,} kg/m³ ({source})"
    after = _scaled(creature, Fraction(1), Fraction(now, was), True)
    return _explained(after, body, step, MATERIALS, WEIGHT_ALONE)


def _with_item(creature: Creature, text: str, ruleset: Ruleset) -> Creature | None:
    listed = count = None
    for own in readings(text):
        if not (listed or own.dice or own.could_mean) and own.parts in COUNTS:
            listed, count = variant_of(own.words, known_items(ruleset)), own.count
    if not listed or (listed.interior and (listed.interior.weightless or listed.interior.drawn)):
        return None
    count = listed.bundle if count is None else in_range("A count", count, 1, limits.QUANTITY)
    item, gear = item_from(listed, count), gear_of(creature)
    armor = suit_kind(item.name)
    replaced = worn_item(creature) if armor else None
    kept = (own for own in gear if own is not replaced and own.key != item.key)
    creature = ARMOR.put(GEAR.put(creature, (*kept, item)), armor or ARMOR.of(creature))
    return _explained(creature, creature.body, f"{item.name} is among its gear")


def solid(entry: Entry) -> Creature | None:
    """Makes the cube or sphere in `10 ft stone cube`, of stone until its material is applied."""
    rows = (by_name("measures.csv").get(form.lower()) for form in name_forms(entry.words))
    row = next(filter(None, rows), None)
    has_a_material = any(own.rows[0]["effect"] == "material" for own in entry.modifiers)
    side = sole_measurement(entry.measurements) if row and row["share"] and has_a_material else None
    if not (row and side and side.kind is Kind.LENGTH):
        return None
    density = int(by_name("materials.csv")["stone"]["kg_per_m3"])
    weight = Estimate(side.value**3 * Fraction(row["share"]) * density)
    body = Body.measuring({"height": side}).with_value("weight", within_limits("weight", weight))
    return Creature(row["name"], body, {RACE.key: "stone block", SHAPE.key: row["shape"]})


def in_bulk(text: str, ruleset: Ruleset) -> ParsedItem | None:
    """Weighs such as `gallon of water`, or `sack of flour` with its sack."""
    if not (match := _AMOUNT.fullmatch(text.lower())):
        return None
    measures, material = by_name("measures.csv"), by_name("materials.csv").get(match[3])
    spelling = next((form for form in name_forms(match[2]) if form in measures), None)
    if not (spelling and material):
        return None
    row, empty = measures[spelling], Fraction(0)
    litres = row["litres"]
    if row["kind"] == "container":
        litres = {"liquid": litres, "loose": row["dry_litres"] or litres}.get(material["form"], "")
        empty = holder.each if (holder := known_items(ruleset).find(row["name"])) else empty
    if not litres:
        return None
    volume = Fraction(litres) * Fraction("1/2" if "half" in (match[1] or "") else match[1] or 1)
    each = within_limits("weight", Estimate(volume * int(material["kg_per_m3"]) / 1000))
    source = f"{float(volume):.4g} litres at {material['kg_per_m3']} kg/m³"
    name = text if match[1] else f"{spelling} of {match[3]}"
    source += ", and its container" if empty else ""
    liquid = volume / 1000 * (material["form"] == "liquid" and not empty)
    return ParsedItem(Item(name.capitalize(), each + empty, source=source, liquid=liquid))
