"""Worn armour, heavy weapons and the weight of what is carried."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, lru_cache

from rules.core.creature import Creature, MissingMeasurement
from rules.core.equipment import Equipment, Interior, ItemTable, split_cell
from rules.core.finding import Finding
from rules.core.load_rules import Findings, Scales, Speeds, Worn
from rules.core.rulings import Rulings
from rules.core.tables import read_table
from rules.inventory.armor import ARMOR, names_suit
from rules.inventory.gear import gear_of
from rules.inventory.variants import variant_of
from rules.srd5.blocks import base_speeds, is_of_people, strength_of
from rules.srd5.figures import feet, pounds
from rules.srd5.rulings import COINS, EDITION, ENCUMBRANCE, ORDINARY, WORN_ARMOR, revised, variant
from rules.srd5.sizes import MEDIUM, SMALL, Size, size_of
from rules.text.phrase import Phrase, joined
from rules.units import FOOT, POUND, estimated_if

HEAVY_WEAPON_SCORE = 13
_PENALTY_FEET = 10
_BONUS_OR_ASIDE = re.compile(r"\+\s*\d+|\(.*\)")


def interior_of(row: dict[str, str]) -> Interior:
    """Reads a row of limits.csv. A weight that its edition does not print is an estimate."""
    most, volume = row["limit_lb"], row["volume_cubic_ft"]
    return Interior(
        estimated_if(bool(row["limit_from"]), Fraction(most) * POUND) if most else None,
        Fraction(volume) * FOOT**3 if volume else None,
        weightless=row["kind"] == "magic container",
        drawn=row["kind"] == "drawn vehicle",
    )


def _from_row(row: dict[str, str], interior: Interior | None) -> Equipment:
    bundle, weight_from = int(row["bundle"]), row["weight_from"]
    return Equipment(
        row["name"],
        estimated_if(bool(weight_from), Fraction(row["weight_lb"]) * POUND / bundle),
        weight_from or f"SRD {row['edition']}",
        split_cell(row["also_called"]),
        bundle,
        row["category"],
        split_cell(row["properties"]),
        int(row["strength"]) if row["strength"] else None,
        split_cell(row["contents"]),
        worth=Fraction(row["cost_gp"]) / bundle if row["cost_gp"] else None,
        interior=interior,
        sets_strength=int(row["sets_strength"]) if row["sets_strength"] else None,
        affix=row["affix"],
    )


@cache
def _table(edition: str) -> ItemTable:
    items, limits = (
        [row for row in read_table(__file__, name) if row["edition"] in ("", edition)]
        for name in ("items.csv", "limits.csv")
    )
    stowing = (row for row in limits if row["kind"].endswith(("container", "vehicle")))
    interiors = {row["name"]: interior_of(row) for row in stowing if not row["form"]}
    return ItemTable([_from_row(row, interiors.get(row["name"])) for row in items])


def item_tables(rulings: Rulings) -> list[ItemTable]:
    """Gives the table of the edition in play, and then the other's."""
    return [_table(edition) for edition in (("5.2", "5.1") if revised(rulings) else ("5.1", "5.2"))]


def equipment() -> Sequence[Equipment]:
    """Lists 5.2's items that are not magic. Armour is the same in both editions."""
    return [item for item in _table("5.2").items if "magic" not in item.properties]


@cache
def _both_editions() -> ItemTable:
    return ItemTable([*_table("5.2").items, *_table("5.1").items])


@lru_cache(maxsize=1024)
def _listed(name: str) -> Equipment | None:
    """Finds the listed item in a name: "Dwarven plate armour +1" is armour, a dinner plate not."""
    if found := variant_of(name, _both_editions()):
        is_mithral = re.search("mithr[ai]l", name, re.IGNORECASE)
        return replace(found, strength=None) if is_mithral else found
    words = _BONUS_OR_ASIDE.sub("", name).split()
    for start in range(len(words)):
        found = _both_editions().find(" ".join(words[start:]))
        if found and not (start and start == len(words) - 1 and _is_suit(found)):
            return found
    return None


def _is_suit(listed: Equipment) -> bool:
    return (listed.category or "").endswith(" armor")


