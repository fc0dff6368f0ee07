"""Holds the body parts, reads the ways that people type them, and says which a creature has."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from rules.bestiary.identify import built_like, entry_of, known_shape
from rules.core.creature import Creature
from rules.core.equipment import split_cell
from rules.core.shapes import SHAPE
from rules.core.tables import read_table
from rules.text.names import by_loose_key, did_you_mean, loose_key, quoted
from rules.text.phrase import Phrase, one_of
from rules.text.plurals import with_article
from rules.text.refusal import Corrections, Refusal

Attack = Literal["melee", "missile"]
LIMB_GONE = "Cannot use limb"
DEAD, INCAPACITATED = "dead", "incapacitated"
_STATES = {
    "Death": DEAD,
    "Incapacitated": INCAPACITATED,
    "Blindness": "{} blind",
    LIMB_GONE: "{} useless",
}
_LONGEST_READ = 200


class Part(NamedTuple):
    """A part of a body. Its `name` has a side where its `kind` has none.

    Without a `percent` it has one level on anyone.
    """

    name: str
    kind: str
    printed: str
    sided: bool
    size: int
    human_levels: int
    percent: int | None
    effect: str
    also_called: tuple[str, ...] = ()

    @property
    def lacks_side(self) -> bool:
        return self.sided and self.name == self.kind

    @property
    def side(self) -> str:
        return self.name.removesuffix(self.kind).strip()

    @property
    def rule(self) -> str:
        return f"{self.printed} at 0 levels: {self.effect}"

    @property
    def once_lost(self) -> str:
        """Says what the loss of its last level does, such as "dead" or "left arm useless"."""
        return _STATES[self.effect].format(self.name)

    @property
    def spellings(self) -> list[str]:
        """Lists its names, as loose keys."""
        return [self.side + loose_key(name) for name in (self.kind, *self.also_called)]

    def levels(self, body_levels: int) -> int:
        return -(-body_levels * self.percent // 100) if self.percent else 1


PRINTED = {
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
LIMBS = {
    row["kind"]: PRINTED[row["counts_as"]]._replace(
        name=row["kind"],
        kind=row["kind"],
        printed=f"{row['kind'].capitalize()}, as {with_article(row['counts_as'])}",
        sided=bool(row["sided"]),
        also_called=split_cell(row["also_called"]),
    )
    for row in read_table(__file__, "limbs.csv")
}
KINDS = dict(sorted((PRINTED | LIMBS).items(), key=lambda pair: pair[1].size))
PARTS = {
    name: kind._replace(name=name)
    for kind in KINDS.values()
    for name in ([f"left {kind.name}", f"right {kind.name}"] if kind.sided else [kind.name])
}
BRAIN, WHOLE_BODY = PARTS["brain"], PARTS["whole body"]

_SPELLINGS = {
    **{key + end: kind for kind in KINDS.values() for key in kind.spellings for end in ("", "s")},
    **{
        spelling: part
        for part in PARTS.values()
        if part.sided
        for key in KINDS[part.kind].spellings
        for side in (part.side, part.side[0])
        for spelling in (side + key, key + side)
    },
    **dict.fromkeys(("througheyetobrain", "througheye", "centerofeye", "centreofeye"), BRAIN),
    **dict.fromkeys(("body", "whole"), WHOLE_BODY),
    "neck": PARTS["throat"],
    "chest": PARTS["torso"],
}
_SIDES = {"left": "left", "l": "left", "right": "right", "r": "right"}
# So that "front left leg" is read as "left front leg".
_SIDE_WITHIN = re.compile(r"(\w+)\W+(left|right|l|r)\b(?=\W+\w)", re.IGNORECASE)
# The table has no row for these. They are only suggested, since it is the GM who rules on them.
_LIES_IN = {
    word: kind
    for kind, words in {
        "leg": "knee kneecap thigh shin calf ankle foot feet heel toe paw hoof hooves talon",
        "arm": "hand wrist elbow shoulder forearm finger",
        "head": "face skull jaw nose ear mouth forehead temple snout muzzle beak horn trunk",
        "torso": "belly stomach gut abdomen back spine rib side groin hip lung flank shell",
        "tail": "sting stinger",
    }.items()
    for word in words.split()
}
# So that a specialty such as "head shots" or "to the heart" names its part.
_FILLER = re.compile(r"\b(?:the|shots?|blows?|strikes?)\b|^\s*(?:to|at)\b", re.IGNORECASE)


def _part_at(side: str, kind: str) -> Part:
    return PARTS.get(f"{side} {kind}") or KINDS[kind]


def part_named(text: str) -> Part | None:
    words = _SIDE_WITHIN.sub(r"\2 \1", _FILLER.sub("", text[:_LONGEST_READ]))
    return PARTS.get(text) or _SPELLINGS.get(loose_key(words))


def find_part(text: str, attack: Attack = "melee", offered: Mapping[str, Part] = PARTS) -> Part:
    """Finds the part, if that kind of attack can aim at it. A refusal names those `offered`."""
    if attack not in ("melee", "missile"):
        raise Refusal("An attack cannot be {}. Use `melee` or `missile`.", quoted(attack))
    part = part_named(text)
    if part is None:
        examples = [name for name in offered if name == "head" or PARTS[name].effect == LIMB_GONE]
        near, usual = _nearest_part(text, offered), one_of(examples or offered)
        raise Refusal("There is no body part {}. {}Use one such as {}.", quoted(text), near, usual)
    if part == BRAIN and attack == "missile":
        raise Refusal(
            "Only melee can aim through the eye. A missile aims at `part:left eye`, and reaches "
            "the brain with 7 or more damage."
        )
    return part


def _nearest_part(text: str, offered: Mapping[str, Part]) -> Phrase:
    """Suggests the part that holds what was named, as a leg holds a knee, or one spelt like it."""
    words = re.findall(r"\w+", text.lower())
    side = next((_SIDES[word] for word in words if word in _SIDES), "")
    kinds = dict.fromkeys(part.kind for part in offered.values())
    for word in reversed(words):
        holder = _LIES_IN.get(word) or _LIES_IN.get(word.removesuffix("s"))
        if holders := [kind for kind in kinds if holder and kind.endswith(holder)]:
            meant = [_part_at(side, kind).name for kind in holders]
            return Phrase("Did you mean {}? ", Corrections(text, meant))
    return did_you_mean(text, by_loose_key([*kinds, *offered]))


def which_side(part: Part, typed: str) -> Refusal:
    sides = Corrections(typed, [f"left {part.kind}", f"right {part.kind}"])
    return Refusal("Which {}? Wounds are kept by side: use {}.", part.kind, sides)


@dataclass(frozen=True)
class Anatomy:
    """A body's kinds of limb, the foremost first, and the parts (or flight) that it lacks."""

    limbs: tuple[str, ...]
    lacks: Collection[str] = ()
    # False where the shape is only a guess, so that any part is taken.
    known: bool = True

    @cached_property
    def parts(self) -> Mapping[str, Part]:
        kinds = (PRINTED.keys() - {"arm", "leg"}).union(self.limbs).difference(self.lacks)
        return {name: part for name, part in PARTS.items() if part.kind in kinds}

    def own(self, part: Part) -> Part:
        """Returns the part by this body's name for it: a horse's arm is its foreleg."""
        if part.kind == "arm":
            return _part_at(part.side, next((kind for kind in self.limbs if kind != "tail"), "arm"))
        behind = part.kind == "leg" and "hind leg" in self.limbs
        return _part_at(part.side, "hind leg") if behind else part


