import pytest
from PIL import Image, ImageDraw

from bot.pictures.drawings import FOLDER, drawing_of
from rules.core.shapes import SHAPES


def test_the_shapes_and_the_drawings_are_the_same_set():
    assert {file.stem.replace("-", " ") for file in FOLDER.glob("*.toml")} == set(SHAPES)


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_a_drawing_has_its_shapes_proportions(shape):
    spans = drawing_of(shape.name, float(shape.body_share)).spans
    # An upright body's length is its height, which says nothing of its width.
    upright = shape.posture == "upright" and shape.length == 1
    for dimension in ["height"] if upright else ["height", "length"]:
        drawn = spans[dimension] / spans[shape.measure]
        assert drawn == pytest.approx(float(shape.proportion(dimension)), rel=0.12), dimension


@pytest.mark.parametrize("name", SHAPES)
def test_marks_lie_on_the_body(name):
    drawing = drawing_of(name)
    for mark, (x, y) in drawing.marks.items():
        near = Image.new("1", (3, 3))
        for outline, shade, _ in drawing.parts:
            if shade:
                ImageDraw.Draw(near).polygon([(a - x + 1, b - y + 1) for a, b in outline], 1)
        assert near.getbbox(), mark
    assert SHAPES[name].posture == "thing" or "torso" in drawing.marks
