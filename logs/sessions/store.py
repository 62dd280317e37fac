"""Sessions in the database. Recording only ever adds entries, which `appending.py` does."""

import datetime as dt
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from engine.words import quote
from logs.db.database import Connection, Database, insert, select
from logs.sessions.details import edited
from logs.sessions.summary import drop_summaries, mark_stale, prepare, write_summaries
from schema.limits import MAX_ROWS
from schema.problems import Refused
from schema.row import Row
from schema.session import Details, Entry, Session, just_after, now

# After an upgrade every summary is stale, and they would not all fit in memory.
SUMMARIES_IN_A_WRITE = 200
_HEADS = """SELECT * REPLACE (epoch_us(changed_at) AS changed_at, coalesce(facts, map {}) AS facts,
                              epoch_us(rules_changed_at) AS rules_changed_at) FROM sessions"""
_AMONG = "number IN (SELECT unnest(?::JSON::INTEGER[]))"


class UnknownSession(Refused):
    def __init__(self, session_id: str) -> None:
        super().__init__(f"There is no session {quote(session_id)}.")


def load_session(database: Database, session_id: str) -> Session:
    with database.reading() as connection:
        return read_session(connection, session_id)


def read_session(connection: Connection, session_id: str, after: int = 0) -> Session:
    """Read a session. With `after`, it has only the entries that follow that many."""
    head = session_row(connection, session_id)
    rows = connection.execute(
        "SELECT id, epoch_us(entered_at), kind, target, body FROM entries WHERE number = ? AND seq > ? "
        "ORDER BY seq",
        [head["number"], after],
    ).fetchall()
    return _session_of(head, rows)


def read_sessions(connection: Connection, ids: Sequence[str]) -> dict[str, Session]:
    """Read any number of sessions in two queries. Unknown ids are left out."""
    heads = select(connection, f"{_HEADS} WHERE id IN (SELECT unnest(?::JSON::VARCHAR[]))", [json.dumps(ids)])
    logs = defaultdict[int, list[Sequence[Any]]](list)
    for number, *row in connection.execute(
        "SELECT number, id, epoch_us(entered_at), kind, target, body FROM entries "
        f"WHERE {_AMONG} ORDER BY number, seq",
        [json.dumps([head["number"] for head in heads])],
    ).fetchall():
        logs[number].append(row)
    return {head["id"]: _session_of(head, logs[head["number"]]) for head in heads}


def _session_of(head: Mapping[str, Any], rows: Sequence[Sequence[Any]]) -> Session:
    return Session(
        id=head["id"],
        details=Details(**{key: head[key] for key in Details.model_fields}),
        simulated=head["simulated"],
        changed_at=time_from(head["changed_at"]),
        rules=json.loads(head["rules"]),
        edits=json.loads(head["edits"]),
        version_of=head["version_of"],
        other_ids=head["other_ids"],
        rules_changed_at=head["rules_changed_at"] and time_from(head["rules_changed_at"]),
        entries=[
            Entry(
                id=id_,
                at=None if at is None else time_from(at),
                kind=kind,
                target=target,
                row=body and Row.model_validate_json(body),
            )
            for id_, at, kind, target, body in rows
        ],
    )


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
        edit_details(connection, session_id, changes)


def set_archived(database: Database, session_id: str, archived: bool) -> None:
    with database.writing() as connection:
        edit_details(connection, session_id, {"archived": archived})


def edit_details(connection: Connection, session_id: str, changes: Mapping[str, Any]) -> None:
    head = read_session(connection, session_id, after=MAX_ROWS)
    if changes := {key: value for key, value in changes.items() if value != getattr(head.details, key)}:
        write_head(connection, session_row(connection, session_id)["number"], edited(head, changes, now()))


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


def head_record(number: int, session: Session) -> dict[str, Any]:
    """Return the session's row in the table `sessions`."""
    return {
        "number": number,
        **session.model_dump(
            include={"id", "simulated", "changed_at", "version_of", "other_ids", "rules_changed_at"}
        ),
        **session.details.model_dump(),
        "rules": json.dumps(session.rules),
        "edits": json.dumps([edit.model_dump(mode="json") for edit in session.edits]),
    }


def write_head(connection: Connection, number: int, session: Session) -> None:
    """Store all of a session but its log."""
    connection.execute("DELETE FROM sessions WHERE number = ?", [number])
    insert(connection, "sessions", [head_record(number, session)])


def rewrite_session(connection: Connection, stored: Session, wanted: Session) -> None:
    """Replace a stored session. Only a merge does this, to put another log's entries between its own."""
    if wanted == stored:
        return
    number = session_row(connection, stored.id)["number"]
    kept = len(stored.entries)
    if wanted.entries[:kept] != stored.entries:  # by the new time, whoever holds the old log can tell
        kept, changed_at = 0, just_after(stored.changed_at, wanted.changed_at)
        wanted = wanted.model_copy(update={"changed_at": changed_at})
    write_head(connection, number, wanted)
    connection.execute("DELETE FROM entries WHERE number = ? AND seq > ?", [number, kept])
    insert(connection, "entries", entry_records(number, kept, wanted.entries[kept:]))
    mark_stale(connection, number)


def extend_sessions(connection: Connection, pairs: Sequence[tuple[Session, Session]]) -> None:
    """Update sessions whose logs have only grown. Each pair has one as it is stored and as it is to be."""
    numbers = dict(connection.execute("SELECT id, number FROM sessions").fetchall())
    changed = [(numbers[old.id], len(old.entries), new) for old, new in pairs if new != old]
    among = [json.dumps([number for number, _, _ in changed])]
    connection.execute(f"DELETE FROM sessions WHERE {_AMONG}", among)
    insert(connection, "sessions", [head_record(number, new) for number, _, new in changed])
    added = (entry_records(number, kept, new.entries[kept:]) for number, kept, new in changed)
    insert(connection, "entries", [record for records in added for record in records])
    connection.execute(f"UPDATE summaries SET fresh = false WHERE {_AMONG}", among)


def session_row(connection: Connection, session_id: str) -> dict[str, Any]:
    query = f"{_HEADS} WHERE id = ?"
    if not session_id.isascii() or not (rows := select(connection, query, [session_id])):
        raise UnknownSession(session_id)
    return rows[0]


def _length(connection: Connection, number: int) -> int:
    return int(connection.execute("SELECT count(*) FROM entries WHERE number = ?", [number]).fetchall()[0][0])


def time_from(microseconds: int) -> dt.datetime:
    return dt.datetime(1970, 1, 1, tzinfo=dt.UTC) + dt.timedelta(microseconds=microseconds)
