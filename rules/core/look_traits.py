"""Declares the fields that hold a creature's looks, which belong to no one game."""

from rules.core.tables import read_table
from rules.core.trait import Words
from rules.text.phrase import Phrase, Text
from rules.units import INCH, length

# The words that a face can show, and others that mean the same.
LOOK_WORDS = read_table(__file__, "look_words.csv")
_HAIR_INCHES = {"Short": 4, "Medium": 8}


class HairLengthTrait(Words):
    """Holds a length of hair, shown with its measurement where there is one."""

    def show(self, value: str) -> Text:
        inches = _HAIR_INCHES.get(value)
        return Phrase("{}, {}", value, length(inches * INCH)) if inches else value


def _usual(look: str) -> tuple[str, ...]:
    return tuple(row["word"].capitalize() for row in LOOK_WORDS if row["look"] == look)


_EYES = ("Brown", "Blue", "Green", "Steel-Gray", "Golden")
_HAIR = ("Brown", "Black", "Blonde", "White", "Gray", "Red")
_SKIN = ("Pale", "Fair", "Normal", "Tanned", "Dark", "Black", "East Asian")

EYES = Words("eyes", "Eyes", _EYES, also_called=("eye", "eye color", "eye colour"))
HAIR = Words("hair", "Hair", _HAIR, also_called=("hair color", "hair colour"))
HAIR_LENGTH = HairLengthTrait("hair-length", "Hair length", ("Short", "Medium", "Long"))
BEARD = Words("beard", "Beard", ("Yes", "No"))
SKIN = Words("skin", "Skin", _SKIN, also_called=("skin color", "skin colour"))
VOICE = Words("voice", "Voice", ("High", "Medium", "Low"))
HANDEDNESS = Words("handedness", "Handedness", ("Ambidextrous", "Left", "Right"))
EXPRESSION = Words("expression", "Expression", _usual("expression"))
FEATURES = Words("features", "Features", _usual("features"), limit=200)
LOOKS = (EYES, HAIR, HAIR_LENGTH, BEARD, SKIN, VOICE, HANDEDNESS, EXPRESSION, FEATURES)
# The seed of looks that were rolled apart from the body, so that saving them keeps their face.
LOOKS_SEED = Words("looks-seed", "Seed of its looks", limit=500, editable=False)
