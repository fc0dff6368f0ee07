"""The least that a discord.py bot can do: it answers /size with a fixed card."""

import os

import discord
from discord import ui

from bot.runtime.discord_internals import point_at

TEXT = "### Onix · 8.8 m long · 210 kg\nSize Category: **Huge**"


def main() -> None:
    point_at(os.environ["DISCORD_API_URL"], os.environ["DISCORD_GATEWAY_URL"])
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
    tree = discord.app_commands.CommandTree(client)

    @tree.command()
    async def size(interaction: discord.Interaction, height: str, weight: str) -> None:
        card: ui.Container[ui.LayoutView] = ui.Container(ui.TextDisplay(TEXT))
        await interaction.response.send_message(view=ui.LayoutView().add_item(card))

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)


if __name__ == "__main__":
    main()
