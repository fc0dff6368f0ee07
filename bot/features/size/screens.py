"""Shows one creature's size, and its picture."""

from dataclasses import replace
from fractions import Fraction

from bot.features.compare.screens import lineup_screen
from bot.interactions.presses import Press
from bot.interactions.request import Request
from bot.options.references import Reference
from bot.replies.message import Button
from bot.replies.screen import Screen
from rules.bestiary.familiar import familiar_comparison
from rules.bestiary.tails import nose_to_tail
from rules.core.creature import Creature
from rules.core.finding import Report, Section
from rules.core.resized import RESIZED
from rules.core.ruleset import Ruleset
from rules.core.sheet_data import from_data, to_data
from rules.core.system import System
from rules.queries.figures import HUMAN, drawable
from rules.queries.size import scale_finding, size_report

SEE_IT = Button("See it", "see-it")


def single_size_report(
    original: Creature,
    scaled: Creature,
    scale: Fraction | None,
    ruleset: Ruleset,
    game: System | None,
) -> Report:
    """Reports a creature's size, in detail if a game is named or only one is on."""
    only = ruleset.systems[0] if len(ruleset.systems) == 1 else None
    report = size_report(scaled, ruleset, game or only)
    scaling = None if scale is None else scale_finding(original, scale, ruleset)
    lead = Section(None, list(filter(None, [scaling, None if game else nose_to_tail(scaled)])))
    # The comparison comes last, so that a cut takes it and not a game's answer.
    familiar = Section(None, list(filter(None, [None if game else familiar_comparison(scaled)])))
    return replace(report, sections=[lead, *report.sections, familiar])


def with_see_it(screen: Screen, creature: Creature, ruleset: Ruleset) -> Screen:
    if not drawable(creature):
        return screen
    if resizing := RESIZED.of(creature):  # a typed scale may be too long to store exactly
        factor = resizing.factor.limit_denominator(10**12)
        creature = RESIZED.put(creature, resizing._replace(factor=factor))
    state = {**screen.state, "name": creature.name, "sized": to_data(creature, ruleset)}
    return replace(screen, controls=[SEE_IT, *screen.controls], state=state)


async def show_beside_the_presser(press: Press) -> None:
    """Draws the sized creature beside the presser's character, or else beside a human."""
    interaction = press.request.responder.interaction
    request = await Request.open(interaction, [Reference(optional=True)])  # type: ignore[arg-type]
    request.units = press.request.units
    request.show_also(*press.characters)
    sized = from_data(press.state["name"], press.state["sized"], request.ruleset)
    own = [
        creature
        for creature in request.creatures
        if drawable(creature) and (creature.name, creature.body) != (sized.name, sized.body)
    ]
    await request.answer(await lineup_screen(request, [sized, *(own or [HUMAN])], None))
