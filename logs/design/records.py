"""Small records of any kind, each under an id. Of two edits, the later stands, also in a restore."""

import json
from collections.abc import Mapping
from typing import Any

from logs.db.database import Connection, Database, insert
from schema.session import now


def records_of(database: Database, kind: str) -> dict[str, Any]:
    with database.reading() as connection:
        return read_records(connection, kind)


def read_records(connection: Connection, kind: str) -> dict[str, Any]:
    """The least recently changed come first."""
    rows = connection.execute(
        "SELECT id, body FROM design_records WHERE kind = ? AND body IS NOT NULL ORDER BY changed_at, rowid",
        [kind],
    ).fetchall()
    return {id_: json.loads(body) for id_, body in rows}


def keep_records(database: Database, kind: str, bodies: Mapping[str, Any]) -> None:
    with database.writing() as connection:
        write_records(connection, kind, bodies)


def write_records(connection: Connection, kind: str, bodies: Mapping[str, Any]) -> None:
    """A body of None takes a record back, so that an older backup doesn't bring it in again."""
    connection.execute(
        "DELETE FROM design_records WHERE kind = ? AND id IN (SELECT unnest(?))", [kind, [*bodies]]
    )
    records = [
        {"kind": kind, "id": id_, "changed_at": now(), "body": None if body is None else json.dumps(body)}
        for id_, body in bodies.items()
    ]
    insert(connection, "design_records", records)


def merge_records(connection: Connection, source: str) -> None:
    """From an attached backup."""
    connection.execute(
        f"""DELETE FROM design_records AS mine WHERE EXISTS (
                FROM {source}.design_records AS theirs
                WHERE theirs.kind = mine.kind AND theirs.id = mine.id
                  AND theirs.changed_at > mine.changed_at);
            INSERT INTO design_records
            FROM {source}.design_records AS theirs ANTI JOIN design_records AS mine USING (kind, id)"""
    )
