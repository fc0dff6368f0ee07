"""Words a plan: what it costs, who takes what, and then what stays as it was."""

from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import Any

from rules.core.equipment import Interior
from rules.core.finding import Finding, Report, Section
from rules.core.load_rules import SpeedLimit
from rules.core.several import named_together
from rules.inventory.gear import Item, first_few, gear_of, origins
from rules.inventory.money import WORTH, in_gold
from rules.loads.loot.plan import LootRules, Plan, Share
from rules.loads.loot.rulings import BEST_SPLIT
from rules.text.phrase import Phrase, Strong, Text, joined
from rules.units import weight

# A list of items longer than this would not leave its row on one line of a phone.
_LIST_CHARACTERS = 24
_NOT_PROVEN = "There were too many splits to try them all, so a better one may exist."


def loot_report(plan: Plan) -> Report:
    rules, split = plan.rules, plan.split
    costs: list[Finding[Any]] = []
    as_before: list[Finding[Any]] = []
    if stuck := [share.creature.name or "" for share in plan.shares.values() if not share.after]:
        costs.append(Finding("Overloaded already", stuck, first_few(stuck)))
    (costs if (left := _left(plan)).value else as_before).append(left)
    if split.speed < inf:
        was = f"down from {_worded(plan, max(split.faster))}" if split.faster else "as before"
        text = Phrase("{}, {}", Strong(_worded(plan, split.speed)), was)
        speed = Finding("Speed of the rest" if stuck else "Party speed", split.speed, text)
        (costs if split.faster else as_before).append(speed)
    for pace, counts in reversed(split.faster.items()):
        label, items = f"To keep speed {_worded(plan, pace)}", plan.left_by(counts)
        costs.append(_with_items(label, "leave {} ({})", items, _amount(items, rules)))
    alike: dict[object, list[Share]] = {}
    for share in plan.shares.values():
        if share.after:
            alike.setdefault((*share.items, _slowing(share)), []).append(share)
    rows = [_row(shares, rules) for shares in sorted(alike.values(), key=lambda s: not s[0].items)]
    title = Phrase("Loot: {}", _amount(plan.treasure, rules))
    return Report(
        Phrase("{} · {}", title, rules.game.name) if rules.game else title,
        [Section(None, [*costs, *rows, *as_before])],
        _notes(plan),
        long=True,
    )


def _notes(plan: Plan) -> list[Text]:
    rules, notes = plan.rules, list[Text]()
    unvalued = [item for item in plan.treasure if rules.stack(item).worth is None]
    unweighed = [item for item in plan.treasure if item.unweighed]
    pulled = (s.creature for s in plan.shares.values() if not s.limits.draw)
    idle = [i for c in pulled for i in gear_of(c) if i.interior == Interior(drawn=True)]
    advice = rules.what_to_add(plan.without_limits[0]) if plan.without_limits else ""
    last = ", so left last" if plan.left_by(plan.split.counts) else ""
    for named, template, *rest in (
        (unvalued, f"No known worth{last}: {{}}. Give one as in `idol 5lb worth 50gp`."),
        (unweighed, "No known weight, so counted as nothing: {}."),
        (idle, "No known limit, so not loaded: {}. Give one as in `cart holds 500lb`."),
        (plan.without_limits, "Not counted: {}. {}.", advice),
        (plan.full, "Not counted, with a full gear list: {}. See `/gear remove`."),
    ):
        if named:
            notes.append(Phrase(template, first_few([thing.name or "" for thing in named]), *rest))
    return notes if plan.split.proven else [*notes, _NOT_PROVEN]


def _weight(kilograms: Fraction) -> Text:
    return weight(kilograms, exact=True)


def _amount(items: Sequence[Item], rules: LootRules) -> Text:
    total, worth = _weight(rules.total(items)), rules.worth(items)
    return Phrase("{}, {}", _worth(items, rules), total) if worth else total


