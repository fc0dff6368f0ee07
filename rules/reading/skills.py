"""Reads skills with their scores, as in "Brawl 3, Awareness 2"."""

import re

from rules.reading.resolver import Source, resolve
from rules.reading.scanner import Entry, Part, is_a_list, scan
from rules.text.names import quoted
from rules.text.refusal import Corrections, Refusal
from rules.units.vocabulary import WHOLE_NUMBER, as_digits

_SCORE_IN_WORDS = re.compile(rf"(?<= )(?:{WHOLE_NUMBER})$", re.IGNORECASE)


def read_skills(text: str, score: int | None = None) -> list[tuple[str, int | None]]:
    """Gives each name with its own score, or else `score`. A name may hold `and`, but no comma."""
    skills = []
    sources = [Source(_any_name, Part.RUN), Source(_any_name, Part.COUNT)]
    for entry, name in resolve(scan(text), sources):
        if name is None:
            raise _no_skill(entry.text)
        own = entry.run[0] if entry.run else entry.count
        skills.append((name, score if own is None else own))
    if score is not None and all(own != score for _, own in skills):
        raise Refusal("{} has a score already. Leave `score` out.", quoted(text))
    return skills


def _any_name(entry: Entry) -> str | None:
    words = entry.words
    holds_another = is_a_list(words) and re.search(r"[\d,;]", words)
    holds_a_score = re.search(r"(?:^| )\d+ |\d$", words) or _SCORE_IN_WORDS.search(words)
    return None if holds_another or holds_a_score or entry.run[1:] else words


def _no_skill(text: str) -> Refusal:
    plain = _SCORE_IN_WORDS.sub(lambda score: as_digits(score[0].lower()), text)
    gap = r" (?=\d+ \D)" if text[:1].isdigit() else r"(?<=\d) (?=\D)"
    if (plain := re.sub(gap, ", ", plain)) == text:
        return Refusal("{} is no skill and score. Try `Brawl 3, Awareness 2`.", quoted(text))
    meant = Corrections(text, [plain])
    return Refusal("{} is no skill and score. Did you mean {}?", quoted(text), meant)
