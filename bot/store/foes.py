"""Which characters are on a board, and the rule that a channel has one encounter at a time."""

from collections import Counter
from collections.abc import Collection

from sqlalchemy import and_, bindparam, delete, exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.access import Viewer
from bot.store.models import changes, characters, foes
from bot.store.queries import HERE, LIVING, bound
from rules import limits
from rules.text.refusal import Refusal

_GIVEN_AWAY = exists().where(
    changes.c.character_id == characters.c.id,
    changes.c.former_owner_id.is_not(None),
    changes.c.state == "stands",
)
# A foe that was regrouped or given away has left, and is not deleted with the rest.
ON_A_BOARD = and_(
    foes.c.character_id == characters.c.id,
    foes.c.group_key == characters.c.group_key,
    LIVING,
    ~_GIVEN_AWAY,
)
_BOARDS = (
    select(foes.c.character_id, foes.c.channel_id, foes.c.encounter, characters.c.group_name)
    .where(HERE, ON_A_BOARD)
    .order_by(foes.c.encounter)
)
_DISCHARGE = delete(foes).where(foes.c.character_id == bindparam("character"))


async def keep_one_encounter(
    connection: AsyncConnection,
    viewer: Viewer,
    returning: Collection[int],
    revived: Collection[int],
) -> None:
    """A foe that returns to another encounter, or to a full one, becomes an ordinary character.

    A GM who is reviving it is refused instead. Nobody else is, as the other one may be hidden.
    """
    rows = (await connection.execute(_BOARDS, bound(viewer.caller))).all()
    # The last for a channel wins: one that was there already, else the newest.
    in_order = sorted(rows, key=lambda row: row.character_id not in returning)
    running = {row.channel_id: row for row in in_order}
    late = [row for row in rows if row.encounter != running[row.channel_id].encounter]
    for row in late:
        if viewer.is_gm and row.character_id in revived:
            raise Refusal(
                "{} has begun in <#{}> since. Use `/encounter end` there first.",
                running[row.channel_id].group_name,
                row.channel_id,
            )
    staying = [row for row in rows if row.encounter == running[row.channel_id].encounter]
    on_board = Counter(row.channel_id for row in staying)
    for row in staying:
        if row.character_id in returning and on_board[row.channel_id] > limits.FOES:
            if viewer.is_gm and row.character_id in revived:
                raise Refusal(
                    "That makes {} foes, and the limit is {}. Use `/encounter remove` first.",
                    on_board[row.channel_id],
                    limits.FOES,
                )
            on_board[row.channel_id] -= 1
            late.append(row)
    if late:
        await connection.execute(_DISCHARGE, [{"character": row.character_id} for row in late])
