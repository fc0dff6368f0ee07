"""Works out HP, and the BulkMod by which size raises it."""

from dataclasses import replace
from math import e, floor, log, pi
from typing import Any

from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.rulings import DEFAULTS, Rulings
from rules.core.trait import Choice, Number, Trait, in_range
from rules.core.update import Update
from rules.ptr import rulings as ruled
from rules.ptr.categories import SIZE_SHIFT, Category, natural_category
from rules.ptr.species import BASE_HP, SPECIES
from rules.ptr.wording import GAME, named, size_used
from rules.text.names import loose_key
from rules.text.phrase import Phrase
from rules.text.refusal import Refusal

HIGHEST_LEVEL, HIGHEST_IV, HIGHEST_EV = 100, 31, 252
LEVEL = Number("ptr-level", "PTR level", 1, HIGHEST_LEVEL, also_called=("level",))
IV = Number("ptr-iv", "PTR IV", 0, HIGHEST_IV, also_called=("iv",))
EV = Number("ptr-ev", "PTR EVs", 0, HIGHEST_EV, also_called=("ev",))
DAMAGE = Number("ptr-damage", "PTR damage", 0, 9_999)
NATURES = (0.9, 1.0, 1.1)
# What each nature does to HP, from the game's repository.
_NAMED_NATURES = {
    "0.9": "desperate stark curious dreamy skittish",
    "1": "lonely adamant naughty brave bold impish lax relaxed modest mild rash quiet calm "
    "gentle careful sassy timid hasty jolly naive hardy docile bashful quirky serious composed",
    "1.1": "cuddly distracted proud decisive patient",
}
NATURE = Choice(
    "ptr-nature",
    "PTR nature",
    list(_NAMED_NATURES),
    {name: factor for factor, names in _NAMED_NATURES.items() for name in names.split()}
    | {loose_key("1.0"): "1"},
    also_called=("nature",),
)
BULK_FORMULAS = {"original": "(1 + (e - 1)/π³) ^ {}", "revised": "(1 + e/π³) ^ max({} - 1, 0)"}


def bulk_of(catmod: int, revision: str) -> float:
    if revision == "revised":
        return (1 + e / pi**3) ** max(catmod - 1, 0)
    return (1 + (e - 1) / pi**3) ** catmod


def _bulk_mod(creature: Creature, size: Finding[Category], rulings: Rulings) -> Finding[float]:
    revision, catmod = ruled.REVISION.under(rulings), size.value.catmod
    value = bulk_of(catmod, revision.value or "")
    formula = BULK_FORMULAS[revision.value or ""].format(catmod)
    steps = [f"{size.value} has CatMod {catmod}: {formula}"]
    cited = [revision, ruled.SIZE_SHIFT] if SIZE_SHIFT.of(creature) else [revision]
    return Finding("BulkMod", value, f"×{value:.3f}", steps, cited, size.estimate)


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
    in_range("A level", level, 1, HIGHEST_LEVEL)
    in_range("An IV", iv, 0, HIGHEST_IV)
    in_range("An EV", ev, 0, HIGHEST_EV)
    if nature not in NATURES:
        raise Refusal("A nature cannot be {}. Use `0.9`, `1` or `1.1`.", nature)
    category = natural_category(creature)
    base, bulk = _base_hp(creature, base_hp), _bulk_mod(creature, category, rulings)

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
    glance = Report(
        Phrase("HP of {} at level {}", named(creature), level),
        [Section(None, health), Section(None, inputs, inline=True)],
    )
    return Report(
        Phrase("{}: {} at level {}", GAME, named(creature), level),
        [Section(None, [*health, base, *chosen, bulk, category, *size_used(creature)])],
        ["Its size shift leaves HP alone."] if SIZE_SHIFT.of(creature) else [],
        glance,
    )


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
