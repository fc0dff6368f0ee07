import pytest
from discord.utils import escape_markdown

from bot.console.client.people import People
from bot.console.client.reply import plain
from bot.console.model.message import File
from bot.console.output import JsonOutput, safe_name
from bot.console.protocol import EPHEMERAL
from bot.console.rendering import message_lines
from bot.faults.host_error import HostError


def drawn(**message):
    return [line.plain for line in message_lines(message, People())]


def test_lines_are_indented_under_their_heading():
    texts = ["### Onix · 8.8 m long", "**PTR 2e**\nSize Category: **Huge**\nWeight Class: 12"]
    card = {"type": 17, "components": [{"type": 10, "content": text} for text in texts]}
    assert drawn(components=[card]) == [
        "Onix · 8.8 m long",
        "PTR 2e",
        "  Size Category: Huge",
        "  Weight Class: 12",
    ]


def test_privacy_and_buttons_are_shown():
    row = {"type": 1, "components": [{"type": 2, "label": "Why?"}]}
    privacy, content, buttons = drawn(content="By <@2>", flags=EPHEMERAL, components=[row])
    assert "private" in privacy
    assert content == "By @Player2"
    assert buttons == "[Why?]  (press LABEL)"


@pytest.mark.parametrize("name", ["**x**", "[red]x[/red]", ":smile:", r"a\b", "`x`", "_a_ *b*"])
def test_a_name_is_shown_as_typed(name):
    assert drawn(content=f"**{escape_markdown(name)}**") == [name]


def test_text_cannot_drive_the_terminal():
    assert drawn(content="a\x1b[2J\x9b\r\u202e") == ["a\ufffd[2J\ufffd\ufffd\ufffd"]


def test_code_is_left_alone():
    assert plain(r"Try `a\*b` or 2 * 3 * 4") == r"Try `a\*b` or 2 * 3 * 4"


@pytest.mark.parametrize(
    ("name", "safe"),
    [("../../a.png", "a.png"), (r"C:\a b.csv", "C_a_b.csv"), ("..", "file"), ("nul.a", "_nul.a")],
)
def test_a_file_name_stays_inside_its_folder(name, safe):
    assert safe_name(name) == safe


def test_a_file_is_never_overwritten(tmp_path):
    output = JsonOutput(tmp_path / "out")
    paths = [output.save(File("card.png", data)) for data in (b"1", b"2")]
    assert {path.name: path.read_bytes() for path in paths} == {
        "card.png": b"1",
        "card-2.png": b"2",
    }


def test_a_folder_that_cannot_be_used_is_the_hosts_to_mend(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(HostError, match="--out"):
        JsonOutput(tmp_path / "taken").save(File("card.png", b""))
