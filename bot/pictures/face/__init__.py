"""Draws a head and shoulders from a character's looks."""

from functools import cache

from PIL import Image, ImageDraw

from bot.pictures.curves import Outline, Point, curve, loop, oval, tapered
from bot.pictures.face.brush import Brush
from bot.pictures.face.hair import cut_of, paint_hair
from bot.pictures.face.sitter import Sitter, table
from rules.core.looks import Looks

_SIDES = (-1, 1)
_MOUTH_Y = 63.6


def draw_face(looks: Looks, size: int) -> Image.Image:
    """Returns a head and shoulders, square and RGBA, on a backdrop that reads on any theme."""
    # Pillow's shapes have hard edges, so a face is painted twice as large and then reduced.
    sitter = Sitter(looks)
    brush, cut = Brush(sitter, 2 * size), cut_of(sitter)
    paint_hair(brush, cut.get("behind", []), "hair-shade")
    brush.pose = brush.on_body
    brush.paint("body")
    brush.paint(sitter.pick("clothes", table("traits")["clothes"]))
    brush.pose = brush.on_scalp
    paint_hair(brush, cut.get("beside", []))

    brush.pose = brush.on_skull
    brush.paint("crest", sitter["snout"])
    for side in _SIDES:
        _ear(brush, sitter, side)
    brush.paint("angular-head" if sitter["sharp"] > 0 else "head")
    brush.paint("modelling")
    for dial in ("rosy", "sharp", "cheekbones", "lined", "aged", "knit", "scales"):
        brush.paint(dial, sitter[dial])
    _freckles(brush, sitter)
    if looks.beard and not sitter["snout"]:
        beard = sitter.pick("beard", sitter.people.get("beards", table("hair")["beards"]))
        brush.paint("stubble")
        paint_hair(brush, beard, beard=True)
        brush.paint("beard-rings", "forked" in beard)

    brush.pose = brush.on_face
    for side in _SIDES:
        _eye(brush, sitter, side)
        _brow(brush, sitter, side)
    if sitter["snout"]:
        _snout(brush, sitter)
    else:
        paint_hair(brush, ["moustache"] * looks.beard, beard=True)
        _mouth(brush, sitter)
        long = 1 + 0.24 * sitter["nose-size"]
        wide, base = long * (1 + 0.27 * sitter["nose-width"]), 56.6 + sitter["nose-size"]
        brush.paint("nose", move=lambda x, y: (x * wide, base + y * long))
    scarred_side = sitter.pick("scar", _SIDES)
    brush.paint("scar", sitter["scar"], lambda x, y: (x * scarred_side, y))

    brush.pose = brush.on_skull
    paint_hair(brush, cut.get("over", []))
    brush.paint(sitter.pick("horns", ("horns", "ram-horns")), sitter["horns"])
    del brush.pose  # a cycle, which would keep a megabyte of paint until the collector ran
    picture = brush.image.reduce(2)
    picture.putalpha(_tile(size))
    return picture


@cache
def _tile(size: int) -> Image.Image:
    mask = Image.new("L", (3 * size, 3 * size))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, 3 * size - 1, 3 * size - 1), size * 0.27, 255)
    return mask.reduce(3)


