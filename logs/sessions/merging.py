"""Stores whole sessions, which may be known already. Nothing that is stored is overwritten."""

import datetime as dt
import hashlib
import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from logs.db.database import Connection, Fields, insert, select
from logs.sessions.details import with_details_of_both
from logs.sessions.store import entry_records, head_record, read_session, session_row, write_head
from logs.sessions.summary import Prepared, mark_stale, write_summaries
from logs.sessions.twins import (
    came_from_a_sheet,
    is_sheet_of,
    is_untouched,
    play_of,
    share_their_history,
    sheet_id,
    tallied,
)
from schema.session import Session

Fate = Literal["added", "known", "extended", "copied"]
Play = tuple[str, dt.date | None]
Evening = tuple[str, dt.date | None, tuple[str, ...]]  # the rules, the date and the players
MOST_TWINS_TRIED = 10  # one table plays no more games on a day, and undated sessions can be thousands
SESSIONS_IN_AN_INSERT = 1000  # their records are several times their own size


class Stored(NamedTuple):
    id: str
    fate: Fate


def merge_sessions(
    connection: Connection, prepared: Sequence[Prepared], *, may_be_twins: bool = True
) -> list[Stored]:
    merger = _Merger(connection, may_be_twins=may_be_twins)
    stored = [merger.merge(item) for item in prepared]
    merger.flush()
    return stored


class _Merger:
    """Knows what is stored, and holds new sessions back so as to insert them together."""

    def __init__(self, connection: Connection, *, may_be_twins: bool) -> None:
        self._connection, self._may_be_twins = connection, may_be_twins
        self._ids: set[str] = set()
        self._by_play: dict[Play, str] = {}
        self._sheets = defaultdict[Evening, list[str]](list)
        self._logs = defaultdict[Evening, list[str]](list)
        self._tallies = _Tallies(connection)
        self._new: dict[int, Prepared] = {}
        self._last = 0
        known = select(
            connection,
            "SELECT id, number, date, fingerprint, version_key, players, game_name, rounds "
            "FROM sessions LEFT JOIN summaries USING (number) ORDER BY number",
        )
        for row in known:
            self._last = row["number"]
            self._note(row["id"], row, row["date"])
            self._tallies.note(row["id"], row["version_key"])

    def _note(self, session_id: str, summary: Fields, date: dt.date | None) -> None:
        self._ids.add(session_id)
        self._by_play.setdefault(_play(summary, date), session_id)
        alike = self._sheets if came_from_a_sheet(session_id) else self._logs
        alike[_evening(summary, date)].append(session_id)

    def merge(self, item: Prepared) -> Stored:
        if known := self._known_as(item):
            return Stored(known, "known")
        if twins := self._possible_twins(item):
            self.flush()
            settled, item = _meet_twin(self._connection, item, twins)
            if settled:
                return settled
        fate: Fate = "added"
        while item.session.id in self._ids:
            self.flush()  # the one that it must be compared with may be held back
            here = read_session(self._connection, item.session.id)
            if (parting := _parting(here, item.session)) is None:
                return Stored(here.id, _catch_up(self._connection, here, item.session))
            fate, item = "copied", item._replace(session=_as_copy(item.session, parting))
        self._last += 1
        self._new[self._last] = item
        self._note(item.session.id, item.summary, item.session.details.date)
        if len(self._new) >= SESSIONS_IN_AN_INSERT:
            self.flush()
        return Stored(item.session.id, fate)

    def flush(self) -> None:
        _insert_sessions(self._connection, self._new)
        self._new = {}

    def _known_as(self, item: Prepared) -> str | None:
        """A sheet has no history to add to a session that is stored."""
        if item.from_sheet:
            plays = (_play(item.summary, item.session.details.date), *item.other_plays)
            names = [*map(self._by_play.get, plays), item.session.id]
            return next((name for name in names if name in self._ids), None)
        if item.other_ids:
            return next((name for name in item.other_ids if name in self._ids), None) or self._tallies.take(
                item
            )
        return None

    def _possible_twins(self, item: Prepared) -> list[str]:
        """The likeliest last."""
        session_id, date = item.session.id, item.session.details.date
        if not self._may_be_twins or session_id in self._ids:
            return []
        others = self._logs if came_from_a_sheet(session_id) else self._sheets
        same = self._by_play.get(_play(item.summary, date))
        return sorted(others[_evening(item.summary, date)], key=lambda other: other == same)[
            -MOST_TWINS_TRIED:
        ]


class _Tallies:
    """The first release gave a tally an id that ends in its date, and no result. Its numbers identify it."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._unread = defaultdict[tuple[str, str], list[str]](list)  # by the rules and that ending
        self._by_numbers: dict[tuple[str, str, str | None], str] = {}

    def note(self, session_id: str, version_key: str) -> None:
        if came_from_a_sheet(session_id):
            self._unread[version_key, "".join(session_id.partition("-")[1:])].append(session_id)

    def take(self, item: Prepared) -> str | None:
        """Each is found once, since two equal games in one file are two games."""
        key = item.summary["version_key"], sheet_id("", item.session.details.date)
        for session_id in self._unread.pop(key, ()):
            if numbers := tallied(read_session(self._connection, session_id)):
                self._by_numbers[*key, numbers] = session_id
        return self._by_numbers.pop((*key, tallied(item.session)), None) if self._by_numbers else None


def _play(summary: Fields, date: dt.date | None) -> Play:
    return play_of(summary["fingerprint"], summary["game_name"], summary["rounds"]), date


def _evening(summary: Fields, date: dt.date | None) -> Evening:
    return summary["version_key"], date, tuple(summary["players"] or ())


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
    merged, _ = with_details_of_both(stored, incoming)
    if merged != stored:
        write_head(connection, number, merged)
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


def _insert_sessions(connection: Connection, new: dict[int, Prepared]) -> None:
    insert(connection, "sessions", [head_record(number, item.session) for number, item in new.items()])
    insert(
        connection,
        "entries",
        [record for number, item in new.items() for record in entry_records(number, 0, item.session.entries)],
    )
    write_summaries(connection, new)
