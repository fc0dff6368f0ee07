"""Values coins and goods, and pays a price with change. Every worth is in gold pieces."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction

from rules.core.load_rules import LoadRules
from rules.core.ruleset import Ruleset
from rules.core.rulings import Ruling
from rules.inventory.gear import Item, Items
from rules.text.refusal import Refusal
from rules.units import GP

WORTH = Ruling(
    "worth",
    "What things are worth",
    "A thing is worth what was typed, or else its listed price. 1 gp is 10 sp or 2 ep. Copper and "
    "platinum go by the game in play, and where games differ, 1 gp is 100 cp and 1 pp is 10 gp.",
    "One purse must have one worth.",
)
CHANGE = Ruling(
    "change",
    "Paying with change",
    "Paying takes the named coins first, then others, and gives change in the fewest coins, with "
    "no electrum. The purse's worth falls by exactly the price. Coins at a place are not spent.",
    "Nobody should have to break a gold piece by hand to pay 3 cp.",
)

_ELECTRUM = "Electrum pieces"
# What each kind of coin is worth, by its name, with the dearest first.
Rates = Mapping[str, Fraction]


def rates_at(ruleset: Ruleset) -> Rates:
    """Gives the rates of the games in play, or the usual ones where they disagree."""
    games = (game.loads for game in ruleset.systems if game.loads)
    declared = {(rules.copper_to_gold, rules.gold_to_platinum) for rules in games}
    usual = LoadRules.copper_to_gold, LoadRules.gold_to_platinum
    copper, platinum = declared.pop() if len(declared) == 1 else usual
    return {
        "Platinum pieces": Fraction(platinum),
        "Gold pieces": Fraction(1),
        _ELECTRUM: Fraction(1, 2),
        "Silver pieces": Fraction(1, 10),
        "Copper pieces": Fraction(1, copper),
    }


def coin_worth(item: Item, rates: Rates) -> Fraction:
    """Values one piece as money, which is 0 for all but coins of a known metal."""
    return rates.get(item.name.rstrip("0123456789 ").capitalize(), Fraction(0))


def purse_worth(items: Iterable[Item], rates: Rates) -> Fraction:
    return sum((each * i.quantity for i in items if (each := coin_worth(i, rates))), Fraction(0))


def in_gold(worth: Fraction) -> str:
    """Words a worth to the nearest hundredth, as in "1,016.46 gp"."""
    whole, hundredths = divmod(round(worth * 100), 100)
    return f"{whole:,}.{hundredths:02}".rstrip("0").rstrip(".") + " gp"


def in_coins(worth: Fraction, rates: Rates, among: int = 1) -> list[Item]:
    """Makes up a worth in the fewest coins that so many can share alike, with no electrum."""
    coins = []
    for name, rate in rates.items():
        count = worth // rate
        count -= count % among if rate > min(rates.values()) else 0
        if count and name != _ELECTRUM:
            coins.append(Item(name, GP, count, coin=True))
            worth -= count * rate
    return coins


def payment(payer: str, at_hand: Items, price: Items, rates: Rates) -> tuple[Items, Items]:
    """Chooses the coins at hand that pay a price. It gives those, and then the change."""
    purse = [(item, rate) for item in at_hand if (rate := coin_worth(item, rates))]
    purse.sort(key=lambda stack: -stack[1])
    owed, held = purse_worth(price, rates), purse_worth(at_hand, rates)
    if owed > held:
        said = "{} has {} in coins at hand, which is {} short of {}."
        raise Refusal(said, payer, *map(in_gold, (held, owed - held, owed)))
    named: Counter[Fraction] = Counter()
    for coins in price:
        named[coin_worth(coins, rates)] += coins.quantity
    first, others = [], []
    for item, rate in purse:
        first.append(count := min(item.quantity, named[rate]))
        named[rate] -= count
        owed -= count * rate
    for (item, rate), count in zip(purse, first, strict=True):
        others.append(min(item.quantity - count, owed // rate))
        owed -= others[-1] * rate
    if owed:
        # The least coin that is left is broken, and then small ones may not be needed after all.
        broken = max(n for n, (item, _) in enumerate(purse) if first[n] + others[n] < item.quantity)
        others[broken] += 1
        owed -= purse[broken][1]
        for at, (_, rate) in enumerate(purse):
            kept = min(others[at], -owed // rate)
            others[at] -= kept
            owed += kept * rate
    counts = zip(purse, first, others, strict=True)
    spent = [replace(item, quantity=one + more) for (item, _), one, more in counts if one + more]
    return spent, in_coins(-owed, rates)
