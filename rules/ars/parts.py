"""The table of body parts, and the ways that people type them."""

import re
from typing import Literal, NamedTuple

from rules.core.tables import read_table
from rules.text.names import by_loose_key, did_you_mean, loose_key, quoted
from rules.text.phrase import Phrase
from rules.text.refusal import Corrections, Refusal

Attack = Literal["melee", "missile"]


class Part(NamedTuple):
    """`name` has a side where `kind` has none. Without a `percent` it has one level on anyone."""

    name: str
    kind: str
    printed: str
    sided: bool
    size: int
    human_levels: int
    percent: int | None
    effect: str

    @property
    def lacks_side(self) -> bool:
        return self.sided and self.name == self.kind

    def levels(self, body_levels: int) -> int:
        return -(-body_levels * self.percent // 100) if self.percent else 1


KINDS = {
    row["kind"]: Part(
        row["kind"],
        row["kind"],
        row["printed"],
        bool(row["sided"]),
        int(row["size"]),
        int(row["levels"]),
        int(row["relative"][:-1]) if row["relative"].endswith("%") else None,
        row["effect"],
    )
    for row in read_table(__file__, "parts.csv")
}
PARTS = {
    name: kind._replace(name=name)
    for kind in KINDS.values()
    for name in ([f"left {kind.name}", f"right {kind.name}"] if kind.sided else [kind.name])
}
BRAIN, WHOLE_BODY = PARTS["brain"], PARTS["whole body"]

_SPELLINGS = {
    **{loose_key(name): part for name, part in (KINDS | PARTS).items()},
    **{f"{kind.name}s": kind for kind in KINDS.values()},
    **{
        spelling: part
        for part in PARTS.values()
        if part.sided
        for side in [part.name.split()[0]]
        for spelling in (side[0] + part.kind, part.kind + side, part.kind + side[0])
    },
    **dict.fromkeys(("througheyetobrain", "througheye", "centerofeye", "centreofeye"), BRAIN),
    **dict.fromkeys(("body", "whole"), WHOLE_BODY),
    "neck": PARTS["throat"],
    "chest": PARTS["torso"],
}
# The table has no row for these. They are only suggested, since it is the GM who rules on them.
_LIES_IN = {
    word: kind
    for kind, words in {
        "leg": "knee kneecap thigh shin calf ankle foot feet heel toe",
        "arm": "hand wrist elbow shoulder forearm finger",
        "head": "face skull jaw nose ear mouth forehead temple",
        "torso": "belly stomach gut abdomen back spine rib side groin hip lung",
    }.items()
    for word in words.split()
}
# So that a specialty such as "head shots" or "to the heart" names its part.
_FILLER = re.compile(r"\b(?:the|shots?|blows?|strikes?)\b|^\s*(?:to|at)\b", re.IGNORECASE)


def part_named(text: str) -> Part | None:
    return PARTS.get(text) or _SPELLINGS.get(loose_key(_FILLER.sub("", text)))


def find_part(text: str, attack: Attack = "melee") -> Part:
    """The part, if that kind of attack can be aimed at it."""
    if attack not in ("melee", "missile"):
        raise Refusal("An attack cannot be {}. Use `melee` or `missile`.", quoted(attack))
    part = part_named(text)
    if part is None:
        raise Refusal(
            "There is no body part {}. {}Use one such as `head`, `left arm` or `right leg`.",
            quoted(text),
            _nearest_part(text),
        )
    if part == BRAIN and attack == "missile":
        raise Refusal(
            "Only melee can aim through the eye. A missile aims at `part:left eye`, and reaches "
            "the brain with 7 or more damage."
        )
    return part


def _nearest_part(text: str) -> Phrase:
    """The part that holds what was named, as a leg holds a knee, or else one spelt like it."""
    words = re.findall(r"\w+", text.lower())
    for word in reversed(words):
        if kind := _LIES_IN.get(word) or _LIES_IN.get(word.removesuffix("s")):
            sided = (part.name for side in words if (part := _SPELLINGS.get(side + kind)))
            return Phrase("Did you mean {}? ", Corrections(text, [next(sided, kind)]))
    return did_you_mean(text, by_loose_key(KINDS | PARTS))


def which_side(part: Part) -> Refusal:
    return Refusal(
        "Which {}? Wounds are kept by side: use {}.",
        part.kind,
        Corrections(part.kind, [f"left {part.kind}", f"right {part.kind}"]),
    )


def suggest_parts(text: str) -> list[str]:
    typed, meant = loose_key(text), part_named(text)
    return [
        name
        for name, part in PARTS.items()
        if typed in loose_key(name) or (meant and meant.name in (name, part.kind))
    ]
