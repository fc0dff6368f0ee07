"""A game that lives only here shows everywhere, with one line to register it."""

import itertools
import re
from dataclasses import replace
from pathlib import Path

import pytest

from bot.console.session import local_discord
from bot.games import GAMES
from bot.settings import Settings
from rules.core.ruleset import Ruleset
from rules.core.trait import Number
from rules.games import SYSTEMS
from tests.harness import Harness
from tests.toy.game import SYSTEM, Burrows

ROOT = Path(__file__).parents[2]
_servers = itertools.count(1)


@pytest.fixture(scope="module")
async def with_burrows(new_database):
    settings = Settings(database_url=new_database())
    async with local_discord(settings, (*GAMES, Burrows), stand_in=Harness) as discord:
        yield discord


@pytest.fixture
async def gm(with_burrows):
    gm = with_burrows.player(server_id=next(_servers))
    await gm.types("/character new name:Ada height:170cm weight:61kg")
    yield gm
    assert with_burrows.violations == []


async def test_it_answers_beside_the_other_games(gm):
    assert (await gm.types("/size who:grumkin"))["Tunnel"] == "3"
    assert (await gm.types("/size system:burrows"))["Tunnel"] == "7"
    assert (await gm.types("/party"))["Burrows"] == "Tunnel 7"
    assert "Can follow" in await gm.types("/compare first:grumkin")
    assert (await gm.types("/dig"))["Tunnel"] == "7"
    await gm.types("/help")
    await gm.presses("All commands")
    assert "/dig" in await gm.presses("Next")
    assert "two figures" in await gm.types("/rules topic:tunnel widths")


async def test_a_gm_sets_its_toggle_and_switches_it_off(gm):
    await gm.types("/config ruling name:burrows-step value:five")
    assert (await gm.types("/dig"))["Tunnel"] == "13"
    assert (await gm.types("/config show"))["burrows-step"] == "five"
    await gm.types("/config systems play:basis")
    assert "Tunnel" not in await gm.types("/size")
    assert "does not play Burrows" in await gm.types("/dig")


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("/size who:grum", "Grumkin · Digger"),
        ("/size system:bur", "Burrows"),
        ("/character edit name:Ada field:size", "Burrows Size"),
        ("/config ruling name:burr", "burrows-step: Tunnel widths"),
        ("/rules topic:tunnel", "Burrows ruling: Tunnel widths"),
    ],
)
async def test_its_names_are_suggested(gm, line, label):
    assert label in [choice.name for choice in await gm.completes(line)]


@pytest.mark.parametrize("ending", ["csv", "xlsx", "json"])
async def test_its_size_and_another_games_stay_apart(with_burrows, gm, tmp_path, ending):
    await gm.types("/character edit name:Ada field:Burrows Size value:42")
    await gm.types("/character edit name:Ada field:Size value:9")
    file = tmp_path / f"ada.{ending}"
    file.write_bytes((await gm.types(f"/character export format:{ending}")).files[0].data)

    elsewhere = with_burrows.player(server_id=next(_servers))
    await elsewhere.types(f"/character import file:{file}")
    await elsewhere.presses("Import")
    sheet = await elsewhere.types("/character show name:Ada")
    assert sheet["Tunnel"] == "42" and sheet.section("OD&D")["Size"] == "9"


def test_a_game_cannot_take_anothers_key():
    greedy = replace(SYSTEM, traits=[Number("size", "Size", 1, 99)])
    with pytest.raises(ValueError, match="use burrows-size"):
        assert Ruleset([*SYSTEMS, greedy]).traits


def test_the_manual_shows_this_game_as_it_is():
    manual = (ROOT / "docs" / "development.md").read_text(encoding="utf-8")
    [shown] = re.findall(r"```python\n(SIZE = .*?)```", manual, re.DOTALL)
    assert (ROOT / "tests" / "toy" / "game.py").read_text(encoding="utf-8").endswith(shown)
