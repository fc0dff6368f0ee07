import pytest

from rules import Refusal
from rules.obstacles.reading import obstacles_like, read_obstacle
from rules.units import FOOT


@pytest.mark.parametrize(
    ("text", "kind", "feet"),
    [
        ("2ft tunnel", "opening", (2, 2, 0)),
        ("5ft high 3ft wide", "opening", (3, 5, 0)),
        ("width 3ft height 5ft", "opening", (3, 5, 0)),
        ("7 by 3.5 ft door", "opening", (3.5, 7, 0)),
        ("5ft corridor", "opening", (5, 10, 0)),
        ("a ten foot wall", "height", (0, 10, 0)),
        ("10ft gap between rooftops", "gap", (10, 0, 0)),
        ("10ft jump from the balcony", "gap", (10, 0, 0)),
        ("bars 6 inches apart", "opening", (0.5, 7, 0)),
        ("6in arrow slit", "opening", (0.5, 4, 0)),
        ("10-foot pit", "gap", (10, 0, 0)),
        ("10ft deep pit", "height", (0, 10, 0)),
        ("river 30ft wide 4ft deep", "water", (0, 0, 4)),
        ("flooded tunnel 91.44cm deep", "water", (0, 0, 3)),
    ],
)
def test_an_obstacle_is_read(text, kind, feet):
    found = read_obstacle(text)
    sides = (found.width, found.height, found.depth)
    assert (found.kind, tuple((side or 0) / FOOT for side in sides)) == (kind, feet)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("10ft", "which kind"),
        ("400lb", "which kind"),
        ("thin ice", "limit"),
        ("15 pit", "no unit"),
        ("3 by 7 door", "no unit"),
    ],
)
def test_every_answer_offered_to_a_question_is_an_obstacle(text, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        read_obstacle(text)
    assert read_obstacle(refused.value.corrections[0].meant[0])


@pytest.mark.parametrize(
    ("what", "who", "answers"),
    [
        ("2ft tunnel", "halfling, human, ogre", ["Halfling, Human: crawls", "Ogre: too big"]),
        ("10ft ledge", "petrified eagle, eagle", ["Gets past: Eagle", "eagle: must be carried"]),
        ("4ft ford", "dead horse, dead eagle", ["Dead horse, Dead eagle: must be carried"]),
        ("door", "hill giant, dead ogre", ["giant: crawls sideways", "ogre: can be dragged"]),
        ("door", "enlarged petrified dwarf", ["dwarf: fits"]),
        ("10ft ledge", "elf", ["Elf: must jump"]),
        ("30ft cliff", "elf", ["Elf: falls short"]),
        ("2ft hole", "statue of a dwarf", ["dwarf: fits"]),
        ("door", "horse", ["Horse: walks", "difficult terrain"]),
        ("6in hole", "cat, gray ooze, wolf", ["Gets past: Cat, Gray ooze"]),
        ("4ft ford", "halfling, gnome, dwarf, shark", ["Gets past: Dwarf, Shark", "must swim"]),
        ("15ft chasm", "ogre, eagle, human", ["19 ft running", "flies", "needs a Strength"]),
    ],
)
async def test_a_body_settles_it(player, what, who, answers):
    reply = await player.types(f"/obstacle what:{what} who:{who} units:imperial")
    assert [answer for answer in answers if answer not in reply] == []


@pytest.mark.parametrize(
    ("body", "what", "answer"),
    [
        ("height:3ft strength:10", "10ft ledge", "falls short · 7 ft"),
        ("height:6ft strength:16", "15ft ledge", "reaches · 15 ft, running"),
        ("strength:15", "15ft chasm", "jumps · 15 ft running"),
        ("strength:14", "15ft chasm", "falls short · 14 ft"),
        ("weight:90lb", "100lb pressure plate", "sets it off"),
        ("weight:89lb", "100lb pressure plate", "crosses"),
        ("weight:90lb", "100lb bridge", "crosses"),
        ("weight:94lb", "100lb bridge", "must drop · 4 lb"),
        ("weight:101lb", "100lb bridge", "too heavy"),
        ("height:6ft", "100lb bridge", "needs a weight"),
    ],
)
async def test_the_party_is_asked_about_with_its_gear(player, body, what, answer):
    await player.types(f"/character new name:Ada {body}")
    await player.types("/gear add item:idol 10lb")
    assert f"Ada: {answer}" in await player.types(f"/obstacle what:{what} units:imperial")


async def test_the_2014_rules_keep_half_a_foot_of_reach(gm):
    await gm.types("/config ruling name:5e-edition value:5.1")
    await gm.types("/character new name:Ada height:3ft strength:10")
    assert "falls short · 7.5 ft" in await gm.types("/obstacle what:10ft ledge")


async def test_a_name_that_cannot_be_drawn_is_given_its_number(player):
    await player.types("/character new name:李明 height:6ft")
    assert "Figure 2 is 李明" in await player.types("/obstacle what:door who:elf, 李明")


def test_a_name_is_completed_after_its_figure():
    assert "15ft chasm" in obstacles_like("15ft ch")
    assert "4ft ford" in obstacles_like("4ft")[:10]


async def test_a_bridge_says_how_many_may_cross_together(player):
    reply = await player.types("/obstacle what:400lb rope bridge who:50lb, 150lb, 200lb, 200lb")
    assert "Gets past: everyone" in reply and "any 2 of those, or the lightest 3" in reply
    assert "both of those" in await player.types("/obstacle what:400lb bridge who:50lb, 150lb")


async def test_comparing_with_an_obstacle_offers_it(player):
    await player.types("/compare first:ogre second:2ft tunnel")
    assert "Ogre: too big" in await player.presses("Who gets past?")


async def test_those_who_share_a_row_keep_their_own_figures(player):
    await player.types("/obstacle what:door who:human, dwarf")
    why = await player.presses("Why?")
    assert "Human: Shape: man" in why and "Dwarf: Shape: stocky" in why
