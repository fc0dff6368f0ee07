"""Gathers what a cog needs to answer one command or button press."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import discord

from bot.interactions.delivery import Delivery
from bot.options.caller import caller_of
from bot.options.display import asked_units
from bot.options.references import Reference, Subject
from bot.options.subjects import find_subjects
from bot.options.values import remarks_on_typing
from bot.replies.responder import Responder
from bot.replies.screen import Screen
from bot.runtime.client import Client
from bot.store.access import Character, Viewer
from rules.core.creature import Creature
from rules.core.finding import Report
from rules.core.ruleset import Ruleset
from rules.core.rulings import Rulings
from rules.text.phrase import Units

_ORIGINS_NAMED = 2


@dataclass
class Request:
    """Holds who asks, their table's settings and the creatures that they named."""

    delivery: Delivery
    viewer: Viewer
    units: Units
    # The creatures that each of the command's references means, in order.
    named: list[list[Subject]]
    # Every saved character that the answer shows, by id.
    shown: dict[int, Character] = field(default_factory=dict)
    # The creatures that a rule has changed, with their measurements as they were typed.
    edited: list[Creature] = field(default_factory=list)

    @classmethod
    async def open(
        cls,
        interaction: discord.Interaction[Client],
        references: Sequence[Reference] = (),
        shown: int | None = None,
    ) -> "Request":
        bot, caller = interaction.client, caller_of(interaction)
        viewer, named = await find_subjects(bot.store.lookups, caller, references)
        delivery = Delivery(
            interaction.extras["responder"], viewer.caller, bot.store.replies, bot.pacing
        )
        request = cls(delivery, viewer, asked_units(interaction) or viewer.units, named)
        for subjects in named[:shown]:
            saved = (subject.character or subject.copied for subject in subjects)
            request.show_also(*filter(None, saved))
        return request

    @property
    def responder(self) -> Responder:
        return self.delivery.responder

    @property
    def ruleset(self) -> Ruleset:
        return self.viewer.ruleset

    @property
    def rulings(self) -> Rulings:
        return self.ruleset.rulings

    @property
    def subjects(self) -> list[Subject]:
        return [subject for subjects in self.named for subject in subjects]

    @property
    def creatures(self) -> list[Creature]:
        return [subject.creature for subject in self.subjects]

    @property
    def creature(self) -> Creature:
        return self.subjects[0].creature

    @property
    def character(self) -> Character:
        """Return the first subject, for an option that takes only saved characters."""
        character = self.subjects[0].character
        assert character is not None
        return character

    @property
    def characters(self) -> list[Character]:
        """Return the subjects that are saved characters."""
        return [subject.character for subject in self.subjects if subject.character]

    def show_also(self, *characters: Character) -> None:
        """Record that the answer shows these characters. A hidden one makes it private."""
        for character in characters:
            self.shown[character.id] = character
            self.responder.private |= character.hidden

    async def answer(self, screen: Screen | Report, *, in_place: bool = False) -> None:
        """Send an answer or, with `in_place`, rewrite the message whose button was pressed."""
        if isinstance(screen, Report):
            screen = Screen(screen)
        self.responder.private |= screen.private
        games = self.ruleset.systems
        remarks = remarks_on_typing(self.responder.interaction, [*self.creatures, *self.edited])
        screen = replace(
            screen,
            report=replace(screen.report, notes=[*screen.report.notes, *remarks]),
            private=self.responder.private,
            only_game=games[0].name if len(games) == 1 else None,
            footer=self._footer() if screen.footer is None else screen.footer,
        )
        await self.delivery.send(screen, self.units, list(self.shown), in_place)

    def _footer(self) -> str:
        """Say what each typed name was taken to mean."""
        origins = [
            f"{subject.creature.name}: {subject.origin}"
            for subject in self.subjects
            if subject.origin
        ]
        if len(set(origins)) > _ORIGINS_NAMED:
            origins = []
        if any(character.hidden for character in self.shown.values()):
            origins.append("Private: it shows a hidden character")
        return " · ".join(dict.fromkeys(origins))
