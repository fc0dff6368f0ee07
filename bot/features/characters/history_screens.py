"""Shows a character's history, and what an undo took back."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from bot.interactions.request import Scene, page_buttons
from bot.store.access import Character
from bot.store.ledger import UNDONE, Change, differences
from rules import limits
from rules.changes.differences import Differences
from rules.core.delta import WHOLE
from rules.core.finding import Report, Section
from rules.text.names import quoted
from rules.text.phrase import Phrase, Text

HISTORY_PAGE = 8
_FIELDS_SHOWN = 4
_NAMES_SHOWN = 10


def changed_fields(changed: Differences) -> Iterator[Text]:
    for key, delta in changed.deltas.items():
        if key in ("@name", "@group"):
            names = (one[WHOLE] for one in (delta.before, delta.after))
            shown = (quoted(name, 40) if name else "none" for name in names)
            yield Phrase("{}: {} → {}", key[1:].capitalize(), *shown)
        elif key == "@hidden":
            yield "Hidden: yes" if delta.after[WHOLE] else "Hidden: no"
    yield from changed.lines()


async def tell_of_renumbering(scene: Scene, made: Sequence[Change]) -> None:
    """Privately, after the answer: the hidden characters that gave up their names."""
    moved = [
        Phrase("{} → {}", one.before.name, one.after.name)
        for one in made
        if one.before and one.steps_aside
    ]
    if moved:
        why = "A gap in the visible numbers would have given them away."
        more = [f"and {len(moved) - _NAMES_SHOWN:,} more"] if moved[_NAMES_SHOWN:] else []
        title = "Hidden characters were renumbered"
        await scene.say(title, why, *moved[:_NAMES_SHOWN], *more, private=True)


async def relabel(scene: Scene, summary: str, **labels: Any) -> None:
    characters = scene.store.characters
    before, after = await characters.relabel(scene.viewer, scene.character.id, summary, **labels)
    scene.tell_of(after)
    lines = [*changed_fields(differences(Change(before, after, summary)))]
    notes = lines or ["That is as it was, so nothing changed."]
    await scene.reply(
        Report(after.name, [Section(None, notes=notes)]), undoable=bool(lines), footer=""
    )


async def show_history(scene: Scene, character: Character, number: int | None = None) -> None:
    entries, count = await scene.store.history.page(
        scene.viewer, character, number or 0, HISTORY_PAGE
    )
    lines: list[Text] = []
    for entry in entries:
        undone = " (undone)" if entry.state == UNDONE else ""
        by = entry.by or "a former user"
        lines.append(Phrase("<t:{}:R> {}: {}{}", entry.at, by, entry.summary, undone))
        changed = list(changed_fields(entry.differences))
        lines += [Phrase("↳ {}", line) for line in changed[:_FIELDS_SHOWN]]
    await scene.reply(
        Report(Phrase("History of {}", character.name), [Section(None, notes=lines)]),
        controls=page_buttons("history", number or 0, count),
        in_place=number is not None,
        footer=f"Page {(number or 0) + 1} of {count}" if count > 1 else "",
    )


def some_names(characters: Sequence[Character]) -> str:
    names = ", ".join(character.name for character in characters[:_NAMES_SHOWN])
    more = len(characters) - _NAMES_SHOWN
    return f"{names} and {more:,} more" if more > 0 else names


async def show_undone(scene: Scene, every: Sequence[Change]) -> None:
    made = [change for change in every if not change.steps_aside]
    scene.exchange.private |= any(c.after.hidden or (c.before and c.before.hidden) for c in made)
    first = made[0]
    lines: list[Text] = [first.summary]
    if len(made) > 1:
        title = f"{len(made):,} characters"
        lines.append(Phrase("Characters: {}", some_names([change.after for change in made])))
    elif first.before and first.before.owner_id != first.after.owner_id:
        title = first.before.name
        lines.append("It is back with its former owner.")
    else:
        title = first.after.name
        lines += islice(changed_fields(differences(first)), _NAMES_SHOWN)
    if first.after.deleted:
        lines.append(
            Phrase("Deleted. To bring one back: `/character undo name:{}`", first.after.name)
        )
    await scene.say(title, *lines)
    await tell_of_renumbering(scene, every)


async def show_deleted(scene: Scene, deleted: Sequence[Character]) -> None:
    lines: list[Text] = [
        Phrase("Deleted: {}", some_names(deleted)),
        Phrase("Undo or `/character undo` takes that back, for {} days.", limits.DAYS_KEPT),
    ]
    title = deleted[0].name if len(deleted) == 1 else f"{len(deleted):,} characters"
    private = any(character.hidden for character in deleted)
    await scene.reply(
        Report(title, [Section(None, notes=lines)]), undoable=True, private=private, footer=""
    )
