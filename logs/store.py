"""Sessions in the database. Entries are only ever added."""

import datetime as dt
import hashlib
import json
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from engine.words import quote
from logs.database import Connection, Database, insert, select
from logs.summary import Prepared, drop_summary, mark_stale, prepare, write_summaries
from schema.problems import Refused
from schema.row import Row
from schema.session import Details, Entry, Session, now

Fate = Literal["added", "known", "extended", "copied"]


class Stored(NamedTuple):
    id: str
    fate: Fate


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
    head = _head(connection, session_id)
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
        number = _head(connection, session_id)["number"]
        if _length(connection, number) != after:
            raise Overtaken
        insert(connection, "entries", _entry_records(number, after, entries))
        mark_stale(connection, number)


def set_details(database: Database, session_id: str, details: Details) -> None:
    with database.writing() as connection:
        _write_details(connection, _head(connection, session_id)["number"], details, now())


def set_archived(database: Database, session_id: str, archived: bool) -> None:
    with database.writing() as connection:
        connection.execute(
            "UPDATE sessions SET archived = ?, changed_at = ? WHERE id = ?", [archived, now(), session_id]
        )


def add_sessions(database: Database, prepared: Sequence[Prepared]) -> list[Stored]:
    refresh_summaries(database)
    with database.writing() as connection:
        return merge_sessions(connection, prepared)


def merge_sessions(connection: Connection, prepared: Sequence[Prepared]) -> list[Stored]:
    """Store sessions that may be known already. Nothing that is stored is overwritten."""
    known = connection.execute(
        "SELECT id, number, fingerprint, date FROM sessions LEFT JOIN summaries USING (number)"
    ).fetchall()
    ids = {session_id for session_id, *_ in known}
    by_play = {(print_, date): session_id for session_id, _, print_, date in known}
    last = max((number for _, number, *_ in known), default=0)
    new: dict[int, Prepared] = {}
    stored = []
    for item in prepared:
        play = item.summary["fingerprint"], item.session.details.date
        if item.from_sheet and (play in by_play or item.session.id in ids):
            stored.append(Stored(by_play.get(play, item.session.id), "known"))
            continue
        fate: Fate = "added"
        while fate in ("added", "copied") and item.session.id in ids:
            _insert_sessions(connection, new)  # the one that it must be compared with may be among these
            new = {}
            if (fate := _reconcile(connection, item.session)) == "copied":
                item = item._replace(session=_as_copy(item.session))
        if fate in ("added", "copied"):
            new[last := last + 1] = item
            ids.add(item.session.id)
            by_play.setdefault(play, item.session.id)
        stored.append(Stored(item.session.id, fate))
    _insert_sessions(connection, new)
    return stored


def refresh_summaries(database: Database) -> None:
    """Summarise the sessions that have changed. Recording leaves this for later, to keep taps quick."""
    with database.reading() as connection:
        stale = connection.execute(
            "SELECT number, id FROM sessions ANTI JOIN (FROM summaries WHERE fresh) USING (number)"
        ).fetchall()
        sessions = {number: read_session(connection, session_id) for number, session_id in stale}
    if not sessions:
        return
    prepared = {number: prepare(session) for number, session in sessions.items()}
    with database.writing() as connection:
        for number in prepared:
            drop_summary(connection, number)
        write_summaries(connection, prepared)
        # A table may have played on meanwhile. Its summary is shown, and made again next time.
        for number, item in prepared.items():
            if _length(connection, number) != len(item.session.entries):
                mark_stale(connection, number)


def _reconcile(connection: Connection, incoming: Session) -> Fate:
    stored, number = read_session(connection, incoming.id), _head(connection, incoming.id)["number"]
    if stored.rules != incoming.rules or any(
        mine != theirs for mine, theirs in zip(stored.entries, incoming.entries, strict=False)
    ):
        return "copied"
    if incoming.changed_at > stored.changed_at:
        _write_details(connection, number, incoming.details, incoming.changed_at)
    if not (more := incoming.entries[len(stored.entries) :]):
        return "known"
    insert(connection, "entries", _entry_records(number, len(stored.entries), more))
    mark_stale(connection, number)
    return "extended"


def _as_copy(session: Session) -> Session:
    """The two logs went different ways. The id is derived, so a second merge finds the copy."""
    suffix = hashlib.sha256(session.model_dump_json(include={"id", "rules", "entries"}).encode()).hexdigest()[
        :8
    ]
    details = session.details.model_copy(update={"title": f"{session.details.title[:280]} (other version)"})
    return session.model_copy(update={"id": f"{session.id[:50]}-{suffix}", "details": details})


def _insert_sessions(connection: Connection, new: dict[int, Prepared]) -> None:
    insert(
        connection,
        "sessions",
        [
            {
                "number": number,
                "id": s.id,
                **s.details.model_dump(),
                "simulated": s.simulated,
                "changed_at": s.changed_at,
                "rules": json.dumps(s.rules),
            }
            for number, item in new.items()
            for s in [item.session]
        ],
    )
    insert(
        connection,
        "entries",
        [
            record
            for number, item in new.items()
            for record in _entry_records(number, 0, item.session.entries)
        ],
    )
    write_summaries(connection, new)


def _entry_records(number: int, after: int, entries: Sequence[Entry]) -> list[dict[str, Any]]:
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


def _write_details(connection: Connection, number: int, details: Details, at: dt.datetime) -> None:
    connection.execute(
        "UPDATE sessions SET title = ?, date = ?, goal = ?, archived = ?, changed_at = ? WHERE number = ?",
        [details.title, details.date, details.goal, details.archived, at, number],
    )


def _head(connection: Connection, session_id: str) -> dict[str, Any]:
    query = "SELECT * REPLACE (epoch_us(changed_at) AS changed_at) FROM sessions WHERE id = ?"
    if not session_id.isascii() or not (rows := select(connection, query, [session_id])):
        raise UnknownSession(session_id)
    return rows[0]


def _length(connection: Connection, number: int) -> int:
    return int(connection.execute("SELECT count(*) FROM entries WHERE number = ?", [number]).fetchall()[0][0])


def _time(microseconds: int) -> dt.datetime:
    return dt.datetime(1970, 1, 1, tzinfo=dt.UTC) + dt.timedelta(microseconds=microseconds)
