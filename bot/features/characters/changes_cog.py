"""Edits a character, tells what each change did, and undoes changes."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.features.name_lists import some_names
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.request import Request
from bot.options import fields
from bot.options.creatures import ACTIVE_CHARACTER, Changeable, Recoverable, SeveralChangeable
from bot.options.display import reporting
from bot.options.references import Reference, exact_value
from bot.options.subjects import find_subjects
from bot.options.values import Name, Suggested
from bot.replies.screen import Screen, lines_report, page_buttons
from bot.store.access import Character
from bot.store.characters.ledger import UNDONE, Change, differences
from rules.changes.differences import Differences
from rules.changes.edit import clears, edit, make_choice
from rules.changes.followers import follow, leaders_above
from rules.changes.resize import NORMAL, parse_resize, resize
from rules.core.finding import Finding, Report
from rules.core.trait import WHOLE
from rules.text.names import clean_name, loose_key, quoted
from rules.text.phrase import Phrase, Strong, Text
from rules.text.refusal import Fix, Refusal

UNDO_BY_COMMAND = "To take back a change, use `/character undo`."
_SCALES = (NORMAL, "x2", "x1.5", "50%", "enlarge", "reduce")
_RESIZE = Suggested(str, lambda text: [scale for scale in _SCALES if text.lower() in scale])
Resize = Transform[str, _RESIZE]
_USE_RENAME = "A name has a command of its own: `/character rename name:Rutger to:Rolf`."
_CIRCLE = "{} goes with {} already, so that would be a circle. First set its `follows` to `none`."
_HISTORY_PAGE, _FIELDS_SHOWN, _NAMES_SHOWN = 8, 4, 10


class Changes(Cog):
    character = app_commands.Group(name="character", description="Saved characters")

    @character.command(extras=example("name:Rutger field:weight value:85kg"))
    @reporting
    async def edit(
        self,
        interaction: Interaction,
        field: fields.Field,
        value: fields.FieldValue,
        name: SeveralChangeable | None = None,
    ) -> None:
        """Set or clear any field of a character.

        Args:
            field: Such as height, hair, armour, notes, group, hidden or shared
            value: The new value, or none to clear it
            name: Your character, a group or a list. A GM: anyone's. Default: your active one
        """
        hiding = loose_key(field) == fields.HIDDEN and fields.IS_HIDDEN.parse(value) == "yes"
        request = await self.request(interaction, name or ACTIVE_CHARACTER, private=hiding)
        if loose_key(field) == "name":
            options = {"name": exact_value(request.character), "to": value}
            fixes = [] if request.characters[1:] else [Fix("Rename", options, "character rename")]
            raise Refusal(_USE_RENAME).offering(*fixes)
        key = request.ruleset.find_field(field, fields.OTHER_FIELDS)
        if key == fields.HIDDEN:
            unshared = {fields.SHARED: False} if hiding else {}
            await self._relabel(request, "Hid" if hiding else "Revealed", hidden=hiding, **unshared)
        elif key == fields.SHARED:
            shared = fields.IS_SHARED.parse(value) == "yes"
            await self._relabel(request, "Shared" if shared else "Stopped sharing", shared=shared)
        elif key == fields.GROUP:
            group = None if clears(value) else clean_name(value, "group's name")
            await self._relabel(request, "Regrouped", group=group)
        elif key == fields.FOLLOWS:
            leader = None if clears(value) else await self._find_leader(request, value)
            await self.change(request, lambda creature: follow(creature, leader))
        else:
            await self.change(request, lambda old: edit(old, field, value, request.ruleset))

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
        await request.answer(await self._history(request, request.character, 0))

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

    @pressed("undo", Pressers.ANYONE, if_lapsed=UNDO_BY_COMMAND)
    async def undo_that(self, press: Press) -> None:
        made = await self.store.history.undo_action(press.request.viewer, press.state["action"])
        await _show_undone(press.request, made)

    @pressed("history", Pressers.ONLOOKERS)
    async def turn_history(self, press: Press) -> None:
        screen = await self._history(press.request, press.characters[0], int(press.argument))
        await press.request.answer(screen, in_place=True)

    @pressed("offer", Pressers.ANYONE)
    async def choose(self, press: Press) -> None:
        request, (character_id, _, label) = press.request, press.argument.partition("/")
        character = request.shown[int(character_id)]
        await self.change(request, lambda old: make_choice(old, label, request.ruleset), character)

    async def _find_leader(self, request: Request, text: str) -> tuple[int, str]:
        """Finds a new leader's id and name, and refuses a circle."""
        lookups, reference = self.store.lookups, Reference.parse(text, saved_only=True)
        _, [[subject]] = await find_subjects(lookups, request.viewer.caller, [reference])
        leader = subject.character
        assert leader is not None
        request.show_also(leader)
        above = leaders_above(leader.id, await lookups.leaders(request.viewer))
        for follower in request.characters:
            if follower.id == leader.id:
                raise Refusal("{} cannot follow itself. Name another, or `none`.", follower.name)
            if follower.id in above:
                raise Refusal(_CIRCLE, leader.name, follower.name)
        return leader.id, leader.name

    async def _relabel(self, request: Request, summary: str, **labels: Any) -> None:
        store, ids = self.store.characters, [character.id for character in request.characters]
        if len(ids) == 1:
            before, after = await store.relabel(request.viewer, ids[0], summary, **labels)
            lines = [*_changed_fields(differences(Change(before, after, "")), after)]
            report = lines_report(after.name, *lines or ["That is as it was, so nothing changed."])
            screen = Screen(report, undoable=bool(lines), footer="", private=after.hidden)
        elif made := await store.relabel_each(request.viewer, ids, summary, **labels):
            changed = [change.after for change in made]
            names = Finding("Characters", some_names(changed))
            lines = [*_changed_fields(differences(made[0]), changed[0])]
            report = lines_report(f"{made[0].summary}: {len(made):,}", names, *lines)
            screen = change_screen(report, changed)
        else:
            report = lines_report("Nothing changed", "They were all like that already.")
            screen = Screen(report, footer="")
        await request.answer(screen)

    async def _history(self, request: Request, character: Character, page: int) -> Screen:
        history = self.store.history
        entries, count = await history.page(request.viewer, character, page, _HISTORY_PAGE)
        lines: list[Text] = []
        for entry in entries:
            by, undone = entry.by or "a former user", " (undone)" * (entry.state == UNDONE)
            lines.append(Phrase("<t:{}:R> {}: {}{}", entry.at, by, Strong(entry.summary), undone))
            changed = list(_changed_fields(entry.differences, character))
            lines += [Phrase("↳ {}", line) for line in changed[:_FIELDS_SHOWN]]
        report = lines_report(Phrase("History of {}", character.name), *lines, long=True)
        footer = f"Page {page + 1} of {count}" if count > 1 else ""
        return Screen(report, page_buttons("history", page, count), footer=footer)


