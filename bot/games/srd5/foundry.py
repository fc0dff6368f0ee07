"""Reads a character or NPC that Foundry VTT's dnd5e system exported."""

import re
from fractions import Fraction
from typing import Any

from bot.games.srd5.draft import BUILDS, Listed, Srd5Draft, amount, coins
from bot.importing.foundry import Change, changed, changes_of, foundry_format, items_of
from bot.importing.sheets import Draft, Json, at, number, short_name, text
from rules.bestiary.catalogue import BESTIARY
from rules.core.creature import Body, Creature
from rules.core.equipment import Interior
from rules.core.ruleset import Ruleset
from rules.inventory.gear import Item
from rules.inventory.known_items import known_items
from rules.inventory.strength import ADDS_STRENGTH
from rules.srd5.blocks import POWERFUL_BUILD, SPEED, block_of
from rules.srd5.sizes import BY_NAME, GIVEN
from rules.text.names import loose_key
from rules.text.refusal import Refusal
from rules.units import POUND

_SIZES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), BY_NAME, strict=True))
_KILOGRAMS = {"tn": 2000 * POUND, "kg": Fraction(1), "Mg": Fraction(1000)}
_COPPERS = {"pp": 1000, "ep": 50, "sp": 10, "cp": 1}
_STRENGTH = "system.abilities.str.value"
_MOVEMENT = "system.attributes.movement"
_SETTING = "upgrade", "override"


def _is_an_actor(actor: Json) -> bool:
    facts = actor.get("system") or actor.get("data")
    return bool(at(facts, "abilities.str")) and text(at(facts, "traits.size")) in _SIZES


def _read(actor: Json, ruleset: Ruleset) -> Draft:
    if at(actor, "data.abilities") and "system" not in actor:
        raise Refusal(
            "That file is from Foundry 9 or earlier, and Stature reads dnd5e 3 to 5. "
            "Import it into a newer Foundry, and export it again."
        )
    if not at(actor, "system.abilities"):
        raise Refusal("That actor has no ability scores, so the file is damaged. Export it again.")
    lines = {id(item): _listed(item, ruleset) for item in items_of(actor) if _is_gear(item)}
    gear = list(lines.values())
    adding = {key for key, line in lines.items() if ADDS_STRENGTH.search(line.item.name)}
    # A stone or a belt counts as an item, and its effect may be copied onto the actor too.
    stones = {lines[key].id for key in adding} - {""}
    own = [
        effect
        for effect in actor.get("effects") or ()
        if stones.isdisjoint(text(at(effect, "origin")).split("."))
        and not (adding and ADDS_STRENGTH.search(text(at(effect, "name"))))
    ]
    belts = {line.item.sets_strength for line in gear} - {None}
    active = (item for item in items_of(actor) if _is_on(item) and id(item) not in adding)
    effects = [changes_of(item, transferred=True) for item in active]
    changes = [
        change._replace(value=_scale_value(actor, change.value))
        for change in sum(effects, changes_of({"effects": own}))
        if change.key != _STRENGTH
        or not (change.mode in _SETTING and number(change.value, 0) in belts)
    ]
    sizes = [at(actor, "system.traits.size")]
    sizes += [change.value for change in changes if change.key == "system.traits.size"]
    size = _SIZES.get(text(sizes[-1]))
    draft = Srd5Draft(actor.get("name"), ruleset)
    if actor["type"] == "npc":
        draft.creature = _from_bestiary(draft.creature.name or "", size, ruleset)
    race = next(iter(items_of(actor, "race")), {})
    # Without a species item, the field holds a typed name or the id of one that is gone.
    typed = re.sub(r"^[A-Za-z0-9]{16}$", "", text(at(actor, "system.details.race")))
    # The 2024 packs write a wood elf as "Elf, Wood".
    draft.put("race", re.sub(r"^(\w+), (\w+)$", r"\2 \1", text(race.get("name")) or typed))
    draft.put(GIVEN.key, size)
    if score := number(at(actor, _STRENGTH), 0):
        draft.put("strength", int(changed(score, _STRENGTH, changes)))
    flags = [change.value for change in changes if change.key == "flags.dnd5e.powerfulBuild"]
    flags += [at(actor, "flags.dnd5e.powerfulBuild")]
    flags += [item.get("name") in BUILDS for item in items_of(actor, "feat")]
    if any(str(flag).lower() in ("true", "1") for flag in flags):
        draft.put(POWERFUL_BUILD.key, "yes")
    if (times := changed(1, "system.attributes.encumbrance.multipliers.overall", changes)) != 1:
        draft.put("capacity", f"x{times:g}")
    _read_speeds(draft, actor, race, changes)
    draft.describe(at(actor, "system.details"), at(actor, "system.details.appearance"))
    for item in items_of(actor, "container", "backpack"):
        gear += coins(at(item, "system.currency"), text(item.get("_id")))
    draft.carry(gear + coins(at(actor, "system.currency")))
    return draft


def _from_bestiary(name: str, size: str | None, ruleset: Ruleset) -> Creature:
    """Start from the creature of an NPC's name. One of another size loses its measurements."""
    kind = re.sub(r" \(.*\)$| \d+$", "", name)
    known = BESTIARY.find(name) or BESTIARY.find(kind) or Creature()
    block = block_of(known, ruleset.rulings)
    return Creature(name, Body() if block and size != block.size else known.body, known.traits)


