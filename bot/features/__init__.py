"""A file for each group of commands. A cog parses, calls `rules` or the store, and replies."""

from bot.features.characters import Characters
from bot.features.compare.cog import Compare
from bot.features.config.cog import Config
from bot.features.gear.cog import Gear
from bot.features.help.cog import Help
from bot.features.paging.cog import Why
from bot.features.privacy.cog import Privacy
from bot.features.reference.cog import Reference
from bot.features.rolls.cog import Rolls
from bot.features.rolls.seeds_cog import Seeds
from bot.features.size.cog import Size
from bot.games.ars.cog import Ars
from bot.games.basis.cog import Basis
from bot.games.odnd.cog import Odnd
from bot.games.ptr.cog import Ptr
from bot.interactions.cog import Cog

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
