"""A bot that answers in every way Discord allows, and in some that it does not.

Run as a process, with the API URL, the gateway URL and the token as its arguments.
"""

import io
import sys
from contextlib import suppress

import discord
from discord import app_commands, ui

from bot.replies import colours
from bot.runtime.discord_internals import point_at, role_ids


class Toy(discord.AutoShardedClient):
    async def setup_hook(self):
        self.add_view(Controls())
        await tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Discord's five seconds between shards would only slow the tests."""


client = Toy(intents=discord.Intents(guilds=True), guild_ready_timeout=0.01)
tree = app_commands.CommandTree(client)


class Naming(ui.Modal, title="Name it"):
    name = ui.TextInput(label="Name", max_length=10)
    group = ui.Label(text="Group", component=ui.TextInput(required=False, default="Party"))

    async def on_submit(self, interaction):
        await interaction.response.send_message(f"{self.name} of {self.group.component}")


class Controls(ui.View):
    def __init__(self):
        super().__init__(timeout=None)

    @ui.button(label="Why?", custom_id="why")
    async def why(self, interaction, _):
        await interaction.response.send_message(f"Because, {interaction.user.id}", ephemeral=True)

    @ui.button(label="Save", custom_id="save")
    async def save(self, interaction, _):
        await interaction.response.send_modal(Naming())

    @ui.button(label="Close", custom_id="close")
    async def close(self, interaction, _):
        await interaction.response.defer()
        await interaction.edit_original_response(view=card(ui.TextDisplay("Closed")))

    @ui.select(
        custom_id="traits",
        max_values=2,
        options=[discord.SelectOption(label=name, value=name.lower()) for name in ("Eyes", "Hair")],
    )
    async def traits(self, interaction, menu):
        await interaction.response.edit_message(view=sheet("+".join(menu.values)))


def card(item, colour=None):
    return ui.LayoutView().add_item(ui.Container(item, accent_colour=colour))


def sheet(*texts):
    *buttons, menu = Controls().children
    view = ui.LayoutView()
    for item in (*map(ui.TextDisplay, texts), ui.ActionRow(*buttons), ui.ActionRow(menu)):
        view.add_item(item)
    return view


@tree.command()
async def size(interaction, who: str, secret: bool = False):
    """Repeats who."""
    view = sheet(f"### {discord.utils.escape_markdown(who)}", "**Size:** +1", "**Basis**\nSize: 14")
    await interaction.response.send_message(view=view, ephemeral=secret)


@size.autocomplete("who")
async def complete(interaction, text):
    return [app_commands.Choice(name=f"{text}ix (species)", value=f"{text}ix")]


@tree.command()
async def where(interaction):
    """Says who asked, and where."""
    facts = {
        "Server": interaction.guild_id,
        "Joined": client.get_guild(interaction.guild_id) is not None,
        "Installed": interaction.is_guild_integration(),
        "GM": interaction.permissions.manage_guild,
        "Roles": sorted(role_ids(interaction.user)),
    }
    await interaction.response.send_message("\n".join(f"{k}: {v}" for k, v in facts.items()))


ars = app_commands.Group(name="ars", description="A group.")
skill = app_commands.Group(name="skill", description="A nested group.", parent=ars)
tree.add_command(ars)


@skill.command()
async def add(interaction, member: discord.Member, role: discord.Role):
    """Names a member and a role."""
    await interaction.response.send_message(f"{member.display_name} {role.id}")


@tree.command()
async def mirror(interaction, file: discord.Attachment):
    """Sends a file back, reversed."""
    await interaction.response.defer(ephemeral=True)
    data = io.BytesIO((await file.read())[::-1])
    back = discord.File(data, "back.png", description="Reversed")
    view = card(ui.MediaGallery(discord.MediaGalleryItem("attachment://back.png")))
    await interaction.edit_original_response(view=view, attachments=[back])


@tree.command()
async def whisper(interaction):
    """Defers in public, then refuses in private."""
    await interaction.response.defer()
    await interaction.edit_original_response(content=colours.SENT_PRIVATELY)
    await interaction.followup.send(
        view=card(ui.TextDisplay("No"), colours.REFUSAL), ephemeral=True
    )


@tree.command()
async def leak(interaction):
    """Defers in public, and wrongly expects its follow-up to be private."""
    await interaction.response.defer()
    await interaction.followup.send("A secret", ephemeral=True)


@tree.command()
async def ramble(interaction):
    """Says too much, then reports the error."""
    try:
        await interaction.response.send_message("x" * 2001)
    except discord.HTTPException as error:
        await interaction.response.send_message(f"Code: {error.code}")


@tree.context_menu(name="Show character")
async def show(interaction, member: discord.User):
    await interaction.response.send_message(f"User: {member.id}")


if __name__ == "__main__":
    api_url, gateway_url, token = sys.argv[1:]
    point_at(api_url, gateway_url)
    with suppress(KeyboardInterrupt):
        client.run(token)
