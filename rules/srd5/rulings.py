"""Where the SRDs are silent, or differ."""

from rules.core.rulings import Ruling, Rulings

EDITION = Ruling(
    "5e-edition",
    "Edition",
    "One edition's rules and stat blocks are used throughout.",
    "They differ on grappling, heavy weapons, rounding and many speeds.",
    {
        "5.2": "SRD 5.2, the rules of 2024. A limit rounds down to a whole pound, and a distance "
        "to a whole foot.",
        "5.1": "SRD 5.1, the rules of 2014. Nothing is rounded.",
    },
)
ENCUMBRANCE = Ruling(
    "5e-encumbrance",
    "Encumbrance",
    "The variant works in either edition, and its thresholds scale with size as capacity does.",
    "Only 5.1 prints it, from Strength alone, which would slow a horse as soon as its rider.",
    {
        "standard": "No load up to the capacity slows its bearer.",
        "variant": "Over a third of the capacity costs 10 ft of speed, and over two thirds 20 ft. "
        "Armour asks for no Strength.",
    },
)
BY_BODY = Ruling(
    "5e-size-by-body",
    "A size from a body",
    "A stat block's or a species' own size rules, and so does one printed in another book. "
    "Otherwise it is estimated from the height, or a long creature's length: Tiny under 2 ft, "
    "Small under 4, Medium up to 8, Large up to 16, Huge up to 32, then Gargantuan. For a creature "
    "that is not upright, that figure is first averaged, by the geometric mean, with 44 cm × the "
    'cube root of its weight in kg. A people that is "Medium or Small" goes by its '
    "height, if that is under 4 ft.",
    "The rules give no heights, beyond 2 to 4 ft for Small peoples and 4 to 8 for Medium ones. "
    "Length and weight together fit the printed sizes better than either alone.",
)
PLAYABLE = Ruling(
    "5e-playable",
    "A people that is also a monster",
    "A character with a typed race, such as minotaur, is the playable people and has no stat "
    "block's Strength, unless its own height is of the monster's size. The name alone, or in "
    "`from`, is the stat block. The edition's own species comes before another book's.",
    "A player's minotaur is Medium, and the one in the maze is Large.",
)
EVERY_SPEED = Ruling(
    "5e-speeds",
    "Flying, swimming, climbing and burrowing",
    "Carrying and dragging give each speed by name, the fastest first. A load slows each alike. "
    "The party's speed and a split of loot go by walking.",
    "An eagle flies off with its load, but a party travels on foot.",
)
NOTHING_TO_HOLD = Ruling(
    "5e-nothing-to-hold",
    "Nothing to hold",
    "A stat block says who is immune to being grappled. A swarm or a creature of air that has no "
    "block is immune too.",
    "Every swarm and ghost in the SRDs is, and a banshee is no easier to hold.",
)
STAND_IN = Ruling(
    "5e-stand-in",
    "A name that an edition lacks",
    "It takes its ordinary block there, such as Goblin Warrior for a goblin, else the other "
    "edition's. A horse is a Riding Horse, a donkey a Mule, a bear a Brown Bear and a hobbit a "
    'Halfling. "Medium or Small" is Medium.',
    "5.2 renamed many blocks and dropped a few, and players still use the old names.",
)
PRINTED_SIZE = Ruling(
    "5e-printed-size",
    "A monster's body",
    "It is the bestiary's. A real animal keeps its real body and its printed size, though they may "
    "disagree. An invented one with a stat block lies within one size of what either edition "
    "prints.",
    "Stat blocks give no height or weight.",
)
RESIZING = Ruling(
    "5e-resizing",
    "Enlarge and Reduce",
    "Each full doubling or halving moves the size a step, from Tiny to Gargantuan. Strength and "
    "the weight of gear stay. A body with no size of its own that is scaled by 4 or more, either "
    "way, is estimated afresh.",
    "In 5.1 the spell doubles or halves each length for one step. 5.2 gives no figure.",
)
ONE_SIZE_UP = Ruling(
    "5e-one-size-up",
    "Powerful Build and Beast of Burden",
    "One size up for carrying and for dragging, as far as Gargantuan.",
    "The traits name only capacity, but both limits come from one table.",
)
ORDINARY = Ruling(
    "5e-ordinary",
    "No size or speed is known",
    "A bearer with no size is taken as Medium, and one with no speed as walking 30 ft. Strength is "
    "never assumed: it is the creature's own, else its stat block's.",
    "Most characters are both, while Strength differs too much to guess.",
)
WORN_ARMOR = Ruling(
    "5e-worn-armor",
    "Worn armour",
    "It is the equipped suit, or of several the one that asks for most Strength. Failing that, the "
    "armor field is leather (10 lb), chain mail (55 lb) or plate (65 lb). It counts once. Barding "
    "is an item, and asks for no Strength.",
    "A sheet may give armour either way, and nobody wears two suits.",
)
TINY_WIELDER = Ruling(
    "5e-tiny-wielder",
    "A Tiny wielder",
    "In 5.1 it has disadvantage with a heavy weapon, as a Small one does.",
    "The rule names only Small, and a smaller wielder can do no better.",
)
COINS = Ruling(
    "5e-coins",
    "Coins",
    "Fifty coins weigh a pound, and so do 50 gp typed as a weight where no other game has a rule "
    "for loads. An item keeps a stored weight.",
    "Games weigh coins differently, so coins are counted and each game weighs them.",
)
ITEM_FIGURES = Ruling(
    "5e-item-figures",
    "Figures that an edition leaves out",
    "A weight, or a container's limit, is the other edition's, else an estimate, and is shown as "
    '"about". A haversack holds what its three pouches do. A magic weapon or armour weighs what '
    "its base does, and the usual base is assumed if none is named. Magic items have no price. A "
    "belt of giant strength is a hill giant's unless another is named.",
    "Most magic items have no printed weight, and 5.2 gives a chest only a volume.",
)
DRAWING = Ruling(
    "5e-drawing",
    "Drawn vehicles",
    "Any creature can draw one, at the speed that its own load leaves it. What it carries counts "
    "against the limit, with the vehicle and its cargo.",
    "The rule speaks of animals and gives no speed, but people pull carts too.",
)
HOLDERS = Ruling(
    "5e-holders",
    "Containers, vehicles and spells as bearers",
    "A load must be within every limit that is printed. A creature fills as much room as its "
    "weight of water, and what has no known volume at least as much as gold. By our estimate, a "
    "pole, ladder or weapon sticks out if it is over twice the side of a cube of the container's "
    "volume, and does not go in if it is over four times. A ship's crew and "
    "passengers are not cargo. A block and tackle multiplies the limit for lifting.",
    "The rules give volumes for containers, and none for what goes into them.",
)
TWO_SIZES = Ruling(
    "5e-two-sizes",
    "Moving through a foe",
    "A gap of two sizes or more will do, in either edition. A halfling passes any larger creature.",
    '5.2 says two sizes without "or more", and a wider gap can only be easier.',
)

ON_CARRYING = (EDITION, ENCUMBRANCE, ONE_SIZE_UP, ORDINARY, EVERY_SPEED, COINS)


def edition_of(rulings: Rulings) -> str:
    return EDITION.under(rulings).value


def revised(rulings: Rulings) -> bool:
    """Says whether the table plays 5.2."""
    return edition_of(rulings) == "5.2"


def variant(rulings: Rulings) -> bool:
    return ENCUMBRANCE.under(rulings).value == "variant"
