"""Builds Discord's ids and objects, with the fields that discord.py needs or the bot reads."""

import secrets
import time

from bot.console.protocol import Json

APPLICATION_ID = 1_000_000_000_000_000_001
MANAGE_SERVER = 1 << 5
# View the channel, send messages, embed links, attach files, use commands.
EVERYDAY_PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 31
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
    permissions = EVERYDAY_PERMISSIONS | (MANAGE_SERVER if gm else 0)
    return {"roles": [], "permissions": str(permissions), "flags": 0}


def role(role_id: int, *, everyone: bool = False) -> Json:
    return {
        "id": str(role_id),
        "name": "@everyone" if everyone else f"Role{role_id}",
        "permissions": str(EVERYDAY_PERMISSIONS if everyone else 0),
        "position": 0 if everyone else 1,
    }


def server_channel(server_id: int, channel_id: int | None = None) -> Json:
    """Build a text channel. The default is the server's first, which has the server's id."""
    ids = {"id": str(channel_id or server_id), "guild_id": str(server_id)}
    return {**ids, "type": 0, "name": "general", "position": 0}


def server(server_id: int, application_id: int) -> Json:
    return {
        "id": str(server_id),
        "name": f"Server{server_id}",
        # An owner has every permission, so no player may be one.
        "owner_id": str(application_id),
        "roles": [role(server_id, everyone=True)],
        "channels": [server_channel(server_id)],
        "members": [{**member(), "user": BOT_USER}],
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
}
