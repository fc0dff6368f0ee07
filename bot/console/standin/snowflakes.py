"""Ids that hold the time at which they were made, as Discord's do."""

import time

_DISCORD_EPOCH_MS = 1_420_070_400_000
_last = 0


def snowflake() -> str:
    global _last
    _last = max(_last + 1, (time.time_ns() // 1_000_000 - _DISCORD_EPOCH_MS) << 22)
    return str(_last)
