"""Reads what the actors of every Foundry VTT game system have in common."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from bot.importing.sheets import Draft, Json, SheetFormat, at, number, text
from rules.core.ruleset import Ruleset
from rules.text.names import quoted
from rules.text.refusal import Refusal

# Foundry 14 names what earlier versions number.
_MODES = ("custom", "multiply", "add", "downgrade", "upgrade", "override")


class Change(NamedTuple):
    """Holds what an effect does to one value of an actor."""

    key: str
    mode: str
    value: Any
    priority: float


def foundry_format(
    system: str,
    read_actor: Callable[[Json, Ruleset], Draft],
    types: tuple[str, ...],
    looks_like: Callable[[Json], object],
    newest: int,
    oldest: int = 0,
) -> SheetFormat:
    """Describe a game system's export. `looks_like` tells its actor where a file names none."""

    def recognises(document: Any) -> bool:
        named = _stamps(document, "systemId") or _stamps(document, "system")
        return named[0] == system if named else bool(looks_like(_actor_in(document)))

    def read(document: Any, ruleset: Ruleset) -> Draft:
        stamps = _stamps(document, "systemVersion")
        majors = (stamp.lstrip("v").partition(".")[0] for stamp in stamps)
        version = max((int(major) for major in majors if major.isdecimal()), default=newest)
        if not oldest <= version <= newest:
            raise Refusal(
                "That file is from version {} of Foundry's {}, and Stature reads versions {} to "
                "{}. Import a table instead, with a row such as `Rutger,185 cm`.",
                version,
                system,
                oldest or "up",
                newest,
            )
        actor = _actor_in(document)
        if actor.get("type") not in types:
            raise Refusal(
                "That {} file is of the type {}, which is no character. In Foundry's Actors "
                "sidebar, right-click a character and choose Export Data.",
                system,
                quoted(text(actor.get("type")) or "none"),
            )
        draft = read_actor(actor, ruleset)
        draft.is_npc = actor["type"] in ("npc", "beast")
        return draft

    return SheetFormat(f"Foundry {system}", recognises, read)


def _actor_in(document: Any) -> Json:
    """Return the actor in an export, which a macro may have wrapped, or an empty mapping."""
    actor = at(document, "actor") or document
    return actor if isinstance(actor, dict) else {}


def _stamps(document: Any, key: str) -> list[str]:
    """List what an export says of its origin. A macro may leave that on the items alone."""
    actor = _actor_in(document)
    items = actor.get("items")
    stamps = [document, at(actor, "_stats"), at(actor, "flags.exportSource")]
    stamps += [at(item, "_stats") for item in items] if isinstance(items, list) else []
    return [found for stamp in stamps if (found := text(at(stamp, key)))]


def items_of(actor: Json, *types: str) -> list[Json]:
    """Return an actor's items, or only those of the given types."""
    return [item for item in actor.get("items") or () if not types or item.get("type") in types]


def changes_of(holder: Json, *, transferred: bool = False) -> list[Change]:
    """Return the changes of the effects that are on. For an item's, pass `transferred`."""
    found = []
    for effect in holder.get("effects") or ():
        if not isinstance(effect, dict) or effect.get("disabled"):
            continue
        if transferred and not effect.get("transfer", True):
            continue
        for change in effect.get("changes") or at(effect, "system.changes") or ():
            mode = change.get("type") or dict(enumerate(_MODES)).get(change.get("mode", 2), "")
            usual = 10 * _MODES.index(mode) if mode in _MODES else 20
            priority = number(change.get("priority"), usual)
            found.append(Change(text(change.get("key")), mode, change.get("value"), priority))
    return found


def changed(value: float, key: str, changes: Iterable[Change]) -> float:
    """Apply to a number the changes of its key, in Foundry's order. Formulas are passed over."""
    for change in sorted(changes, key=lambda change: change.priority):
        if change.key == key and (operand := number(change.value, None)) is not None:
            value = {
                "multiply": value * operand,
                "add": value + operand,
                "subtract": value - operand,
                "downgrade": min(value, operand),
                "upgrade": max(value, operand),
                "override": operand,
            }.get(change.mode, value)
    return value
