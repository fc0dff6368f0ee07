"""Saves new characters and answers, for every command and button that makes some."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.features.characters.history_screens import tell_of_renumbering
from bot.features.characters.sheet_screens import sheet_screen
from bot.features.name_lists import some_names
from bot.interactions.request import Request
from bot.interactions.rerun import RunCommand, run_buttons
from bot.options.references import exact_value
from bot.replies.screen import Screen, lines_report
from bot.store import Store
from bot.store.characters.characters import Draft
from rules.core.common_traits import IN_PARTY
from rules.core.finding import Finding
from rules.core.heading import heading


async def save_one(store: Store, request: Request, draft: Draft) -> None:
    character, active = await store.characters.create(request.viewer, draft)
    request.show_also(character)
    news = "Saved, and now your active character." if active else "Saved."
    screen = await sheet_screen(store, request, character, draft.creature, news)
    # An active character is in the party, and a GM's first is often a monster.
    if active and request.viewer.is_gm and not request.viewer.caller.in_own_space:
        options = {"name": exact_value(character), "field": IN_PARTY.key, "value": "no"}
        buttons, state = run_buttons([RunCommand("Leave party", "character edit", options)])
        controls = [*screen.controls, *buttons]
        screen = replace(screen, controls=controls, state={**screen.state, **state})
    await request.answer(screen)


async def save_numbered(store: Store, request: Request, drafts: Sequence[Draft]) -> None:
    made = await store.characters.create_numbered(request.viewer, drafts)
    saved = [change.after for change in made if not change.renumbered]
    first = saved[0]
    lines: list[Finding[Any]] = [Finding("Characters", some_names(saved))]
    if all(character.sheet == first.sheet for character in saved):
        each = heading(replace(first.creature, name=None), first.ruleset)
        lines.append(Finding("Each", None, each))
    report = lines_report(f"Saved {len(saved):,} characters", *lines)
    see_them = [RunCommand("See them", "party", {"group": first.group})] if first.group else []
    screen = Screen(report, *run_buttons(see_them), undoable=True, private=first.hidden)
    await request.answer(screen)
    await tell_of_renumbering(request, made)
