"""/ars."""

from bot.cogs.base import Cog
from rules import ars


class Ars(Cog):
    system = ars.SYSTEM
