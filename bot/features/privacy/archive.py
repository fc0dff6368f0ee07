"""Writes a user's data as zipped JSON, a row at a time, in parts that Discord will take."""

import json
import zipfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bot.replies.message import FILE_BYTES, Attachment

_NAME = "stature-privacy"
# Leaves room for the row that passes it, and for what the compressor still holds.
PART_BYTES = int(FILE_BYTES * 0.9)


class Archive:
    """Writes parts that are each a zipped JSON object of rows by kind. Every call blocks."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.counts: Counter[str] = Counter()
        self.parts = 0
        self._kind = self._comma = ""
        self._begin_part()

    def add(self, kind: str, rows: Iterable[dict[str, Any]]) -> None:
        """Writes rows. All the rows of one kind must come together."""
        self._begin_list(kind)
        for row in rows:
            if self._file.tell() > PART_BYTES:
                self.close()
                self._begin_part()
                self._begin_list(kind)
            self._write(self._comma + json.dumps(row, ensure_ascii=False))
            self._comma = ", "
            self.counts[kind] += 1

    def close(self) -> None:
        with self._file, self._zip, self._document:
            self._write("]}" if self._kind else "{}")

    def attachment(self, number: int) -> Attachment:
        """Returns one part of a closed archive. What is small enough comes as plain JSON."""
        if self.parts > 1:
            return Attachment(f"{_NAME}-{number}.zip", self._path(number).read_bytes())
        with zipfile.ZipFile(self._path(1)) as archive:
            [document] = archive.infolist()
            if document.file_size <= PART_BYTES:
                return Attachment(f"{_NAME}.json", archive.read(document))
        return Attachment(f"{_NAME}.zip", self._path(1).read_bytes())

    def _path(self, number: int) -> Path:
        return self._folder / f"{number}.zip"

    def _begin_part(self) -> None:
        self.parts += 1
        self._file = self._path(self.parts).open("wb")
        self._zip = zipfile.ZipFile(self._file, "w", zipfile.ZIP_DEFLATED)
        name = f"{_NAME}-{self.parts}.json" if self.parts > 1 else f"{_NAME}.json"
        self._document = self._zip.open(name, "w", force_zip64=True)
        self._kind = self._comma = ""

    def _begin_list(self, kind: str) -> None:
        if kind != self._kind:
            self._write(f"{'], ' if self._kind else '{'}{json.dumps(kind)}: [")
            self._kind, self._comma = kind, ""

    def _write(self, text: str) -> None:
        self._document.write(text.encode(errors="backslashreplace"))