def _eye(brush: Brush, sitter: Sitter, side: int) -> None:
    size = 1 + 0.2 * sitter["eye-size"]
    middle = side * (9.2 + 1.5 * sitter["eye-gap"] + 0.7 * sitter["width"])

    def placed(*points: Point) -> Outline:
        return [(middle + side * x * size, 45.8 + y * size) for x, y in points]

    top = -2.35 - 0.85 * sitter["eye-round"] + 0.95 * sitter["lids"]
    low = 1.9 + 0.6 * sitter["eye-round"] - 0.9 * sitter["squint"]
    half, glare, fold = 4.5 - 0.35 * sitter["eye-round"], sitter["glare"], sitter["fold"]
    inner, outer = (-half, 0.6), (half, -0.2 - 0.3 * fold)
    lid = [inner, (-2.1, top * 0.85 + 0.7 * glare), (1.6, top * 0.98), outer]
    under = [outer, (2, low * 0.85), (-1.4, low * 0.95), inner]
    brush.fill(oval(middle, 44.6, 5.6 * size, 3.4 * size), "shade", 0.42 - 0.25 * fold, 1)
    brush.fill(loop(placed(*lid, *under[1:3]), (0, 3)), "eye-white", name="eye")
    x, y = middle + 1.3 * sitter["gaze"], 45.55 - 0.7 * sitter["gaze-up"]
    wide, tall = (0.45, 1.8) if sitter["slit"] else (1.0, 1.0)
    for colour, down, across, up in (
        ("iris-dark", 0.0, 2.4, 2.4),
        ("iris", 0.05, 2.05, 2.05),
        ("iris-light", 1.0, 1.4, 0.9),
        ("pupil", 0.0, wide, tall),
    ):
        brush.fill(oval(x, y + down * size, across * size, up * size)[::2], colour, within="eye")
    brush.fill(tapered(curve(placed(*lid)), 2.2), "lash", 0.25, within="eye")
    brush.fill(oval(x - 0.8 * size, y - 0.6 * size, 0.5, 0.5)[::4], "white", within="eye")
    lashes = sitter["lashes"]
    flick = (half + 0.6 + 0.8 * lashes, outer[1] + 0.3 - 1.1 * lashes)
    brush.line(placed(*lid, flick), "lash", 0.8 + 0.35 * lashes)
    brush.line(placed(*under), "line", 0.32, 0.75)
    if fold:
        # The lid is smooth, and its skin runs down over the eye's inner corner.
        hood = placed((0.5, top - 0.5), (-2.5, top * 0.8 - 0.2), (-4, -0.1), (-4.6, 1.9))
        brush.fill(hood + placed((-5.4, 0.6), (-4, top)), "skin", 0.9, 0.2)
        brush.line(hood, "lash", 0.5)
    else:
        crease = min(top - 1.2, -3.1)
        arc = placed((-half, -1), (-2, crease + 0.2 + glare), (1.8, crease), (half + 0.4, -1.5))
        brush.line(arc, "line", 0.36, 0.6)


def _brow(brush: Brush, sitter: Sitter, side: int) -> None:
    raised = sitter["brows"] + side * sitter["one-brow"] + 0.5 * sitter["eye-size"]
    knit, sweep = sitter["knit"], sitter["brow-sweep"]
    x, y = 3.6 + 1.2 * sitter["eye-gap"] + 0.5 * sitter["width"], 39.9 - 1.2 * raised
    spine = [
        (x - 0.4 * knit, y + 0.3 + 1.7 * knit + 0.3 * raised - 0.9 * sweep),
        (x + 3.8, y - 0.7 + 0.6 * knit),
        (x + 8, y - 1.1 - 0.3 * knit - 0.6 * sweep - 0.5 * sitter["arch"]),
        (x + 11.8, y + 0.9 - 0.7 * knit - 5.4 * sweep),
    ]
    shape = tapered(curve([(side * x, y) for x, y in spine]), 1.6 + 0.5 * sitter["brow-bulk"], 0.22)
    brush.fill(shape, "shade" if sitter["snout"] else "brow")
    brush.edge(shape, "line" if sitter["snout"] else "brow", 0.2)


def _ear(brush: Brush, sitter: Sitter, side: int) -> None:
    size, point, droop = 1 + 0.33 * sitter["ear-size"], sitter["ear-point"], sitter["ear-droop"]

    def move(x: float, y: float) -> Point:
        pull = point * max(0, (0.6 * x - 0.8 * y) / 6.7) ** 3
        x, y = x + pull * (4 + 2.5 * droop), y - pull * (5 - 3.5 * droop)
        return side * (19.6 + x * size), 49.5 + y * size

    brush.paint("frill" if sitter["snout"] else "pointed-ear" if point else "ear", move=move)


def _snout(brush: Brush, sitter: Sitter) -> None:
    wide = 1 + 0.1 * (sitter["nose-size"] + sitter["nose-width"])
    fang = 1 + 0.6 * (sitter["teeth"] + sitter["overbite"] + sitter["snarl"])

    def move(x: float, y: float) -> Point:
        smile = 1.3 * sitter["smile"] + sitter["smirk"] * (x > 0) - 1
        return x * wide, y - smile * min(1, max(0, y - 58) / 3) * x * x / 80

    brush.paint("snout", move=move)
    brush.paint("fangs", move=lambda x, y: move(x, 68 + y * fang))


