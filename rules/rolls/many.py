"""Makes many rolls from one seed, and says how they should fall."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from statistics import mean
from typing import Any

from rules import limits
from rules.core.common_traits import MEASURES, SEX, STRENGTH
from rules.core.creature import Creature
from rules.core.description import description
from rules.core.dice import SEED_LENGTH, SEED_LETTERS, Dice, Roll, Spread
from rules.core.finding import Finding, Report, Section
from rules.core.look_traits import BEARD, EYES, HAIR, HAIR_LENGTH
from rules.core.ruleset import Ruleset
from rules.core.several import set_apart
from rules.core.trait import in_range
from rules.rolls.one import Rolled, completed, perform, provenance
from rules.text.phrase import Phrase, Strong, Text, joined
from rules.units import length, span, weight

_SEEN_FIRST = EYES, HAIR, HAIR_LENGTH, BEARD


def perform_each(roll: Roll, ruleset: Ruleset) -> list[Rolled]:
    """Performs each roll with a seed of its own, which gives that one again when rolled alone."""
    in_range("The count", roll.count, 1, limits.COUNT)
    roll = completed(roll, ruleset)
    dice = Dice(roll.seed)
    seeds = [roll.seed]
    while len(seeds) < roll.count:
        faces = dice.several("seeds", SEED_LENGTH, len(SEED_LETTERS))
        seeds.append("".join(SEED_LETTERS[face - 1] for face in faces))
    return [perform(replace(roll, seed=seed, count=1), ruleset) for seed in seeds]


def spread_of(roll: Roll, ruleset: Ruleset) -> Spread:
    spread = ruleset.rollers[roll.kind].spread
    assert spread is not None, "only a roll that has a spread is offered in bulk"
    return spread({**roll.options, **completed(roll, ruleset).basis}, roll.rulings)


def _report(roll: Roll, each: Sequence[Rolled], findings: Sequence[Finding[Any]]) -> Report:
    """Titles the findings with what was asked for, as in "6 trainers: female, age 12"."""
    options = [
        value if value[:1].isalpha() else f"{name} {value}" for name, value in roll.options.items()
    ]
    title = ": ".join(filter(None, [f"{len(each):,} {each[0].plural}", ", ".join(options)]))
    return Report(title, [Section(None, findings), Section(None, provenance(roll))])


def listing(roll: Roll, each: Sequence[Rolled]) -> Report:
    """Reports a line for each roll, with all their dice behind Why?."""
    kinds, _ = set_apart([[rolled.kind] for rolled in each], lambda kind: kind)
    rows = []
    for number, (rolled, kind) in enumerate(zip(each, kinds, strict=True), 1):
        creature, report = rolled.creature, rolled.report
        strength = [f"Str {score}"] if (score := STRENGTH.of(creature)) else []
        parts = [report.title, *strength, description(creature)]
        text = joined([*filter(None, parts), f"seed {rolled.roll.seed}"], " · ")
        steps = [Phrase("{}, from {}", fact.line, fact.steps[0]) for fact in report if fact.steps]
        cited = [ruling for fact in report for ruling in fact.rulings]
        brief = _in_brief(creature, kind, strength)
        rows.append(Finding(f"No. {number}", creature, text, steps, cited, short=brief))
    return replace(_report(roll, each, rows), long=True)


def _in_brief(creature: Creature, kind: Sequence[Text], strength: Sequence[str]) -> Text:
    """Words one roll of several. `kind` is empty where all are of one kind."""
    body, traits = creature.body, creature.traits
    measures = [
        body.measurement(name) if name in ("height", "weight") else body.worded(name)
        for name in body.dimensions
    ]
    who = kind or filter(None, [SEX.of(creature)])
    facts = joined([*who, *map(Strong, strength), *measures])
    seen = {look.key: traits[look.key] for look in _SEEN_FIRST if look.key in traits}
    looks = description(Creature(None, body, seen)).lower().rstrip(".")
    return joined(filter(None, [facts, looks]), " · ")


def overview(roll: Roll, each: Sequence[Rolled]) -> Report:
    findings: list[Finding[Any]] = []
    cited = list({ruling: None for finding in each[0].report for ruling in finding.rulings})
    steps = ["Each row of the file has its own seed. Roll that seed alone to see its dice."]
    for dimension in each[0].creature.body.dimensions:
        values: list[Fraction] = [rolled.creature.body[dimension] or Fraction(0) for rolled in each]
        average = Fraction(mean(map(float, values)))
        shown = weight if dimension == "weight" else length
        least, most = shown(min(values)), shown(max(values))
        text = Phrase("{} on average, {}", Strong(shown(average)), span(least, most))
        findings.append(Finding(MEASURES[dimension].label, average, text, steps, cited))
    return _report(roll, each, findings)
