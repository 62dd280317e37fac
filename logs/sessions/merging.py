"""The storing of whole sessions, which may be known already. Nothing that either side has is lost."""

import datetime as dt
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import permutations
from typing import Literal, NamedTuple

from logs.db.database import Connection, Fields, insert, select
from logs.sessions.combining import Combined, combined, with_all_but_the_play
from logs.sessions.partings import counted_once, parted, titled, which_counts
from logs.sessions.store import entry_records, head_record, read_session, rewrite_session
from logs.sessions.summary import Prepared, write_summaries
from logs.sessions.twins import came_from_a_sheet, moved_onto, play_of, share_their_history
from schema.session import Session

Fate = Literal["added", "known", "extended", "copied"]
Play = tuple[str, dt.date | None]
Evening = tuple[str, dt.date | None, tuple[str, ...]]  # the rules, the date and the players
MOST_TWINS_TRIED = 10  # one table plays no more games on a day, and undated sessions can be thousands
SESSIONS_IN_AN_INSERT = 1000  # their records are several times their own size


class Stored(NamedTuple):
    id: str
    fate: Fate
    notices: Sequence[str] = ()
    moved: Mapping[str, str] = {}  # the new ids of a sheet's entries, where a whole log took their place


def merge_sessions(
    connection: Connection, prepared: Sequence[Prepared], *, may_be_twins: bool = True
) -> list[Stored]:
    merger = _Merger(connection, may_be_twins=may_be_twins)
    stored = [merger.merge(item) for item in prepared]
    merger.flush()
    return stored


