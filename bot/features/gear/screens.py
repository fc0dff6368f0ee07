"""Makes the buttons of /gear, and reads back what they remember."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import discord

from bot.interactions.presses import Press
from bot.interactions.request import Request
from bot.replies.message import Button, Form, Input
from bot.replies.screen import Screen, lines_report
from bot.replies.text import clipped
from bot.store.access import Character
from bot.store.characters.transfers import Offer
from rules import limits
from rules.core.creature import Creature
from rules.core.finding import Finding, Section
from rules.inventory.changes import in_brief, size_multipliers
from rules.inventory.containers import on_the_ground, whole_packs, worn_pack
from rules.inventory.gear import GEAR, Item, borne, containers_in, gear_of, load_items, total_weight
from rules.inventory.known_items import ParsedItem
from rules.text.names import quoted
from rules.text.phrase import Phrase, joined
from rules.units import weight

_ON_A_FORM = _GUESSES = 5
_FORM_LABEL = 45


def _with_buttons(screen: Screen, buttons: Sequence[Button], **state: Any) -> Screen:
    return replace(screen, controls=[*screen.controls, *buttons], state={**screen.state, **state})


def offering_moves(screen: Screen, request: Request) -> Screen:
    """Adds **Drop pack**, **Pick up** and **Unpack**, where one character has a use for them."""
    character, *others = request.shown.values()
    if others or not request.viewer.may_stow(character):
        return screen
    creature, buttons = character.creature, []
    if on_the_ground(creature):
        buttons.append(Button("Pick up", "pick-up"))
    if pack := worn_pack(creature, request.ruleset):
        buttons.append(Button("Drop pack", "drop-pack"))
    if whole_packs(creature, request.ruleset):
        buttons.append(Button("Unpack", "unpack"))
    return _with_buttons(screen, buttons, pack=pack and pack.name)


def asking_about(screen: Screen, unknown: Mapping[int, Sequence[ParsedItem]], **how: Any) -> Screen:
    """Names the unknown items that wait for each character, and offers the ways to add them."""
    entries = {entry.item.name: entry for waiting in unknown.values() for entry in waiting}
    if not entries:
        return screen
    near = {name: entry.near.meant for name, entry in entries.items() if entry.near}
    guesses = [(name, guess) for name in near for guess in near[name]][:_GUESSES]
    notes = [
        Phrase("Not added yet: I know no weight for {}.", joined(map(quoted, entries))),
        *(Phrase("For {}, did you mean {}?", quoted(name), entries[name].near) for name in near),
    ]
    buttons = [Button(guess, "add-meant", str(at)) for at, (_, guess) in enumerate(guesses)]
    buttons += [Button("Give weights", "ask-weights"), Button("Add anyway", "add-anyway")]
    report = screen.report if screen.undoable else lines_report("Unknown items")
    # It leads, so that no cut hides what is still missing.
    waiting = Section(None, notes=notes)
    glance = report.glance and replace(report.glance, sections=[waiting, *report.glance.sections])
    report = replace(report, sections=[waiting, *report.sections], glance=glance)
    items = {str(id): GEAR.dump([entry.item for entry in unknown[id]]) for id in unknown}
    state = {"unknown": items, "names": list(entries), "near": near, "guesses": guesses, "how": how}
    return _with_buttons(replace(screen, report=report), buttons, **state)


def weights_form(press: Press) -> Form:
    hint = "Such as 5lb. Leave it empty if unknown"
    inputs = [
        Input(clipped(name, _FORM_LABEL), limits.MEASUREMENT_CHARACTERS, None, False, hint)
        for name in press.state["names"][:_ON_A_FORM]
    ]
    return Form("What does one of each weigh?", "add-weighed", inputs)


def offering_to_size(screen: Screen, request: Request, bearers: Sequence[Character]) -> Screen:
    """Adds **Made to size**, if a bearer who needs it has something new that is not coins."""
    added, counts, in_doubt = {}, {}, False
    for before in filter(request.viewer.may_change, bearers):
        creature = request.shown[before.id].creature
        if multipliers := size_multipliers(creature, request.ruleset):
            had = gear_of(before.creature).stacks
            new = [item for item in gear_of(creature) if item.key not in had and not item.coin]
            if weights := {item.key: str(item.each) for item in new if item.each}:
                added[str(before.id)] = weights
                counts[str(before.id)] = {item.key: item.quantity for item in new}
                in_doubt |= len(multipliers) > 1
    if not added:
        return screen
    # Each argument is a place among the multipliers, of which a bearer between two sizes has two.
    labels = {"0": "Made to size: lighter", "-1": "Made to size: heavier"}
    labels = labels if in_doubt else {"0": "Made to size"}
    buttons = [Button(label, "made-to-size", place) for place, label in labels.items()]
    return _with_buttons(screen, buttons, added=added, counts=counts)


def pieces_offered(press: Press, id: int, creature: Creature) -> list[Item]:
    """Finds the pieces that **Made to size** was offered for, if they have that weight still."""
    weights, counts = press.state["added"][str(id)], press.state.get("counts", {}).get(str(id), {})
    same = (item for item in gear_of(creature) if weights.get(item.key) == str(item.each))
    return [replace(i, quantity=min(i.quantity, counts.get(i.key, i.quantity))) for i in same]


def offer_screen(giver: Character, receiver: Character, items: Sequence[Item]) -> Screen:
    accept = Button("Accept", "take-gear", style=discord.ButtonStyle.success)
    controls = [accept, Button("Decline", "leave-gear")]
    bags = containers_in(items)
    loose = [i if i.inside in bags else replace(i, inside=None, place=None) for i in items]
    total = total_weight(borne(loose) + borne(loose, drawn=True), giver.ruleset.coins_per_pound)
    report = lines_report(
        Phrase("{} offers {} to {}", giver.name, in_brief(items), receiver.name),
        Finding("Weight", total, weight(total)),
        Phrase("<@{}> or a GM may accept.", receiver.owner_id),
    )
    sides = {"giver": giver.id, "owner": giver.owner_id, "receiver": receiver.id}
    state = {**sides, "items": GEAR.dump(items)}
    return Screen(report, controls, state, durable=True, ping=receiver.owner_id)


def offer_of(press: Press) -> Offer:
    state = press.state
    sides = state["giver"], state["owner"], state["receiver"]
    return Offer(press.reply.id, *sides, load_items(state["items"]))
