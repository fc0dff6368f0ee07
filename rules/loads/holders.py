"""Answers /carry for a bearer that is no creature, such as a chest, a boat or a spell."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.bestiary.catalogue import BESTIARY
from rules.bestiary.identify import entry_of, is_thing, shape_of
from rules.core.common_traits import CAPACITY
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.load_rules import Findings, Holder, LoadRules
from rules.core.ruleset import Ruleset
from rules.inventory.gear import Item
from rules.inventory.weighing import scales_at, weigh_gear
from rules.loads.carry_limits import NO_MARGIN
from rules.loads.load import Load, LoadEntry
from rules.text.names import loose_key
from rules.text.phrase import Phrase, Strong, Text, joined
from rules.units import FOOT, show_number, weight
from rules.units.estimate import is_marginal

# The trait of a bearer that is nothing but a typed limit, in kilograms. It is never stored.
HOLDS = "holds"
# In kilograms a cubic metre. Nothing that is carried takes less room than solid gold.
_FLESH, _GOLD = 1000, 19300
# The tables round their volumes, and a gallon must still fill a gallon jug.
_BRIMFUL = Fraction(101, 100)
# A container is taken to be at most this many times as long as a cube of its volume.
_LONGEST_SIDE = 2
_LONG_SHAPES, _COILED = {"pole", "ladder", "sword", "bow"}, {"Rope", "Chain", "Whip"}


def holders_at(ruleset: Ruleset) -> Iterator[tuple[LoadRules, Mapping[str, Sequence[Holder]]]]:
    """Yields each game's holders by name, whether or not the game is in play."""
    games = (game.loads for game in ruleset.installed if game.loads)
    return ((rules, rules.holders(ruleset.rulings)) for rules in games)


def holder_named(name: str, ruleset: Ruleset) -> Sequence[Holder]:
    return next(filter(None, (table.get(loose_key(name)) for _, table in holders_at(ruleset))), ())


def as_holder(bearer: Creature, ruleset: Ruleset, games: Mapping[str, LoadRules]) -> list[Holder]:
    """Lists a bearer's forms if it is a holder. A load is weighed as the asked `games` weigh it."""
    name, entry, capacity = bearer.name or "", entry_of(bearer), CAPACITY.of(bearer)
    scales = {game: rules.scales for game, rules in games.items()} or {"": scales_at(ruleset)}
    if most := bearer.traits.get(HOLDS):
        return [Holder(name, own, most, form=game) for game, own in scales.items()]
    if entry and is_thing(bearer):
        forms = holder_named(name, ruleset) or holder_named(entry.name, ruleset)
    else:
        forms = () if entry or bearer.body.dimensions else holder_named(name, ruleset)
    if forms and forms[0].scales not in scales.values():
        forms = [replace(form, scales=next(iter(scales.values()))) for form in forms]
    if isinstance(capacity, Fraction):
        forms = [replace(form, source="") if form.most != capacity else form for form in forms]
        return [replace(form, most=capacity, drawn=False, notes=()) for form in forms]
    times = capacity.times if capacity else 1
    return [replace(form, most=form.most and form.most * times) for form in forms]


def holder_report(
    who: Text, forms: Sequence[Holder], load: Load, alike: Sequence[Creature] = ()
) -> Report:
    """Says what each form takes. `alike` are the holders themselves, with what is in them."""
    title = Phrase("Can {} take {}?", who, load.name) if load else Phrase("What {} takes", who)
    title = joined(filter(None, [title, forms[0].source]), " · ")
    has_a_corpse = any(e.is_body and e.dead for e in load) and any(form.takes for form in forms)
    # Where creatures and objects have limits of their own, each part of a load goes by its own.
    by_kind: dict[str, list[LoadEntry]] = {}
    for entry in load:
        kind = "creatures" if entry.is_body and not entry.dead else "objects"
        by_kind.setdefault(kind, []).append(entry)
    offered = {form.takes for form in forms}
    is_refused = "" not in offered and not by_kind.keys() <= offered
    forms = [form for form in forms if not load or form.takes in ("", *by_kind)] or forms[:1]
    answers = []
    for form in forms:
        own = by_kind[form.takes] if form.takes and load and not is_refused else load
        form = replace(_times(form, len(alike) or 1), takes="" if forms[1:] else form.takes)
        inside = [part for holder in alike for part in weigh_gear(holder, form.scales)]
        answers.append(_answer(form, own, inside, is_refused))
    findings = answers[0]
    if len({(str(answer[0]), *(found.value for found in answer)) for answer in answers}) > 1:
        findings = list(map(_on_one_line, forms, answers))
        loads = {found.value: found for a in answers for found in a if found.label == "Load"}
        findings += loads.values() if len(loads) == 1 else ()
    notes = list(dict.fromkeys(note for form in forms for note in form.notes))
    notes += ["A corpse is an object."] * has_a_corpse
    return Report(title, [Section(None, findings, notes)], load.remarks)


