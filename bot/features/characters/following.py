"""The leader that `/character edit field:follows` names."""

from bot.interactions.request import Request
from bot.options.references import Reference
from bot.options.subjects import find_subjects
from bot.store.access import Character
from bot.store.lookups import Lookups
from rules.core.followers import with_followers
from rules.text.refusal import Refusal


async def find_leader(lookups: Lookups, request: Request, text: str) -> Character:
    """Refused if the request's characters would then follow themselves, at any remove."""
    reference = Reference.parse(text, saved_only=True)
    _, [[subject]] = await find_subjects(lookups, request.viewer.caller, [reference])
    leader = subject.character
    assert leader is not None
    request.show_also(leader)
    leaders = await lookups.leaders(request.viewer)
    for one in request.characters:
        if one.id == leader.id:
            raise Refusal("{} cannot follow itself. Name another, or `none`.", one.name)
        if leader.id in with_followers([one.id], leaders):
            raise Refusal(
                "{} goes with {} already, so that would be a circle. First set its `follows` to "
                "`none`.",
                leader.name,
                one.name,
            )
    return leader