def _equipped_suit(creature: Creature) -> Equipment | None:
    field, suits = ARMOR.of(creature), []
    for item in gear_of(creature):
        if item.equipped and not item.coin:
            if (listed := _listed(item.name)) and _is_suit(listed):
                suits.append(listed)
            elif field and names_suit(item.name, field):
                suits += filter(None, [_suit_of_field(creature)])
    return max(suits, key=lambda suit: suit.strength or 0, default=None)


def _suit_of_field(creature: Creature) -> Equipment | None:
    return _listed(f"{field} armour") if (field := ARMOR.of(creature)) else None


def worn_suit(creature: Creature) -> Equipment | None:
    return _equipped_suit(creature) or _suit_of_field(creature)


def worn_armor(creature: Creature) -> Worn | None:
    """Weighs the `armor` field, unless it has a suit equipped, which keeps its own weight."""
    field, suit = ARMOR.of(creature), _suit_of_field(creature)
    if field and suit and not _equipped_suit(creature):
        return Worn(field, suit.each, f"As {suit.name.lower()} in the SRD", rulings=[WORN_ARMOR])
    return None


def unladen_speeds(
    creature: Creature, score: Finding[int] | None, rulings: Rulings
) -> Finding[Speeds]:
    """Finds its speeds with no load, less what its armour costs it."""
    found = base_speeds(creature, rulings)
    suit = worn_suit(creature)
    if not (suit and suit.strength and score) or score.value >= suit.strength:
        return found
    speeds, cited = found.value, [WORN_ARMOR]
    step = f"{suit.name} asks for Strength {suit.strength}, and it has {score.value}"
    if variant(rulings):
        step += ", but the variant waives that"
        cited.append(ENCUMBRANCE.under(rulings))
    elif not revised(rulings) and is_of_people(creature, "dwarf"):
        step += ", but in 5.1 armour slows no dwarf"
    else:
        speeds = slowed(speeds, 1, f"{suit.name.lower()} needs Strength {suit.strength}")
        step += f": {feet(_PENALTY_FEET)} slower"
    steps, cited = [*found.steps, step], [*found.rulings, *cited]
    return replace(found, value=speeds, steps=steps, rulings=cited)


def slowed(speeds: Speeds, times: int, cause: str) -> Speeds:
    return speeds.each(lambda speed: speed - _PENALTY_FEET * times, cause)


SCALES = Scales(coins_per_pound=50, worn=worn_armor, worded=pounds, coin_rulings=[COINS])


def size_or_medium(creature: Creature, rulings: Rulings) -> Finding[Size]:
    try:
        return size_of(creature, rulings)
    except MissingMeasurement:
        return Finding("Size", MEDIUM, None, ["No size is known, so Medium"], [ORDINARY])


def heavy_weapons(creature: Creature, rulings: Rulings) -> Findings:
    """Warns of the equipped weapons that it wields, or may wield, at a disadvantage."""
    listed = (_listed(item.name) for item in gear_of(creature) if item.equipped)
    if not (held := [weapon for weapon in listed if weapon and "heavy" in weapon.properties]):
        return []
    findings, cited, least = Findings(), [EDITION.under(rulings)], HEAVY_WEAPON_SCORE

    def warn(weapons: list[Equipment], template: str, reason: str) -> None:
        if names := [weapon.name for weapon in weapons]:
            text = Phrase(template, joined(dict.fromkeys(map(str.lower, names))))
            findings.append(Finding("Heavy weapon", names, text, [reason], cited))

    if not revised(rulings):
        if (size := size_or_medium(creature, rulings).value).step <= SMALL.step:
            heavy = [weapon for weapon in held if weapon.name != "Lance"]
            warn(heavy, "disadvantage with {}", f"It is {size}, and a heavy weapon needs Medium")
        return findings
    ranged = [weapon for weapon in held if "ranged" in (weapon.category or "")]
    melee = [weapon for weapon in held if weapon not in ranged]
    asks = f"A heavy melee weapon asks for Strength {least}"
    if (strength := strength_of(creature, rulings)) is None:
        warn(melee, f"{{}} needs Strength {least}", asks)
    elif strength.value < least:
        warn(melee, "disadvantage with {}", f"{asks}, and it has {strength.value}")
    reason = f"Below Dexterity {least}, a heavy ranged weapon attacks at a disadvantage"
    warn(ranged, f"{{}} needs Dexterity {least}", reason)
    return findings
