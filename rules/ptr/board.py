"""Gives each wild Pokémon in an encounter a size of its own, and keeps its HP on the board."""

from dataclasses import replace

from rules.core.common_traits import ROLLED
from rules.core.creature import Creature
from rules.core.dice import Dice
from rules.core.finding import Finding, Report, Section
from rules.core.rulings import Rulings
from rules.core.system import Claim, Gauge
from rules.core.update import Update
from rules.ptr.categories import size_category
from rules.ptr.hp import DAMAGE, LEVEL, hit_points
from rules.ptr.pokemon import roll_pokemon
from rules.ptr.species import BASE_HP, SPECIES
from rules.text.phrase import Phrase, Text


def claim(foe: Creature) -> Claim:
    return Claim.ITS_OWN if SPECIES.of(foe) or BASE_HP.of(foe) else Claim.NONE


def gauge(foe: Creature, rulings: Rulings) -> Gauge | None:
    """Gives its HP, if it has the level and base HP that they take."""
    if not (claim(foe) and LEVEL.of(foe)):
        return None
    full = hit_points(foe, None, rulings)["HP"].value
    left = max(full - (DAMAGE.of(foe) or 0), 0)
    return Gauge(left, full, "HP", None if left else "fainted")


def board_facts(foe: Creature) -> list[Text]:
    category, level, lost = size_category(foe), LEVEL.of(foe), DAMAGE.of(foe)
    size = f"{'about ' * category.estimate}{category.value}"
    return [f"{size} lv {level}"] if level else [size, *([f"{lost} HP lost"] if lost else [])]


def change_hp(foe: Creature, by: int, rulings: Rulings) -> Update:
    """Raises or lowers its HP, between 0 and full. With no level, it only counts what is lost."""
    health = gauge(foe, rulings)
    most = health.full if health else DAMAGE.highest
    before = min(DAMAGE.of(foe) or 0, most)
    lost = min(max(before - by, 0), most)
    outcome: Text = Phrase("{} lost. Its sheet needs a level", lost)
    if health:
        outcome = f"{most - lost}/{most} HP" if lost < most else "Fainted"
    what = f"{before - lost} HP back" if by > 0 else f"{-by} damage"
    report = Report(
        Phrase("{} to {}", what, foe.name), [Section(None, [Finding("HP", lost, outcome)])]
    )
    return Update(DAMAGE.put(foe, lost or None), what, report)


def individual(kind: Creature, seed: str, rulings: Rulings) -> Creature:
    """Rolls a foe's size, unless that was typed or comes from a saved character."""
    species = SPECIES.of(kind)
    if species is None or kind.saved or kind.body.typed:
        return DAMAGE.put(kind, None)
    rolled = roll_pokemon({"species": species.name}, Dice(seed, {}), rulings).creature
    return ROLLED.put(replace(rolled, name=kind.name), f"Seed {seed}")
