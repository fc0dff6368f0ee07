"""Holds the commands that the bot has uploaded."""

import asyncio

from bot.console.model.payloads import snowflake
from bot.console.protocol import Json


class Registry:
    def __init__(self, application_id: int) -> None:
        self.uploads = 0
        self.filled = asyncio.Event()
        self.by_server: dict[int | None, list[Json]] = {}
        self._application_id = application_id

    def replace(self, server_id: int | None, commands: list[Json]) -> list[Json]:
        """Overwrite a server's commands or, with no server, the global ones."""
        owner = {"application_id": str(self._application_id)}
        if server_id is not None:
            owner["guild_id"] = str(server_id)
        self.by_server[server_id] = [
            {"type": 1, "description": "", **command, **owner, "id": snowflake(), "version": "1"}
            for command in commands
        ]
        self.uploads += 1
        self.filled.set()
        return self.by_server[server_id]

    def offered(self, server_id: int | None, *, installed: bool) -> list[Json]:
        """List the commands that a user is offered in that server, or in a direct message."""
        context, install = int(server_id is None), int(not installed)
        commands = [
            command
            for command in self.by_server.get(None, ())
            if context in (command.get("contexts") or (context,))
            and install in (command.get("integration_types") or (install,))
        ]
        if server_id is None or not installed:
            return commands
        return self.by_server.get(server_id, []) + commands
