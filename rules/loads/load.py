"""A load that is yet to be picked up, which each game weighs in its own way."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules.bestiary.identify import entry_of, is_thing
from rules.core.creature import Creature, MissingMeasurement
from rules.core.finding import Finding
from rules.core.load_rules import Scales
from rules.core.rulings import Ruling
from rules.core.typical import typical_of, working_of
from rules.inventory.gear import Item, first_few
from rules.inventory.weighing import carried_weight, has_unweighed, weigh_items, with_vehicles
from rules.text.phrase import Phrase, Text
from rules.units import Measurement, weight

CREATURE_AS_LOAD = Ruling(
    "creature-as-load",
    "A creature as a load",
    "It weighs its body, its armour and all its gear, whether it rides or is carried.",
    "Nobody stops to undress a fallen friend.",
)
_VEHICLES = {"carriage", "cart", "chariot", "handcart", "sled", "sledge", "wagon"}


class LoadEntry(NamedTuple):
    """One entry of a load. A creature that is `fallen` can be carried, but cannot ride."""

    what: Measurement | Item | Creature
    number: int = 1
    fallen: bool = False
    dead: bool = False

    @property
    def pieces(self) -> int:
        return self.number * (self.what.quantity if isinstance(self.what, Item) else 1)

    @property
    def name(self) -> Text:
        what = self.what
        if isinstance(what, Item) and what.coin:
            coins = what.name.lower()
            return f"{self.pieces:,} {coins.removesuffix('s') if self.pieces == 1 else coins}"
        name: Text = what if isinstance(what, Measurement) else what.name or ""
        if isinstance(what, Creature) and not name:
            name = what.body.worded("weight")
        return Phrase("{} ×{:,}", name, self.pieces) if self.pieces > 1 else name

    @property
    def is_body(self) -> bool:
        return isinstance(self.what, Creature) and not is_thing(self.what)

    @property
    def is_vehicle(self) -> bool:
        named = entry_of(self.what) if isinstance(self.what, Creature) else self.what
        if named is None or isinstance(named, Measurement):
            return False
        return named.name.lower().split()[-1] in _VEHICLES

    def weighed(self, scales: Scales) -> Finding[Fraction]:
        what = self.what
        if isinstance(what, Item):
            return weigh_items(self.name, [replace(what, quantity=self.pieces)], scales)
        if isinstance(what, Measurement):
            return scales.finding(self.name, what.value * self.number)
        if (body := what.body.weight) is None:
            raise MissingMeasurement("weight", "A load", what.name)
        gear = carried_weight(what, scales)
        total = (body + gear) * self.number
        text: Text = weight(total, exact=True)
        if gear:
            text = Phrase("{} (body {}, armour and gear {})", text, weight(body), weight(gear))
        guessed = "weight" in what.body.estimated
        source = working_of(what.body, "weight").steps
        found = Finding(self.name, total, text, source, [CREATURE_AS_LOAD], guessed)
        return replace(found, at_least=has_unweighed(what))


class Load(tuple[LoadEntry, ...]):
    """Weights, coins, items and creatures, taken together."""

    @property
    def name(self) -> Text:
        return first_few([entry.name for entry in self], most=4)

    @property
    def remarks(self) -> list[Text]:
        typed = (entry.what for entry in self if isinstance(entry.what, Measurement))
        return [remark for measurement in typed for remark in measurement.remarks]


def hitched(leader: Creature, followers: Sequence[Creature]) -> Creature:
    """Gives an animal with the vehicles among its followers in its gear. It is never stored."""
    vehicles = [follower for follower in followers if LoadEntry(follower).is_vehicle]
    return with_vehicles(leader, vehicles) if vehicles and is_animal(leader) else leader


def is_animal(creature: Creature) -> bool:
    entry = entry_of(creature)
    return entry.kind not in ("folk", "thing") if entry else bool(typical_of(creature))
