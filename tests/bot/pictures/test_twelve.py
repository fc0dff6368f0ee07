from bot.replies.lines import at_a_glance
from rules import Units, describe
from rules.games import EVERY_GAME
from rules.queries.compare import compare


def test_twelve_are_all_on_the_first_screen():
    creatures = [describe(f"{metres} m {metres * 40} kg") for metres in range(1, 13)]
    worded, _ = at_a_glance(compare(creatures, EVERY_GAME), Units.METRIC)
    lines = [line for block in worded.blocks for line in block.lines]
    assert len(lines) == 11 and "12 m tall" in lines[-1]
