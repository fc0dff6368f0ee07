"""Words a plan's shares, and puts each in its bearer's gear."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from math import inf
from typing import Any

from rules.core.creature import Creature
from rules.core.equipment import Interior
from rules.core.finding import Finding, Report, Section
from rules.core.load_rules import CarryLimits, Findings, SpeedLimit
from rules.core.several import named_together
from rules.core.update import Update
from rules.inventory.containers import SELF, opened, put
from rules.inventory.gear import Item, Items, containers_in, first_few, gear_of, origins
from rules.inventory.money import WORTH, in_gold
from rules.loads.loot.plan import LootRules, Plan, Share
from rules.loads.loot.rulings import BEST_SPLIT
from rules.text.phrase import Phrase, Strong, Text, joined
from rules.text.refusal import Refusal
from rules.units import weight

# A list of items longer than this would not leave its row on one line of a phone.
_LIST_CHARACTERS = 24
_NOT_PROVEN = "There were too many splits to try them all, so a better one may exist."


def loot_report(plan: Plan) -> Report:
    rules, split = plan.rules, plan.split
    costs, as_before = Findings(), Findings()
    if stuck := [share.creature.name or "" for share in plan.shares.values() if not share.after]:
        costs.append(Finding("Overloaded already", stuck, first_few(stuck)))
    left = plan.left_by(split.counts)
    rest = Phrase(" ({})", _amount(left, rules)) if left else ""
    behind = _listing("Left behind", left, rest)
    working = (Phrase("{}: {}", item.counted, _amount([item], rules)) for item in plan.treasure)
    behind.steps, behind.rulings = [*working, *origins(plan.treasure)], [BEST_SPLIT, WORTH]
    (costs if left else as_before).append(behind)
    if split.speed < inf:
        was = f"down from {_worded(plan, max(split.faster))}" if split.faster else "as before"
        text = Phrase("{}, {}", Strong(_worded(plan, split.speed)), was)
        speed = Finding("Speed of the rest" if stuck else "Party speed", split.speed, text)
        (costs if split.faster else as_before).append(speed)
    for pace, counts in reversed(split.faster.items()):
        label, items = f"To keep speed {_worded(plan, pace)}", plan.left_by(counts)
        costs.append(_listing(label, items, Phrase(" ({})", _amount(items, rules)), "leave "))
    alike: dict[object, list[Share]] = {}
    for share in plan.shares.values():
        if share.after:
            alike.setdefault((*share.items, _slowing(share.limits, share.after)), []).append(share)
    rows = [_row(shares, rules) for shares in sorted(alike.values(), key=lambda s: not s[0].items)]
    game = f" · {rules.game.name}" if rules.game else ""
    title = Phrase("Loot: {}{}", _amount(plan.treasure, rules), game)
    return Report(title, [Section(None, [*costs, *rows, *as_before])], _notes(plan), long=True)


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


def _amount(items: Items, rules: LootRules) -> Text:
    total, worth = weight(rules.total(items), exact=True), rules.worth(items)
    return Phrase("{}, {}", _worth(items, rules), total) if worth else total


def _worth(items: Items, rules: LootRules) -> str:
    is_whole = all(rules.stack(item).worth is not None for item in items)
    return f"{'' if is_whole else 'at least '}{in_gold(rules.worth(items))}"


def _item_names(items: Items) -> list[str]:
    return [f"{item.counted} {item.where}".rstrip() for item in items]


def _listing(label: Text, items: Items, rest: Text, verb: str = "", few: Text = "") -> Finding[Any]:
    """Makes a finding around a list of items, which the first screen cuts short."""
    names = _item_names(items) or ["nothing"]
    whole = Phrase("{}{}{}", verb, Strong(joined(names)), rest)
    brief = Phrase("{}{}{}", verb, Strong(few or first_few(names)), rest)
    return Finding(label, items, whole, short=brief if str(brief) != str(whole) else None)


def _in_few_words(items: Items) -> Text:
    """Shortens a long share to its first goods, or else to coins by metal, as in "300 gold"."""
    if not items[1:] or len(", ".join(_item_names(items))) <= _LIST_CHARACTERS:
        return ""
    goods = _item_names([item for item in items if not item.coin])
    metals = (replace(i, name=i.name.lower().removesuffix(" pieces")) for i in items if i.coin)
    coins = [f"{metal.quantity:,} {metal.located}" for metal in metals]
    if not goods:
        return joined(coins)
    names = goods + (["coins"] if coins[1:] else coins)
    return joined(names) if len(", ".join(names)) <= _LIST_CHARACTERS else first_few(names, 2)


def _worded(plan: Plan, speed: float) -> str:
    stages = (stage for share in plan.shares.values() for stage in share.limits.speed_limits)
    return next(_walking(stage) for stage in stages if stage.walking == speed)


def _walking(stage: SpeedLimit) -> str:
    return stage.speeds.value.worded(stage.speeds.value.walking) if stage.speeds else ""


def _slowing(limits: CarryLimits | None, after: SpeedLimit | None) -> str:
    """Gives such as " · speed 12 → 9", and nothing for a bearer who is not slowed."""
    before = limits.speed_limit_with() if limits else None
    if before and after and before.walking != after.walking:
        return f" · speed {_walking(before)} → {_walking(after)}"
    return ""


def _row(alike: Sequence[Share], rules: LootRules) -> Finding[Any]:
    """Words one share, for all who take the like."""
    items, names = alike[0].items, [share.creature.name or "" for share in alike]
    each = " each" * bool(items and alike[1:])
    # One kind of coin shows its own worth.
    is_plain = not rules.worth(items) or (len(items) == 1 and items[0].coin)
    worth = "" if is_plain else f" ({_worth(items, rules)})"
    rest = f"{each}{worth}{_slowing(alike[0].limits, alike[0].after)}"
    finding = _listing(named_together(names), items, rest, few=_in_few_words(items))
    gain = rules.total([item for item in items if not item.inside])
    for creature, limits, _, after, *_ in alike:
        load, limit = limits.load.value, after.limit if after else limits.capacity
        sums = (weight(figure, exact=True) for figure in (load, gain, load + gain, limit.value))
        step = Phrase("{}: {} carried + {} of loot = {}, within {}", creature.name, *sums)
        finding.steps = [*finding.steps, step, *limit.steps]
        finding.rulings = [*finding.rulings, *limits.load.rulings, *limit.rulings]
    return finding


def take_share(creature: Creature, items: Items, speed: int | None, rules: LootRules) -> Update:
    """Stows a share. It is refused unless the creature can still carry it at that `speed`."""
    loaded, before = creature, rules.limits(creature)
    stale = "{}'s load or limit has changed, so this split no longer holds. Run `/loot` again."
    stowed: list[Item] = []
    # A bag takes as many coins as the split's own game says, whatever else is played.
    table = rules.ruleset
    others = [game.key for game in table.installed if game.loads and game is not rules.game]
    in_game = table.with_settings(sorted({*table.off, *others}), table.rulings)
    for name, alike in groupby(items, lambda item: item.inside):
        found = opened(loaded, name, table) if name else (loaded, SELF)
        if not found or (name and name not in containers_in(gear_of(loaded).at_hand)):
            raise Refusal(stale, creature.name)
        # Packed, so that a captured suit of mail is not taken to be worn.
        loose = [replace(item, inside=None, equipped=False) for item in alike]
        loaded, stored = put(found[0], loose, found[1], in_game)
        stowed += stored
    limits = rules.limits(loaded)
    stage = limits.speed_limit_with() if limits else None
    holds = stage is not None and (stage.walking is None or stage.walking >= (speed or 0))
    if before and not holds and rules.total(items):
        raise Refusal(stale, creature.name)
    text = Phrase("{}{}", Strong(first_few(_item_names(stowed))), _slowing(before, stage))
    line = Finding(creature.name or "", stowed, text)
    report = Report("Loot shared out", [Section(None, [line])])
    return Update(loaded, "Took a share of loot", report, sharers_may=True)
