"""What a sheet was made from, from which its report is made, then and on a later press."""

from collections.abc import Mapping
from typing import Any

from bot.replies.question import Question
from bot.store.access import Character
from rules.core.creature import Creature
from rules.core.finding import Finding, Report
from rules.core.ruleset import Ruleset
from rules.core.sheet_data import from_data
from rules.queries.sheet import sheet_report

KIND = "sheet"


def sheet_question(character: Character, leader: Character | None, ruleset: Ruleset) -> Question:
    labels = {
        "Follows": leader and leader.name,
        "Group": character.group,
        "Hidden": "yes" if character.hidden else None,
    }
    facts = {label: value for label, value in labels.items() if value}
    data = {"name": character.name, "sheet": character.sheet, "facts": facts}
    return Question(KIND, data, ruleset)


def sheet_as_asked(creature: Creature, asked: Mapping[str, Any], ruleset: Ruleset) -> Report:
    return sheet_report(creature, ruleset, [Finding(*fact) for fact in asked["facts"].items()])


def report_again(asked: Mapping[str, Any], ruleset: Ruleset) -> Report:
    return sheet_as_asked(from_data(asked["name"], asked["sheet"], ruleset), asked, ruleset)
