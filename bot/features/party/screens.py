"""Shows a group of characters on one screen."""

from bot.interactions.request import Scene
from rules import limits
from rules.queries.party import party_report
from rules.text.names import by_loose_key, did_you_mean, quoted
from rules.text.phrase import Phrase
from rules.text.refusal import Refusal


async def no_such_group(scene: Scene, group: str) -> Refusal:
    groups = await scene.store.lookups.groups(scene.viewer, "")
    return Refusal(
        "No group is called {}. {}Set one up with `/character new from:wolf count:3 group:ambush`.",
        quoted(group),
        did_you_mean(group, by_loose_key(groups)),
    )


async def show_party(scene: Scene, group: str | None) -> None:
    page = await scene.store.lookups.page(
        scene.viewer, 0, limits.PARTY, group=group, only_active=group is None
    )
    if page.total > limits.PARTY:
        raise Refusal(
            "That is {:,} characters, and the limit for a party is {}. See them with "
            "`/character list`, or name a smaller group, as in `/party group:ambush`.",
            page.total,
            limits.PARTY,
        )
    if not page.characters and group:
        raise await no_such_group(scene, group)
    if not page.characters:
        raise Refusal(
            "Nobody has an active character here. Save one with "
            "`/character new name:Rutger height:185cm`."
        )
    scene.tell_of(*page.characters)
    title = Phrase("{}: {}", page.characters[0].group if group else "The party", page.total)
    party = [character.creature for character in page.characters]
    await scene.reply(party_report(title, party, scene.rulings, scene.systems))
