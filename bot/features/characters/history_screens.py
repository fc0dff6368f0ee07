"""Tells what a change did to characters, and what an undo took back."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.features.name_lists import some_names
from bot.interactions.request import Request
from bot.replies.screen import Screen, lines_report
from bot.store.access import Character
from bot.store.characters.ledger import Change, differences
from rules.changes.differences import Differences
from rules.core.finding import Report
from rules.core.trait import WHOLE
from rules.text.names import quoted
from rules.text.phrase import Phrase, Strong, Text

_NAMES_SHOWN = 10


def changed_fields(changed: Differences, character: Character) -> Iterator[Text]:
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


async def show_undone(request: Request, changes: Sequence[Change]) -> None:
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
        lines += islice(changed_fields(differences(first), first.after), _NAMES_SHOWN)
    if first.after.deleted:
        back = "Deleted. To bring {} back: `/character undo name:{}`"
        lines.append(Phrase(back, "one" if len(made) > 1 else "it", first.after.name))
    await request.answer(Screen(lines_report(title, *lines), private=private, footer=""))
    await tell_of_renumbering(request, changes)
