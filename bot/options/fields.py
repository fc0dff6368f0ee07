"""Options whose suggestions follow from another option, or from what the caller has stored."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from discord.app_commands import Transform

from bot.options.caller import caller_of
from bot.options.choices import Choices, labelled, plain
from bot.options.creatures import CreatureOption, GroupOption, named_creatures
from bot.options.values import Parsed, ruleset_here
from rules.changes.edit import CLEAR
from rules.core.look_traits import LOOKS
from rules.core.trait import Choice
from rules.inventory.gear import gear_of
from rules.reading.items import suggest_items
from rules.text.names import clean_name, loose_key, tidy
from rules.text.refusal import Refusal

# What /character edit changes besides a creature's editable traits.
OTHER_FIELDS = GROUP, HIDDEN, SHARED, FOLLOWS = "group", "hidden", "shared", "follows"
IS_HIDDEN = Choice(
    HIDDEN,
    "Hidden",
    ("yes", "no"),
    dict.fromkeys(("true", "on", "y", "1"), "yes")
    | dict.fromkeys(("false", "off", "n", "0", CLEAR), "no"),
)
IS_SHARED = replace(IS_HIDDEN, key=SHARED, label="Shared")


def _holding(text: Any, values: Iterable[str]) -> list[str]:
    return [value for value in values if loose_key(str(text)) in loose_key(value)]


class FieldOption(Parsed):
    async def autocomplete(self, interaction: discord.Interaction[Any], value: Any, /) -> Choices:
        ruleset = await ruleset_here(interaction)
        labels = {key: key.title() for key in OTHER_FIELDS} | dict(ruleset.labels_in_play)
        typed = loose_key(str(value))
        keys = [key for key, label in labels.items() if typed in loose_key(key + label)]
        # Not all fit in the list, and looks are the easiest to guess.
        keys.sort(key=lambda key: ruleset.traits.get(key) in LOOKS)
        return labelled((labels[key], key) for key in keys)


class FieldValueOption(Parsed):
    async def autocomplete(self, interaction: discord.Interaction[Any], value: Any, /) -> Choices:
        text, clearing = str(value), _holding(value, [CLEAR])
        with suppress(Refusal):
            ruleset = await ruleset_here(interaction)
            field = ruleset.find_field(interaction.namespace.field or "", OTHER_FIELDS)
            if field == GROUP:
                return await GroupOption().autocomplete(interaction, text) or plain(clearing)
            if field == FOLLOWS:
                saved = await CreatureOption(saved_only=True).autocomplete(interaction, text)
                return [*saved[:24], *plain(clearing)]
            if field in (HIDDEN, SHARED):
                return plain(IS_HIDDEN.suggest(text))
            if field not in ruleset.labels_in_play:
                return plain(clearing)
            return plain([*ruleset.traits[field].suggest(text)[:24], *clearing])
        return []


class ItemListOption(Parsed):
    """Suggests the character's own items and then, with `known`, those whose weight is known."""

    def __init__(self, *, known: bool) -> None:
        super().__init__(str)
        self._known = known

    async def autocomplete(self, interaction: discord.Interaction[Any], value: Any, /) -> Choices:
        carried = [
            item for one in await named_creatures(interaction, "who") for item in gear_of(one)
        ]
        ruleset = await ruleset_here(interaction) if self._known else None
        return plain(suggest_items(str(value), carried, ruleset))


class DestinationOption(Parsed):
    """Suggests the character's containers, and then places."""

    async def autocomplete(self, interaction: discord.Interaction[Any], value: Any, /) -> Choices:
        owners = await named_creatures(interaction, "who")
        gear = [item for owner in owners for item in gear_of(owner)]
        places = [item.place for item in gear if item.place]
        names = [*(item.name for item in gear if item.interior), "self", *places, "ground"]
        return plain(_holding(value, dict.fromkeys(names)))


class SeedOption(Parsed):
    async def autocomplete(self, interaction: discord.Interaction[Any], value: Any, /) -> Choices:
        return plain(
            _holding(value, await interaction.client.store.seeds.all(caller_of(interaction)))
        )


class ToggleOption(Parsed):
    async def autocomplete(self, interaction: discord.Interaction[Any], value: Any, /) -> Choices:
        toggles = (await ruleset_here(interaction)).toggles_in_play
        labels = {f"{key}: {toggle.title}": key for key, toggle in toggles.items()}
        return labelled((label, labels[label]) for label in _holding(value, labels))


class ToggleValueOption(Parsed):
    async def autocomplete(self, interaction: discord.Interaction[Any], value: Any, /) -> Choices:
        with suppress(Refusal):
            choices = interaction.client.ruleset.find_toggle(
                interaction.namespace.name or ""
            ).choices
            return labelled((f"{one}: {choices[one]}", one) for one in _holding(value, choices))
        return []


def _before_colon(text: str) -> str:
    """A suggestion's label, which Discord sends when a command is edited, starts with its value."""
    return tidy(text).partition(":")[0]


_FIELD, _FIELD_VALUE = FieldOption(str), FieldValueOption(str)
_TOGGLE, _TOGGLE_VALUE = ToggleOption(_before_colon), ToggleValueOption(_before_colon)
_ANY_ITEMS, _OWN_ITEMS = ItemListOption(known=True), ItemListOption(known=False)
_DESTINATION = DestinationOption(str)
_SEED = SeedOption(clean_name)

SeedName = Transform[str, _SEED]
Field = Transform[str, _FIELD]
FieldValue = Transform[str, _FIELD_VALUE]
AnyItems = Transform[str, _ANY_ITEMS]
OwnItems = Transform[str, _OWN_ITEMS]
Destination = Transform[str, _DESTINATION]
Toggle = Transform[str, _TOGGLE]
ToggleValue = Transform[str, _TOGGLE_VALUE]
