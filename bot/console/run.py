"""Runs `stature console` and `stature do`, from start to exit code."""

import asyncio
import io
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from bot.console.output import JsonOutput, Output
from bot.console.session import local_discord
from bot.console.shell import Shell
from bot.settings import Settings


async def piped_lines() -> AsyncIterator[str]:
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[bytes | None] = asyncio.Queue()

    def read() -> None:
        # This is unbuffered, since Python aborts at exit if a thread holds a buffered stdin's lock.
        with suppress(RuntimeError):  # The loop has closed.
            try:
                for line in io.FileIO(sys.stdin.fileno(), closefd=False):
                    loop.call_soon_threadsafe(lines.put_nowait, line)
            finally:
                loop.call_soon_threadsafe(lines.put_nowait, None)

    # The thread is a daemon, so that a pipe left open cannot hold up `quit` or Ctrl-C.
    threading.Thread(target=read, daemon=True).start()
    while (line := await lines.get()) is not None:
        yield line.decode("utf-8-sig", errors="replace").strip()


class Options(NamedTuple):
    user_id: int
    server_id: int | None
    gm: bool
    json: bool
    out: Path | None
    channel_id: int | None


async def do(settings: Settings, options: Options, lines: list[str]) -> int:
    async with _shell(settings, options) as shell:
        for line in lines:
            # Bytes that are not text reach Python's argv as surrogates, which nothing can store.
            await shell.run(line.encode(errors="replace").decode())
            if shell.finished:
                break
    return int(shell.failed)


async def console(settings: Settings, options: Options) -> int:
    async with _shell(settings, options) as shell:
        lines = piped_lines()
        if sys.stdin.isatty() and sys.stdout.isatty():
            from bot.console.prompt import typed_lines

            lines = typed_lines(shell)
        async for line in lines:
            await shell.run(line)
            if shell.finished:
                break
    return 0


@asynccontextmanager
async def _shell(settings: Settings, options: Options) -> AsyncIterator[Shell]:
    async with local_discord(settings) as discord:
        output: Output = JsonOutput(options.out)
        if not options.json:
            from bot.console.rendering import TerminalOutput

            output = TerminalOutput(discord.people, options.out)
        player = discord.player(options.user_id, options.server_id, options.gm, options.channel_id)
        yield Shell(discord, player, output)
