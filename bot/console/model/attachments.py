"""Holds files, and gives each the address that it is served from."""

import mimetypes
from dataclasses import dataclass, field
from urllib.parse import quote

from bot.console.model.payloads import snowflake
from bot.console.protocol import Json

_KEPT = 200


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)
    description: str | None = None


class Attachments:
    """Only the newest files are kept, so that a long run's memory stays flat."""

    def __init__(self) -> None:
        self.base_url = ""
        self.by_id: dict[str, File] = {}

    def host(self, file: File) -> Json:
        attachment_id = snowflake()
        self.by_id[attachment_id] = file
        if len(self.by_id) > _KEPT:
            del self.by_id[next(iter(self.by_id))]
        url = f"{self.base_url}/attachments/{attachment_id}/{quote(file.name, safe='')}"
        return {
            "id": attachment_id,
            "filename": file.name,
            "description": file.description,
            "content_type": mimetypes.guess_type(file.name)[0],
            "size": len(file.data),
            "url": url,
            "proxy_url": url,
        }
