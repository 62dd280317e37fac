"""Small records of any kind, each under an id.

An edit is added and never overwritten, and the latest stands. So two databases merge by pooling their edits.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from logs.db.database import Connection, Database, insert
from logs.sessions.store import time_from
from schema.session import Record, just_after, now

_IS_KNOWN = """EXISTS (
    FROM design_records AS old WHERE old.kind = new.kind AND old.id = new.id
    AND old.changed_at = new.changed_at AND old.body IS NOT DISTINCT FROM new.body)"""


def records_of(database: Database, kind: str) -> dict[str, Any]:
    with database.reading() as connection:
        return read_records(connection, kind)


def read_records(connection: Connection, kind: str) -> dict[str, Any]:
    """Return the bodies that stand, by id. The least recently changed come first."""
    standing: dict[str, Any] = {}
    for edit in read_edits(connection, kind):
        standing.pop(edit.id, None)
        if edit.body is not None:
            standing[edit.id] = edit.body
    return standing


def read_edits(connection: Connection, kind: str, source: str = "playtrace") -> list[Record]:
    """Return every edit of one kind of record, the oldest first."""
    rows = connection.execute(
        f"SELECT epoch_us(changed_at), id, body FROM {source}.design_records WHERE kind = ? ORDER BY ALL",
        [kind],
    ).fetchall()
    return [Record(kind, id_, time_from(at), body and json.loads(body)) for at, id_, body in rows]


def keep_records(database: Database, kind: str, bodies: Mapping[str, Any]) -> None:
    with database.writing() as connection:
        write_records(connection, kind, bodies)


def write_records(connection: Connection, kind: str, bodies: Mapping[str, Any]) -> None:
    """Add an edit for each of these records. A body of None takes a record back."""
    query = "SELECT coalesce(max(epoch_us(changed_at)), 0) FROM design_records WHERE kind = ?"
    at = just_after(time_from(connection.execute(query, [kind]).fetchall()[0][0]), now())
    add_edits(connection, (Record(kind, id_, at, body) for id_, body in bodies.items()))


def add_edits(connection: Connection, edits: Iterable[Record]) -> None:
    rows = [edit._asdict() | {"body": None if edit.body is None else json.dumps(edit.body)} for edit in edits]
    insert(connection, "design_records", rows, unless=_IS_KNOWN)


def edited_on_both_sides(connection: Connection, source: str, kind: str) -> list[tuple[Any, Any]]:
    """Return the earlier and the later body of each record that was changed here and in a backup too."""
    mine, theirs = read_edits(connection, kind), read_edits(connection, kind, source)
    standing, other = ({edit.id: edit for edit in edits} for edits in (mine, theirs))
    pairs = (
        sorted([edit, other[id_]], key=lambda each: each.changed_at)
        for id_, edit in standing.items()
        if id_ in other and edit.body != other[id_].body and edit not in theirs and other[id_] not in mine
    )
    return [(earlier.body, later.body) for earlier, later in pairs]


def merge_records(connection: Connection, source: str) -> None:
    """Add the records of an attached backup."""
    connection.execute(f"INSERT INTO design_records FROM {source}.design_records new WHERE NOT {_IS_KNOWN}")