def _times(holder: Holder, number: int) -> Holder:
    """Gives the limits of so many of it together."""
    limits = "most", "volume", "liquid", "places", "full_speed"
    scaled = {name: limit * number for name in limits if (limit := getattr(holder, name))}
    counts = [(count * number, kind) for count, kind in holder.counts]
    return replace(holder, counts=counts, **scaled)


def _on_one_line(form: Holder, answer: Findings) -> Finding[Any]:
    lead, label = answer[0], form.form or form.takes
    spare = [Phrase("{} to spare", f.text) for f in answer[1:] if f.label == "To spare"]
    steps = [line for found in answer[1:] for line in (found.line, *found.steps)]
    text = joined([lead.text or "", *spare])
    return replace(lead, label=label[0].upper() + label[1:], text=text, steps=steps)


def _volume_of(entry: LoadEntry) -> Fraction:
    """Gives the cubic metres of a body, a measured thing or a liquid, and 0 for anything else."""
    if isinstance(what := entry.what, Item):
        return what.liquid * entry.pieces
    if not isinstance(what, Creature):
        return Fraction(0)
    if not is_thing(what):
        return Fraction(what.body.weight or 0) * entry.number / _FLESH
    shape = shape_of(what)
    side = float(what.body[shape.measure] or 0) * float(shape.body_share)
    return Fraction(shape.cubic_metres * side**3) * entry.number


def _rigid_length(body: object) -> Fraction:
    """Gives the metres of a long thing that cannot be coiled, and 0 for anything else."""
    if not (isinstance(body, Creature) and is_thing(body)):
        return Fraction(0)
    shape, known = shape_of(body), entry_of(body)
    is_rigid = shape.name in _LONG_SHAPES and not (known and known.name in _COILED)
    return Fraction(body.body[shape.measure] or 0) * is_rigid


def _cubic_feet(volume: Fraction) -> str:
    feet = Fraction(float(volume / FOOT**3))
    return f"{show_number(feet, 1 if feet >= 1 else 3)} cu ft"


def _worded_limits(holder: Holder) -> Text:
    most, (fast, slow) = holder.most and holder.scales.worded(holder.most), holder.speeds
    if holder.full_speed:
        most = Phrase("{} {}, or {} {}", holder.scales.worded(holder.full_speed), fast, most, slow)
    limits = [
        most,
        holder.volume and _cubic_feet(holder.volume),
        *(f"{count} × {kind}" for count, kind in holder.counts),
        holder.places and ("one at a time" if holder.places == 1 else f"{holder.places} places"),
        holder.largest and f"{holder.largest} or smaller",
        holder.proviso and f"if {holder.proviso}",
        holder.takes and f"{holder.takes} only",
    ]
    return joined([limit for limit in limits if limit] or ["no limit is printed"], ", ")


