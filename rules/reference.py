"""Every table and ruling, found by a few words. It is made from what the rules themselves use."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from rules.body import GIVEN_SIZE
from rules.finding import Report, Section
from rules.names import did_you_mean, loose_key, quoted
from rules.phrase import Phrase, Text
from rules.refusal import Refusal
from rules.rulings import DEFAULTS, Ruling, Rulings
from rules.system import System
from rules.systems import SYSTEMS
from rules.tables import Table


@dataclass(frozen=True)
class Topic:
    name: str
    system: System | None
    subject: Table | Ruling
    # The loose keys that it is known by: its name, its title alone and, for a ruling, its key.
    keys: tuple[str, ...]
    words: str

    def report(self, rulings: Rulings = DEFAULTS) -> Report:
        if isinstance(self.subject, Ruling):
            sections = [Section(None, notes=_ruling_lines(self.subject, rulings))]
        else:
            cited = [
                str(one.under(rulings) if one.choices else one) for one in self.subject.rulings
            ]
            sections = [*self.subject.sections, Section("Rulings", notes=cited)]
        source = self.system.source if self.system else "Stature's own ruling"
        return Report(self.name, sections, [f"Source: {source}"])


def _ruling_lines(ruling: Ruling, rulings: Rulings) -> list[Text]:
    lines: list[Text] = [f"Ruling: {ruling.text}", f"Reason: {ruling.reason}"]
    if ruling.choices:
        lines += [Phrase("`{}`: {}", value, does) for value, does in ruling.choices.items()]
        lines += [
            f"Set here to: {ruling.under(rulings).value}",
            Phrase("A GM sets it with `/config ruling name:{}`.", ruling.key),
        ]
    return lines


def _topic(system: System | None, subject: Table | Ruling) -> Topic:
    game = system.name if system else "Any game"
    if isinstance(subject, Table):
        name, spellings = f"{game}: {subject.title}", [subject.title]
    else:
        name, spellings = f"{game} ruling: {subject.title}", [subject.title, subject.key]
    words = "".join(_words(" ".join([name, *spellings, system.key if system else ""])))
    return Topic(name, system, subject, tuple(map(loose_key, [name, *spellings])), words)


@cache
def _every_topic() -> list[Topic]:
    tables = [_topic(system, table) for system in SYSTEMS for table in system.tables()]
    rulings = [_topic(system, ruling) for system in SYSTEMS for ruling in system.rulings]
    return [*tables, *rulings, _topic(None, GIVEN_SIZE)]


def topics(text: str = "", systems: Sequence[System] = SYSTEMS) -> list[Topic]:
    """Those in whose names each word of the text starts a word. A full name comes first."""
    played = [topic for topic in _every_topic() if topic.system in (None, *systems)]
    whole, typed = loose_key(text), _words(text)
    exact = [topic for topic in played if whole in topic.keys]
    # A toggle's key may spell the same as a table's name.
    exact.sort(key=lambda topic: getattr(topic.subject, "key", None) != text.strip())
    return exact + [
        topic
        for topic in played
        if whole not in topic.keys and all(word in topic.words for word in typed)
    ]


def _words(text: str) -> list[str]:
    """Each with a space before it, so that it is found only at the start of a word."""
    words = (loose_key(word).replace("armor", "armour") for word in text.replace("-", " ").split())
    return [f" {word}" for word in words if word]


def find_topics(text: str, systems: Sequence[System] = SYSTEMS) -> list[Topic]:
    """The topic of that name, or all that it could mean, or a refusal."""
    found = topics(text, systems)
    if not found:
        names = {key: topic.name for topic in topics("", systems) for key in topic.keys}
        raise Refusal(
            "No table or ruling is about {}. {}Pick a suggestion, or try a word such as `size`.",
            quoted(text),
            did_you_mean(text, names),
        )
    if loose_key(text) in found[0].keys:
        return found[:1]
    # A table is shown with its rulings, so it answers for them.
    tables = [topic for topic in found if isinstance(topic.subject, Table)]
    return tables if len(tables) == 1 else found
