"""Saves new characters and answers, for every command and button that makes some."""

from collections.abc import Sequence

from bot.features.characters.following import leader_to_show
from bot.features.characters.history_screens import tell_of_renumbering
from bot.features.characters.sheet_screens import saved_screen, several_saved_screen
from bot.interactions.request import Request
from bot.store import Store
from bot.store.characters.characters import Draft


async def save_one(store: Store, request: Request, draft: Draft) -> None:
    character, active = await store.characters.create(request.viewer, draft)
    request.show_also(character)
    leader = await leader_to_show(store.lookups, request, character)
    [picture] = await store.pictures.of(request.viewer, [draft.creature])
    await request.answer(saved_screen(request, character, active, draft.creature, leader, picture))


async def save_numbered(store: Store, request: Request, drafts: Sequence[Draft]) -> None:
    made = await store.characters.create_numbered(request.viewer, drafts)
    await request.answer(several_saved_screen(made))
    await tell_of_renumbering(request, made)
