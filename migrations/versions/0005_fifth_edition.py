"""Switches fifth edition off wherever any game is off: those tables have chosen their games."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

OFF, GAME = "systems-off", "5e"
spaces = sa.table("spaces", sa.column("id", sa.BigInteger()), sa.column("settings", sa.Text()))


def upgrade() -> None:
    connection = op.get_bind()
    chose = sa.select(spaces).where(spaces.c.settings.contains(OFF))
    for space_id, stored in connection.execute(chose).all():
        settings = json.loads(stored)
        if settings.get(OFF) and GAME not in settings[OFF]:
            settings[OFF].append(GAME)
            changed = json.dumps(settings, separators=(",", ":"))
            connection.execute(
                sa.update(spaces).where(spaces.c.id == space_id).values(settings=changed)
            )
