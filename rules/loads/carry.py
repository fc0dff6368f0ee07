"""Answers /carry: what some creatures can carry, and how fast they then go, in each game."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby

from rules.bestiary.catalogue import BESTIARY
from rules.core.common_traits import STRENGTH
from rules.core.creature import Creature
from rules.core.finding import Report, Section
from rules.core.load_rules import CarryLimits, Holder, LoadRules, SpeedLimit
from rules.core.ruleset import Ruleset
from rules.core.several import called, numbered_apart
from rules.core.system import System
from rules.inventory.weighing import weigh_gear
from rules.loads import carry_limits, verdicts
from rules.loads.carry_limits import USUAL_STRENGTH, bearers_named, limits_at_table
from rules.loads.holders import as_holder, holder_report, holders_at
from rules.loads.load import Load, LoadEntry
from rules.loads.verdicts import Answer
from rules.text.names import loose_key
from rules.text.phrase import Phrase, Text, joined
from rules.text.refusal import Fix, Refusal
from rules.units import Measurement

# The games with a rule for loads, by name.
Games = dict[str, LoadRules]
Team = Sequence[Creature]
# A vehicle with no animal of its own is answered for with each of these.
_USUAL_TEAMS = {
    "behind a mule": ["mule"],
    "behind a draft horse": ["draft horse"],
    "behind two draft horses": ["draft horse"] * 2,
}


def carry_report(
    creatures: Team,
    load: Load | Measurement | None,
    ruleset: Ruleset,
    system: System | None = None,
    aid: Holder | None = None,
) -> Report:
    """Says whether they can carry the load between them or, with none, what they could carry.

    Each game in play that has a rule for any of them answers, unless `system` names one.
    Raises `Refusal` if none has a rule and nobody has a `capacity`.
    """
    load = Load([LoadEntry(load)] if isinstance(load, Measurement) else load or ())
    games = _games_with_loads(ruleset, system)
    bearers = [(creature, as_holder(creature, ruleset, games)) for creature in creatures]
    aids = (forms[0] for _, forms in bearers if forms and forms[0].lift_times)
    if aid := aid or next(aids, None):
        return _hoisting([c for c, forms in bearers if not forms], aid, load, ruleset)
    forms = bearers[0][1]
    if forms and all(creature == creatures[0] for creature in creatures):
        forms = _behind_teams(creatures[0], forms[0], ruleset) if forms[0].drawn else forms
        return holder_report(LoadEntry(creatures[0], len(creatures)).name, forms, load, creatures)
    vehicles = [_weighed(it, forms[0]) for it, forms in bearers if forms and forms[0].drawn]
    if vehicles and not all(forms for _, forms in bearers):
        creatures = [creature for creature, forms in bearers if not (forms and forms[0].drawn)]
        load = Load([*map(LoadEntry, vehicles), *load])
    team = numbered_apart(creatures)
    found = {name: _answer(team, load, games.get(name), ruleset) for name in games or [""]}
    answers = {name: answer for name, answer in found.items() if answer}
    if not answers:
        raise _no_rule(creatures[0], games, ruleset)
    if drawing := any(entry.is_vehicle for entry in load):  # only games with a verdict answer
        answers = {n: it for n, it in answers.items() if it.summary[0].value is not None} or answers
    who = bearers_named([_called(creature) for creature in team])
    title = Phrase("What {} can carry", who)
    if load:
        title = Phrase("Can {} {} {}?", who, "draw" if drawing else "carry", load.name)
    if len(answers) > 1:
        return _in_each_game(title, answers, load)
    [(name, answer)] = answers.items()
    sections = [Section(None, answer.summary), Section(None, answer.details, answer.notes, True)]
    title = joined(filter(None, [title, name]), " · ")
    report = Report(title, sections, load.remarks)
    if len(team) == 1:
        return report
    alone = [
        Section(Phrase("{} alone", _called(creature)), [*own.summary, *own.details])
        for creature, _ in groupby(creatures)  # once for those that are alike
        if (own := _answer([creature], load, games.get(name), ruleset))
    ]
    return replace(report, sections=[*sections, *alone], glance=replace(report, notes=()))


def _rules_of(holder: Holder, ruleset: Ruleset) -> LoadRules:
    return next(rules for rules, table in holders_at(ruleset) if loose_key(holder.name) in table)


def _hoisting(team: list[Creature], aid: Holder, load: Load, ruleset: Ruleset) -> Report:
    """Answers for an aid to lifting, by the rule of the game that lists it."""
    if not team:
        problem = "{} needs someone to haul on it, as in `strength:12 load:500lb with {}`."
        raise Refusal(problem, aid.name, aid.name.lower())
    rules, lifts = _rules_of(aid, ruleset), []
    for creature in team:
        limits = limits_at_table(creature, rules, ruleset)
        if not (limits and limits.drag):
            raise _no_rule(creature, {aid.source: rules}, ruleset)
        lifts.append(limits.drag.limit)
    lift = rules.scales.total("Lift", lifts)
    note = Phrase("That is {} times a lift of {}.", aid.lift_times, lift.text)
    aid = replace(aid, most=lift.value * aid.lift_times, notes=[note], steps=lift.steps)
    who = bearers_named([_called(creature) for creature in numbered_apart(team)])
    return holder_report(Phrase("{}, with {},", who, aid.name.lower()), [aid], load)


def _behind_teams(vehicle: Creature, holder: Holder, ruleset: Ruleset) -> list[Holder]:
    """Finds what each usual team could draw besides the vehicle itself."""
    rules, own, forms = _rules_of(holder, ruleset), _weighed(vehicle, holder).body.weight or 0, []
    advice = "It takes what its team can draw. Name another, as in `who:camel, {}`."
    note = Phrase(advice, vehicle.name)
    for form, names in _USUAL_TEAMS.items():
        animals = filter(None, map(BESTIARY.find, names))
        team = (rules.limits(animal, ruleset.rulings) for animal in animals)
        draws = rules.scales.total("Draws", [limits.draw for limits in team if limits.draw])
        steps = [*draws.steps, Phrase("Less its own {}", rules.scales.worded(Fraction(own)))]
        most = max(draws.value - own, Fraction(0))
        forms.append(replace(holder, form=form, most=most, notes=[note], steps=steps))
    return forms


def _weighed(vehicle: Creature, holder: Holder) -> Creature:
    """Gives a vehicle that has no weight the body of a usual one."""
    if vehicle.body.weight or not (usual := BESTIARY.find(holder.name)):
        return vehicle
    return replace(vehicle, body=usual.body, traits={**usual.traits, **vehicle.traits})


def _limits(creature: Creature, rules: LoadRules | None, ruleset: Ruleset) -> CarryLimits | None:
    """Finds a bearer's limits. A holder takes a share if one weight is all that limits it."""
    match as_holder(creature, ruleset, {"": rules} if rules else {}):
        case []:
            return limits_at_table(creature, rules, ruleset)
        case [Holder(most=Fraction() as most, scales=scales)]:
            limit = SpeedLimit(scales.finding("Capacity", most))
            return CarryLimits(scales, weigh_gear(creature, scales), [limit])
    return None


