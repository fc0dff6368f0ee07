"""Keeps an answer with the steps that led to it, so that Why? can never disagree with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from rules.core.rulings import Ruling
from rules.text.phrase import Phrase, Strong, Text, Units, show
from rules.units import is_estimate

T = TypeVar("T")

_HEDGES = ("at least ", "at most ", "over ", "past the ", "unknown")


@dataclass(slots=True)
class Finding(Generic[T]):
    """Holds one fact. `text` is how the value reads, where `str(value)` would not do.

    It is an `estimate` if its value is one. A rule sets that for a class or size read from one.
    """

    label: Text
    value: T
    text: Text | None = None
    steps: Sequence[Text] = ()
    rulings: Sequence[Ruling] = ()
    estimate: bool = False
    # For a reply's first screen: a minor finding is left off it, and `short` stands in for `text`.
    minor: bool = False
    short: Text | None = None
    # True for a weight that leaves out something unweighed.
    at_least: bool = False

    def __post_init__(self) -> None:
        self.estimate = self.estimate or (is_estimate(self.value) and bool(self.value))

    def as_minor(self, minor: bool = True) -> "Finding[T]":
        return replace(self, minor=minor)

    @property
    def about(self) -> str:
        """Gives the word that goes before an estimate, unless its own words hedge it already."""
        if self.at_least:
            return "at least "
        words = show(self.at_a_glance) if self.estimate else "about "
        return "" if "about " in words or words.startswith(_HEDGES) else "about "

    @property
    def at_a_glance(self) -> Text:
        """Gives the value in as few words as it has."""
        return self.short or self.text or str(self.value)

    @property
    def line(self) -> Phrase:
        unmarked = self.estimate and not (self.text and "about " in show(self.text))
        template = "{}: {} (estimate)" if unmarked else "{}: {}"
        if self.at_least:
            template = "{}: {} or more" if self.estimate and not unmarked else "{}: at least {}"
        return Phrase(template, self.label, self.value if self.text is None else self.text)

    def __str__(self) -> str:
        return self.line.show()


@dataclass(slots=True)
class Section:
    """Groups findings under a heading, usually a game's name. Without one they lead the report."""

    title: Text | None
    findings: Sequence[Finding[Any]] = ()
    notes: Sequence[Text] = ()
    # Whether short findings may share a line.
    inline: bool = False

    @property
    def lines(self) -> list[Text]:
        return [*(finding.line for finding in self.findings), *self.notes]


@dataclass(slots=True)
class Report:
    """Holds everything that one question is answered with. `notes` close it."""

    title: Text
    sections: Sequence[Section] = ()
    notes: Sequence[Text] = ()
    # A reply's first screen, where leaving out the minor findings is not enough.
    glance: "Report | None" = None
    # True for a sheet, a board or a list, which is not cut to one screen.
    long: bool = False

    def __iter__(self) -> Iterator[Finding[Any]]:
        return (finding for section in self.sections for finding in section.findings)

    def __getitem__(self, label: str) -> Finding[Any]:
        """Returns the first finding with that label."""
        for finding in self:
            if str(finding.label) == label:
                return finding
        raise KeyError(label)

    def show(self, units: Units = Units.METRIC) -> str:
        lines = [show(self.title, units)]
        for section in self.sections:
            if section.title is not None:
                lines.append(show(section.title, units))
            indent = "" if section.title is None else "  "
            lines += [indent + show(line, units) for line in section.lines]
        return "\n".join([*lines, *(show(note, units) for note in self.notes)])

    def why(self) -> "Report":
        """Reports the dice, table rows, arithmetic and rulings behind each number."""
        sections = []
        cited: dict[Ruling, None] = {}
        for section in self.sections:
            lines: list[Text] = []
            for finding in section.findings:
                if finding.steps or finding.rulings:
                    lines += [finding.line, *(Phrase("↳ {}", step) for step in finding.steps)]
                    cited.update(dict.fromkeys(finding.rulings))
            if lines:
                sections.append(Section(section.title, notes=lines))
        if cited:
            sections.append(Section("Rulings used", notes=[str(ruling) for ruling in cited]))
        return Report(Phrase("Why? {}", self.title), sections)

    def __str__(self) -> str:
        return self.show()


def both_ways(forth: Finding[Any], back: Finding[Any], first: Text, second: Text) -> Finding[Any]:
    """Joins a finding's two directions on one line, as in "Reach: 2 m for Bear, 1 m for Ada"."""
    there, other = forth.at_a_glance, back.at_a_glance
    about = "" if forth.estimate else back.about
    text = Phrase("{} for {}, {}{} for {}", Strong(there), first, about, Strong(other), second)
    estimate = forth.estimate
    if show(there) == show(other):
        text, estimate = Phrase("{} each way", Strong(there)), forth.estimate or back.estimate
    minor = forth.minor and back.minor
    return Finding(forth.label, (forth.value, back.value), text, estimate=estimate, minor=minor)


def signed(number: int) -> str:
    """Writes a modifier as the rule texts print it: +2, 0, -3."""
    return f"{number:+}" if number else "0"
