import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.console.client.reply import plain, texts
from bot.console.protocol import walk
from bot.replies.layout import components
from bot.replies.lines import Block, RenderedReport, whole_report
from bot.replies.message import Message
from bot.replies.pages import pages
from bot.replies.text import escape
from rules.core.finding import Report, Section
from rules.text.phrase import Units

lines = st.builds(
    lambda text, times: text * times,
    st.text("a*_\\🐺 ", min_size=1, max_size=6),
    st.integers(1, 700),
)
headings = st.sampled_from([None, "#", "H" * 300])


def sent(page):
    return {"components": components(Message(page))}


@given(st.text("ab1. *_~`|[]()<>#-:/@\\&"))
def test_escaped_text_reads_as_typed(text):
    assert plain(escape(text)) == text


@given(st.lists(st.tuples(headings, st.lists(lines, max_size=6)), max_size=45))
def test_pages_keep_discords_limits_and_every_letter(sections):
    report = Report("T" * 256, [Section(title, notes=notes) for title, notes in sections])
    shown = ""
    for page in pages(whole_report(report, Units.METRIC), "F" * 500):
        message = sent(page)
        assert len("".join(texts(message)).encode("utf-16-le")) // 2 <= 4000
        assert len(list(walk(message))) <= 22
        shown += "".join(plain(line) for block in page.blocks[:-1] for line in block.lines)
    assert shown == "".join(line for _, notes in sections for line in notes)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("10.", "10\\."),
        ("123. Bo", "123\\. Bo"),
        ("-", "\\-"),
        ("-# Bo", "\\-# Bo"),
        ("1.5", "1.5"),
    ],
)
def test_a_name_does_not_start_a_list_or_small_print(name, shown):
    assert escape(name) == shown


@pytest.mark.parametrize("markup", ["**two words**", "`two words`", "~~two words~~"])
@pytest.mark.parametrize("before", range(2986, 3000))
def test_markup_is_not_split_between_pages(markup, before):
    split = pages(RenderedReport("T", [Block("Gear", [f"{'a' * before} {markup} and more"])]))
    assert len(split) == 2
    assert any(markup in text for page in split for text in texts(sent(page)))


@pytest.mark.parametrize("name", ["Goblin [3]", "1. Bo", "**Bo**", "a_b_c", "<t:0>", "A\\B", "*"])
def test_a_title_and_a_heading_read_as_they_were_typed(name):
    [page] = pages(whole_report(Report(name, [Section(name, notes=["."])]), Units.METRIC))
    assert plain("\n".join(texts(sent(page)))) == f"{name}\n{name}\n."


def test_a_title_that_is_too_long_is_given_whole_below():
    title = "word " * 100
    [page] = pages(RenderedReport(title, []))
    assert len(page.title) <= 256 and page.title.endswith("…") and page.blocks[0].lines == [title]