def at_size(team: Team, size: str, ruleset: Ruleset, system: System | None) -> list[Creature]:
    """Gives them a named size, and refuses it where no game that is asked would use it."""
    for rules in _games_with_loads(ruleset, system).values():
        if rules.with_size:
            return [rules.with_size(creature, size) for creature in team]
    asked = system.name if system else "the games in play"
    raise Refusal("A size does not change what is carried in {}. Leave `size` out.", asked)


def _games_with_loads(ruleset: Ruleset, system: System | None) -> Games:
    if system:
        return {system.name: carry_limits.load_rules_of(system)}
    return {game.name: game.loads for game in ruleset.systems if game.loads}


def _answer(team: Team, load: Load, rules: LoadRules | None, ruleset: Ruleset) -> Answer | None:
    """Works out one game's answer, or None if the game has a rule for none of them."""
    found = [(_called(creature), _limits(creature, rules, ruleset)) for creature in team]
    if not (bearers := [replace(limits, name=name) for name, limits in found if limits]):
        return None
    scales, notes = bearers[0].scales, list[Text]()
    added = scales.total("Load", [entry.weighed(scales) for entry in load])
    if left_out := [name for name, limits in found if not limits]:
        needs = Phrase(" (the game needs {})", rules.needs) if rules else ""
        notes.append(Phrase("Not counted: {}{}", bearers_named(left_out), needs))
    has_vehicle = any(entry.is_vehicle for entry in load)
    if has_vehicle and not any(bearer.draw for bearer in bearers):
        return verdicts.drawn_without_a_rule(added)
    if has_vehicle:
        answer = verdicts.drawn(bearers, added)
    else:
        answer = (verdicts.for_team if team[1:] else verdicts.for_one)(bearers, load, added)
    details = list(answer.details)
    if rules and len(team) == 1:
        details += rules.findings(team[0], bearers[0], added.value, ruleset.rulings)
    return Answer(answer.summary, details, [*notes, *answer.notes])


def _in_each_game(title: Text, answers: dict[str, Answer], load: Load) -> Report:
    """Puts every game's verdict before any game's figures, and keeps the details for More."""
    whole, leads, brief = [], [], []
    for name, (summary, details, notes) in answers.items():
        whole.append(Section(name, [*summary, *details], notes))
        leads += [replace(summary[0], label=name)] if load else []
        brief.append(Section(name, summary[1:] if load else summary, notes))
    glance = Report(title, [Section(None, leads), *brief])
    return Report(title, whole, load.remarks, glance)


def _called(creature: Creature) -> Text:
    if creature.name:
        return creature.name
    if creature.body.dimensions:
        return Phrase("a body of {}", called(creature))
    return f"Strength {STRENGTH.of(creature)}"


def _no_rule(creature: Creature, games: Games, ruleset: Ruleset) -> Refusal:
    """Says what the creature lacks, and how to give it that."""
    name, rulings = creature.name or "This body", ruleset.rulings
    if LoadEntry(creature).is_vehicle:
        ask = "{} takes what its animal can draw. Name the animal, as in `/carry who:mule load:{}`."
        return Refusal(ask, name, name)
    if any(carry_limits.lacks_only_strength(creature, game, rulings) for game in games.values()):
        usual, lacks = USUAL_STRENGTH, "{} has no Strength to carry with. Add `strength:{}`{}."
        edit = Phrase("`/character edit name:{} field:strength value:{}`", name, usual)
        keep = Phrase(", or save it: {}", edit) if creature.saved else ""
        fix = Fix(f"Use Strength {usual}", {"strength": usual})
        return Refusal(lacks, name, usual, keep).offering(fix)
    reasons = {}
    for game, rules in games.items():
        try:
            rules.limits(creature, rulings)
        except Refusal as reason:
            reasons[game] = reason.phrase
    remedy = Phrase("save it and set its `capacity` field")
    if creature.saved:
        remedy = Phrase("use `/character edit name:{} field:capacity value:50kg`", name)
    if len(reasons) == 1:
        return Refusal("{} Or {}.", *reasons.values(), remedy)
    each = joined((Phrase(" {}: {}", *pair) for pair in reasons.items()), "")
    return Refusal("{} has no known capacity.{} To set one by hand, {}.", name, each, remedy)
