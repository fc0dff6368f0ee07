"""What Stature decides about creatures that belong to no game."""

from rules.core.rulings import Ruling

TYPICAL = Ruling(
    "bestiary",
    "An entry of the bestiary",
    "It is a typical adult. Each figure has a source, or is our own model-labelled estimate and "
    'is marked "about". A bare length after its name is its shape\'s main measurement.',
    "Few games print a creature's measurements, and one animal differs from the next.",
)
FAMILIAR = Ruling(
    "familiar",
    "A familiar comparison",
    "It is something well known that is near in weight, or else in height or length: a creature "
    'for a creature where possible, and never itself. Within a quarter counts as "about as".',
    "A pony is easier to picture than 250 kg.",
)

ALL = (TYPICAL, FAMILIAR)
