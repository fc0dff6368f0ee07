"""Options that name a body part, a skill or a specialty."""

from collections.abc import Callable, Iterable
from typing import Any

import discord
from discord.app_commands import Transform, Transformer

from bot.options.choices import Choices, plain
from bot.options.creatures import named_creature
from bot.options.values import Suggested
from bot.runtime.client import Client
from rules.ars.parts import part_named, suggest_parts
from rules.ars.skills import Skill, training_of
from rules.text.names import name_key


class FromSkills(Transformer[Client]):
    """Suggests names from the skills of the character that the option `owner` means."""

    def __init__(self, owner: str, names: Callable[[Skill], Iterable[str]], *always: str) -> None:
        self._owner = owner
        self._names = names
        self._always = always

    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: discord.Interaction[Client], value: Any, /
    ) -> Choices:
        creature = await named_creature(interaction, self._owner)
        skills = training_of(creature).skills if creature else {}
        chosen = skills.get(name_key(interaction.namespace.skill or ""))
        names = [
            name for one in ([chosen] if chosen else skills.values()) for name in self._names(one)
        ]
        typed = name_key(str(value))
        return plain(
            one for one in dict.fromkeys([*self._always, *names]) if typed in name_key(one)
        )


_PART = Suggested(str, suggest_parts)
_SKILL = FromSkills("who", lambda skill: [skill.name])
_SPECIALTY = FromSkills("who", lambda skill: skill.specialty_names)
_WEAPON_SKILL = FromSkills("attacker", lambda skill: [skill.name])
_AIMING = FromSkills(
    "attacker", lambda skill: filter(part_named, skill.specialty_names), "yes", "no"
)

BodyPart = Transform[str, _PART]
SkillName = Transform[str, _SKILL]
SpecialtyName = Transform[str, _SPECIALTY]
WeaponSkill = Transform[str, _WEAPON_SKILL]
AimingSpecialty = Transform[str, _AIMING]

WHOSE = "A saved character or an @member. Default: your active character"
