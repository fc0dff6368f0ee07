"""What the cases of every parser share."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeVar

from rules.text.phrase import Units
from rules.text.refusal import Refusal

T = TypeVar("T")

# A check with its inputs. It fails by raising anything at all.
Case = partial[None]
Target = Callable[[Random], Case]


def unless_refused(read: Callable[..., T], *inputs: object) -> T | None:
    try:
        return read(*inputs)
    except Refusal as refusal:
        for units in Units:
            assert refusal.phrase.show(units), "a refusal says nothing"
        return None


def same(found: object, expected: object) -> None:
    assert found == expected, f"{found!r} is not {expected!r}"
