"""/character. Discord wants one group, so its parts are joined into one cog."""

from bot.cogs.character.changes import Changes
from bot.cogs.character.ownership import Ownership
from bot.cogs.character.rosters import Rosters
from bot.cogs.character.sheets import Sheets


class Characters(Sheets, Changes, Ownership, Rosters):
    pass
