"""What a command has in hand: who asks, the creatures that they mean, and the way to answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.options.caller import asker_of
from bot.options.display import asked_units
from bot.options.references import Reference, Subject
from bot.options.values import remarks_on_typing
from bot.replies import embeds
from bot.replies.message import Attachment, Button, Control, Message, control_to_data
from bot.replies.responder import Exchange
from bot.store import Store
from bot.store.access import Character, Viewer
from bot.store.records import Record, new_record_id
from rules.core.creature import Creature
from rules.core.finding import Report, Section
from rules.core.rulings import Rulings
from rules.core.system import System
from rules.core.update import Update
from rules.queries.lookup import no_such_creature
from rules.text.names import did_you_mean, quoted
from rules.text.phrase import Text, Units
from rules.text.refusal import Refusal

WHY = Button("Why?", "why")
UNDO = Button("Undo", "undo")


def page_buttons(action: str, number: int, count: int, prefix: str = "") -> list[Button]:
    previous = [Button("Previous", action, f"{prefix}{number - 1}")] if number else []
    following = [Button("Next", action, f"{prefix}{number + 1}")] if number + 1 < count else []
    return previous + following


@dataclass
class Scene:
    exchange: Exchange
    store: Store
    viewer: Viewer
    units: Units
    subjects: list[Subject] = field(default_factory=list)
    # Every saved character that the answer tells of, by id.
    told_of: dict[int, Character] = field(default_factory=dict)
    # As a rule left them, still with whatever was typed into them.
    edited: list[Creature] = field(default_factory=list)

    @classmethod
    async def open(
        cls, exchange: Exchange, store: Store, references: Sequence[Reference] = ()
    ) -> "Scene":
        interaction = exchange.interaction
        asker = asker_of(interaction)
        wanted = [reference.wanted(asker.user_id) for reference in references]
        viewer, found = await store.lookups.find(asker, [one for some in wanted for one in some])
        scene = cls(exchange, store, viewer, asked_units(interaction) or viewer.units)
        answers = iter(found)
        for reference, asked in zip(references, wanted, strict=True):
            subject = reference.resolve(viewer, [next(answers) for _ in asked])
            if subject is None and reference.optional:
                continue
            if subject is None:
                raise await scene._not_found(reference)
            scene.subjects.append(subject)
            if subject.character:
                scene.tell_of(subject.character)
        return scene

    @property
    def creatures(self) -> list[Creature]:
        return [subject.creature for subject in self.subjects]

    @property
    def creature(self) -> Creature:
        return self.subjects[0].creature

    @property
    def character(self) -> Character:
        """The first subject, which was asked for by an option that takes only saved characters."""
        character = self.subjects[0].character
        assert character is not None
        return character

    @property
    def rulings(self) -> Rulings:
        return self.viewer.settings.rulings

    @property
    def systems(self) -> Sequence[System]:
        return self.viewer.settings.systems

    def tell_of(self, *characters: Character) -> None:
        """Marks the answer as being about them. A hidden one makes it private."""
        for character in characters:
            self.told_of[character.id] = character
            self.exchange.private |= character.hidden

    def once_per(self, action: str) -> Viewer:
        """The viewer, for a change that must be stored once however often it is asked for."""
        return replace(self.viewer, asker=replace(self.viewer.asker, action=action))

    def require(self, system: System) -> None:
        if system not in self.systems:
            raise Refusal(
                "You have turned {} off. Turn it on with `/config systems`."
                if self.viewer.asker.in_own_space
                else "This server does not play {}. A GM can turn it on with `/config systems`.",
                system.name,
            )

    async def begin_picture(self) -> None:
        """Call it once the input is checked and the reply's privacy is known: it defers."""
        bot: Any = self.exchange.interaction.client
        bot.pacing.count(self.viewer.asker.user_id)
        await self.exchange.defer()

    async def begin_heavy_work(self, *, counted: bool = True) -> None:
        """Defers, as `begin_picture` does, and then waits for a turn among the long jobs."""
        await (self.begin_picture() if counted else self.exchange.defer())
        bot: Any = self.exchange.interaction.client
        await bot.pacing.wait_for_turn(self.viewer.asker.user_id)

    async def change(
        self, rule: Callable[[Creature], Update], character: Character | None = None
    ) -> None:
        """Changes a saved character, by default the first, and replies with the rule's report."""
        character = character or self.character
        after, update, changed = await self.store.characters.update(self.viewer, character.id, rule)
        self.tell_of(after)
        self.edited.append(update.creature)
        await self.reply(update.report, undoable=changed)

    async def say(
        self, title: Text, *lines: Text, private: bool = False, in_place: bool = False
    ) -> None:
        report = Report(title, [Section(None, notes=lines)])
        await self.reply(report, private=private, in_place=in_place)

    async def reply(
        self,
        report: Report,
        *,
        controls: Sequence[Control] = (),
        state: Mapping[str, Any] | None = None,
        attachments: Sequence[Attachment] = (),
        private: bool = False,
        in_place: bool = False,
        footer: str | None = None,
        undoable: bool = False,
        durable: bool = False,
        offering: Sequence[System] = (),
        ping: int | None = None,
    ) -> None:
        """Sends the report, with Why? and page buttons as it needs them.

        `state` is JSON data that the controls get back, as `press.record.contents`. `offering`
        adds a button for each choice that those games leave open to the characters told of.
        `durable` stores the record before the reply goes out, rather than just after.
        `ping` is the id of a user to notify.
        """
        self.exchange.private |= private
        remarks = remarks_on_typing(self.exchange.interaction, [*self.creatures, *self.edited])
        report = replace(report, notes=[*report.notes, *remarks])
        pages = embeds.pages(report, self.units, self._origins() if footer is None else footer)
        contents = {**(state or {}), "units": self.units.value, "private": self.exchange.private}
        controls = [*self._offers(offering), *controls]
        if undoable:
            contents["action"] = self.viewer.asker.action
            controls = [*controls, UNDO]
        if (why := report.why()).sections:
            contents["why"] = embeds.pages(why, self.units)
            controls = [*controls, WHY]
        if len(pages) > 1:
            contents["pages"] = pages
            contents["controls"] = [control_to_data(control) for control in controls]
            controls = [*controls, *page_buttons("page", 0, len(pages), "pages/")]
        for attachment in attachments:
            if attachment.name.endswith(".png"):
                pages[0] = pages[0] | {"image": {"url": f"attachment://{attachment.name}"}}

        message = Message(pages[0], new_record_id(), controls, attachments, ping)
        if controls:
            asker, subjects = self.viewer.asker, list(self.told_of)
            record = Record(message.record_id, asker.space_id, asker.user_id, subjects, contents)
            self.store.records.keep(record)
        if durable:
            await self.store.records.flush()
        await (self.exchange.update if in_place else self.exchange.send)(message)

    def _offers(self, systems: Sequence[System]) -> list[Button]:
        mine = [one for one in self.told_of.values() if self.viewer.may_change(one)]
        return [
            Button(
                label if len(self.told_of) == 1 else f"{label}: {character.name}",
                "offer",
                f"{character.id}/{label}",
            )
            for character in (mine if systems else ())
            for creature in [self._creature_of(character)]
            for system in systems
            for label in system.offers(creature)
        ]

    def _creature_of(self, character: Character) -> Creature:
        known = (one.creature for one in self.subjects if one.character is character)
        return next(known, None) or character.creature

    def _origins(self) -> str:
        origins = [f"{one.creature.name}: {one.origin}" for one in self.subjects if one.origin]
        if any(character.hidden for character in self.told_of.values()):
            origins.append("Private: it shows a hidden character")
        return " · ".join(dict.fromkeys(origins))

    async def _not_found(self, reference: Reference) -> Refusal:
        text, names = reference.text or "", await self.store.lookups.names(self.viewer)
        if text.startswith("@"):
            return Refusal(
                "No member called {} has an active character here. Pick a suggestion, or see "
                "`/character list`.",
                quoted(text),
            )
        if not reference.saved_only:
            return no_such_creature(text, names)
        return Refusal(
            "No saved character is called {}. {}See `/character list`, or save one with "
            "`/character new name:Rutger height:185cm`.",
            quoted(text),
            did_you_mean(text, names),
        )
