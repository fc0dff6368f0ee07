"""/basis."""

from bot.cogs.base import Cog
from rules import basis


class Basis(Cog):
    system = basis.SYSTEM
