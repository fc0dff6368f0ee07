"""Shows a proposed split, and reads back what its button remembers."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from bot.replies.message import Button
from bot.replies.screen import Screen
from bot.store.access import Character, Viewer
from bot.store.characters.characters import Rule
from rules.core.common_traits import FOLLOWS
from rules.inventory.gear import GEAR, Item, load_items
from rules.inventory.money import in_gold
from rules.loads.loot.plan import LootRules, Party, plan_loot, with_change
from rules.loads.loot.report import loot_report
from rules.loads.loot.taking import deliveries, take_share

SHARE_OUT = Button("Share out", "share-out")
MAKE_CHANGE = Button("Make change", "make-change")


def proposal_screen(
    treasure: Sequence[Item], party: Sequence[Character], rules: LootRules
) -> Screen:
    """Shows the best split, and offers to make change where that would even out the shares."""
    creatures = [character.creature for character in party]
    places = {character.id: at for at, character in enumerate(party)}
    follows = (FOLLOWS.of(creature) for creature in creatures)
    leaders = {at: places[leader] for at, leader in enumerate(follows) if leader in places}
    whole = Party(creatures, leaders, {places[member.id] for member in party if member.shared})
    plan = plan_loot(treasure, whole, rules)
    shares = [
        {"id": party[at].id, "items": GEAR.dump(items), "speed": speed}
        for at, items, speed in deliveries(plan)
        if items
    ]
    game = plan.rules.game
    state: dict[str, Any] = {"shares": shares, "game": game.key if game else None}
    state["teams"] = [
        {"id": party[at].id, "items": GEAR.dump(tuple(share.items)), "speed": share.speed}
        for at, share in plan.shares.items()
        if share.vehicles and share.items
    ]
    buttons, report = [SHARE_OUT] if shares else [], loot_report(plan)
    if fairer := with_change(plan, whole):
        state |= {"change": GEAR.dump(tuple(fairer.treasure)), "party": [c.id for c in party]}
        buttons.append(MAKE_CHANGE)
        low, high = in_gold(min(fairer.worths)), in_gold(max(fairer.worths))
        shares_of = f"{low} each" if low == high else f"{low} to {high}"
        report.notes = [*report.notes, f"With change made, the shares come to {shares_of}."]
    return Screen(report, buttons, state)


def proposed_rules(state: Mapping[str, Any], viewer: Viewer) -> LootRules:
    return LootRules(viewer.ruleset, viewer.game_named(state["game"]) if state["game"] else None)


def proposed_changes(state: Mapping[str, Any], viewer: Viewer, of: str) -> dict[int, Rule]:
    """Gives, by id, the rule that stows each of the "shares", or of the "teams" with vehicles."""
    rules = proposed_rules(state, viewer)
    return {
        share["id"]: partial(
            take_share, items=load_items(share["items"]), speed=share["speed"], rules=rules
        )
        for share in state.get(of, ())
    }
