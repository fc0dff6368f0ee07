from functools import partial

import pytest

from fuzz.measurements import reads_as
from fuzz.runner import TARGETS, failures


@pytest.mark.parametrize("name", TARGETS)
def test_a_short_run_finds_nothing(name):
    assert list(failures(TARGETS[name], seed=0, cases=40)) == []


def test_a_wrong_reading_is_reported_with_its_input():
    [failure] = failures(lambda _: partial(reads_as, "2 m", {"height": 3}), seed=0, cases=1)
    assert failure.inputs[0] == "2 m" and "is not {'height': 3}" in failure.problem
