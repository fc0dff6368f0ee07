"""Reads a player, an NPC or a beast that Foundry VTT's arm5e system exported."""

from math import floor, isqrt

from bot.importing.foundry import Change, changed, changes_of, foundry_format, items_of
from bot.importing.sheets import Draft, Json, at, number, short_name, text
from rules.ars.sizes import GIVEN_SIZE_SCORE
from rules.ars.skills.training import PROFESSIONAL, TRAINING, Skill, Training, check_room, checked
from rules.ars.soak import ARMOR_SOAK, SOAK
from rules.core.ruleset import Ruleset
from rules.inventory.gear import first_few
from rules.inventory.known_items import known_items
from rules.text.names import Numbering, clean_name, name_key
from rules.text.phrase import Phrase

# The keys of the Hermetic, supernatural and mystery abilities.
_MAGICAL = {
    *("parma", "finesse", "penetration", "magicTheory", "animalKen", "dowsing", "supernatural"),
    *("enchantingMusic", "entrancement", "magicSensitivity", "premonitions", "secondSight"),
    *("senseHolyAndUnholy", "shapeshifter", "wildernessSense", "enigma", "faerieMagic"),
    *("heartbeast", "verditiusMagic", "cult", "technique", "form"),
}


def _read(actor: Json, ruleset: Ruleset) -> Draft:
    draft, system = Draft(actor.get("name"), ruleset), actor["system"]
    changes = changes_of(actor)
    changes += [change for item in items_of(actor) for change in changes_of(item, transferred=True)]

    def figure(path: str) -> int:
        return int(changed(number(at(system, path), 0), f"system.{path}", changes))

    for name in "gender", "handed", "height", "weight", "hair", "eyes":
        key = {"gender": "sex", "handed": "handedness"}.get(name, name)
        draft.put(key, at(system, f"description.{name}.value"))
    if actor["type"] == "player":  # the others keep Foundry's default
        draft.put("age", at(system, "age.value") or None)
    draft.put(GIVEN_SIZE_SCORE.key, size := figure("vitals.siz.value"))
    if GIVEN_SIZE_SCORE.of(draft.creature) is not None:
        # The height that goes with a Size is a human's, which an NPC need not be.
        draft.estimate(f"Size {size}", "weight", *["height"] * (actor["type"] == "player"))

    gear = items_of(actor, "armor", "weapon", "item")
    # Version 3 lists what is in use. Files that it only migrated still mark each item.
    ready = at(system, f"combatPreps.list.{text(at(system, 'combatPreps.current'))}.ids")
    in_use = [item.get("_id") in ready if ready else at(item, "system.equipped") for item in gear]
    worn = [item for item, used in zip(gear, in_use, strict=True) if used]
    armor = int(sum(number(at(item, "system.prot"), 0) for item in worn))
    # The stored soak may be stale, so it is added up as Foundry does on opening the sheet.
    soak = figure("characteristics.sta.value") + armor
    soak += int(changed(0, "system.bonuses.traits.soak", changes))
    if at(system, "charType.value") in ("magus", "magusNPC"):
        soak += figure("familiar.cordFam.bronze")
    if soak or at(system, "characteristics.sta"):
        draft.put(SOAK.key, soak)
        draft.put(ARMOR_SOAK.key, armor if soak < 0 else min(armor, soak))
    draft.add_unweighed(
        (item.get("name"), at(item, "system.quantity"), bool(used))
        for item, used in zip(gear, in_use, strict=True)
        if _is_carried(item, ruleset)
    )
    _read_skills(draft, items_of(actor, "ability"), changes)
    strength = figure("characteristics.str.value")
    draft.left_out.append(f"Strength {strength:+} and Load, which are on Ars Magica's own scales")
    return draft


def _is_carried(item: Json, ruleset: Ruleset) -> bool:
    """Tell gear from a bite or a dodge, which a sheet lists as a weapon with no Load."""
    if item["type"] != "weapon":
        return True
    is_real = at(item, "system.load") or known_items(ruleset).find(text(item.get("name")))
    return bool(is_real) and not at(item, "system.naturalWeapon")


def _read_skills(draft: Draft, abilities: list[Json], changes: list[Change]) -> None:
    check_room(len(abilities))
    skills, capped, numbering = {}, [], Numbering(())
    for ability in abilities:
        name = numbering.free(clean_name(short_name(ability.get("name")), "skill's name"))
        specialty = short_name(at(ability, "system.speciality"))
        score, magical = _score(ability["system"], changes), at(ability, "system.key") in _MAGICAL
        if score > PROFESSIONAL and not magical:
            capped.append(Phrase("{} {}", name, score))
            score = PROFESSIONAL
        own = clean_name(specialty, "specialty's name") if specialty else None
        skills[name_key(name)] = checked(Skill(name, score, own, magical))
    if skills:
        draft.creature = TRAINING.put(draft.creature, Training(skills=skills))
    if capped:
        said = "A skill that is not magical stops at 5 here, so these become 5: {}."
        draft.notes.append(Phrase(said, first_few(capped)))


def _score(ability: Json, changes: list[Change]) -> int:
    """Work out a score, which no file stores, from its experience and the virtues that raise it."""
    key = "_".join(filter(None, (text(ability.get("key")), text(ability.get("option")))))
    extra, affinity, bonus, least = (
        changed(usual, f"system.bonuses.skills.{key}.{name}", changes)
        for name, usual in (("xpMod", 0), ("xpCoeff", 1), ("bonus", 0), ("upgrade", 0))
    )
    experience = max(floor((number(ability.get("xp"), 0) + extra) * affinity + 0.5), 0)
    # A score of n takes n(n + 1)/2 steps.
    steps = experience if ability.get("accelerated") else experience // 5
    return int(max((isqrt(8 * steps + 1) - 1) // 2 + bonus, least, 0))


FOUNDRY_ARM5E = foundry_format(
    "arm5e", _read, ("player", "npc", "beast"), lambda actor: at(actor, "system.vitals.siz"), 3
)
