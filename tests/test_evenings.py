"""Plays each evening of docs/evenings.md on an empty server."""

import re

import pytest

from scripts.write_docs import DOCS

EVENINGS = (DOCS / "evenings.md").read_text(encoding="utf-8").split("\n## ")[1:]


def turns(evening):
    """Who acts, what they do, and the lines shown for the reply."""
    played = "".join(re.findall(r"```text\n(.*?)```", evening, re.DOTALL))
    _, *parts = re.split(r"^(\w+)> (.+)\n", played, flags=re.MULTILINE)
    return list(zip(parts[::3], parts[1::3], map(str.splitlines, parts[2::3]), strict=True))


async def act(user, line):
    verb, _, rest = line.partition(" ")
    if verb == "press":
        return await user.presses(rest)
    if verb == "fill":
        return await user.fills(*rest.split(" | "))
    return await user.types(line.replace("file:", f"file:{DOCS}/examples/"))


def test_the_page_has_five_evenings_with_results():
    assert [any(shown for *_, shown in turns(one)) for one in EVENINGS] == [True] * 5


@pytest.mark.parametrize("evening", EVENINGS, ids=lambda text: text.partition(":")[0])
async def test_an_evening_goes_as_shown(join, evening):
    played = turns(evening)
    users = {name: join(name, gm=name == "GM") for name in sorted({name for name, *_ in played})}
    for name, line, shown in played:
        reply = await act(users[name], line)
        assert shown or not reply.refused, f"{line}\n{reply.text}"
        assert [one for one in reply.text.splitlines() if one in shown] == shown, (
            f"{line}\n{reply.text}"
        )
