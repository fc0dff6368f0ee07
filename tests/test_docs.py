from bot.views.manual import commands_of
from scripts.write_docs import pages


async def test_the_generated_docs_are_current(discord):
    for path, text in pages(commands_of(discord.bot.tree)).items():
        assert path.read_text(encoding="utf-8") == text, "run `make docs`"
