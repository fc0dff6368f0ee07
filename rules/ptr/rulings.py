"""Says what Stature does where the PTR 2e text is silent, or has slipped."""

from rules.core.rulings import Ruling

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
QUAD = Ruling(
    "ptr-quad",
    "What a Pokédex figure measures",
    "A species that the game measures by height or length stays so. For a quad species the figure "
    "is a shoulder height if its shape is quadruped, a length if fish or squiggle, else a height. "
    "It is read against the quad column all the same.",
    "Quad only chooses the thresholds: Nidoking stands upright, and Wailord has no shoulders.",
)
TYPED_HEIGHT = Ruling(
    "ptr-typed-height",
    "A species at a typed height",
    "A height stands for the Pokédex's figure, and weight is in proportion to it, unless the "
    "weight was typed too. A scale goes by the cube.",
    "The game's own formula takes weight in proportion to height.",
)
SIZE_SHIFT = Ruling(
    "ptr-size-shift",
    "Max and size shifts",
    "Only a size shift reaches Max, and it stays within CatMod 0 to 8. It leaves HP alone. A "
    "creature typed as Max is Titanic, shifted by 1.",
    "No creature is naturally more than `Titanic`. Max takes a size shift: set it to +1 "
    "with Edit on its sheet.",
)
WEIGHT_SHIFT = Ruling(
    "ptr-weight-shift",
    "Weight Class shifts",
    "Heavy Metal (+3), Light Metal (-3) and the like shift the Weight Class, within 1 to 16.",
    "These effects move the class and not the kilograms, and the table has no other classes.",
)
GIVEN_CLASS_GEAR = Ruling(
    "ptr-given-class-gear",
    "Gear on a given Weight Class",
    "A Weight Class that was given outright already counts equipped gear.",
    "A stat block's class has no exact weight to add the gear to.",
)
RANGE = Ruling(
    "ptr-range",
    "Reach and range",
    "Reach, range and wide lines are as the table prints them. A Contact attack has the user's "
    "reach, a Burst or Emanation keeps its range, and any other range is multiplied and rounded "
    "to the nearest 0.1 m.",
    "The formulas are lost from our copy of the text, but its table has their results.",
)
ACCURACY = Ruling(
    "ptr-accuracy",
    "Accuracy",
    "Size counts from a difference of 2 categories, and more from 4. The result is rounded down "
    "and kept within 1 to 100.",
    "The figures are lost from our copy of the text, so they come from the game's repository.",
)
HP = Ruling(
    "ptr-hp",
    "HP",
    "BulkMod uses the individual's own category. IV and EV are 0 and nature is 1 unless given. "
    "Base HP 1 always gives 1 HP. A Pokémon faints at 0 HP, and damage past that is not kept.",
    "The formula is lost from our copy of the text, so it comes from the game's repository.",
)
MOVES = Ruling(
    "ptr-moves",
    "Moves",
    "Powers follow the game's 2025 data under both revisions, with gear and shifts counted.",
    "The text says that attacks use Weight Class, and lists none.",
)
NEW_SPECIES = Ruling(
    "ptr-new-species",
    "A change of species",
    "A Pokémon keeps its ratios to the species' height and weight, measured as the new species "
    "is. Its other lengths, and any category, Weight Class or base HP of its own, are cleared.",
    "A big Charmander should become a big Charmeleon, and the rest described the old body.",
)
FIRST_SPECIES = Ruling(
    "ptr-first-species",
    "A first species",
    "A character with no species keeps its figures, measured as the species is. One that is "
    "missing or only estimated becomes the species' average, with weight in proportion to size.",
    "There is no ratio to keep, and the text starts every sheet at the average.",
)
POKEMON_WEIGHT = Ruling(
    "ptr-pokemon-weight",
    "A Pokémon's weight",
    "Weight = (0.8 + 0.4 × Prob) × (height / species height) × species weight.",
    'The printed "+ 8" and "Height" are slips that the game later mended: as printed, an '
    "average Onix would weigh 15 t.",
)
RARITY = Ruling(
    "ptr-rarity",
    "How rare a size is",
    "A Pokémon is ranked among every throw of its species' dice: for weight, both rolls "
    "together, even if its height was chosen. The share is rounded down.",
    "The text gives no rarity. A tall Pokémon is also a heavy one, so the weight dice alone "
    "would mislead.",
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
