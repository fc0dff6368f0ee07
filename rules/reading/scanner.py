"""Splits a typed list into candidate entries, without looking any name up.

    list         = entry, then any more after `,` `;` `and` `&` `+` or `vs`, or as in `7gp 4sp`
    entry        = [count] [given name `=`] body [fields]
    count        = `3`, `3x`, `1.5k`, `fifteen`, `a dozen`, `2d6+1`; or `x3` or `(3)` at the end
    body         = words, with measurements on either side, as in `3m ogre 400kg`
                 | measurements alone, perhaps with a note, as in `168cm without shoes`
                 | words and a run of numbers, as in `Wolf 1-3 and 5`
                 | words and their contents, as in `quiver of 12 arrows`
    words        = a name, with any modifiers around it, as in `petrified giant chicken`
    measurements = whatever `rules.units` reads, perhaps with `each` or `in all`
    fields       = a game's word and a number, as in `lv 12`

A name may look like any of these, as `Salt and Pepper` and `10 foot pole` do. So the scanner
gives every reading of every span, the most literal first, and the resolver picks among them.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Flag, auto
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from rules import limits
from rules.reading.modifiers import Modifier, without_modifiers
from rules.reading.rolled_counts import DICE
from rules.text.names import name_key, tidy
from rules.text.plurals import singulars
from rules.text.refusal import Refusal
from rules.units.phrases import has_a_note, is_measurement, is_measuring_word
from rules.units.vocabulary import WHOLE_NUMBER, as_digits

# A comma between two digits belongs to a number, and nothing in brackets ends an entry.
_COMMA = re.compile(r"(?<!\d),|,(?!\d)")
_SEPARATOR = re.compile(
    rf"(?: ?(?:{_COMMA.pattern}|[;，、]| (?:and|&|\+|vs\.?|versus)(?= )))+ ?(?![^()]*\))"
    r"|(?<=[\d ][gscep]p) (?=\d)|(?:(?<=gold)|(?<=silver)) (?=[\d,]+ ?(?:silver|copper)\b)",
    re.IGNORECASE,
)
_DIGITS = r"\d{1,3}(?:,\d{3}){1,3}|\d{1,12}"
_SETS = {"dozen": 12, "pair of": 2, "couple of": 2, "half a dozen": 6, "half dozen": 6}
_COUNT_FIRST = re.compile(
    rf"(?:(?P<dice>{DICE.pattern})|(?P<thousands>\d{{1,3}}(?:\.\d{{1,3}})?)k"
    rf"|(?:(?P<sets>{_DIGITS}|{WHOLE_NUMBER}) |an? |(?!pair))(?P<set>{'|'.join(_SETS)})"
    rf"|(?P<number>{_DIGITS}|{WHOLE_NUMBER})|(?P<article>an?|the|some)(?= ))"
    r"(?: ?[x×] | ?×| |(?=[gscep]ps?\b))(?P<words>.+)",
    re.IGNORECASE,
)
_COUNT_LAST = re.compile(
    rf"(?P<words>.+?)(?: \(?x ?| ?\(?× ?| ?\((?:bag of )?(?=[\d,]+(?: days?)?\)))"
    rf"(?P<number>{_DIGITS})(?: days?)?\)?",
    re.IGNORECASE,
)
_FIELD_VALUE = r"[-+]?\d{1,12}(?: ?(?:kg|lb)s?)?"
_CONTENTS = re.compile(r"(?<=.) (?:of|with|holding|containing) ", re.IGNORECASE)
_RANGE = r"[#+]?(\d{1,3})(?: ?(?:[-–]|to) ?#?(\d{1,3}))?"
_RUN = re.compile(rf"(.*?[^\d ,;:]):? ({_RANGE}(?:(?:,| and| &|, and) ?{_RANGE})*)", re.IGNORECASE)
_COUNT_RANGE = re.compile(r"((\d{1,6}) ?(?:[-–]|to|or) ?(\d{1,6})) (.+)")
# `185 80kg` and `72 170lb` are more likely one person than so many.
_BARE_HEIGHT = re.compile(r"(?i)(([12]\d\d)|[4-8]\d) [1-9][\d.]+ ?(?:kg|lb)s?")
_EACH = re.compile(r",? (?:each|apiece|(in all|(?:in )?total|altogether))(?=\)?$)", re.IGNORECASE)
_TAIL_NOTE = re.compile(r"\d|\(?(?:with(?:out)?|w/o?|(?:in|ex)cl\S*|counting|nose)$", re.IGNORECASE)
_LINK = re.compile(r"^of |(?::| -| at| of)$", re.IGNORECASE)
# These may belong to the name beside a measurement, as in `5lb heavy crossbow`.
_ALSO_IN_NAMES = {"heavy", "high", "long", "weight", "mass", "c"}
_ALSO_NOUNS = {"stone", "hand", "foot", "pound", "yard"}
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_MOST_PIECES_IN_A_NAME = 4
_MOST_COMMAS_AS_SPACES = 2
_MOST_MEASURING_WORDS = 14


class Part(Flag):
    """Names what a reading takes from the text, besides its words."""

    NONE = 0
    ARTICLE = auto()
    COUNT = auto()
    GIVEN_NAME = auto()
    MODIFIERS = auto()
    MEASUREMENTS = auto()
    RUN = auto()
    CONTENTS = auto()
    FIELDS = auto()
    # A comma that was read as a space, as in `elf, 5ft 9in`.
    COMMA = auto()
    # The measurements are of all of them together, as in `2 gems 1lb total`.
    TOTAL = auto()


@dataclass(frozen=True, slots=True)
class Entry:
    """Holds one reading of `text`. Every word of the text is in one of the other fields."""

    text: str
    words: str
    parts: Part = Part.NONE
    count: int | None = None
    dice: str = ""
    given_name: str = ""
    measurements: str = ""
    run: tuple[int, ...] = ()
    contents: str = ""
    modifiers: tuple[Modifier, ...] = ()
    fields: tuple[tuple[str, str], ...] = ()
    # Where the text is truly ambiguous, a plain spelling of each thing that it could mean.
    could_mean: tuple[str, ...] = ()

    def taking(self, part: Part, words: str, **values: Any) -> "Entry":
        """Returns the reading that takes one more part, and leaves those words."""
        return replace(self, parts=self.parts | part, words=words, **values)


class Span(NamedTuple):
    """Holds the readings of a stretch of a list, which covers so many pieces between separators."""

    pieces: int
    readings: list[Entry]


def scan(text: str, field_words: Collection[str] = ()) -> list[list[Span]]:
    """Gives the spans that start at each piece of a list, longest first, or refuses a long list."""
    if len(text) > limits.LIST_CHARACTERS:
        problem = "That has {:,} characters, and the limit for a list is {:,}. Try `Ada, 3 wolves`."
        raise Refusal(problem, len(text), limits.LIST_CHARACTERS)
    text = tidy(text)
    pieces = _pieces(text)
    if len(pieces) > limits.LIST_ENTRIES:
        problem = "That list has {:,} entries, and the limit is {}. Use counts, as in `3 wolves`."
        raise Refusal(problem, len(pieces), limits.LIST_ENTRIES)
    is_numbers = [bool(re.fullmatch(_RANGE, text[start:end])) for start, end in pieces]
    spans = []
    for at, (start, _) in enumerate(pieces):
        sizes = {*range(1, min(_MOST_PIECES_IN_A_NAME, len(pieces) - at) + 1)}
        if not is_numbers[at]:  # `Wolf 1, 2, 3, 4, 5` is one entry
            sizes.add(1 + sum(takewhile(bool, is_numbers[at + 1 :])))
        texts = {size: text[start : pieces[at + size - 1][1]] for size in sorted(sizes)[::-1]}
        spans.append([Span(size, readings(typed, field_words)) for size, typed in texts.items()])
    # A saved name may have any separators, even at its ends.
    if len(text) <= limits.NAME_CHARACTERS and spans[0][0].readings[0].text != text:
        spans[0].insert(0, Span(len(pieces), [Entry(text, text)]))
    return spans


def readings(text: str, field_words: Collection[str] = ()) -> list[Entry]:
    """Lists each way to read the text as one entry, the most literal first."""
    whole = Entry(text, text.translate(_WIDE_DIGITS))
    if text.isalpha():
        return [whole]
    found = list(_readings(whole, tuple(field_words)))
    commas = list(_COMMA.finditer(text, text.find("=") + 1))
    for comma in commas if len(commas) <= _MOST_COMMAS_AS_SPACES else ():
        joined = tidy(f"{whole.words[: comma.start()]} {whole.words[comma.end() :]}")
        found += _readings(whole.taking(Part.COMMA, joined), tuple(field_words))
    return found


def is_a_list(text: str) -> bool:
    return _SEPARATOR.search(text) is not None


def last_entry(text: str) -> tuple[str, str]:
    """Splits a list that is being typed into what is settled, and the name to complete."""
    text = tidy(text[: limits.LIST_CHARACTERS])
    typed = uncounted = _SEPARATOR.split(f"{text} ")[-1].rpartition("=")[2].strip()
    if counted := _COUNT_FIRST.fullmatch(typed):
        typed = counted["words"]
    for words in uncounted.split(), typed.split():  # `5 lb lant`, and then `2 5lb lant`
        if sizes := _beginnings(words):
            typed = " ".join(words[sizes[0][0] :]).removeprefix("of ")
            break
    return _settled(text.removesuffix(typed), typed), typed


def last_entries(text: str) -> list[tuple[str, str]]:
    """Lists each place where the name being typed may start. `last_entry` is the last of them."""
    text = tidy(text[: limits.LIST_CHARACTERS])
    starts = [start for start, _ in _pieces(text)[-_MOST_PIECES_IN_A_NAME:]]
    longer = [(_settled(text[:start], text[start:]), text[start:]) for start in starts]
    return list(dict.fromkeys([*longer, last_entry(text)]))


def completions(text: str, suggest: Callable[[str], Iterable[str]]) -> list[str]:
    """Completes a list with the names that `suggest` gives for what is typed of the last one."""
    *longer, last = last_entries(text)
    lists: dict[str, str] = {}
    for before, typed in *longer, last:
        for name in suggest(typed):
            # A separator or a number is a part of a name only where the name has it too.
            if (before, typed) == last or name_key(typed) in name_key(name):
                lists.setdefault(name, before + name)
    return list(dict.fromkeys(lists.values()))


def _settled(before: str, typed: str) -> str:
    return before + " " * (before != "" and (not typed or before[-1] in ",;="))


def _pieces(text: str) -> list[tuple[int, int]]:
    edges = [0, *(edge for gap in _SEPARATOR.finditer(text) for edge in gap.span()), len(text)]
    pieces = zip(edges[::2], edges[1::2], strict=True)
    return [(start, end) for start, end in pieces if start < end] or [(0, len(text))]


@lru_cache(maxsize=512)  # a list of gear is read again for each character who gets it
def _readings(whole: Entry, field_words: tuple[str, ...]) -> Sequence[Entry]:
    forms = [whole]
    field = rf"(?i) ({'|'.join(map(re.escape, field_words))})[.:]? ?({_FIELD_VALUE})(?!\S)"
    if field_words and (fields := tuple(re.findall(field, whole.words))):
        forms.append(whole.taking(Part.FIELDS, re.sub(field, "", whole.words), fields=fields))
    for take in _with_given_name, _with_count:
        forms += [entry for form in forms for entry in take(form)]
    bodies = _with_run, _with_contents, _with_measurements
    forms += [entry for take in bodies for form in forms for entry in take(form)]
    return forms + [entry for form in forms for entry in _with_modifiers(form)]


def _with_given_name(entry: Entry) -> Iterator[Entry]:
    name, _, rest = map(str.strip, entry.words.partition("="))
    if not (name and rest) or is_a_list(name) or is_measurement(entry.words):
        return
    counted = next(_with_count(replace(entry, words=name)), None)
    # `One Eye` and `The Boss` are names, and `four Cultists` is a count.
    if counted and not (name[0].isupper() and name.endswith(counted.words)):
        entry, name = counted, counted.words
    yield entry.taking(Part.GIVEN_NAME, rest, given_name=name)


def _with_count(entry: Entry) -> Iterator[Entry]:
    if entry.parts & (Part.COUNT | Part.ARTICLE) or "=" in entry.words:
        return
    if ranged := _ranged(entry.words):
        typed, low, high, words = ranged.groups()
        meant = [low, high] + [f"{low}'{high}\""] * (int(high) < 12 and " " not in typed)
        could_mean = tuple(entry.text.replace(typed, number, 1) for number in meant)
        yield entry.taking(Part.COUNT, words, could_mean=could_mean)
        return
    matches = _COUNT_LAST.fullmatch(entry.words), _COUNT_FIRST.fullmatch(entry.words)
    for match in filter(None, matches):
        typed, words = match.groupdict(), match["words"]
        if article := typed.get("article"):
            yield entry.taking(Part.ARTICLE, words, count=1 if article[0] in "aA" else None)
        elif dice := typed.get("dice"):
            yield entry.taking(Part.COUNT, words, dice=dice)
        elif thousands := typed.get("thousands"):
            yield entry.taking(Part.COUNT, words, count=int(Fraction(thousands) * 1000))
        else:
            number = as_digits((typed["number"] or typed["sets"] or "1").lower().replace(",", ""))
            count = int(number) * _SETS.get((typed.get("set") or "").lower(), 1)
            yield entry.taking(Part.COUNT, words, count=count)
            if words.endswith(")") and (pack := _COUNT_LAST.fullmatch(words)):  # `arrows (20) x2`
                count *= int(pack["number"].replace(",", ""))
                yield entry.taking(Part.COUNT, pack["words"], count=count)


def _ranged(text: str) -> re.Match[str] | None:
    """Matches `2-3 ogres`, but not `6-2 elf`, which can only be a height."""
    match = _COUNT_RANGE.fullmatch(text)
    return match if match and int(match[2]) < int(match[3]) else None


def _with_modifiers(entry: Entry) -> Iterator[Entry]:
    for words, modifiers in () if "=" in entry.words else without_modifiers(entry.words):
        is_cut_off = is_a_list(f" {words} ") and not is_a_list(words)  # as in `orc + wizard`
        if (words or entry.measurements) and not is_cut_off:
            yield entry.taking(Part.MODIFIERS, words, modifiers=modifiers)


def _with_run(entry: Entry) -> Iterator[Entry]:
    if match := _RUN.fullmatch(entry.words):
        typed = re.findall(_RANGE, match[2], re.IGNORECASE)
        ranges = [range(int(first), int(last or first) + 1) for first, last in typed]
        if all(ranges):
            numbers = dict.fromkeys(number for numbers in ranges for number in numbers)
            yield entry.taking(Part.RUN, match[1], run=tuple(numbers))


def _with_contents(entry: Entry) -> Iterator[Entry]:
    for link in _CONTENTS.finditer(entry.words):
        if _COUNT_FIRST.fullmatch(contents := entry.words[link.end() :]):
            yield entry.taking(Part.CONTENTS, entry.words[: link.start()], contents=contents)


def _with_measurements(entry: Entry) -> Iterator[Entry]:
    text, each = _EACH.sub("", entry.words), _EACH.search(entry.words)
    part = Part.MEASUREMENTS | (Part.TOTAL if each and each[1] else Part.NONE)
    # Without a count, `5lb each` speaks of the entry before it.
    if _measures_one_body(text) and (not each or Part.COUNT in entry.parts):
        either = entry.could_mean
        if bare := _BARE_HEIGHT.fullmatch(entry.text):
            either = f"{bare[1]}{'cm' if bare[2] else 'in'} {text}", f"{bare[1]} x {text}"
        yield entry.taking(part, "", measurements=text, could_mean=either)
        return
    tokens = text.split()
    endings = _endings(tokens)
    for start, could_mean in [(0, ()), *_beginnings(tokens)]:
        for end in [*endings, len(tokens)]:
            sizes = " ".join([*tokens[:start], *tokens[end:]])
            words = _LINK.sub("", " ".join(tokens[start:end]))
            if sizes and "=" not in words and _could_be_a_name(words):
                before = entry.text.partition(tokens[0])[0]
                either = tuple(before + meant for meant in could_mean) or entry.could_mean
                measured = entry.taking(part, words, measurements=sizes, could_mean=either)
                # The count in `2 idols 5lb` is no part of the name, unlike in `10 foot pole 7lb`.
                counted = [] if _beginnings(words.split()) else list(_with_count(measured))
                yield from counted or [measured]
    noted = entry.words if Part.TOTAL in part else text
    if not is_a_list(noted) and has_a_note(noted):
        yield entry.taking(Part.MEASUREMENTS, "", measurements=noted)


def _could_be_a_name(words: str) -> bool:
    """Tells `flint and steel` from `3`, `wolf and` and `2 wolves, ogre`."""
    if is_a_list(f" {words} "):
        edges = f" {words.partition(' ')[0]} {words.rpartition(' ')[2]} "
        return not (any(map(str.isdigit, words)) or is_a_list(edges))
    return bool(words) and not words.isdigit()


def _measures_one_body(text: str) -> bool:
    """Tells `185cm, 80kg` from `40lb, 40lb` and `185cm, 800gp`, which are lists."""
    if not all(map(is_measuring_word, text.split())) or not is_measurement(text):
        return False
    earlier = _pieces(text)[:-1]
    return not earlier or is_measurement(text, adding_to=text[: earlier[-1][1]])


def _endings(tokens: Sequence[str]) -> list[int]:
    """Finds where the measurements after a name may start, the likeliest place first."""
    places = range(len(tokens) - 1, 0, -1)[:_MOST_MEASURING_WORDS]
    for at in reversed(list(takewhile(lambda at: is_measuring_word(tokens[at]), places))):
        if _measures_one_body(" ".join(tokens[at:])):
            return [at + 1, at] if tokens[at].lower() in _ALSO_IN_NAMES else [at]
    # A note on the tail is the only one that a named creature has a use for.
    if tokens and tokens[-1].lower().rstrip(")") == "tail":
        return [at for at in places if _TAIL_NOTE.match(tokens[at])]
    return []


def _beginnings(tokens: Sequence[str]) -> list[tuple[int, tuple[str, ...]]]:
    """Finds where the measurements before a name may end, each with its `could_mean`."""
    most = len(list(takewhile(is_measuring_word, tokens[:-1][:_MOST_MEASURING_WORDS])))
    end = next((end for end in range(most, 0, -1) if is_measurement(" ".join(tokens[:end]))), 0)
    size, name = " ".join(tokens[:end]), " ".join(tokens[end:])
    is_a_count = end == 1 and _ranged(f"{size} {name}")
    if not end or is_a_count or is_a_list(f" {tokens[end - 1]} "):
        return []
    unit, is_plural = tokens[end - 1].lower(), bool(singulars(name))
    could_mean: tuple[str, ...] = ()
    if counted := _COUNT_FIRST.fullmatch(size):
        # `2 gold rings`, `2 stone idols` and `a foot soldier` are counts of things.
        is_one = counted["article"] or counted["number"] == "1"
        is_a_noun = unit in _ALSO_NOUNS and (is_plural or is_one) and tokens[end] != "of"
        if unit in ("gold", "coin") or is_a_noun:
            return []
        if is_measurement(counted["words"]):
            # `4 1/2 lb lantern` is one lantern, and `3 400lb statues` are three.
            in_thousands = counted["words"][:3].isdigit()
            if not size[0].isdigit() or (in_thousands and is_plural):
                return []
            if in_thousands or is_plural:
                could_mean = f"{tokens[0]} x {counted['words']} {name}", f"{name} {size}"
    return [(end - 1, could_mean)] * (unit in _ALSO_IN_NAMES) + [(end, could_mean)]
