"""Tracks which characters are on an encounter's board, and keeps a channel to one encounter."""

from collections import Counter
from collections.abc import Collection, Sequence

from sqlalchemy import Executable, and_, bindparam, delete, func, select

from bot.store.access import Character
from bot.store.engine.transactions import Transaction
from bot.store.models import characters, foes
from bot.store.queries import HERE, LIVING, SERVER, linked_campaign
from rules import limits
from rules.text.names import name_key
from rules.text.refusal import Refusal

# Whether a foe's channel or thread is at the space that is bound as `table`.
_LINKS = linked_campaign(foes.c.channel_id), linked_campaign(foes.c.parent_id)
AT_THIS_TABLE = func.coalesce(*_LINKS, SERVER) == bindparam("table")
HAS_LEFT = foes.c.left_by.is_not(None)
ON_A_BOARD = and_(foes.c.character_id == characters.c.id, LIVING, ~HAS_LEFT)
BOARDS = (
    select(foes.c.character_id, foes.c.channel_id, foes.c.encounter, characters.c.group_name)
    .where(HERE, ON_A_BOARD)
    .order_by(foes.c.encounter)
)
_FOES_HERE = select(foes.c.character_id).where(foes.c.character_id == characters.c.id, HERE)
_THE_FOE = foes.c.character_id == bindparam("character")
_DELETE_FOE = delete(foes).where(_THE_FOE)
_PUT_BACK = foes.update().where(_THE_FOE).values(left_by=None)

# A character before and after a change.
Changed = Sequence[tuple[Character, Character]]


async def update_boards(write: Transaction, changed: Changed, undoing: bool, is_gm: bool) -> None:
    """Takes foes off their boards if they were regrouped or given away. An undo puts them back."""
    displaced = {before.id for before, after in changed if _is_displaced(before, after)}
    if not undoing:
        await leave_boards(write, displaced)
        return
    await _run_on_foes(write, displaced, _PUT_BACK)
    if returning := {before.id for before, after in changed if after.group}:
        # Only a GM hears of another encounter, as it may be hidden.
        revived = {before.id for before, after in changed if is_gm and before.deleted}
        await _keep_one_encounter(write, returning, refused=revived & returning)


async def leave_boards(write: Transaction, ids: Collection[int]) -> None:
    """Takes any foes among them off their boards. One that had left already can never return."""
    leave = foes.update().where(_THE_FOE).values(left_by=write.caller.action)
    await _run_on_foes(write, ids, _DELETE_FOE.where(HAS_LEFT), leave)


async def return_to_boards(write: Transaction, ids: set[int], action: str) -> None:
    """Puts back the foes that a move took off their boards, when it is undone. Others leave."""
    left = set(await write.column(select(foes.c.character_id).where(foes.c.left_by == action)))
    await leave_boards(write, ids - left)
    await _run_on_foes(write, ids & left, _PUT_BACK)


def _is_displaced(before: Character, after: Character) -> bool:
    old, new = before.group or "", after.group or ""
    return before.owner_id != after.owner_id or (old != new and name_key(old) != name_key(new))


async def _run_on_foes(write: Transaction, ids: Collection[int], *statements: Executable) -> None:
    found = await write.column(_FOES_HERE) if ids else ()
    if rows := [{"character": foe_id} for foe_id in found if foe_id in ids]:
        for statement in statements:
            await write.connection.execute(statement, rows)


async def _keep_one_encounter(write: Transaction, returning: set[int], refused: set[int]) -> None:
    """Makes an ordinary character of a foe that returns to another encounter, or to a full one.

    For one in `refused`, it raises instead.
    """
    rows = await write.rows(BOARDS)
    # The last for a channel wins: one that was there already, else the newest.
    in_order = sorted(rows, key=lambda row: row.character_id not in returning)
    running = {row.channel_id: row for row in in_order}
    late = [row for row in rows if row.encounter != running[row.channel_id].encounter]
    for row in late:
        if row.character_id in refused:
            raise Refusal(
                "{} has begun in <#{}> since. Use `/encounter end` there first.",
                running[row.channel_id].group_name,
                row.channel_id,
            )
    staying = [row for row in rows if row.encounter == running[row.channel_id].encounter]
    on_board = Counter(row.channel_id for row in staying)
    for row in staying:
        if row.character_id in returning and on_board[row.channel_id] > limits.FOES:
            if row.character_id in refused:
                raise Refusal(
                    "That makes {} foes, and the limit is {}. Use `/encounter remove` first.",
                    on_board[row.channel_id],
                    limits.FOES,
                )
            on_board[row.channel_id] -= 1
            late.append(row)
    await _run_on_foes(write, {row.character_id for row in late}, _DELETE_FOE)
