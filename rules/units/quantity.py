"""Reads one quantity: a number and its unit, with any smaller parts, as in 5 ft 11 in."""

import re
from fractions import Fraction

from rules import limits
from rules.text.phrase import Phrase
from rules.units import table
from rules.units.figures import Ratio, in_full, round_to, write
from rules.units.measurement import DECIMALS_LIKE_A_MINOR_UNIT, Measurement, spell
from rules.units.table import FEET, HANDS, INCHES, KILOGRAMS, METRES, UNITS, Kind, Unit
from rules.units.tokens import GIVE_ONE, NOT_POSITIVE, Misreading, Tokens, decimal, is_number
from rules.units.vocabulary import FILLERS, LABELS, PREPOSITIONS, RANGE_SIGNS, SEPARATORS

# A number, its unit, and the token at which they end.
_Amount = tuple[Ratio, Unit, int]

_AMBIGUOUS = "is ambiguous"
_BOUNDS = {
    kind: (*least.as_integer_ratio(), *most.as_integer_ratio())
    for kind, (least, most, _) in table.RANGES.items()
}
_HEIGHT_BESIDE = {KILOGRAMS: ("cm", range(100, 251)), table.POUNDS: ("in", range(48, 97))}
# With a smaller denominator than this, a value is always short enough to spell.
_MANY_DIGITS = 10**20
_LIKE_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def read_quantity(tokens: Tokens, start: int, kind: Kind | None) -> tuple[Measurement, int]:
    """Returns the quantity that starts at a number, and where it ends."""
    word, (number, after_number) = tokens.words[start], tokens.number_at(start)
    unit, end = _unit_at(tokens, after_number)
    if unit is None:
        if tokens.may_be_zero and not number[0] and not tokens.words[after_number]:
            return Measurement(kind or Kind.WEIGHT, Fraction(0)), after_number
        return _without_a_unit(tokens, start, number, after_number, kind)
    if unit is FEET and len(tokens.words[end]) >= 3:
        number, unit, end = _apostrophe_thousands(tokens, start, kind) or (number, unit, end)
    check_kind(unit.kind, kind)
    if unit is HANDS and not word.isdigit():
        number = _hands_and_inches(word, number, (start, end))
    elif not word.isdigit():
        _refuse_two_readings(word, unit, (start, end))
    elif kind is None and not start and after_number == 2 and not tokens.words[end]:
        _refuse_a_bare_height(word, tokens.words[1], unit, (start, end))

    top, bottom = number[0] * unit.ratio[0], number[1] * unit.ratio[1]
    last = unit
    while number[1] == 1 and tokens.words[end] and (part := _part(tokens, start, end, last)):
        number, last, end = part
        part_bottom = number[1] * last.ratio[1]
        top = top * part_bottom + number[0] * last.ratio[0] * bottom
        bottom *= part_bottom
    in_two_parts = last is not unit and not unit.metric
    if in_two_parts and unit.minor is None:
        unit, in_two_parts = (FEET, True) if unit.kind is Kind.LENGTH else (table.POUNDS, False)
    if unit is FEET and tokens.words[after_number] == "'" and _says_feet(tokens, end):
        end = _unit_at(tokens, end)[1]
    if tokens.may_be_zero and not top:
        return Measurement(unit.kind, Fraction(0), unit), end
    measurement = _within_limits(top, bottom, unit, in_two_parts)
    if unit is HANDS:
        hands, inches = divmod(measurement.value, HANDS.size)
        read = f"{hands:,} hands {in_full(*(inches / INCHES.size).as_integer_ratio())} in"
        measurement.remarks = (Phrase("Read as {}. A hand is 4 in.", read),)
    elif "." in word and _LIKE_THOUSANDS.fullmatch(word):
        remark, whole = "Read {} as {}. For {:,}, type `{}`.", int(word.replace(".", ""))
        measurement.remarks = (Phrase(remark, word, measurement.typed, whole, f"{whole} {unit}"),)
    return measurement, end


def check_kind(found: Kind, wanted: Kind | None) -> None:
    if wanted and found is not wanted:
        raise Misreading(Phrase("has a {}, where a {} belongs", found, wanted))


def _says_feet(tokens: Tokens, at: int) -> bool:
    """Tells whether the word is a needless one, as at the end of 5'11 ft."""
    return tokens.words[at].isalpha() and UNITS.get(tokens.words[at]) is FEET


