"""Runs the `stature` command. Each subcommand imports only what it needs, to start fast."""

import argparse
import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from bot.faults.host_error import HostError

_NO_TOKEN = """\
DISCORD_TOKEN is not set, so this is the console: the same bot, without Discord.
To serve Discord, create an application at https://discord.com/developers/applications,
copy the token from its Bot page, and put DISCORD_TOKEN=... in a file named .env.
"""
_INTERRUPTED = 130
# Below these levels the libraries log payloads and statements, which hold users' text.
_QUIETEST = {
    "discord": logging.INFO,
    "sqlalchemy": logging.WARNING,
    "aiosqlite": logging.WARNING,
    "alembic": logging.WARNING,
}
_NOISE = ("voice will NOT be supported", "logging in using static token")


def main(argv: Sequence[str] | None = None) -> int:
    _allow_unicode_output()
    arguments = build_parser().parse_args(argv)
    try:
        return _run(arguments)
    except HostError as error:
        print(" ".join(str(error).splitlines()), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has gone. Python would complain again as it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _run(arguments: argparse.Namespace) -> int:
    if arguments.version:
        from importlib.metadata import version

        print(f"stature {version('stature')}")
        return 0

    import asyncio

    from bot.settings import Settings

    settings = Settings.load()
    if arguments.command == "serve" or (arguments.command is None and settings.discord_token):
        configure_logging(settings.log_level)
        # What is imported lives for ever, so the collector need not look at it, now or later.
        gc.disable()
        from bot.app import serve

        gc.freeze()
        gc.enable()
        # A quick command gives up the interpreter some thirty times, and each time waits this long
        # for a thread that is busy with a large job. Python's default is ten times as long.
        sys.setswitchinterval(0.0005)
        if sys.platform == "win32":  # which has no uvloop
            asyncio.run(serve(settings))
        else:
            import uvloop

            uvloop.run(serve(settings))
        return 0

    configure_logging("WARNING")
    if arguments.command == "sync":
        from bot.app import upload_commands

        print(asyncio.run(upload_commands(settings)))
        return 0

    if arguments.command in ("backup", "restore"):
        from bot.store.engine import backups

        work = backups.backup if arguments.command == "backup" else backups.restore
        file = arguments.file.expanduser()
        print(asyncio.run(work(settings.database_url, file, force=arguments.force)))
        return 0

    if arguments.command is None:
        print(_NO_TOKEN, file=sys.stderr)
        arguments = build_parser().parse_args(["console"])
    from bot.console import run

    server_id = None if arguments.dm else arguments.server or None
    options = run.Options(
        arguments.user, server_id, arguments.gm, arguments.json, arguments.out, arguments.channel
    )
    if arguments.command == "do":
        return asyncio.run(run.do(settings, options, arguments.lines))
    return asyncio.run(run.console(settings, options))


def configure_logging(level_name: str) -> None:
    level = logging.getLevelNamesMapping()[level_name]
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for name, quietest in _QUIETEST.items():
        logging.getLogger(name).setLevel(max(level, quietest))
    logging.getLogger("discord.client").addFilter(
        lambda record: not any(words in str(record.msg) for words in _NOISE)
    )


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="stature",
        description="Sizes creatures for tabletop games. With no command it serves Discord "
        "if DISCORD_TOKEN is set, and opens the console if not.",
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(dest="command", title="commands")
    commands.add_parser("serve", help="serve Discord")
    commands.add_parser("sync", help="upload the slash commands, even if they have not changed")
    console = commands.add_parser("console", help="type slash commands and see the replies")
    do = commands.add_parser("do", help="run slash commands in turn; exits 1 on a refusal")
    do.add_argument(
        "lines",
        nargs="+",
        metavar="LINE",
        help="such as '/size height:185cm', 'press LABEL', 'choose OPTION' or 'fill TEXT'",
    )
    for command in (console, do):
        _add_console_flags(command)
    for name, does, forced in (
        ("backup", "copy the database to a SQLite file, even while serving", "overwrite FILE"),
        ("restore", "check a backup, and load it into the database", "replace the data there"),
    ):
        command = commands.add_parser(name, help=does)
        command.add_argument("file", type=Path, metavar="FILE")
        command.add_argument("--force", action="store_true", help=forced)
    return parser


def _add_console_flags(parser: argparse.ArgumentParser) -> None:
    add, id_or_0 = parser.add_argument, partial(_id, least=0)
    add("--json", action="store_true", help="print each message as Discord gets it, one a line")
    add("--user", type=_id, default=1, metavar="ID", help="who asks (default 1)")
    add("--server", type=id_or_0, default=1, metavar="ID", help="where (default 1; 0 is --dm)")
    add("--channel", type=_id, metavar="ID", help="which channel (default: the server's ID)")
    add("--dm", action="store_true", help="ask in a direct message")
    add(
        "--gm",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="whether the user has Manage Server (default yes)",
    )
    add("--out", type=Path, metavar="DIR", help="save files here, not in a temporary folder")


def _id(text: str, least: int = 1) -> int:
    if not text.isdecimal() or len(text) > 19 or not least <= int(text) < 2**63:
        raise argparse.ArgumentTypeError(f"use a whole number from {least} to {2**63 - 1}")
    return int(text)


def _allow_unicode_output() -> None:
    """Lets the output hold ×, ♀ and any script, which a Windows pipe's code page does not."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
