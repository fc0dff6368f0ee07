"""Turns looks into the numbers and colours that a face is painted from."""

import tomllib
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from bot.pictures.canvas import Colour, blend
from rules.core.looks import Looks

T = TypeVar("T")

WHITE: Colour = (255, 252, 245)


@cache
def table(name: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / f"{name}.toml").read_text(encoding="utf-8"))


def _rgb(text: str) -> Colour:
    red, green, blue = bytes.fromhex(text)
    return red, green, blue


def _times(colour: Colour, *shares: float) -> Colour:
    red, green, blue = (min(255, round(c * s)) for c, s in zip(colour, shares, strict=True))
    return red, green, blue


class Sitter(defaultdict[str, float]):
    """Maps each dial of one face to how far it is turned. traits.toml says what each does."""

    def __init__(self, looks: Looks) -> None:
        super().__init__(float)
        self.looks = looks
        traits = table("traits")
        self.people: dict[str, Any] = traits["peoples"].get(looks.people, {})
        chance = self.chance("dials")
        for dials in (
            {dial: chance.uniform(-reach, reach) for dial, reach in traits["chance"].items()},
            traits["sexes"].get(looks.sex, {}),
            traits["ages"].get(looks.age, {}),
            traits["builds"].get(looks.build, {}),
            traits["expressions"].get(looks.expression, {}),
            self.people.get("dials", {}),
            *(traits["features"].get(feature, {}) for feature in sorted(looks.features)),
        ):
            for dial, turn in dials.items():
                self[dial] += turn
        self.palette = self._palette()

    def chance(self, topic: str) -> Random:
        """Returns dice for one topic, so that a change of beard does not change the clothes."""
        return Random(f"{self.looks.seed} {topic}")

    def pick(self, topic: str, choices: Sequence[T]) -> T:
        return choices[int(self.chance(topic).random() * len(choices))]

    def _palette(self) -> dict[str, Colour]:
        colours = table("traits")["colours"]
        skin, hair, iris = self.looks.skin, self.looks.hair, self.looks.eyes
        cloth, trim, ground = map(_rgb, self.pick("colours", colours["outfits"]))
        hair = blend((30, 26, 32), 0.12, _times(hair, 1.05, 1.05, 1.05))
        # Dark skin is modelled by its highlights, as pale skin is by its shadows.
        gloss = 1 + 0.7 * (1 - skin[0] / 255)
        # Brows must show even where hair and skin are of one tone.
        brow = _times(hair, 0.72, 0.66, 0.66)
        if abs(sum(brow) - sum(skin)) < 130:
            brow = _times(hair, 0.45, 0.4, 0.4) if sum(hair) < sum(skin) + 200 else hair
        rose = blend((190, 96, 104), 0.25, _times(skin, 0.9, 0.62, 0.66))
        lip = blend(rose, 0.7 + 0.35 * self["rouge"], skin)
        return {name: _rgb(text) for name, text in colours["fixed"].items()} | {
            "skin": skin,
            "shade": _times(skin, 0.74, 0.6, 0.6),
            "line": _times(skin, 0.46, 0.33, 0.33),
            "lash": blend(_times(skin, 0.2, 0.14, 0.14), 0.7, (14, 8, 10)),
            "light": blend((255, 236, 214), 0.2, _times(skin, gloss, gloss, gloss)),
            "blush": _times(skin, 1.12, 0.68, 0.7),
            "lip": lip,
            "lip-shade": _times(lip, 0.82, 0.76, 0.78),
            "eye-white": blend(_rgb(colours["fixed"]["white"]), 0.9, skin),
            "iris": iris,
            "iris-dark": _times(iris, 0.35, 0.35, 0.4),
            "iris-light": blend(WHITE, 0.12, _times(iris, 1.35, 1.35, 1.3)),
            "brow": brow,
            "hair": hair,
            "hair-shade": _times(hair, 0.7, 0.64, 0.64),
            "hair-line": _times(hair, 0.46, 0.4, 0.4),
            "hair-light": blend(WHITE, 0.2, _times(hair, 1.25, 1.22, 1.2)),
            "cloth": cloth,
            "cloth-shade": _times(cloth, 0.55, 0.55, 0.62),
            "cloth-light": blend(WHITE, 0.2, cloth),
            "trim": trim,
            "ground": ground,
            "halo": blend(WHITE, 0.28, ground),
            "glow": blend(WHITE, 0.45, ground),
        }
