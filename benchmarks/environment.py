"""The environment that measured processes run in."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def compiled_environment() -> Iterator[dict[str, str]]:
    """Caches bytecode, as an installed package has it, even where the shell turns that off."""
    with tempfile.TemporaryDirectory() as cache:
        yield os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