class _Merger:
    """A merge in progress. It knows what is stored, and holds new sessions back to insert them together."""

    def __init__(self, connection: Connection, *, may_be_twins: bool) -> None:
        self._connection, self._may_be_twins = connection, may_be_twins
        self._ids: dict[str, str] = {}  # the id here for each that a session has had
        self._family_of: dict[str, str] = {}
        self._versions = defaultdict[str, list[str]](list)  # by family
        self._met: dict[str, str] = {}  # the id of the whole log that this merge put into each
        self._by_play: dict[Play, str] = {}
        self._sheets = defaultdict[Evening, list[str]](list)
        self._logs = defaultdict[Evening, list[str]](list)
        self._new: dict[int, Prepared] = {}
        self._last = 0
        known = select(
            connection,
            "SELECT id, version_of, other_ids, number, date, fingerprint, version_key, players, game_name, "
            "rounds FROM sessions LEFT JOIN summaries USING (number) ORDER BY number",
        )
        for row in known:
            self._last = row["number"]
            self._note_ids(row["id"], row["version_of"], row["other_ids"])
            self._note_play(row["id"], row, row["date"])
        self._old_families = set(self._versions)

    def _note_ids(self, session_id: str, version_of: str | None, other_ids: Sequence[str]) -> None:
        self._ids.update({name: session_id for name in other_ids if name not in self._ids})
        self._ids[session_id] = session_id
        if session_id not in self._family_of:
            self._family_of[session_id] = version_of or session_id
            self._versions[version_of or session_id].append(session_id)

    def _note_play(self, session_id: str, summary: Fields, date: dt.date | None) -> None:
        self._by_play.setdefault(_play(summary, date), session_id)
        alike = self._sheets if came_from_a_sheet(session_id) else self._logs
        alike[_evening(summary, date)].append(session_id)

    def merge(self, item: Prepared) -> Stored:
        stored = self._into_its_own(item) or self._into_a_twin(item) or self._as_new(item)
        self._met[stored.id] = item.session.id
        family = self._family_of[stored.id]
        is_news = stored.fate == "copied" or (stored.fate != "known" and family in self._old_families)
        has_been_parted = any(edit.by == "merge" for edit in item.session.edits)
        if is_news and (len(self._versions[family]) > 1 or has_been_parted):
            return stored._replace(notices=[*stored.notices, *self._count_once(family)])
        return stored

    def flush(self) -> None:
        _insert_sessions(self._connection, self._new)
        self._new = {}

    def _read(self, session_id: str) -> Session:
        self.flush()  # it may be held back
        return read_session(self._connection, session_id)

    def _family(self, session: Session) -> str:
        """Return the family that a session has in this database."""
        known = (self._ids.get(name) for name in (session.id, session.family, *session.other_ids))
        return next((self._family_of[name] for name in known if name), session.family)

    def _is_free_for(self, session_id: str, item: Prepared) -> bool:
        """Tell whether an arriving session may join a stored one. Two of one database stay two."""
        return self._met.get(session_id, item.session.id) == item.session.id

    def _into_its_own(self, item: Prepared) -> Stored | None:
        versions = self._versions.get(self._family(item.session), [])
        for session_id in sorted(versions, key=lambda name: name != self._ids.get(item.session.id)):
            if session_id == item.session.id or self._is_free_for(session_id, item):
                here = self._read(session_id)
                if both := combined(here, item.session):
                    return self._update(here, both)
        return None

    def _into_a_twin(self, item: Prepared) -> Stored | None:
        """Merge into the same evening under another id, stored as a sheet or as the sheet's whole log."""
        incoming, date = item.session, item.session.details.date
        if not self._may_be_twins or self._versions.get(self._family(incoming)):
            return None
        alike = self._logs if came_from_a_sheet(incoming.id) else self._sheets
        others = alike[_evening(item.summary, date)]
        same = self._by_play.get(_play(item.summary, date))
        for session_id in sorted(others, key=lambda other: other == same)[: -MOST_TWINS_TRIED - 1 : -1]:
            if not self._is_free_for(session_id, item):
                continue
            here = self._read(session_id)
            if share_their_history(here, incoming):
                self._ids[incoming.id] = here.id
                return self._into_its_own(item)
            is_twin = moved_onto(incoming, here) or (not here.other_ids and moved_onto(here, incoming))
            if is_twin and (both := combined(here, incoming)):
                return self._update(here, both)
        return None

    def _update(self, here: Session, both: Combined) -> Stored:
        session = both.session
        rewrite_session(self._connection, here, session)
        self._note_ids(session.id, session.version_of, session.other_ids)
        is_news = (session.entries, session.details, session.rules) != (
            here.entries,
            here.details,
            here.rules,
        )
        return Stored(session.id, "extended" if is_news else "known", both.notices, both.moved)

    def _as_new(self, item: Prepared) -> Stored:
        session, family = item.session, self._family(item.session)
        fate: Fate = "copied" if family in self._old_families else "added"
        if session.id not in self._family_of and family != session.id:
            session = session if session.version_of else titled(session, is_a_version=True)
            session = session.model_copy(update={"version_of": family})
        while session.id in self._family_of:
            here, fate = self._read(session.id), "copied"
            kept, session = parted(here, session, taken=self._family_of)
            if kept.id != here.id:
                rewrite_session(self._connection, here, kept)
                self._note_ids(kept.id, kept.version_of, kept.other_ids)
                break
        self._last += 1
        self._new[self._last] = item._replace(session=session)
        self._note_ids(session.id, session.version_of, session.other_ids)
        self._note_play(session.id, item.summary, session.details.date)
        if len(self._new) >= SESSIONS_IN_AN_INSERT:
            self.flush()
        return Stored(session.id, fate)

    def _count_once(self, family: str) -> list[str]:
        versions = [*map(self._read, sorted(self._versions[family]))]
        settled, notices = counted_once(versions), list[str]()
        if sum(not each.details.archived for each in settled) == 1:  # or the designer holds them to be two
            for at, other in permutations(range(len(settled)), 2):
                if both := with_all_but_the_play(settled[at], settled[other]):
                    settled[at] = both.session
                    notices += [] if both.session.details.archived else both.notices
        for before, after in zip(versions, settled, strict=True):
            rewrite_session(self._connection, before, after)
        return [which_counts(settled), *notices] if len(settled) > 1 else []


def _play(summary: Fields, date: dt.date | None) -> Play:
    return play_of(summary), date


def _evening(summary: Fields, date: dt.date | None) -> Evening:
    return summary["version_key"], date, tuple(summary["players"] or ())


def _insert_sessions(connection: Connection, new: dict[int, Prepared]) -> None:
    insert(connection, "sessions", [head_record(number, item.session) for number, item in new.items()])
    insert(
        connection,
        "entries",
        [record for number, item in new.items() for record in entry_records(number, 0, item.session.entries)],
    )
    write_summaries(connection, new)