def _changed_fields(changed: Differences, character: Character) -> Iterator[Text]:
    for key, delta in changed.deltas.items():
        if key in ("@name", "@group"):
            names = (side[WHOLE] for side in (delta.before, delta.after))
            old, new = (quoted(name, 40) if name else "none" for name in names)
            yield Phrase("{}: {} → {}", key[1:].capitalize(), old, Strong(new))
        elif key in ("@hidden", "@shared"):
            now = "yes" if delta.after[WHOLE] else "no"
            yield Phrase("{}: {}", key[1:].capitalize(), Strong(now))
    # The store fetches no sheet for a change to the labels alone.
    if changed.deltas.keys() & changed.ruleset.traits.keys():
        yield from changed.lines(character.creature)


async def tell_of_renumbering(request: Request, made: Sequence[Change]) -> None:
    """Lists, in private, the hidden characters that gave up their names, if any did."""
    moved = [
        Phrase("{} → {}", change.before.name, change.after.name)
        for change in made
        if change.before and change.renumbered
    ]
    if moved:
        why = "A gap in the visible numbers would have given them away."
        shown, rest = moved[:_NAMES_SHOWN], moved[_NAMES_SHOWN:]
        more = [f"and {len(rest):,} more"] if rest else []
        report = lines_report("Hidden characters were renumbered", why, *shown, *more)
        await request.answer(Screen(report, private=True))


def change_screen(report: Report, changed: Sequence[Character]) -> Screen:
    """Tells of a change that can be undone, in private if it is to a hidden character."""
    private = any(character.hidden for character in changed)
    return Screen(report, undoable=True, footer="", private=private)


async def _show_undone(request: Request, changes: Sequence[Change]) -> None:
    made = [change for change in changes if not change.renumbered]
    private = any(side and side.hidden for change in made for side in (change.before, change.after))
    first = made[0]
    lines: list[Text] = [Strong(first.summary)]
    if len(made) > 1:
        title = f"{len(made):,} characters"
        lines.append(Phrase("Characters: {}", some_names([change.after for change in made])))
    elif first.before and first.before.owner_id != first.after.owner_id:
        title = first.before.name
        lines.append("It is back with its former owner.")
    else:
        title = first.after.name
        lines += islice(_changed_fields(differences(first), first.after), _NAMES_SHOWN)
    if first.after.deleted:
        back = "Deleted. To bring {} back: `/character undo name:{}`"
        lines.append(Phrase(back, "one" if len(made) > 1 else "it", first.after.name))
    await request.answer(Screen(lines_report(title, *lines), private=private, footer=""))
    await tell_of_renumbering(request, changes)