def _hands_and_inches(word: str, number: Ratio, span: tuple[int, int]) -> Ratio:
    """Reads inches after the point, not tenths: 15.3 hh is 15 hands 3 inches."""
    hands, _, inches = word.replace(",", ".").partition(".")
    if hands.isdigit() and inches in ("0", "1", "2", "3"):
        return 4 * int(hands) + int(inches), 4
    as_decimal = spell((Fraction(*number) * HANDS.size).as_integer_ratio(), HANDS, False)
    problem = "is not in hands, which have 0 to 3 inches after the point"
    raise Misreading(problem, [as_decimal], span)


def _unit_at(tokens: Tokens, at: int) -> tuple[Unit | None, int]:
    words = tokens.words
    if words[at] in ("-", ".") and not tokens.gaps[at] and words[at + 1] in UNITS:  # 6-foot, 6. ft
        at += 1
    word = words[at]
    if word in table.FIRST_OF_TWO_WORDS:
        second = at + 1 + (words[at + 1] == "-")
        if unit := UNITS.get(f"{word} {words[second]}"):
            return unit, second + 1
    # Alone, as in a heading, an h is more likely a height than hands.
    unit = HANDS if word == "h" else UNITS.get(word)
    if unit is None:
        return None, at
    at += 1
    has_a_point = words[at] == "." and not tokens.gaps[at] and words[at + 1] != "."
    return unit, at + has_a_point


def _part(tokens: Tokens, start: int, at: int, major: Unit) -> _Amount | None:
    """Reads a smaller part after a whole number of `major`, unless a new quantity starts here."""
    joiner = tokens.words[at] if tokens.words[at] in {",", "and", "&", "+", "-"} else ""
    if joiner == "-" and tokens.gaps[at] and not tokens.gaps[at + 1]:
        return None
    at += bool(joiner)
    word, minor, touching = tokens.words[at], major.minor, not joiner and not tokens.gaps[at]
    if not is_number(word):
        return None
    if minor and touching and "," in word and _unit_at(tokens, at + 1)[0] not in (None, minor):
        tokens.split_at_comma(at)  # 5'11,170lb
        word = tokens.words[at]

    number, after_number = _minor_number(tokens, at, major, touching)
    unit, end = _unit_at(tokens, after_number)
    if major is METRES and tokens.words[after_number] == "in" and tokens.words[end] in LABELS:
        unit = None  # 1m85 in height
    if unit is FEET and tokens.words[at - 1] == "'" and _says_feet(tokens, after_number):
        another = word == tokens.words[start] or LABELS.get(tokens.words[end], "height") != "height"
        if touching or not another:
            unit = None  # 5'11 ft, but neither 6' 6 ft nor 2' 5 ft long
    if unit is not None:
        if unit.kind is not major.kind:
            if touching and major is FEET and number[1] == 1 and number[0] < 12:
                raise Misreading("has inches that run into a weight")
            return None
        may_overflow = not unit.metric and joiner not in (",", "-")
        if unit.metric is not major.metric or not _fits(number, unit, major, may_overflow):
            return None
        # "2 m, 90 cm shoulder" is two measurements.
        label = LABELS.get(tokens.words[end]) or tokens.words[end] in PREPOSITIONS
        if joiner == "," and unit.metric and label not in (False, "height", "weight"):
            return None
        return number, unit, end

    after = tokens.words[after_number]
    if after in table.ANY_TON or (joiner and major is not FEET):
        return None
    if minor is None:  # 5'11" 1/2
        is_fraction = tokens.words[at + 1] == "/" and number[0] < number[1]
        return (number, INCHES, after_number) if major is INCHES and is_fraction else None
    if major.metric:
        return _metric_part(tokens, start, at, number, after_number, major)
    # Neither 170 lb 5-11 nor 12 st 1/2 ends in a count of the minor unit.
    if major is not FEET and (after == "-" or 0 < number[0] < number[1]):
        return None
    # The 20 of "5 ft 20" could be anything.
    fits = _fits(number, minor, major, may_overflow=touching)
    twelve_inches = major is FEET and number == (12, 1) and not joiner
    return (number, minor, after_number) if fits or twelve_inches else None


def _minor_number(tokens: Tokens, at: int, major: Unit, touching: bool) -> tuple[Ratio, int]:
    if major.minor and tokens.words[at].isdigit() and _stands_alone(tokens, at, major, touching):
        return (int(tokens.words[at]), 1), at + 1
    return tokens.number_at(at)


