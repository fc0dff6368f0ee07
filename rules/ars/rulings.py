"""What Stature does where the Ars Magica house rules are silent."""

from rules.rulings import Ruling

BOUNDARY = Ruling(
    "ars-boundary",
    "A weight on a boundary",
    "It takes the larger Size: 57 kg is 0, and 110 kg is +1.",
    "The printed ranges share their ends. They rule although they stray from the formula "
    "behind them, since they are what a player looks up.",
)
BEYOND_THE_TABLE = Ruling(
    "ars-beyond-the-table",
    "Beyond Size -15 or +15",
    "The weights go on halving or doubling, as an estimate.",
    "Each row of the table is about twice as heavy as the one before.",
)
WEIGHT_FROM_HEIGHT = Ruling(
    "ars-weight",
    "Only a height is known",
    "Weight is estimated as 75 kg × (height / 170 cm)³.",
    "The table's own height column is worked out that way.",
)
EXAMPLES = Ruling(
    "ars-examples",
    "The examples",
    "An example has its row's average weight. People and giants also take its height. An "
    "animal's shoulder height is estimated as 0.2 m × the cube root of its weight in kg.",
    "The height column is for human shapes: a horse is not 3.4 m tall.",
)

ALL = (BOUNDARY, BEYOND_THE_TABLE, WEIGHT_FROM_HEIGHT, EXAMPLES)
