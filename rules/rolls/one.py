"""Performs a roll in whichever game it belongs to."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.core.common_traits import MEASURES, ROLLED
from rules.core.creature import Creature
from rules.core.dice import Dice, Roll, clean_seed
from rules.core.finding import Finding, Report, Section
from rules.core.heading import heading
from rules.core.ruleset import Ruleset
from rules.text.names import quoted
from rules.text.phrase import Text, one_of
from rules.text.refusal import Refusal


@dataclass(frozen=True)
class Rolled:
    """Holds a roll's result. `rerollable` maps each trait that the dice decided to its label."""

    roll: Roll
    creature: Creature
    report: Report
    rerollable: Mapping[str, str]
    # What several like it are called, and what it is, as in "Human male".
    plural: str
    kind: Text


def completed(roll: Roll, ruleset: Ruleset) -> Roll:
    """Writes every toggle and its basis into the roll, so that no later change can move it."""
    if roll.kind not in ruleset.rollers:
        kinds = one_of(ruleset.rollers)
        raise Refusal("There is no roll called {}. Use {}.", quoted(roll.kind), kinds)
    basis = roll.basis or ruleset.rollers[roll.kind].basis(roll.options)
    rulings = {key: toggle.under(roll.rulings).value for key, toggle in ruleset.toggles.items()}
    return replace(roll, seed=clean_seed(roll.seed), rulings=rulings, basis=basis)


def perform(roll: Roll, ruleset: Ruleset) -> Rolled:
    roll = completed(roll, ruleset)
    roller = ruleset.rollers[roll.kind]
    for option in roll.options:
        if option not in roller.options:
            options = one_of(roller.options)
            raise Refusal("That roll has no option {}. Use {}.", quoted(option), options)
    dice = Dice(roll.seed, roll.rerolls)
    outcome = roller.roll({**roll.options, **roll.basis}, dice, roll.rulings)

    origin = provenance(roll)
    creature = ROLLED.put(outcome.creature, "; ".join(f"{f.label} {f.value}" for f in origin))
    title = heading(creature, ruleset, outcome.title)
    brief = outcome.glance or outcome.sections
    # What a reroll gave is added, unless the title or the first screen has it already.
    wanted = {_label(trait) for trait in roll.rerolls if trait not in MEASURES}
    wanted -= {fact.label for part in brief for fact in part.findings}
    rerolled = [fact for part in outcome.sections for fact in part.findings if fact.label in wanted]
    glance = [*brief, Section(None, rerolled, inline=True), Section(None, origin, inline=True)]
    sections = [*outcome.sections, Section("Dice", origin)]
    report = Report(title, sections, glance=Report(title, glance))
    rerollable = {trait: _label(trait) for trait in dice.traits}
    return Rolled(roll, creature, report, rerollable, roller.plural, outcome.title)


def provenance(roll: Roll) -> list[Finding[str]]:
    seed = f"{roll.seed} (chosen by the user)" if roll.seed_chosen else roll.seed
    findings = [Finding("Seed", seed)]
    if roll.rerolls:
        rerolled = (
            _label(trait) + (f" ×{times}" if times > 1 else "")
            for trait, times in roll.rerolls.items()
        )
        findings.append(Finding("Rerolled", ", ".join(rerolled)))
    if roll.replayed:
        findings.append(Finding("Replayed", f"from the saved seed {roll.replayed}"))
    return findings


def short_recipe(roll: Roll) -> str:
    options = {**roll.options, **({"count": roll.count} if roll.count > 1 else {})}
    return ", ".join([roll.kind, *(f"{name} {value}" for name, value in options.items())])


def recipe_lines(roll: Roll, ruleset: Ruleset) -> list[Finding[Any]]:
    """Lists all that decides a roll, and what it gives."""
    roller, first = ruleset.rollers[roll.kind], perform(roll, ruleset)
    own = next((game.rulings for game in ruleset.installed if roller in game.rollers), ())
    cited = [ruling for finding in first.report for ruling in finding.rulings]
    toggles = dict.fromkeys(ruling.key for ruling in own or cited if ruling.key in roll.rulings)
    return [
        Finding("Gives" if roll.count == 1 else "Gives first", first.creature, first.report.title),
        Finding("Roll", short_recipe(roll)),
        *provenance(replace(roll, replayed=None)),
        *(Finding(key, roll.rulings[key], minor=True) for key in toggles),
    ]


def _label(trait: str) -> str:
    return trait.replace("-", " ").capitalize()
