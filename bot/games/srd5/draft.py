"""Builds a fifth edition character from what a sheet lists, whichever tool it is from."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import log
from typing import Any, NamedTuple

from bot.importing.measures import POINTED_FEET
from bot.importing.sheets import Draft, at, number, text
from rules import limits
from rules.core.creature import Creature
from rules.core.equipment import Interior
from rules.inventory.gear import GEAR, Item, first_few, load_items
from rules.inventory.known_items import known_items
from rules.srd5.gear import worn_suit
from rules.srd5.sizes import GIVEN, creature_of_size
from rules.text.names import Numbering, cut_short, name_key
from rules.text.phrase import Phrase
from rules.text.refusal import Refusal
from rules.units import GP, Unit
from rules.units.table import CENTIMETRES, FEET, INCHES, KILOGRAMS, METRES, POUNDS

METALS = {"pp": "Platinum", "gp": "Gold", "ep": "Electrum", "sp": "Silver", "cp": "Copper"}
# Each of these traits lets a creature carry as one size up.
BUILDS = {"Powerful Build", "Equine Build", "Hippo Build", "Little Giant", "Beast of Burden"}
_FEATURES_CHARACTERS = 200


class Listed(NamedTuple):
    """Holds one line of a sheet's gear, with the file's ids for it and for its container."""

    item: Item
    id: str = ""
    holder: str = ""
    # The armour that it is a kind of, such as "plate".
    suit: str = ""


def amount(value: Any) -> Fraction:
    """Read a weight or price as the decimal that was typed. What is not above 0 is 0."""
    return Fraction(f"{max(number(value, 0), 0):.6f}")


def coins(purse: Any, holder: str = "") -> list[Listed]:
    return [
        Listed(Item(f"{metal} pieces", GP, count, coin=True), holder=holder)
        for key, metal in METALS.items()
        if (count := int(amount(at(purse, key))))
    ]


class Srd5Draft(Draft):
    """Adds to a draft what both tools keep alike: looks, measurements and weighed gear."""

    def describe(self, details: Any, appearance: Any, weight_unit: Unit | None = None) -> None:
        """Read the measurements and looks, which both tools keep under the same keys."""
        for key in "eyes", "hair", "skin":
            self.put(key, at(details, key))
        self.put("sex", at(details, "gender"))
        self.put("age", re.sub(r"(?i) ?(years?|yrs?)( old)?$", "", text(at(details, "age"))))
        self.put("features", cut_short(text(appearance), _FEATURES_CHARACTERS))
        height, weight = text(at(details, "height")), text(at(details, "weight"))
        if (bare := number(height.replace(",", "."), 0)) > 0:
            # The unit is the one that brings it nearest to the height of its size.
            usual, unit = creature_of_size(GIVEN.of(self.creature) or "Medium"), FEET
            if usual and (metres := usual.body.height):
                units = FEET, INCHES, CENTIMETRES, METRES
                unit = min(units, key=lambda unit: abs(log(bare) + log(unit.size / metres)))
            height = f"{height} {unit.symbol}"
        if (feet := POINTED_FEET.fullmatch(height)) and feet[3] and feet[2] in ("10", "11"):
            height = f"{feet[1]} ft {feet[2]} in"
        self.put("height", height)
        typed = self.creature.body.typed.get("height")
        if typed and bare > 0:
            self.notes.append(f"Its height has no unit, and is read as {height}.")
        is_metric = typed and typed.unit in (METRES, CENTIMETRES)
        unit = weight_unit or (KILOGRAMS if is_metric else POUNDS)
        if number(weight, None) != 0:
            weight = re.sub(r"(?<=\d),(?=\d{3}\b)", "", weight)
            is_bare = re.fullmatch(r"\D*[\d.,]+", weight)
            self.put("weight", f"{weight} {unit.symbol}" if is_bare else weight)

    def carry(self, lines: Sequence[Listed]) -> None:
        """Store the gear in its containers. What is in one that is gone, or in itself, is loose."""
        lines = [self._as_worn(line) for line in lines]
        ids = {line.id for line in lines if line.id}
        contents: dict[str, list[Listed]] = {}
        for line in sorted(lines, key=lambda line: (not line.item.coin, not line.item.equipped)):
            contents.setdefault(line.holder if line.holder in ids else "", []).append(line)
        stacks: dict[str, Item] = {}
        unused: dict[str, list[str]] = {}
        containers = Numbering(())
        queue: list[tuple[Listed, tuple[Item, ...]]] = []
        while queue or contents:
            if not queue:
                loose = contents.pop("" if "" in contents else next(iter(contents)))
                queue = [(line, ()) for line in loose]
            line, outer = queue.pop(0)
            item, held = line.item, contents.pop(line.id, []) if line.id else []
            if held and item.quantity > 1:  # only a single container holds things
                queue.append((Listed(replace(item, quantity=item.quantity - 1)), outer))
                item = replace(item, quantity=1)
            interior = item.interior or (Interior() if held else None)
            if interior and len(outer) == limits.CONTAINERS_DEEP:  # either way, it weighs the same
                is_felt = not (outer[-1].interior or Interior()).weightless
                outer, interior = (outer[:-1], interior) if is_felt else (outer, None)
                unused.setdefault("Nesting too deep for", []).append(item.name)
            name = containers.free(item.name) if interior else item.name
            inside = outer[-1].name if outer else None
            item = replace(item, name=name, interior=interior, inside=inside)
            if cause := _fault(item, len(stacks)):
                unused.setdefault(cause, []).append(item.name)
            else:
                item = _stacked(item, stacks, containers)
                outer += (item,) if interior else ()
            queue += [(inner, outer) for inner in held]
        self.creature = GEAR.put(self.creature, tuple(stacks.values()) or None)
        self.left_out += [Phrase("{} {}", why, first_few(names)) for why, names in unused.items()]

    def _as_worn(self, line: Listed) -> Listed:
        """Take what is worn out of its container, and name the kind of a suit with its own name."""
        item = line.item if name_key(line.item.name) else replace(line.item, name="Unnamed item")
        base = known_items(self.ruleset).find(f"{line.suit} armor") if line.suit else None
        base = base or (known_items(self.ruleset).find(line.suit) if line.suit else None)
        wearer = GEAR.put(Creature(), (replace(item, equipped=True),))
        if base and base.strength and not worn_suit(wearer):
            item = replace(item, name=f"{cut_short(item.name, 60)} ({base.name.lower()})")
        is_worn = item.equipped and (line.suit or item.sets_strength)
        return line._replace(item=item, holder="" if is_worn else line.holder)


def _fault(item: Item, stacks: int) -> str:
    """Say why an item cannot be stored, if it cannot."""
    if not item.quantity:
        return "A quantity of 0 for"
    if stacks >= limits.GEAR_ITEMS:
        return f"Past {limits.GEAR_ITEMS} items, no room for"
    try:
        load_items(GEAR.dump((item,)))
    except Refusal:
        return "Figures past the limits for"
    return ""


def _stacked(item: Item, stacks: dict[str, Item], names: Numbering) -> Item:
    """Add an item to a stack that is like it, or else under a free name."""
    name = item.name
    while twin := stacks.get(item.key):
        together = twin.quantity + item.quantity
        if twin.stacks_with(item) and not twin.interior and together <= limits.QUANTITY:
            item = replace(twin, quantity=together)
            break
        item = replace(item, name=names.next(name, first=2))
    stacks[item.key] = item
    return item
