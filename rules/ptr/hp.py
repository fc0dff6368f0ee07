"""Works out HP and the BulkMod by which size raises it, and keeps a foe's HP on the board."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import e, floor, log, pi
from typing import Any

from rules.core.common_traits import ROLLED
from rules.core.creature import Creature, MissingMeasurement
from rules.core.dice import Dice
from rules.core.finding import Finding, Report, Section
from rules.core.rulings import DEFAULTS, Rulings
from rules.core.system import Gauge
from rules.core.trait import Choice, Number, Trait, in_range
from rules.core.update import Update
from rules.ptr import rulings as ruled
from rules.ptr.rolls import roll_pokemon
from rules.ptr.sizes import GAME, SIZE_SHIFT, named, natural_category, size_category, size_used
from rules.ptr.species import BASE_HP, SPECIES
from rules.text.names import loose_key
from rules.text.phrase import Phrase, Text
from rules.text.refusal import Refusal

LEVEL = Number("ptr-level", "PTR level", 1, 100, also_called=("level",))
IV = Number("ptr-iv", "PTR IV", 0, 31, also_called=("iv",))
EV = Number("ptr-ev", "PTR EVs", 0, 252, also_called=("ev",))
DAMAGE = Number("ptr-damage", "PTR damage", 0, 9_999)
NATURES = (0.9, 1.0, 1.1)
# What each nature multiplies HP by, from the game's repository.
_FACTORS = {
    name: factor
    for factor, names in {
        "1.1": "cuddly distracted proud decisive patient",
        "0.9": "desperate stark curious dreamy skittish",
        "1": "lonely adamant naughty brave bold impish lax relaxed modest mild rash quiet calm "
        "gentle careful sassy timid hasty jolly naive hardy docile bashful quirky serious composed",
    }.items()
    for name in names.split()
}
_SPELLINGS = _FACTORS | {loose_key("1.0"): "1"}
BULK_FORMULAS = {"original": "(1 + (e - 1)/π³) ^ {}", "revised": "(1 + e/π³) ^ max({} - 1, 0)"}


class Nature(Choice):
    """Holds a nature's factor, and suggests each nature with it, as in "Proud (1.1)"."""

    def find(self, text: str) -> str | None:
        return super().find(text.partition(" (")[0])

    def suggest(self, text: str) -> Sequence[str]:
        # A form's hint names the first three, so these are one of each factor.
        names = dict.fromkeys(["proud", "hardy", "stark", *_FACTORS])
        labels = (f"{name.capitalize()} ({_FACTORS[name]})" for name in names)
        return [label for label in labels if text.strip().lower() in label.lower()]


NATURE = Nature(
    "ptr-nature", "PTR nature", ("0.9", "1", "1.1"), _SPELLINGS, also_called=("nature",)
)


def bulk_of(catmod: int, revision: str) -> float:
    if revision == "revised":
        return (1 + e / pi**3) ** max(catmod - 1, 0)
    return (1 + (e - 1) / pi**3) ** catmod


def _base_hp(creature: Creature, given: int | None) -> Finding[int]:
    if given is not None:
        return Finding("Base HP", BASE_HP.check(given), steps=["Chosen"])
    if own := BASE_HP.of(creature):
        return Finding("Base HP", own, steps=["From its sheet"])
    if species := SPECIES.of(creature):
        return Finding("Base HP", species.base_hp, steps=[f"From its species, {species}"])
    raise Refusal(
        "HP needs a base HP, and {} has no species. Add one from {} to {}, as in `base_hp:50`.",
        creature.name or "this body",
        BASE_HP.lowest,
        BASE_HP.highest,
    )


