import doctest
import re

import rules
from bot.features.help.cog import commands_of
from rules.core.shapes import SHAPES
from scripts.write_docs import DOCS, pages

README = (DOCS.parent / "README.md").read_text(encoding="utf-8")


async def test_the_readmes_reply_is_how_the_real_one_starts(gm):
    command, *shown = re.search(r"```text\n(.*?)```", README, re.DOTALL)[1].splitlines()
    assert len(shown) > 1
    assert (await gm.types(command)).text.splitlines()[: len(shown)] == shown


async def test_the_readmes_examples_are_answered(gm):
    await gm.types("/character new name:Ada from:170cm 62kg strength:12")
    examples = re.findall(r"\| `(/.+)` \|", README)
    assert examples
    for line in examples:
        assert not (await gm.types(line)).refused, line


def test_the_readme_counts_the_shapes():
    assert f"nearest of {len(SHAPES)} shapes" in README


async def test_the_generated_docs_are_current(discord):
    for path, text in pages(commands_of(discord.bot.tree)).items():
        assert path.read_text(encoding="utf-8") == text, "run `make docs`"


def test_the_librarys_examples_run():
    page = str(DOCS / "library.md")
    results = doctest.testfile(
        page, module_relative=False, optionflags=doctest.ELLIPSIS, encoding="utf-8"
    )
    assert results.attempted > 10 and results.failed == 0


def test_every_public_name_exists_and_is_shown():
    page = (DOCS / "library.md").read_text(encoding="utf-8")
    for package in (rules, rules.basis, rules.ars, rules.ptr, rules.odnd, rules.srd5):
        for name in package.__all__:
            assert hasattr(package, name) and re.search(rf"[.`]{name}\b", page), name


def test_every_link_leads_somewhere():
    for page in [DOCS.parent / "README.md", *DOCS.glob("*.md")]:
        links = re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", page.read_text(encoding="utf-8"))
        for path, anchor in links:
            assert (page.parent / path).is_file(), (page.name, path)
            if anchor:
                text = re.sub(
                    "[,?:']", "", (page.parent / path).read_text(encoding="utf-8").lower()
                )
                assert f"# {anchor.replace('-', ' ')}\n" in text, (page.name, anchor)
