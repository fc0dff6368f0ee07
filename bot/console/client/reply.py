"""Reads what a user got back from one action."""

from bot.console.client.markdown import plain
from bot.console.model.attachments import File
from bot.console.model.exchange import Exchange
from bot.console.protocol import Component, Json, components, form_inputs
from bot.replies import colours


class Reply:
    """Reads the bot's answer. `messages` lists every message; the rest describe the last one."""

    def __init__(self, exchange: Exchange, user_id: int, server_id: int | None) -> None:
        self.exchange = exchange
        self.user_id = user_id
        self.server_id = server_id

    def __contains__(self, words: str) -> bool:
        return words in self.text

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.text!r}>"

    @property
    def messages(self) -> list[Json]:
        return [sent.body for sent in self.exchange.sent]

    @property
    def text(self) -> str:
        if form := self.exchange.form:
            return "\n".join([form["title"], *(field["label"] for field in form_inputs(form))])
        return plain("\n".join(texts(self._shown)))

    @property
    def title(self) -> str:
        if form := self.exchange.form:
            return str(form["title"])
        return next((plain(text) for text in texts(self._shown) if text.startswith("### ")), "")

    @property
    def refused(self) -> bool:
        return is_refusal(self._shown)

    @property
    def files(self) -> list[File]:
        return self.exchange.sent[-1].files if self.exchange.sent else []

    @property
    def _shown(self) -> Json:
        return self.exchange.sent[-1].shown if self.exchange.sent else {}


def texts(message: Json) -> list[str]:
    """List a message's pieces of markdown, in reading order."""
    displayed = (text["content"] for text in components(message, Component.TEXT))
    return list(filter(None, [message.get("content"), *displayed]))


def is_refusal(message: Json) -> bool:
    cards = components(message, Component.CONTAINER)
    return any(card.get("accent_color") == colours.REFUSAL for card in cards)
