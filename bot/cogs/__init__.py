"""A file for each group of commands. A cog parses, calls `rules` or the store, and replies."""

from bot.cogs.ars import Ars
from bot.cogs.base import Cog
from bot.cogs.basis import Basis
from bot.cogs.character import Characters
from bot.cogs.compare import Compare
from bot.cogs.config import Config
from bot.cogs.gear import Gear
from bot.cogs.help import Help
from bot.cogs.odnd import Odnd
from bot.cogs.privacy import Privacy
from bot.cogs.ptr import Ptr
from bot.cogs.reference import Reference
from bot.cogs.rolls import Rolls
from bot.cogs.seeds import Seeds
from bot.cogs.size import Size
from bot.cogs.why import Why

COGS: tuple[type[Cog], ...] = (
    Size,
    Compare,
    Rolls,
    Seeds,
    Basis,
    Ars,
    Ptr,
    Odnd,
    Characters,
    Gear,
    Reference,
    Config,
    Privacy,
    Help,
    Why,
)
