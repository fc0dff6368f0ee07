import doctest
import re

from bot.features.help.screens import commands_of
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


def test_every_link_leads_somewhere():
    for page in [DOCS.parent / "README.md", *DOCS.glob("*.md")]:
        links = re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text(encoding="utf-8"))
        for path, anchor in links:
            assert (page.parent / path).is_file(), (page.name, path)
            if anchor:
                text = (page.parent / path).read_text(encoding="utf-8").lower().replace(",", "")
                assert f"# {anchor.replace('-', ' ')}\n" in text, (page.name, anchor)
