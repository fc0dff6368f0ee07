"""What Stature does where the Basis text is silent."""

from rules.rulings import Ruling

BOUNDARY = Ruling(
    "basis-boundary",
    "Exactly on a boundary",
    "Both classes are shown, with each result that follows. A saved character chooses once, "
    "and only a GM can reopen the choice.",
    "The text leaves the choice to the player, and forbids changing it later.",
)
OVER_THE_TABLE = Ruling(
    "basis-over-the-table",
    "Over 800 cm",
    "There is no class and no difficulty until a GM gives the character its race's numbers.",
    "The text sends larger races to their own descriptions.",
)
LENGTH_FROM_SHOULDER = Ruling(
    "basis-length",
    "Only a shoulder height is known",
    "Length is estimated as 1.5 × the shoulder height.",
    "Basis measures a quadruped by length, and most are about half as long again as tall.",
)

ALL = (BOUNDARY, OVER_THE_TABLE, LENGTH_FROM_SHOULDER)
