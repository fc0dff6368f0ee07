"""Reads limits.csv, the containers, vehicles, spells and magic items that bear a load."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial

from rules.core.creature import Creature
from rules.core.equipment import split_cell
from rules.core.finding import Finding
from rules.core.load_rules import Holder
from rules.core.rulings import Rulings
from rules.core.tables import read_table
from rules.srd5.figures import GAME
from rules.srd5.gear import SCALES, interior_of, size_or_medium
from rules.srd5.rulings import EDITION, HOLDERS, edition_of
from rules.srd5.sizes import BY_NAME, MEDIUM
from rules.text.names import loose_key
from rules.units import FOOT, POUND

_GALLON = 231 * (FOOT / 12) ** 3


def holders(rulings: Rulings) -> Mapping[str, Sequence[Holder]]:
    """Maps every name, as a loose key, to the rows that it stands for in the edition in play."""
    return _holders(edition_of(rulings))


@cache
def _holders(edition: str) -> dict[str, Sequence[Holder]]:
    table, found = read_table(__file__, "limits.csv"), dict[str, Sequence[Holder]]()
    for name in dict.fromkeys(row["name"] for row in table):
        rows = [row for row in table if row["name"] == name]
        own = [row for row in rows if row["edition"] in ("", edition)]
        forms = [_holder(row, edition) for row in own or rows]
        for called in name, *(other for row in rows for other in split_cell(row["also_called"])):
            found[loose_key(called)] = forms
            for holder in (holder for holder in forms if holder.form):
                one = [replace(holder, name=f"{name} ({holder.form})", form="")]
                for form in holder.form, holder.form.removesuffix(" ft"):
                    found[loose_key(called + form)] = found[loose_key(form + called)] = one
    return found


def _holder(row: dict[str, str], edition: str) -> Holder:
    interior, rulings = interior_of(row), {EDITION.key: edition}
    notes = []
    if row["edition"] not in ("", edition):
        notes.append(f"SRD {edition} lacks it, so this is by SRD {row['edition']}.")
    if source := row["limit_from"]:
        notes.append(f"SRD {edition} prints no weight for it, so the limit is from {source}.")
    return Holder(
        row["name"],
        SCALES,
        interior.most,
        interior.volume,
        Fraction(row["liquid_gallons"] or 0) * _GALLON,
        source=f"{GAME} (SRD {row['edition'] or edition})",
        form=row["form"],
        takes=row["takes"],
        drawn=interior.drawn,
        piece=Fraction(row["piece_lb"] or 0) * POUND,
        largest=row["size_limit"],
        places=int(row["places"] or 0),
        places_taken=partial(_places_taken, row["size_limit"], rulings),
        has_hold=row["kind"] == "vehicle",
        counts=[(int(n), kind) for n, kind in (c.split(" ", 1) for c in split_cell(row["counts"]))],
        full_speed=Fraction(row["full_speed_lb"] or 0) * POUND,
        speeds=(row["speed"], row["slow_speed"]),
        lift_times=int(row["lift_times"] or 0),
        proviso=row["proviso"],
        notes=notes + [row["note"]] * bool(row["note"]),
        rulings=[EDITION.under(rulings), HOLDERS],
    )


def _places_taken(largest: str, rulings: Rulings, creature: Creature) -> Finding[int]:
    size = size_or_medium(creature, rulings)
    fits = not largest or size.value.step <= BY_NAME[largest].step
    squares = max(int(size.value.space / MEDIUM.space), 1) ** 2 if largest else 1
    return Finding("Size", squares * fits, f"{size.about}{size.value}", size.steps, size.rulings)
