"""Carries out one console line: a slash command or one of the console's own words."""

from collections.abc import Callable
from dataclasses import replace

from bot.console.client.player import Player
from bot.console.client.reply import Reply
from bot.console.client.typed_line import TypingError, quoted
from bot.console.output import Output, complain
from bot.console.protocol import LARGEST_ID, Json, NoAnswer, form_inputs, menu_labels
from bot.console.standin.local_discord import LocalDiscord

HELP = """\
/size height:185cm   A slash command. /help lists them.
press LABEL          Press a button.
choose OPTION        Choose from a menu. Put commas between several.
fill TEXT            Fill in a form. Put | between its answers.
as USER [gm|no-gm]   Go on as another user, by number: as 2 no-gm
in CHANNEL           Go on in another channel, by number: in 2
help                 Show this.
quit                 Leave. So does Ctrl-D."""
WORDS = ("press", "choose", "fill", "as", "in", "help", "quit")
_RANKS = {"gm": True, "no-gm": False}


class Shell:
    def __init__(self, discord: LocalDiscord, player: Player, output: Output) -> None:
        self._discord = discord
        self.player = player
        self.output = output
        self.failed = False
        self.finished = False
        self._gm_by_default = player.gm

    async def run(self, line: str) -> None:
        try:
            reply = await self._act(line.strip())
        except (TypingError, NoAnswer) as error:
            self.failed = True
            complain(str(error))
            return
        if reply is not None:
            await self._discord.settled()
            self.failed |= reply.refused
            self.output.show(reply)

    async def _act(self, line: str) -> Reply | None:
        word, rest = [*line.split(maxsplit=1), "", ""][:2]
        match word.lower():
            case "":
                pass
            case "press":
                return await self.player.presses(_unquoted(rest))
            case "choose":
                return await self.player.chooses(*self._options(rest))
            case "fill":
                return await self.player.fills(*self._answers(rest))
            case "as":
                self._switch_user(rest)
            case "in":
                self._switch_channel(rest)
            case "help" if not rest:
                self.output.note(HELP)
            case "quit" | "exit":
                self.finished = True
            case _:
                return await self.player.types(line)
        return None

    def newest_labels(self, labels_of: Callable[[Json], list[str]]) -> list[str]:
        """Return the labels from the newest message in view that has any."""
        return next(filter(None, (labels_of(shown) for _, shown in self.player.screen())), [])

    def _options(self, text: str) -> list[str]:
        whole = _unquoted(text)
        if whole.casefold() in map(str.casefold, self.newest_labels(menu_labels)):
            return [whole]
        return [_unquoted(part) for part in text.split(",") if part.strip()]

    def _answers(self, text: str) -> list[str]:
        if not text:
            return []
        opened = self.player.open_form()
        has_several = opened and len(form_inputs(opened.exchange.form or {})) > 1
        return [_unquoted(part) for part in (text.split("|") if has_several else [text])]

    def _switch_user(self, text: str) -> None:
        who, _, rank = text.lower().partition(" ")
        user_id, rank = self._discord.people.find(who), rank.strip()
        if user_id is None or (rank and rank not in _RANKS):
            raise TypingError(
                f"{quoted(text)} is not a user's number, alone or with gm or no-gm. "
                "Example: as 2 no-gm"
            )
        gm = _RANKS.get(rank, self._gm_by_default)
        self._discord.people.meet(user_id)
        self.player = replace(self.player, user_id=user_id, gm=gm)
        self.output.note(f"You are {self.player.name}, {'a GM' if gm else 'not a GM'}.")

    def _switch_channel(self, text: str) -> None:
        if self.player.server_id is None:
            raise TypingError("A direct message has no channels. Start with `--server 1`.")
        number = text.removeprefix("#")
        if not number.isdecimal() or len(number) > 19 or not 0 < int(number) <= LARGEST_ID:
            raise TypingError(f"{quoted(text)} is not a channel's number. Example: in 2")
        self.player = replace(self.player, channel_id=int(number))
        self.output.note(f"You are in #channel{int(number)}.")


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if text.count('"') == 2 and text[0] == text[-1] == '"' else text
