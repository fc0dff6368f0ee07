"""Every option reads a list in the same way, and loses no word of it."""

import re
from fractions import Fraction
from random import Random

import pytest

import rules
from rules.games import EVERY_GAME
from rules.reading.creatures import creature_sources
from rules.reading.items import read_items
from rules.reading.loads import load_sources
from rules.reading.resolver import resolve
from rules.reading.scanner import scan
from rules.text.refusal import Refusal
from rules.units import POUND

COUNTS = {
    1: ["{}", "a {}", "1 {}", "one {}"],
    2: ["2 {}", "two {}", "2x {}", "2 × {}", "{} x2", "{} (2)", "a pair of {}"],
    12: ["12 {}", "twelve {}", "a dozen {}", "{} ×12"],
    25: ["25 {}", "twenty-five {}", "twenty five {}"],
}
POUNDS = {
    Fraction(28): ["28lb", "28 lbs", "about 28 lb", "twenty-eight pounds", "2st", "448 oz"],
    Fraction(81, 2): ["40 1/2 lb", "40.5lb", "40½ lb", "40 lb 8 oz", "forty and a half pounds"],
}
SEPARATORS = [", ", "; ", " and ", ", and ", " & ", " + "]
# The bestiary has each of these, so that they are creatures as well as items.
NAMES = ["anvil", "barrel", "statue"]


def a_list(chance):
    """Writes a list, and gives the count and the weight in pounds that each entry has."""
    text, meant = "", []
    for _ in range(chance.randint(1, 4)):
        count, pounds = chance.choice([*COUNTS]), chance.choice([*POUNDS])
        name, weight = chance.choice(NAMES) + "s" * (count > 1), chance.choice(POUNDS[pounds])
        counted = chance.choice(COUNTS[count])
        forms = ["{0} {1}", "{0} ({1})", "{0} weighing {1}", "{0} {1} each"]
        if weight[0].isdigit() and count == 1:
            forms.append("{1} {0}")
        entry = counted.format(chance.choice(forms).format(name, weight))
        text += chance.choice(SEPARATORS) * bool(text) + entry
        meant.append((count, pounds))
    return text, meant


@pytest.mark.parametrize("seed", range(4))
def test_each_option_reads_the_same_entries(seed):
    chance = Random(seed)
    for text, meant in (a_list(chance) for _ in range(40)):
        gear = [parsed.item for parsed in read_items(text, EVERY_GAME)]
        assert [(item.quantity, item.each / POUND) for item in gear] == meant, text
        loads = resolve(scan(text), load_sources(EVERY_GAME))
        assert [(e.count or 1, item.each / POUND) for e, [item] in loads] == meant, text
        bodies = resolve(scan(text), creature_sources(EVERY_GAME))
        assert [(e.count or 1, c.body.weight / POUND) for e, (c, _) in bodies] == meant, text


def meanings(text, sources):
    """Lists what each entry means. A question about the stray word counts as an unknown entry."""
    try:
        return [found for _, found in resolve(scan(text), sources)]
    except Refusal as question:
        assert "zzyx" in str(question), text
        return [None]


@pytest.mark.parametrize("seed", range(4))
def test_no_word_is_lost(seed):
    """A word that is put anywhere in a list is in some entry's name, or the list is refused."""
    chance = Random(seed)
    for text, _ in (a_list(chance) for _ in range(40)):
        at = chance.choice([0, len(text), *(gap.start() for gap in re.finditer(" ", text))])
        text = f"{text[:at]} zzyx {text[at:]}"
        assert None in meanings(text, creature_sources(EVERY_GAME)), text
        loads = meanings(text, load_sources(EVERY_GAME))
        assert None in loads or "zzyx" in repr(loads).lower(), text
        try:
            items = [parsed.item for parsed in read_items(text, EVERY_GAME)]
        except Refusal:
            continue
        assert any("zzyx" in item.name.lower() for item in items), text


