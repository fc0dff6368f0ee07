"""Says who is asking, and what they may see and change."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NoReturn

from rules.core.creature import Creature
from rules.core.ruleset import Ruleset
from rules.core.sheet_data import from_data
from rules.core.system import System
from rules.text.phrase import Units
from rules.text.refusal import Fix, Refusal

# The keys of a server's settings. Every other key is a toggle's.
UNITS, GM_ROLE, SYSTEMS_OFF = "units", "gm-role", "systems-off"
# Stored with the settings, but no choice of a GM's: the digests of the space's own tables.
HOMEBREW = "homebrew"


@dataclass(frozen=True, slots=True)
class Campaign:
    """A campaign is one of a server's tables. Its id is that of its space."""

    id: int
    server_id: int
    name: str
    gm_id: int | None


@dataclass(frozen=True, slots=True)
class Caller:
    """Says who sent a command, and where.

    `action` is the command's id, which is the same if Discord delivers it twice.
    Only a viewer's caller knows its campaign. Until then, its space is the server's.
    """

    space_id: int
    user_id: int
    name: str
    action: str
    manages_server: bool = False
    role_ids: frozenset[int] = frozenset()
    username: str | None = None
    # In a thread, the channel that the thread is in.
    channel_id: int = 0
    # The thread or forum post, or 0 outside one.
    thread_id: int = 0
    campaign: Campaign | None = None
    in_forum: bool = False

    @property
    def server_id(self) -> int:
        """Returns the server's id or, in a personal space, that space's id."""
        return self.campaign.server_id if self.campaign else self.space_id

    @property
    def place_id(self) -> int:
        """Returns the id of the thread or forum post that they are in, else the channel's."""
        return self.thread_id or self.channel_id

    @property
    def table_name(self) -> str:
        return self.campaign.name if self.campaign else "the server's own table"

    def at(self, campaign: Campaign | None) -> "Caller":
        """Returns the same caller in that campaign or, with None, at the server's own table."""
        space_id = campaign.id if campaign else self.server_id
        return replace(self, space_id=space_id, campaign=campaign)

    @property
    def in_personal_space(self) -> bool:
        return self.space_id < 0

    @property
    def in_own_space(self) -> bool:
        return self.space_id == personal_space(self.user_id)


def personal_space(user_id: int) -> int:
    return -user_id


@dataclass(frozen=True, slots=True)
class ServerSettings:
    """Holds a server's or a campaign's settings. `chosen` has only those that a GM has set."""

    chosen: dict[str, Any]
    ruleset: Ruleset

    @classmethod
    def of(cls, chosen: dict[str, Any], installed: Ruleset) -> "ServerSettings":
        chosen = without_unset(chosen | {HOMEBREW: None})
        return cls(chosen, installed.with_settings(chosen.get(SYSTEMS_OFF, ()), chosen))

    def playing(self, systems: Iterable[System]) -> dict[str, Any]:
        """Returns the change of settings that leaves only those games in play."""
        # Those that are off are stored, so that a game added later starts out on.
        played = list(systems)
        off = [system.key for system in self.ruleset.installed if system not in played]
        return {SYSTEMS_OFF: off or None}

    @property
    def units(self) -> Units:
        return Units(self.chosen.get(UNITS, Units.METRIC))

    @property
    def gm_role_id(self) -> int | None:
        return self.chosen.get(GM_ROLE)


def without_unset(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value is not None}


class _Unread(Mapping[str, Any]):
    """Stands in for a sheet that was not fetched. Reading it is a mistake, and raises."""

    def _fail(self, *_: object) -> NoReturn:
        raise RuntimeError("The sheet was not fetched")

    __getitem__ = __iter__ = __len__ = _fail
    __eq__ = object.__eq__


UNREAD = _Unread()


@dataclass(frozen=True)
class Character:
    id: int
    owner_id: int
    owner_name: str
    name: str
    group: str | None
    hidden: bool
    deleted: bool
    sheet: Mapping[str, Any]
    # Needed to turn the sheet into a creature.
    ruleset: Ruleset = field(compare=False, repr=False)
    owner_username: str | None = field(default=None, compare=False)
    shared: bool = False

    @classmethod
    def from_row(cls, row: Sequence[Any], ruleset: Ruleset) -> "Character":
        """Reads a row that starts with the columns of `queries.CHARACTERS` or `WITHOUT_SHEETS`."""
        id, owner_id, owner, name, group, hidden, shared, deleted_at, username, sheet, *_ = row
        labels = owner or "someone", name, group, bool(hidden), deleted_at is not None
        sheet = UNREAD if sheet is None else json.loads(sheet)
        return cls(id, owner_id, *labels, sheet, ruleset, username, bool(shared))

    @cached_property
    def creature(self) -> Creature:
        return _read_sheet(self.name, json.dumps(self.sheet), self.ruleset)


