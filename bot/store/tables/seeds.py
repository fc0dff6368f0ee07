"""Stores the rolls that a user has kept under a name, for all of a server's tables."""

import json

from sqlalchemy import delete, select

from bot.store.access import Caller
from bot.store.engine.database import to_json
from bot.store.engine.transactions import StorePart
from bot.store.models import seeds
from bot.store.queries import SERVER, USER
from rules import limits
from rules.core.dice import Roll
from rules.text.names import by_loose_key, did_you_mean, name_key, quoted
from rules.text.refusal import Fix, Refusal

_OWN = (seeds.c.space_id == SERVER, seeds.c.user_id == USER)
_ALL = select(seeds.c.name, seeds.c.roll).where(*_OWN).order_by(seeds.c.name_key)


class Seeds(StorePart):
    async def save(self, caller: Caller, name: str, roll: Roll, *, replacing: bool = False) -> None:
        async with self._write(caller) as write:
            kept = set(await write.column(select(seeds.c.name_key).where(*_OWN)))
            if name_key(name) in kept and not replacing:
                raise Refusal(
                    "You have a seed called {} already. Use another name, or add `replace:True`.",
                    quoted(name),
                ).offering(Fix("Replace it", {"replace": True}))
            if len(kept | {name_key(name)}) > limits.SEEDS:
                raise Refusal(
                    "The limit is {} saved seeds in a server. Make room with `/seed delete`.",
                    limits.SEEDS,
                )
            key = {"space_id": caller.server_id, "user_id": caller.user_id}
            row = key | {"name_key": name_key(name), "name": name, "roll": to_json(roll.to_data())}
            await write.put(seeds, [row], "name", "roll")
            await write.remember(caller)

    async def all(self, caller: Caller) -> dict[str, Roll]:
        rows = await self._read(caller, _ALL)
        return {name: Roll(**json.loads(roll)) for name, roll in rows}

    async def named(self, caller: Caller, typed: str) -> tuple[str, Roll]:
        kept = await self.all(caller)
        for name, roll in kept.items():
            if name_key(name) == name_key(typed):
                return name, roll
        hint = did_you_mean(typed, by_loose_key(kept))
        raise Refusal("You have no seed called {} here. {}See `/seed list`.", quoted(typed), hint)

    async def delete(self, caller: Caller, name: str) -> None:
        async with self._write(caller) as write:
            await write.run(delete(seeds).where(*_OWN, seeds.c.name_key == name_key(name)))
