"""Options that hold a file."""

import aiohttp
import discord

from rules.text.refusal import Refusal


async def download(file: discord.Attachment, command: str) -> bytes:
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError):
        problem = "Discord did not hand the file over. Attach it again with `/{}`."
        raise Refusal(problem, command) from None
