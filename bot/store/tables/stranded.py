"""Finds the characters of deleted campaigns, which can be moved out until they are erased."""

from dataclasses import dataclass
from itertools import groupby

from sqlalchemy import ColumnElement, or_, select

from bot.store.access import Campaign, Viewer
from bot.store.engine.transactions import StorePart
from bot.store.models import campaigns, characters
from bot.store.queries import LIVING, OWN, SERVER, oldest_kept
from rules import limits
from rules.text.names import name_key

_ROWS = (
    select(*campaigns.c["id", "server_id", "name", "gm_id", "deleted_at"], characters.c.hidden)
    .add_columns(characters.c.id.label("character_id"), characters.c.name.label("character_name"))
    .join_from(campaigns, characters, characters.c.space_id == campaigns.c.id)
    .where(campaigns.c.server_id == SERVER, LIVING)
    .order_by(campaigns.c.deleted_at, campaigns.c.id, characters.c.name_key)
    .limit(limits.CHARACTERS_PER_OWNER)
)


@dataclass(frozen=True, slots=True)
class Stranded:
    """Lists some of a deleted campaign's characters. `names` is by id, in order of name."""

    campaign: Campaign
    deleted_at: int
    names: dict[int, str]
    any_hidden: bool


class StrandedCharacters(StorePart):
    async def own(self, viewer: Viewer) -> list[Stranded]:
        """Lists the viewer's own, from the campaign that will be erased first."""
        return await self._find(viewer, OWN)

    async def named(self, viewer: Viewer, text: str) -> Stranded | None:
        """Finds the viewer's own by a name, a list of names, their group or their campaign.

        Failing those, a GM of the server finds anyone's by name.
        """
        key, listed = name_key(text), {name_key(part) for part in text.split(",")}
        by_name = characters.c.name_key == key
        searches = [
            (1, (OWN, by_name)),
            (1, (OWN, or_(characters.c.group_key == key, campaigns.c.name_key == key))),
            (len(listed), (OWN, characters.c.name_key.in_(listed))),
            *[(1, (by_name,))] * viewer.is_server_gm,
        ]
        for least, filters in searches:
            for found in await self._find(viewer, *filters):
                if len(found.names) >= least:
                    return found
        return None

    async def _find(self, viewer: Viewer, *filters: ColumnElement[bool]) -> list[Stranded]:
        kept = _ROWS.where(campaigns.c.deleted_at >= oldest_kept(), *filters)
        found = []
        for _, alike in groupby(await self._read(viewer.caller, kept), lambda row: row.id):
            rows = list(alike)
            names = {row.character_id: row.character_name for row in rows}
            hidden = any(row.hidden for row in rows)
            found.append(Stranded(Campaign(*rows[0][:4]), rows[0].deleted_at, names, hidden))
        return found
