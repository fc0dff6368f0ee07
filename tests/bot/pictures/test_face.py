"""Holds that a face shows everything that the looks say."""

import csv
import gc
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import get_args

import pytest
from PIL import ImageChops

from bot.pictures.face import draw_face
from rules import odnd
from rules.core.looks import Age, Build, HairLength, Looks

PLAIN = Looks(sex="male", seed=3)
PEOPLES = "human elf half-elf dwarf hobbit gnome orc half-orc tiefling dragonborn goblin"


def words_of(table: str) -> list[str]:
    lines = Path(odnd.__file__).with_name("looks.csv").read_text(encoding="utf-8").splitlines()
    results = [row["result"] for row in csv.DictReader(lines) if row["table"] == table]
    return "/".join(results).lower().split("/")


CHOICES = {
    "features": [frozenset(), *(frozenset([word]) for word in words_of("features"))],
    "expression": words_of("expression"),
    "people": PEOPLES.split(),
    "sex": ["male", "female", None],
    "age": get_args(Age),
    "build": get_args(Build),
    "hair_length": get_args(HairLength),
    "beard": [False, True],
    "eyes": [(111, 70, 39), (66, 133, 214), (84, 153, 79)],
    "hair": [(111, 70, 39), (28, 26, 28), (242, 240, 234)],
    "skin": [(246, 227, 213), (196, 142, 94), (88, 56, 38)],
    "seed": range(4),
}


@pytest.mark.parametrize("field", CHOICES)
def test_every_choice_looks_different_from_every_other(field):
    faces = {
        choice: draw_face(replace(PLAIN, **{field: choice}), 160).convert("RGB")
        for choice in CHOICES[field]
    }
    for first, second in combinations(faces, 2):
        change = ImageChops.difference(faces[first], faces[second]).convert("L")
        assert sum(change.histogram()[12:]) >= 12, (first, second)


def test_the_same_looks_give_the_same_picture_whatever_was_drawn_between():
    looks = replace(PLAIN, beard=True, features=frozenset({"freckles", "curly hair"}))
    first = draw_face(looks, 80)
    draw_face(replace(looks, seed=4), 80)
    assert draw_face(looks, 80).tobytes() == first.tobytes()
    assert (first.mode, first.size) == ("RGBA", (80, 80))


def test_a_face_leaves_no_image_for_the_collector():
    gc.collect()
    gc.disable()
    try:
        draw_face(PLAIN, 240)
        brushes = [found for found in gc.get_objects() if type(found).__name__ == "Brush"]
    finally:
        gc.enable()
    assert brushes == []
