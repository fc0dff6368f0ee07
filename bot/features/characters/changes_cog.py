"""Edits a character, shows its history and undoes changes."""

from collections.abc import Sequence
from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.features.characters.following import find_leader
from bot.features.characters.history_screens import (
    HISTORY_PAGE,
    history_screen,
    relabelled_screen,
    several_relabelled_screen,
    tell_of_renumbering,
    undone_screen,
)
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.request import Request
from bot.options.creatures import ACTIVE_CHARACTER, Changeable, Recoverable, SeveralChangeable
from bot.options.display import reporting
from bot.options.fields import (
    FOLLOWS,
    GROUP,
    HIDDEN,
    IS_HIDDEN,
    IS_SHARED,
    OTHER_FIELDS,
    SHARED,
    Field,
    FieldValue,
)
from bot.options.references import exact_value
from bot.options.values import Name, Suggested
from bot.store.access import Character
from bot.store.characters.ledger import Change
from rules.changes.edit import clears, edit, make_choice
from rules.changes.followers import follow
from rules.changes.resize import NORMAL, parse_resize, resize
from rules.text.names import clean_name, loose_key
from rules.text.refusal import Fix, Refusal

_SCALES = (NORMAL, "x2", "x1.5", "50%", "enlarge", "reduce")
_RESIZE = Suggested(str, lambda text: [scale for scale in _SCALES if text.lower() in scale])
Resize = Transform[str, _RESIZE]


class Changes(Cog):
    character = app_commands.Group(name="character", description="Saved characters")

    @character.command(extras=example("name:Rutger field:weight value:85kg"))
    @reporting
    async def edit(
        self,
        interaction: Interaction,
        field: Field,
        value: FieldValue,
        name: SeveralChangeable | None = None,
    ) -> None:
        """Set or clear any field of a character.

        Args:
            field: Such as height, hair, armour, notes, group, hidden or shared
            value: The new value, or none to clear it
            name: Your character, a group or a list. A GM: anyone's. Default: your active one
        """
        hiding = loose_key(field) == HIDDEN and IS_HIDDEN.parse(value) == "yes"
        request = await self.request(interaction, name or ACTIVE_CHARACTER, private=hiding)
        if loose_key(field) == "name":
            raise _use_rename(request, value)
        key = request.ruleset.find_field(field, OTHER_FIELDS)
        if key == HIDDEN:
            labels = {HIDDEN: True, SHARED: False} if hiding else {HIDDEN: False}
            await self._relabel(request, "Hid" if hiding else "Revealed", **labels)
        elif key == SHARED:
            shared = IS_SHARED.parse(value) == "yes"
            await self._relabel(request, "Shared" if shared else "Stopped sharing", shared=shared)
        elif key == GROUP:
            group = None if clears(value) else clean_name(value, "group's name")
            await self._relabel(request, "Regrouped", group=group)
        elif key == FOLLOWS:
            lookups = self.store.lookups
            leader = None if clears(value) else await find_leader(lookups, request, value)
            link = (leader.id, leader.name) if leader else None
            await self.change(request, lambda creature: follow(creature, link))
        else:
            await self.change(
                request, lambda creature: edit(creature, field, value, request.ruleset)
            )

    @character.command(extras=example("name:Rutger scale:x2"))
    @reporting
    async def resize(
        self, interaction: Interaction, scale: Resize, name: SeveralChangeable | None = None
    ) -> None:
        """Grow or shrink a character, until scale:normal puts it back exactly.

        Args:
            scale: Such as x2, 50%, enlarge or normal. It comes on top of an earlier one
            name: Your character, a group or a list. A GM: anyone's. Default: your active one
        """
        request = await self.request(interaction, name or ACTIVE_CHARACTER)
        factor = parse_resize(scale, request.ruleset)
        await self.change(request, lambda creature: resize(creature, factor, request.ruleset))

    @character.command(extras=example("name:Rutger to:Rutger the Bold"))
    async def rename(
        self, interaction: Interaction, name: Changeable, to: Name, secret: bool | None = None
    ) -> None:
        """Rename a character.

        Args:
            name: One of your characters or, for a GM, anyone's
            to: Its new name
        """
        await self._relabel(await self.request(interaction, name), "Renamed", name=to)

    @character.command(extras=example("name:Rutger"))
    @reporting
    async def history(self, interaction: Interaction, name: Recoverable) -> None:
        """Every change to a character, newest first.

        Args:
            name: A saved character, or one that you deleted lately
        """
        request = await self.request(interaction, name)
        await self._history(request, request.character, None)

    @character.command(extras=example())
    @reporting
    async def undo(self, interaction: Interaction, name: Recoverable | None = None) -> None:
        """Take back a character's last change, or your own last action.

        Args:
            name: A character, deleted or not. Default: whatever you last did here
        """
        request = await self.request(interaction, *([name] if name else []))
        history, viewer = self.store.history, request.viewer
        if name:
            made = await history.undo_last_change(viewer, request.character.id)
        else:
            made = await history.undo_last_action(viewer)
        await _show_undone(request, made)

    @pressed("undo", Pressers.ANYONE, if_lapsed="To take back a change, use `/character undo`.")
    async def undo_that(self, press: Press) -> None:
        made = await self.store.history.undo_action(press.request.viewer, press.state["action"])
        await _show_undone(press.request, made)

    @pressed("history", Pressers.ONLOOKERS)
    async def turn_history(self, press: Press) -> None:
        await self._history(press.request, press.characters[0], int(press.argument))

    @pressed("offer", Pressers.ANYONE)
    async def choose(self, press: Press) -> None:
        request, (character_id, _, label) = press.request, press.argument.partition("/")
        character = request.shown[int(character_id)]
        await self.change(
            request, lambda creature: make_choice(creature, label, request.ruleset), character
        )

    async def _relabel(self, request: Request, summary: str, **labels: Any) -> None:
        if len(request.characters) > 1:
            ids = [character.id for character in request.characters]
            made = await self.store.characters.relabel_each(request.viewer, ids, summary, **labels)
            await request.answer(several_relabelled_screen(made))
            return
        before, after = await self.store.characters.relabel(
            request.viewer, request.character.id, summary, **labels
        )
        await request.answer(relabelled_screen(before, after))

    async def _history(self, request: Request, character: Character, number: int | None) -> None:
        page = number or 0
        entries, count = await self.store.history.page(
            request.viewer, character, page, HISTORY_PAGE
        )
        screen = history_screen(character, entries, page, count)
        await request.answer(screen, in_place=number is not None)


def _use_rename(request: Request, to: str) -> Refusal:
    refusal = Refusal("A name has a command of its own: `/character rename name:Rutger to:Rolf`.")
    if len(request.characters) > 1:
        return refusal
    options = {"name": exact_value(request.character), "to": to}
    return refusal.offering(Fix("Rename", options, "character rename"))


async def _show_undone(request: Request, made: Sequence[Change]) -> None:
    await request.answer(undone_screen(made))
    await tell_of_renumbering(request, made)
