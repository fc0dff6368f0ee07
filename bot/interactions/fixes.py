"""Turns a refusal into a message, with a button for each likely fix."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.interactions.rerun import RunCommand, run_buttons
from bot.options.caller import caller_of
from bot.options.display import asked_units, typed_options
from bot.replies.lines import Block, RenderedReport
from bot.replies.message import Message
from bot.replies.pages import pages
from bot.replies.text import markdown
from bot.runtime.client import Client
from bot.store.engine.database import StoreUnavailable
from bot.store.replies.stored_replies import StoredReply, new_reply_id
from rules.text.names import name_key
from rules.text.phrase import Text, Units
from rules.text.refusal import Corrections, Fix, Refusal

MOST_FIXES = 8


async def refusal_message(
    interaction: discord.Interaction[Client], refusal: Refusal, *, public: bool
) -> Message:
    """Build a refusal's message. `public` says whether the answer would have been public."""
    phrase, commands = refusal.phrase, list(_commands(interaction, refusal, public))[:MOST_FIXES]
    if not commands and phrase.show(Units.METRIC) == phrase.show(Units.IMPERIAL):
        return _worded(phrase)
    try:
        # The units and the buttons belong to the table that the channel is at.
        viewer = await interaction.client.store.lookups.viewer(caller_of(interaction))
    except StoreUnavailable:
        return _worded(phrase)
    caller, message = viewer.caller, _worded(phrase, asked_units(interaction) or viewer.units)
    if not commands:
        return message
    buttons, state = run_buttons(commands)
    state |= {"units": Units.METRIC.value, "private": True}
    reply = StoredReply(new_reply_id(), caller.space_id, caller.user_id, [], state)
    interaction.client.store.replies.keep(reply)
    return replace(message, reply_id=reply.id, controls=buttons)


def _worded(refusal: Text, units: Units = Units.METRIC) -> Message:
    report = RenderedReport("", [Block(None, markdown(refusal, units).splitlines())])
    first, *rest = pages(report)
    if rest:  # only a long quotation of what was typed is lost, and the mark shows it
        first.blocks[-1].lines[:] = ["…"]
    return Message(first, refusal=True)


def _commands(
    interaction: discord.Interaction[Client], refusal: Refusal, public: bool
) -> Iterator[RunCommand]:
    yield from (
        RunCommand(fix.label, fix.command, fix.options, public and fix.instead, fix.instead)
        for fix in refusal.fixes
        if fix.command
    )
    yield from commands_correcting(
        interaction, refusal.corrections, refusal.fixes, public, once=True
    )


def commands_correcting(
    interaction: discord.Interaction[Any],
    corrections: Sequence[Corrections],
    fixes: Sequence[Fix] = (),
    public: bool = False,
    *,
    once: bool = False,
) -> list[RunCommand]:
    """Repeat the interaction's command, once for each way to correct its options."""
    command = interaction.command
    data: Any = interaction.data
    # A member, role or file comes only with a typed command, so a button cannot send it again.
    if not isinstance(command, app_commands.Command) or data.get("resolved"):
        return []
    given = typed_options(interaction)
    # Where two options hold the same text, the one that names something is the one to correct.
    parameters = sorted(command.parameters, key=lambda parameter: not parameter.autocomplete)
    names = [parameter.display_name for parameter in parameters]
    texts = {name: given[name] for name in names if isinstance(given.get(name), str)}
    corrected = [fix for correction in corrections for fix in _corrected(texts, correction)]
    return [
        RunCommand(fix.label, command.qualified_name, options, public, once)
        for fix in [*corrected, *fixes]
        if fix.command is None and fix.options.keys() <= set(names)
        if (options := {**given, **fix.options}) != given
    ]


def _corrected(texts: Mapping[str, str], corrections: Corrections) -> list[Fix]:
    """Correct the option that is the faulty text or, failing that, holds it among other words."""
    typed, meant = corrections.typed, corrections.meant
    for name, text in texts.items():
        if name_key(text) == name_key(typed):
            return [Fix(guess, {name: guess}) for guess in meant]
    word = re.compile(rf"(?<![^\s,;+]){re.escape(typed)}(?![^\s,;+])")
    for name, text in texts.items():
        if typed and (found := word.search(text)):
            before, after = text[: found.start()], text[found.end() :]
            return [Fix(guess, {name: before + guess + after}) for guess in meant]
    return []
