"""Gives characters away and deletes them."""

from collections.abc import Sequence

import discord
from discord import Interaction, app_commands

from bot.features.characters.changes_cog import change_screen
from bot.features.name_lists import some_names
from bot.interactions.cog import Cog, example
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.request import Request
from bot.options.creatures import Changeable, Group
from bot.options.subjects import no_such_group
from bot.replies.message import Button
from bot.replies.screen import Screen, lines_report
from bot.store.access import Character
from rules import limits
from rules.core.finding import Finding
from rules.core.heading import heading
from rules.inventory.gear import first_few
from rules.text.names import cut_short
from rules.text.phrase import Phrase
from rules.text.refusal import Refusal

_DELETE_ANYWAY = Button("Delete anyway", "delete-anyway", style=discord.ButtonStyle.danger)
_OFFER_AGAIN = "Its owner can offer the character again with `/character give`."
_MOST_HANDED = 4


class Ownership(Cog):
    character = app_commands.Group(name="character", description="Saved characters")

    @character.command(extras=example("name:Rutger to:@Alice"))
    async def give(self, interaction: Interaction, name: Changeable, to: discord.User) -> None:
        """Offer a character to another member, who must accept it.

        Args:
            name: One of your characters or, for a GM, anyone's
            to: Its new owner
        """
        request = await self.request(interaction, name)
        if to.bot:
            raise Refusal("A bot cannot accept a character. Name a member, as in `to:@Alice`.")
        self.store.gifts.check_offer(request.viewer, request.character, to.id)
        if to.id == interaction.user.id:
            given = await self.store.gifts.take_over(request.viewer, request.character.id)
            await request.answer(_given_screen(given))
        else:
            await request.answer(offer_screen(request, request.character, to.id))

    @pressed("hand-over")
    async def hand_over(self, press: Press) -> None:
        request, character = press.request, press.request.shown[int(press.argument)]
        self.store.gifts.check_offer(request.viewer, character, None)
        request.shown, request.responder.private = {character.id: character}, False
        await request.answer(offer_screen(request, character, None))

    @pressed("take-over", Pressers.ANYONE, if_lapsed=_OFFER_AGAIN)
    @pressed("accept", Pressers.RECEIVER, if_lapsed=_OFFER_AGAIN)
    async def accept(self, press: Press) -> None:
        offer = press.reply.id, press.characters[0].id, press.state["owner"]
        given = await self.store.gifts.accept(press.request.viewer, *offer)
        await press.request.answer(_given_screen(given), in_place=True)

    @pressed("decline", Pressers.EITHER_SIDE, if_lapsed=_OFFER_AGAIN)
    async def decline(self, press: Press) -> None:
        leaving = press.characters[0] if press.state.get("joined") else None
        offer = press.reply.id, leaving, press.state["owner"]
        await self.store.gifts.withdraw(press.request.viewer, *offer)
        closed = lines_report(press.characters[0].name, "The offer is closed.")
        await press.request.answer(closed, in_place=True)

    @character.command(extras=example("name:Rutger"))
    async def delete(
        self,
        interaction: Interaction,
        name: Changeable | None = None,
        group: Group | None = None,
        secret: bool | None = None,
    ) -> None:
        """Delete a character or a group. Undo brings them back, for 30 days.

        Args:
            name: One of your characters or, for a GM, anyone's
            group: Your characters in this group or, for a GM, everyone's
        """
        if not (group and not name) and not (name and name.text and not group):
            raise Refusal(
                "Name either one character or one group, as in `/character delete name:Rutger` "
                "or `group:ambush`."
            )
        request = await self.request(interaction, *([name] if name else []))
        character_id = request.character.id if name else 0
        stocked = await self.store.lookups.stocked(request.viewer, character_id, group)
        if not stocked:
            await self._delete(request, character_id, group)
            return
        request.show_also(*stocked[:_MOST_HANDED])
        warning = holds_others_things([character.name for character in stocked])
        advice = Phrase("Hand it over to the table, or to one member with `/character give`.")
        report = lines_report("Nothing is deleted yet", warning, advice)
        controls = [*hand_over_buttons(stocked), _DELETE_ANYWAY]
        await request.answer(Screen(report, controls, {"group": group}, footer=""))

    @pressed(_DELETE_ANYWAY.action)
    async def delete_anyway(self, press: Press) -> None:
        await self._delete(press.request, press.characters[0].id, press.state["group"])

    async def _delete(self, request: Request, character_id: int, group: str | None) -> None:
        characters, viewer = self.store.characters, request.viewer
        if not group:
            deleted = [(await characters.relabel(viewer, character_id, "Deleted", deleted=True))[1]]
        elif not (deleted := await characters.delete_group(viewer, group)):
            raise no_such_group(group, await self.store.lookups.groups(viewer, ""))
        title = deleted[0].name if len(deleted) == 1 else f"{len(deleted):,} characters"
        undo = Phrase("Undo or `/character undo` takes that back, for {} days.", limits.DAYS_KEPT)
        report = lines_report(title, Finding("Deleted", some_names(deleted)), undo)
        await request.answer(change_screen(report, deleted))


def _given_screen(given: Character) -> Screen:
    owner = Finding("Owner", given.owner_name)
    return change_screen(lines_report(heading(given.creature, given.ruleset), owner), [given])


def offer_screen(
    request: Request, character: Character, receiver_id: int | None, *, joined: bool = False
) -> Screen:
    """Offers a character to one member or, with no receiver, to whoever accepts first.

    One that `joined` the party for this offer leaves it if the offer is declined.
    """
    # The receiver is named in the buttons, so that nothing is stored of someone who never answers.
    action, to = ("accept", f"<@{receiver_id}>") if receiver_id else ("take-over", "anyone here")
    controls = [
        Button("Accept", action, str(receiver_id), discord.ButtonStyle.success),
        Button("Decline", "decline", str(receiver_id)),
    ]
    offer = Phrase(f"{{}} offers this character to {to}.", request.viewer.caller.name)
    report = lines_report(heading(character.creature, request.ruleset), offer)
    state = {"owner": character.owner_id, "joined": joined}
    return Screen(report, controls, state, durable=True, ping=receiver_id)


def holds_others_things(names: Sequence[str]) -> Phrase:
    verbs = "are shared, and hold" if names[1:] else "is shared, and holds"
    return Phrase("{} {} other people's things, which would go too.", first_few(names), verbs)


def hand_over_buttons(stocked: Sequence[Character]) -> list[Button]:
    return [
        Button(f"Hand over {cut_short(character.name, 30)}", "hand-over", str(character.id))
        for character in stocked[:_MOST_HANDED]
    ]
