import pytest

from rules.core.dice import Dice, Roll
from rules.games import EVERY_GAME
from rules.rolls.one import perform


@pytest.fixture
def scripted(monkeypatch):
    """Carries out a roll whose dice show the given faces, as `{trait: (sides, faces)}`."""
    real = Dice.roll

    def carry(kind, options, script, rulings=None):
        left = {trait: list(faces) for trait, (_, faces) in script.items()}

        def roll(dice, trait, sides):
            if trait not in script:
                return real(dice, trait, sides)
            assert sides == script[trait][0]
            return left[trait].pop(0)

        monkeypatch.setattr(Dice, "roll", roll)
        rolled = perform(Roll(kind, "scripted", options, rulings or {}), EVERY_GAME)
        assert not any(left.values())
        return rolled.report

    return carry
