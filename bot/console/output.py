"""Defines where the console's words and files go, and prints the words as JSON."""

import json
import re
import sys
import tempfile
from abc import ABC, abstractmethod
from itertools import count
from pathlib import Path

from bot.console.client.reply import Reply
from bot.console.model.message import File
from bot.console.protocol import Json
from bot.faults.host_error import HostError

# Control codes, and the marks that reorder or break a line.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


class Output(ABC):
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder

    @abstractmethod
    def show(self, reply: Reply) -> None: ...

    def note(self, text: str) -> None:
        complain(text)

    def save(self, file: File) -> Path:
        """Save a file without overwriting any: a second `card.png` becomes `card-2.png`."""
        try:
            self._folder = self._folder or Path(tempfile.mkdtemp(prefix="stature-"))
            self._folder.mkdir(parents=True, exist_ok=True)
            wanted = self._folder / safe_name(file.name)
            numbered = (wanted.with_stem(f"{wanted.stem}-{number}") for number in count(2))
            path = wanted
            while path.exists() or path.is_symlink():
                path = next(numbered)
            with path.open("xb") as output:
                output.write(file.data)
        except OSError as error:
            raise HostError(f"Cannot save a file ({error}). Give --out another folder.") from error
        return path


def safe_name(name: str) -> str:
    name = re.sub(r"[^\w.-]+", "_", name)[-60:].strip("._-") or "file"
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", text)


def complain(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


class JsonOutput(Output):
    """Prints one message a line on stdout, and nothing else there."""

    def show(self, reply: Reply) -> None:
        for sent in reply.exchange.sent:
            message = dict(sent.body)
            if paths := {str(index): str(self.save(file)) for index, file in enumerate(sent.files)}:
                message["attachments"] = [
                    {**entry, "path": paths.get(str(entry["id"]))}
                    for entry in message.get("attachments", ())
                ]
            _print_json(message)
        if reply.exchange.form:
            _print_json(reply.exchange.form)


def _print_json(message: Json) -> None:
    line = json.dumps(message, ensure_ascii=False)
    print(_UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", line), flush=True)
