"""Defines /ars skill."""

import asyncio
from dataclasses import replace
from typing import ClassVar

from discord import Interaction, app_commands

from bot.games.ars.options import SkillName, SpecialtyName
from bot.interactions.cog import Cog, example
from bot.options.creatures import ACTIVE_CHARACTER, Changeable, SeveralChangeable, SeveralSaved
from bot.options.display import reporting
from bot.options.several import one_or_each
from bot.options.values import Name
from rules.ars.skills import learning
from rules.reading.skills import read_skills

_WHOSE = "A saved character or an @member. Default: your active character"
_A_SKILL = "/ars skill add skill:Brawl score:3"


class ArsSkills(Cog):
    group = app_commands.Group(name="ars", description="Ars Magica house rules")
    skills = app_commands.Group(name="skill", description="Skills and experience", parent=group)
    usual_options: ClassVar = {"who": _WHOSE, "skill": "One of the character's skills"}

    @skills.command(
        extras=example("skill:Craft Armour score:5 specialty:ring armour", job="character")
    )
    @reporting
    async def add(
        self,
        interaction: Interaction,
        skill: str,
        score: int | None = None,
        specialty: Name | None = None,
        magical: bool = False,
        who: Changeable | None = None,
    ) -> None:
        """Enter a skill, at no cost in experience.

        Args:
            skill: Its name, or a list with scores, such as Brawl 3, Awareness 2
            score: From 0 to 5, or higher if it is magical. Default: 0
            specialty: Its own specialty, such as head. Picked once, now or later
            magical: A magical skill has no cap
        """
        skills = await asyncio.to_thread(read_skills, skill, score)
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        await self.change(request, lambda own: learning.add_skills(own, skills, specialty, magical))

    @skills.command(extras=example("skill:Brawl specialty:throat", before=[_A_SKILL]))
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
            specialty: Such as ring armour, or a body part for a weapon skill
        """
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        await self.change(request, lambda own: learning.pick_specialty(own, skill, specialty))

    @skills.command(extras=example("experience:11"))
    @reporting
    async def award(
        self, interaction: Interaction, experience: int, who: SeveralChangeable | None = None
    ) -> None:
        """Give a character experience to spend.

        Args:
            experience: How many points
        """
        who = who and replace(who, followers=False)
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        await self.change(
            request, lambda own: learning.award_experience(own, experience, request.rulings)
        )

    @skills.command(
        extras=example("skill:Brawl", before=[_A_SKILL, "/ars skill award experience:4"])
    )
    @reporting
    async def spend(
        self,
        interaction: Interaction,
        skill: SkillName,
        on: learning.Purchase | None = None,
        specialty: SpecialtyName | None = None,
        within: SpecialtyName | None = None,
        who: Changeable | None = None,
    ) -> None:
        """Spend experience on a skill's next score, its mastery or a specialty.

        Args:
            on: What to buy. Default: the specialty if you name one, else the score
            specialty: The specialty to raise or start. Default: the skill's own
            within: For a narrower specialty, the one that it narrows, if several are at 10
        """
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        await self.change(
            request, lambda own: learning.spend_experience(own, skill, on, specialty, within)
        )

    @skills.command(extras=example("skill:Brawl", before=[_A_SKILL]))
    @reporting
    async def remove(
        self, interaction: Interaction, skill: SkillName, who: Changeable | None = None
    ) -> None:
        """Remove a skill. No experience comes back."""
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        await self.change(request, lambda own: learning.remove_skill(own, skill))

    @skills.command(extras=example())
    @reporting
    async def show(self, interaction: Interaction, who: SeveralSaved | None = None) -> None:
        """A character's skills, specialties and unspent experience."""
        request = await self.request(interaction, who or ACTIVE_CHARACTER)
        await request.answer(await one_or_each("Skills", request.creatures, learning.show_skills))
