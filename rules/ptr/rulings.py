"""What Stature does where the PTR 2e text is silent, or has slipped."""

from rules.rulings import Ruling

REVISION = Ruling(
    "ptr-revision",
    "Which formulas",
    "Chooses the formulas for rolled heights and weights, BulkMod and accuracy.",
    "The game has revised several formulas since its size rules were published, and tables "
    "play both.",
    {
        "original": "The formulas as first published.",
        "revised": "The formulas as the game's Foundry system played them in 2025.",
    },
)
THRESHOLDS = Ruling(
    "ptr-thresholds",
    "Length and quad",
    "The printed thresholds count, strictly below, against the individual's own measurement.",
    "They are what a player looks up. They are the height thresholds × (√2 + 1/4) and "
    "÷ ((3 + 2√2 + √5)/4), rounded.",
)
POKEMON_WEIGHT = Ruling(
    "ptr-pokemon-weight",
    "A Pokémon's weight",
    "Weight = (0.8 + 0.4 × Prob) × (height / species height) × species weight.",
    'The printed "+ 8" and "Height" are slips that the game later mended: as printed, an '
    "average Onix would weigh 15 t.",
)
YOUNG_TRAINERS = Ruling(
    "ptr-young-trainers",
    "Young trainers",
    "From age 10 to 17, the same formulas use the WHO 2007 growth reference.",
    "The text has adults only, and most trainers set out as children.",
)
TRAINER_ROUNDING = Ruling(
    "ptr-trainer-rounding",
    "A trainer's figures",
    "A rolled height is rounded to 1 mm and BMI to 0.01. For neither sex, each mean and "
    "deviation is midway between the two.",
    "Rounding keeps a seed's result the same on every computer.",
)

ALL = (REVISION, THRESHOLDS, POKEMON_WEIGHT, YOUNG_TRAINERS, TRAINER_ROUNDING)
