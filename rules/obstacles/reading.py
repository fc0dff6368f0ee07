"""Reads an obstacle, such as `2ft tunnel`: a name from obstacles.csv, and figures with labels."""

import re
from fractions import Fraction
from typing import Any

from rules.core.equipment import split_cell
from rules.core.tables import read_table
from rules.obstacles.passage import Obstacle
from rules.text.names import by_loose_key, closest, quoted
from rules.text.refusal import Corrections, Refusal
from rules.units import FOOT, Estimate, Kind, Measurement
from rules.units.quantity import read_quantity
from rules.units.tokens import Misreading, Tokens, is_number

_ROWS: list[dict[str, Any]] = read_table(__file__, "obstacles.csv")
_NAMED = [(name, row) for row in _ROWS for name in (row["name"], *split_cell(row["also_called"]))]
EXAMPLES = ("2ft tunnel", "door", "10ft ledge", "15ft chasm", "4ft ford", "400lb bridge")
_LABELS = {
    **dict.fromkeys(("wide", "width", "across", "broad", "apart"), "width"),
    **dict.fromkeys(("high", "height", "tall", "up"), "height"),
    **dict.fromkeys(("deep", "depth"), "depth"),
    **dict.fromkeys(("long", "length"), "length"),
}
# For each kind, the measure that it needs and the figures to offer if none was typed.
_NEEDS = {
    "opening": ("width", ("1ft", "2ft", "3ft", "5ft")),
    "height": ("height", ("8ft", "10ft", "15ft", "20ft")),
    "gap": ("width", ("5ft", "10ft", "15ft", "20ft")),
    "water": ("depth", ("2ft", "3ft", "4ft", "6ft")),
    "weight": ("weight", ("200lb", "400lb", "1000lb")),
    "trigger": ("weight", ("20lb", "50lb", "100lb")),
}
# One figure is only the width of what is usually this many times as high as wide, such as bars.
_SLOT = 5
_PREPOSITION = re.compile(
    r" (?:over|across|in|of|with|under|to|on|between|from|through|above|below|behind|into|at) "
)
# The first figure of `3 by 5 ft` takes the unit of the second.
_SHARED_UNIT = re.compile(r"(?<![\d.'])([\d.]+)( ?(?:x|by) ?[\d.]+[ -]?(ft|f[eo]+t|in|c?m|'|\"))")


def obstacles_like(text: str) -> list[str]:
    """Completes the name that the text ends in, and keeps what was typed before it."""
    if not text.strip():
        return list(EXAMPLES)
    before, _, start = text.lower().rpartition(" ")
    if start[:1].isdigit():
        before, start = text, ""
    names = [
        name for name, row in _NAMED if name.startswith(start) and (start or name == row["name"])
    ]
    names.sort(key=lambda name: not any(example.endswith(name) for example in EXAMPLES))
    as_typed = [text.strip()] * any(map(str.isdigit, text))
    return list(dict.fromkeys([*as_typed, *(f"{before} {name}".strip() for name in names)]))


def read_obstacle(text: str) -> Obstacle:
    """Reads an obstacle. Raises `Refusal`, with corrections, if it lacks a kind or a figure."""
    figures, words = _figures_and_words(text)
    typed = {figure.value: figure for _, figure in figures}
    given = {label: figure.value for label, figure in figures if label}
    bare = [figure.value for label, figure in figures if not label]
    named = [
        (found.start(), -len(name), name, row)
        for name, row in _NAMED
        if (found := re.search(rf"\b{name}(?:e?s)?\b", words))
        if "weight" not in given or _NEEDS[row["kind"]][0] == "weight"
    ]
    # Of names that overlap, the longer counts. Of the rest, the last does: a sewer tunnel.
    if "depth" in given and not bare:
        named = [hit for hit in named if hit[3]["kind"] == "water"] or named
    head = _PREPOSITION.split(words)[0]
    named.sort(key=lambda hit: (hit[0] > len(head), hit[1] - hit[0], hit[1]))
    two_sides = len(bare) + len(given.keys() & {"width", "height"}) == 2
    name, row = named[0][2:] if named else ("opening", _ROWS[0])
    if name == "gap" and two_sides:
        row = _ROWS[0]
    sizes = [*bare, *given.values()]
    if not (named or two_sides) or (name == "gap" and len(sizes) == 1 and sizes[0] < 3 * FOOT):
        raise _which_kind(text, [figure for _, figure in figures], words)
    kind = row["kind"]
    if len(sizes) == 1:  # a deep pit is climbed out of, and a high window is reached
        if (kind == "gap" and "depth" in given) or ("height" in given and "up" in words.split()):
            return Obstacle("height", name, height=sizes[0], typed=typed)
        if kind == "gap" and not bare and "height" not in given:
            return Obstacle(kind, name, width=sizes[0], typed=typed)
    if len(bare) > 1 + (kind == "opening") or len(sizes) < len(figures):
        problem = "{} has too many figures. Label each, as in `3ft wide 5ft high`."
        raise Refusal(problem, quoted(text))
    if kind == "opening" and (sides := _sides(row, given, bare)):
        return Obstacle(kind, name, sides[0], sides[1], typed=typed)
    measure, usual = _NEEDS[kind]
    if value := given.get(measure) or (bare[0] if bare and measure != "weight" else None):
        return Obstacle(kind, name, typed=typed, **{measure: value})
    offered = Corrections(text, [f"{figure} {name}" for figure in usual])
    what = "weight limit" if measure == "weight" else measure
    raise Refusal("{} needs a {}. Type one, such as {}.", quoted(text), what, offered)


