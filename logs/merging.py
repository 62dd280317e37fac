"""Stores whole sessions, which may be known already. Nothing that is stored is overwritten."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from logs.database import Connection, insert
from logs.store import entry_records, read_session, session_row, write_details
from logs.summary import Prepared, mark_stale, write_summaries
from schema.session import Session

Fate = Literal["added", "known", "extended", "copied"]


class Stored(NamedTuple):
    id: str
    fate: Fate


def merge_sessions(connection: Connection, prepared: Sequence[Prepared]) -> list[Stored]:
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
            here = read_session(connection, item.session.id)
            if (parting := _parting(here, item.session)) is None:
                fate = _catch_up(connection, here, item.session)
            else:
                fate, item = "copied", item._replace(session=_as_copy(item.session, parting))
        if fate in ("added", "copied"):
            new[last := last + 1] = item
            ids.add(item.session.id)
            by_play.setdefault(play, item.session.id)
        stored.append(Stored(item.session.id, fate))
    _insert_sessions(connection, new)
    return stored


def _parting(stored: Session, incoming: Session) -> str | None:
    """Where the incoming log goes its own way; None if one log is the start of the other."""
    if stored.rules != incoming.rules:
        return json.dumps(incoming.rules)
    said = (
        [entry.model_dump_json(exclude={"row": {"line"}}) for entry in log.entries]
        for log in (stored, incoming)
    )
    return next((theirs for mine, theirs in zip(*said, strict=False) if mine != theirs), None)


def _catch_up(connection: Connection, stored: Session, incoming: Session) -> Fate:
    number = session_row(connection, incoming.id)["number"]
    if incoming.changed_at > stored.changed_at:
        write_details(connection, number, incoming.details, incoming.changed_at)
    if not (more := incoming.entries[len(stored.entries) :]):
        return "known"
    insert(connection, "entries", entry_records(number, len(stored.entries), more))
    mark_stale(connection, number)
    return "extended"


def _as_copy(session: Session, parting: str) -> Session:
    """Named after where it parted, so that a later merge finds the copy and extends it."""
    suffix = hashlib.sha256(parting.encode()).hexdigest()[:8]
    details = session.details.model_copy(update={"title": f"{session.details.title[:280]} (other version)"})
    return session.model_copy(update={"id": f"{session.id[:50]}-{suffix}", "details": details})


def _session_record(number: int, session: Session) -> dict[str, Any]:
    plain = session.model_dump(include={"id", "simulated", "changed_at"})
    return {"number": number, **plain, **session.details.model_dump(), "rules": json.dumps(session.rules)}


def _insert_sessions(connection: Connection, new: dict[int, Prepared]) -> None:
    insert(connection, "sessions", [_session_record(number, item.session) for number, item in new.items()])
    insert(
        connection,
        "entries",
        [record for number, item in new.items() for record in entry_records(number, 0, item.session.entries)],
    )
    write_summaries(connection, new)
