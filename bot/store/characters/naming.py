"""Numbers one owner's characters so that no visible name hints at a hidden one."""

import re
from dataclasses import replace

from sqlalchemy import select

from bot.store.characters.ledger import Change, Ledger
from bot.store.models import characters
from bot.store.queries import HERE, LIVING, OWN, WITHOUT_SHEETS
from rules.text.names import Numbering, name_key

RENUMBERED = "Renumbered"
_NUMBER = re.compile(r" \d+$")


class Naming:
    """Numbers visible characters as if none were hidden, then renumbers hidden ones that clash."""

    def __init__(self, ledger: Ledger, owner_id: int, hidden_by_key: dict[str, bool]) -> None:
        self._ledger = ledger
        self._owner_id = owner_id
        self._hidden = {key for key, hidden in hidden_by_key.items() if hidden}
        self._among_all = Numbering(hidden_by_key)
        self._among_visible = Numbering(hidden_by_key.keys() - self._hidden)
        self._displaced: set[str] = set()

    @classmethod
    async def of(cls, ledger: Ledger, owner_id: int) -> "Naming":
        owned = select(characters.c.name_key, characters.c.hidden).where(HERE, OWN, LIVING)
        rows = await ledger.run(owned, user=owner_id)
        return cls(ledger, owner_id, {row.name_key: row.hidden for row in rows})

    def next(self, stem: str, hidden: bool) -> str:
        """Hands out the next numbered name, such as "Wolf 1" and then "Wolf 2"."""
        return self._claim((self._among_all if hidden else self._among_visible).next(stem))

    def free(self, name: str, hidden: bool) -> str:
        """Hands out the name itself if it is free, else a numbered one such as "Angel 2"."""
        return self._claim((self._among_all if hidden else self._among_visible).free(name))

    async def renumber_hidden(self) -> list[Change]:
        """Gives new names to the hidden characters whose names were handed out."""
        if not self._displaced:
            return []
        hidden = WITHOUT_SHEETS.where(OWN, LIVING, characters.c.hidden)
        hidden = hidden.order_by(characters.c.name_key)
        made = []
        for old in await self._ledger.characters(hidden, user=self._owner_id):
            if name_key(old.name) in self._displaced:
                name = self._among_all.next(_NUMBER.sub("", old.name), first=2)
                made.append(Change(old, replace(old, name=name), RENUMBERED, renumbered=True))
        self._displaced.clear()
        return made

    def _claim(self, name: str) -> str:
        self._among_all.take(name)
        self._among_visible.take(name)
        if name_key(name) in self._hidden:
            self._displaced.add(name_key(name))
        return name
