"""This is the only module that touches discord.py's private names."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

import discord
from discord import app_commands
from discord.gateway import DiscordWebSocket
from discord.http import HTTPClient, Route
from yarl import URL

_DISCORDS_API = Route.BASE
_DISCORDS_GATEWAY = DiscordWebSocket.DEFAULT_GATEWAY
_OPEN_SOCKET = HTTPClient.ws_connect


class ReadyLayout(discord.ui.LayoutView):
    """Sends components that are JSON already, which spares discord.py an object for each."""

    def __init__(self, components: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._ready = components
        # A stopped view is not kept in memory. Presses are routed by their ids instead.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._ready

    def has_components_v2(self) -> bool:
        return True


def point_at(api_url: str | None, gateway_url: str | None) -> None:
    """Sends all of this process's Discord traffic elsewhere. None restores Discord's own."""
    base = (api_url or _DISCORDS_API).rstrip("/")
    base += "" if urlsplit(base).path else "/api"
    Route.BASE = f"{base}/v10" if urlsplit(base).path.endswith("/api") else base
    DiscordWebSocket.DEFAULT_GATEWAY = URL(gateway_url) if gateway_url else _DISCORDS_GATEWAY
    HTTPClient.ws_connect = _open_given_gateway if gateway_url else _OPEN_SOCKET  # type: ignore[method-assign]


@contextmanager
def pointed_at(api_url: str | None, gateway_url: str | None) -> Iterator[None]:
    """Redirects the traffic as `point_at` does, and afterwards puts it back as it was."""
    before = Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY, HTTPClient.ws_connect
    point_at(api_url, gateway_url)
    try:
        yield
    finally:
        Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY, HTTPClient.ws_connect = before  # type: ignore[method-assign]


def role_ids(user: discord.User | discord.Member) -> frozenset[int]:
    """Returns the roles named in the interaction. `Member.roles` drops any not cached."""
    return frozenset(user._roles) if isinstance(user, discord.Member) else frozenset()


def installer_id(interaction: discord.Interaction) -> int | None:
    """Returns whose account install it came through. For a press, that is the command's sender."""
    owner = interaction._integration_owners.get(1)
    return int(owner) if owner else None


def form_files(interaction: discord.Interaction) -> list[discord.Attachment]:
    """Returns the files that were sent with a form."""
    data: Any = interaction.data
    files = data.get("resolved", {}).get("attachments", {}).values()
    return [discord.Attachment(data=file, state=interaction._state) for file in files]


async def invoke(
    command: app_commands.Command[Any, ..., Any], interaction: discord.Interaction, options: Any
) -> None:
    """Runs the command for an interaction that did not name it."""
    namespace = app_commands.Namespace(interaction, {}, options)
    interaction._cs_command, interaction._cs_namespace = command, namespace  # type: ignore[attr-defined]
    await command._invoke_with_namespace(interaction, namespace)


async def remove_commands(client: discord.Client, server_id: int | None) -> None:
    """Empties Discord's list for one server, or its global one, and leaves the tree as it is."""
    http, application_id = client.http, client.application_id or 0
    if server_id is not None:
        await http.bulk_upsert_guild_commands(application_id, server_id, [])
    elif await http.get_global_commands(application_id):
        await http.bulk_upsert_global_commands(application_id, [])


async def _open_given_gateway(self: HTTPClient, url: str, *, compress: int = 0) -> Any:
    # GET /gateway/bot and READY each name a gateway, and a proxy may pass on Discord's own.
    pinned = DiscordWebSocket.DEFAULT_GATEWAY.update_query(URL(url).query)
    return await _OPEN_SOCKET(self, str(pinned), compress=compress)
