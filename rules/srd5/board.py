"""Words a foe's size, and who in the party can grapple it, for an encounter's board."""

from collections.abc import Sequence
from contextlib import suppress

from rules.core.body import MissingMeasurement
from rules.core.creature import Creature
from rules.core.party_names import some_of
from rules.core.rulings import Rulings
from rules.srd5.figures import feet
from rules.srd5.scores import grapple_immunity
from rules.srd5.sizes import may_grapple, size_of
from rules.text.phrase import Phrase, Text


def board_facts(foe: Creature, party: Sequence[Creature], rulings: Rulings) -> list[Text]:
    size = size_of(foe, rulings)
    space = f"{size.about}{size.value} ({feet(size.value.space)})"
    if grapple_immunity(foe, rulings):
        return [space, "cannot be grappled"]
    measured, able = [], []
    for member in party:
        with suppress(MissingMeasurement):
            if may_grapple(size_of(member, rulings).value, size.value):
                able.append(member)
            measured.append(member)
    return [space, Phrase("{} can grapple", some_of(able, measured))] if measured else [space]
