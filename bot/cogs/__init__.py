"""A file for each group of commands. A cog parses, calls `rules` or the store, and replies."""

from bot.cogs.ars import Ars
from bot.cogs.base import Cog
from bot.cogs.basis import Basis
from bot.cogs.characters import Characters
from bot.cogs.config import Config
from bot.cogs.help import Help
from bot.cogs.history import History
from bot.cogs.odnd import Odnd
from bot.cogs.ptr import Ptr
from bot.cogs.rolls import Rolls
from bot.cogs.size import Size
from bot.cogs.why import Why

COGS: tuple[type[Cog], ...] = (
    Size,
    Rolls,
    Basis,
    Ars,
    Ptr,
    Odnd,
    Characters,
    History,
    Config,
    Help,
    Why,
)
