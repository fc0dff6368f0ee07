"""Shows one measurement in every unit that a table uses."""

from fractions import Fraction
from typing import Any

from rules.core.finding import Finding, Report, Section
from rules.core.ruleset import Ruleset
from rules.text.phrase import Phrase, Units, joined
from rules.units import GP, INCH, POUND, Kind, Measurement, show_number, weight
from rules.units.figures import show_figures
from rules.units.table import COINS


def convert(measurement: Measurement, ruleset: Ruleset) -> Report:
    value, is_a_length = measurement.value, measurement.kind is Kind.LENGTH
    plain = Measurement(measurement.kind, value)
    metric, imperial = plain.show(), value / (INCH if is_a_length else POUND)
    if is_a_length:
        step = f"{show_number(value, 7)} m is {show_number(imperial, 3)} in, at 2.54 cm each"
        if 1 <= value < 2.9995:  # a tenth of a centimetre tells one quarter inch from the next
            metric = f"{show_number(value * 100, 1)} cm"
    else:
        step = f"{show_number(value, 7)} kg is {show_number(imperial, 6)} lb, at 0.45359237 kg each"
    findings = [
        Finding("Metric", value, metric),
        Finding("Imperial", imperial, plain.show(Units.IMPERIAL), [step]),
    ]
    notes = []
    coins = {game.name: game.loads.scales.coin for game in ruleset.systems if game.loads}
    if coins and not is_a_length:
        findings += _in_coins(measurement, coins)
        notes.append("Coins are a weight here, not a price.")
    return Report(measurement.typed, [Section(None, findings)], notes)


def _in_coins(typed: Measurement, coins: dict[str, Fraction]) -> list[Finding[Any]]:
    """Counts it in each game's coin. Typed coins are also weighed at each game's other rate."""
    template = "{} in {}" if len(coins) > 1 else "{}"
    counts = [Phrase(template, show_figures(typed.value / coins[game]), game) for game in coins]
    rates = [f"{POUND / coin} coins weigh a pound in {game}" for game, coin in coins.items()]
    first = next(iter(coins.values()))
    findings = [Finding("Coins", typed.value / first, joined(counts), rates)]
    for game, coin in coins.items():
        if typed.unit is COINS and coin != GP:
            label, weighed = Phrase("{} in {}", typed.typed, game), typed.value * coin / GP
            findings.append(Finding(label, weighed, weight(weighed)))
    return findings