def hit_points(
    creature: Creature,
    level: int | None = None,
    rulings: Rulings = DEFAULTS,
    *,
    base_hp: int | None = None,
    iv: int | None = None,
    ev: int | None = None,
    nature: float | None = None,
) -> Report:
    """Reports a creature's HP, under the label "HP", and what went into it.

    Whatever is not given comes from its sheet.
    """
    iv = IV.of(creature) or 0 if iv is None else iv
    ev = EV.of(creature) or 0 if ev is None else ev
    nature = float(NATURE.of(creature) or 1) if nature is None else nature
    level = LEVEL.of(creature) if level is None else level
    if level is None:
        raise Refusal(
            "HP needs a level, as in `level:12`. A saved character remembers one: press Edit on "
            "its sheet."
        )
    in_range("A level", level, 1, LEVEL.highest)
    in_range("An IV", iv, 0, IV.highest)
    in_range("An EV", ev, 0, EV.highest)
    if nature not in NATURES:
        raise Refusal("A nature cannot be {}. Use `0.9`, `1` or `1.1`.", nature)
    category = natural_category(creature)
    base, revision = _base_hp(creature, base_hp), ruled.REVISION.under(rulings)
    catmod, shifted = category.value.catmod, SIZE_SHIFT.of(creature)
    factor, formula = bulk_of(catmod, revision.value), BULK_FORMULAS[revision.value]
    step = f"{category.value} has CatMod {catmod}: {formula.format(catmod)}"
    cited = [revision, ruled.SIZE_SHIFT] if shifted else [revision]
    bulk = Finding("BulkMod", factor, f"×{factor:.3f}", [step], cited, category.estimate)

    if base.value == 1:
        hp = Finding("HP", 1, None, ["Base HP 1 gives 1"], [ruled.HP])
    else:
        from_stats = floor((2 * base.value + iv + ev / 4) * level * bulk.value / 100)
        from_level = level * (pi / 10 + log(level + 9) / pi)
        total = floor((from_stats + from_level + 20) * nature)
        steps = [
            f"⌊(2 × {base.value} + IV {iv} + EV {ev}/4) × level {level} × {bulk.value:.5f} / 100⌋"
            f" = {from_stats}",
            f"{level} × (π/10 + ln({level} + 9)/π) = {from_level:.3f}",
            f"⌊({from_stats} + {from_level:.3f} + 20) × nature {nature:g}⌋ = {total}",
        ]
        hp = Finding("HP", total, None, steps, [ruled.HP], bulk.estimate)

    options = (("IV", iv, 0), ("EV", ev, 0), ("Nature", nature, 1))
    chosen = [Finding(label, value) for label, value, usual in options if value != usual]
    inputs: list[Finding[Any]] = [base, bulk.as_minor(bulk.value == 1), category, *chosen]
    health = [hp]
    if lost := DAMAGE.of(creature):
        health.append(Finding("HP left", max(hp.value - lost, 0), estimate=hp.estimate))
    asked = Phrase("{} at level {}", named(creature), level)
    brief = [Section(None, health), Section(None, inputs, inline=True)]
    whole = Section(None, [*health, base, *chosen, bulk, category, *size_used(creature)])
    notes = ["Its size shift leaves HP alone."] if shifted else []
    glance = Report(Phrase("HP of {}", asked), brief)
    return Report(Phrase("{}: {}", GAME, asked), [whole], notes, glance)


def remember(
    creature: Creature, report: Report, iv: int | None, ev: int | None, nature: float | None
) -> Update:
    """Keeps on its sheet whichever of these were given, and says so under its HP `report`."""
    traits: list[Trait[Any]] = [IV, EV, NATURE]
    for trait, value in zip(traits, (iv, ev, nature), strict=True):
        if value is not None:
            creature = trait.put(creature, trait.parse(f"{value:g}"))
    notes = [*report.notes, "Its sheet keeps the IV, EVs and nature."]
    return Update(creature, "Set its HP's IV, EVs or nature", replace(report, notes=notes))


def claims(foe: Creature) -> bool:
    return bool(SPECIES.of(foe) or BASE_HP.of(foe))


def gauge(foe: Creature, rulings: Rulings) -> Gauge | None:
    """Gives its HP, if it has the level, base HP and size that they take."""
    with suppress(MissingMeasurement):
        if claims(foe) and LEVEL.of(foe):
            full = hit_points(foe, None, rulings)["HP"].value
            left = max(full - (DAMAGE.of(foe) or 0), 0)
            return Gauge(left, full, "HP", None if left else "fainted")
    return None


def on_the_sheet(creature: Creature, rulings: Rulings) -> list[Finding[int]]:
    if not (health := gauge(creature, rulings)):
        return []
    text = f"{health.left}/{health.full}{', fainted' * (not health.left)}"
    return [replace(hit_points(creature, None, rulings)["HP"], value=health.left, text=text)]


def cap_damage(creature: Creature, rulings: Rulings) -> Creature:
    health = DAMAGE.of(creature) and gauge(creature, rulings)
    return DAMAGE.put(creature, health.full) if health and health.fallen else creature


def still_fainted(before: Creature, update: Update, rulings: Rulings) -> Update:
    """Keeps a fainted Pokémon at 0 HP through a change that raises its full HP."""
    was, now = gauge(before, rulings), gauge(update.creature, rulings)
    if was and was.fallen and now:
        return replace(update, creature=DAMAGE.put(update.creature, now.full))
    return update


def board_facts(foe: Creature, *_: object) -> list[Text]:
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
    title = Phrase("{} to {}", what, foe.name)
    report = Report(title, [Section(None, [Finding("HP", lost, outcome)])])
    return Update(DAMAGE.put(foe, lost or None), what, report)


def individual(kind: Creature, seed: str, rulings: Rulings) -> Creature:
    """Rolls a foe's size, unless that was typed or comes from a saved character."""
    species = SPECIES.of(kind)
    if species is None or kind.saved or kind.body.typed:
        return DAMAGE.put(kind, None)
    rolled = roll_pokemon({"species": species.name}, Dice(seed, {}), rulings).creature
    return ROLLED.put(replace(rolled, name=kind.name), f"Seed {seed}")
