"""Turns the text of a command's options into the typed values that Discord sends."""

import re
from contextlib import suppress
from pathlib import Path

from bot.console.client.people import People
from bot.console.client.typed_line import TypedLine, TypingError, quoted, suggest
from bot.console.model import payloads
from bot.console.model.message import Attachments, File
from bot.console.protocol import LARGEST_FILE, LARGEST_ID, LARGEST_INTEGER, Json, OptionType

_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}
_INTEGER = re.compile(r"[-+]?[0-9]+")
_NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
_ROLE = re.compile(r"<@&([0-9]{1,19})>|(?:@&)?([0-9]{1,19})")


class CommandData:
    """Builds the `data` of one interaction, gathering the users, roles and files that it names."""

    def __init__(self, people: People, attachments: Attachments, server_id: int | None) -> None:
        self._people = people
        self._attachments = attachments
        self._server_id = server_id
        self._resolved: dict[str, Json] = {}

    def slash(self, typed: TypedLine) -> Json:
        options = typed.options
        for name, option in options.items():
            if option.get("required") and name not in typed.texts:
                about = option["description"].rstrip(".")
                raise TypingError(f"{typed.name} needs {name} ({about}). {typed.example(option)}")
        values = []
        for name, text in typed.texts.items():
            try:
                values.append(self._entry(options[name], text))
            except TypingError as error:
                raise TypingError(f"{name}: {error} {typed.example(options[name])}") from None
        return self._data(typed.path, values)

    def autocomplete(self, typed: TypedLine, focused: Json, text: str) -> Json:
        values = []
        for name, other in typed.texts.items():
            option = typed.options[name]
            if option is not focused and option["type"] != OptionType.ATTACHMENT:
                with suppress(TypingError):
                    values.append(self._entry(option, other))
        entry = {"name": focused["name"], "type": focused["type"], "value": text, "focused": True}
        return self._data(typed.path, [*values, entry])

    def _data(self, path: list[Json], values: list[Json]) -> Json:
        command, *nested = path
        for node in reversed(nested):
            values = [{"name": node["name"], "type": node["type"], "options": values}]
        keys = ("id", "name", "type", "guild_id")
        data: Json = {key: command[key] for key in keys if key in command}
        return self.with_resolved(data | {"options": values} if values else data)

    def with_resolved(self, data: Json) -> Json:
        return data | {"resolved": self._resolved} if self._resolved else data

    def _entry(self, option: Json, text: str) -> Json:
        return {"name": option["name"], "type": option["type"], "value": self._value(option, text)}

    def _value(self, option: Json, text: str) -> object:
        if not text:
            raise TypingError("no value was typed.")
        if option.get("choices"):
            return _choice(option["choices"], text)
        match option["type"]:
            case OptionType.STRING:
                return self._string(option, text)
            case OptionType.INTEGER | OptionType.NUMBER:
                return _number(option, text)
            case OptionType.BOOLEAN if text.lower() in _BOOLEANS:
                return _BOOLEANS[text.lower()]
            case OptionType.BOOLEAN:
                raise TypingError(f"{quoted(text)} is not one of true, false, yes or no.")
            case OptionType.USER:
                return self.user(text)
            case OptionType.ROLE:
                return self._role(text)
            case OptionType.ATTACHMENT:
                return self.file(text)
        raise TypingError("this kind of option cannot be typed in the console.")

    def user(self, text: str) -> str:
        if user_id := self._people.find(text):
            return self._resolve_user(user_id)
        raise TypingError(f"{quoted(text)} is not a known user. Give a user's number.")

    def file(self, text: str) -> str:
        try:
            path = Path(text).expanduser()
            if not path.is_file():
                raise TypingError(f"there is no file at {text}.")
            if path.stat().st_size > LARGEST_FILE:
                raise TypingError(f"{text} is over Discord's limit of 10 MiB.")
            file = File(path.name, path.read_bytes())
        except (OSError, RuntimeError) as error:
            raise TypingError(f"cannot read {quoted(text)} ({error}).") from error
        return self._resolve("attachments", self._attachments.host(file))

    def _string(self, option: Json, text: str) -> str:
        if text.startswith(("@", "<@")) and (user_id := self._people.find(text)):
            return f"<@{self._resolve_user(user_id)}>"
        least, most = option.get("min_length") or 1, option.get("max_length") or 6000
        if not least <= len(text) <= most:
            raise TypingError(f"that is {len(text):,} characters. Use {least:,} to {most:,}.")
        return text

    def _role(self, text: str) -> str:
        if self._server_id is None:
            raise TypingError("a direct message has no roles.")
        match = _ROLE.fullmatch(text)
        role_id = int(match[1] or match[2]) if match else 0
        if text.lower() == "@everyone":
            role_id = self._server_id
        if not 0 < role_id <= LARGEST_ID:
            raise TypingError(f"{quoted(text)} is not a role. Give its number, or @everyone.")
        return self._resolve("roles", payloads.role(role_id, everyone=role_id == self._server_id))

    def _resolve_user(self, user_id: int) -> str:
        if self._server_id is not None:
            self._resolved.setdefault("members", {})[str(user_id)] = payloads.member()
        return self._resolve("users", self._people.user(user_id))

    def _resolve(self, kind: str, payload: Json) -> str:
        self._resolved.setdefault(kind, {})[payload["id"]] = payload
        return str(payload["id"])


def _choice(choices: list[Json], text: str) -> object:
    for key in ("name", "value"):
        for choice in choices:
            if str(choice[key]).casefold() == text.casefold():
                return choice["value"]
    names = (choice["name"] for choice in choices)
    raise TypingError(f"{quoted(text)} is not a choice. {suggest(text, names)}")


def _number(option: Json, text: str) -> float:
    whole = option["type"] == OptionType.INTEGER
    if not (_INTEGER if whole else _NUMBER).fullmatch(text):
        raise TypingError(f"{quoted(text)} is not a {'whole ' if whole else ''}number.")
    least = option.get("min_value", -LARGEST_INTEGER)
    most = option.get("max_value", LARGEST_INTEGER)
    # A float holds every integer in Discord's range, and unlike int() takes any number of digits.
    number = float(text)
    if not least <= number <= most:
        raise TypingError(f"{quoted(text)} is out of range. Use {least:,} to {most:,}.")
    return int(number) if whole else number
