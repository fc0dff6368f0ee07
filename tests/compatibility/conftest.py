"""Each test here runs once for each release that `python -m scripts.freeze_release` has kept."""

import pytest

from scripts.freeze_release import RELEASES


@pytest.fixture(params=sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def release(request):
    return request.param
