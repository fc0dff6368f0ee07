"""Says what Stature does where the Ars Magica house rules are silent."""

from rules.core.rulings import Ruling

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
    "An example has its row's Size until a measurement is typed. People, giants and dragons take "
    "the row's weight, and people and giants its height. An animal has the bestiary's real body. "
    "Body parts are not creatures.",
    "The table prints a fox at Size -2, though a real one weighs a quarter of that row's average.",
)
STEPS = Ruling(
    "ars-steps",
    "A step of Size",
    "It doubles the weight, and multiplies lengths by the cube root of 2. Size -1 dog and Boar = "
    "Size +1 are that creature at that Size. A printed or given Size moves with a resize as its "
    "row's average weight would.",
    "Each row of the table is about twice as heavy as the one before.",
)
TARGET_SIZE = Ruling(
    "ars-target-size",
    "The target's Size in a called shot",
    "The GM chooses whether it is added to the part's modifier.",
    "The text gives the parts of a human only, and a creature's defence total already allows "
    "for its Size.",
    {
        "ignore": "Only the part counts.",
        "add": "The target's Size is added to the part's, even for the whole body.",
    },
)
THINGS = Ruling(
    "ars-things",
    "A shot at a thing",
    "Its Size always counts, so an apple is -9.",
    "A thing has no defence total that would allow for its Size.",
)
ANATOMY = Ruling(
    "ars-anatomy",
    "Bodies that are not human",
    "A creature has only the parts of its shape, called by their own names. A hind leg has a leg's "
    "modifier and share. A foreleg, wing, tail, fin, flipper, claw or tentacle has an arm's. On a "
    "body with none, arm means its front limb and leg its hind leg. The limbs of a spider or an "
    "octopus are grouped by side. With a wing gone, a creature cannot fly.",
    "The text gives the parts of a human only, and says that their shares approximate the others.",
)
EYE_AND_ARMOR = Ruling(
    "ars-eye-and-armor",
    "Armour and the eye",
    "A sheet's armour is left out of saved soak for the eye and the brain. Where a character "
    "with saved soak wears armour and has no such figure, the first hit there asks for it. A typed "
    "soak is taken as typed.",
    "The text says that armour does not cover the eye.",
)
MELEE = Ruling(
    "ars-melee",
    "A called shot in melee",
    "It costs a further 3 from attack and defence, unless the part is any specialty of the "
    "weapon skill. A specialty such as arm covers both sides. The whole body is no called shot.",
    "The penalty is for fighting differently, and an ordinary blow or a practised one needs no "
    "such change.",
)
DAMAGE = Ruling(
    "ars-damage",
    "Damage and body levels",
    "Each full 5 points after soak cost one level.",
    "In the rule for eyes, 1 to 4 points cost no level and 5 cost one.",
)
BODY_LEVELS = Ruling(
    "ars-body-levels",
    "Body levels",
    "A human of Size -1 to +1 has the printed ones. An upright body of those Sizes counts as "
    "human, unless its race or species is one that Stature knows to be another. Others have 5 + "
    "Size, at least 1, unless given their own number. A part has its percentage of that, rounded "
    "up. Eye, heart and brain have 1.",
    "The text gives percentages for non-humans but no total. Fourth-edition stat blocks have "
    "about 5 + Size.",
)
PART_AND_WHOLE = Ruling(
    "ars-part-and-whole",
    "A part and the whole body",
    "A part loses no more levels than it has, and what it loses also comes off the whole body. "
    "Left and right are kept apart.",
    "The text gives each part a maximum, and a wounded arm belongs to a wounded body.",
)
EYE = Ruling(
    "ars-eye",
    "A hit in the eye",
    "Damage of 1 to 4 is slight, and 5 or more blinds. A missile that does 7 or more kills, and "
    "is recorded as a wound to the brain. Only melee can aim through the eye, or blind with no "
    "risk of killing.",
    "The text gives these numbers for a bow. Any missile is as hard to hold back.",
)
HEALING = Ruling(
    "ars-healing",
    "Healing",
    "Healing a part gives its levels back to the whole body too. With no part named, wounds to "
    "the whole body heal first, then the parts from largest to smallest.",
    "The text has no healing, so the table decides when it happens and Stature only keeps the "
    "count.",
)
DEATH = Ruling(
    "ars-death",
    "Healing the dead",
    "Only a GM may do it. The owner can still undo a mistaken hit.",
    "Death is not a wound that mends.",
)
RESIZED = Ruling(
    "ars-resized",
    "A wounded body changes Size",
    "Its wounds stay. Each counts for no more levels than the part now has, and counts in full "
    "again if the body grows back.",
    "Otherwise shrinking for a moment would be a cure.",
)
COST = Ruling(
    "ars-cost",
    "The cost of a score",
    "Reaching a score costs that much experience, a step at a time.",
    "The armourer pays 6 to reach 6, and 11 to reach 11.",
)
MASTERY = Ruling(
    "ars-mastery",
    "Mastery",
    "A non-magical skill at 5 can be mastered once, before or after developing specialties. "
    "What it gives, and any masterpiece, is left to the GM.",
    "The text offers the two side by side, and only likens the benefits to those of a mastered "
    "spell.",
)
SPECIALTIES = Ruling(
    "ars-specialties",
    "Specialties and narrower ones",
    "The skill's own specialty is never lower than another of its rank. A narrower one starts "
    "from 10 and has no cap. It shares the +1 if it lies within the skill's own specialty.",
    "The example has hauberk 11 above ring armour 10, which would gain nothing over 10 + 1 "
    "without the bonus.",
)
MAGICAL = Ruling(
    "ars-magical",
    "Magical skills",
    "They have no cap, and so no mastery or specialty scores.",
    "The text offers those in place of a higher score, to non-magical skills only.",
)
PICKING = Ruling(
    "ars-picking",
    "When a specialty may be picked",
    "Once, at any time. Only a GM can change it or undo the choice, and a skill that is removed "
    "and added again keeps it. Names that differ only in punctuation, spacing or accents are the "
    "same skill or specialty.",
    "The text means to limit late picks, but its list of occasions is lost.",
)
AWARD = Ruling(
    "ars-award",
    "Who awards experience",
    "The GM chooses whether players may record their own.",
    "The text does not say, and many tables leave the bookkeeping to each player.",
    {"owner": "A character's owner or a GM.", "gm": "Only a GM."},
)

ON_SIZES = (BOUNDARY, BEYOND_THE_TABLE, WEIGHT_FROM_HEIGHT, EXAMPLES, STEPS)
ON_WOUNDS = (DAMAGE, BODY_LEVELS, ANATOMY, PART_AND_WHOLE, HEALING)
ON_SKILLS = (COST, MASTERY, SPECIALTIES, MAGICAL, PICKING, AWARD)
