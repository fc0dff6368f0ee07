"""/rules."""

from discord import Interaction, app_commands

from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, pressed
from bot.interactions.request import Scene
from bot.options.caller import asker_of
from bot.options.choices import Choices, plain
from bot.options.display import reporting
from bot.replies.message import OPTION, Menu
from rules.core.finding import Report, Section
from rules.queries.reference import find_topics, topics


class Reference(Cog):
    @app_commands.command(extras=example("topic:carrying capacity"))
    @reporting
    async def rules(
        self, interaction: Interaction, topic: app_commands.Range[str, 1, OPTION]
    ) -> None:
        """Any table or ruling, with its source.

        Args:
            topic: A word or two, such as size classes, armour or ptr
        """
        await _show(await self.scene(interaction), topic)

    @rules.autocomplete("topic")
    async def topics_like(self, interaction: Interaction, text: str) -> Choices:
        viewer, _ = await self.store.lookups.find(asker_of(interaction))
        return plain(topic.name for topic in topics(text[:OPTION], viewer.settings.systems))

    @pressed("topic")
    async def chosen(self, press: Press) -> None:
        await _show(press.scene, press.values[0], in_place=True)


async def _show(scene: Scene, text: str, *, in_place: bool = False) -> None:
    found = find_topics(text, scene.systems)
    if len(found) == 1:
        await scene.reply(found[0].report(scene.rulings), in_place=in_place)
        return
    names = [topic.name for topic in found]
    menu = Menu("Which one?", "topic", {name: name for name in names})
    await scene.reply(Report(f"{len(found)} topics", [Section(None, notes=names)]), controls=[menu])