_ROWS = [
    (row, Anatomy(split_cell(row["limbs"]), split_cell(row["lacks"])))
    for row in read_table(__file__, "anatomy.csv")
]
BY_SHAPE = {shape: anatomy for row, anatomy in _ROWS for shape in split_cell(row["shapes"])}
# The bestiary's entries that have other limbs than the shape that they are drawn in.
BY_ENTRY = {name: anatomy for row, anatomy in _ROWS for name in split_cell(row["creatures"])}
_ANY_BIPED, _ANY_BEAST = (replace(BY_SHAPE[shape], known=False) for shape in ("man", "dog"))


def anatomy_of(creature: Creature) -> Anatomy:
    entry = None if SHAPE.of(creature) else entry_of(creature)
    if entry and entry.name in BY_ENTRY:
        return BY_ENTRY[entry.name]
    if shape := known_shape(creature):
        if shape.posture == "thing":
            return BY_SHAPE["orb"]
        # A species may have wings that its general shape lacks.
        own, alike = BY_SHAPE[shape.name], BY_SHAPE[built_like(creature).name]
        if "wing" in alike.limbs and "wing" not in own.limbs:
            return Anatomy((*own.limbs, "wing"), (*own.lacks, *alike.lacks))
        return own
    body = creature.body
    if body.main_dimension not in (None, "height"):
        return _ANY_BEAST
    return BY_SHAPE["man"] if body.height and "height" not in body.estimated else _ANY_BIPED


def is_a_thing(creature: Creature) -> bool:
    """Tells an apple or a door from what can defend itself, as a mimic can."""
    if entry := entry_of(creature):
        return entry.kind == "thing"
    shape = known_shape(creature)
    return shape is not None and shape.posture == "thing"


def part_of(creature: Creature, text: str, attack: Attack = "melee") -> Part:
    """Finds the creature's own part that the text names, which may lack its side."""
    anatomy = anatomy_of(creature)
    part = anatomy.own(find_part(text, attack, anatomy.parts))
    if not anatomy.known or any(own.kind == part.kind for own in anatomy.parts.values()):
        return part
    limbs_first = sorted(anatomy.parts.values(), key=lambda own: own.kind not in anatomy.limbs)
    guessed = Phrase(" If it is no human, set its `shape` with `/character edit`.")
    raise Refusal(
        "{} has no {}. Use {}.{}",
        creature.name or "That body",
        part.name,
        Corrections(text, (own.name for own in limbs_first)),
        guessed if creature.saved and not known_shape(creature) else "",
    )


def suggest_parts(text: str, parts: Iterable[Part], anatomies: Iterable[Anatomy] = ()) -> list[str]:
    """Lists those of the parts that the text begins to name, on any of those bodies."""
    words, named = [loose_key(word) for word in text.split()], part_named(text)
    own = [named, *(anatomy.own(named) for anatomy in anatomies)] if named else []
    meant = {part.name for part in own}
    return [
        part.name
        for part in parts
        if part.name in meant
        or part.kind in meant
        or any(all(word in spelling for word in words) for spelling in part.spellings)
    ]
