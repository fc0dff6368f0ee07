"""Handles English plurals and articles, as far as names need them."""

import re
from collections.abc import Iterator

from rules.text.names import tidy

_ARTICLE = re.compile(r"^(?:an?|the|some) (?=\S)", re.IGNORECASE)
# A plural's ending, and what it may stand for. The likeliest come first.
_ENDINGS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("mice", "mouse"),
    ("lice", "louse"),
    ("geese", "goose"),
    ("oxen", "ox"),
    ("children", "child"),
    ("people", "person"),
    ("opes", "ops"),
    ("ae", "a"),
    ("i", "us"),
)


def without_article(text: str) -> str:
    return _ARTICLE.sub("", tidy(text))


def name_forms(text: str) -> Iterator[str]:
    """Yields the text, then what it may stand for without its article and in the singular."""
    yield text
    if (bare := without_article(text)) != text:
        yield bare
    yield from singulars(bare)


def with_article(noun: str) -> str:
    """Puts an article before a noun, as in "an ogre" or "a unicorn"."""
    vowel = re.match(r"(?!uni|ewe|eu|one)[aeiou]|hour", noun, re.IGNORECASE)
    return f"{'an' if vowel else 'a'} {noun}"


def singulars(text: str) -> list[str]:
    """Lists what the text could be the plural of: "wolves" gives "wolve", "wolf" and "wolfe".

    Only a list of names can tell which is right. In "swarms of bats" the first word changes.
    """
    text = tidy(text)
    head, of, rest = text.partition(" of ")
    forms = [stem + of + rest for stem in _stems(head)]
    return [*forms, *_stems(text)] if of else forms


def _stems(text: str) -> list[str]:
    lower = text.lower()
    if lower.endswith(("ss", "'s")):  # "Boss" is no plural of "bos"
        return []
    stems = [
        text[: -len(plural)] + singular
        for plural, singular in _ENDINGS
        if lower.endswith(plural)
        # "Cates" is no plural of "cat".
        and (plural != "es" or re.search(r"(?:[sxzo]|[cs]h)es$", lower))
    ]
    return [stem for stem in stems if len(stem) > 1]
