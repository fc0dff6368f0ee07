"""/ptr."""

from bot.cogs.base import Cog
from rules import ptr


class Ptr(Cog):
    system = ptr.SYSTEM