def _mouth(brush: Brush, sitter: Sitter) -> None:
    smile, smirk = sitter["smile"], sitter["smirk"]
    half = 6.3 + 0.9 * max(smile, 0) + sitter["mouth-width"]
    full, teeth, overbite = max(0.3, 1 + 0.5 * sitter["lips"]), sitter["teeth"], sitter["overbite"]
    gap = max(sitter["open"], (2.3 + 0.7 * teeth) * bool(teeth), 1.5 * overbite)

    def placed(*points: Point) -> Outline:
        """Bends points into the smile. Their x is a share of the mouth's half width."""
        return [
            (x * half, _MOUTH_Y + y + 0.5 * smile - (2 * smile + smirk * (x + 0.6)) * x * x)
            for x, y in points
        ]

    def arc(depth: float) -> list[Point]:
        return [(1, 0), (0.55, 0.8 * depth), (0, depth), (-0.55, 0.8 * depth), (-1, 0)]

    full *= 1 - 0.07 * gap
    up, down = -0.25 * gap, 0.75 * gap
    peak, bottom = up - 1.6 * full, down + 2.4 * full
    bow = [(-0.6, peak * 0.68), (-0.22, peak), (0, peak + 0.4 * full), (0.22, peak)]
    brush.fill(oval(0, _MOUTH_Y + bottom + 1.1, 3.4, 0.8), "shade", 0.55, 0.6)
    brush.fill(loop(placed(*arc(bottom)), (0, 4)), "lip")
    upper = placed((-1, 0), *bow, (0.6, peak * 0.68), *arc(0.1)[:-1])
    brush.fill(loop(upper, (0, 6)), "lip-shade")
    shine = down + 1.1 * full
    brush.line(placed((-0.4, shine), (-0.05, shine), (0.3, shine)), "light", 0.7, 0.45)
    if gap:
        brush.fill(loop(placed(*arc(down), *arc(up)[-2:0:-1]), (0, 4)), "mouth", name="mouth")
        bite = up + 1.9 + 0.9 * teeth + 0.1 * overbite
        tooth = 0.25 + 0.085 * teeth
        row = placed((-0.85, up - 1), (0.85, up - 1), *((x * 0.85, y) for x, y in arc(bite)))
        brush.fill(loop(row, (0, 1)), "white", within="mouth")
        if overbite:
            front = placed((-0.42, up), (0.42, up), (0.36, bite), (-0.36, bite))
            brush.fill(loop(front, (0, 1)), "white")
        for place in range(-2, 3) if teeth or overbite else ():
            between = placed((place * tooth, up), (place * tooth, bite))
            brush.line(between, "mouth", 0.25, 0.35)
        if sitter["snarl"]:
            brush.fill(tapered(curve(placed(*arc(down))), 1.8), "white", within="mouth")
    brush.line(placed((1.08, 0), *arc(up + 0.1)[1:-1], (-1.08, 0)), "line", 0.55)
    for side in (-1, 1):
        x, y = placed((side, 0))[0]
        dimple = [(x, y - 1), (x + side * 0.7, y - 0.3), (x + side * 0.8, y + 0.8)]
        brush.line(dimple, "line", 0.4, 0.5 * (smile + side * smirk))
    tusks = sitter["tusks"]
    brush.paint("tusks", bool(tusks), lambda x, y: (x, _MOUTH_Y + down + 1 + y * tusks))


def _freckles(brush: Brush, sitter: Sitter) -> None:
    chance = sitter.chance("freckles")
    for _ in range(round(64 * sitter["freckles"])):
        x, radius = chance.uniform(-15.5, 15.5), chance.uniform(0.2, 0.42)
        y = 51 + abs(x) / 6 + chance.uniform(-1, 1) * min(3.2, 1 + abs(x) / 3)
        brush.fill(oval(x, y, radius, radius)[::6], "line", chance.uniform(0.35, 0.7))
