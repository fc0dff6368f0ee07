"""Works out how a creature looks: from its fields, else its people's usual looks, else a seed."""

import re
from dataclasses import replace
from functools import cache
from typing import cast

from rules.bestiary.identify import entry_of, known_shape, nearest_entry
from rules.core.common_traits import AGE, RACE, SEX
from rules.core.creature import Creature
from rules.core.description import rolled_seed
from rules.core.dice import Dice
from rules.core.look_traits import HAIR, LOOK_WORDS, LOOKS, LOOKS_SEED, SKIN
from rules.core.looks import Age, Build, HairLength, Looks, Rgb, colour_in
from rules.core.shapes import SHAPES
from rules.core.tables import read_table
from rules.core.typical import typical_of
from rules.rolls.body import looks_row
from rules.text.names import loose_key

People = dict[str, str]

# For a people whose row is blank. Changing these, or a row, changes the faces that they fill.
_USUAL = {
    "skin": "fair;normal;normal;olive;tanned;dark",
    "hair": "brown;dark;black;chestnut;blonde",
    "eyes": "brown;brown;hazel;blue;green",
}
_PERSON_METRES = (0.5, 3)
_PERSON_SHAPES = {"man", "woman", "child", "stocky", "halfling", "robed", "giant", "fairy"}
_NO_BEARD = re.compile(r"\b(?:no|n|none|false|0|beardless|shaved|shaven)\b")
_DENIED = re.compile(r"\b(?:no|not|without)\s+(?!hair\b)(?:an?\s+)?\w+")


@cache
def _heads() -> dict[str, People]:
    rows = read_table(__file__, "heads.csv")
    return {loose_key(name): row for row in rows for name in row["peoples"].split(";")}


@cache
def _patterns(look: str) -> dict[str, re.Pattern[str]]:
    """Makes a pattern for each word. One more word may come between, as in "big blue eyes"."""
    patterns = {}
    for row in LOOK_WORDS:
        if row["look"] == look:
            forms = "|".join(filter(None, [row["word"], *row["also_called"].split(";")]))
            spaced = forms.replace(" ", r"[ -](?:(?!and )\w+ )?")
            patterns[row["word"]] = re.compile(rf"\b(?:{spaced})\b")
    return patterns


def _words_in(look: str, *texts: str) -> list[str]:
    """Lists the look's words that the texts name, those of the first text first."""
    said = [_DENIED.sub(",", text) for text in texts if text]
    return [word for text in said for word, form in _patterns(look).items() if form.search(text)]


def _people_of(creature: Creature) -> People | None:
    """Finds its head and usual looks. One of no people is human if described or sized as one."""
    shape = known_shape(creature)
    if typical_of(creature) or (shape and shape.posture != "upright"):
        return None
    heads, race, entry = _heads(), RACE.of(creature) or "", entry_of(creature)
    if entry and (usual := looks_row(entry, race.lower())):
        names = map(loose_key, (race, entry.name, entry.people or ""))
        head = next((heads[name] for name in names if name in heads), None)
        return {**usual, **(head or heads["human"])} if head or usual["face"] != "other" else None
    body, (shortest, tallest) = creature.body, _PERSON_METRES
    if body.length or body.shoulder or (shape and shape.name not in _PERSON_SHAPES):
        return None
    sized = not race and body.height and shortest <= body.height <= tallest
    return heads["human"] if sized or any(look.of(creature) for look in LOOKS) else None


def _age(creature: Creature, people: People) -> Age:
    if (years := AGE.of(creature)) is None:
        is_child = RACE.of(creature) == "human" and known_shape(creature) is SHAPES["child"]
        return "child" if is_child else "adult"
    old = int(people["old"])
    if years < int(people["grown"]):
        return "child"
    return "old" if years >= old else "middle-aged" if years >= 0.7 * old else "adult"


