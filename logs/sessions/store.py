"""Sessions in the database. Entries are only ever added."""

import datetime as dt
import json
from collections.abc import Sequence
from typing import Any

from engine.words import quote
from logs.db.database import Connection, Database, insert, select
from logs.sessions.summary import drop_summaries, mark_stale, prepare, write_summaries
from schema.problems import Refused
from schema.row import Row
from schema.session import Details, Entry, Session, now

# After an upgrade every summary is stale, and they would not all fit in memory.
SUMMARIES_IN_A_WRITE = 200


class UnknownSession(Refused):
    def __init__(self, session_id: str) -> None:
        super().__init__(f"There is no session {quote(session_id)}.")


class Overtaken(Exception):
    """Another device added to the log first."""


def load_session(database: Database, session_id: str) -> Session:
    with database.reading() as connection:
        return read_session(connection, session_id)


def read_session(connection: Connection, session_id: str, after: int = 0) -> Session:
    """With `after`, only the entries that follow that many."""
    head = session_row(connection, session_id)
    rows = connection.execute(
        "SELECT id, epoch_us(entered_at), kind, target, body FROM entries WHERE number = ? AND seq > ? "
        "ORDER BY seq",
        [head["number"], after],
    ).fetchall()
    return Session(
        id=session_id,
        details=Details(**{key: head[key] for key in Details.model_fields}),
        simulated=head["simulated"],
        changed_at=_time(head["changed_at"]),
        rules=json.loads(head["rules"]),
        entries=[
            Entry(
                id=id_,
                at=None if at is None else _time(at),
                kind=kind,
                target=target,
                row=body and Row.model_validate_json(body),
            )
            for id_, at, kind, target, body in rows
        ],
    )


def append_entries(database: Database, session_id: str, after: int, entries: Sequence[Entry]) -> None:
    """Add entries to a log that the caller has seen up to `after`."""
    with database.writing() as connection:
        number = session_row(connection, session_id)["number"]
        if _length(connection, number) != after:
            raise Overtaken
        insert(connection, "entries", entry_records(number, after, entries))
        mark_stale(connection, number)


def change_details(database: Database, session_id: str, shown: Details, wanted: Details) -> None:
    """Store what was changed on a screen, leaving the rest as any other device has made it."""
    changes = {key: value for key, value in wanted if value != getattr(shown, key)}
    with database.writing() as connection:
        row = session_row(connection, session_id)
        for key, value in changes.items():
            if row[key] not in (value, getattr(shown, key)):
                raise Refused(
                    f"Not saved: another device has changed the {key} to {quote(str(row[key] or ''))}. "
                    "Yours is kept here. Save again to replace theirs."
                )
        details = Details(**{key: row[key] for key in Details.model_fields} | changes)
        write_details(connection, row["number"], details, now())


def set_archived(database: Database, session_id: str, archived: bool) -> None:
    with database.writing() as connection:
        connection.execute(
            "UPDATE sessions SET archived = ?, changed_at = ? WHERE id = ?", [archived, now(), session_id]
        )


def refresh_summaries(database: Database) -> None:
    """Summarise the sessions that have changed. Recording leaves this for later, to keep taps quick."""
    with database.reading() as connection:
        stale = connection.execute(
            "SELECT number, id FROM sessions ANTI JOIN (FROM summaries WHERE fresh) USING (number)"
        ).fetchall()
    for start in range(0, len(stale), SUMMARIES_IN_A_WRITE):
        _summarise(database, stale[start : start + SUMMARIES_IN_A_WRITE])


def _summarise(database: Database, stale: list[tuple[int, str]]) -> None:
    with database.reading() as connection:
        sessions = {number: read_session(connection, session_id) for number, session_id in stale}
    prepared = {number: prepare(session) for number, session in sessions.items()}
    with database.writing() as connection:
        drop_summaries(connection, list(prepared))
        write_summaries(connection, prepared)
        # A table may have played on meanwhile. Its summary is shown, and made again next time.
        for number, item in prepared.items():
            if _length(connection, number) != len(item.session.entries):
                mark_stale(connection, number)


def entry_records(number: int, after: int, entries: Sequence[Entry]) -> list[dict[str, Any]]:
    return [
        {
            "number": number,
            "seq": seq,
            "id": e.id,
            "entered_at": e.at,
            "kind": e.kind,
            "target": e.target,
            "body": e.row and e.row.model_dump_json(exclude_defaults=True),
        }
        for seq, e in enumerate(entries, after + 1)
    ]


def write_details(connection: Connection, number: int, details: Details, at: dt.datetime) -> None:
    connection.execute(
        "UPDATE sessions SET title = ?, date = ?, goal = ?, archived = ?, minutes = ?, changed_at = ?, "
        "facts = map(?::VARCHAR[], ?::VARCHAR[]) WHERE number = ?",
        [
            *details.model_dump(exclude={"facts"}).values(),
            at,
            [*details.facts],
            [*details.facts.values()],
            number,
        ],
    )


def session_row(connection: Connection, session_id: str) -> dict[str, Any]:
    query = (
        "SELECT * REPLACE (epoch_us(changed_at) AS changed_at, coalesce(facts, map {}) AS facts) "
        "FROM sessions WHERE id = ?"
    )
    if not session_id.isascii() or not (rows := select(connection, query, [session_id])):
        raise UnknownSession(session_id)
    return rows[0]


def _length(connection: Connection, number: int) -> int:
    return int(connection.execute("SELECT count(*) FROM entries WHERE number = ?", [number]).fetchall()[0][0])


def _time(microseconds: int) -> dt.datetime:
    return dt.datetime(1970, 1, 1, tzinfo=dt.UTC) + dt.timedelta(microseconds=microseconds)
