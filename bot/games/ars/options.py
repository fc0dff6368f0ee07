"""Defines the options that name a skill, a specialty or a body part."""

from contextlib import suppress
from functools import partial

from discord import Interaction
from discord.app_commands import Transform

from bot.options.choices import Choices, containing, plain
from bot.options.creatures import named_creatures
from bot.options.values import Completed, ruleset_here
from bot.runtime.client import Client
from rules.ars.anatomy import PARTS, anatomy_of, part_named, suggest_parts
from rules.ars.skills.training import Skill, training_of
from rules.ars.wounds import parts_of
from rules.reading.creatures import look_up
from rules.text.names import name_key
from rules.text.refusal import Refusal


async def _skills(interaction: Interaction[Client], owner: str) -> list[Skill]:
    """Lists the skills of whoever the option `owner` means, or only the one that was chosen."""
    owners = await named_creatures(interaction, owner)
    skills = training_of(owners[0]).skills if owners else {}
    chosen = skills.get(name_key(interaction.namespace.skill or ""))
    return [chosen] if chosen else list(skills.values())


async def _skill_names(interaction: Interaction[Client], text: str, owner: str) -> Choices:
    return plain(containing(text, (skill.name for skill in await _skills(interaction, owner))))


async def _specialties(interaction: Interaction[Client], text: str) -> Choices:
    names = (name for skill in await _skills(interaction, "who") for name in skill.specialty_names)
    return plain(containing(text, names))


async def _aiming_specialties(interaction: Interaction[Client], text: str) -> Choices:
    skills = await _skills(interaction, "attacker")
    parts = [name for skill in skills for name in skill.specialty_names if part_named(name)]
    return plain(containing(text, ["yes", "no", *parts]))


async def _parts(interaction: Interaction[Client], text: str, owner: str) -> Choices:
    """Suggests the parts of whoever the option `owner` names, and else every part."""
    typed = getattr(interaction.namespace, owner)
    # A target is never the active character by default, as whoever is healed is.
    creatures = await named_creatures(interaction, owner) if typed or owner == "who" else []
    if typed and not creatures:
        with suppress(Refusal):
            if found := look_up(typed, await ruleset_here(interaction)):
                creatures = [found[0]]
    if not creatures:
        return plain(suggest_parts(text, PARTS.values()))
    parts = {name: part for creature in creatures for name, part in parts_of(creature).items()}
    return plain(suggest_parts(text, parts.values(), map(anatomy_of, creatures)))


SkillName = Transform[str, Completed(partial(_skill_names, owner="who"))]
WeaponSkill = Transform[str, Completed(partial(_skill_names, owner="attacker"))]
SpecialtyName = Transform[str, Completed(_specialties)]
AimingSpecialty = Transform[str, Completed(_aiming_specialties)]
BodyPart = Transform[str, Completed(partial(_parts, owner="target"))]
WoundedPart = Transform[str, Completed(partial(_parts, owner="who"))]
