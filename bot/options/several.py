"""Answers one question for whatever number of creatures an option named."""

import asyncio
from collections.abc import Callable, Sequence

from bot.options.references import Subject
from rules.core.creature import Creature
from rules.core.finding import Report
from rules.core.several import ask_each, called
from rules.text.phrase import Phrase, Text
from rules.text.refusal import Refusal


async def one_or_each(
    title: Text, creatures: Sequence[Creature], ask: Callable[[Creature], Report]
) -> Report:
    """Gives one creature's whole report, or else a line for each under the title."""
    if len(creatures) == 1:
        return ask(creatures[0])
    return await asyncio.to_thread(ask_each, title, creatures, ask)


async def one_against_each(
    game: str, sides: Sequence[Sequence[Subject]], ask: Callable[[Creature, Creature], Report]
) -> Report:
    """Sets one attacker against each target, or each attacker against one target."""
    attackers, targets = ([subject.creature for subject in side] for side in sides)
    if not (attackers[1:] or targets[1:]):
        return ask(attackers[0], targets[0])
    if attackers[1:] and targets[1:]:
        raise Refusal("Only one side may be several, as in `attacker:party target:ogre`.")
    alone = targets[0] if attackers[1:] else attackers[0]
    ask(alone, alone)  # refuses at once, and not on every line, if that one has no size
    if attackers[1:]:
        title = Phrase("{}: each against {}", game, called(alone))
        return await one_or_each(title, attackers, lambda attacker: ask(attacker, alone))
    title = Phrase("{}: {} against each", game, called(alone))
    return await one_or_each(title, targets, lambda target: ask(alone, target))
