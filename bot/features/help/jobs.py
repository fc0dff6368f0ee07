"""Lists what people come to do, and the shared commands for each. A game's cog adds its own."""

from collections.abc import Sequence
from typing import NamedTuple


class Topic(NamedTuple):
    title: str
    # About 20 characters, to fit on one line beside its button.
    summary: str
    button: str
    # The commands that do the job, which its page describes, and those only in its menu.
    leading: Sequence[str]
    others: Sequence[str] = ()


JOBS = {
    "character": Topic(
        "Bring my character",
        "Import, type or roll",
        "Character",
        ["character import", "character new"],
        ["roll body", "character show", "character edit", "character resize", "character picture"],
    ),
    "carry": Topic(
        "Can we carry it?",
        "Loads, treasure and gear",
        "Carry",
        ["carry", "loot"],
        ["gear add", "gear move", "gear give", "gear list"],
    ),
    "obstacle": Topic("Who gets past?", "Tunnel, ledge, bridge", "Obstacle", ["obstacle"]),
    "fight": Topic(
        "Run a fight",
        "Every foe on one board",
        "Fight",
        ["encounter new", "encounter show"],
        ["encounter add", "encounter end", "party"],
    ),
    "size": Topic(
        "Size things up",
        "One body, or several to scale",
        "Size",
        ["size", "compare"],
        ["bestiary", "convert"],
    ),
    "table": Topic(
        "Rules and settings",
        "Tables, games and units",
        "Rules",
        ["rules", "config systems"],
        ["config show", "config units", "config ruling", "campaign new", "homebrew add"],
    ),
}
