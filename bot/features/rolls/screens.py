"""Shows a roll, with its buttons."""

import secrets
from collections.abc import Mapping

import discord

from bot.features.rolls.bulk import show_bulk
from bot.interactions.request import Scene
from bot.replies.message import Button
from rules.core.dice import SEED_LENGTH, SEED_LETTERS
from rules.core.recipe import Roll
from rules.rolls.one import carry_out, system_of

SAVE = Button("Save as character", "save", style=discord.ButtonStyle.primary)
REROLL = Button("Reroll one trait", "reroll")


def fresh_roll(
    scene: Scene, kind: str, options: Mapping[str, object], seed: str | None, count: int = 1
) -> Roll:
    roll = Roll(
        kind,
        seed or "".join(secrets.choice(SEED_LETTERS) for _ in range(SEED_LENGTH)),
        {name: str(value) for name, value in options.items() if value is not None},
        scene.rulings,
        seed_chosen=seed is not None,
        count=count,
    )
    scene.require(system_of(roll))
    return roll


def keep_button(scene: Scene, roll: Roll) -> Button:
    """Looks that were rolled for a saved character go onto it. Anything else is someone new."""
    for character in scene.told_of.values():
        if roll.kind == "looks" and scene.viewer.may_change(character):
            return Button(f"Save to {character.name}", "keep-looks", style=SAVE.style)
    return SAVE


async def show_roll(
    scene: Scene,
    roll: Roll,
    name: str | None = None,
    group: str | None = None,
    *,
    in_place: bool = False,
) -> None:
    """`name` and `group` are for saving it."""
    naming = {"name": name, "group": group}
    if roll.count > 1:
        await show_bulk(scene, roll, naming)
        return
    rolled = carry_out(roll)
    keep = keep_button(scene, roll)
    await scene.reply(
        rolled.report,
        controls=[keep, REROLL] if rolled.rerollable else [keep],
        state={"roll": rolled.roll.to_data(), **naming},
        in_place=in_place,
    )
