"""Reads a character as D&D Beyond's character service gives it."""

import re
from collections.abc import Iterator
from typing import Any

from bot.games.srd5.draft import BUILDS, Listed, Srd5Draft, amount, coins
from bot.importing.sheets import Draft, Json, SheetFormat, at, number, short_name, text
from rules.core.equipment import Interior
from rules.core.ruleset import Ruleset
from rules.inventory.gear import Item
from rules.inventory.strength import ADDS_STRENGTH
from rules.srd5.blocks import POWERFUL_BUILD, SPEED
from rules.srd5.sizes import BY_NAME, GIVEN
from rules.text.refusal import Refusal
from rules.units import POUND
from rules.units.table import POUNDS

_SIZES = dict(enumerate(BY_NAME, 2))
# The `typeId` of each of an item's overrides.
_OVERRIDES = {8: "name", 19: "cost", 22: "weight"}


def _character_in(document: Any) -> Json | None:
    for found in document, at(document, "data"), at(document, "character"):
        if isinstance(found, dict) and found.keys() >= {"stats", "modifiers", "race"}:
            return found
    return None


def _recognises(document: Any) -> bool:
    is_refusal = at(document, "success") is False and at(document, "data.serverMessage")
    return bool(is_refusal or _character_in(document))


def _read(document: Any, ruleset: Ruleset) -> Draft:
    if not (character := _character_in(document)):
        problem = "That is D&D Beyond's refusal, not a character."
        raise Refusal(problem + " Set the character's privacy to Public, and save the page again.")
    draft, race = Srd5Draft(character.get("name"), ruleset), character["race"] or {}
    modifiers = list(_modifiers(character))
    draft.put("race", race.get("fullName") or race.get("baseRaceName"))
    chosen = (GIVEN.find(text(m.get("subType"))) for m in modifiers if m.get("type") == "size")
    usual = _SIZES.get(race.get("sizeId", 0)) or race.get("size")
    draft.put(GIVEN.key, next(chosen, None) or usual)
    draft.put("strength", _strength(character, modifiers))
    if any(at(trait, "definition.name") in BUILDS for trait in race.get("racialTraits") or ()):
        draft.put(POWERFUL_BUILD.key, "yes")
    draft.put(SPEED.key, _speed(character, modifiers))
    for mode in "fly", "swim", "climb", "burrow":
        if feet := number(at(race, f"weightSpeeds.normal.{mode}"), 0):
            draft.left_out.append(f"A {mode} speed of {feet:g} ft")
    for times in _values(modifiers, "carrying-capacity", "multiplier"):
        draft.left_out.append(f"A carrying capacity multiplied by {times}")
    draft.describe(character, at(character, "traits.appearance"), POUNDS)
    draft.carry(gear := list(_gear(character)))
    if at(character, "preferences.ignoreCoinWeight") and any(line.item.coin for line in gear):
        draft.notes.append("Its sheet ignores the weight of coins, which counts here.")
    return draft


def _is_on(entry: Json) -> bool:
    """Say whether an item is equipped and attuned, so far as it can be. A potion is never on."""
    can_equip, can_attune = at(entry, "definition.canEquip"), at(entry, "definition.canAttune")
    is_ready = entry.get("equipped") or can_equip is False
    is_attuned = entry.get("isAttuned") or not can_attune
    return bool(is_ready and is_attuned and not at(entry, "definition.isConsumable"))


def _granted(character: Json, entry: Json) -> list[Json]:
    listed = at(character, "modifiers.item") or ()
    own = [m for m in listed if m.get("componentId") == at(entry, "definition.id")]
    return own or at(entry, "definition.grantedModifiers") or []


def _is_first_increase(feature: Json) -> bool:
    tags = at(feature, "definition.categories") or ()
    return any(tag.get("tagName") == "__INITIAL_ASI" for tag in tags)


def _modifiers(character: Json) -> Iterator[Json]:
    """Yield the modifiers that apply, but for the Strength that an item gives as gear."""
    idle: set[tuple[str, Any]] = {
        ("class", at(feature, "definition.id"))
        for taken in character.get("classes") or ()
        for feature in taken.get("classFeatures") or ()
        if number(at(feature, "definition.requiredLevel"), 0) > number(taken.get("level"), 20)
    }
    # A 2024 background's increases replace those of an older species.
    if any(map(_is_first_increase, character.get("feats") or ())):
        traits = filter(_is_first_increase, at(character, "race.racialTraits") or ())
        idle |= {("race", at(trait, "definition.id")) for trait in traits}
    for source, listed in (character["modifiers"] or {}).items():
        if source != "item":
            yield from (m for m in listed or () if (source, m.get("componentId")) not in idle)
    adding = {line.id for line in _gear(character) if ADDS_STRENGTH.search(line.item.name)}
    for entry in filter(_is_on, character.get("inventory") or ()):
        granted = [] if text(entry.get("id")) in adding else _granted(character, entry)
        yield from (m for m in granted if not _values([m], "set", "strength-score"))


