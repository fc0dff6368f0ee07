import io
import random
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, groupby

import pytest
from PIL import Image, ImageChops

from bot.games.ptr.cog import GRID
from bot.pictures.appearance import Appearance
from bot.pictures.canvas import ALARM, FAINT, FIGURES, MUTED, Canvas, blend
from bot.pictures.card import Card, draw_card
from bot.pictures.histogram import binned, histogram
from bot.pictures.lineup import lineup
from bot.pictures.silhouettes import silhouette_of
from bot.pictures.wound_chart import places_on
from rules import Body, Creature, Units, ars, describe
from rules.ars.wounds import WOUNDS, Wound
from rules.core.dice import Roll
from rules.core.finding import Finding
from rules.core.load_rules import CarryLimits, SpeedLimit
from rules.core.looks import Looks
from rules.core.shapes import SHAPES
from rules.games import EVERY_GAME, SYSTEMS
from rules.inventory.weighing import BORROWED_SCALES
from rules.ptr.sizes import CATEGORIES
from rules.queries.figures import figure_of
from rules.rolls import many as bulk

NAMES = [None, "Al", "Éowyn of Rohan", "W" * 80, "Sir " * 19, "竜王", "🐺 Wolf", "Иван", "Nidoran♀"]
NAMES += ["Sir Reginald of the Marches", "Tyrannosaurus"]


def figures(*texts):
    return [figure_of(describe(one) if isinstance(one, str) else one) for one in texts]


def pixels(image, colour):
    """The box around the pixels of exactly that colour."""
    difference = ImageChops.difference(image, Image.new("RGB", image.size, colour))
    red, green, blue = difference.split()
    apart = ImageChops.lighter(red, ImageChops.lighter(green, blue))
    return apart.point(lambda value: 255 * (value == 0)).getbbox()


def grounds(canvas):
    """The y of each line that a row stands on."""
    across = range(300, 800, 50)
    ys = range(canvas.image.height)
    lines = {y for y in ys if all(canvas.image.getpixel((x, y)) == MUTED for x in across)}
    return sorted(y for y in lines if y - 1 not in lines)


def staged(*texts, units=Units.METRIC):
    """The picture above the ground line, and each figure's width and height in it."""
    canvas = lineup(figures(*texts), units)
    ground = grounds(canvas)[0]
    stage = canvas.image.crop((0, 0, canvas.image.width, ground))
    boxes = [pixels(stage, colour) for colour in FIGURES[: len(texts)]]
    return canvas, ground, boxes


def assert_labels_inside_and_apart(canvas):
    width, height = canvas.image.size
    for text, box in canvas.labels:
        assert box.left >= 0 and box.top >= 0 and box.right <= width and box.bottom <= height, text
    for (one, a), (other, b) in combinations(canvas.labels, 2):
        apart = a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top
        assert apart, (one, other)


@pytest.mark.parametrize("way", ["tall", "shoulder"])
def test_twice_the_height_is_twice_the_pixels_on_one_ground_line(way):
    _, ground, (small, large) = staged(f"1 m {way}", f"2 m {way}")
    assert ground - large[1] == pytest.approx(2 * (ground - small[1]), abs=4)
    assert small[3] == pytest.approx(ground, abs=1) == large[3]


def shaped(shape, **sizes):
    body = Body(**{name: Fraction(size) for name, size in sizes.items()})
    return Creature(None, body, {"shape": shape})


def pixels_to_a_metre(canvas):
    """Read off the ruler's labels."""
    middles = {text: (box.top + box.bottom) / 2 for text, box in canvas.labels if box.right < 120}
    if "100 cm" in middles:
        return middles["0"] - middles["100 cm"]
    return (middles["0"] - middles["2 m"]) / 2


@pytest.mark.parametrize("shape", ["man", "woman", "stocky", "crate", "barrel", "pyramid"])
def test_a_height_meets_the_ruler(shape):
    canvas, ground, (box, _) = staged(shaped(shape, height="1.5"), "2 m")
    assert ground - box[1] == pytest.approx(1.5 * pixels_to_a_metre(canvas), rel=0.025)


@pytest.mark.parametrize(
    ("shape", "body"), [("fish", 0.85), ("whale", 0.85), ("car", 1), ("chest", 1), ("bus", 1)]
)
def test_a_length_meets_the_ruler_and_has_a_bar(shape, body):
    canvas, ground, (box, _) = staged(shaped(shape, length=2), "2 m")
    expected = 2 * pixels_to_a_metre(canvas)
    assert box[2] - box[0] == pytest.approx(expected / body, rel=0.04)
    bar = pixels(canvas.image.crop((0, ground + 4, 960, ground + 20)), blend(FIGURES[0], 0.75))
    assert bar[2] - bar[0] == pytest.approx(expected, rel=0.015)


