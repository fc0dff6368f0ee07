"""Finds any table or ruling by a few words. It is made from what the rules themselves use."""

import re
from functools import cache, cached_property, lru_cache

from rules.bestiary import rulings as bestiary_rulings
from rules.changes.followers import THE_PARTY
from rules.core import obstacle_rulings
from rules.core.creature import FOLLOWING, GIVEN_SIZE
from rules.core.finding import Report, Section
from rules.core.ruleset import Ruleset
from rules.core.rulings import DEFAULTS, Ruling, Rulings, rulings_in
from rules.core.system import System
from rules.core.tables import Table
from rules.inventory import money
from rules.inventory import rulings as gear_rulings
from rules.inventory.strength import SETS_STRENGTH
from rules.loads.carry_limits import OWN_CAPACITY
from rules.loads.load import CREATURE_AS_LOAD
from rules.loads.loot import rulings as loot_rulings
from rules.loads.verdicts import SHARED_LOAD
from rules.reading import modifying
from rules.text.names import did_you_mean, loose_key, quoted
from rules.text.phrase import Phrase, Text, show
from rules.text.refusal import Fix, Refusal

# What players call things, and the words that the tables and rulings use for them.
_USUAL_WORDS = {
    usual: [f" {word}" for word in ours.split()]
    for usuals, ours in {
        "encumbrance encumbered burden overloaded lift inventory": "carrying load",
        "equipment item backpack": "gear",
        "movement move slow": "speed",
        "xp exp advancement levelling leveling": "experience",
        "health hitpoints hitpoint": "hp levels",
        "injury injuries injured hurt": "wound",
        "cure recovery recover rest": "healing",
        "die dying killed": "death",
        "aim aiming location locations": "called",
        "gold money treasure": "coins",
        "appearance": "looks",
        "gender woman women": "female",
        "halfling": "hobbit",
        "elves elven": "elf",
        "dwarves dwarven": "dwarf",
        "mass fat": "weight",
        "bodymassindex bodymass": "bmi",
        "tall": "height",
        "str": "strength",
        "chainmail platemail mail": "armour",
        "ranged bow archery": "missile range",
        "grid squares footprint": "category categories",
        "speciality specialities specialisation specialization": "specialt",
        "defense": "defence",
        "kid children teen teenager": "young child",
    }.items()
    for usual in usuals.split()
}
_SMALL = re.compile(
    " (?:a|an|the|of|for|to|in|on|with|and|or|rules"
    "|how|what|when|much|many|is|are|can|do|does|i|my|me|we|our|you|your|it)"
)
_MOST_WORDS_OFFERED = 4
# Cut so that "shoving" finds "shove". Enough must be left that "ring" does not find every "r".
_ENDING = re.compile(r"(?<=\w{3}([gmnpt]))\1(?:ing|ed)$|(?<=\w{4})(?:ing|ed|es|e)$|(?<=\w{3})s$")


class Topic:
    """Holds a table or ruling that /rules can find and show."""

    def __init__(self, system: System | None, subject: Table | Ruling) -> None:
        self.system, self.subject = system, subject
        game, key = (system.name, system.key) if system else ("", "")
        if isinstance(subject, Table):
            self.name, spellings = f"{game}: {subject.title}", [subject.title]
        else:
            self.name = f"{game} ruling: {subject.title}" if game else f"Ruling: {subject.title}"
            spellings = [subject.title, subject.key]
        self.keys = [loose_key(name) for name in (self.name, *spellings)]
        self.words = "".join(_words(" ".join([self.name, *spellings, key])))

    @cached_property
    def contents(self) -> str:
        """Gives the words of its name and of all that it says, without a table's rulings."""
        lines: list[Text] = []
        if isinstance(self.subject, Ruling):
            lines += [self.subject.text, self.subject.reason, *self.subject.choices.values()]
        else:
            for section in self.subject.sections:
                lines += [section.title or "", *section.lines]
        said = set(re.findall(r"\w+", " ".join(map(show, lines))))
        return self.words + "".join(_words(" ".join(said)))

    def report(self, rulings: Rulings = DEFAULTS) -> Report:
        if isinstance(self.subject, Ruling):
            ruling = self.subject
            lines: list[Text] = [f"Ruling: {ruling.text}", f"Reason: {ruling.reason}"]
            if ruling.choices:
                lines += [Phrase("`{}`: {}", value, does) for value, does in ruling.choices.items()]
                lines.append(f"Set here to: {ruling.under(rulings).value}")
                lines.append(Phrase("A GM sets it with `/config ruling name:{}`.", ruling.key))
            sections = [Section(None, notes=lines)]
        else:
            cited = [used.under(rulings) if used.choices else used for used in self.subject.rulings]
            sections = [*self.subject.sections, Section("Rulings", notes=list(map(str, cited)))]
        source = self.system.source if self.system else "Stature's own ruling"
        return Report(self.name, sections, [f"Source: {source}"], long=True)


