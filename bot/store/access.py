"""Who is asking, and what they may see and change."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.core.creature import Creature
from rules.core.ruleset import SYSTEMS, TOGGLES
from rules.core.rulings import Rulings
from rules.core.sheet_data import from_data
from rules.core.system import System
from rules.text.phrase import Units
from rules.text.refusal import Refusal

# The keys of a server's settings. Every other key is a toggle's.
UNITS, GM_ROLE, SYSTEMS_OFF = "units", "gm-role", "systems-off"


@dataclass(frozen=True, slots=True)
class Asker:
    """`action` is the same for two deliveries of one command, and differs otherwise."""

    space_id: int
    user_id: int
    name: str
    action: str
    manages_server: bool = False
    role_ids: frozenset[int] = frozenset()
    username: str | None = None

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
    """Holds only what a GM has set, so the rest follows the defaults."""

    chosen: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def from_json(cls, text: str | None) -> "ServerSettings":
        return cls(json.loads(text) if text else {})

    @property
    def units(self) -> Units:
        return Units(self.chosen.get(UNITS, Units.METRIC))

    @property
    def gm_role_id(self) -> int | None:
        return self.chosen.get(GM_ROLE)

    @property
    def systems(self) -> Sequence[System]:
        off = self.chosen.get(SYSTEMS_OFF, ())
        return [system for system in SYSTEMS if system.key not in off]

    @property
    def rulings(self) -> Rulings:
        return {key: value for key, value in self.chosen.items() if key in TOGGLES}


@dataclass(frozen=True, slots=True)
class Character:
    id: int
    owner_id: int
    owner_name: str
    name: str
    group: str | None
    hidden: bool
    deleted: bool
    sheet: dict[str, Any]
    owner_username: str | None = field(default=None, compare=False)

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> "Character":
        """From the columns of `queries.CHARACTERS`."""
        id, owner_id, owner_name, name, group, hidden, deleted_at, sheet, username = row
        owner_name = owner_name or "someone"
        hidden, deleted = bool(hidden), deleted_at is not None
        return cls(
            id, owner_id, owner_name, name, group, hidden, deleted, json.loads(sheet), username
        )

    @property
    def creature(self) -> Creature:
        return from_data(self.name, self.sheet)


@dataclass(frozen=True, slots=True)
class Viewer:
    """An asker, with the settings that decide their rights."""

    asker: Asker
    settings: ServerSettings
    own_units: Units | None = None
    # The id of a character whose offer they are accepting.
    offered: int | None = None

    @property
    def units(self) -> Units:
        return self.own_units or self.settings.units

    @property
    def is_gm(self) -> bool:
        asker, role = self.asker, self.settings.gm_role_id
        # The @everyone role has the server's id, and Discord leaves it out of a member's roles.
        has_role = role in asker.role_ids or role == asker.space_id
        return asker.manages_server or asker.in_own_space or has_role

    @property
    def resettable_settings(self) -> list[str]:
        return [key for key in self.settings.chosen if key != GM_ROLE or self.asker.manages_server]

    def owns(self, character: Character) -> bool:
        return character.owner_id == self.asker.user_id

    def may_change(self, character: Character) -> bool:
        return self.owns(character) or self.is_gm

    def sees(self, character: Character) -> bool:
        return not character.hidden or self.may_change(character)

    def require_gm(self, deed: str) -> None:
        if not self.is_gm:
            raise Refusal(
                "Only a GM may {}. A GM has Manage Server, or the role set by `/config gm-role`.",
                deed,
            )

    def require_control(self, character: Character) -> None:
        if not self.sees(character):
            raise gone()
        if not self.may_change(character) and character.id != self.offered:
            if self.asker.in_personal_space:
                raise Refusal(
                    "{} belongs to {}, and only they may change it.",
                    character.name,
                    character.owner_name,
                )
            raise Refusal(
                "{} belongs to {}, and only its owner or a GM may change it. "
                "For a copy of your own, use `/character new from:{}`.",
                character.name,
                character.owner_name,
                character.name,
            )


def gone() -> Refusal:
    """The same words for a hidden character as for a missing one."""
    return Refusal("That character is not here. See who is with `/character list`.")
