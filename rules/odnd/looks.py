"""The appearance tables."""

from rules.core.dice import Dice, thrown
from rules.core.finding import Finding
from rules.core.look_traits import (
    BEARD,
    EXPRESSION,
    EYES,
    FEATURES,
    HAIR,
    HAIR_LENGTH,
    HANDEDNESS,
    SKIN,
    VOICE,
)
from rules.core.rulings import Rulings
from rules.core.tables import read_table
from rules.core.trait import Words
from rules.odnd.rulings import REPEATED_FEATURE, SKIN_3, SKIN_WORD

ROWS = read_table(__file__, "looks.csv")
# Each table's result for each total of its dice.
RESULTS: dict[str, dict[int, str]] = {row["table"]: {} for row in ROWS}
for row in ROWS:
    lowest, _, highest = row["die"].partition("-")
    totals = range(int(lowest), int(highest or lowest) + 1)
    RESULTS[row["table"]] |= dict.fromkeys(totals, row["result"])


def roll_looks(sex: str, dice: Dice, rulings: Rulings) -> dict[Words, Finding[str]]:
    def look(trait: Words, sides: int, count: int = 1, table: str = "") -> Finding[str]:
        faces = dice.several(trait.key, count, sides)
        result = RESULTS[table or trait.key][sum(faces)]
        return Finding(trait.label, result, trait.show(result), [thrown(faces, sides)])

    return {
        EYES: look(EYES, 20),
        HAIR: look(HAIR, 20),
        HAIR_LENGTH: look(HAIR_LENGTH, 10, table=f"hair-length-{sex}"),
        **({BEARD: look(BEARD, 10)} if sex == "male" else {}),
        SKIN: _skin(dice, rulings),
        VOICE: look(VOICE, 4),
        HANDEDNESS: look(HANDEDNESS, 6, count=2),
        EXPRESSION: look(EXPRESSION, 20),
        FEATURES: _features(dice),
    }


def _skin(dice: Dice, rulings: Rulings) -> Finding[str]:
    face = dice.roll(SKIN.key, 20)
    steps = [thrown([face], 20)]
    if result := RESULTS[SKIN.key].get(face):
        return Finding(SKIN.label, result, None, steps, [SKIN_WORD] if face >= 19 else ())
    ruling = SKIN_3.under(rulings)
    return Finding(SKIN.label, SKIN.parse(ruling.value or ""), None, steps, [ruling])


def _features(dice: Dice) -> Finding[str]:
    face = dice.roll(FEATURES.key, 6)
    count = max(face - 2, 0)
    steps = [f"d6: {face}, less 2, gives {count}"]
    features: dict[int, str] = {}
    repeated = False
    while len(features) < count:
        face = dice.roll(FEATURES.key, 20)
        if face in features:
            repeated = True
            steps.append(f"d20: {face} a second time, so rolled again")
            continue
        forms = RESULTS[FEATURES.key][face].split("/")
        side = dice.roll(FEATURES.key, 2) if len(forms) == 2 else 1
        features[face] = forms[side - 1]
        coin = f", d2: {side}" if len(forms) == 2 else ""
        steps.append(f"d20: {face}{coin} gives {features[face].lower()}")
    result = ", ".join(features.values()).capitalize() or "Nothing unusual"
    return Finding(FEATURES.label, result, None, steps, [REPEATED_FEATURE] if repeated else ())
