import pytest
from bot.replies.embeds import pages
from hypothesis import given
from hypothesis import strategies as st

from bot.console.client.markdown import plain
from bot.replies.lines import Block, RenderedReport, whole_report
from bot.replies.text import escape, width
from rules.core.finding import Report, Section
from rules.text.phrase import Units

lines = st.builds(
    lambda text, times: text * times,
    st.text("a*_\\🐺 ", min_size=1, max_size=6),
    st.integers(1, 400),
)


@given(st.text("ab1. *_~`|[]()<>#-:/@\\&"))
def test_escaped_text_reads_as_typed(text):
    assert plain(escape(text)) == text


@given(st.lists(st.tuples(st.sampled_from([None, "#"]), st.lists(lines, max_size=6)), max_size=30))
def test_pages_keep_discords_limits_and_every_letter(sections):
    report = Report("T", [Section(title, notes=notes) for title, notes in sections])
    shown = ""
    for page in pages(whole_report(report, Units.METRIC)):
        fields = page.get("fields", [])
        values = [page.get("description", ""), *(field["value"] for field in fields)]
        assert len(fields) <= 25 and width(values[0]) <= 4096
        assert all(0 < width(value) <= 1024 for value in values[1:])
        assert sum(map(width, values)) <= 5000
        shown += "".join(map(plain, values))
    assert shown.replace("\n", "") == "".join(line for _, notes in sections for line in notes)


@pytest.mark.parametrize(
    ("name", "shown"), [("10.", "10\\."), ("123. Bo", "123\\. Bo"), ("-", "\\-"), ("1.5", "1.5")]
)
def test_a_name_does_not_start_a_list(name, shown):
    assert escape(name) == shown


@pytest.mark.parametrize("markup", ["**two words**", "`two words`", "~~two words~~"])
@pytest.mark.parametrize("before", range(1010, 1024))
def test_markup_is_not_split_between_fields(markup, before):
    [page] = pages(RenderedReport("T", [Block("Gear", [f"{'a' * before} {markup} and more"])]))
    assert any(markup in field["value"] for field in page["fields"])


@pytest.mark.parametrize("name", ["Goblin [3]", "1. Bo", "#2", "-", "Sir_Bo", "Star*"])
def test_a_title_and_a_heading_have_no_needless_backslash(name):
    [page] = pages(whole_report(Report(name, [Section(name, notes=["."])]), Units.METRIC))
    assert page["title"] == page["fields"][0]["name"] == name


@pytest.mark.parametrize("name", ["**Bo**", "a_b_c", "||Bo||", "<t:0>", "A\\B", ":smile:"])
def test_a_title_that_would_act_as_markdown_is_shown_as_plain_text(name):
    [page] = pages(whole_report(Report(name), Units.METRIC))
    assert "title" not in page and page["author"]["name"] == name
