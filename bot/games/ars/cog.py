"""Defines /ars shot, /ars hit and /ars heal, and Ars Magica's Hit and Heal on a board."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from discord import ButtonStyle, Interaction

from bot.features.encounters.boards import BoardAction, WoundingCog
from bot.games.ars.foundry import FOUNDRY_ARM5E
from bot.games.ars.options import AimingSpecialty, BodyPart, WeaponSkill, WoundedPart
from bot.games.ars.skills import ArsSkills
from bot.interactions.cog import example
from bot.interactions.fixes import commands_correcting
from bot.interactions.presses import Press, Pressers, pressed
from bot.interactions.request import Request
from bot.interactions.rerun import run_buttons
from bot.options.creatures import ACTIVE_CHARACTER, Several, SeveralChangeable, Who
from bot.options.display import reporting
from bot.options.references import Reference
from bot.options.several import one_or_each
from bot.replies.message import OPTIONS, Button, Form, Input, Menu
from bot.replies.screen import Screen
from rules import ars
from rules.ars.anatomy import PARTS, WHOLE_BODY, Attack, anatomy_of, find_part, part_of
from rules.ars.hits import DAMAGE_TYPED, MOST_HEALED
from rules.ars.skills.training import find_skill
from rules.ars.soak import ARMOR_SOAK, ArmorUnknown, lacks_armor_figure, passes_armor
from rules.ars.wounds import wounds_of
from rules.core.creature import Creature
from rules.core.rulings import Rulings
from rules.core.sheet_data import from_data, to_data
from rules.core.trait import Number
from rules.core.update import Update
from rules.text.names import name_key, natural_order
from rules.text.refusal import Corrections, Fix, Refusal

T = TypeVar("T")

_LEVELS_TYPED = Number("levels", "Levels", 1, MOST_HEALED)
_DAMAGE_INPUT = Input("Damage, before soak", 10, hint="Such as 12")
_ARMOR_INPUT = Input("How much of its soak is armour?", 10, hint="It does not cover the eye")
_LEVELS_INPUT = Input("Levels", 10, required=False, hint="Default: all")
_ONLY_SAVED = "Not recorded: only a saved character keeps wounds."
_MOST_OFFERED = 10
_SIDES = "left", "right"


def _part_menu(each_foes_parts: Iterable[Iterable[str]]) -> Menu:
    offered = {name for parts in each_foes_parts for name in parts}
    names = [name for name in PARTS if name in offered][:OPTIONS]
    return Menu("Part", "", {name: name.capitalize() for name in names}, required=False)


def _armor_typed(answers: Sequence[str]) -> int | None:
    """Reads the answer to `_ARMOR_INPUT`, if the form had it and it was filled in."""
    return ARMOR_SOAK.parse(answers[0]) if answers and answers[0].strip() else None


def _about_a_hit(foes: Sequence[Creature]) -> list[Input | Menu]:
    parts = _part_menu(anatomy_of(foe).parts for foe in foes)
    armor = replace(_ARMOR_INPUT, required=False, hint="Needed for the eye or brain")
    return [parts, armor] if any(map(lacks_armor_figure, foes)) else [parts]


def _about_a_healing(foes: Sequence[Creature]) -> list[Menu]:
    return [_part_menu([WHOLE_BODY.name, *wounds_of(foe)] for foe in foes)]


def _hit(foe: Creature, answers: Sequence[str], _: Rulings) -> Update:
    damage, part = DAMAGE_TYPED.parse(answers[0]), "".join(answers[1:2]) or WHOLE_BODY.name
    return ars.hit(foe, damage, None, part, armor=_armor_typed(answers[2:]))


def _heal(foe: Creature, answers: Sequence[str], _: Rulings) -> Update:
    typed, part = answers[0], "".join(answers[1:2])
    return ars.heal(foe, part or None, _LEVELS_TYPED.parse(typed) if typed.strip() else None)


class Ars(ArsSkills, WoundingCog):
    system = ars.SYSTEM
    sheet_formats = (FOUNDRY_ARM5E,)
    group = ArsSkills.group
    board_hit = BoardAction(_DAMAGE_INPUT, _hit, "Outcome", _about_a_hit)
    board_heal = BoardAction(_LEVELS_INPUT, _heal, "Healed", _about_a_healing)

    @group.command(extras=example("target:bear part:head", job="fight", runs=True))
    @reporting
    async def shot(
        self,
        interaction: Interaction,
        target: Who,
        part: BodyPart,
        attack: Attack = "melee",
        attacker: Who | None = None,
        skill: WeaponSkill | None = None,
        specialty: AimingSpecialty | None = None,
    ) -> None:
        """The modifiers for aiming at a body part, and what it takes to disable it.

        Args:
            part: Where it is aimed, such as head, left arm or right wing
            attack: Default: melee
            attacker: The saved character whose skill is used. Default: yours
            skill: The attacker's weapon skill, whose specialties then count
            specialty: Whether the part is a specialty: yes, no, or the part that it is in
        """
        whoever = attacker or (None if skill else Reference(optional=True))
        named = bool(attacker or skill)
        request = await self.request(interaction, target, whoever, shown=None if named else 1)
        aimed_at, *others = request.subjects
        own = others[0].character if others and not named else None
        if own and (own.hidden or own == aimed_at.character):
            others, request.named[1] = [], []
        aiming, foe = others[0].creature if others else None, aimed_at.creature
        used = find_skill(aiming, skill) if aiming and skill else None
        report = ars.called_shot(
            foe, part, attack, request.rulings, skill=used, specialty=specialty, attacker=aiming
        )
        shot = {
            "attack": attack,
            "target": aimed_at.character and aimed_at.character.id,
            "name": foe.name,
            "sheet": {} if aimed_at.character else to_data(foe, request.ruleset),
        }
        aim = part_of(foe, part, attack)
        buttons = [Button("Hit", "shot-hit", aim.name, ButtonStyle.primary)]
        if aim.lacks_side:
            buttons = [Button(f"Hit {side}", "shot-hit", f"{side} {aim.kind}") for side in _SIDES]
        await request.answer(Screen(report, buttons, {"shot": shot}))

    @pressed("shot-hit", Pressers.ANYONE, opens_form=True)
    async def ask_for_damage(self, press: Press) -> None:
        target = press.request.shown.get(press.state["shot"]["target"])
        if target and not press.request.viewer.may_change(target):
            raise Refusal(
                "Only {} or a GM may wound {}. Tell them the damage: they can press this Hit.",
                target.owner_name,
                target.name,
            )
        inputs = [_DAMAGE_INPUT]
        at_the_eye = passes_armor(find_part(press.argument))
        if target and at_the_eye and lacks_armor_figure(target.creature):
            inputs.append(_ARMOR_INPUT)
        form = Form(f"A hit to the {press.argument}", "shot-damage", inputs, press.argument)
        await press.request.responder.ask(form, press.reply.id)

    @pressed("shot-damage", Pressers.ANYONE)
    async def land_the_shot(self, press: Press) -> None:
        request, shot, part = press.request, press.state["shot"], press.argument
        request.viewer.require_game(ars.SYSTEM)
        damage, attack = DAMAGE_TYPED.parse(press.values[0]), shot["attack"]
        if saved := request.shown.get(shot["target"]):
            hit = damage, None, part, attack, _armor_typed(press.values[1:])
            await self.change(request, lambda own: ars.hit(own, *hit), saved)
        else:
            target = replace(from_data("", shot["sheet"], request.ruleset), name=shot["name"])
            report = ars.hit_outcome(target, damage, None, part, attack)
            await request.answer(replace(report, notes=[_ONLY_SAVED]))

    @group.command(extras=example("target:Rutger damage:12 soak:4 part:left arm", job="fight"))
    @reporting
    async def hit(
        self,
        interaction: Interaction,
        target: Several,
        damage: int,
        soak: int | None = None,
        part: BodyPart = WHOLE_BODY.name,
        attack: Attack = "melee",
        record: bool = True,
        armor: int | None = None,
    ) -> None:
        """What a hit does. On a saved character, the wound is recorded.

        Args:
            damage: The damage before soak, 0 or more
            target: A creature, a group or a list
            soak: The target's soak there. Default: the soak on its sheet, else 0
            part: Where it lands, such as head, left arm or tail. Default: the whole body
            attack: Default: melee. A missile in the eye can kill
            record: False shows the outcome and changes nothing
            armor: How much of its saved soak is armour, which does not cover the eye. It is kept
        """
        request = await self.request(interaction, target)
        saved = request.characters

        def struck(rule: Callable[..., T], creature: Creature) -> T:
            try:
                return rule(creature, damage, soak, part, attack, armor)
            except ArmorUnknown as question:
                # One figure would be kept for each of several.
                likely = question.likely if len(request.subjects) == 1 else ()
                fixes = (Fix(f"Armour {figure}", {"armor": figure}) for figure in likely)
                raise question.offering(*fixes) from None

        if record and len(saved) == len(request.subjects):
            for character in saved:
                if not request.viewer.may_change(character):
                    raise Refusal(
                        "{} belongs to {}, and only its owner or a GM may record a hit. For the "
                        "outcome alone, add `record:False`.",
                        character.name,
                        character.owner_name,
                    ).offering(Fix("Show the outcome", {"record": False}))
            hit = partial(struck, ars.hit)
            await request.answer(await self.changed(request, hit, title=f"{damage:,} damage"))
            return

        outcome = partial(struck, ars.hit_outcome)
        report = await one_or_each(f"{damage:,} damage to each", request.creatures, outcome)
        note, runs = _ONLY_SAVED if record else "Not recorded.", []
        if record and not saved and (namesakes := await self._numbered(request)):
            note = "Nothing was recorded. Did you mean one that is saved?"
            corrections = [Corrections(target.text or "", namesakes)]
            runs = commands_correcting(interaction, corrections, once=True)
        await request.answer(Screen(replace(report, notes=[note]), *run_buttons(runs)))

    async def _numbered(self, request: Request) -> list[str]:
        """Names the saved Wolf 1, Wolf 2 and so on, where a plain Wolf was named."""
        stem = request.creature.name or ""
        _, characters, _ = await self.store.lookups.suggest(request.viewer.caller, stem)
        numbered = re.compile(rf"{re.escape(name_key(stem))} \d+")
        names = [
            character.name
            for character in characters
            if numbered.fullmatch(name_key(character.name))
            and request.viewer.may_change(character)
            and (request.responder.private or not character.hidden)
        ]
        return sorted(set(names), key=natural_order)[:_MOST_OFFERED]

    @group.command(
        extras=example("levels:1", before=["/ars hit target:Rutger damage:10"], job="fight")
    )
    @reporting
    async def heal(
        self,
        interaction: Interaction,
        who: SeveralChangeable | None = None,
        part: WoundedPart | None = None,
        levels: int | None = None,
    ) -> None:
        """Take wounds off a character.

        Args:
            part: Only this part. Default: any wound, the whole body's first
            levels: How many body levels come back. Default: all
        """
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        # Of several, the unhurt are passed over.
        wounded = [saved for saved in request.characters if wounds_of(saved.creature)]
        await self.change(request, lambda creature: ars.heal(creature, part, levels), *wounded)
