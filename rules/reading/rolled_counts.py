"""Rolls the counts that a list gives as dice, as in "1d4+1 goblins" or "2d6x100 gp"."""

import re

from rules.core.dice import Dice

DICE = re.compile(
    r"([1-9]\d?)?d(100|20|12|10|[23468])(?: ?([-+] ?\d{1,3}))?"
    # "d20 1oz" is a thing and its weight.
    r"(?: ?[x×*] ?(\d{1,3},\d{3}|[1-9]\d{0,5}))?(?= [^\W\d]|[gscep]p\b| \S+ .*[^\W\d]{3})",
    re.IGNORECASE,
)


class Throws:
    """Rolls the counts of one list. Each is rolled once, however often the list is read."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._totals: dict[tuple[int, str], tuple[int, int]] = {}

    def count(self, place: int, typed: str) -> int:
        """Gives the count of the entry at that place. It is at least 1, whatever is taken off."""
        if (place, typed) not in self._totals:
            parts = DICE.findall(f"{typed} x")[0]
            count, sides, bonus, times = (re.sub("[ ,]", "", part) for part in parts)
            faces = self._dice.several("counts", int(count or 1), int(sides))
            rolled, multiplier = sum(faces) + int(bonus or 0), int(times or 1)
            self._totals[place, typed] = rolled * multiplier, max(1, rolled) * multiplier
        return self._totals[place, typed][1]

    @property
    def told(self) -> str:
        """Says what was thrown in a sentence, which is empty if nothing was."""
        throws = "; ".join(
            f"{rolled:,} on {re.sub('[x*]', '×', typed.lower())}"
            + f", which counts as {count:,}, the least" * (rolled != count)
            for (_, typed), (rolled, count) in self._totals.items()
        )
        return throws and f"Rolled {throws}."
