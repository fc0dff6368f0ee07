"""Models a message in a channel, as its edits leave it, and the files that come with it."""

import mimetypes
from dataclasses import dataclass, field
from urllib.parse import quote

from bot.console.model.limits import enforce, message_breaches
from bot.console.model.payloads import BOT_USER, snowflake
from bot.console.protocol import EPHEMERAL, LARGEST_FILE, LAYOUT, LOADING, Json, Rejected

_KEPT_FILES = 200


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
        if len(self.by_id) > _KEPT_FILES:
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


class Message:
    def __init__(self, interaction: Json, flags: int) -> None:
        caller = interaction.get("user") or interaction["member"]["user"]
        self.deleted = False
        # An edit replaces this whole, so that a reply can keep the payload that it saw.
        self.payload: Json = {
            "id": snowflake(),
            "type": 20,
            "channel_id": interaction["channel_id"],
            "author": BOT_USER,
            "interaction_metadata": {
                "id": interaction["id"],
                "type": interaction["type"],
                "user": caller,
                "authorizing_integration_owners": interaction["authorizing_integration_owners"],
            },
            "flags": flags,
            "content": "",
            "embeds": [],
            "components": [],
            "attachments": [],
        }

    @property
    def private(self) -> bool:
        return bool(self.payload["flags"] & EPHEMERAL)

    @property
    def loading(self) -> bool:
        return bool(self.payload["flags"] & LOADING)

    def write(self, body: Json, files: list[File], attachments: Attachments) -> None:
        """Replace the parts that `body` names. Privacy is not one of them."""
        if self.deleted:
            raise Rejected(404, 10008, "Unknown Message")
        if any(len(file.data) > LARGEST_FILE for file in files):
            raise Rejected(413, 40005, "Request entity too large: a file is over 10 MiB")
        flags = self.payload["flags"] & ~LOADING | (body.get("flags") or 0) & LAYOUT
        edited = {**self.payload, "flags": flags}
        for part in ("content", "embeds", "components"):
            if part in body:
                edited[part] = body[part] or ("" if part == "content" else [])
        kept = edited["attachments"]
        if "attachments" in body:
            named = {str(entry["id"]) for entry in body["attachments"] or ()}
            kept = [entry for entry in kept if entry["id"] in named]
        edited["attachments"] = kept + [attachments.host(file) for file in files]
        if not any(edited[part] for part in ("content", "embeds", "components", "attachments")):
            raise Rejected(400, 50006, "Cannot send an empty message")
        enforce(message_breaches(edited))
        self.payload = edited