def _stands_alone(tokens: Tokens, at: int, major: Unit, touching: bool) -> bool:
    """Tells whether a minor part ends here, though the next number could be more of it."""
    words = tokens.words
    after = words[at + 1]
    if after == "/" and words[at + 2].isdigit():  # 5'11/180cm, but not 5'3/4"
        unit = _unit_at(tokens, at + 3)[0]
        everyday = int(words[at]) < int(words[at + 2]) <= table.EVERYDAY_DENOMINATOR
        if unit is major.minor:
            return int(words[at]) >= int(words[at + 2])
        return not everyday or (touching and unit is not None)
    if not is_number(after):
        return False
    if words[at + 2] == "/" and words[at + 3].isdigit():  # 2'4 1/2 lb, but not 2'4 1/2"
        return touching and _unit_at(tokens, at + 4)[0] not in (None, major, major.minor)
    if touching or not tokens.starts_thousands(at):
        return True
    # 5 ft 11 170 lb, but not 2 m 1 200 kg
    if after[0] == "0" or major is KILOGRAMS:
        return False
    return len(words[at]) == 2 if major.metric else int(words[at]) < 14


def _fits(number: Ratio, unit: Unit, major: Unit, may_overflow: bool) -> bool:
    """Tells whether a part is small enough: 5'12" is, but 6 ft 72 in is one value twice."""
    size, whole = unit.ratio[0] * major.ratio[1], major.ratio[0] * unit.ratio[1]
    wholes = 2 if may_overflow else 1
    return size < whole and number[0] * size < wholes * number[1] * whole


def _metric_part(
    tokens: Tokens, start: int, at: int, number: Ratio, end: int, major: Unit
) -> _Amount | None:
    """Reads the end of 1m85 or 1kg500, where the unit stands in place of the point."""
    digits = tokens.words[at].replace(",", ".").partition(".")[0]
    if not digits.isdigit() or (tokens.words[at + 1] in ("-", "/") and end > at + 1):
        return None
    minor, places = (table.CENTIMETRES, 2) if major is METRES else (table.GRAMS, 3)
    if major is METRES and tokens.words[end] == "-" and len(digits) == 1:
        return None
    if len(digits) == 3 and not tokens.gaps[at]:
        return number, table.MILLIMETRES if major is METRES else minor, end
    is_short = len(digits) < places and number[1] == 1 and (major is METRES or not tokens.gaps[at])
    if is_short and int(digits):
        meant = [f"{tokens.words[start]}.{part} {major}" for part in (digits, digits.zfill(places))]
        raise Misreading(_AMBIGUOUS, meant, (start, end))
    return (number, minor, end) if is_short or len(digits) == places == 2 else None


def _apostrophe_thousands(tokens: Tokens, at: int, kind: Kind | None) -> _Amount | None:
    """Reads the Swiss 1'200 kg, which is not a foot and 200 kg."""
    words, start = tokens.words, at
    digits = words[at]
    while words[at + 1] == "'" and not tokens.gaps[at + 2] and words[at + 2][:3].isdigit():
        if not digits.isdigit() or len(words[at + 2].replace(",", ".").partition(".")[0]) != 3:
            return None
        at += 2
        digits += words[at]
    unit, end = _unit_at(tokens, at + 1)
    if at == start or unit is None or not (unit.metric or kind is Kind.WEIGHT):
        return None
    if kind is None and at == start + 2 and words[at][0] != "0":
        apart = f"{words[start]}' {words[at]} {unit}"
        raise Misreading(_AMBIGUOUS, [f"{digits} {unit}", apart], (start, end))
    return decimal(digits), unit, end


def _refuse_two_readings(word: str, unit: Unit, span: tuple[int, int]) -> None:
    whole, _, decimals = word.replace(",", ".").partition(".")
    if not whole.isdigit() or not decimals.isdigit() or not int(whole):
        return
    if "," in word and len(decimals) == 3 and (unit is METRES or len(whole) > 3 or whole[0] == "0"):
        numbers = (f"{whole}.{decimals}", whole + decimals)
        raise Misreading(_AMBIGUOUS, [f"{number} {unit}" for number in numbers], span)
    if unit.minor and decimals in DECIMALS_LIKE_A_MINOR_UNIT.get(unit, ()):
        as_decimal = write(round_to(int(decimals) * int(unit.size / unit.minor.size), 100, 1), 1)
        form = "{}'{}\"" if unit is FEET else "{} st {} lb"
        corrections = [form.format(whole, minor) for minor in (decimals, as_decimal)]
        raise Misreading(_AMBIGUOUS, corrections, span)


def _refuse_a_bare_height(first: str, second: str, unit: Unit, span: tuple[int, int]) -> None:
    """Refuses 185 100 kg, which is more likely a person than 185 tonnes, if it has no height."""
    symbol, heights = _HEIGHT_BESIDE.get(unit, ("", ()))
    if int(first) in heights and second.isdigit() and second[0] != "0":
        corrections = [f"{first} {symbol} {second} {unit}", f"{first}{second} {unit}"]
        raise Misreading(_AMBIGUOUS, corrections, span)


