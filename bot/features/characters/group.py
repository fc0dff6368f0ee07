"""The /character group, which the files beside this one add their commands to."""

from discord import app_commands

from bot.interactions.cog import Cog


class CharacterCog(Cog):
    character = app_commands.Group(name="character", description="Saved characters")


command = CharacterCog.character.command
