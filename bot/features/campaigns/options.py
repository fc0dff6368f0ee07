"""The option that names a campaign."""

from typing import Any

import discord
from discord.app_commands import Transform, Transformer

from bot.options.caller import caller_of
from bot.options.choices import Choices, plain
from bot.replies.message import OPTION, OPTIONS
from bot.runtime.client import Client
from rules.text.names import clean_name, name_key


class CampaignOption(Transformer[Client]):
    def __init__(self, *, deleted_too: bool = False) -> None:
        self._deleted_too = deleted_too

    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return clean_name(value, "campaign's name")

    async def autocomplete(
        self, interaction: discord.Interaction[Client], value: Any, /
    ) -> Choices:
        store, typed = interaction.client.store, name_key(str(value)[:OPTION])
        viewer, _ = await store.lookups.find(caller_of(interaction))
        listed = await store.campaigns.all(viewer)
        names = [one.campaign.name for one in listed if self._deleted_too or not one.deleted_at]
        return plain([name for name in names if typed in name_key(name)][:OPTIONS])


_LIVING = CampaignOption()
_KEPT = CampaignOption(deleted_too=True)

CampaignName = Transform[str, _LIVING]
CampaignEvenIfDeleted = Transform[str, _KEPT]
