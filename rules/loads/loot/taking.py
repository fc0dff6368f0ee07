"""Puts a share of treasure into its bearer's gear."""

from dataclasses import replace
from itertools import groupby

from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.update import Update
from rules.inventory.containers import SELF, opened, put
from rules.inventory.gear import Item, Items, first_few
from rules.loads.loot.plan import LootRules, containers_with
from rules.loads.loot.report import item_names, slowing
from rules.text.phrase import Phrase, Strong
from rules.text.refusal import Refusal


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
        if not found or (name and name not in containers_with(loaded)):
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
    text = Phrase("{}{}", Strong(first_few(item_names(stowed))), slowing(before, stage))
    line = Finding(creature.name or "", stowed, text)
    report = Report("Loot shared out", [Section(None, [line])])
    return Update(loaded, "Took a share of loot", report, sharers_may=True)
