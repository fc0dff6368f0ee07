"""Routes a button, menu or form to its cog, from the id alone, so that it outlives a restart."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from inspect import getmembers
from typing import Any, TypeVar

from bot.interactions.request import Scene
from bot.replies.message import parse_custom_id
from bot.replies.responder import Exchange
from bot.store import Store
from bot.store.access import Character, gone
from bot.store.records import Record
from rules import limits
from rules.text.phrase import Units
from rules.text.refusal import Refusal

F = TypeVar("F", bound=Callable[..., Awaitable[None]])


@dataclass(frozen=True)
class Press:
    """`values` holds what was chosen in a menu or filled in on a form."""

    scene: Scene
    record: Record
    argument: str
    values: list[str]
    # The record's subjects as they are now, in order.
    characters: list[Character]

    @property
    def by_asker(self) -> bool:
        return self.record.user_id == self.scene.viewer.asker.user_id


@dataclass(frozen=True)
class Action:
    name: str
    by_anyone: bool
    opens_form: bool
    handler: Callable[[Press], Awaitable[None]]


def pressed(action: str, *, by_anyone: bool = False, opens_form: bool = False) -> Callable[[F], F]:
    """Marks a cog's method as the answer to an action: by default, for the asker alone.

    One that `opens_form` must change nothing, since it runs however late the press arrives.
    """

    def mark(method: F) -> F:
        method.pressed = (action, by_anyone, opens_form)  # type: ignore[attr-defined]
        return method

    return mark


def actions_of(cog: object) -> dict[str, Action]:
    marked = {name: one.pressed for name, one in getmembers(type(cog)) if hasattr(one, "pressed")}
    return {
        mark[0]: Action(mark[0], mark[1], mark[2], getattr(cog, name))
        for name, mark in marked.items()
    }


def action_name(data: Any) -> str:
    return (parse_custom_id(data["custom_id"]) or ("unknown",))[0]


async def answer(exchange: Exchange, store: Store, actions: Mapping[str, Action]) -> None:
    data: Any = exchange.interaction.data
    name, record_id, argument = parse_custom_id(data["custom_id"]) or ("", "", "")
    scene = await Scene.open(exchange, store)
    record = await store.records.get(scene.viewer.asker, record_id)
    if record is None or name not in actions:
        raise Refusal(
            "That reply is not kept for you here: buttons last {} days, where the command was "
            "typed. Run the command again, or see `/help`.",
            limits.DAYS_KEPT,
        )
    # A character may have been hidden or erased since the reply went out.
    found = await store.lookups.with_ids(scene.viewer, record.subjects) if record.subjects else []
    if len(found) < len(record.subjects):
        raise gone()
    found.sort(key=lambda character: record.subjects.index(character.id))
    scene.tell_of(*found)

    press = Press(scene, record, argument, data.get("values") or _filled(data), found)
    if press.by_asker:
        scene.units = Units(record.contents["units"])
    elif record.contents["private"] or not actions[name].by_anyone:
        raise Refusal("That button is for whoever typed the command. Type your own: see `/help`.")
    await actions[name].handler(press)


def _filled(data: Any) -> list[str]:
    rows = data.get("components", ())
    inputs = (one for row in rows for one in row.get("components") or [row["component"]])
    return [one["value"] for one in inputs]