def _worth(items: Sequence[Item], rules: LootRules) -> str:
    is_whole = all(rules.stack(item).worth is not None for item in items)
    return f"{'' if is_whole else 'at least '}{in_gold(rules.worth(items))}"


def item_names(items: Sequence[Item]) -> list[str]:
    return [f"{item.counted} {item.where}".rstrip() for item in items]


def _with_items(
    label: Text, template: str, items: Sequence[Item], *rest: Text, few: Text = ""
) -> Finding[Any]:
    """Makes a finding that starts with a list of items, which the first screen cuts short."""
    names = item_names(items) or ["nothing"]
    whole = Phrase(template, Strong(joined(names)), *rest)
    brief = Phrase(template, Strong(few or first_few(names)), *rest)
    return Finding(label, items, whole, short=brief if str(brief) != str(whole) else None)


def _in_few_words(items: Sequence[Item]) -> Text:
    """Shortens a long share to its first goods, or else to coins by metal, as in "300 gold"."""
    if not items[1:] or len(", ".join(item_names(items))) <= _LIST_CHARACTERS:
        return ""
    goods = item_names([item for item in items if not item.coin])
    coins = [
        f"{item.quantity:,} {item.name.lower().removesuffix(' pieces')} {item.where}".rstrip()
        for item in items
        if item.coin
    ]
    if not goods:
        return joined(coins)
    names = goods + (["coins"] if coins[1:] else coins)
    return joined(names) if len(", ".join(names)) <= _LIST_CHARACTERS else first_few(names, 2)


def _left(plan: Plan) -> Finding[Any]:
    rules, left = plan.rules, plan.left_by(plan.split.counts)
    finding = _with_items(
        "Left behind", "{} ({})" if left else "{}", left, *[_amount(left, rules)] * bool(left)
    )
    working = (Phrase("{}: {}", item.counted, _amount([item], rules)) for item in plan.treasure)
    finding.steps, finding.rulings = [*working, *origins(plan.treasure)], [BEST_SPLIT, WORTH]
    return finding


def _worded(plan: Plan, speed: float) -> str:
    stages = (stage for share in plan.shares.values() for stage in share.limits.speed_limits)
    return next(_walking(stage) for stage in stages if stage.walking == speed)


def _walking(stage: SpeedLimit) -> str:
    return stage.speeds.value.worded(stage.speeds.value.walking) if stage.speeds else ""


def slowing(before: SpeedLimit | None, after: SpeedLimit | None) -> str:
    """Gives such as " · speed 12 → 9", and nothing for a bearer who is not slowed."""
    if before and after and before.walking != after.walking:
        return f" · speed {_walking(before)} → {_walking(after)}"
    return ""


def _slowing(share: Share) -> str:
    return slowing(share.limits.speed_limit_with(), share.after)


def _row(alike: Sequence[Share], rules: LootRules) -> Finding[Any]:
    """Words one share, for all who take the like."""
    items, names = alike[0].items, [share.creature.name or "" for share in alike]
    each = " each" * bool(items and alike[1:])
    # One kind of coin shows its own worth.
    is_plain = not rules.worth(items) or (len(items) == 1 and items[0].coin)
    worth = "" if is_plain else f" ({_worth(items, rules)})"
    finding = _with_items(
        named_together(names),
        "{}{}{}{}",
        items,
        each,
        worth,
        _slowing(alike[0]),
        few=_in_few_words(items),
    )
    steps: list[Text] = []
    for creature, limits, _, gain, after, *_ in alike:
        load, limit = limits.load.value, after.limit if after else limits.capacity
        sums = map(_weight, (load, gain, load + gain, limit.value))
        said = "{}: {} carried + {} of loot = {}, within {}"
        steps += [Phrase(said, creature.name, *sums), *limit.steps]
        finding.rulings = [*finding.rulings, *limits.load.rulings, *limit.rulings]
    finding.steps = steps
    return finding
