"""Works out the difficulty of attacking a smaller opponent, for a pair and for a board."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, product
from typing import Any

from rules.basis.classes import as_a_foe, either, measured_size, size_class, standing
from rules.basis.rulings import FIGHT_SMALL, NEAR_BORDER, OVER_THE_TABLE, WHOSE_SKILL
from rules.basis.table import CLASSES, FIRST_OVER, GIVEN_CLASS
from rules.basis.wording import SEE_MORE, ask_the_gm, described, named
from rules.core.creature import Creature, MissingMeasurement
from rules.core.finding import Finding, Report, Section
from rules.core.rulings import DEFAULTS, Ruling, Rulings
from rules.core.several import named_together, some_of
from rules.core.trait import Number
from rules.text.phrase import Phrase, Strong, Text, joined, show

DIFFICULTY_PER_CLASS = 5
NEAR = Fraction(2, 100)
MOST_SKILL = 1_000
FIGHT_SMALL_SKILL = Number("basis-fight-small", "Fight Small", 0, MOST_SKILL)


class _Attack:
    """Works out one creature's `difficulty` in hitting another.

    Only the larger is hindered, and its first class of difference is free.
    """

    def __init__(
        self, attacker: Creature, target: Creature, rulings: Rulings, fight_small: int | None
    ) -> None:
        self.attacker, self.target, self.border = attacker, target, NEAR_BORDER.under(rulings)
        self.own, self.other = size_class(attacker), size_class(target)
        saved = FIGHT_SMALL_SKILL.of(attacker) or 0
        self.skill = FIGHT_SMALL_SKILL.check(saved if fight_small is None else fight_small)
        # Whether size counts against the attacker at all, before anything is taken off.
        self.hindered = False
        self.hint: str | None = None
        self.steps: list[Text] = []
        self.cited: list[Ruling] = []
        self.difficulty = self._difficulty()

    def _difficulty(self) -> Finding[tuple[int, ...]]:
        own, other = self.own.value, self.other.value
        if not own and not other:
            unknown = "unknown, since both are over the table"
            return Finding("Difficulty", (), unknown, rulings=[OVER_THE_TABLE], short="unknown")
        pairs = product(own or [FIRST_OVER], other or [FIRST_OVER])
        values = tuple(sorted({self._between(*pair) for pair in pairs}))
        text, estimate = either(values), self.own.estimate or self.other.estimate
        if not (own and other):
            self.cited.insert(0, OVER_THE_TABLE)
            if own and values == (0,):
                estimate = False
            else:
                self.hindered = True
                values, text = (), f"{'at most' if own else 'at least'} {text}"
        return Finding("Difficulty", values, text, self.steps, self.cited, estimate)

    def _between(self, own: int, other: int) -> int:
        """Gives the difficulty for one pair of the classes that the two may have."""
        on_the_table = self.own.value and self.other.value
        pair = f"Class {own if self.own.value else standing(self.own)}"
        pair += f" against {other if self.other.value else standing(self.other)}"
        if own - other <= 1:
            reason = "only one class larger" if own > other else "not the larger"
            reason = reason if on_the_table else "not two classes larger"
            self.steps.append(f"{pair}: {reason}, so 0")
            return 0
        self.hindered = True
        value = DIFFICULTY_PER_CLASS * (own - other - 1)
        self.steps.append(f"{pair}: {DIFFICULTY_PER_CLASS} × ({own} - {other} - 1) = {value}")
        if self.skill:
            relief = self.skill // 2
            value = max(value - relief, 0)
            self.steps.append(f"Fight Small {self.skill} takes off up to {relief}, leaving {value}")
            self.cited.append(FIGHT_SMALL)
        if not (value and on_the_table and self._both_near(own, other)):
            return value
        self.cited.append(self.border)
        eased = max(value - DIFFICULTY_PER_CLASS, 0)
        which = f", for {pair.lower()}" if len(self.own.value + self.other.value) > 2 else ""
        if self.border.value == "apply":
            self.steps.append(f"Both are near the border, which makes {value} into {eased}")
            self.hint = f"{value} was lowered to {eased}{which}"
            return eased
        if self.border.value == "hint":
            self.steps.append(f"Both are near the border, so the GM may make it {eased}")
            self.hint = f"the GM may lower {value} to {eased}{which}"
        return value

    def _both_near(self, own: int, other: int) -> bool:
        """Tells whether each is near its border that faces the other. A given class has none."""
        if GIVEN_CLASS.of(self.attacker) or GIVEN_CLASS.of(self.target):
            return False
        facing = (self.attacker, CLASSES[own].lower), (self.target, CLASSES[other].upper)
        return all(abs(measured_size(who).value - end) <= NEAR * end for who, end in facing)


def attack_difficulty(
    attacker: Creature, target: Creature, rulings: Rulings = DEFAULTS
) -> Finding[tuple[int, ...]]:
    """Finds each distinct difficulty, lowest first, or none where a class is over the table."""
    attack = _Attack(attacker, target, rulings, None)
    own, other, difficulty = attack.own, attack.other, attack.difficulty
    difficulty.steps = [*own.steps, *other.steps, *difficulty.steps]
    difficulty.rulings = list(dict.fromkeys([*own.rulings, *other.rulings, *difficulty.rulings]))
    return difficulty


def against(attacker: Creature, target: Creature, rulings: Rulings) -> list[Finding[Any]]:
    difficulty = attack_difficulty(attacker, target, rulings)
    return [difficulty.as_minor(difficulty.value == (0,))]


def attack_report(
    attacker: Creature,
    target: Creature,
    rulings: Rulings = DEFAULTS,
    *,
    fight_small: int | None = None,
) -> Report:
    """Reports the difficulty both ways. `fight_small` is the skill of whichever is larger."""
    forth = _Attack(attacker, target, rulings, fight_small)
    back = _Attack(target, attacker, rulings, fight_small)
    reasons: list[Finding[Any]] = []
    if hint := forth.hint or back.hint:
        reasons.append(Finding("Near the border", hint))
    larger = forth if forth.hindered else back if back.hindered else None
    if fight_small is None and larger and larger.skill:
        text = Phrase("{}, from its sheet", Strong(str(larger.skill)))
        reasons.append(Finding("Fight Small", larger.skill, text))
    if fight_small and (forth.own.value or back.own.value):
        whose = f"taken as the {'attacker' if forth.hindered else 'target'}'s, who is larger"
        needless = "not needed, since size hinders neither"
        text = Phrase("{}, {}", Strong(str(fight_small)), whose if larger else needless)
        reasons.append(Finding("Fight Small", fight_small, text, rulings=[WHOSE_SKILL]))
    findings = [forth.difficulty, replace(back.difficulty, label="Difficulty striking back")]
    findings += [*reasons, described("Attacker", attacker), described("Target", target)]
    over = [attack.attacker for attack in (forth, back) if not attack.own.value]
    notes = [ask_the_gm(over[0], GIVEN_CLASS)] if over else []
    directions = [forth.difficulty, replace(back.difficulty, label="Striking back")]
    own, other = Strong(standing(forth.own)), Strong(standing(back.own))
    classes = Phrase("{}{} against {}{}", forth.own.about, own, back.own.about, other)
    reasons.insert(0, Finding("Size class", None, classes))
    why = Section(None, reasons, [SEE_MORE] if over else [])
    title = Phrase("{} attacks {}", named(attacker, "A"), named(target))
    glance = Report(title, [Section(None, directions, inline=True), why])
    return Report(title, [Section(None, findings, notes)], glance=glance)


def board_facts(foe: Creature, *_: object) -> list[Text]:
    classes = size_class(as_a_foe(foe))  # it may have changed size since it joined
    return [f"{classes.about}class {standing(classes)}"]


def difficulties(foes: Sequence[Creature], party: Sequence[Creature], rulings: Rulings) -> Section:
    """Gives a line for each class of foe, with each difficulty that is not 0, either way."""
    # Fight Small or a near border can set foes of one class apart.
    by_class: dict[tuple[int, ...], dict[str, tuple[Text, list[str]]]] = defaultdict(dict)
    for _, group in groupby(foes, lambda foe: replace(foe, name=None)):
        alike = list(group)
        with suppress(MissingMeasurement):
            foe = as_a_foe(alike[0])
            cases = by_class[size_class(foe).value or (FIRST_OVER, 0)]
            text = _hindrances(foe, party, rulings)
            cases.setdefault(show(text), (text, []))[1].extend(foe.name or "" for foe in alike)
    lines = []
    for classes, cases in sorted(by_class.items()):
        label = f"Class {FIRST_OVER} or more" if 0 in classes else f"Class {either(classes)}"
        for words, (line, names) in cases.items():
            if words:
                who = named_together(names) if len(cases) > 1 else label
                lines.append(Phrase("{} {}", who, line))
    return Section("Difficulty", notes=lines)


def _hindrances(foe: Creature, party: Sequence[Creature], rulings: Rulings) -> Text:
    """Words each difficulty between the foe and the party, with whom it concerns."""
    ways = []
    for verb in ("hits", "is hit by"):
        members = defaultdict(list)
        for member in party:
            attacker, target = (foe, member) if verb == "hits" else (member, foe)
            with suppress(MissingMeasurement):
                finding = attack_difficulty(attacker, target, rulings)
                if finding.value != (0,):
                    members[finding.value, str(finding.at_a_glance)].append(member)
        if members:
            groups = ((some_of(members[key], party), Strong(key[1])) for key in sorted(members))
            ways.append(Phrase("{} {}", verb, joined(joined(group, " ") for group in groups)))
    return joined(ways, "; ")
