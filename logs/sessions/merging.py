"""Stores whole sessions, which may be known already. Nothing that is stored is overwritten."""

import datetime as dt
import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from logs.db.database import Connection, insert
from logs.sessions.store import entry_records, read_session, session_row, write_details
from logs.sessions.summary import Prepared, mark_stale, write_summaries
from logs.sessions.twins import came_from_a_sheet, is_sheet_of, is_untouched, share_their_history
from schema.session import Session

Fate = Literal["added", "known", "extended", "copied"]
Evening = tuple[
    bool, str, dt.date | None, tuple[str, ...]
]  # whether a sheet, the rules, the date, the players
MOST_TWINS_TRIED = 10  # one table plays no more games on a day, and undated sessions can be thousands


class Stored(NamedTuple):
    id: str
    fate: Fate


def merge_sessions(
    connection: Connection, prepared: Sequence[Prepared], *, may_be_twins: bool = True
) -> list[Stored]:
    known = connection.execute(
        "SELECT id, number, fingerprint, date, version_key, players "
        "FROM sessions LEFT JOIN summaries USING (number) ORDER BY number"
    ).fetchall()
    ids = {session_id for session_id, *_ in known}
    by_play = {(print_, date): session_id for session_id, _, print_, date, *_ in known}
    by_table: defaultdict[Evening, list[str]] = defaultdict(list)
    for session_id, _, _, date, version_key, players in known:
        by_table[came_from_a_sheet(session_id), version_key, date, tuple(players or ())].append(session_id)
    last = max((number for _, number, *_ in known), default=0)
    new: dict[int, Prepared] = {}
    stored = []
    for item in prepared:
        summary, date, is_sheet = item.summary, item.session.details.date, came_from_a_sheet(item.session.id)
        play, table = (
            (summary["fingerprint"], date),
            (summary["version_key"], date, tuple(summary["players"])),
        )
        plays = (play, *item.other_plays) if item.from_sheet else ()
        own_ids = (item.session.id, *item.other_ids) if item.from_sheet or item.other_ids else ()
        if same := [*(by_play[key] for key in plays if key in by_play), *filter(ids.__contains__, own_ids)]:
            stored.append(Stored(same[0], "known"))
            continue
        if may_be_twins and item.session.id not in ids and (others := by_table[not is_sheet, *table]):
            others = sorted(others, key=lambda other: other == by_play.get(play))
            _insert_sessions(connection, new)
            new = {}
            twin, item = _meet_twin(connection, item, others[-MOST_TWINS_TRIED:])
            if twin:
                stored.append(twin)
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
            by_table[is_sheet, *table].append(item.session.id)
        stored.append(Stored(item.session.id, fate))
    _insert_sessions(connection, new)
    return stored


def _meet_twin(connection: Connection, item: Prepared, others: list[str]) -> tuple[Stored | None, Prepared]:
    """Settles a session that is stored under another id, or gives it that id to be merged under."""
    incoming = item.session
    for session_id in reversed(others):
        here = read_session(connection, session_id)
        if share_their_history(here, incoming):
            return None, item._replace(session=incoming.model_copy(update={"id": here.id}))
        sheet, whole = (here, incoming) if came_from_a_sheet(here.id) else (incoming, here)
        if sheet.simulated != whole.simulated or not is_untouched(sheet) or not is_sheet_of(sheet, whole):
            continue
        if sheet is incoming or (is_untouched(whole) and len(whole.entries) == len(sheet.entries)):
            return Stored(here.id, "known"), item
        # The whole log says all that the sheet did, and has the times and the history too.
        number = session_row(connection, here.id)["number"]
        connection.execute("DELETE FROM entries WHERE number = ?", [number])
        insert(connection, "entries", entry_records(number, 0, whole.entries))
        mark_stale(connection, number)
        return Stored(here.id, "extended"), item
    return None, item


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
        mark_stale(connection, number)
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
