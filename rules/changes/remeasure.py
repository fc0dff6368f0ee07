"""Applies measurements that are typed over a creature, and what follows from them."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import cbrt

from rules.bestiary.identify import entry_of, known_shape
from rules.bestiary.tails import Typed, less_the_tail
from rules.core.common_traits import KNOWN_RACE, RACE, ROLLED
from rules.core.creature import FOLLOWING, LENGTHS, Body, Creature, Working, within_limits
from rules.core.ruleset import Ruleset
from rules.core.shapes import SHAPE, Shape
from rules.core.typical import HIGHEST_SHOULDER, PER_SHOULDER, typical_of, working_of
from rules.text.names import loose_key
from rules.text.phrase import Phrase
from rules.text.refusal import Refusal
from rules.units import Estimate, is_estimate, weight

# A weight that a game's own size gave stands until a typed size would move it by more than this.
_LEEWAY = 3


def dimension_meant(creature: Creature, dimension: str, typed: Typed) -> str:
    """Names the measurement that the one typed under `dimension` stands for.

    People say "height" for a shoulder height, or for whatever figure their kind is listed by.
    """
    if dimension == "height" and typed["height"].at_shoulder and "shoulder" not in typed:
        return "shoulder"
    body, typical = creature.body, typical_of(creature)
    if dimension != "height" or body.height is not None:
        return dimension
    estimate = "shoulder" if "shoulder" in body.estimated else dimension
    shape = _own_shape(creature)
    if shape and body[shape.measure] and _loosened(creature).estimated:
        estimate = shape.measure
    own = typical.dimension if typical else estimate
    return dimension if own in typed else own


def with_a_height(creature: Creature) -> Creature:
    """Adds an estimate of its full height, so that a typed one is taken for just that."""
    shape = _own_shape(creature)
    if creature.body.height or not (shape and creature.body[shape.measure]):
        return creature
    body = _in_proportion(_loosened(creature), "height", shape.measure, shape)
    return replace(creature, body=body)


def _own_shape(creature: Creature) -> Shape | None:
    """Finds the shape whose proportions it keeps. A person or a species has other rules."""
    other_rules = typical_of(creature) or KNOWN_RACE.find(RACE.of(creature) or "")
    return None if other_rules and not SHAPE.of(creature) else known_shape(creature)


def _loosened(creature: Creature) -> Body:
    """Returns its body. While that is still its entry's, even sourced figures are estimates."""
    body, entry = creature.body, entry_of(creature)
    if entry is None or not entry.matches(body) or ROLLED.of(creature):
        return body
    # A human may happen to have an entry's very figures.
    if entry.people == "human" and not body.estimated and creature.name != entry.name:
        return body
    return replace(body, estimated=frozenset(body.dimensions))


def remeasured(
    creature: Creature, given: Typed, held: Collection[str], ruleset: Ruleset
) -> Creature:
    """Sets the typed measurements all at once. `held` names estimates from a game's own size."""
    given = less_the_tail(creature, given)
    typed = {dimension_meant(creature, name, given): value for name, value in given.items()}
    Body.measuring(typed).checked()
    if typed.keys() == {"weight"} and (entry := entry_of(creature)) and entry.people:
        # Nobody grows taller by eating.
        return replace(creature, body=creature.body.with_measurement("weight", typed["weight"]))
    if any(creature.body[name] != size.value for name, size in typed.items()):
        creature = replace(creature, body=_loosened(creature))
    typical, before, shape = typical_of(creature), creature.body, _own_shape(creature)
    main = typical.measured_by(creature) if typical else before.main_dimension
    added = typed.keys() - before.dimensions
    if typical and main and main not in typed and typical.dimension in added:
        # It was saved with its kind's figure under another label.
        size = before.measurement(main)
        before = before.with_measurement(main, None).with_measurement(typical.dimension, size)
        main = typical.dimension

    body = before
    for name, value in typed.items():
        body = body.with_measurement(name, value)
    body = _reconciled(_with_lengths_following(before, body, typed, held, shape), typed, shape)
    if main and "weight" not in typed and (old := before[main]) and (new := body[main]):
        growth = new / old
        within_leeway = "weight" in held and 1 / _LEEWAY <= growth**3 <= _LEEWAY
        if growth != 1 and not within_leeway and _weight_follows(creature, ruleset):
            body = _with_weight_following(creature, before, body, main, growth)
    guessed = {name for name, given in typed.items() if is_estimate(given.value)}
    return replace(creature, body=replace(body, estimated=body.estimated | guessed))


