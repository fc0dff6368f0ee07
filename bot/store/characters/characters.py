"""Saves and changes characters."""

import asyncio
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from bot.store.access import Character, Viewer
from bot.store.characters.ledger import Change, LedgerPart, NameTaken, Naming
from bot.store.characters.party import ACTIVATE
from bot.store.models import characters
from bot.store.queries import LIVING, WITHOUT_SHEETS, visible_to
from rules.core.common_traits import FOLLOWS
from rules.core.creature import Creature
from rules.core.sheet_data import to_data
from rules.core.update import Update
from rules.text.names import name_key, refuse_the_party
from rules.text.refusal import Fix, Refusal

Rule = Callable[[Creature], Update]


def new_id() -> int:
    return secrets.randbits(63)


@dataclass(frozen=True, slots=True)
class Draft:
    """A draft is a character that is yet to be saved. Its name and group are clean already."""

    name: str
    creature: Creature
    group: str | None = None
    hidden: bool = False
    shared: bool = False

    def owned_by(self, viewer: Viewer) -> Character:
        owner, ruleset = viewer.caller, viewer.ruleset
        labels = new_id(), owner.user_id, owner.name, self.name, self.group, self.hidden
        sheet = to_data(self.creature, ruleset)
        return Character(*labels, deleted=False, sheet=sheet, ruleset=ruleset, shared=self.shared)


class Characters(LedgerPart):
    async def create(self, viewer: Viewer, draft: Draft) -> tuple[Character, bool]:
        """Saves a new character. Returns it, and whether it became its owner's active one.

        It does if the owner has none, unless it is a follower or shared.
        """
        refuse_the_party(draft.name)
        character = draft.owned_by(viewer)
        leads = FOLLOWS.of(draft.creature) is None and not draft.shared
        try:
            async with self._ledger(viewer) as ledger:
                await ledger.apply([Change(None, character, "Created")])
                return character, leads and await ledger.activate_if_first(character)
        except NameTaken:
            raise await self._name_taken(viewer, character, "name") from None

    async def update(
        self, viewer: Viewer, character_id: int, rule: Rule
    ) -> tuple[Character, Update, bool]:
        """Applies the rule to the character as it is now, and says whether that changed it."""
        return (await self.update_each(viewer, {character_id: rule}))[0]

    async def update_each(
        self,
        viewer: Viewer,
        rules: Mapping[int, Rule],
        known: Mapping[int, Character] | None = None,
    ) -> list[tuple[Character, Update, bool]]:
        """Applies a rule to each as it is now, so that no edit is lost: to all, or to none.

        `known` holds any that the caller has read already, to save working them out again.
        """
        results: list[tuple[Character, Update, bool]] = []
        made: list[Change] = []

        def work_out(found: Sequence[Character]) -> None:
            for before in found:
                try:
                    update = rules[before.id](before.creature)
                    viewer.require_control(before, sharers_may=update.sharers_may)
                    if update.needs_gm:
                        viewer.require_gm(update.needs_gm)
                except Refusal as refusal:
                    if len(rules) == 1:
                        raise
                    who = "" if before.name in str(refusal) else f"{before.name}: "
                    named = Refusal("{}{} Nobody was changed.", who, refusal.phrase)
                    raise named.offering(*refusal.fixes) from refusal
                after = replace(before, sheet=to_data(update.creature, viewer.ruleset))
                results.append((after, update, after != before))
                if after != before:
                    gm_only = update.only_gm_undoes or bool(update.needs_gm)
                    change = Change(before, after, update.summary, gm_only)
                    made.append(replace(change, sharers_may=update.sharers_may))

        async with self._ledger(viewer) as ledger:
            # Even one rule may be slow, such as reading a long list of gear.
            await asyncio.to_thread(work_out, await ledger.all_controlled(list(rules), known))
            await ledger.apply(made)
        return results

    async def relabel_each(
        self, viewer: Viewer, ids: Sequence[int], summary: str, **labels: Any
    ) -> list[Change]:
        """Changes their labels, such as the group, as one action. Returns what changed."""
        async with self._ledger(viewer) as ledger:
            found = await ledger.all_controlled(ids)
            made = [Change(before, replace(before, **labels), summary) for before in found]
            return await ledger.apply([change for change in made if change.after != change.before])

    async def relabel(
        self, viewer: Viewer, character_id: int, summary: str, **labels: Any
    ) -> tuple[Character, Character]:
        """Changes its name, group, `hidden`, `shared` or `deleted`. Returns it before and after."""
        refuse_the_party(labels.get("name", ""))
        try:
            async with self._ledger(viewer) as ledger:
                before = await ledger.controlled(character_id)
                if (after := replace(before, **labels)) != before:
                    await ledger.apply([Change(before, after, summary)])
        except NameTaken:
            raise await self._name_taken(viewer, after, "to") from None
        return before, after

    async def _name_taken(self, viewer: Viewer, character: Character, option: str) -> NameTaken:
        """Offers a name that its owner has free, for the command's option."""
        async with self._ledger(viewer) as ledger:
            free = (await ledger.naming(character.owner_id)).take(character.name, hidden=True)
        return NameTaken(character.name, free).offering(Fix(free, {option: free}))

    async def create_numbered(self, viewer: Viewer, drafts: Sequence[Draft]) -> list[Change]:
        """Saves them as one action, as Wolf 1, Wolf 2 and so on, past any numbers in use."""

        def numbered(names: Naming) -> Iterator[Change]:
            for draft, copies in groupby(drafts):
                model = draft.owned_by(viewer)  # copies share its sheet
                for _ in copies:
                    name = names.take(draft.name, draft.hidden, numbered=True)
                    yield Change(None, replace(model, id=new_id(), name=name), "Created")

        async with self._ledger(viewer) as ledger:
            names = await ledger.naming(viewer.caller.user_id)
            return await ledger.apply(await asyncio.to_thread(list, numbered(names)))

    async def delete_group(self, viewer: Viewer, group: str) -> list[Character]:
        """Deletes those that the viewer may change, and returns them without their sheets."""
        in_group = WITHOUT_SHEETS.where(LIVING, characters.c.group_key == name_key(group))
        visible = in_group.where(visible_to(viewer)).order_by(characters.c.name_key)
        async with self._ledger(viewer) as ledger:
            found = await ledger.characters(visible)
            # With none of their own in it, the ledger refuses and says whose they are.
            deleting = [member for member in found if viewer.may_change(member)] or found
            deletions = (Change(old, replace(old, deleted=True), "Deleted") for old in deleting)
            made = await ledger.apply(await asyncio.to_thread(list, deletions))
        return [change.after for change in made]

    async def use(self, viewer: Viewer, character_id: int) -> None:
        async with self._ledger(viewer) as ledger:
            character = await ledger.living(character_id)
            if not viewer.owns(character):
                raise Refusal(
                    "{} belongs to {}, and your active character must be your own. "
                    "For a copy, use `/character new from:{}`.",
                    character.name,
                    character.owner_name,
                    character.name,
                )
            await ledger.run(ACTIVATE, character=character.id)