@pytest.mark.parametrize("shape", ["dog", "horse", "cattle", "bear"])
def test_a_shoulder_meets_the_ruler_and_has_a_line(shape):
    canvas, ground, (box, _) = staged(shaped(shape, shoulder=1), "2 m")
    metre = pixels_to_a_metre(canvas)
    before_it = canvas.image.crop((box[0] - 8, 0, box[0] - 3, ground))
    assert ground - pixels(before_it, blend(FIGURES[0], 0.6))[3] == pytest.approx(metre, abs=3)
    middle = (box[0] + box[2]) // 2
    back = pixels(canvas.image.crop((middle, 0, middle + 14, ground)), FIGURES[0])[1]
    assert ground - back == pytest.approx(metre, rel=0.1)


def test_two_lengths_are_both_met_within_reason():
    canvas, ground, (box, _) = staged(shaped("crate", height=1, length="1.6"), "2 m")
    metre = pixels_to_a_metre(canvas)
    assert (box[2] - box[0], ground - box[1]) == pytest.approx((1.6 * metre, metre), rel=0.03)
    _, ground, (box, _) = staged(shaped("crate", height=1, length=50), "2 m")
    assert box[2] - box[0] < 2.1 * (ground - box[1])


def test_a_thing_has_no_build():
    _, _, boxes = staged(*(shaped("barrel", height=1, weight=kg) for kg in (20, 2000)))
    light, heavy = (box[2] - box[0] for box in boxes)
    assert light == pytest.approx(heavy, abs=1)


def test_every_row_has_the_same_scale():
    canvas = lineup(figures(*["2 m"] * 12), Units.METRIC)
    tops = [pixels(canvas.image, colour)[1] for colour in (FIGURES[0], FIGURES[11])]
    first, *_, last = grounds(canvas)
    assert last > first and first - tops[0] == pytest.approx(last - tops[1], abs=1)


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_has_a_wound_chart(shape):
    creature = WOUNDS.put(shaped(shape, weight=100_000), {"left leg": Wound(1, 1)})
    parts, figure = ars.SYSTEM.wounds.injuries(creature)[0], figure_of(creature)
    canvas = draw_card(Card(figure, parts=parts), Units.METRIC)
    assert_labels_inside_and_apart(canvas)
    assert {name.capitalize() for name in parts} - {text for text, _ in canvas.labels} == {
        "Whole body"
    }


def test_a_snake_lists_only_the_limb_that_is_wounded():
    snake = WOUNDS.put(shaped("snake", length=5, weight=40), {"left leg": Wound(1, 1)})
    canvas = draw_card(
        Card(figure_of(snake), parts=ars.SYSTEM.wounds.injuries(snake)[0]), Units.METRIC
    )
    limbs = [text for text, _ in canvas.labels if text.endswith((" arm", " leg"))]
    assert limbs == ["Left leg"]


def test_a_left_arm_is_on_the_readers_right_from_the_front_and_the_far_one_from_the_side():
    man = places_on(silhouette_of(figure_of(shaped("man", height=2))))
    assert man["left arm"][0] > man["head"][0] > man["right arm"][0]
    wolf = silhouette_of(figure_of(shaped("dog", shoulder=1)))
    assert places_on(wolf)["left arm"] == wolf.marks["far_arm"]


@pytest.mark.parametrize(
    ("units", "size", "mark"), [("metric", "100 cm", "100 cm"), ("imperial", "4 ft", "4'")]
)
def test_a_figure_reaches_its_mark_on_the_ruler(units, size, mark):
    canvas, _, (figure, _) = staged(size, "2 m", units=Units(units))
    label = next(box for text, box in canvas.labels if text == mark)
    assert (label.top + label.bottom) / 2 == pytest.approx(figure[1], abs=4)


def test_breadth_follows_weight():
    _, _, boxes = staged("170cm 45kg", "170cm 75kg", "170cm 200kg")
    slim, usual, stout = (box[2] - box[0] for box in boxes)
    assert slim < usual * 0.9 and stout > usual * 1.3


def test_what_is_too_small_to_see_gets_a_lens():
    canvas, _, (insect, _) = staged("5 cm", "54 m")
    assert insect[3] - insect[1] > 40
    assert sum(text.startswith("×") for text, _ in canvas.labels) == 1


