"""Lists the words that may stand in and around a measurement, and puts them in plain form."""

import re

from rules.units.table import UNIT_WORDS, Kind

LABELS = {
    **dict.fromkeys(("height", "tall", "high", "ht"), "height"),
    **dict.fromkeys(("length", "long"), "length"),
    **dict.fromkeys(("shoulder", "shoulders", "withers"), "shoulder"),
    **dict.fromkeys(("weight", "heavy", "wt", "mass", "weighs", "weighing"), "weight"),
}
DIMENSIONS = {name: Kind.WEIGHT if name == "weight" else Kind.LENGTH for name in LABELS.values()}
# These can only describe the number before them, when there is one.
ADJECTIVES = frozenset({"tall", "high", "long", "heavy"})
# As in "at the shoulder" and "in length".
PREPOSITIONS = frozenset({"at", "to", "in", "the"})

FILLERS = frozenset(
    {"~", "about", "approx", "approximately", "around", "roughly", "circa", "ca", "c"}
    | {"nearly", "almost", "exactly", "ish"}
)
# The next value may be the last one again, in other units.
RESTATING = frozenset({"(", "[", "/", "=", "or"})
SEPARATORS = RESTATING | {")", "]", ",", ";", ":", ".", "|", "&", "·", "and"}
RANGE_SIGNS = frozenset({"-", "to", "~"})

# Cyrillic, Greek, Arabic, Chinese, Japanese and Korean.
# A few letters have a twin on the Latin keyboard, and get mixed.
_OTHER_SCRIPTS = {
    "cm": "[сc]м|сm|сантиметр\\w*|εκ|εκατοστ\\w|سم|厘米|公分|センチ(?:メートル)?|센티(?:미터)?",
    "mm": "мм|м[иі]лл?[иі]метр\\w*|毫米",
    "dm": "дм|дециметр\\w*",
    "km": "[кk]м|к[иі]лометр\\w*|公里",
    "m": "м|метр\\w*|μ|μέτρ\\w|م|متر|米|公尺|メートル|미터",
    "kg": "[кk]г|кg|к[иі]ло|к[иі]лограм\\w*|κιλ[άό]|كغم?|كجم|كيلو|"
    "公斤|千克|キロ(?:グラム)?|킬로(?:그램)?",
    "mg": "мг|м[иі]лл?[иі]грам\\w*|毫克",
    "g": "гр?|грам\\w*|克|グラム|그램",
    "t": "т|тонн\\w?",
    "ft": "фут\\w{0,2}",
    "in": "дюйм\\w{0,2}",
    "lb": "фунт\\w{0,2}",
    "oz": "унц[иі]\\w",
    "height": "рост|зріст|высота|висота|身高|身長",
    "length": "длина|довжина",
    "shoulder": "(?:в )?холке",
    "weight": "вес|вага|масса|体重|體重",
    "about": "около|примерно|близько",
}
_NAMED = "|".join(f"(?P<{word}>{spellings})" for word, spellings in _OTHER_SCRIPTS.items())
_FOREIGN = re.compile(rf"(?<![^\W\d])(?:{_NAMED})(?![^\W\d])")

_SMALL = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|"
    "fifteen|sixteen|seventeen|eighteen|nineteen"
)
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_VALUES = {word: value for value, word in enumerate(_SMALL.split("|"))} | {
    word: 10 * value for value, word in enumerate(_TENS.split("|"), 2)
}
_DIGITS = "|".join(_SMALL.split("|")[:10])
_SCALES = {"hundred": "e2", "thousand": "e3", "million": "e6"}
_PARTS = {"half": 2, "third": 3, "thirds": 3, "quarter": 4, "quarters": 4}

NUMBER_WORDS = frozenset({*_VALUES, *_SCALES, *_PARTS, "a", "an"})
LINKS = PREPOSITIONS | {"a", "an", "and", "or", "of", "is"}
_OTHER_WORDS = {"so", "point", "piece", "pieces", "between", "e", "h"}
KNOWN_WORDS = UNIT_WORDS.union(LABELS, FILLERS, NUMBER_WORDS, LINKS, _OTHER_WORDS)

# These patterns are compiled on first use: most texts have no number words.
_BELOW_100 = rf"(?:(?:{_TENS})(?:[ -](?:{_DIGITS})\b)?|{_SMALL})\b"
_AND = "(?: and |[ -])"
_BELOW_1000 = rf"(?:(?:{_BELOW_100}|a)[ -]hundred\b(?:{_AND}{_BELOW_100})?|{_BELOW_100})"
WHOLE_NUMBER = rf"(?:(?:{_BELOW_1000}|a)[ -]thousand\b(?:{_AND}{_BELOW_1000})?|{_BELOW_1000})"
_NUMBER = rf"\b({WHOLE_NUMBER})(?: point((?: (?:{_DIGITS})\b)+))?"
_SCALED = r"(?<![\d.,/])(?:(\d+(?:\.\d+)?)|\ba) (hundred|thousand|million)\b"
_PART = rf"\b(?:(an?|one|two|three)[ -])?({'|'.join(_PARTS)})\b(?:(?: of)? an?\b|-(?=[a-z]))?"
_ARTICLE = r"\ban? (?=([a-z]+))"
_PART_AFTER_UNIT = r"(?<![\d.,/])(\d+) ?([a-z]+|['\"]) and +(\d/\d)(?!\d| *(?:in\b|inch|\"|oz|ou))"
_PART_AFTER_NUMBER = r"(?<=\d)[ -]and[ -]+(?=\d/\d)"


def dimensions_named(text: str) -> set[str]:
    """Finds the dimensions that a text names: "2 m tall" names a height, and "2 m" none."""
    return {LABELS[word] for word in re.findall("[a-z]+", text.lower()) if word in LABELS}


def in_english(text: str) -> str:
    """Translates the units and labels in a text, which must be in lower case."""
    return text if text.isascii() else _FOREIGN.sub(lambda match: match.lastgroup or "", text)


def as_digits(text: str) -> str:
    """Rewrites each number with two spaces before it, so that it is never a group of thousands."""
    text = re.sub(_PART, lambda part: f"  {_VALUES.get(part[1], 1)}/{_PARTS[part[2]]} ", text)
    text = re.sub(_NUMBER, _number, text)
    text = re.sub(_SCALED, lambda scaled: f"  {scaled[1] or 1}{_SCALES[scaled[2]]}", text)
    text = re.sub(_ARTICLE, lambda match: "  1 " if match[1] in UNIT_WORDS else match[0], text)
    text = re.sub(_PART_AFTER_NUMBER, " ", text)
    text = re.sub(_PART_AFTER_UNIT, r"\1 \3 \2", text)  # a foot and a half
    return re.sub(r"- {2,}", "-", text).strip()


def _number(match: re.Match[str]) -> str:
    thousands = rest = 0
    for word in re.split("[ -]", match[1]):
        if word == "hundred":
            rest = (rest or 1) * 100
        elif word == "thousand":
            thousands, rest = (rest or 1) * 1000, 0
        else:
            rest += _VALUES.get(word, 0)
    decimals = "".join(str(_VALUES[word]) for word in (match[2] or "").split())
    return f"  {thousands + rest}{'.' if decimals else ''}{decimals}"
