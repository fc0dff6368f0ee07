"""Seeded runs of edits, hits, heals, gear and undos, checked against a model that replays them.

Whatever is undone, the character must be what the changes that stand would make it.
"""

import json
import random
from dataclasses import dataclass
from typing import Any

import pytest
from sqlalchemy import select

from bot.store.models import characters

ITEMS = ("Rope", "Axe")
# Of 100 body levels, neither part can run out in one run, so every hit costs its level.
PARTS = ("torso", "whole body")
STEPS = 45


@dataclass
class Step:
    """`subject` is the field, item or part. `amount` is its new value, or is added to it."""

    subject: str
    amount: int
    adds: bool
    actor: Any = None
    reply: Any = None

    def holds(self, earlier):
        is_hit = self.subject in PARTS and self.amount > 0
        return self.subject == earlier.subject and not is_hit


def replayed(steps):
    state = {"weight": 80}
    for step in steps:
        state[step.subject] = step.amount + (state.get(step.subject, 0) if step.adds else 0)
    return {subject: value for subject, value in state.items() if value}


async def stored(store, player):
    theirs = select(characters.c.sheet).where(characters.c.owner_id == player.user_id)
    [row] = await store.database.read(theirs)
    sheet = json.loads(row[0])
    return (
        {key: int(sheet[key]) for key in ("weight", "age") if key in sheet}
        | {item["name"]: item["quantity"] for item in sheet.get("gear", ())}
        | {part: wound["lost"] for part, wound in sheet.get("ars-wounds", {}).items()}
    )


def a_change(chance, state):
    """Few values, so that later changes often set what an earlier one did."""
    item, part = chance.choice(ITEMS), chance.choice(PARTS)
    weight = chance.choice([one for one in (70, 80, 90) if one != state["weight"]])
    age = chance.choice([one for one in (20, 30) if one != state.get("age")])
    changes = [
        (f"/character edit name:Ada field:weight value:{weight}kg", Step("weight", weight, False)),
        (f"/character edit name:Ada field:age value:{age}", Step("age", age, False)),
        (f"/gear add item:{item} weight:1kg who:Ada", Step(item, 1, True)),
    ]
    if item in state:
        changes.append((f"/gear remove item:{item} who:Ada", Step(item, 0, False)))
    if state.get(part, 0) < 4:
        changes.append((f"/ars hit target:Ada damage:5 part:{part}", Step(part, 1, True)))
    if part in state:
        changes.append((f"/ars heal who:Ada part:{part} levels:1", Step(part, -1, True)))
    return chance.choice(changes)


@pytest.mark.parametrize("seed", range(8))
async def test_no_order_of_changes_and_undos_loses_a_later_change(store, player, gm, seed):
    await player.types("/character new name:Ada weight:80kg")
    await gm.types("/character edit name:Ada field:ars-body-levels value:100")
    chance, standing, outcomes = random.Random(seed), [], set()
    for _ in range(STEPS):
        actor = chance.choice([player, gm])
        own = [step for step in standing if step.actor is actor]
        if own and chance.random() < 0.45:
            way = chance.choice(["button", "button", "by name", "own last"])
            step = {"button": chance.choice(standing), "by name": standing[-1]}.get(way, own[-1])
            if way == "button":
                reply = await actor.presses("Undo", on=step.reply)
            else:
                reply = await actor.types("/character undo" + " name:Ada" * (way == "by name"))
            at = next(at for at, one in enumerate(standing) if one is step)
            held = any(later.holds(step) for later in standing[at + 1 :])
            assert reply.refused == held, reply
            outcomes.add(held)
            if held:
                assert "a later change stands" in reply
            else:
                del standing[at]
        else:
            line, step = a_change(chance, replayed(standing))
            step.actor, step.reply = actor, await actor.types(line)
            assert not step.reply.refused, step.reply
            standing.append(step)
        assert await stored(store, player) == replayed(standing)
    assert False in outcomes

    for _ in standing:
        assert not (await gm.types("/character undo name:Ada")).refused
    assert await stored(store, player) == {"weight": 80}
