"""Reads what may follow an item's name: `worth 500gp`, `holds 20lb` and `from backpack`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.core.creature import within_limits
from rules.core.equipment import Interior
from rules.core.ruleset import Ruleset
from rules.inventory.gear import Item
from rules.inventory.known_items import ParsedItem
from rules.inventory.money import rates_at
from rules.reading.resolver import ambiguous
from rules.reading.scanner import Entry, Span, is_a_list, readings
from rules.text.names import name_key, quoted, tidy
from rules.text.plurals import without_article
from rules.text.refusal import Refusal
from rules.units import parse_load
from rules.units.phrases import is_measuring_word
from rules.units.vocabulary import WHOLE_NUMBER

FROM = "from"

# A text without its clauses, and each clause's word with its value.
_Split = tuple[str, dict[str, str]]

_NUMBER = r"\d{1,12}(?:,\d{3}){0,3}(?:\.\d{1,3})?"
_COIN = rf"({_NUMBER})(k?) ?([gscep])(?:ps?|old|ilver|opper|lectrum|latinum)(?![a-z])"
_PRICE = rf"(?:{_COIN}(?: pieces?| coins?)? ?)+"
_WORTH = re.compile(
    rf" \(?(?P<said>(?:each )?(?:worth|valued at|value|at) )?(?P<price>{_PRICE})"
    r"(?P<per>each|apiece|in all|(?:in )?total|altogether)?\)?(?= |$)",
    re.IGNORECASE,
)
_PRICE_FIRST = re.compile(
    rf"(?P<count>(?:an?|\d+x?|{WHOLE_NUMBER}) )?(?P<price>{_NUMBER}k? ?[gscep]p) "
    r"(?P<of>worth of |of )?"
    r"(?!(?:in|from|and|each|with|for|holds|worth|pieces?|coins?)\b)(?P<name>[^\W\d]{3}.*)",
    re.IGNORECASE,
)
_HOLDS = re.compile(
    r" \(?(?:that )?(?:holds|holding(?= up)|capacity) (?:up to )?([\d.].*?)\)?$", re.I
)
_LOOSE_CLAUSE = re.compile(
    rf"(?:,| and) (?=(?:each )?worth \d|holds \d|\+\d(?:,|$)|{_PRICE}(?:each|apiece))",
    re.IGNORECASE,
)
_MIXED_PRICE = re.compile(rf"(?<=worth ){_PRICE}(?<! )", re.IGNORECASE)
_SUM = re.compile(rf"(?:^|(?<=[,;] )){_PRICE}(?=$|[,;] )", re.IGNORECASE | re.ASCII)
_NO_NAME_ENDS = re.compile(
    r"(?:\b(?:of|with|holding|containing|and|gold|silver|holds|capacity|up to)"
    r"|[,;&+]|\d ?[gscep]ps?)$",
    re.I,
)
_ORIGIN = re.compile(r" (?:from|in|inside|out of|at|on) (?:my )?", re.IGNORECASE)


def with_clauses(spans: list[list[Span]], split: Callable[[str], _Split]) -> list[list[Span]]:
    """Reads each span without its clauses, which become `fields`. Its whole text may be a name."""

    def read(span: Span) -> Span:
        whole = span.readings[0]
        rest, clauses = split(whole.text)
        fields = tuple(clauses.items())
        entries = (replace(entry, text=whole.text, fields=fields) for entry in readings(rest))
        return Span(span.pieces, [whole, *entries]) if clauses else span

    return [[read(span) for span in starting] for starting in spans]


def joined_to_their_items(text: str) -> str:
    """Closes the gaps in `ruby, worth 5gp 3sp`, each of which would end the entry."""
    text = _MIXED_PRICE.sub(lambda price: price[0].replace("p ", "p"), text)
    return _LOOSE_CLAUSE.sub(" ", text)


def in_whole_coins(text: str, ruleset: Ruleset) -> str:
    """Rewrites an entry such as `2gp 5sp` or `2.5gp` as the list `2gp, 5sp`."""
    values = _coin_values(ruleset)

    def listed(price: re.Match[str]) -> str:
        amounts, coins = _amounts(price[0]), []
        if len(amounts) == 1 and not amounts[0][0] % 1:
            return price[0]
        for count, metal in amounts:
            worth = count * values[metal]
            for coin in metal, *"gsc":
                whole, worth = divmod(worth, values[coin])
                coins += [f"{whole}{coin}p"] * bool(whole)
            if worth or not count:
                raise Refusal("No coins add up to {}. Try `2gp 5sp`.", quoted(price[0]))
        return ", ".join(coins)

    return _SUM.sub(listed, text)


def _amounts(price: str) -> list[tuple[Fraction, str]]:
    """Lists each count in a price, with its metal's first letter."""
    return [
        (Fraction(number.replace(",", "")) * (1000 if thousands else 1), metal)
        for number, thousands, metal in re.findall(_COIN, price.lower())
    ]


def _coin_values(ruleset: Ruleset) -> dict[str, Fraction]:
    return {name[0].lower(): rate for name, rate in rates_at(ruleset).items()}


def split_facts(text: str) -> _Split:
    facts: dict[str, str] = {}
    if first := _PRICE_FIRST.fullmatch(text):  # as in `3 50gp gems`
        per = " total" if first["of"] else ""
        text = f"{first['count'] or ''}{first['name']} worth {first['price']}{per}"
    for worth in _WORTH.finditer(text):
        before = text[: worth.start()]
        is_named = not all(map(is_measuring_word, before.split()))
        if worth["said"] or (is_named and not _NO_NAME_ENDS.search(before)):
            facts = worth.groupdict("")
            text = tidy(f"{before} {text[worth.end() :]}")
            break
    if (holds := _HOLDS.search(text)) and not is_a_list(holds[1]):
        text, facts["holds"] = text[: holds.start()], holds[1]
    return text, facts


def with_typed_facts(parsed: ParsedItem, entry: Entry, ruleset: Ruleset) -> ParsedItem:
    """Sets the worth and the limit that were typed. A worth is that of one piece, or one bundle."""
    item, facts = parsed.item, {} if parsed.item.coin else dict(entry.fields)
    if "price" in facts:
        if item.interior and not (facts["said"] or facts["per"] or "holds" in facts):
            price = facts["price"].strip()
            raise ambiguous(entry.text, [f"{entry.words} {gap} {price}" for gap in ("of", "worth")])
        values = _coin_values(ruleset)
        worth = Fraction(sum(count * values[metal] for count, metal in _amounts(facts["price"])))
        is_each = facts["per"].lower() in ("each", "apiece") if facts["per"] else parsed.counted
        item = replace(item, worth=worth if is_each else worth / item.quantity)
    if "holds" in facts:
        most = within_limits("weight", ruleset.at_its_coin(parse_load(facts["holds"])).value)
        item = replace(item, interior=(item.interior or Interior())._replace(most=most))
    return parsed._replace(item=item)


def split_origin(text: str, gear: Sequence[Item]) -> _Split:
    """Splits off the container or place of `torch from my backpack`, if the gear has it."""
    names = [item.name for item in gear if item.interior] + [i.place for i in gear if i.place]
    known = {name_key(without_article(name)): name for name in names}
    for link in _ORIGIN.finditer(text):
        if origin := known.get(name_key(without_article(text[link.end() :]))):
            return text[: link.start()], {FROM: origin}
    return text, {}
