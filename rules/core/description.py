"""Words a character's looks, as one would describe them at the table."""

import re
from typing import Any

from rules.core import look_traits as looks
from rules.core.common_traits import ROLLED
from rules.core.creature import Creature
from rules.core.finding import Finding, Report, Section
from rules.core.system import showing
from rules.core.trait import Words
from rules.core.update import Update
from rules.text.phrase import Phrase

# Results that do not read well before their noun. Those that nobody would remark on are left out.
_WORDING = {
    (looks.BEARD, "Yes"): "a beard",
    (looks.BEARD, "No"): "",
    (looks.SKIN, "Normal"): "",
    (looks.SKIN, "East Asian"): "East Asian complexion",
    (looks.VOICE, "Medium"): "",
    (looks.HANDEDNESS, "Right"): "",
    (looks.HANDEDNESS, "Left"): "left-handed",
    (looks.HANDEDNESS, "Ambidextrous"): "ambidextrous",
    (looks.EXPRESSION, "Neutral"): "",
    (looks.FEATURES, "Nothing unusual"): "",
}
_SEED = re.compile(r"Seed (.*?)(?: \(chosen by the user\))?(?:; Re(?:rolled|played) .*)?")
_HAIRSTYLE = re.compile(
    r"\b(?:braid|plait|(?:pony|pig)tail|bun|topknot|curl|ringlet|(?:dread)?lock|cornrow|mane|mop"
    r"|bob|afro|mohawk|tonsure|(?:buzz|crew)?cut|wig|head|fur|coat|bald)s?\b"
)
_JOINING = re.compile(r"\b(?:with|in|at|on|to|as|like|of|is|are)\b")


def _before(value: str, noun: str) -> str:
    """Joins a look to its noun: "red hair", "hair black with grey streaks" or "long red braid"."""
    words = value.lower().split()
    said = value[0].lower() + value[1:] if len(words) > 2 else value.lower()
    if noun in words or (noun == "hair" and _HAIRSTYLE.search(said)):
        return said
    follows = len(words) > 3 or (len(words) == 3 and _JOINING.search(said))
    return f"{noun} {said}" if follows else f"{said} {noun}"


def _worded(look: Words, creature: Creature) -> str:
    if not (value := look.of(creature)):
        return ""
    if (look, value) in _WORDING:
        return _WORDING[look, value]
    if look is looks.FEATURES:
        return value[0].lower() + value[1:].rstrip(".")
    return _before(value.rstrip(".") or value, look.label.lower())


def _hair(creature: Creature) -> str:
    colour, length = _worded(looks.HAIR, creature), looks.HAIR_LENGTH.of(creature)
    if not length or length.lower() in colour.split():
        return colour
    if length.lower() == "bald":
        return "bald"
    return _before("mid-length" if length == "Medium" else length, colour or "hair")


def description(creature: Creature) -> str:
    """Writes a sentence on the face and one on the manner, as far as either is known."""
    face = [_worded(looks.EYES, creature), _hair(creature)]
    face += [_worded(look, creature) for look in (looks.BEARD, looks.SKIN, looks.FEATURES)]
    manner = [_worded(look, creature) for look in (looks.EXPRESSION, looks.VOICE, looks.HANDEDNESS)]
    sentences = (", ".join(filter(None, parts)) for parts in (face, manner))
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences if sentence)


def show_looks(creature: Creature) -> list[Finding[Any]]:
    """Gives the description, with each look as a minor finding behind it."""
    each = list(showing(*looks.LOOKS)(creature, {}))
    if not (described := description(creature)):
        return each
    return [Finding("Looks", described), *(look.as_minor() for look in each)]


def rolled_seed(creature: Creature) -> str | None:
    """Reads the seed from the record of how the creature was rolled."""
    match = _SEED.fullmatch(ROLLED.of(creature) or "")
    return match[1] if match else None


def with_looks(creature: Creature, rolled: Creature) -> Update:
    """Takes on every look of the rolled creature, and drops those that it lacks."""
    for look in looks.LOOKS:
        creature = look.put(creature, look.of(rolled))
    creature = looks.LOOKS_SEED.put(creature, rolled_seed(rolled))
    title = Phrase("New looks for {}", creature.name)
    report = Report(title, [Section(None, show_looks(creature))])
    return Update(creature, "Rolled new looks", report)
