"""/ars."""

from collections.abc import Callable

from discord import Interaction, app_commands

from bot.games.ars.options import AimingSpecialty, BodyPart, SkillName, SpecialtyName, WeaponSkill
from bot.interactions.cog import Aim, Cog, example
from bot.options.creatures import ACTIVE_CHARACTER, Changeable, Saved, Who
from bot.options.display import reporting
from bot.options.references import Reference
from bot.options.values import Name
from rules import ars
from rules.ars.parts import WHOLE_BODY, Attack
from rules.ars.spending import Purchase
from rules.core.creature import Creature
from rules.core.update import Update
from rules.text.phrase import Phrase
from rules.text.refusal import Fix, Refusal

_A_SKILL = "/ars skill add skill:Brawl score:3"
_WHOSE = "A saved character or an @member. Default: your active character"


class Ars(Cog):
    system = ars.SYSTEM
    group = app_commands.Group(name="ars", description="Ars Magica house rules")
    skills = app_commands.Group(name="skill", description="Skills and experience", parent=group)

    async def _change(
        self, interaction: Interaction, who: Reference | None, rule: Callable[[Creature], Update]
    ) -> None:
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        await self.change(request, rule)

    @group.command(extras=example("target:bear part:head", aim=Aim.FIGHT, runs=True))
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
            part: Where it is aimed, such as head or left arm
            attack: Default: melee
            attacker: The saved character whose skill is used. Default: yours
            skill: The attacker's weapon skill, whose specialties then count
            specialty: Whether the part is a specialty: yes, no, or the part that it is in
        """
        request = await self.request(
            interaction, target, *([attacker] if attacker or skill else [])
        )
        used = ars.find_skill(request.creatures[1], skill) if skill else None
        aiming = request.creatures[1] if attacker or skill else None
        report = ars.called_shot(
            request.creature,
            part,
            attack,
            request.rulings,
            skill=used,
            specialty=specialty,
            attacker=aiming,
        )
        if attacker and not skill and not specialty and attack == "melee":
            report.notes = [Phrase("Name a `skill` to count the attacker's specialties.")]
        await request.answer(report)

    @group.command(extras=example("target:Rutger damage:12 soak:4 part:left arm", aim=Aim.FIGHT))
    @reporting
    async def hit(
        self,
        interaction: Interaction,
        target: Who,
        damage: int,
        soak: int = 0,
        part: BodyPart = WHOLE_BODY.name,
        attack: Attack = "melee",
        record: bool = True,
    ) -> None:
        """What a hit does. On a saved character, the wound is recorded.

        Args:
            damage: The damage before soak, 0 or more
            soak: The target's soak there. Default: 0
            part: Where it lands, such as head or left arm. Default: the whole body
            attack: Default: melee. A missile in the eye can kill
            record: False shows the outcome and changes nothing
        """
        request = await self.request(interaction, target)
        saved = request.subjects[0].character
        if not saved or not record:
            report = ars.hit_outcome(request.creature, damage, soak, part, attack)
            report.notes = [
                "Not recorded." if saved else "Not recorded: only a saved character keeps wounds."
            ]
            await request.answer(report)
        elif request.viewer.may_change(saved):
            await self.change(request, lambda one: ars.hit(one, damage, soak, part, attack))
        else:
            raise Refusal(
                "{} belongs to {}, and only its owner or a GM may record a hit. For the outcome "
                "alone, add `record:False`.",
                saved.name,
                saved.owner_name,
            ).offering(Fix("Show the outcome", {"record": False}))

    @group.command(
        extras=example("levels:1", before=["/ars hit target:Rutger damage:10"], aim=Aim.FIGHT)
    )
    @app_commands.describe(who=_WHOSE)
    @reporting
    async def heal(
        self,
        interaction: Interaction,
        who: Changeable | None = None,
        part: BodyPart | None = None,
        levels: int | None = None,
    ) -> None:
        """Take wounds off a character.

        Args:
            part: Only this part. Default: any wound, the whole body's first
            levels: How many body levels come back. Default: all
        """
        await self._change(interaction, who, lambda one: ars.heal(one, part, levels))

    @skills.command(
        extras=example("skill:Craft Armour score:5 specialty:ring armour", aim=Aim.CHARACTER)
    )
    @app_commands.describe(who=_WHOSE)
    @reporting
    async def add(
        self,
        interaction: Interaction,
        skill: Name,
        score: int | None = None,
        specialty: Name | None = None,
        magical: bool = False,
        who: Changeable | None = None,
    ) -> None:
        """Enter a skill, at no cost in experience.

        Args:
            skill: Its name, such as Single Weapon
            score: From 0 to 5, or higher if it is magical. Default: 0
            specialty: Its own specialty, such as head. Picked once, now or later
            magical: A magical skill has no cap
        """
        await self._change(
            interaction, who, lambda one: ars.add_skill(one, skill, score, specialty, magical)
        )

    @skills.command(extras=example("skill:Brawl specialty:throat", before=[_A_SKILL]))
    @app_commands.describe(who=_WHOSE)
    @reporting
    async def pick(
        self,
        interaction: Interaction,
        skill: SkillName,
        specialty: SpecialtyName,
        who: Changeable | None = None,
    ) -> None:
        """Pick a skill's own specialty. Only a GM can change it afterwards.

        Args:
            skill: One of the character's skills
            specialty: Such as ring armour, or a body part for a weapon skill
        """
        await self._change(interaction, who, lambda one: ars.pick_specialty(one, skill, specialty))

    @skills.command(extras=example("experience:11"))
    @app_commands.describe(who=_WHOSE)
    @reporting
    async def award(
        self, interaction: Interaction, experience: int, who: Changeable | None = None
    ) -> None:
        """Give a character experience to spend.

        Args:
            experience: How many points
        """
        await self._change(interaction, who, lambda one: ars.award_experience(one, experience))

    @skills.command(
        extras=example("skill:Brawl", before=[_A_SKILL, "/ars skill award experience:4"])
    )
    @app_commands.describe(who=_WHOSE)
    @reporting
    async def spend(
        self,
        interaction: Interaction,
        skill: SkillName,
        on: Purchase | None = None,
        specialty: SpecialtyName | None = None,
        within: SpecialtyName | None = None,
        who: Changeable | None = None,
    ) -> None:
        """Spend experience on a skill's next score, its mastery or a specialty.

        Args:
            skill: One of the character's skills
            on: What to buy. Default: the specialty if you name one, else the score
            specialty: The specialty to raise or start. Default: the skill's own
            within: For a narrower specialty, the one that it narrows, if several are at 10
        """
        await self._change(
            interaction, who, lambda one: ars.spend_experience(one, skill, on, specialty, within)
        )

    @skills.command(extras=example("skill:Brawl", before=[_A_SKILL]))
    @app_commands.describe(who=_WHOSE)
    @reporting
    async def remove(
        self, interaction: Interaction, skill: SkillName, who: Changeable | None = None
    ) -> None:
        """Remove a skill. No experience comes back.

        Args:
            skill: One of the character's skills
        """
        await self._change(interaction, who, lambda one: ars.remove_skill(one, skill))

    @skills.command(extras=example())
    @app_commands.describe(who=_WHOSE)
    @reporting
    async def show(self, interaction: Interaction, who: Saved | None = None) -> None:
        """A character's skills, specialties and unspent experience."""
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        await request.answer(ars.show_skills(request.creature))
