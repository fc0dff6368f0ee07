"""Writes the parts of docs/ that come from the code: python -m scripts.write_docs"""

import asyncio
from collections.abc import Iterator
from pathlib import Path

from bot.app import Stature
from bot.features.help.cog import Command, commands_of, example_of
from bot.settings import Settings
from bot.store import Store
from bot.store.engine.sqlite import SqliteDatabase
from rules.core.system import System
from rules.games import EVERY_GAME, SYSTEMS

DOCS = Path(__file__).parents[1] / "docs"
MARK = "<!-- `make docs` writes everything below from the code. -->"
_EXPLAINED_ABOVE = ("secret", "units")


async def command_tree() -> dict[str, Command]:
    never_opened = SqliteDatabase(Path("unused.db"))
    bot = Stature(Settings(database_url=never_opened.url), Store(never_opened, EVERY_GAME))
    await bot.add_cogs()
    return commands_of(bot.tree)


def command_reference(commands: dict[str, Command]) -> Iterator[str]:
    for name, command in commands.items():
        yield f"\n### /{name}\n\n{command.description} Example: `{example_of(command)}`\n"
        for option in command.parameters:
            if option.name not in _EXPLAINED_ABOVE:
                label = option.display_name + ("" if option.required else "?")
                choices = ", ".join(choice.name for choice in option.choices)
                yield f"- `{label}`: {option.description}" + (f" ({choices})" if choices else "")
        if shared := [f"`{o.name}?`" for o in command.parameters if o.name in _EXPLAINED_ABOVE]:
            yield "- " + ", ".join(shared)


def rulings_table(system: System) -> Iterator[str]:
    yield "\n| Gap | Ruling | Reason |\n|---|---|---|"
    for ruling in system.rulings:
        text = ruling.text
        if ruling.choices:
            values = " ".join(f"`{value}`: {does}" for value, does in ruling.choices.items())
            text = f"Toggle `{ruling.key}`, by default `{ruling.default}`. {values}"
        yield f"| {ruling.title} | {text} | {ruling.reason} |"


def pages(commands: dict[str, Command]) -> dict[Path, str]:
    """Each page as it should be: what was written by hand above the mark, then what is made."""
    made = {"commands.md": command_reference(commands)}
    made |= {f"{system.key}.md": rulings_table(system) for system in SYSTEMS}
    written = {}
    for name, lines in made.items():
        if (DOCS / name).exists():
            above = (DOCS / name).read_text(encoding="utf-8").partition(MARK)[0]
            written[DOCS / name] = (
                "\n".join([above + MARK, *lines]).replace("\n\n\n", "\n\n") + "\n"
            )
    return written


if __name__ == "__main__":
    for path, text in pages(asyncio.run(command_tree())).items():
        path.write_text(text, encoding="utf-8")
