"""A seed for dice where the user gave none."""

import secrets

from rules.core.dice import SEED_LENGTH, SEED_LETTERS


def fresh_seed() -> str:
    return "".join(secrets.choice(SEED_LETTERS) for _ in range(SEED_LENGTH))
