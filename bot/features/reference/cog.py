"""Answers /rules."""

from typing import Any

from discord import Interaction, app_commands

from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, pressed
from bot.interactions.request import Request
from bot.options.choices import Choices, plain
from bot.options.display import reporting
from bot.options.values import ruleset_here
from bot.replies.message import OPTION, Menu
from bot.replies.screen import Screen, lines_report
from rules.queries.reference import find_topics, topics


class Topics(Cog):
    @app_commands.command(extras=example("topic:size", runs=True))
    @reporting
    async def rules(
        self, interaction: Interaction, topic: app_commands.Range[str, 1, OPTION]
    ) -> None:
        """Any table or ruling, with its source.

        Args:
            topic: A word or two, such as size, armour or carrying
        """
        await _show(await self.request(interaction), topic)

    @rules.autocomplete("topic")
    async def topics_like(self, interaction: Interaction[Any], text: str) -> Choices:
        return plain(topic.name for topic in topics(text[:OPTION], await ruleset_here(interaction)))

    @pressed("topic")
    async def chosen(self, press: Press) -> None:
        await _show(press.request, press.values[0], in_place=True)


async def _show(request: Request, text: str, *, in_place: bool = False) -> None:
    matches = find_topics(text, request.ruleset)
    if len(matches) == 1:
        await request.answer(matches[0].report(request.rulings), in_place=in_place)
        return
    names = [topic.name for topic in matches]
    menu = Menu("Which one?", "topic", {name: name for name in names})
    await request.answer(Screen(lines_report(f"{len(matches)} topics", *names, long=True), [menu]))
