"""Reads the body of a Pathfinder character, from Pathbuilder 2e or Foundry VTT's pf2e system."""

from math import trunc
from typing import Any

from bot.importing.foundry import foundry_format, items_of
from bot.importing.sheets import Draft, Json, SheetFormat, at, number, text
from rules.core.common_traits import KNOWN_RACE
from rules.core.ruleset import Ruleset

_SIZES = ("Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan")
_SIZE_CODES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), _SIZES, strict=True))
_ORIGINS = "ancestry", "background", "class"
_BUILD_FIELDS = {"race": "ancestry", "sex": "gender", "age": "age", "strength": "abilities.str"}


def _body_alone(draft: Draft, size: str | None) -> Draft:
    """Finish a sheet with its size, and say why it has no gear."""
    if size in _SIZES:
        draft.put("5e-size", size)
        if not draft.creature.body.dimensions:
            draft.estimate(f"{size} creature", "height")
    draft.left_out.append("gear and coins")
    draft.notes.append("Stature does not play Pathfinder's Bulk, so only the body is read.")
    return draft


def _is_a_build(document: Any) -> bool:
    build = at(document, "build") or document
    return isinstance(build, dict) and {"ancestry", "abilities", "keyability"} <= build.keys()


def _read_build(document: Any, ruleset: Ruleset) -> Draft:
    build = at(document, "build") or document
    draft = Draft(build.get("name"), ruleset)
    for key, path in _BUILD_FIELDS.items():
        draft.put(key, at(build, path))
    numbered = dict(enumerate(_SIZES)).get(int(number(build.get("size"), -1)))
    return _body_alone(draft, text(build.get("sizeName")).title() or numbered)


def _system(holder: Json) -> Any:
    """Return a document's own values, which Foundry kept under `data` before version 10."""
    return holder.get("system") or holder.get("data")


def _plain(value: Any) -> Any:
    return value.get("value") if isinstance(value, dict) else value


def _read_actor(actor: Json, ruleset: Ruleset) -> Draft:
    draft, system = Draft(actor.get("name"), ruleset), _system(actor)
    ancestry = next(iter(items_of(actor, "ancestry")), {})
    # Its name is in the table's language, and its slug is in English.
    name, slug = text(ancestry.get("name")), text(at(_system(ancestry), "slug"))
    draft.put("race", slug if KNOWN_RACE.find(slug) and not KNOWN_RACE.find(name) else name)
    for key in ("height", "weight", "age"):
        draft.put(key, _plain(at(system, f"details.{key}")))
    # The same box holds pronouns, as in "F/She/Her".
    draft.put("sex", text(_plain(at(system, "details.gender"))).partition("/")[0])
    draft.put("strength", _strength(actor))
    size = text(_plain(at(_system(ancestry), "size") or at(system, "traits.size")))
    # A heritage, such as a sprite's pixie, may set another size.
    for heritage in items_of(actor, "heritage"):
        for rule in at(_system(heritage), "rules") or ():
            if rule.get("key") == "CreatureSize" and not rule.get("predicate"):
                given = text(rule.get("value"))
                size = given if given in _SIZE_CODES or given.title() in _SIZES else size
    return _body_alone(draft, _SIZE_CODES.get(size, size.title()))


def _strength(actor: Json) -> float | None:
    """Find the score. A character's is stored only where the player typed it in."""
    system = _system(actor)
    if (score := number(at(system, "abilities.str.value"), None)) is not None:
        return score
    if (modifier := number(at(system, "abilities.str.mod"), None)) is None:
        found = (next(iter(items_of(actor, kind)), {}) for kind in _ORIGINS)
        ancestry, background, calling = map(_system, found)
        if not ancestry:
            return None
        alternate = at(ancestry, "alternateAncestryBoosts")
        boosts = [*(alternate or _picks(at(ancestry, "boosts"))), at(ancestry, "voluntary.boost")]
        flaws = [] if alternate else _picks(at(ancestry, "flaws"))
        flaws += at(ancestry, "voluntary.flaws") or ()
        modifier = boosts.count("str") - flaws.count("str")
        later = _picks(at(background, "boosts")) + _picks({"key": at(calling, "keyAbility")})
        level = number(at(system, "details.level.value"), 1)
        for step in (1, 5, 10, 15, 20):
            if step <= level:
                later += at(system, f"build.attributes.boosts.{step}") or ()
        for _ in range(later.count("str")):
            modifier += 1 if modifier < 4 else 0.5
        apexes = (at(item, "system.apex") for item in items_of(actor))
        if any(at(apex, "attribute") == "str" and at(apex, "selected") for apex in apexes):
            modifier = max(modifier + 1, 4)
    return 10 + 2 * trunc(modifier)


def _picks(slots: Any) -> list[Any]:
    """List what each slot of boosts or flaws holds. One with a single option needs no choice."""
    return [
        slot["value"][0] if len(slot.get("value") or ()) == 1 else slot.get("selected")
        for slot in (slots or {}).values()
        if slot
    ]


def _is_an_actor(actor: Json) -> bool:
    its_own = ("details.keyability", "build.attributes", "saves.fortitude")
    return any(at(_system(actor), path) for path in its_own)


PATHBUILDER = SheetFormat("Pathbuilder 2e", _is_a_build, _read_build)
FOUNDRY_PF2E = foundry_format("pf2e", _read_actor, ("character", "npc"), _is_an_actor, newest=8)
