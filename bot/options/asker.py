"""Who sent an interaction, and from which space."""

import discord

from bot.discord_internals import role_ids
from bot.store.access import Asker, personal_space
from rules.names import tidy


def asker_of(interaction: discord.Interaction) -> Asker:
    user, server_id = interaction.user, interaction.guild_id
    name, action = tidy(user.display_name) or user.name, str(interaction.id)
    only_on_account = interaction.is_user_integration() and not interaction.is_guild_integration()
    if server_id is None or only_on_account:
        return Asker(personal_space(user.id), user.id, name, action)
    permissions = interaction.permissions
    manages = permissions.manage_guild or permissions.administrator
    return Asker(server_id, user.id, name, action, manages, role_ids(user))
