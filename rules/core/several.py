"""Names and reports several creatures at once, saying each thing once."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, TypeVar

from rules.core.creature import Creature, MissingMeasurement
from rules.core.finding import Finding, Report, Section
from rules.core.update import Update
from rules.text.names import Numbering, name_key
from rules.text.phrase import Phrase, Strong, Text, Units, joined, show

T = TypeVar("T")

_FACTS_ON_A_LINE = 2
_MOST_NAMED = 3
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
    """Names those who share a row, as in "Goblin 1–3, Goblin 5, Wolf ×2, Ada"."""
    names = list(names)
    uses = Counter(map(str, names))
    parts: list[Text] = []
    stem, first, last, runs = None, "", 0, 0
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
            runs = runs + 1 if numbered[1] == stem else 1
            if runs == 3:  # from here on, the numbers read as a list: "Goblin 1, 3, 5"
                parts[-1] = str(parts[-1]).removeprefix(f"{stem} ")
            first = words if runs < 3 else str(number)
            parts.append(first)
        stem, last = numbered[1], number
    return parts[0] if len(parts) == 1 else joined(parts)


def alike(rows: Iterable[T], wording: Callable[[T], Text]) -> list[list[T]]:
    """Groups the rows that read the same in all units, in the order of the first of each."""
    groups: dict[str, list[T]] = {}
    for row in rows:
        groups.setdefault(show(wording(row), Units.BOTH), []).append(row)
    return list(groups.values())


def merged(rows: Iterable[Finding[Any]], label: str = "{}") -> list[Finding[Any]]:
    """Joins rows that are labelled by name and read alike. Each keeps its own steps for Why?."""
    lines = []
    for same in alike(rows, lambda row: row.at_a_glance):
        workings = alike(same, lambda row: joined(row.steps, "; "))
        steps = same[0].steps
        if workings[1:]:
            steps = [Phrase("{}: {}", _named(way), joined(way[0].steps, "; ")) for way in workings]
        cited = list(dict.fromkeys(ruling for row in same for ruling in row.rulings))
        names = Phrase(label, _named(same)) if same[1:] else same[0].label
        lines.append(replace(same[0], label=names, steps=steps, rulings=cited))
    return lines


def _named(rows: Sequence[Finding[Any]]) -> Text:
    return named_together(row.label for row in rows)


def set_apart(
    rows: Sequence[Sequence[T]], wording: Callable[[T], Text]
) -> tuple[list[list[T]], list[T]]:
    """Splits the facts of several rows into each row's own, and those that all rows have."""
    worded = [{show(wording(fact), Units.BOTH): fact for fact in row} for row in rows]
    first = worded[0] if rows[1:] else {}
    shared = [words for words in first if all(words in row for row in worded)]
    own = [[fact for words, fact in row.items() if words not in shared] for row in worded]
    return own, [worded[0][words] for words in shared]


def fact_rows(rows: Sequence[tuple[Text, Sequence[Text]]]) -> list[Finding[Any]]:
    """Gives a row to each name's own facts, and then one to the facts that all have."""
    own, shared = set_apart([facts for _, facts in rows], lambda fact: fact)
    if not all(own):  # no name is left without a fact
        kept = shared[:1] if any(own) else shared
        own, shared = [[*kept, *facts] for facts in own], shared[len(kept) :]
    lines = merged(
        Finding(name, None, joined(facts)) for (name, _), facts in zip(rows, own, strict=True)
    )
    return lines + [Finding("Each", None, joined(shared))] * bool(shared)


def as_a_row(report: Report, facts: Sequence[Finding[Any]]) -> Report:
    """Chooses the facts that stand for a report among several."""
    return replace(report, glance=Report(report.title, [Section(None, facts, inline=True)]))


def ask_each(
    title: Text, creatures: Sequence[Creature], ask: Callable[[Creature], Report]
) -> Report:
    """Asks about each creature, or says what it lacks. Equal neighbours are asked about once."""
    answers: list[tuple[Text, Report]] = []
    for creature, copies in groupby(creatures):
        try:
            report = ask(creature)
        except MissingMeasurement as missing:
            report = Report("", [Section(None, notes=[f"needs {missing.needs}"])])
        answers += [(called(creature), report) for _ in copies]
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
    sections = []
    for _, copies in groupby(answers, lambda answer: id(answer[1])):
        names, reports = zip(*copies, strict=True)
        name = named_together(names)
        for part in reports[0].sections:
            heading = Phrase("{}: {}", name, part.title) if part.title else name
            sections.append(Section(heading, part.findings, part.notes))
    lines = fact_rows([(name, _lead(report)) for name, report in answers])
    notes = {str(note): note for _, report in answers for note in report.notes}
    glance = Report(title, [Section(None, lines)])
    return Report(title, sections, list(notes.values())[:2], glance, long=True)


def _lead(report: Report) -> list[Text]:
    """Words a report's first two facts, or all of an inline section that opens its glance."""
    brief = report.glance or report
    findings = [finding for finding in brief if not finding.minor][:_FACTS_ON_A_LINE]
    if report.glance and (first := brief.sections[0]).inline:
        findings = [finding for finding in first.findings if not finding.minor] or findings
    notes = [note for section in brief.sections for note in section.notes]
    return [worded_fact(finding) for finding in findings] or notes[:1]


def worded_fact(finding: Finding[Any]) -> Text:
    """Words a finding for a row that has several, as in "Speed about 12"."""
    if finding.at_least and "about " in show(finding.at_a_glance):
        return Phrase("{} {} or more", finding.label, _strong(finding.at_a_glance))
    return Phrase("{} {}{}", finding.label, finding.about, _strong(finding.at_a_glance))


def _strong(text: Text) -> Text:
    """Makes the value stand out, but no aside after it, unless it marks its own value."""
    if isinstance(text, str):
        value, bracket, aside = text.partition(" (")
        return Phrase("{}{}", Strong(value), bracket + aside)
    stands_out = isinstance(text, Phrase) and any(isinstance(part, Strong) for part in text.values)
    return text if stands_out else Strong(text)


def some_of(members: Sequence[Creature], party: Sequence[Creature]) -> Text:
    """Names the members, as in "all but Wisp" or "Ada & Bo"."""
    others = [member for member in party if member not in members]
    if not members or (len(members) > 1 and not others):
        return "all" if members else "none"
    most = len(members) > len(others) > 0
    names = [member.name for member in (others if most else members)]
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
    return Phrase("all but {}" if most else "{}", joined(names, " & "))
