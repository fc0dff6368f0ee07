"""Shows saved characters: one sheet, or a page of a list."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.features.characters.history_screens import some_names, tell_of_renumbering
from bot.interactions.request import Scene, page_buttons
from bot.options.references import whose
from bot.replies.message import Button
from bot.store.access import Character
from bot.store.ledger import Change
from rules.core.creature import Creature
from rules.core.figures import drawable
from rules.core.finding import Finding, Report, Section
from rules.queries.sheet import sheet_report
from rules.queries.size import heading
from rules.text.phrase import Phrase, Text, joined

# Twelve of the longest lines still fit one embed.
LIST_PAGE = 12
CARD = Button("Card", "card")


async def show_sheet(
    scene: Scene, character: Character, *news: Text, creature: Creature | None = None
) -> None:
    """`creature` is the character as it was just typed, with the units that it was typed in."""
    scene.tell_of(character)
    labels = {"Group": character.group, "Hidden": "yes" if character.hidden else None}
    more = [Finding(label, value) for label, value in labels.items() if value]
    creature = replace(creature, name=character.name) if creature else character.creature
    report = sheet_report(creature, scene.rulings, scene.systems, more)
    report.sections = [Section(None, notes=news), *report.sections]
    footer = f"{character.name}: {whose(character, scene.viewer)}"
    await scene.reply(
        report,
        controls=[CARD] * drawable(creature),
        state={"sheet": character.id},
        footer=footer,
        offering=scene.systems,
    )


async def show_saved(
    scene: Scene, character: Character, active: bool, creature: Creature | None = None
) -> None:
    news = "Saved, and now your active character." if active else "Saved."
    await show_sheet(scene, character, news, creature=creature)


async def show_several(scene: Scene, made: Sequence[Change]) -> None:
    saved = [change.after for change in made if not change.steps_aside]
    first = saved[0]
    lines: list[Text] = [Phrase("Characters: {}", some_names(saved))]
    if all(character.sheet == first.sheet for character in saved):
        lines.append(Phrase("Each: {}", heading(replace(first.creature, name=None))))
    if first.group:
        lines.append(Phrase("See them with `/party group:{}`.", first.group))
    report = Report(f"Saved {len(saved):,} characters", [Section(None, notes=lines)])
    await scene.reply(report, undoable=True, private=first.hidden)
    await tell_of_renumbering(scene, made)


async def show_list(scene: Scene, filters: dict[str, Any], number: int | None = None) -> None:
    """With a page's number, turns the list that was pressed to that page."""
    turning = number is not None
    page = await scene.store.lookups.page(
        scene.viewer,
        number or 0,
        LIST_PAGE,
        with_hidden=scene.exchange.private or not turning,
        **filters,
    )
    lines: list[Text] = []
    for character in page.characters:
        marks = [
            character.owner_name,
            character.group and Phrase("in {}", character.group),
            character.id in page.active_ids and "active",
            character.hidden and "hidden",
        ]
        lines.append(Phrase("{} — {}", heading(character.creature), joined(filter(None, marks))))
    if not lines:
        lines = [Phrase("None found. Save one with `/character new name:Rutger height:185cm`.")]
    await scene.reply(
        Report(f"Characters: {page.total:,}", [Section(None, notes=lines)]),
        controls=page_buttons("list", page.number, page.count),
        state={"filters": filters},
        private=page.any_hidden,
        in_place=turning,
        footer=f"Page {page.number + 1} of {page.count}" if page.count > 1 else "",
    )
