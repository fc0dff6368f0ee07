"""/5e."""

from bot.interactions.cog import Cog
from rules import srd5


class Srd5(Cog):
    system = srd5.SYSTEM
