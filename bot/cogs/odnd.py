"""/odnd."""

from bot.cogs.base import Cog
from rules import odnd


class Odnd(Cog):
    system = odnd.SYSTEM
