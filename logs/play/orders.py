"""What a player or the host can tell a table to do."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from engine.contract.actions import NOTE_TAGS, SWITCH
from logs.design.photos import keep_photo
from logs.play.table import Table
from schema.limits import MAX_RULESET_BYTES
from schema.problems import Refused
from schema.row import Row, Text
from schema.session import Entry

MOST_PICKS = 1000


class Order(BaseModel):
    kind: Literal["answer", "reconsider", "note", "hand over", "move seat", "pace", "take back", "change"]
    seat: int = -1
    token: str = ""  # of the question that is answered
    picks: Annotated[list[int], Field(max_length=MOST_PICKS)] = []
    id: Annotated[str, Field(pattern=r"^[a-z0-9]{0,24}$")] = (
        ""  # of a note or a change, so that a retry is harmless
    )
    note: Text = ""
    tag: str = ""
    photo: str = ""
    bot: str = ""
    is_on: bool = False  # a phone of its own, or the quick pace
    rewinds: int = 0
    rules: Annotated[str, Field(max_length=MAX_RULESET_BYTES)] = ""  # that change, as a `switch` row has them


def carry_out(order: Order, table: Table, own_seats: list[int], *, is_host: bool) -> None:
    """Carry out the order of somebody who plays these seats."""
    may_manage = order.seat in (range(len(table.names)) if is_host else own_seats)
    if order.kind == "answer" and order.seat in own_seats:
        table.answer(order.seat, order.token, order.picks)
    elif order.kind == "reconsider" and order.seat in own_seats:
        table.reconsider(order.seat, order.token)
    elif order.kind == "note" and (is_host or may_manage):
        _keep_note(order, table, table.names[order.seat] if may_manage else None)
    elif order.kind == "hand over" and may_manage:
        table.hand_over(order.seat, order.bot)
    elif order.kind == "move seat" and is_host and may_manage:
        table.move_seat(order.seat, to_a_phone=order.is_on)
    elif order.kind == "pace" and is_host:
        table.set_pace(is_quick=order.is_on)
    elif order.kind == "take back" and is_host:
        table.take_back(order.rewinds)
    elif order.kind == "change" and is_host and order.id:
        row = Row(action=SWITCH, cells={"value": order.rules} if order.rules else {}, note=order.note)
        table.change_a_rule(Entry(id=f"change-{order.id}", row=row))
    else:
        raise Refused("This screen can't do that. Reload the page.")


def _keep_note(order: Order, table: Table, player: str | None) -> None:
    if not (order.id and (order.tag in NOTE_TAGS or order.note.strip())):
        raise Refused("The note is empty. Write something.")
    entry_id, cells = f"seat{order.seat}-{order.id}", {"value": order.tag} if order.tag in NOTE_TAGS else {}
    if order.photo:
        keep_photo(table.database, entry_id, order.photo)
    row = Row(player=player, action="note", cells=cells, note=order.note)
    table.live.submit([Entry(id=entry_id, row=row)], None, anyway=True)