def _values(modifiers: list[Json], kind: str, *subtypes: str) -> list[int]:
    return [
        int(number(modifier.get("value") or modifier.get("fixedValue"), 0))
        for modifier in modifiers
        if modifier.get("type") == kind and modifier.get("subType") in subtypes
    ]


def _stat(character: Json, key: str) -> int:
    """Read Strength, whose id is 1, from one of the lists of scores."""
    found = (stat.get("value") for stat in character.get(key) or () if stat.get("id") == 1)
    return int(number(next(found, 0), 0))


def _strength(character: Json, modifiers: list[Json]) -> int | None:
    if (override := _stat(character, "overrideStats")) or not (base := _stat(character, "stats")):
        return override or None
    raising = [modifier for modifier in modifiers if modifier.get("statId") == 1]
    most = 20 + sum(_values(raising, "bonus", "ability-score-maximum"))
    for modifier in modifiers:  # as in "Maximum of 24"
        stated = re.search(r"(?i)maximum (?:of|is now) (\d\d)", text(modifier.get("restriction")))
        if stated and modifier.get("subType") == "strength-score":
            most = max(most, int(stated[1]))
    score = min(base + sum(_values(modifiers, "bonus", "strength-score")), most)
    score += _stat(character, "bonusStats")
    return min(max([score, *_values(modifiers, "set", "strength-score")]), 30)


def _speed(character: Json, modifiers: list[Json]) -> int | None:
    for custom in character.get("customSpeeds") or ():
        if custom.get("movementId") == 1 and custom.get("distance"):
            return int(number(custom["distance"], 0))
    if not (base := int(number(at(character, "race.weightSpeeds.normal.walk"), 0))):
        return None
    # The kinds of armour are 1 to 3 from light to heavy, and 4 for a shield.
    inventory = character.get("inventory") or ()
    worn = {at(entry, "definition.armorTypeId") for entry in inventory if entry.get("equipped")}
    met = [
        modifier
        for modifier in modifiers
        if not (condition := text(modifier.get("restriction")).lower())
        or "already higher" in condition
        or ("heavy armor" in condition and 3 not in worn)
    ]
    bonuses = ["speed", "speed-walking", *["unarmored-movement"] * worn.isdisjoint({1, 2, 3, 4})]
    base = max([base, *_values(met, "set", "innate-speed-walking", "speed-walking")])
    return base + sum(_values(met, "bonus", *bonuses))


def _gear(character: Json) -> Iterator[Listed]:
    inventory = character.get("inventory") or []
    # Newer files have each custom item in both lists.
    both = {at(e, "definition.id") for e in inventory if at(e, "definition.isCustomItem")}
    custom = [
        {"definition": item, "quantity": item.get("quantity"), "equipped": True}
        for item in character.get("customItems") or ()
        if item.get("id") not in both
    ]
    overrides: dict[str, Json] = {}
    for value in character.get("characterValues") or ():
        if (key := _OVERRIDES.get(value.get("typeId"))) and text(value.get("value")):
            overrides.setdefault(text(value.get("valueId")), {})[key] = value["value"]
    is_overridden = _stat(character, "overrideStats")
    for entry in inventory + custom:
        own_id = text(entry.get("id"))
        facts = entry["definition"] | (overrides.get(own_id, {}) if own_id else {})
        bundle = amount(facts.get("bundleSize")) or 1
        sets = max(_values(_granted(character, entry), "set", "strength-score"), default=0)
        sets = 0 if facts.get("isConsumable") else min(sets, 30)
        gives_strength = sets or ADDS_STRENGTH.search(text(facts.get("name")))
        most = amount(facts.get("capacityWeight")) * POUND or None
        is_magic = facts.get("weightMultiplier") == 0
        item = Item(
            short_name(facts.get("name")),
            amount(facts.get("weight")) * POUND / bundle,
            1 if entry.get("quantity") is None else int(amount(entry["quantity"])),
            _is_on(entry) and not is_overridden if gives_strength else bool(entry.get("equipped")),
            interior=Interior(most, weightless=is_magic) if facts.get("isContainer") else None,
            worth=amount(facts.get("cost")) / bundle or None,
            sets_strength=sets or None,
            unweighed=facts.get("weight") is None,
        )
        suit = text(facts.get("baseArmorName")) if facts.get("armorTypeId") in (1, 2, 3) else ""
        yield Listed(item, own_id, text(entry.get("containerEntityId")), suit)
        yield from coins(entry.get("currency"), own_id)
    yield from coins(character.get("currencies"))


FORMAT = SheetFormat("D&D Beyond", _recognises, _read)
