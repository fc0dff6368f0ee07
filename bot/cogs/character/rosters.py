"""/character import and export."""

from bot.cogs.character.group import CharacterCog


class Rosters(CharacterCog):
    pass
