"""Stores each server's and campaign's settings, and each user's own units."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import and_, delete, or_, select

from bot.store.access import GM_ROLE, Caller, ServerSettings, Viewer, without_unset
from bot.store.engine.database import to_json
from bot.store.engine.transactions import StorePart, Transaction
from bot.store.models import members, setting_changes, spaces, users
from rules.text.phrase import Units
from rules.text.refusal import Refusal


@dataclass(frozen=True)
class LastChange:
    by: str | None
    at: int


def whose_settings(caller: Caller) -> str:
    return "this campaign's settings" if caller.campaign else "this server's settings"


async def read_settings(write: Transaction, space_id: int) -> dict[str, Any]:
    stored = await write.value(select(spaces.c.settings).where(spaces.c.id == space_id))
    return dict(json.loads(stored or "{}"))


async def change_settings(write: Transaction, changed: Mapping[str, Any]) -> dict[str, Any]:
    """Sets those of the caller's space, or clears them with None. Returns all of its settings."""
    caller = write.caller
    settings = without_unset({**await read_settings(write, caller.space_id), **changed})
    await write.put(spaces, [{"id": caller.space_id, "settings": to_json(settings)}], "settings")
    stamp = {"space_id": caller.space_id, "user_id": caller.user_id, "at": int(time.time())}
    await write.put(setting_changes, [stamp | {"setting": key} for key in changed], "user_id", "at")
    await write.remember(caller)
    return settings


class Servers(StorePart):
    async def configure(self, viewer: Viewer, changed: Mapping[str, Any]) -> Viewer:
        """Sets those settings, or clears them with None. Returns the viewer under the new ones."""
        caller = viewer.caller
        viewer.require_gm(f"change {whose_settings(caller)}")
        if GM_ROLE in changed and caller.in_personal_space:
            raise Refusal(
                "Your characters here are yours alone, so there is no GM role. Set one in a server "
                "that has added Stature."
            )
        if GM_ROLE in changed and not caller.manages_server:
            raise Refusal(
                "Only a member with Manage Server may change the GM role. Ask one to run "
                "`/config gm-role`."
            )
        here = dict(changed)
        async with self._write(caller) as write:
            if GM_ROLE in changed:  # it is the whole server's, wherever it is set
                server = replace(write, caller=caller.at(None))
                await change_settings(server, {GM_ROLE: here.pop(GM_ROLE)})
            chosen = await change_settings(write, here)
        chosen[GM_ROLE] = changed.get(GM_ROLE, viewer.settings.gm_role_id)
        return replace(viewer, settings=ServerSettings.of(chosen, viewer.ruleset))

    async def last_changes(self, viewer: Viewer) -> dict[str, LastChange]:
        caller = viewer.caller
        viewer.require_gm(f"see {whose_settings(caller)}")
        last = setting_changes.c
        changer = and_(members.c.space_id == last.space_id, members.c.user_id == last.user_id)
        servers_role = and_(last.space_id == caller.server_id, last.setting == GM_ROLE)
        rows = await self._database.read(
            select(last.setting, members.c.name, last.at)
            .outerjoin_from(setting_changes, members, changer)
            .where(or_(last.space_id == caller.space_id, servers_role))
        )
        return {key: LastChange(name, at) for key, name, at in rows}

    async def set_own_units(self, user_id: int, units: Units | None) -> None:
        if units is None:
            await self._database.write_one(delete(users).where(users.c.id == user_id))
        else:
            row = {"id": user_id, "units": units.value}
            await self._database.write_one(self._database.upsert(users, "units"), row)
