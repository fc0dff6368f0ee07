"""Our own three shapes. Each stands on y = 0, with y upwards, and its measurement is 100 units."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import pi, sin

from bot.pictures.canvas import Box, Canvas, Colour, Point
from bot.pictures.curves import Joint, Outline, limb, loop, mirrored, oval
from rules.core.figures import Figure, Shape

UNITS = 100
SOLID, BEHIND, HOLE = 255, 150, 0

# One side of a trunk and a leg, from the neck to the crotch. The third number says how strongly
# that point follows the figure's breadth: a waist more than a shoulder, and an ankle least.
# fmt: off
_TRUNK = [
    (2.4, 89, .7), (2.8, 85, .8), (6.4, 82.9, .8), (10, 81.2, .75), (10.6, 77, .85),
    (9.5, 72, 1.05), (8.5, 66, 1.25), (8.1, 61, 1.35), (8.8, 55, 1.25), (9.6, 49, 1.1),
    (9.3, 41, 1), (8.1, 32, .9), (7.6, 28, .9), (7.9, 21.5, .85), (6.8, 12, .8), (6, 5.5, .8),
    (6.7, 2.9, .8), (8.3, 1.3, .8), (7.8, .1, .8), (3.4, .1, .5), (2.6, 1.2, .5), (2.9, 5.5, .5),
    (2.5, 12, .4), (1.9, 21, .2), (2.2, 28, .1), (1.7, 35, 0), (.9, 43, 0),
]
_ARM = [
    (10, 78.3, 3.1, .75), (12.3, 70.5, 2.65, .95), (13.6, 62.5, 2.1, 1.08), (14.6, 57, 2.05, 1.07),
    (15.4, 50, 1.35, 1.03), (15.7, 46.2, 1.8, 1.02), (15.5, 42.6, 1.05, 1.02),
]
# fmt: on
_CROTCH = (0, 46.5)


@dataclass(frozen=True)
class Silhouette:
    """Outlines with their shades, back to front."""

    parts: list[tuple[Outline, int]]

    @cached_property
    def extent(self) -> Box:
        xs, ys = zip(*(point for outline, _ in self.parts for point in outline), strict=True)
        return Box(min(xs), max(ys), max(xs), 0)

    @property
    def width(self) -> float:
        return self.extent.right - self.extent.left

    @property
    def height(self) -> float:
        return self.extent.top

    def place(self, point: Point, middle: float, ground: float, scale: float) -> Point:
        centre = (self.extent.left + self.extent.right) / 2
        return middle + (point[0] - centre) * scale, ground - max(point[1], 0) * scale

    def draw(
        self, canvas: Canvas, middle: float, ground: float, scale: float, colour: Colour
    ) -> None:
        """`scale` is pixels to a unit."""
        half = self.width * scale / 2
        box = Box(middle - half, ground - self.height * scale, middle + half, ground)
        with canvas.smooth(box, colour) as pen:
            for outline, shade in self.parts:
                pen.polygon([self.place(point, middle, ground, scale) for point in outline], shade)


def silhouette_of(figure: Figure) -> Silhouette:
    def breadth(least: float, most: float) -> float:
        return round(min(max(figure.breadth, least), most), 2)

    if figure.shape is Shape.BIPED:
        return biped(breadth(0.6, 2.6))
    if figure.shape is Shape.SERPENT:
        return serpent(breadth(1, 3.6))
    length = figure.body.length
    stretch = min(max(float(length / figure.metres) / 1.5, 0.7), 2.5) if length else 1
    return quadruped(breadth(0.85, 1.45), round(stretch, 2))


@lru_cache(maxsize=64)
def biped(breadth: float) -> Silhouette:
    side = [(x * breadth**follows, y) for x, y, follows in _TRUNK]
    arm = limb([(x * breadth**follows, y, r * breadth**0.65) for x, y, r, follows in _ARM])
    skull = 6.6 * breadth**0.25
    head = oval(0, UNITS - skull, 5 * breadth**0.55, skull)
    trunk = loop([*side, _CROTCH, *mirrored(side)])
    return Silhouette([(outline, SOLID) for outline in (head, trunk, arm, mirrored(arm))])


@lru_cache(maxsize=64)
def quadruped(breadth: float, stretch: float) -> Silhouette:
    """Faces right. Its withers are at 100, and at a stretch of 1 it is 150 from rump to nose."""
    ahead = 150 * (stretch - 1)
    thick = breadth**0.8

    def moved(joints: list[Joint], by: float, girth: float = thick) -> Outline:
        return limb([(x + by, y, r * girth) for x, y, r in joints])

    def paw(x: float) -> Outline:
        return limb([(x, 4.6 * thick, 4.6 * thick), (x + 7, 3.7 * thick, 3.7 * thick)])

    back = [(21, 96, 19), (50 + ahead / 2, 96.5, 18), (80 + ahead, 100, 24.5)]
    body = limb([(x, top - r * breadth, r * breadth) for x, top, r in back])
    neck: list[Joint] = [(84, 77, 22), (101, 89, 17.5), (116, 102, 13.5)]
    head: list[Joint] = [(119, 105, 12.5), (131, 101, 9.4), (144, 96.5, 6)]
    ear: list[Joint] = [(116, 110, 6.4), (113.5, 117.5, 4.6), (112.5, 123.5, 1.6)]
    fore: list[Joint] = [(86, 68, 12), (85, 47, 7.4), (86, 22, 4.9), (86.5, 8, 4.4)]
    fore_far: list[Joint] = [(76, 66, 11), (72, 46, 7), (69, 22, 4.7), (68, 8, 4.3)]
    hind: list[Joint] = [(20, 73, 17.5), (19, 53, 11.5), (6, 32, 5.6), (2, 20, 4.6), (2, 8, 4.3)]
    hind_far: list[Joint] = [
        (27, 70, 15),
        (33, 52, 10.5),
        (25, 32, 5.4),
        (24, 20, 4.5),
        (26, 8, 4.2),
    ]
    tail: list[Joint] = [(18, 86, 9), (0, 83, 5.5), (-13, 69, 6.5), (-18, 54, 5), (-19, 43, 1.2)]
    far = [
        moved(fore_far, ahead),
        paw(68 + ahead),
        moved(hind_far, 0),
        paw(26),
        moved(ear, ahead + 8, 1),
    ]
    near = [
        body,
        moved(neck, ahead, thick**0.25),
        moved(head, ahead, thick**0.5),
        moved(ear, ahead, 1),
    ]
    near += [
        moved(fore, ahead),
        paw(86.5 + ahead),
        moved(hind, 0, thick**0.8),
        paw(2),
        moved(tail, 0, 1),
    ]
    eye = oval(128 + ahead, 106, 1.5, 1.3)
    return Silhouette(
        [*((one, BEHIND) for one in far), *((one, SOLID) for one in near), (eye, HOLE)]
    )


@lru_cache(maxsize=64)
def serpent(breadth: float) -> Silhouette:
    """Faces right, in low waves, and reaches exactly 100 from tail to nose."""
    girth = 2.5 * breadth
    wave = max(3.4 - breadth * 0.75, 0.6)
    joints: list[Joint] = []
    for step in range(13):
        along = step / 12
        radius = girth * min(0.1 + 1.9 * along, 1)
        rise = wave * (1 - sin(pi / 2 + along * 4 * pi)) * min(0.5 + along, 1)
        joints.append((0.1 * girth + along * (80 - girth), radius + rise, radius))
    lift = girth + 3.4 * wave
    joints += [
        (85.5 - girth, girth + wave * 1.3, girth * 0.92),
        (90 - girth, lift - 0.6, girth * 0.85),
    ]
    nose = girth * 0.62
    head: list[Joint] = [(92 - girth, lift, girth * 1.1), (UNITS - nose, lift - girth * 0.2, nose)]
    eye = oval(95 - girth * 0.7, lift + girth * 0.3, girth * 0.16, girth * 0.16)
    return Silhouette([(limb(joints), SOLID), (limb(head), SOLID), (eye, HOLE)])