def _without_a_unit(
    tokens: Tokens, start: int, number: Ratio, end: int, kind: Kind | None
) -> tuple[Measurement, int]:
    """Reads 5-11, and says what is wrong with anything else."""
    words = tokens.words
    after, text = words[end], in_full(*number)
    if after in table.ANY_TON:
        check_kind(Kind.WEIGHT, kind)
        corrections = [f"{text} {ton}" for ton in ("t", "short tons", "long tons")]
        raise Misreading("does not say which ton", corrections, (start, end + 1))

    second = end + 1
    while after == "." and words[second] == ".":  # 170..180
        second += 1
    is_joined = after in RANGE_SIGNS or after in ("and", "or") or second > end + 1
    if is_joined and is_number(words[second]):
        other, other_end = _minor_number(tokens, second, FEET, touching=True)
        unit, unit_end = _unit_at(tokens, other_end)
        if unit is HANDS and after == "-" and other in ((1, 1), (2, 1), (3, 1)):  # 15-3 hh
            raise Misreading(_AMBIGUOUS, [f"{text}.{other[0]} hh"], (start, unit_end))
        if unit is None and after == "-" and kind is not Kind.WEIGHT:
            inches = words[second].partition(".")[0]
            is_whole = words[start].isdigit() and number[1] == 1 and inches.isdigit()
            if is_whole and int(inches) < 12 and words[other_end] not in table.ANY_TON:
                top = (12 * number[0] * other[1] + other[0]) * INCHES.ratio[0]
                return _within_limits(top, other[1] * INCHES.ratio[1], FEET, True), other_end
        edges = [f"{text} {unit}", f"{in_full(*other)} {unit}"]
        meant = tokens.as_feet_and_inches() + (edges if unit else _with_units(number, "", kind))
        raise Misreading("is a range", meant, (start, unit_end), GIVE_ONE)

    known = after in LABELS or after in PREPOSITIONS or (after in FILLERS and len(after) > 2)
    if not (known or is_number(after) or after in SEPARATORS or after in ("", "-")):
        raise tokens.not_understood(end)
    if not number[0]:
        raise Misreading(NOT_POSITIVE)
    if corrections := tokens.as_feet_and_inches() + _for_two_numbers(*words[:5]):
        raise Misreading("has a number with no unit", corrections)
    alone = sum(map(is_number, words)) == sum(map(is_number, words[start:end]))
    problem = "has no unit" if alone else Phrase("has no unit for {}", tokens.text(start, end))
    raise Misreading(problem, _with_units(number, words[start], kind), (start, end))


def _with_units(number: Ratio, word: str, kind: Kind | None) -> list[str]:
    """Lists the readings of a bare number, likeliest first. `word` is its first token."""
    top, bottom = number
    symbols = ["m", "ft"] if top % bottom else ["ft", "m", "cm", "in"]
    if top >= 12 * bottom:
        symbols = ["cm", "in"]
    lengths = [f"{in_full(*number)} {symbol}" for symbol in symbols]
    weights = [f"{in_full(*number)} {symbol}" for symbol in ("kg", "lb")]
    feet, _, inches = word.replace(",", ".").partition(".")
    if feet.isdigit() and inches.isdigit() and 3 <= int(feet) <= 8 and int(inches) < 12:
        lengths.insert(0, f"{feet}'{int(inches)}\"")
    return {Kind.LENGTH: lengths, Kind.WEIGHT: weights, None: lengths + weights}[kind]


def _for_two_numbers(first: str, second: str, third: str, fourth: str, fifth: str) -> list[str]:
    """Corrects a space after a decimal mark, and a height and weight with no units at all."""
    if first.isdigit() and second in (".", ",") and third.isdigit() and fourth in UNITS:
        return [] if fifth else [f"{first}.{third} {fourth}"]
    if is_number(first) and is_number(second) and not third and len(first) > 1:
        return [f"{first} {'cm' if first.isdigit() else 'm'} {second} kg"]
    return []


def _within_limits(top: int, bottom: int, unit: Unit, in_two_parts: bool) -> Measurement:
    if not top:
        raise Misreading(NOT_POSITIVE)
    least_top, least_bottom, most_top, most_bottom = _BOUNDS[unit.kind]
    if top * least_bottom < least_top * bottom or top * most_bottom > most_top * bottom:
        allowed = table.RANGES[unit.kind][2]
        raise Misreading(Phrase("is past the limit: a {} must be from {}", unit.kind, allowed))
    measurement = Measurement(unit.kind, Fraction(top, bottom), unit, (), False, in_two_parts)
    if bottom > _MANY_DIGITS and len(measurement.typed) > limits.MEASUREMENT_CHARACTERS:
        raise Misreading("has too many digits")
    return measurement
