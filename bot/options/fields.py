"""Options whose suggestions follow from another option, or from what the caller has stored."""

from dataclasses import replace

from discord import Interaction
from discord.app_commands import Transform

from bot.options.choices import Choices, containing, labelled, plain
from bot.options.creatures import CreatureOption, named_creatures, suggest_groups
from bot.options.values import Completed, ruleset_here
from bot.runtime.client import Client
from rules.changes.edit import CLEAR
from rules.core.look_traits import LOOKS
from rules.core.trait import Choice
from rules.inventory.gear import Item, gear_of
from rules.reading.items import suggest_items
from rules.text.names import loose_key

# What /character edit changes besides a creature's editable traits.
OTHER_FIELDS = GROUP, HIDDEN, SHARED, FOLLOWS = "group", "hidden", "shared", "follows"
_YES = dict.fromkeys(("true", "on", "y", "1"), "yes")
_NO = dict.fromkeys(("false", "off", "n", "0", CLEAR), "no")
IS_HIDDEN = Choice(HIDDEN, "Hidden", ("yes", "no"), _YES | _NO)
IS_SHARED = replace(IS_HIDDEN, key=SHARED, label="Shared")


async def _fields(interaction: Interaction[Client], text: str) -> Choices:
    ruleset = await ruleset_here(interaction)
    labels = {key: key.title() for key in OTHER_FIELDS} | dict(ruleset.labels_in_play)
    typed = loose_key(text)
    keys = [key for key, label in labels.items() if typed in loose_key(key + label)]
    # Not all fit in the list, and looks are the easiest to guess.
    keys.sort(key=lambda key: ruleset.traits.get(key) in LOOKS)
    return labelled((labels[key], key) for key in keys)


async def _field_values(interaction: Interaction[Client], text: str) -> Choices:
    ruleset, clearing = await ruleset_here(interaction), plain(containing(text, [CLEAR]))
    field = ruleset.find_field(interaction.namespace.field or "", OTHER_FIELDS)
    if field == GROUP:
        return await suggest_groups(interaction, text) or clearing
    if field == FOLLOWS:
        saved = await CreatureOption(saved_only=True).autocomplete(interaction, text)
        return saved[:24] + clearing
    if field in (HIDDEN, SHARED):
        return plain(IS_HIDDEN.suggest(text))
    values = ruleset.traits[field].suggest(text) if field in ruleset.labels_in_play else []
    return plain(values[:24]) + clearing


async def _gear(interaction: Interaction[Client]) -> list[Item]:
    return [item for owner in await named_creatures(interaction, "who") for item in gear_of(owner)]


async def _own_items(interaction: Interaction[Client], text: str) -> Choices:
    return plain(suggest_items(text, await _gear(interaction), None))


async def _any_items(interaction: Interaction[Client], text: str) -> Choices:
    return plain(suggest_items(text, await _gear(interaction), await ruleset_here(interaction)))


async def _destinations(interaction: Interaction[Client], text: str) -> Choices:
    gear = await _gear(interaction)
    containers = [item.name for item in gear if item.interior]
    places = [item.place for item in gear if item.place]
    return plain(containing(text, [*containers, "self", *places, "ground"]))


Field = Transform[str, Completed(_fields)]
FieldValue = Transform[str, Completed(_field_values)]
AnyItems = Transform[str, Completed(_any_items)]
OwnItems = Transform[str, Completed(_own_items)]
Destination = Transform[str, Completed(_destinations)]
