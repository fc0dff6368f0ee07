"""Finds the bearers that are no creature: what a game lists, and limits such as `holds 500lb`."""

import re
from collections.abc import Sequence

from rules.bestiary.catalogue import BESTIARY
from rules.core.creature import Creature
from rules.core.load_rules import Holder
from rules.core.ruleset import Ruleset
from rules.inventory.known_items import known_items
from rules.loads.holders import HOLDS, holder_named, holders_at
from rules.reading.resolver import COUNTS, Source
from rules.reading.scanner import Entry, is_a_list
from rules.text.names import loose_key, quoted
from rules.text.plurals import name_forms
from rules.text.refusal import Fix, Refusal
from rules.units import parse_weight

_LIMIT = re.compile(
    r"(?:([^,;]+?) )??(?:that )?(?:holds|lifts|carries|bears) (?:up to )?(\d.*)", re.I
)
_BEFORE_AN_AID = re.compile(r"(?:^|,? )(?:with|using) ", re.IGNORECASE)


def _listed(text: str, ruleset: Ruleset) -> Sequence[Holder]:
    forms = () if "," in text else name_forms(re.sub(r"(?i)^(?:my|our) | spell$", "", text))
    return next(filter(None, (holder_named(form, ruleset) for form in forms)), ())


def holder_source(ruleset: Ruleset) -> Source[tuple[Creature, str | None]]:
    def find(entry: Entry) -> tuple[Creature, str | None] | None:
        if (limit := _LIMIT.fullmatch(entry.words)) and not is_a_list(entry.words):
            most = ruleset.at_its_coin(parse_weight(limit[2]))
            name = limit[1] or f"something that holds {most.typed}"
            return Creature(name, traits={HOLDS: most.value}), None
        forms = _listed(entry.words, ruleset)
        # A container that only a list of items has, such as a small sack, holds what is listed.
        item = None if forms else known_items(ruleset).find(entry.words)
        if item and item.interior and item.interior.most and not BESTIARY.find(entry.words):
            return Creature(item.name, traits={HOLDS: item.interior.most}), None
        return (Creature(forms[0].name), None) if forms else None

    return Source(find, COUNTS)


def without_aid(text: str, ruleset: Ruleset) -> tuple[str, Holder | None]:
    """Parts such as `1000lb, with block and tackle` into what is left and the aid to lifting."""
    for link in _BEFORE_AN_AID.finditer(text):
        if (forms := _listed(text[link.end() :], ruleset)) and forms[0].lift_times:
            return text[: link.start()], forms[0]
    return text, None


def suggest_holders(text: str, ruleset: Ruleset) -> list[str]:
    key, tables = loose_key(text), (table.items() for _, table in holders_at(ruleset))
    found = (forms[0].name for table in tables for name, forms in table if name.startswith(key))
    return list(dict.fromkeys(found)) if len(key) > 1 else []


def only_a_holder(text: str, ruleset: Ruleset) -> Refusal | None:
    """Points to /carry, if what was taken for a creature is a holder."""
    if not (_listed(text, ruleset) or _LIMIT.fullmatch(text)):
        return None
    problem = "{} is no creature, but it bears a load. Ask `/carry who:{} load:dwarf`."
    fix = Fix("What it takes", {"who": text}, "carry")
    return Refusal(problem, quoted(text), text).offering(fix)
