"""The stand-in, as a real discord.py bot in another process meets it."""

import asyncio
import json
import sys
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import aiohttp
import pytest

from bot.console.client.player import Player
from bot.console.client.reply import texts
from bot.console.client.typed_line import TypingError
from bot.console.output import JsonOutput
from bot.console.prompt import suggestions
from bot.console.shell import Shell
from tests.harness import Harness

TOY_BOT = Path(__file__).with_name("toy_bot.py")


@asynccontextmanager
async def toy_bot(standin):
    arguments = (TOY_BOT, standin.api_url, standin.gateway_url, standin.token)
    process = await asyncio.create_subprocess_exec(sys.executable, *arguments)
    try:
        await standin.connected()
        yield
    finally:
        process.kill()
        await process.wait()


@pytest.fixture(scope="module")
async def toy_server():
    async with Harness(shards=2) as standin, toy_bot(standin):
        yield standin


@pytest.fixture
def standin(toy_server):
    yield toy_server
    found, toy_server.violations[:] = list(toy_server.violations), []
    assert found == []


@pytest.fixture
def user(standin):
    return standin.player()


async def test_a_reply_is_read_by_label_and_by_section(user):
    reply = await user.types("/size who:**x** secret:yes")
    assert (reply.title, reply["Size"], reply.section("Basis")["Size"]) == ("**x**", "+1", "14")
    assert (reply.private, reply.refused, reply.deferred) == (True, False, False)
    assert (reply.buttons, reply.menu) == (["Why?", "Save", "Close"], ["Eyes", "Hair"])
    with pytest.raises(KeyError, match="Basis"):
        reply["Weight"]


async def test_a_button_is_found_on_an_earlier_reply(user):
    await user.types("/size Onix")
    await user.types("/where")
    assert (await user.presses("why")).text == "Because, 1"


async def test_a_private_reply_is_pressed_by_another_only_on_purpose(standin):
    reply = await standin.player(1, server_id=7).types("/size Onix secret:yes")
    other = standin.player(2, server_id=7)
    with pytest.raises(TypingError, match="no button"):
        await other.presses("Why?")
    assert (await other.presses("Why?", on=reply)).text == "Because, 2"


async def test_a_menu_updates_its_message(user):
    first = await user.types("/size Onix")
    reply = await user.chooses("eyes", "Hair")
    assert reply.updated
    assert "eyes+hair" in reply
    assert "eyes+hair" not in first


async def test_a_deferred_update_can_take_the_buttons_away(standin):
    user = standin.player(server_id=8)
    await user.types("/size Onix")
    reply = await user.presses("Close")
    assert (reply.deferred, reply.updated, reply.buttons) == (True, True, [])
    with pytest.raises(TypingError):
        await user.presses("Close")


async def test_a_form_is_filled_once(user):
    await user.types("/size Onix")
    assert (await user.presses("Save")).form.labels == ["Name", "Group"]
    with pytest.raises(TypingError, match="1 to 10"):
        await user.fills("x" * 11)
    assert (await user.fills("Rutger")).text == "Rutger of Party"
    with pytest.raises(TypingError, match="no form"):
        await user.fills("Rutger")


async def test_autocomplete_and_right_click(user):
    assert await user.completes("/size who:On") == [("Onix (species)", "Onix")]
    assert (await user.right_clicks(2))["User"] == "2"


async def test_a_nested_command_gets_members_and_roles(standin, user):
    standin.player(3, name="Ann")
    assert (await user.types("/ars skill add member:@ann role:@&5")).text == "Ann 5"


async def test_files_go_both_ways(user, tmp_path):
    (tmp_path / "a b.csv").write_bytes(b"abc")
    reply = await user.types(f"/mirror file:{tmp_path / 'a b.csv'}")
    [file] = reply.files
    assert (file.name, file.data, file.description) == ("back.png", b"cba", "Reversed")
    assert reply.deferred and reply.private


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ({"roles": [5, 6]}, "1 True True True [5, 6]"),
        ({"server_id": 1 << 22, "gm": False}, "4194304 True True False []"),
        ({"server_id": 9, "installed": False}, "9 False False True []"),
        ({"server_id": None}, "None False False False []"),
    ],
)
async def test_the_bot_learns_who_asks_and_where(standin, who, expected):
    reply = await standin.player(**who).types("/where")
    labels = ("Server", "Joined", "Installed", "GM", "Roles")
    assert " ".join(reply[label] for label in labels) == expected


