"""The host's settings, from the environment or a `.env` file."""

import logging
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.errors import HostError


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    discord_token: str | None = field(default=None, repr=False)
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None
    dev_guild_id: int | None = None
    log_level: str = "INFO"

    @classmethod
    def load(cls) -> "Settings":
        """The environment wins over `.env` in the current folder. A blank value is unset."""
        try:
            from_file = dotenv_values(".env", encoding="utf-8-sig", interpolate=False)
        except (OSError, UnicodeDecodeError) as error:
            raise HostError(f"Cannot read .env ({error}). Save it as UTF-8 text.") from error
        given = {**from_file, **os.environ}
        return cls.parse({name: (value or "").strip() for name, value in given.items()})

    @classmethod
    def parse(cls, given: Mapping[str, str]) -> "Settings":
        level = (given.get("LOG_LEVEL") or "INFO").upper()
        if level not in logging.getLevelNamesMapping():
            raise HostError(f"LOG_LEVEL is {level!r}. Use DEBUG, INFO, WARNING or ERROR.")
        return cls(
            database_url=given.get("DATABASE_URL") or _default_database(),
            discord_token=given.get("DISCORD_TOKEN", "").removeprefix("Bot ") or None,
            discord_api_url=_url(given, "DISCORD_API_URL", "http"),
            discord_gateway_url=_url(given, "DISCORD_GATEWAY_URL", "ws"),
            dev_guild_id=_number(given, "DEV_GUILD_ID", example=123456789012345678),
            log_level=level,
        )


def _default_database() -> str:
    return f"sqlite:///{user_data_path('stature', appauthor=False) / 'stature.db'}"


def _number(given: Mapping[str, str], name: str, example: int) -> int | None:
    text = given.get(name)
    if not text:
        return None
    if not text.isdecimal() or not 0 < int(text[:20]) < 2**63:
        raise HostError(f"{name} is {text!r}. Use a whole number, as in {name}={example}.")
    return int(text)


def _url(given: Mapping[str, str], name: str, scheme: str) -> str | None:
    text = given.get(name)
    if text and urlsplit(text).scheme not in (scheme, f"{scheme}s"):
        raise HostError(f"{name} must be a URL, as in {name}={scheme}://127.0.0.1:8080.")
    return text or None
