"""Answers a sheet's Edit button, which sorts a character's fields into forms."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any
from zlib import crc32

from bot.interactions.cog import Cog
from bot.interactions.presses import Press, Pressers, pressed
from bot.replies.message import INSTEAD, OPTIONS, Button, Form, Input, Menu
from bot.replies.screen import Screen
from bot.store.access import Character, Viewer
from bot.store.engine.database import MaybeSaved
from rules.changes.edit import CLEAR, edit_fields, read_value
from rules.core.common_traits import COMMON_TRAITS, MEASURES, STRENGTH
from rules.core.finding import Report, Section
from rules.core.look_traits import LOOKS
from rules.core.ruleset import without_game
from rules.core.system import System
from rules.core.trait import Choice, Number, Trait
from rules.text.names import tidy
from rules.text.phrase import Phrase, Strong, Text, Units, show
from rules.text.refusal import Refusal

# Discord's limits on a form.
_INPUTS, _CHARACTERS = 5, 4000
_BODY: list[Trait[Any]] = [*MEASURES.values(), STRENGTH]
_ABOUT = [trait for trait in COMMON_TRAITS if trait not in (*_BODY, *LOOKS)]
_HINTS = {
    "height": "Such as 185cm or 5'11\"",
    "length": "Without the tail, such as 2.4m",
    "shoulder": "For one on four legs, such as 1.5m",
    "weight": "Such as 80kg or 170lb",
}


class EditForm(Cog):
    @pressed("edit", Pressers.ANYONE)
    async def list_forms(self, press: Press) -> None:
        request, character = press.request, _controlled(press)
        forms, rows, buttons = list(_forms(request.viewer)), [], []
        for number, (name, fields) in enumerate(forms):
            row = Phrase("{}: {}", Strong(name), ", ".join(label for _, label in fields))
            rows.append(Section(None, notes=[row]))
            buttons.append(Button("Edit", "edit-form", str(number), beside=number))
            buttons.append(Button(name, "edit-form", str(number), beside=INSTEAD))
        state = {"sheet": character.id, "forms": forms, "public": not request.responder.private}
        report = Report(Phrase("Edit {}", character.name), rows, long=True)
        await request.answer(Screen(report, buttons, state, private=True))

    @pressed("edit-form", Pressers.ANYONE, opens_form=True)
    async def open_form(self, press: Press) -> None:
        request, character = press.request, _controlled(press)
        units = Units.METRIC if request.units is Units.BOTH else request.units
        inputs: list[Input | Menu] = []
        # A checksum of each entry tells which were left alone, though rounded or out of date.
        checksums = []
        for key, label in _labels(press).items():
            trait = request.ruleset.traits[key]
            value = "" if (held := trait.of(character.creature)) is None else held
            present = value if isinstance(value, str) else show(trait.show(value), units)
            checksums.append(_checksum(present))
            text = press.state.get("unread", {}).get(key, present)
            if isinstance(trait, Choice) and len(trait.choices) <= OPTIONS:
                options = {choice: choice for choice in (*trait.choices, CLEAR)}
                inputs.append(Menu(label, "", options, selected=[text], required=False))
            else:
                inputs.append(Input(label, _CHARACTERS, text, False, _hint(trait)))
        argument = "/".join([press.argument, *checksums])
        form = Form(f"Edit {character.name}", "edit-fields", inputs, argument)
        await request.responder.ask(form, press.reply.id)

    @pressed("edit-fields", Pressers.ANYONE)
    async def save(self, press: Press) -> None:
        request, character, labels = press.request, _controlled(press), _labels(press)
        number, *checksums = press.argument.split("/")
        entries = zip(labels, press.values, checksums, strict=True)
        texts = {key: text for key, text, before in entries if _checksum(text) != before}
        typed, unread = {key: text if tidy(text) else CLEAR for key, text in texts.items()}, {}
        lines: list[Text] = []
        for key in texts:
            try:
                read_value(character.creature, key, typed[key], request.ruleset)
            except Refusal as refusal:
                unread[key] = typed.pop(key)
                lines.append(Phrase("{} is unchanged. {}", labels[key], refusal.phrase))
        report, changed = Report(character.name), False
        try:
            if typed:
                after, update, changed = await self.store.characters.update(
                    request.viewer,
                    character.id,
                    lambda creature: edit_fields(creature, typed, request.ruleset),
                )
                # The list of forms is private, but a change is told as openly as its sheet was.
                request.responder.private = not press.state["public"]
                request.show_also(after)
                request.edited.append(update.creature)
                report = update.report
        except MaybeSaved:
            raise
        except Refusal as refusal:  # each entry is readable, but not all can be true
            lines, unread = [Phrase("Nothing was saved. {}", refusal.phrase), *lines], texts
        notes = lines if texts else ["Nothing changed."]
        report.sections = [*report.sections, Section(None, notes=notes)]
        state = {key: press.state[key] for key in ("sheet", "forms", "public")} | {"unread": unread}
        again = [Button("Edit", "edit-form", number)] * bool(unread)
        await request.answer(Screen(report, again, state, undoable=changed, private=not changed))


def _controlled(press: Press) -> Character:
    character = press.request.shown[press.state["sheet"]]
    press.request.viewer.require_control(character)
    return character


def _forms(viewer: Viewer) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Yields each form's name, and the key and label of each field that the viewer may edit."""
    # Only the rules for loads read Strength.
    body = _BODY if any(game.loads for game in viewer.ruleset.systems) else [*MEASURES.values()]
    groups: list[tuple[str, Sequence[Trait[Any]], System | None]] = [("Body", body, None)]
    groups += [(game.name, game.traits, game) for game in viewer.ruleset.systems]
    groups += [("About", _ABOUT, None), ("Looks", LOOKS, None)]
    for name, traits, game in groups:
        fields = []
        for trait in traits:
            if trait.editable and (viewer.is_gm or not trait.is_gms):
                label = without_game(trait.label, game) if game else trait.label
                fields.append((trait.key, label[0].upper() + label[1:]))
        # Shared evenly, so that no form is left with a straggler.
        count = ceil(len(fields) / _INPUTS)
        for number in range(count):
            start, end = (ceil(len(fields) * at / count) for at in (number, number + 1))
            yield f"{name} ({number + 1})" if number else name, fields[start:end]


def _labels(press: Press) -> dict[str, str]:
    """Gives the labels of the form that was pressed or sent, by their fields' keys."""
    _, fields = press.state["forms"][int(press.argument.partition("/")[0])]
    labels = dict(fields)
    if not labels.keys() <= press.request.ruleset.traits.keys():
        raise Refusal("That game has been removed from this table. Press Edit on the sheet again.")
    return labels


def _hint(trait: Trait[Any]) -> str | None:
    if isinstance(trait, Number):
        return f"From {trait.lowest:,} to {trait.highest:,}"
    usual = ", ".join(trait.suggest("")[:3])
    return _HINTS.get(trait.key, f"Such as {usual}" if usual else None)


def _checksum(text: str) -> str:
    return f"{crc32(text.strip().encode(errors='replace')):x}"