@lru_cache(maxsize=256)
def _topics_of(system: System) -> list[Topic]:
    subjects: list[Table | Ruling] = [*system.tables(), *system.rulings]
    return [Topic(system, subject) for subject in subjects]


@cache
def _shared_topics() -> list[Topic]:
    rulings = [GIVEN_SIZE, FOLLOWING, OWN_CAPACITY, CREATURE_AS_LOAD, SHARED_LOAD, THE_PARTY]
    modules = bestiary_rulings, gear_rulings, loot_rulings, money, modifying, obstacle_rulings
    others = [ruling for module in modules for ruling in rulings_in(module)]
    return [Topic(None, ruling) for ruling in (*rulings, SETS_STRENGTH, *others)]


def topics(text: str, ruleset: Ruleset) -> list[Topic]:
    """Lists the topics that the text names, else those that mention it. A full name leads."""
    played = [topic for system in ruleset.systems for topic in _topics_of(system)]
    played.sort(key=lambda topic: isinstance(topic.subject, Ruling))
    played += _shared_topics()
    whole, typed = loose_key(text), _words(text)
    exact = [topic for topic in played if whole in topic.keys]
    # A toggle's key may spell the same as a table's name.
    exact.sort(key=lambda topic: getattr(topic.subject, "key", None) != text.strip())
    others = (topic for topic in played if whole not in topic.keys)
    named = exact + [topic for topic in others if all(word in topic.words for word in typed)]
    return named or _mentioning([f" {whole}"] if whole in _USUAL_WORDS else typed, played)


def _mentioning(typed: list[str], played: list[Topic]) -> list[Topic]:
    """Lists the topics that hold each word in any form, or our word for it. Titles come first."""
    wanted = [_spellings(word) for word in typed if not _SMALL.fullmatch(word)]

    def holds(words: str) -> bool:
        return all(any(form in words for form in spellings) for spellings in wanted)

    matches = [topic for topic in played if wanted and holds(topic.contents)]
    return sorted(matches, key=lambda topic: not holds(topic.words))


def _spellings(word: str) -> list[str]:
    stem = _ENDING.sub("", word)
    forms = (word, word.removesuffix("s"), stem, f"{stem}e")
    usual = (_USUAL_WORDS[form.strip()] for form in forms if form.strip() in _USUAL_WORDS)
    return [stem, *next(usual, [])]


def _words(text: str) -> list[str]:
    """Splits text into words, each after a space so that it is found only at a word's start."""
    words = (loose_key(word).replace("armor", "armour") for word in text.replace("-", " ").split())
    return [f" {word}" for word in words if word]


def find_topics(text: str, ruleset: Ruleset) -> list[Topic]:
    """Finds the topic of that name, or all that it could mean, and refuses if there is none."""
    matches = topics(text, ruleset)
    if not matches:
        names = {key: topic.name for topic in topics("", ruleset) for key in topic.keys}
        # No one topic holds all the words, but each may have its own.
        words = [word.strip() for word in dict.fromkeys(_words(text)) if not _SMALL.fullmatch(word)]
        offered = (word for word in words[:_MOST_WORDS_OFFERED] if topics(word, ruleset))
        raise Refusal(
            "No table or ruling is about {}. {}Pick a suggestion, or try a word such as `size`.",
            quoted(text),
            did_you_mean(text, names),
        ).offering(*(Fix(word, {"topic": word}) for word in offered))
    if loose_key(text) in matches[0].keys:
        return matches[:1]
    # A table is shown with its rulings, so it answers for them.
    tables = [topic for topic in matches if isinstance(topic.subject, Table)]
    if len(tables) == 1 and isinstance(table := tables[0].subject, Table):
        by_name = all(word in tables[0].words for word in _words(text))
        if by_name or all(topic.subject in (table, *table.rulings) for topic in matches):
            return tables
    return matches
