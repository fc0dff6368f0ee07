"""Says what a board's Hit and Heal do to a Pokémon."""

from collections.abc import Sequence

from bot.features.encounters.wounding import BoardAction
from bot.replies.message import Input
from rules.core.creature import Creature
from rules.core.rulings import Rulings
from rules.core.trait import Number
from rules.core.update import Update
from rules.ptr.board import change_hp
from rules.ptr.hp import DAMAGE

_HEALED = Number("hp", "HP", 1, DAMAGE.highest)


def _hit(foe: Creature, answers: Sequence[str], rulings: Rulings) -> Update:
    return change_hp(foe, -DAMAGE.parse(answers[0]), rulings)


def _heal(foe: Creature, answers: Sequence[str], rulings: Rulings) -> Update:
    healed = _HEALED.parse(answers[0]) if answers[0].strip() else _HEALED.highest
    return change_hp(foe, healed, rulings)


HIT = BoardAction(Input("HP lost", 10, hint="Such as 12"), _hit, "HP")
HEAL = BoardAction(Input("HP", 10, required=False, hint="Default: all"), _heal, "HP")