@pytest.mark.parametrize("name", ["竜王", "🐺", "شبح", "W" * 80])
def test_a_name_that_cannot_be_drawn_whole_becomes_a_number(name):
    named = figure_of(replace(describe("2 m"), name=name))
    texts = [text for text, _ in lineup([*figures("bear"), named], Units.METRIC).labels]
    assert "Figure 2" in texts and not any(name[:2] in text for text in texts)


@pytest.mark.parametrize(
    "name", ["Wolf 🐺", "⚔️Wolf⚔️", "🧙‍♀️ Wolf", "Wolf 👍🏽🇳🇴", "1️⃣ Wolf", "Wolf <:howl:123>"]
)
def test_a_name_is_drawn_without_its_emoji(name):
    named = figure_of(replace(describe("2 m"), name=name))
    assert "Wolf" in dict(lineup([*figures("bear"), named], Units.METRIC).labels)


SKIN, MAGENTA = (1, 200, 201), (250, 0, 250)


def art(width, height):
    Image.new("RGBA", (width, height), MAGENTA).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def beside_two_metres(creature, appearance):
    """Return the picture, the ground's y, and the pixels to a metre."""
    canvas = lineup(figures(creature, "2 m"), Units.METRIC, appearances=[appearance, Appearance()])
    ground = grounds(canvas)[0]
    return canvas.image, ground, (ground - pixels(canvas.image, FIGURES[1])[1]) / 2


@pytest.mark.parametrize("armor", [None, "leather", "chain", "plate"])
@pytest.mark.parametrize("shape", ["man", "woman", "stocky", "halfling", "orc", "robed"])
def test_a_person_is_clothed_from_the_hands_down_and_keeps_its_height(shape, armor):
    looks = Looks(skin=SKIN, hair_length="bald", sex="female" if shape == "woman" else "male")
    image, ground, metre = beside_two_metres(shaped(shape, height="1.5"), Appearance(looks, armor))
    _, crown, _, fingertips = pixels(image, SKIN)
    assert ground - crown == pytest.approx(1.5 * metre, abs=4)
    assert ground - fingertips > 0.5 * metre


def test_each_armour_is_drawn_differently():
    suits = (Appearance(Looks(), armor) for armor in (None, "leather", "chain", "plate"))
    assert len({beside_two_metres("170 cm", suit)[0].tobytes() for suit in suits}) == 4


def test_trimmed_art_stands_at_its_height_in_its_own_proportions():
    image, ground, metre = beside_two_metres("150 cm", Appearance(cutout=art(100, 300)))
    left, top, right, bottom = pixels(image, MAGENTA)
    expected = (0.5 * metre, 1.5 * metre, ground)
    assert (right - left, bottom - top, bottom) == pytest.approx(expected, abs=2)


def test_a_portrait_takes_the_place_of_the_face():
    card = Card(figures("170 cm")[0], Appearance(Looks(skin=SKIN), portrait=art(300, 700)))
    image = draw_card(card, Units.METRIC).image
    left, top, right, bottom = pixels(image, MAGENTA)
    assert right - left == bottom - top and pixels(image, SKIN)[0] > right


def carrying(kilograms):
    limits = [SpeedLimit(Finding("Limit", Fraction(most))) for most in (20, 40)]
    return CarryLimits(BORROWED_SCALES, [Finding("Gear", Fraction(kilograms))], limits)


@pytest.mark.parametrize(
    ("kilograms", "colour", "share"),
    [(10, FIGURES[8], 0.25), (30, FIGURES[1], 0.75), (50, ALARM, 1)],
)
def test_the_bar_is_the_loads_share_of_the_limit(kilograms, colour, share):
    canvas = draw_card(Card(figures("170 cm")[0], load=carrying(kilograms)), Units.METRIC)
    foot = canvas.image.crop((0, canvas.image.height - 55, 960, canvas.image.height))
    left, _, right, _ = pixels(foot, colour)
    whole = (pixels(foot, FAINT) or (0, 0, right))[2] - left
    assert (right - left) / whole == pytest.approx(share, abs=0.01)
    assert f"{kilograms} kg of 40 kg" in dict(canvas.labels)


