"""Lists the commands that every game shares. Each feature has a folder."""

from bot.features.bestiary.cog import Bestiary
from bot.features.campaigns.cog import Campaigns, Moves
from bot.features.carry.cog import Carry
from bot.features.characters.changes_cog import Changes
from bot.features.characters.edit_form_cog import EditForm
from bot.features.characters.ownership_cog import Ownership
from bot.features.characters.picture_cog import OwnPictures
from bot.features.characters.sheets_cog import Sheets
from bot.features.compare.cog import Compare
from bot.features.config.cog import Config
from bot.features.encounters.cog import Encounters
from bot.features.gear.cog import Gear
from bot.features.help.cog import Help
from bot.features.homebrew.cog import Homebrew
from bot.features.loot.cog import Loot
from bot.features.obstacle.cog import Obstacles
from bot.features.paging.cog import Paging
from bot.features.party.cog import Party
from bot.features.privacy.cog import Privacy
from bot.features.reference.cog import Topics
from bot.features.rolls.cog import Rolls, Seeds
from bot.features.rosters.cog import Rosters
from bot.features.size.cog import Size
from bot.interactions.cog import Cog

FEATURES: tuple[type[Cog], ...] = (
    *(Size, Compare, Sheets, Changes, EditForm, Ownership, Rosters, Gear, Party, Seeds),
    *(Encounters, Carry, Obstacles, Loot, Bestiary, Topics, Campaigns, Moves, Homebrew),
    *(Rolls, OwnPictures, Config, Privacy, Help, Paging),
)
