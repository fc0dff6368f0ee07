"""Reports one question or change for several creatures, with a line for each."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from rules.core.body import MissingMeasurement
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.update import Update
from rules.text.names import Numbering, name_key
from rules.text.phrase import Phrase, Strong, Text, joined

_FACTS_ON_A_LINE = 2
_NUMBERED = re.compile(r"(.+) ([1-9][0-9]{0,3})")


def numbered_apart(creatures: Sequence[Creature]) -> list[Creature]:
    """Renames namesakes as Wolf 1, Wolf 2 and so on."""
    uses = Counter(creature.name for creature in creatures)
    numbering = Numbering(name_key(name) for name in uses if name)
    return [
        replace(each, name=numbering.next(each.name)) if each.name and uses[each.name] > 1 else each
        for each in creatures
    ]


def named_together(names: Iterable[Text]) -> Text:
    """Names those who share a row, as in "Goblin 1–3, 5, Wolf ×2, Ada"."""
    names = list(names)
    uses = Counter(map(str, names))
    parts: list[Text] = []
    stem, first, last = None, "", 0
    for words, name in {str(name): name for name in names}.items():
        numbered = _NUMBERED.fullmatch(words) if isinstance(name, str) else None
        if not numbered or uses[words] > 1:
            stem = None
            parts.append(Phrase("{} ×{:,}", name, uses[words]) if uses[words] > 1 else name)
            continue
        number = int(numbered[2])
        if numbered[1] == stem and number == last + 1:
            parts[-1] = f"{first}–{number}"
        else:
            first = str(number) if numbered[1] == stem else words
            parts.append(first)
        stem, last = numbered[1], number
    return parts[0] if len(parts) == 1 else joined(parts)


def ask_each(
    title: Text, creatures: Sequence[Creature], ask: Callable[[Creature], Report]
) -> Report:
    """Asks about each creature, or says what it lacks. Alike neighbours share a line."""
    answers: list[tuple[Text, Report]] = []
    for creature, alike in groupby(creatures):
        name, count = called(creature), len(list(alike))
        try:
            report = ask(creature)
        except MissingMeasurement as missing:
            report = Report("", [Section(None, notes=[f"needs {missing.needs}"])])
        answers.append((Phrase("{} ×{}", name, count) if count > 1 else name, report))
    return line_each(title, answers)


def updates_report(updates: Sequence[Update], what: str | None = None) -> Report:
    """Returns one update's own report, or a line for each of several."""
    if len(updates) == 1:
        return updates[0].report
    summaries = {update.summary for update in updates}
    what = what or (summaries.pop() if len(summaries) == 1 else "Changed")
    title = f"{what}: {len(updates):,} characters"
    return line_each(title, [(called(update.creature), update.report) for update in updates])


def called(creature: Creature) -> Text:
    body = creature.body
    return creature.name or joined((body.worded(name) for name in body.dimensions), " ")


def line_each(title: Text, answers: Sequence[tuple[Text, Report]]) -> Report:
    """Joins several reports into one, whose first screen has the lead of each."""
    sections = [
        Section(
            Phrase("{}: {}", name, section.title) if section.title else name,
            section.findings,
            section.notes,
        )
        for name, report in answers
        for section in report.sections
    ]
    lines = [Finding(name, None, _lead(report)) for name, report in answers]
    notes = {str(note): note for _, report in answers for note in report.notes}
    glance = Report(title, [Section(None, lines)])
    return Report(title, sections, list(notes.values())[:2], glance, long=True)


def _lead(report: Report) -> Text:
    brief = report.glance or report
    facts: list[Text] = [
        Phrase("{} {}{}", finding.label, finding.about, _strong(finding.at_a_glance))
        for finding in brief
        if not finding.minor
    ]
    notes = [note for section in brief.sections for note in section.notes]
    return joined(facts[:_FACTS_ON_A_LINE] or notes[:1])


def _strong(text: Text) -> Text:
    stands_out = isinstance(text, Phrase) and any(isinstance(part, Strong) for part in text.values)
    return text if stands_out else Strong(text)