def _build(creature: Creature) -> Build:
    """Takes its `build` field, or else weighs it against a typical one of its race and height."""
    if given := creature.traits.get("build"):
        return cast(Build, given)
    body, entry = creature.body, nearest_entry(RACE.of(creature) or "human")
    if not (entry and entry.body.height and entry.body.weight and body.height and body.weight):
        return "normal"
    share = body.weight / entry.body.weight / float(body.height / entry.body.height) ** 2.5
    return "light" if share < 0.78 else "heavy" if share > 1.22 else "normal"


def _described(text: str, *nouns: str) -> str:
    """Picks the words just before a noun, as "long red" from "tall, with long red hair"."""
    found = re.search(rf"((?:[\w-]+ ){{1,3}})(?:{'|'.join(nouns)})\b", text)
    return re.split(r"\b(?:and|with|eyes|skin|hair) ", found[1])[-1] if found else ""


def coat_of(creature: Creature) -> Rgb | None:
    """Gives the colour of an animal's hair, else of its skin, else of a race such as red dragon."""
    hair, skin, race = (trait.of(creature) or "" for trait in (HAIR, SKIN, RACE))
    return colour_in(hair, "hair") or colour_in(skin, "hide") or colour_in(race, "hide")


def looks_of(creature: Creature, character_id: int = 0) -> Looks | None:
    """Gives a creature's looks, or None if it is of no people. Its name plays no part."""
    creature = replace(creature, name=None)
    if not (people := _people_of(creature)):
        return None
    dice = Dice(LOOKS_SEED.of(creature) or rolled_seed(creature) or str(character_id))
    said = {look.key: (look.of(creature) or "").lower() for look in LOOKS}
    features, sex, age = said["features"], SEX.of(creature), _age(creature, people)
    scaled = people["head"] == "dragonborn"

    # A people lists its commonest skins first.
    commonest = people.get("skin") and not scaled

    def pick(look: str, choices: str) -> str:
        words = choices.lower().split(";")[: 2 if look == "skin" and commonest else None]
        return words[dice.roll(f"usual {look}", len(words)) - 1]

    usual = {look: pick(look, people.get(look) or choices) for look, choices in _USUAL.items()}

    def colour(look: str, *texts: str) -> Rgb:
        # On an orc or a dragonborn, olive, black and white are colours and not complexions.
        palettes = ("hide", look) if look == "skin" and people.get(look) else (look,)
        texts = (*texts, usual[look], _USUAL[look])
        return next(filter(None, (colour_in(text, own) for text in texts for own in palettes)))

    hair = (said["hair"], _described(features, "hair"))
    lengths = _words_in("hair-length", said["hair-length"], *hair, "bald" * ("bald" in features))
    lengths += _words_in("hair-length", usual["hair"])
    lengths += [pick("length", "medium;long" if sex == "female" else "short;short;medium")]
    if said["beard"]:
        beard = not _NO_BEARD.search(said["beard"])
    elif re.search(r"beardless|(?:no|without a) beard|clean.shaven", f"{features} {said['hair']}"):
        beard = False
    else:
        usually = people.get("beard") == "Yes" and sex != "female" and age != "child"
        beard = usually or bool(_words_in("beard", features, said["hair"]))
    shown = _words_in("features", features, said["hair"], said["skin"], f"{said['eyes']} eyes")
    if not features:
        shown += _words_in("features", people.get("features", "").lower())
    by_race = (RACE.of(creature) or "") * scaled  # a dragonborn's race may name its colour
    skin = (said["skin"], _described(features, "skin", "scales"), by_race)
    beard_colour = (said["beard"], _described(features, "beard"))
    return Looks(
        skin=colour("skin", *skin),
        hair=colour("hair", *hair, *beard_colour, "gray" * (age == "old")),
        eyes=colour("eyes", said["eyes"], _described(features, "eyes")),
        hair_length=cast(HairLength, lengths[0]),
        beard=beard,
        expression=next(iter(_words_in("expression", said["expression"])), "neutral"),
        features=frozenset(shown),
        sex=sex,
        age=age,
        build="normal" if age == "child" else _build(creature),
        people=people["head"],
        seed=dice.roll("face", 2**31),
    )