@pytest.mark.parametrize("seed", range(24))
def test_a_cards_labels_lie_inside_the_frame_and_apart(seed):
    chance = random.Random(seed)
    figure = random_figure(chance, *chance.choice([(-4, 5), (0, 0.4)]))
    appearance = Appearance(portrait=art(9, 9) if seed % 2 else None)
    words = " ".join(filter(None, chance.choices(NAMES, k=seed)))
    card = Card(
        figure, appearance, words, words, carrying(10**seed % 9973), chance.choice(NAMES) or ""
    )
    assert_labels_inside_and_apart(draw_card(card, chance.choice(list(Units))))


def random_figure(chance, lowest, highest):
    metres = Fraction(10 ** chance.uniform(lowest, highest))
    sizes = dict.fromkeys(
        chance.sample(["height", "length", "shoulder"], chance.choice([1, 1, 2])), metres
    )
    if chance.random() < 0.8:
        kilograms = float(metres) ** 3 * 10 ** chance.uniform(-1, 3)
        sizes["weight"] = Fraction(min(max(kilograms, 1e-6), 1e9))
    estimated = frozenset(one for one in sizes if chance.random() < 0.2)
    shape = {"shape": chance.choice(list(SHAPES))}
    return figure_of(Creature(chance.choice(NAMES), Body(**sizes, estimated=estimated), shape))


@pytest.mark.parametrize("seed", range(80))
def test_labels_lie_inside_the_frame_and_apart(seed):
    chance = random.Random(seed)
    sizes = chance.choice([(-4, 5), (-1.3, 1.8), (0.1, 0.3), (-4, -3), (4, 5)])
    cast = [
        random_figure(chance, *sizes) for _ in range(chance.choice([2, 3, 4, 6, 7, 12, 12, 12]))
    ]
    canvas = lineup(cast, chance.choice(list(Units)), chance.choice(SYSTEMS[:3]))
    assert_labels_inside_and_apart(canvas)
    assert len(canvas.png()) < 150_000
    texts = " ".join(text for text, _ in canvas.labels)
    assert len(cast) == sum(pixels(canvas.image, colour) is not None for colour in FIGURES), texts


@pytest.mark.parametrize(
    ("who", "part"),
    [("normal human", "left arm"), ("wolf", "left foreleg"), ("lesser dragon", "right wing")],
)
def test_a_wound_chart_gives_every_part_in_words(who, part):
    wounded = ars.hit(describe(who), 5, part=part).creature
    parts = ars.SYSTEM.wounds.injuries(wounded)[0]
    canvas = draw_card(Card(figure_of(wounded), parts=parts), Units.BOTH)
    assert_labels_inside_and_apart(canvas)
    texts = [text for text, _ in canvas.labels]
    assert {name.capitalize() for name in parts} - set(texts) == {"Whole body"}
    levels = parts[part].levels
    assert texts[texts.index(part.capitalize()) + 1] == f"{levels - 1}/{levels}"


def test_tokens_are_to_scale_for_every_pair(monkeypatch):
    monkeypatch.setattr(Canvas, "png", lambda canvas: canvas)
    for first, second in [(a, b) for a in CATEGORIES[::2] for b in CATEGORIES[1::3]]:
        canvas = GRID.draw([("W" * 80, first.name), (None, second.name)], Units.BOTH)
        assert_labels_inside_and_apart(canvas)
    medium, huge = CATEGORIES[3], CATEGORIES[5]
    canvas = GRID.draw([("A", medium.name), ("B", huge.name)], Units.METRIC)
    y = next(box for text, box in canvas.labels if text == "1").bottom + 3
    row = [canvas.image.getpixel((x, y)) for x in range(canvas.image.width)]
    small, large = (
        max(len(list(run)) for one, run in groupby(row) if one == colour) for colour in FIGURES[:2]
    )
    assert large == pytest.approx(3 * small, abs=8)


@pytest.mark.parametrize("units", list(Units))
@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("odnd", {}),
        ("odnd", {"size": "12", "sex": "male", "build": "light"}),
        ("trainer", {"height": "1 km"}),
        ("pokemon", {"species": "Joltik"}),
        ("pokemon", {"species": "Gastly", "height": "1 mm"}),
    ],
)
def test_a_histogram_counts_every_roll(kind, options, units):
    roll = Roll(kind, "seed", options, count=40)
    spread = bulk.spread_of(roll, EVERY_GAME)
    values = [one.creature.body[spread.dimension] for one in bulk.perform_each(roll, EVERY_GAME)]
    _, rolled, expected = binned(values, spread)
    assert sum(rolled) == 40 and sum(expected) == pytest.approx(40, abs=0.1)
    assert_labels_inside_and_apart(histogram(values, spread, units))