@pytest.fixture
async def crew(player, other):
    await player.types("/character new name:Ada height:170cm weight:60kg strength:12")
    await other.types("/character new name:Bo height:120cm weight:30kg strength:12")


async def test_a_run_of_saved_names_is_never_a_height(gm):
    await gm.types("/encounter new foes:2 Onix")
    reply = await gm.types("/ptr move move:Low Kick target:Onix 1-2")
    # Wild ones are rolled, and share a row if the move is as strong on both.
    assert "Onix 1–2" in reply or ("Onix 1:" in reply and "Onix 2:" in reply)
    refusal = await gm.types("/ptr move move:Heavy Slam target:Eevee attacker:Onix 1-2")
    assert "takes one" in refusal and {"Onix 1", "Onix 2"} <= set(refusal.buttons)


@pytest.mark.parametrize("line", ["/gear list who:party", "/ptr move move:Low Kick target:party"])
async def test_the_party_gets_a_line_each(crew, player, line):
    reply = await player.types(line)
    assert not reply.refused and reply["Ada"] and reply["Bo"]


async def test_an_ambiguous_weight_has_a_button_for_each_reading(crew, player):
    question = await player.types("/gear add item:rope, 4 1/2 lb jars units:imperial")
    assert {"4 x 1/2 lb jars", "jars 4 1/2 lb"} <= set(question.buttons)
    assert "×4" in (await player.presses("4 x 1/2 lb jars"))["Added"]


@pytest.mark.parametrize(
    "line",
    ["/gear add item:2d6 torches", "/size who:2d6 wolves", "/carry load:2d6 torches who:mule"],
)
async def test_dice_are_rolled_in_every_list(crew, player, line):
    reply = await player.types(line)
    assert f"×{re.search(r'Rolled ([0-9]+) on 2d6', reply.text)[1]}" in reply


async def test_counts_given_names_and_fields_go_together(gm):
    assert "Cultist 1–4" in await gm.types("/encounter new foes:4x Cultist = human")
    typed = await gm.types("/ptr hp who:Magikarp level:19")
    assert (await gm.types("/ptr hp who:Magikarp lv 19"))["HP"] == typed["HP"]


async def test_a_list_of_skills(crew, player):
    await player.types("/ars skill add skill:Brawl 3, Sword and Shield 2; Awareness")
    shown = await player.types("/ars skill show")
    assert [shown[name] for name in ("Brawl", "Sword and Shield", "Awareness")] == ["3", "2", "0"]


@pytest.mark.parametrize(
    ("line", "asked"),
    [
        ("/size who:10 ft cheese cube", '"cheese cube"'),
        ("/compare first:Ada second:2ft tunnel", "`tunnel = 2ft`"),
        ("/size who:3 foot soldiers", '"foot soldiers"'),
        ("/size who:ogre 3m in boots", "`ogre 3m`"),
        ("/size who:class 14 cat", "`cat` or `class 14`"),
        ("/size who:0 wolves", "1 or more"),
    ],
)
async def test_words_that_fit_nowhere_are_asked_about(crew, player, line, asked):
    reply = await player.types(line)
    assert reply.refused and asked in reply


async def test_a_size_from_a_game_that_is_off_is_named_as_the_cause(gm):
    await gm.types("/config systems play:odnd")
    assert 'brings a creature to "Size +2"' in await gm.types("/size who:Size +2 rat")


async def test_a_weighed_load_keeps_its_name(player):
    assert "Idol" in (await player.types("/carry load:idol 5lb who:mule")).title


def test_the_library_sizes_a_list():
    assert all(name in str(rules.size("wolf, ogre")) for name in ("2 creatures", "Wolf", "Ogre"))
    with pytest.raises(Refusal, match="several creatures"):
        rules.describe("wolf, ogre")


async def test_an_unknown_entry_is_not_swallowed_by_the_next_given_name(player):
    assert "Did you mean `Dwarf`" in await player.types("/size who:dwraf, Ela = elf")