@lru_cache(maxsize=64)  # a table asks about the same few characters all evening
def _read_sheet(name: str, sheet: str, ruleset: Ruleset) -> Creature:
    return from_data(name, json.loads(sheet), ruleset)


@dataclass(frozen=True, slots=True)
class Viewer:
    """A viewer is a caller together with the settings that decide their rights."""

    caller: Caller
    settings: ServerSettings
    own_units: Units | None = None
    # The id of a character whose offer they are accepting.
    offered: int | None = None

    @property
    def units(self) -> Units:
        return self.own_units or self.settings.units

    @property
    def ruleset(self) -> Ruleset:
        return self.settings.ruleset

    @property
    def is_gm(self) -> bool:
        """Says whether they are a GM at this table."""
        campaign = self.caller.campaign
        return self.is_server_gm or (campaign is not None and campaign.gm_id == self.caller.user_id)

    @property
    def is_server_gm(self) -> bool:
        caller, role = self.caller, self.settings.gm_role_id
        # The @everyone role has the server's id, and Discord leaves it out of a member's roles.
        has_role = role in caller.role_ids or role == caller.server_id
        return caller.manages_server or caller.in_own_space or has_role

    @property
    def resettable_settings(self) -> list[str]:
        with_role = self.caller.manages_server and not self.caller.campaign
        return [key for key in self.settings.chosen if key != GM_ROLE or with_role]

    def owns(self, character: Character) -> bool:
        return character.owner_id == self.caller.user_id

    def may_change(self, character: Character) -> bool:
        return self.owns(character) or self.is_gm

    def may_stow(self, character: Character) -> bool:
        """Says whether they may add to its gear, move that about, and take from it."""
        return character.shared or self.may_change(character)

    def sees(self, character: Character) -> bool:
        return not character.hidden or self.may_change(character)

    def require_gm(self, action: str) -> None:
        if not self.is_gm:
            raise Refusal(
                "Only a GM may {}. A GM has Manage Server, or the role set by `/config gm-role`.",
                action,
            )

    def require_server(self) -> None:
        if self.caller.in_personal_space:
            raise Refusal(
                "Campaigns are for servers that have added Stature. Here, see `/character list`."
            )

    def require_server_gm(self, action: str) -> None:
        if not self.is_server_gm:
            raise Refusal(
                "Only a GM of the server may {}: Manage Server, or the role in `/config gm-role`.",
                action,
            )

    def require_game(self, system: System) -> None:
        if system not in self.ruleset.systems:
            raise Refusal(
                "You have turned {} off. Turn it on with `/config systems`."
                if self.caller.in_own_space
                else "This campaign does not play {}. A GM can turn it on with `/config systems`."
                if self.caller.campaign
                else "This server does not play {}. A GM can turn it on with `/config systems`.",
                system.name,
            ).offering(*[Fix("Choose games", command="config systems")] * self.is_gm)

    def game_named(self, text: str) -> System:
        """Finds the game of that name. Refuses one that is turned off here."""
        self.require_game(system := self.ruleset.find_system(text))
        return system

    def require_control(self, character: Character, *, sharers_may: bool = False) -> None:
        if not self.sees(character):
            raise character_not_found()
        if self.may_change(character) or character.id == self.offered:
            return
        if character.shared and sharers_may:
            return
        name, owner = character.name, character.owner_name
        if character.shared:
            raise Refusal(
                "{} is shared: you may add gear, move it, take it with `/gear give` and undo "
                "what you did. Only its owner, {}, or a GM may do anything else.",
                name,
                owner,
            )
        if self.caller.in_personal_space:
            raise Refusal("{} belongs to {}, and only they may change it.", name, owner)
        raise Refusal(
            "{} belongs to {}, and only its owner or a GM may change it. "
            "For a copy of your own, use `/character new from:{}`.",
            name,
            owner,
            name,
        )


def character_not_found() -> Refusal:
    """Words the refusal for a missing character and a hidden one alike, so neither stands out."""
    return Refusal("That character is not here. See who is with `/character list`.")
