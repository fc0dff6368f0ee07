import pytest

from bot.console.standin.rest import json_response
from bot.runtime.sync import NotUploaded, sync_commands


async def test_a_refused_upload_names_the_field_and_the_reason(discord):
    reason = {"code": "BASE_TYPE_BAD_LENGTH", "message": "Must be between 1 and 100 in length."}
    errors = {"0": {"description": {"_errors": [reason]}}}
    refusal = {"code": 50035, "message": "Invalid Form Body", "errors": errors}
    discord.planned_failures.append(("/commands", json_response(refusal, 400)))
    first = discord.commands[0]["name"]
    with pytest.raises(NotUploaded, match=f"50035.*'{first}'.*description: Must be between"):
        await sync_commands(discord.bot, force=True)
