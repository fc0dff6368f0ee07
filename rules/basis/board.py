"""Words the foes' classes, and their difficulties against the party, for an encounter's board."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from rules.basis.attack import FIRST_OVER, attack_difficulty
from rules.basis.choice import as_a_foe
from rules.basis.classes import either, size_class
from rules.core.body import MissingMeasurement
from rules.core.creature import Creature
from rules.core.finding import Section
from rules.core.party_names import some_of
from rules.core.rulings import Rulings
from rules.core.several import named_together
from rules.text.phrase import Phrase, Strong, Text, joined, show


def board_facts(foe: Creature) -> list[Text]:
    classes = size_class(as_a_foe(foe))  # it may have changed size since it joined
    about = "about " if classes.estimate and classes.value else ""
    return [f"{about}class {either(classes.value) or f'{FIRST_OVER} or more'}"]


def difficulties(foes: Sequence[Creature], party: Sequence[Creature], rulings: Rulings) -> Section:
    """Gives a line for each class of foe, with each difficulty that is not 0, either way."""
    # Fight Small or a near border can set foes of one class apart.
    by_class: dict[tuple[int, ...], dict[str, tuple[Text, list[str]]]] = defaultdict(dict)
    for _, group in groupby(foes, lambda foe: replace(foe, name=None)):
        alike = list(group)
        with suppress(MissingMeasurement):
            foe = as_a_foe(alike[0])
            cases = by_class[size_class(foe).value or (FIRST_OVER, 0)]
            its = _hindered("hits", [(foe, member, member) for member in party], rulings)
            theirs = _hindered("is hit by", [(member, foe, member) for member in party], rulings)
            text = joined([*its, *theirs], "; ")
            cases.setdefault(show(text), (text, []))[1].extend(foe.name or "" for foe in alike)
    lines = []
    for classes, cases in sorted(by_class.items()):
        label = f"Class {FIRST_OVER} or more" if 0 in classes else f"Class {either(classes)}"
        for words, (line, names) in cases.items():
            if words:
                who = named_together(names) if len(cases) > 1 else label
                lines.append(Phrase("{} {}", who, line))
    return Section("Difficulty", notes=lines)


def _hindered(
    verb: str, attacks: Sequence[tuple[Creature, Creature, Creature]], rulings: Rulings
) -> list[Text]:
    """Words each difficulty with whom it concerns. An attack is (attacker, target, member)."""
    members = defaultdict(list)
    for attacker, target, member in attacks:
        with suppress(MissingMeasurement):
            finding = attack_difficulty(attacker, target, rulings)
            if finding.value != (0,):
                members[finding.value, str(finding.at_a_glance)].append(member)
    parts = [
        Phrase(
            "{} {}",
            some_of(some, [member for *_, member in attacks]),
            Strong(difficulty),
        )
        for (_, difficulty), some in sorted(members.items(), key=lambda pair: pair[0])
    ]
    return [Phrase("{} {}", verb, joined(parts))] if parts else []
