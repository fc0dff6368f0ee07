"""Builds Discord's ids, and its objects for users, servers and the application."""

import secrets
import time

from bot.console.protocol import Json

APPLICATION_ID = 1_000_000_000_000_000_001
MANAGE_SERVER = 1 << 5
# View the channel, send messages, embed links, attach files, use commands.
EVERYDAY_PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 31
_JOINED = "2024-01-01T00:00:00+00:00"
_DISCORD_EPOCH_MS = 1_420_070_400_000
_TIME_SHIFT = 22
_last = 0


def snowflake() -> str:
    global _last
    now = (time.time_ns() // 1_000_000 - _DISCORD_EPOCH_MS) << _TIME_SHIFT
    # The low bits are random, since two consoles may act on a database in the same millisecond.
    _last = max(_last + 1, now | secrets.randbits(_TIME_SHIFT))
    return str(_last)


def user(user_id: int, name: str) -> Json:
    return {
        "id": str(user_id),
        "username": name,
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
    }


def member(*, gm: bool = False) -> Json:
    return {
        "roles": [],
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


def server(server_id: int, application_id: int) -> Json:
    return {
        "id": str(server_id),
        "name": f"Server{server_id}",
        # An owner has every permission, so no player may be one.
        "owner_id": str(application_id),
        "roles": [role(server_id, everyone=True)],
        "channels": [server_channel(server_id)],
        "members": [{**member(), "user": BOT_USER}],
        "member_count": 1,
        "joined_at": _JOINED,
        "preferred_locale": "en-US",
        "features": [],
    }


def command(uploaded: Json) -> Json:
    given = {"id": snowflake(), "application_id": str(APPLICATION_ID), "version": "1"}
    return {"type": 1, "description": "", **uploaded, **given}


BOT_USER = {**user(APPLICATION_ID, "Stature"), "bot": True}
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Stature",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": BOT_USER,
    "verify_key": "",
    "flags": 0,
}