def _sides(row: dict[str, str], given: dict[str, Fraction], bare: list[Fraction]) -> list[Fraction]:
    """Gives an opening's width and height, from the figures and then from what is usual."""
    sides = ("width", "height")
    usual = {side: Estimate(row[f"{side}_ft"]) * FOOT for side in sides if row[f"{side}_ft"]}
    typed = {side: given[side] for side in sides if side in given}
    is_a_slot = len(usual) == 2 and usual["height"] > _SLOT * usual["width"]
    if len(bare) == 1 and not typed and len(usual) != 1 and not is_a_slot:
        bare = bare * 2
    if len(usual) == 2:
        bare = sorted(bare)  # a door is taller than it is wide, whichever figure comes first
    unknown = sorted((side for side in sides if side not in typed), key=usual.__contains__)
    typed |= zip(unknown, bare, strict=False)
    if not typed and len(usual) < 2:
        return []
    known = {**usual, **typed}
    return [known.get(side) or max(typed.values()) for side in sides]


def _figures_and_words(text: str) -> tuple[list[tuple[str | None, Measurement]], str]:
    """Splits the text into its figures, each with any label, and its other words."""
    figures, others, at, tokens = [], [], 0, Tokens("")
    try:
        tokens = Tokens(_SHARED_UNIT.sub(r"\1\3 \2", Tokens(text).text()))
        words = tokens.words
        first = next((word for word in words if word in _LABELS or is_number(word)), "")
        labels_lead = first in ("width", "height", "depth", "length")
        while words[at]:
            if not is_number(words[at]):
                others.append(words[at])
                at += 1
                continue
            figure, at = read_quantity(tokens, at, None)
            beside = others[::-1] if labels_lead else words[at : at + 2]
            label = _LABELS.get(next((w for w in beside if w not in ("-", ":", "in")), ""))
            figures.append(("weight" if figure.kind is Kind.WEIGHT else label, figure))
    except Misreading as misreading:
        cause, after, units = misreading, tokens.words[at + 1], ["ft", "m", "lb", "kg"]
        if after in ("by", "x"):
            at, units = at + 2, ["ft", "m"]
        if any(after in (*name.split(), *_LABELS, "by", "x") for name, _ in _NAMED):
            fixes = [tokens.words[at] + unit for unit in units]
            cause = Misreading("has no unit", fixes, (at, at + 1))
        texts = tokens.with_whole_corrections(cause).corrections if cause.span else ()
        offered = Corrections(text, texts or EXAMPLES)
        raise Refusal("{} {}. Try {}.", quoted(text), cause.problem, offered) from None
    return figures, " ".join(word for word in others if word.isalpha())


def _which_kind(text: str, figures: list[Measurement], words: str) -> Refusal:
    near = closest(words, by_loose_key(name for name, _ in _NAMED), strict=True)
    meant = near or list(EXAMPLES)
    if figures:
        weights = [figure for figure in figures if figure.kind is Kind.WEIGHT]
        kinds = ["bridge", "pressure plate"] if weights else ["opening", "ledge", "chasm", "ford"]
        slips = [name for name in near[:1] if name not in words]
        figure = (weights or figures)[0].typed.replace("'0\"", "ft")
        meant = [f"{figure} {name}" for name in dict.fromkeys(slips + kinds)]
    return Refusal("{} is which kind of obstacle: {}?", quoted(text), Corrections(text, meant))
