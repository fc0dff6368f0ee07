"""Defines the tables. Times are Unix seconds, and JSON is held as text on every database.

A space is where characters live: a server's id, a campaign's, or minus a user's id for their
personal space.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
    }
)

# Compared byte by byte, as SQLite does, whatever the server's locale.
_KEY = Text().with_variant(Text(collation="C"), "postgresql")


def _erased_with(table: str) -> ForeignKey:
    return ForeignKey(f"{table}.id", ondelete="CASCADE")


def _where(condition: str) -> dict[str, Any]:
    """Gives the options that limit an index to some rows."""
    return {"sqlite_where": text(condition), "postgresql_where": text(condition)}


spaces = Table(
    "spaces",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("settings", Text, nullable=False),
    Column("removed_at", BigInteger),
)

# These are the servers that Discord's gateway has listed. It never lists a server that added only
# the commands, so only one of these can be known to have removed the bot.
listed_servers = Table(
    "listed_servers",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
)

campaigns = Table(
    "campaigns",
    metadata,
    Column("id", _erased_with("spaces"), primary_key=True, autoincrement=False),
    Column("server_id", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("name_key", _KEY, nullable=False),
    Column("gm_id", BigInteger, index=True),
    Column("deleted_at", BigInteger),
    # A deleted campaign keeps its name, by which it is brought back.
    UniqueConstraint("server_id", "name_key"),
)

campaign_channels = Table(
    "campaign_channels",
    metadata,
    Column("server_id", BigInteger, primary_key=True),
    Column("channel_id", BigInteger, primary_key=True),
    Column("campaign_id", _erased_with("campaigns"), nullable=False, index=True),
)

setting_changes = Table(
    "setting_changes",
    metadata,
    Column("space_id", _erased_with("spaces"), primary_key=True),
    Column("setting", Text, primary_key=True),
    Column("user_id", BigInteger, index=True),
    Column("at", BigInteger, nullable=False),
)

homebrew_tables = Table(
    "homebrew_tables",
    metadata,
    Column("space_id", _erased_with("spaces"), primary_key=True),
    # It is a hash of the name and the cells. The space's settings list the digests in use.
    Column("digest", _KEY, primary_key=True),
    Column("name", Text, nullable=False),
    Column("removed_at", BigInteger),
    Column("cells", Text, nullable=False),
)

users = Table(
    "users",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("units", Text, nullable=False),
    CheckConstraint("units IN ('metric', 'imperial', 'both')", name="units"),
)

characters = Table(
    "characters",
    metadata,
    # Random, so that an id tells nobody how many hidden characters there are.
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("space_id", BigInteger, nullable=False),
    Column("owner_id", BigInteger, nullable=False, index=True),
    Column("name", Text, nullable=False),
    Column("name_key", _KEY, nullable=False),
    Column("search_key", Text, nullable=False),
    Column("group_name", Text),
    Column("group_key", _KEY),
    Column("hidden", Boolean, nullable=False),
    Column("sheet", Text, nullable=False),
    Column("deleted_at", BigInteger),
    # Copies of the sheet's `follows` and `party`, so that the party is counted without its sheets.
    Column("leader_id", BigInteger),
    Column("in_party", Boolean),
    Column("shared", Boolean, nullable=False, server_default=false()),
    # A copy of the sheet's `picture`, so that unused pictures are found without the sheets.
    Column("picture_id", BigInteger),
    CheckConstraint("length(name) BETWEEN 1 AND 80", name="name"),
    # With search_key in it, autocomplete reads only the rows that match.
    Index(None, "space_id", "name_key", "search_key"),
    # Without it, SQLite reads a whole space to find a list of ids in it.
    Index(None, "space_id", "id"),
    Index(
        "uq_characters_name",
        "space_id",
        "owner_id",
        "name_key",
        unique=True,
        **_where("deleted_at IS NULL"),
    ),
    Index(None, "deleted_at", **_where("deleted_at IS NOT NULL")),
    Index(None, "space_id", "leader_id", **_where("leader_id IS NOT NULL")),
    Index(None, "picture_id", **_where("picture_id IS NOT NULL")),
)

pictures = Table(
    "pictures",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    # A server and no space, since a picture goes with its characters from campaign to campaign.
    Column("server_id", BigInteger, nullable=False),
    # Who uploaded it, unless they have been forgotten.
    Column("user_id", BigInteger),
    # It is null once the picture has been used.
    Column("previewed_at", BigInteger),
    Column("stands", Boolean, nullable=False),
    Column("image", LargeBinary, nullable=False),
    Index(None, "user_id", "server_id"),
)

members = Table(
    "members",
    metadata,
    Column("space_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    # The bot has no member cache, so it keeps the names that it last saw on a change.
    Column("name", Text, nullable=False),
    Column("name_key", _KEY, nullable=False),
    Column("active_id", ForeignKey("characters.id", ondelete="SET NULL"), index=True),
    # It is stored as a name key, and may be null until the member's next change.
    Column("username", _KEY),
)

foes = Table(
    "foes",
    metadata,
    Column("character_id", _erased_with("characters"), primary_key=True, autoincrement=False),
    # Starts with the time, so a channel's newest sorts last.
    Column("encounter", _KEY, nullable=False),
    # A channel, or a thread and the channel that it is in.
    Column("channel_id", BigInteger, nullable=False, index=True),
    Column("parent_id", BigInteger),
    # The action that took it off the board. The row stays while undoing that would put it back.
    Column("left_by", Text),
)

# In the history, a character's own columns sit beside its sheet's keys under these.
LABELS = {f"@{name}": name for name in ("name", "group", "hidden", "shared", "deleted")}
# Where the history keeps a change's side in a hand-over, and the two sides.
SIDE, GAVE, GOT = "@side", "gave", "got"
# Where it keeps the space that a move was from.
LEFT_SPACE = "@from"
# The former owner of a gift, once they have been forgotten.
FORGOTTEN = 0

changes = Table(
    "changes",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    # One command or press. Being unique, it keeps a repeated delivery from being stored twice.
    Column("action", Text, nullable=False),
    Column("position", Integer, nullable=False),
    Column("space_id", BigInteger, nullable=False),
    Column("character_id", _erased_with("characters"), nullable=False, index=True),
    Column("user_id", BigInteger),
    Column("former_owner_id", BigInteger),
    Column("at", BigInteger, nullable=False),
    Column("summary", Text, nullable=False),
    Column("before", Text, nullable=False),
    Column("after", Text, nullable=False),
    Column("gm_only", Boolean, nullable=False),
    Column("state", Text, nullable=False),
    # The picture that undoing this change would give back.
    Column("picture_id", BigInteger),
    CheckConstraint("state IN ('stands', 'undone', 'undoing')", name="state"),
    UniqueConstraint("action", "position"),
    Index(None, "user_id", "space_id", "id"),
    Index(None, "former_owner_id", **_where("former_owner_id IS NOT NULL")),
    Index(None, "picture_id", **_where("picture_id IS NOT NULL")),
)

replies = Table(
    "replies",
    metadata,
    # Starts with the time, so the key also orders and expires them.
    Column("id", _KEY, primary_key=True),
    Column("space_id", BigInteger, nullable=False, index=True),
    Column("user_id", BigInteger, nullable=False, index=True),
    Column("is_roll", Boolean, nullable=False),
    Column("subjects", Text, nullable=False),
    Column("contents", Text, nullable=False),
)

seeds = Table(
    "seeds",
    metadata,
    Column("space_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("name_key", _KEY, primary_key=True),
    Column("name", Text, nullable=False),
    Column("roll", Text, nullable=False),
)

uploads = Table(
    "uploads",
    metadata,
    Column("scope", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),
)
