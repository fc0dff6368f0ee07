"""Shows a character's history, and what an undo took back."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.features.name_lists import some_names
from bot.interactions.request import Request
from bot.replies.screen import Screen, lines_report, page_buttons
from bot.store.access import Character
from bot.store.characters.history import Entry
from bot.store.characters.ledger import UNDONE, Change, differences
from rules import limits
from rules.changes.differences import Differences
from rules.core.delta import WHOLE
from rules.core.finding import Finding
from rules.text.names import quoted
from rules.text.phrase import Phrase, Strong, Text

HISTORY_PAGE = 8
_FIELDS_SHOWN = 4
_NAMES_SHOWN = 10


def changed_fields(changed: Differences, character: Character) -> Iterator[Text]:
    for key, delta in changed.deltas.items():
        if key in ("@name", "@group"):
            names = (side[WHOLE] for side in (delta.before, delta.after))
            old, new = (quoted(name, 40) if name else "none" for name in names)
            yield Phrase("{}: {} → {}", key[1:].capitalize(), old, Strong(new))
        elif key in ("@hidden", "@shared"):
            yield Phrase(
                "{}: {}", key[1:].capitalize(), Strong("yes" if delta.after[WHOLE] else "no")
            )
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
    why = "A gap in the visible numbers would have given them away."
    more = [f"and {len(moved) - _NAMES_SHOWN:,} more"] if moved[_NAMES_SHOWN:] else []
    report = lines_report("Hidden characters were renumbered", why, *moved[:_NAMES_SHOWN], *more)
    if moved:
        await request.answer(Screen(report, private=True))


def relabelled_screen(before: Character, after: Character) -> Screen:
    lines = [*changed_fields(differences(Change(before, after, "")), after)]
    report = lines_report(after.name, *lines or ["That is as it was, so nothing changed."])
    return Screen(report, undoable=bool(lines), footer="", private=after.hidden)


def several_relabelled_screen(made: Sequence[Change]) -> Screen:
    if not made:
        report = lines_report("Nothing changed", "They were all like that already.")
        return Screen(report, footer="")
    names = Finding("Characters", some_names([change.after for change in made]))
    lines = list(changed_fields(differences(made[0]), made[0].after))
    report = lines_report(f"{made[0].summary}: {len(made):,}", names, *lines)
    private = any(change.after.hidden for change in made)
    return Screen(report, undoable=True, footer="", private=private)


def history_screen(
    character: Character, entries: Sequence[Entry], number: int, count: int
) -> Screen:
    lines: list[Text] = []
    for entry in entries:
        undone = " (undone)" if entry.state == UNDONE else ""
        by = entry.by or "a former user"
        lines.append(Phrase("<t:{}:R> {}: {}{}", entry.at, by, Strong(entry.summary), undone))
        changed = list(changed_fields(entry.differences, character))
        lines += [Phrase("↳ {}", line) for line in changed[:_FIELDS_SHOWN]]
    return Screen(
        lines_report(Phrase("History of {}", character.name), *lines, long=True),
        page_buttons("history", number, count),
        footer=f"Page {number + 1} of {count}" if count > 1 else "",
    )


def undone_screen(changes: Sequence[Change]) -> Screen:
    made = [change for change in changes if not change.renumbered]
    private = any(
        change.after.hidden or (change.before and change.before.hidden) for change in made
    )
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
        lines += islice(changed_fields(differences(first), first.after), _NAMES_SHOWN)
    if first.after.deleted:
        back = "Deleted. To bring {} back: `/character undo name:{}`"
        lines.append(Phrase(back, "one" if len(made) > 1 else "it", first.after.name))
    return Screen(lines_report(title, *lines), private=private, footer="")


def deleted_screen(deleted: Sequence[Character]) -> Screen:
    lines: list[Text | Finding[str]] = [
        Finding("Deleted", some_names(deleted)),
        Phrase("Undo or `/character undo` takes that back, for {} days.", limits.DAYS_KEPT),
    ]
    title = deleted[0].name if len(deleted) == 1 else f"{len(deleted):,} characters"
    private = any(character.hidden for character in deleted)
    return Screen(lines_report(title, *lines), undoable=True, private=private, footer="")
