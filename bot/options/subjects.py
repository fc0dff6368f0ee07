"""Finds the creatures that a command's options name, with the caller's rights, in one query."""

from collections.abc import Sequence

from bot.options.references import Reference, Subject
from bot.store.access import Caller, Viewer
from bot.store.lookups import Lookups
from rules.queries.lookup import no_such_creature
from rules.text.names import by_loose_key, did_you_mean, quoted
from rules.text.refusal import Refusal


async def find_subjects(
    lookups: Lookups, caller: Caller, references: Sequence[Reference]
) -> tuple[Viewer, list[Subject]]:
    wanted = [reference.wanted(caller.user_id) for reference in references]
    viewer, found = await lookups.find(caller, [one for some in wanted for one in some])
    answers, subjects = iter(found), []
    for reference, asked in zip(references, wanted, strict=True):
        if subject := reference.resolve(viewer, [next(answers) for _ in asked]):
            subjects.append(subject)
        elif not reference.optional:
            raise _not_found(reference, viewer, await lookups.names(viewer))
    return viewer, subjects


def _not_found(reference: Reference, viewer: Viewer, names: dict[str, str]) -> Refusal:
    text = reference.text or ""
    if text.startswith("@"):
        return Refusal(
            "No member called {} has an active character here. Pick a suggestion, or see "
            "`/character list`.",
            quoted(text),
        )
    if not reference.saved_only:
        return no_such_creature(text, viewer.ruleset, names)
    return Refusal(
        "No saved character is called {}. {}See `/character list`, or save one with "
        "`/character new`.",
        quoted(text),
        did_you_mean(text, names),
    )


def no_such_group(group: str, groups: Sequence[str]) -> Refusal:
    return Refusal(
        "No group is called {}. {}Set one up with `/character new name:Guard group:ambush`.",
        quoted(group),
        did_you_mean(group, by_loose_key(groups)),
    )