def _answer(
    holder: Holder, entries: Sequence[LoadEntry], inside: Findings, is_wrong_kind: bool
) -> Findings:
    """Checks a load against each limit. The verdict leads, or else the limits if there is none."""
    scales, most, volume = holder.scales, holder.most, holder.volume
    faults: list[Text] = [f"it takes only {holder.takes}"] if is_wrong_kind else []
    provisos = [holder.proviso] * bool(holder.proviso)
    # `measured` is the weight of all that has a known volume, which is `bulk`.
    parts, seated, measured, bulk = [*inside], 0, Fraction(0), Fraction(0)
    for entry in entries:
        what, is_a_body = entry.what, entry.is_body
        body = BESTIARY.find(what.name) if isinstance(what, Item) else what
        size = holder.places_taken(body) if isinstance(body, Creature) else None
        is_sized = is_a_body or not (holder.places > 1 or holder.has_hold)
        if is_a_body and size and size.value and holder.places:
            seated += entry.number * (size.value if holder.places > 1 else 1)
            if most is None or holder.has_hold:
                continue  # its weight does not count, and may be unknown
        elif size and is_sized and not (size.value or holder.has_hold):
            faults.append(Phrase("{} is {}, over {}", entry.name, size.text, holder.largest))
        elif not size and is_sized and holder.largest and not volume:
            provisos.append(f"it is {holder.largest} or smaller")
        if volume and (long := _rigid_length(body)) ** 3 > volume * _LONGEST_SIDE**3:
            about = f"about {show_number(long / FOOT, 0)} ft long"
            if long**3 > volume * (2 * _LONGEST_SIDE) ** 3:
                faults.append(Phrase("{} is {}", entry.name, about))
            else:
                provisos.append(f"what is {about} may stick out")
        parts.append(part := entry.weighed(scales))
        if room := _volume_of(entry):
            measured, bulk = measured + part.value, bulk + room
            volume = holder.liquid if isinstance(what, Item) and holder.liquid else volume
        is_solid = isinstance(what, Item | Creature)
        if is_solid and 0 < holder.piece < part.value / max(entry.pieces, 1):
            faults.append(Phrase("one piece may weigh only {}", scales.worded(holder.piece)))
    total = scales.total("Load", parts)
    spare = None if most is None else most - total.value
    if spare is not None and spare < 0:
        faults.append(Phrase("{} too much", weight(-spare, exact=True)))
    bulk += (total.value - measured) / _GOLD
    if volume and bulk > volume * _BRIMFUL:
        least = "about" if measured else "at least"
        faults.append(f"it fills {least} {_cubic_feet(bulk)} of {_cubic_feet(volume)}")
    elif volume and most is None and measured < total.value and not provisos:
        provisos.append(f"it fits in {_cubic_feet(volume)}")
    if seated > holder.places:
        faults.append(f"that needs {seated} places, and it has {holder.places}")
    items = [(e.what.name.lower(), e.pieces) for e in entries if isinstance(e.what, Item)]
    rooms: list[Text] = []
    counted = 0
    for count, kind in holder.counts:
        endings = tuple(kind.split("/"))
        if taken := sum(n for name, n in items if name.rstrip("s").endswith(endings)):
            faults += [f"{taken - count} × {kind} too many"] * (taken > count)
            rooms.append(f"{count - taken} × {kind}")
            counted += taken
    all_counted = len(items) == len(entries) and counted == sum(n for _, n in items)

    text: Text = Strong("yes")
    if faults:
        text = Phrase("{}, {}", Strong("no"), joined(faults, "; "))
    elif provisos:
        text = Phrase("{}, if {}", text, " and ".join(dict.fromkeys(provisos)))
    elif holder.full_speed:
        is_slowed = total.value > holder.full_speed
        text = Phrase("{}, {}", text, holder.speeds[is_slowed])
        spare = spare if is_slowed else holder.full_speed - total.value
    elif not (most or volume or seated or all_counted or (holder.largest and holder.places < 2)):
        text = "the rules give no limit for that"
    if spare is not None and not counted:
        rooms.append(NO_MARGIN if is_marginal(spare) else scales.worded(spare))
    if volume and measured:
        rooms.append(f"about {_cubic_feet(max(volume - bulk, Fraction(0)))}")
    if seated and holder.places > 1:
        free = holder.places - seated
        rooms.append(f"{free or 'no'} place{'s' * (free != 1)}")
    findings: Findings = []
    if entries:
        findings.append(Finding("Carry", not faults, text, rulings=holder.rulings))
    if rooms and not faults and (entries or inside):
        findings.append(Finding("To spare", spare, joined(rooms)))
    findings += [total] if parts else []
    return [*findings, Finding("Limit", most, _worded_limits(holder), holder.steps, holder.rulings)]
