"""Routes a button, menu or form to its cog, from the id alone, so that it outlives a restart."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from inspect import getmembers
from typing import Any, TypeVar

import discord

from bot.interactions.request import Request
from bot.replies.message import parse_custom_id
from bot.runtime.client import Client
from bot.runtime.discord_internals import form_files
from bot.store.access import Character, character_not_found
from bot.store.replies.stored_replies import StoredReply
from rules import limits
from rules.text.phrase import Units
from rules.text.refusal import Refusal

F = TypeVar("F", bound=Callable[..., Awaitable[None]])

# No command has more than two options that take a list.
_MOST_SHOWN = 2 * limits.TARGETS
_RUN_IT_AGAIN = "Run the command again, or see `/help`."


class Pressers(Enum):
    """Says who may press a control on a public reply. A private one is its caller's alone."""

    CALLER = auto()
    # Anyone may look. All but the caller get a private copy.
    ONLOOKERS = auto()
    # Anyone may try, and the store checks their right to the change.
    ANYONE = auto()
    # The user whose id is the button's argument.
    RECEIVER = auto()
    # That user, the caller, or the owner of the character shown.
    EITHER_SIDE = auto()


@dataclass(frozen=True)
class Press:
    """Describes one press. `values` holds what was chosen in a menu or filled in on a form."""

    request: Request
    reply: StoredReply
    action: str
    argument: str
    values: list[str]
    # The characters that the reply showed, as they are now, in order.
    characters: list[Character]

    @property
    def state(self) -> dict[str, Any]:
        return self.reply.contents

    @property
    def files(self) -> list[discord.Attachment]:
        return form_files(self.request.responder.interaction)

    @property
    def chose_a_bot(self) -> bool:
        data: Any = self.request.responder.interaction.data
        return any(user.get("bot") for user in data["resolved"]["users"].values())


@dataclass(frozen=True)
class Action:
    by: Pressers
    opens_form: bool
    if_lapsed: str
    handler: Callable[[Press], Awaitable[None]]


def pressed(
    action: str,
    by: Pressers = Pressers.CALLER,
    *,
    opens_form: bool = False,
    if_lapsed: str = _RUN_IT_AGAIN,
) -> Callable[[F], F]:
    """Mark a cog's method as the handler of a button, menu or form, or by stacking, of several.

    A handler that `opens_form` must change nothing, since it runs however late the press arrives.
    `if_lapsed` tells the user what to do instead, once the reply is no longer stored.
    """

    def mark(method: F) -> F:
        vars(method).setdefault("pressed", {})[action] = by, opens_form, if_lapsed
        return method

    return mark


def actions_of(cog: object) -> dict[str, Action]:
    actions = {}
    for name, method in getmembers(type(cog), lambda member: hasattr(member, "pressed")):
        for action, (by, opens_form, if_lapsed) in method.pressed.items():
            actions[action] = Action(by, opens_form, if_lapsed, getattr(cog, name))
    return actions


def action_name(data: Any) -> str:
    return (parse_custom_id(data["custom_id"]) or ("unknown",))[0]


async def answer(interaction: discord.Interaction[Client], actions: Mapping[str, Action]) -> None:
    data: Any = interaction.data
    name, reply_id, argument = parse_custom_id(data["custom_id"]) or ("", "", "")
    request, store = await Request.open(interaction), interaction.client.store
    caller, reply = request.viewer.caller, await store.replies.get(reply_id)
    # A direct message's space has a negative id, and is no table of a server's.
    if reply and 0 < reply.space_id != caller.space_id > 0:
        raise Refusal(
            "That reply is from another table: this channel is now at {}. Run the command again.",
            caller.table_name,
        )
    if reply is None or reply.space_id != caller.space_id or name not in actions:
        advice = actions[name].if_lapsed if name in actions else _RUN_IT_AGAIN
        raise Refusal("That reply is closed, or no longer kept. " + advice)
    # A character may have been hidden or erased since the reply went out.
    found = await store.lookups.with_ids(request.viewer, reply.subjects, _MOST_SHOWN)
    if len(found) < len(reply.subjects):
        raise character_not_found()
    request.show_also(*found)

    values = data.get("values") or _form_answers(data)
    press = Press(request, reply, name, argument, values, found)
    _admit(press, actions[name].by)
    await actions[name].handler(press)


def _admit(press: Press, by: Pressers) -> None:
    """Refuse a press by someone who may not make it. Nothing else decides who may press."""
    request, viewer = press.request, press.request.viewer
    is_caller = press.reply.user_id == viewer.caller.user_id
    if is_caller:
        request.units = Units(press.state["units"])
    elif press.state["private"] or by is Pressers.CALLER:
        raise Refusal("That button is for whoever typed the command. Type your own: see `/help`.")
    elif by is Pressers.ONLOOKERS:
        request.responder.private = True
    if by in (Pressers.RECEIVER, Pressers.EITHER_SIDE):
        giving = by is Pressers.EITHER_SIDE and (is_caller or viewer.owns(press.characters[0]))
        if not giving and press.argument != str(viewer.caller.user_id):
            raise Refusal("That offer is for someone else. See your own with `/character list`.")


def _form_answers(data: Any) -> list[str]:
    fields = (label["component"] for label in data.get("components", ()))
    return [field.get("value") or "".join(field.get("values") or ()) for field in fields]
