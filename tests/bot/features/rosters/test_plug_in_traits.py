from dataclasses import replace

import pytest

from bot.features.rosters.export import Export
from bot.importing.uploads import ImportChoices, Uploads
from bot.store.access import Character
from rules import odnd
from rules.core.ruleset import Ruleset
from rules.core.trait import Choice, Words
from rules.text.phrase import Units

TRAITS = [Choice("mice-size", "Size", ("wee", "stout")), Words("mice-team", "Team")]
MICE = replace(odnd.SYSTEM, key="mice", name="Mice", traits=TRAITS)


@pytest.mark.parametrize("ending", ["csv", "xlsx", "json"])
def test_traits_whose_labels_are_taken_survive_an_export(ending, tmp_path):
    ruleset = Ruleset([odnd.SYSTEM, MICE])
    sheet = {"height": "2", "size": 12, "mice-size": "wee", "mice-team": "Red"}
    pip = Character(1, 1, "Owner", "Pip", "Guard", False, False, sheet, ruleset)
    export = Export(tmp_path, ruleset, ending, Units.METRIC, ())
    export.add([pip])
    export.finish_part()
    [part] = export.parts
    upload = Uploads(ruleset, {}).parse(f"a.{ending}", part.read_bytes())
    [entry] = ImportChoices("", "a").read(ruleset, upload).roster.entries
    assert (entry.sheet, entry.group) == (sheet, "Guard")
