"""Keeps one user's pictures, files and bulk rolls from crowding out everyone else's commands."""

from collections import deque
from math import ceil
from time import monotonic

from rules import limits
from rules.refusal import Refusal

_MINUTE = 60


class Pacing:
    def __init__(self) -> None:
        # Ordered by each user's latest use, so that idle users are dropped from the front.
        self._uses: dict[int, deque[float]] = {}

    def count(self, user_id: int) -> None:
        now = monotonic()
        while self._uses and self._uses[idlest := next(iter(self._uses))][-1] <= now - _MINUTE:
            del self._uses[idlest]
        uses = self._uses.get(user_id) or deque(maxlen=limits.HEAVY_PER_MINUTE)
        if len(uses) == uses.maxlen and (wait := uses[0] + _MINUTE - now) > 0:
            raise Refusal(
                "The limit is {} pictures, imports, exports and bulk rolls a minute. Try again in "
                "{} s. Commands such as `/size` still work.",
                limits.HEAVY_PER_MINUTE,
                ceil(wait),
            )
        uses.append(now)
        self._uses.pop(user_id, None)
        self._uses[user_id] = uses