def _is_on(item: Json) -> bool:
    """Say whether an item's effects apply. In older files, an attunement of 1 is unmet."""
    is_held = text(at(item, "system.type.value")) in ("rod", "trinket", "wand")
    if at(item, "system.equipped") is False and (item.get("type") != "consumable" or is_held):
        return False
    return at(item, "system.attunement") not in ("required", 1) or bool(at(item, "system.attuned"))


def _scale_value(actor: Json, formula: Any) -> Any:
    """Look up such as `@scale.monk.unarmored-movement` in its class's table."""
    if not (match := re.fullmatch(r"\+? ?@scale\.([\w-]+)\.([\w-]+)(?:\.value)?", text(formula))):
        return formula
    for owner in items_of(actor, "class"):
        steps, level = at(owner, "system.advancement") or [], number(at(owner, "system.levels"), 1)
        for step in steps.values() if isinstance(steps, dict) else steps:
            name = at(step, "configuration.identifier") or at(step, "title")
            path = at(owner, "system.identifier") or owner.get("name"), name
            if [loose_key(text(part)) for part in path] == list(map(loose_key, match.groups())):
                scale = at(step, "configuration.scale") or {}
                reached = [key for key in scale if int(key) <= level]
                return at(scale[max(reached, key=int)], "value") if reached else 0
    return formula


def _read_speeds(draft: Srd5Draft, actor: Json, race: Json, changes: list[Change]) -> None:
    own, inherited = at(actor, _MOVEMENT), at(race, "system.movement")
    block = block_of(draft.creature, draft.ruleset.rulings)
    speeds = {
        mode: number(at(own, mode), 0) or number(at(inherited, mode), 0)
        for mode in ("walk", "fly", "swim", "climb", "burrow")
    }
    if not any(speeds.values()):
        return
    bonus = changed(number(at(own, "bonus"), 0), f"{_MOVEMENT}.bonus", changes)
    is_metric = (at(own, "units") or at(inherited, "units")) == "m"
    for mode, base in speeds.items():
        speed = changed(base, f"{_MOVEMENT}.{mode}", changes)
        # Metric books print 1.5 m for 5 ft.
        feet = round(max(speed and speed + bonus, 0) * (10 / 3 if is_metric else 1))
        if mode == "walk":
            draft.put(SPEED.key, feet)
        elif feet and not (block and (mode, feet) in block.speeds.by_mode):
            draft.left_out.append(f"A {mode} speed of {feet} ft")


def _is_gear(item: Json) -> bool:
    """Tell gear from spells and features, and from a bite or a hide."""
    is_natural = at(item, "system.type.value") == "natural" or item.get("name") == "Unarmed Strike"
    has_quantity = at(item, "system.quantity") is not None or item.get("type") == "container"
    return has_quantity and not (is_natural and not _kilograms(at(item, "system.weight")))


def _kilograms(weight: Any) -> Fraction:
    """Read a number of pounds, or a value with its unit as later versions store it."""
    value = weight.get("value") if isinstance(weight, dict) else weight
    return amount(value) * _KILOGRAMS.get(text(at(weight, "units")), POUND)


def _listed(item: Json, ruleset: Ruleset) -> Listed:
    system, name = item["system"], text(item.get("name"))
    changes = changes_of(item, transferred=True)
    for change in changes:  # an enchantment changes the item itself
        if change.key == "name" and change.mode in ("add", "override"):
            pattern = "{}" * (change.mode == "add") + str(change.value)
            name = short_name(pattern.replace("{}", name))
    price = changed(number(at(system, "price.value"), 0), "system.price.value", changes)
    worth = amount(price) * _COPPERS.get(text(at(system, "price.denomination")), 100) / 100
    interior = None
    if item.get("type") in ("container", "backpack"):
        capacity = system.get("capacity")
        most = capacity if at(capacity, "type") == "weight" else at(capacity, "weight")
        is_magic = "weightlessContents" in (system.get("properties") or ())
        interior = Interior(_kilograms(most) or None, weightless=is_magic)
    # Many belts have no effect, and are known by their name alone.
    listed = known_items(ruleset).find(name)
    setting = (c for c in changes if c.key == _STRENGTH and c.mode in _SETTING)
    score = max((int(number(change.value, 0)) for change in setting), default=0)
    sets = score if 0 < score <= 30 else listed.sets_strength if listed else None
    is_disabled = not score and any(at(effect, "disabled") for effect in item.get("effects") or ())
    is_off = (sets or ADDS_STRENGTH.search(name)) and (is_disabled or not _is_on(item))
    stack = Item(
        short_name(name),
        _kilograms(system.get("weight")),
        int(amount(system.get("quantity", 1))),
        system.get("equipped") is not False and not is_off,
        interior=interior,
        worth=worth or None,
        sets_strength=None if item.get("type") == "consumable" else sets,
    )
    is_suit = at(system, "type.value") in ("light", "medium", "heavy")
    suit = text(at(system, "type.baseItem")) if is_suit else ""
    return Listed(stack, text(item.get("_id")), text(system.get("container")), suit)


FORMAT = foundry_format("dnd5e", _read, ("character", "npc"), _is_an_actor, newest=5, oldest=3)