def _with_lengths_following(
    before: Body, body: Body, typed: Typed, held: Collection[str], shape: Shape | None
) -> Body:
    had = [name for name in LENGTHS if before[name]]
    estimates = [name for name in had if name in body.estimated]
    changed = [name for name in had if name in typed]
    added = [name for name in LENGTHS if name in typed and name not in had]
    if added and had == estimates == ["height"] and not shape:
        # That estimate took the body to be upright.
        return body.with_measurement("height", None)

    for name in estimates:
        old = before.measurement(name)
        if changed or ("weight" in typed and before.weight and had == estimates):
            source = changed[0] if changed else "weight"
            was = before.measurement(source)
            factor = typed[source].value / was.value
            if factor == 1 or name in held:
                continue
            template = "{} × {} / {}" if changed else "{} × the cube root of ({} / {})"
            value = old.value * (factor if changed else Fraction(cbrt(factor)))
            formula = Phrase(template, old, typed[source], was)
            body = _estimating(body, name, value, formula, working_of(before, name))
        elif added and had == estimates:
            body = _in_proportion(body, name, added[0], shape)
    return body


def _reconciled(body: Body, typed: Typed, shape: Shape | None) -> Body:
    """Changes what was not typed, where a shoulder is too high for the rest of the body."""
    for name, most in HIGHEST_SHOULDER.items():
        if not (body.shoulder and (other := body[name]) and body.shoulder > most * other):
            continue
        if name in typed and "shoulder" not in typed:
            body = _in_proportion(body, "shoulder", name, shape)
        elif "shoulder" in typed and name not in typed:
            body = _in_proportion(body, name, "shoulder", shape)
    return body


def _in_proportion(body: Body, name: str, source: str, shape: Shape | None) -> Body:
    proportion = shape.proportion if shape else PER_SHOULDER.__getitem__
    ratio = proportion(name) / proportion(source)
    formula = Phrase("{} × {}", f"{float(ratio):.3g}" if shape else ratio, body.worded(source))
    return _estimating(body, name, ratio * body.measurement(source).value, formula, Working())


def _estimating(body: Body, name: str, value: Fraction, formula: Phrase, earlier: Working) -> Body:
    # Rounded, so that a stored fraction stays short however often it is edited.
    body = body.with_value(name, Estimate(within_limits(name, Fraction(f"{float(value):.9g}"))))
    steps = [*earlier.steps, Phrase("{} = {}", formula, body.worded(name))]
    return body.explained(name, Working(steps, [*earlier.rulings, FOLLOWING]))


def _weight_follows(creature: Creature, ruleset: Ruleset) -> bool:
    """Tells whether its weight follows its size. One typed or rolled for a person does not."""
    body = creature.body
    if body.weight is None or "weight" in body.estimated:
        return body.weight is not None
    if typical := typical_of(creature):
        return typical.explains_weight(creature)
    # An animal may have been saved with its example's weight and other estimates of its size.
    guessed = body.estimated == {"shoulder"} and body.dimensions == ["shoulder", "weight"]
    listed = _listed_bodies(creature, ruleset)
    return any(source == body or (guessed and source.weight == body.weight) for source in listed)


def _listed_bodies(creature: Creature, ruleset: Ruleset) -> Iterator[Body]:
    """Yields the built-in bodies that it may have been made from, by its name and race."""
    race = RACE.of(creature) or ""
    # A person may happen to have an example's very figures.
    key = "" if KNOWN_RACE.find(race) else loose_key(race)
    for catalogue in ruleset.catalogues.values():
        names = [name for loose, name in catalogue.names().items() if key and key in loose]
        for name in filter(None, (creature.name, *names)):
            with suppress(Refusal):
                if listed := catalogue.find(name):
                    yield listed.body


def _with_weight_following(
    creature: Creature, before: Body, body: Body, main: str, growth: Fraction
) -> Body:
    typical, old = typical_of(creature), before.measurement("weight")
    sizes = body.measurement(main), before.measurement(main)
    value = old.value * growth ** (typical.weight_power if typical else 3)
    if typical is None or typical.weight_power == 3:
        formula = Phrase("{} × ({} / {})³", old, *sizes)
        return _estimating(body, "weight", value, formula, working_of(before, "weight"))
    # A game's own formula gives no mere estimate.
    step = Phrase("{} × {} / {} = {}", old, *sizes, weight(within_limits("weight", value)))
    working = Working([step], [typical.weight_ruling])
    return body.with_value("weight", value).explained("weight", working)
