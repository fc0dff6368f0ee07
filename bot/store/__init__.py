"""The store holds all of the SQL, and every check of who owns what."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.store.characters.characters import Characters
from bot.store.characters.history import History
from bot.store.characters.imports import Rosters
from bot.store.characters.pictures import Pictures
from bot.store.characters.transfers import GearTransfers, Gifts
from bot.store.engine import schema
from bot.store.engine.database import Database
from bot.store.lookups import Lookups
from bot.store.privacy import Privacy
from bot.store.replies.stored_replies import StoredReplies
from bot.store.retention import Retention
from bot.store.tables.campaigns import Campaigns, StrandedCharacters
from bot.store.tables.encounters import Encounters
from bot.store.tables.homebrew import Homebrew
from bot.store.tables.moves import Moves
from bot.store.tables.seeds import Seeds
from bot.store.tables.servers import Servers
from bot.store.uploads import Uploads
from rules.core.ruleset import Ruleset
from rules.games import EVERY_GAME


class Store:
    def __init__(self, database: Database, ruleset: Ruleset) -> None:
        self.database = database
        self.characters = Characters(database)
        self.history = History(database)
        self.homebrew = Homebrew(database)
        self.lookups = Lookups(database, ruleset, self.homebrew)
        self.replies = StoredReplies(database)
        self.servers = Servers(database)
        self.encounters = Encounters(database)
        self.gifts = Gifts(database)
        self.gear_transfers = GearTransfers(database)
        self.campaigns = Campaigns(database)
        self.moves = Moves(database)
        self.pictures = Pictures(database)
        self.privacy = Privacy(database, self.replies)
        self.retention = Retention(database)
        self.rosters = Rosters(database)
        self.seeds = Seeds(database)
        self.stranded = StrandedCharacters(database)
        self.uploads = Uploads(database)


@asynccontextmanager
async def open_store(url: str, ruleset: Ruleset = EVERY_GAME) -> AsyncIterator[Store]:
    """Migrates the database if it is behind. Raises `HostError` if it cannot be opened."""
    async with schema.opened(url) as database:
        await schema.prepare(database)
        store = Store(database, ruleset)
        try:
            yield store
        finally:
            await store.replies.close()
