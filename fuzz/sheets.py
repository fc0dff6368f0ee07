"""Other tools' character sheets, damaged in their values or in their bytes."""

import json
from functools import partial
from math import nan
from pathlib import Path
from random import Random
from typing import Any

from bot.games.ars.cog import Ars
from bot.games.ptr.cog import Ptr
from bot.games.srd5.cog import Srd5
from bot.importing.pathfinder import FOUNDRY_PF2E, PATHBUILDER
from bot.importing.uploads import ImportChoices, Uploads
from fuzz.cases import Case, unless_refused
from fuzz.mutation import damaged, damaged_file
from rules.core.sheet_data import from_data
from rules.games import EVERY_GAME
from rules.queries.size import sheet_report

_SEEDS = Path(__file__).with_name("seeds")
_FORMATS = [known for cog in (Ars, Ptr, Srd5) for known in cog.sheet_formats]
READER = Uploads(EVERY_GAME, dict.fromkeys([*_FORMATS, FOUNDRY_PF2E, PATHBUILDER]))
_ODD: list[Any] = [None, True, 0, -1, 0.5, 1e308, 1e-300, 10**400, nan, "", "x", "\ud800", [], {}]


def seed(name: str) -> Any:
    return json.loads((_SEEDS / f"{name}.json").read_text("utf-8"))


def _places(holder: Any) -> list[tuple[Any, Any]]:
    """Lists every value, at any depth, as its holder and its key."""
    keys = holder if isinstance(holder, dict) else range(len(holder))
    inner = [holder[key] for key in keys if isinstance(holder[key], dict | list)]
    return [(holder, key) for key in keys] + [place for each in inner for place in _places(each)]


def sheet(chance: Random) -> Case:
    document = seed(chance.choice(sorted(path.stem for path in _SEEDS.glob("*.json"))))
    if chance.random() < 0.15:
        return partial(is_read_or_refused, damaged_file(chance, json.dumps(document).encode()))
    places = _places(document)
    values = [json.dumps(holder[key]) for holder, key in places]
    for holder, key in chance.sample(places, chance.choice((1, 1, 2, 5))):
        old = holder[key]
        holder[key] = chance.choice(
            (
                chance.choice(_ODD),
                json.loads(chance.choice(values)),
                old * 200 if isinstance(old, list) else damaged(chance, str(old)),
            )
        )
        if isinstance(holder, dict) and chance.random() < 0.2:
            del holder[key]
    return partial(is_read_or_refused, json.dumps(document).encode())


def is_read_or_refused(data: bytes) -> None:
    if upload := unless_refused(READER.parse, "sheet.json", data):
        held = json.loads(json.dumps(upload))  # as it is stored
        proposal = unless_refused(ImportChoices("1", "sheet.json").read, EVERY_GAME, held)
        for entry in proposal.roster.entries if proposal else ():
            sheet_report(from_data(entry.name, entry.sheet, EVERY_GAME), EVERY_GAME)
