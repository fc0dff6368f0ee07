"""Reads the host's settings from the environment or a `.env` file."""

import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.faults.host_error import HostError


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    discord_token: str | None = field(default=None, repr=False)
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None
    dev_guild_id: int | None = None
    log_level: str = "INFO"
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    metrics_port: int | None = None
    metrics_host: str = "127.0.0.1"

    @property
    def uploads_commands(self) -> bool:
        """Says whether this process uploads them. Of several, only the one with shard 0 does."""
        return self.shard_ids is None or 0 in self.shard_ids

    @classmethod
    def load(cls) -> "Settings":
        """Reads the environment, which wins over `.env` in this folder. A blank value is unset."""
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
        shard_count = _number(given, "SHARD_COUNT", example=4, most=100_000)
        default_file = user_data_path("stature", appauthor=False) / "stature.db"
        return cls(
            database_url=given.get("DATABASE_URL") or f"sqlite:///{default_file}",
            discord_token=given.get("DISCORD_TOKEN", "").removeprefix("Bot ") or None,
            discord_api_url=_url(given, "DISCORD_API_URL", "http"),
            discord_gateway_url=_url(given, "DISCORD_GATEWAY_URL", "ws"),
            dev_guild_id=_number(given, "DEV_GUILD_ID", example=123456789012345678),
            log_level=level,
            shard_count=shard_count,
            shard_ids=_shard_ids(given.get("SHARD_IDS"), shard_count),
            metrics_port=_number(given, "METRICS_PORT", example=9108, most=65_535),
            metrics_host=given.get("METRICS_HOST") or cls.metrics_host,
        )


def _number(given: Mapping[str, str], name: str, example: int, most: int = 2**63 - 1) -> int | None:
    text = given.get(name)
    if not text:
        return None
    if not text.isdecimal() or not 0 < int(text[:20]) <= most:
        raise HostError(
            f"{name} is {text!r}. Use a whole number from 1 to {most}, as in {name}={example}."
        )
    return int(text)


def _shard_ids(text: str | None, count: int | None) -> tuple[int, ...] | None:
    if not text:
        return None
    if count is None:
        raise HostError("SHARD_IDS needs SHARD_COUNT, as in SHARD_COUNT=4 and SHARD_IDS=0,1.")
    ids: set[int] = set()
    for part in re.split(r"[\s,;]+", re.sub(r"\s*-\s*", "-", text.strip("[], "))):
        span = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, -1)
        if not first <= last < count:
            raise HostError(
                f"SHARD_IDS is {text!r}. With SHARD_COUNT={count}, list shards from 0 to "
                f"{count - 1}, as in SHARD_IDS=0 or SHARD_IDS=0-{count - 1}."
            )
        ids.update(range(first, last + 1))
    return tuple(sorted(ids))


def _url(given: Mapping[str, str], name: str, scheme: str) -> str | None:
    text = given.get(name)
    if text and urlsplit(text).scheme not in (scheme, f"{scheme}s"):
        raise HostError(f"{name} must be a URL, as in {name}={scheme}://127.0.0.1:8080.")
    return text or None
