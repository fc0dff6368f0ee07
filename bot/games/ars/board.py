"""Says what a board's Hit and Heal do in Ars Magica."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.features.encounters.wounding import BoardAction, WoundingCog
from bot.replies.message import Input, Menu
from rules import ars
from rules.ars.anatomy import anatomy_of
from rules.ars.healing import MOST_HEALED
from rules.ars.hits import DAMAGE_TYPED
from rules.ars.parts import PARTS, WHOLE_BODY
from rules.ars.soak import ARMOR_SOAK, lacks_armor_figure
from rules.ars.wounds import wounds_of
from rules.core.creature import Creature
from rules.core.rulings import Rulings
from rules.core.trait import Number
from rules.core.update import Update

_LEVELS_TYPED = Number("levels", "Levels", 1, MOST_HEALED)
DAMAGE_INPUT = Input("Damage, before soak", 10, hint="Such as 12")
ARMOR_INPUT = Input("How much of its soak is armour?", 10, hint="It does not cover the eye")
_MOST_IN_A_MENU = 25


def _part_menu(each_foes_parts: Iterable[Iterable[str]]) -> Menu:
    offered = {name for parts in each_foes_parts for name in parts}
    names = [name for name in PARTS if name in offered][:_MOST_IN_A_MENU]
    return Menu("Part", "", {name: name.capitalize() for name in names}, required=False)


def armor_typed(answers: Sequence[str]) -> int | None:
    """Reads the answer to `ARMOR_INPUT`, if the form had it and it was filled in."""
    return ARMOR_SOAK.parse(answers[0]) if answers and answers[0].strip() else None


def _about_a_hit(foes: Sequence[Creature]) -> list[Input | Menu]:
    parts = _part_menu(anatomy_of(foe).parts for foe in foes)
    armor = replace(ARMOR_INPUT, required=False, hint="Needed for the eye or brain")
    return [parts, armor] if any(map(lacks_armor_figure, foes)) else [parts]


def _hit(foe: Creature, answers: Sequence[str], _: Rulings) -> Update:
    damage, part = DAMAGE_TYPED.parse(answers[0]), "".join(answers[1:2]) or WHOLE_BODY.name
    return ars.hit(foe, damage, None, part, armor=armor_typed(answers[2:]))


def _heal(foe: Creature, answers: Sequence[str], _: Rulings) -> Update:
    typed, part = answers[0], "".join(answers[1:2])
    return ars.heal(foe, part or None, _LEVELS_TYPED.parse(typed) if typed.strip() else None)


class ArsBoard(WoundingCog):
    board_hit = BoardAction(DAMAGE_INPUT, _hit, "Outcome", _about_a_hit)
    board_heal = BoardAction(
        Input("Levels", 10, required=False, hint="Default: all"),
        _heal,
        "Healed",
        lambda foes: [_part_menu([WHOLE_BODY.name, *wounds_of(foe)] for foe in foes)],
    )
