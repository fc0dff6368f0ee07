"""The `stature` command, run as a process."""

import json
import os
import subprocess
import sys
from importlib.metadata import version

import pytest

SETTINGS = ("DISCORD_", "DATABASE_URL", "DEV_GUILD_ID", "SHARD_", "LOG_LEVEL")


@pytest.fixture
def stature(tmp_path):
    def run(*arguments, stdin="", **settings):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(SETTINGS)}
        return subprocess.run(
            [sys.executable, "-m", "bot", *arguments],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env={**inherited, "DATABASE_URL": f"sqlite:///{tmp_path / 'test.db'}", **settings},
            timeout=60,
        )

    return run


def test_version(stature):
    assert stature("--version").stdout == f"stature {version('stature')}\n"


def test_do_prints_the_reply_and_nothing_else(stature):
    result = stature("do", "/size height:185cm")
    assert (result.returncode, result.stderr) == (0, "")
    assert "Ars Magica\n  Size: " in result.stdout


def test_json_is_one_message_a_line(stature):
    result = stature("do", "--json", "/size height:185cm", "help", "press Why?")
    assert [json.loads(line)["flags"] & 64 for line in result.stdout.splitlines()] == [0, 64]


@pytest.mark.parametrize("line", ["/convert 185", "/convrt 185cm", "press Nothing"])
def test_do_goes_on_after_a_mistake_and_exits_1(stature, line):
    result = stature("do", line, "/size height:185cm")
    assert result.returncode == 1
    assert "Ars Magica" in result.stdout
    assert "Traceback" not in result.stderr


def test_flags_say_who_asks(stature):
    assert stature("do", "--no-gm", "/config show").returncode == 1
    assert stature("do", "--no-gm", "--dm", "/config show").returncode == 0


def test_a_character_is_there_next_time_in_its_own_server(stature):
    assert stature("do", "/character new name:Hilde height:185cm").returncode == 0
    assert "Hilde" in stature("do", "/character list").stdout
    assert "Hilde" not in stature("do", "--server", "2", "/character list").stdout


def test_the_console_reads_a_windows_file_from_a_pipe(stature):
    lines = "\ufeff/convert 185cm\r\n\r\n/convert 2m\r\nquit\r\n/convert 3m\r\n"
    result = stature("console", "--json", stdin=lines)
    assert (result.returncode, result.stderr, len(result.stdout.splitlines())) == (0, "", 2)


def test_without_a_token_it_explains_and_opens_the_console(stature):
    result = stature(stdin="/size height:185cm")
    assert "DISCORD_TOKEN" in result.stderr
    assert "Ars Magica" in result.stdout


def test_the_console_ignores_settings_meant_for_discord(stature):
    result = stature(
        "do", "--server", "2", "/convert 185cm", DISCORD_TOKEN="not-this", DEV_GUILD_ID="5"
    )
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize(
    ("arguments", "settings", "named"),
    [
        (["serve"], {}, "DISCORD_TOKEN"),
        (["do", "/help"], {"LOG_LEVEL": "loud"}, "LOG_LEVEL"),
        (["do", "/help"], {"DATABASE_URL": "nonsense"}, "DATABASE_URL"),
    ],
)
def test_a_hosts_mistake_is_one_line(stature, arguments, settings, named):
    result = stature(*arguments, **settings)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert named in line


def test_serve_does_not_import_the_console(stature):
    log = stature("serve", PYTHONPROFILEIMPORTTIME="1").stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "bot.app" in imported
    assert not imported & {"bot.console", "rich", "prompt_toolkit"}
