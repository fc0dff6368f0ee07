import json
from importlib.metadata import version

import pytest

from scripts.freeze_release import RELEASES
from scripts.surface import surface


@pytest.fixture
def then(release):
    return json.loads((release / "surface.json").read_text(encoding="utf-8"))


@pytest.fixture
def now(discord):
    return surface(discord.commands, list(discord.bot.actions))


def test_this_version_is_frozen():
    assert (RELEASES / version("stature")).is_dir(), "run `python -m scripts.freeze_release`"


@pytest.mark.parametrize("kind", ["commands", "buttons", "fields", "settings", "flags", "rules"])
async def test_no_name_has_gone(then, now, kind):
    assert then[kind] and set(then[kind]) - set(now[kind]) == set()


async def test_every_toggle_keeps_its_values(then, now):
    for key, values in then["toggles"].items():
        assert set(values) <= set(now["toggles"][key]), key


async def test_what_could_be_typed_still_can(then, now):
    for command, options in then["commands"].items():
        present = now["commands"][command]
        required = [name for name, option in present.items() if option.get("required")]
        assert all(options.get(name, {}).get("required") for name in required), command
        for name, old in options.items():
            new, where = present[name], f"/{command} {name}"
            assert new["type"] == old["type"], where
            if "choices" in new:
                assert set(old["choices"]) <= set(new["choices"]), where
            if "min_value" in new:
                assert new["min_value"] <= old["min_value"], where
            for most in {"max_value", "max_length"} & set(new):
                assert new[most] >= old[most], where


def split(parameters):
    """The names that may go by position, all the names, and those that a caller must give."""
    names = [one.rstrip("=") for one in parameters]
    stars = [at for at, name in enumerate(names) if name.startswith("*")]
    required = {one for one in parameters if not one.endswith("=") and not one.startswith("*")}
    return names[: stars[0]] if stars else names, set(names) - {"*"}, required


async def test_calls_to_the_library_still_fit(then, now):
    for name, parameters in then["rules"].items():
        old_order, old_names, old_required = split(parameters)
        order, names, required = split(now["rules"][name])
        assert order[: len(old_order)] == old_order, name
        assert old_names <= names and required <= old_required, name
