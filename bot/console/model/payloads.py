"""Builds Discord's ids, and its objects for users, servers and the application."""

import secrets
import time
from collections.abc import Iterable

from bot.console.protocol import Json

_DISCORD_EPOCH_MS = 1_420_070_400_000
_TIME_SHIFT = 22
_last = 0


def snowflake() -> str:
    global _last
    now = (time.time_ns() // 1_000_000 - _DISCORD_EPOCH_MS) << _TIME_SHIFT
    # The low bits are random, since two consoles may act on a database in the same millisecond.
    _last = max(_last + 1, now | secrets.randbits(_TIME_SHIFT))
    return str(_last)


MANAGE_SERVER = 1 << 5
# View the channel, send messages, embed links, attach files, use commands.
EVERYDAY_PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 31
_JOINED = "2024-01-01T00:00:00+00:00"


def user(user_id: int, name: str) -> Json:
    return {
        "id": str(user_id),
        "username": name,
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
    }


def bot_user(application_id: int) -> Json:
    return {**user(application_id, "Stature"), "bot": True}


def member(roles: Iterable[int] = (), *, gm: bool = False) -> Json:
    return {
        "roles": [str(role_id) for role_id in roles],
        "permissions": str(EVERYDAY_PERMISSIONS | (MANAGE_SERVER if gm else 0)),
        "joined_at": _JOINED,
        "nick": None,
        "flags": 0,
    }


def role(role_id: int, *, everyone: bool = False) -> Json:
    return {
        "id": str(role_id),
        "name": "@everyone" if everyone else f"Role{role_id}",
        "permissions": str(EVERYDAY_PERMISSIONS if everyone else 0),
        "position": 0 if everyone else 1,
        "color": 0,
        "hoist": False,
        "managed": False,
        "mentionable": False,
        "flags": 0,
    }


def server_channel(server_id: int, channel_id: int | None = None) -> Json:
    """Build a text channel. The default is the server's first, which has the server's id."""
    return {
        "id": str(channel_id or server_id),
        "guild_id": str(server_id),
        "type": 0,
        "name": "general",
        "position": 0,
        "permission_overwrites": [],
    }


def direct_channel(recipient: Json) -> Json:
    return {"id": recipient["id"], "type": 1, "recipients": [recipient]}


def server(server_id: int, application_id: int) -> Json:
    return {
        "id": str(server_id),
        "name": f"Server{server_id}",
        # An owner has every permission, so no player may be one.
        "owner_id": str(application_id),
        "roles": [role(server_id, everyone=True)],
        "channels": [server_channel(server_id)],
        "members": [{**member(), "user": bot_user(application_id)}],
        "member_count": 1,
        "joined_at": _JOINED,
        "preferred_locale": "en-US",
        "features": [],
    }


def application(application_id: int) -> Json:
    return {
        "id": str(application_id),
        "name": "Stature",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": bot_user(application_id),
        "verify_key": "",
        "flags": 0,
    }
