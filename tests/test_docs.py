import doctest

from bot.views.manual import commands_of
from scripts.write_docs import DOCS, pages


async def test_the_generated_docs_are_current(discord):
    for path, text in pages(commands_of(discord.bot.tree)).items():
        assert path.read_text(encoding="utf-8") == text, "run `make docs`"


def test_the_librarys_examples_run():
    page = str(DOCS / "library.md")
    results = doctest.testfile(
        page, module_relative=False, optionflags=doctest.ELLIPSIS, encoding="utf-8"
    )
    assert results.attempted > 10 and results.failed == 0
