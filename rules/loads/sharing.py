"""Shares one load among several bearers so that they stay as fast as they can."""

from collections.abc import Sequence
from fractions import Fraction

from rules.core.load_rules import CarryLimits
from rules.core.rulings import Ruling

SHARED_LOAD = Ruling(
    "shared-load",
    "Carrying a load together",
    "Its weight can be shared in any proportion. The slowest bearer is kept as fast as possible, "
    "and then as few as possible slow down to that speed.",
    "Two can carry a body or a chest between them, with the stronger at the heavy end.",
)


def share(bearers: Sequence[CarryLimits], load: Fraction) -> list[Fraction] | None:
    """Says what each bearer takes, or None if the load is more than they can carry."""
    present = [(bearer.speed_limit_with(), bearer.load.value) for bearer in bearers]
    shares = [stage.limit.value - own if stage else Fraction(0) for stage, own in present]
    if load <= (free := sum(shares)):
        return [room * load / free if free else room for room in shares]
    speeds = {stage.walking for bearer in bearers for stage in bearer.speed_limits}
    for speed in sorted((speed for speed in speeds if speed is not None), reverse=True):
        gains = [bearer.room_at(speed) - shares[at] for at, bearer in enumerate(bearers)]
        for at in sorted(range(len(gains)), key=gains.__getitem__, reverse=True):
            shares[at] += max(min(gains[at], load - sum(shares)), Fraction(0))
        if sum(shares) == load:
            return shares
    return None
