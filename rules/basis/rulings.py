"""Says what Stature does where the Basis text is silent."""

from rules.core.rulings import Ruling

BOUNDARY = Ruling(
    "basis-boundary",
    "Exactly on a boundary",
    "Both classes are shown, with each result that follows. A saved character chooses once, "
    "and only a GM can reopen the choice. A bestiary entry, a foe on a board and any estimate "
    "take the smaller class.",
    "The text leaves the choice to the player, and forbids changing it later.",
)
ONE_CHOICE_A_BOUNDARY = Ruling(
    "basis-choice",
    "A character changes size after choosing",
    "A choice belongs to its boundary. It waits there if the character leaves and comes back, "
    "and another boundary gets a choice of its own.",
    "Otherwise two edits of a height would be a way to change one's mind.",
)
NO_TAIL = Ruling(
    "basis-tails",
    "What counts as a tail",
    "Basis leaves out the tail of every shape that has one: birds, dinosaurs and fish too. A "
    "snake, an eel or a worm is measured whole. A typed length is without the tail, unless it says "
    "`with tail`.",
    "The text measures quadrupeds, fish and birds by length, and leaves out any tail.",
)
OVER_THE_TABLE = Ruling(
    "basis-over-the-table",
    "Over 800 cm",
    "There is no class until one over 20 is typed, or a GM gives the character its race's numbers. "
    "A smaller creature attacks it at 0, and its own difficulty is at least that of class 21.",
    "The text sends larger races to their own descriptions.",
)
RACE_NUMBERS = Ruling(
    "basis-race-numbers",
    "A race's own numbers",
    "A class, damage modifier or gear multiplier from a GM replaces the table's, at any size. "
    "Each is set by itself.",
    "A race's description is more particular than the table, and may give only some of them.",
)
LENGTH_FROM_SHOULDER = Ruling(
    "basis-length",
    "Only a shoulder height is known",
    "Length is estimated from the proportions of its shape. For a Pokémon, or where no shape is "
    "known, it is 1.5 × the shoulder height.",
    "Basis measures a quadruped by length, and most are about half as long again as tall.",
)
GEAR_WEIGHT = Ruling(
    "basis-gear-weight",
    "The gear multiplier is blank",
    "Classes 10 and 11 have the printed 1.00. Any other class has an estimate.",
    "Only those two cells are filled in. An item scaled evenly gains weight by the cube.",
    {
        "cube": "(middle of the class / 175 cm)³, for items that grow in every direction.",
        "square": "(middle of the class / 175 cm)², for items that keep their thickness.",
        "none": "Gear keeps its listed weight in every class.",
    },
)
FIGHT_SMALL = Ruling(
    "basis-fight-small",
    "What Fight Small takes off",
    "Half the skill level, rounded down, comes off the difficulty, which stops at 0.",
    "This chapter only names the skill. The game's skill description gives the half.",
)
WHOSE_SKILL = Ruling(
    "basis-whose-skill",
    "Whose Fight Small it is",
    "The skill given for an attack is the larger creature's, be it attacker or target.",
    "The smaller one has no difficulty for the skill to lessen.",
)
NEAR_BORDER = Ruling(
    "basis-near-border",
    "Very close to the border",
    "Each creature is within 2% of the border of its class that faces the other.",
    "The text's 202 cm and 148 cm both pass at 2%, and it leaves the relief to the GM. "
    "A class given outright has no border to be near.",
    {
        "hint": "If both are within 2% of their facing borders, say that the GM may take 5 off.",
        "apply": "If both are within 2% of their facing borders, take 5 off, stopping at 0.",
        "off": "Nearness to a border changes nothing.",
    },
)
OTHER_WEAPON = Ruling(
    "basis-other-weapon",
    "A weapon made for another class",
    "The weapon's class gives the modifier, and any added difficulty is left to the GM. "
    "Missile and natural weapons have no modifier. A weapon in a character's gear is made for "
    "class 10, or for the class that Made to size gave it, and keeps that through a gift or a "
    "resize.",
    "The text allows a difficulty but gives no number for it.",
)

ON_MEASURING = (NO_TAIL, LENGTH_FROM_SHOULDER, BOUNDARY, ONE_CHOICE_A_BOUNDARY, RACE_NUMBERS)
ON_ATTACKING = (FIGHT_SMALL, WHOSE_SKILL, NEAR_BORDER)
