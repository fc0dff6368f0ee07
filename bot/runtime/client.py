"""Declares what cogs and background tasks need from the Discord client."""

from collections.abc import Mapping

import discord
from discord import app_commands
from discord.ext import commands

from bot.runtime.pacing import Pacing
from bot.settings import Settings
from bot.store import Store
from bot.store.retention import Departures
from rules.core.ruleset import Ruleset


class Client(commands.AutoShardedBot):
    settings: Settings
    store: Store
    # Every installed game. A server's own ruleset comes with its settings.
    ruleset: Ruleset
    pacing: Pacing
    departures: Departures
    # True in the console, where Discord is a stand-in.
    local: bool
    # Discord's id for each command that can be run, by its full name.
    command_ids: dict[str, int]

    def use_command_ids(self, top_level: Mapping[str, int]) -> None:
        """Notes each command's id for mentions. A subcommand has its top-level command's."""
        self.command_ids.clear()
        for command in self.tree.walk_commands():
            root = (command.root_parent or command).name
            if isinstance(command, app_commands.Command) and root in top_level:
                self.command_ids[command.qualified_name] = top_level[root]

    @property
    def is_connected(self) -> bool:
        wanted = len(self.shard_ids) if self.shard_ids else self.shard_count
        return sum(not shard.is_closed() for shard in self.shards.values()) == wanted

    def serves(self, server_id: int) -> bool:
        """Says whether the server falls to this process's shards, by Discord's formula."""
        return (server_id >> 22) % (self.shard_count or 1) in self.shards

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(
            self.application_id or 0,
            scopes=("bot", "applications.commands"),
            permissions=discord.Permissions(embed_links=True, attach_files=True),
        )

    @property
    def account_link(self) -> str:
        link = discord.utils.oauth_url(self.application_id or 0, scopes=["applications.commands"])
        return f"{link}&integration_type=1"
