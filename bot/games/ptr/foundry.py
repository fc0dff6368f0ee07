"""Reads a Pokémon or a trainer that Foundry VTT's ptr2e system exported."""

from typing import Any

from bot.importing.foundry import changes_of, foundry_format, items_of
from bot.importing.sheets import Draft, Json, at, number, text
from rules.core.common_traits import RACE, SEX
from rules.core.creature import Creature
from rules.core.ruleset import Ruleset
from rules.ptr.hp import DAMAGE, EV, IV, LEVEL, NATURE, gauge
from rules.ptr.sizes import COLUMNS, WEIGHT_SHIFT
from rules.ptr.species import SPECIES, Species, find_species, names
from rules.text.names import loose_key

_DIMENSIONS = {column: dimension for dimension, column in COLUMNS.items()}
_EXPERIENCE = "system.advancement.experience.current"


def _read(actor: Json, ruleset: Ruleset) -> Draft:
    draft, system = Draft(actor.get("name"), ruleset), actor["system"]
    _read_body(draft, actor)
    draft.put(SEX.key, "neither" if system.get("gender") == "genderless" else system.get("gender"))
    # The stored level is only a default. A level takes its cube in experience.
    experience = number(at(actor, _EXPERIENCE), 0)
    draft.put(LEVEL.key, max(sum(n**3 <= experience for n in range(1, LEVEL.highest + 1)), 1))
    for trait, path in ((IV, "attributes.hp.ivs"), (EV, "attributes.hp.evs"), (NATURE, "nature")):
        draft.put(trait.key, at(system, path))
    if (left := number(at(system, "health.value"), None)) is not None:
        # The stored maximum may be stale, so it only tells whether the actor is hurt at all.
        most, ours = number(at(system, "health.max"), 0), gauge(draft.creature, ruleset.rulings)
        lost = (ours.full if ours else most) - max(left, 0) if left < max(most, 1) else 0
        draft.put(DAMAGE.key, int(max(lost, 0)))
    shift = sum(
        number(change.value, 0)
        for ability in items_of(actor, "ability")
        if at(ability, "system.free") or at(ability, "system.slot") is not None
        for change in changes_of(ability, transferred=True)
        if change.key == "system.modifiers.weightClass"
    )
    draft.put(WEIGHT_SHIFT.key, shift or None)
    draft.add_unweighed(
        (item.get("name"), at(item, "system.quantity"), carried != "stowed")
        for item in items_of(actor)
        if (carried := at(item, "system.equipped.carryType")) not in (None, "dropped")
    )
    if number(system.get("money"), 0):
        draft.left_out.append("money, which is not in coins")
    return draft


def _read_body(draft: Draft, actor: Json) -> None:
    # Early versions keep the species on the actor, and later ones as an item.
    kind = next(iter(items_of(actor, "species")), {"system": at(actor, "system.species")})
    species = _species_of(kind)
    column = text(at(kind, "system.size.type"))
    dimension = _DIMENSIONS.get(column, "height")
    usual: dict[str, Any] = {}
    if species:
        draft.creature = Creature(draft.creature.name, traits={SPECIES.key: species})
        usual = {"height": species.height, "weight": species.weight}
        if dimension == species.column or not column:
            dimension = species.dimension
    else:
        name = text(kind.get("name") or at(kind, "system.slug"))
        is_human = actor["type"] == "humanoid" and loose_key(name) in ("", "humanoid")
        draft.put(RACE.key, "human" if is_human else name)
    for key, field, unit in ((dimension, "height", "m"), ("weight", "weight", "kg")):
        figures = at(actor, f"system.details.size.{field}"), at(kind, f"system.size.{field}")
        # A figure of 0 stands for the species' own.
        if figure := next(filter(None, (number(n, 0) for n in (*figures, usual.get(field)))), 0):
            draft.put(key, f"{figure:.6f} {unit}")


def _species_of(kind: Json) -> Species | None:
    """Find the form that is named, or else its species."""
    slug, form = text(at(kind, "system.slug")), text(at(kind, "system.form"))
    for spelling in (f"{slug} {form}", slug, text(kind.get("name")), slug.rpartition("-")[0]):
        if loose_key(spelling) in names():
            return find_species(spelling)
    return None


FOUNDRY_PTR2E = foundry_format(
    "ptr2e", _read, ("pokemon", "humanoid"), lambda actor: at(actor, _EXPERIENCE) is not None, 1
)
