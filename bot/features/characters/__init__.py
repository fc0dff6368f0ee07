"""/character. Discord wants one group, so its parts are joined into one cog."""

from bot.features.characters.changes_cog import Changes
from bot.features.characters.ownership_cog import Ownership
from bot.features.characters.sheets_cog import Sheets
from bot.features.rosters.cog import Rosters


class Characters(Sheets, Changes, Ownership, Rosters):
    pass