async def test_a_server_can_remove_the_bot_and_add_it_again(standin):
    user = standin.player(server_id=10)
    await user.types("/where")
    await standin.remove_server(10)
    assert (await user.types("/where"))["Joined"] == "False"
    await standin.add_server(10)
    assert (await user.types("/where"))["Joined"] == "True"


async def test_a_private_follow_up_is_the_final_answer(user):
    reply = await user.types("/whisper")
    assert [message["flags"] for message in reply.messages] == [0, 64 | 1 << 15]
    assert reply.refused and reply.private


async def test_a_deferral_fixes_privacy(standin, user):
    assert not (await user.types("/leak")).private
    assert "privacy" in standin.violations.pop()


async def test_a_breach_is_rejected_and_recorded(standin, user):
    assert (await user.types("/ramble"))["Code"] == "50035"
    assert "2001 characters" in standin.violations.pop()
    standin.violations.clear()  # Where the schema is present, it objects too.


async def test_a_rate_limit_is_retried(standin, user):
    standin.fail_next("/callback", 429, times=2)
    assert (await user.types("/size Onix")).title == "Onix"
    assert standin.planned_failures == []


async def test_a_dropped_gateway_resumes_and_replays(standin, user):
    logins = standin.gateway.identifies
    await standin.drop_gateway()
    assert (await user.types("/size Onix")).title == "Onix"
    await standin.connected()
    assert standin.gateway.identifies == logins


async def test_a_second_delivery_cannot_be_answered_again(standin, user):
    reply = await user.types("/where")
    await standin.redeliver(reply)
    await reply.exchange.repeated.wait()
    assert len(reply.messages) == 1


async def test_a_wrong_token_is_unauthorised(standin):
    async with (
        aiohttp.ClientSession(headers={"Authorization": "Bot wrong"}) as session,
        session.get(f"{standin.api_url}/users/@me") as response,
    ):
        assert response.status == 401


async def test_messages_outlive_the_bot():
    async with Harness() as standin:
        user = standin.player()
        async with toy_bot(standin):
            await user.types("/size Onix")
        async with toy_bot(standin):
            assert (await user.presses("Why?")).text == "Because, 1"
        assert (standin.uploads, standin.violations) == (2, [])


async def test_a_given_gateway_wins_over_the_one_that_discord_names():
    async with Harness() as standin, Harness() as decoy:
        standin.gateway.url = decoy.gateway_url
        async with toy_bot(standin):
            await standin.drop_gateway()
            await standin.connected()
        assert standin.gateway.resumes == 1


@pytest.mark.parametrize(
    ("line", "completed"),
    [
        ("/si", ["/size"]),
        ("si", ["/size"]),
        ("pr", ["press"]),
        ("/ars ", ["/ars skill"]),
        ("/ars skill a", ["/ars skill add"]),
        ("/size ", ["/size who:", "/size secret:"]),
        ("/size wh", ["/size who:", "/size whix"]),
        ("/size who:On", ["/size who:Onix"]),
        ("/size who:Onix ", ["/size who:Onix secret:"]),
        ("/size who:Onix secret:y", ["/size who:Onix secret:yes"]),
        ("press w", ["press Why?"]),
        ("choose Eyes, h", ["choose Eyes, Hair"]),
        ("/nothing here", []),
    ],
)
async def test_the_console_completes(user, line, completed):
    await user.types("/size Onix")
    user.completes = partial(Player.completes, user)  # as JSON, which the console reads
    found = await suggestions(Shell(user.discord, user, JsonOutput(None)), line)
    assert [line[: len(line) + each.start_position] + each.text for each in found] == completed


async def test_the_consoles_own_words(user, tmp_path, capsys):
    shell = Shell(user.discord, user, JsonOutput(tmp_path))
    lines = ["/size Onix", "choose eyes, hair", "press Save", "fill Bo | Foes", "as 2 no-gm"]
    for line in [*lines, "press why", f"/mirror {TOY_BOT}"]:
        await shell.run(line)
    _, chosen, form, filled, why, picture = map(json.loads, capsys.readouterr().out.splitlines())
    assert (texts(chosen), form["title"]) == (["eyes+hair"], "Name it")
    assert (filled["content"], why["content"]) == ("Bo of Foes", "Because, 2")
    assert picture["attachments"][0]["path"] == str(tmp_path / "back.png")
    assert not shell.failed and not shell.player.gm
