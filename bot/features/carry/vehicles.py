"""Finds the saved vehicles that saved animals draw."""

from collections.abc import Collection, Iterable

from bot.interactions.request import Request
from bot.store.access import Character
from bot.store.lookups import Lookups
from rules import limits
from rules.core.common_traits import FOLLOWS
from rules.core.creature import Creature
from rules.inventory.weighing import with_vehicles
from rules.loads.load import LoadEntry, is_animal


async def vehicles_behind(
    lookups: Lookups, request: Request, bearers: Iterable[Character], loaded: Collection[int] = ()
) -> list[Character]:
    """Finds the vehicles that follow the animals among the bearers, apart from the `loaded`.

    They count in the answer, so a hidden one makes it private.
    """
    animals = {bearer.id for bearer in bearers if is_animal(bearer.creature)}
    leaders = await lookups.leaders(request.viewer) if animals else {}
    ids = [id for id, leader in leaders.items() if leader in animals and id not in loaded]
    followers = await lookups.with_ids(request.viewer, ids[: limits.TARGETS]) if ids else []
    vehicles = [saved for saved in followers if LoadEntry(saved.creature).is_vehicle]
    request.show_also(*vehicles)
    return vehicles


def drawn_by(id: int, vehicles: Iterable[Character]) -> list[Creature]:
    return [vehicle.creature for vehicle in vehicles if FOLLOWS.of(vehicle.creature) == id]


def drawing(id: int, creature: Creature, vehicles: Iterable[Character]) -> Creature:
    """Gives the creature of that id with its own among the vehicles in its gear, for weighing."""
    return with_vehicles(creature, drawn_by(id, vehicles))
