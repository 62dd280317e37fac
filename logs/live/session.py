"""A session that is being recorded: checked against the engine, then written at once."""

import threading
import time
from collections.abc import Callable, Sequence
from functools import lru_cache

from engine.replay import Replay
from engine.rulesets import game_for
from logs.db.database import Database
from logs.db.notifier import announce
from logs.live.entry_checks import check_conflict, with_entries
from logs.live.snapshot import Snapshot, extended
from logs.sessions.appending import Overtaken, append_entries
from logs.sessions.merging import merge_sessions
from logs.sessions.store import read_session, refresh_summaries
from logs.sessions.summary import prepare
from schema.problems import Refused
from schema.row import Row
from schema.ruleset import Ruleset
from schema.session import Details, Entry, Session, now

# Some file systems keep coarse times, so an unchanged stamp is believed only this long.
TRUST_STAMP_SECONDS = 10


class LiveSession:
    def __init__(self, database: Database, session_id: str) -> None:
        self.database = database
        self.id = session_id
        self._lock = threading.RLock()
        self._snapshot: Snapshot | None = None
        self._stamp: tuple[int, ...] = ()
        self._read_at = 0.0

    def current(self, *, force: bool = False) -> Snapshot:
        with self._lock:
            stamp, known = self.database.stamp(), self._snapshot
            if (
                known
                and not force
                and stamp == self._stamp
                and time.monotonic() - self._read_at < TRUST_STAMP_SECONDS
            ):
                return known
            with self.database.reading() as connection:
                # One entry of overlap shows whether a restore has put another log in this one's place.
                last = known.session.entries[-1:] if known else []
                stored = read_session(connection, self.id, after=known.seq - 1 if known and last else 0)
                is_merged = known and stored.changed_at != known.session.changed_at
                if stored.entries[: len(last)] != last or is_merged:
                    known, last, stored = None, [], read_session(connection, self.id)
            self._snapshot = extended(known, stored, stored.entries[len(last) :])
            self._stamp, self._read_at = stamp, time.monotonic()
            return self._snapshot

    @property
    def latest(self) -> Snapshot | None:
        """The session as this process last read or wrote it, which costs no look at the disk."""
        return self._snapshot

    def submit(self, entries: Sequence[Entry], seen: int | None, *, anyway: bool = False) -> Snapshot:
        """Store entries made on a screen that showed `seen` of them; None if that doesn't matter."""

        def checked(before: Snapshot) -> Snapshot:
            landed = {entry.id for entry in before.session.entries}
            if not (new := {entry.id: entry for entry in entries if entry.id not in landed}):
                return before  # a retry
            if seen is not None:
                check_conflict(before, seen, list(new.values()), own={entry.id for entry in entries})
            return with_entries(before, [*new.values()], now(), anyway=anyway)

        return self.extend(checked, seen)

    def extend(self, longer: Callable[[Snapshot], Snapshot], seen: int | None = None) -> Snapshot:
        """Store, in one write, what `longer` adds. It is asked again if another process wrote first."""
        with self._lock:
            before = self._snapshot if self._snapshot and self._snapshot.seq == seen else self.current()
            while (after := longer(before)).seq > before.seq:
                try:
                    append_entries(self.database, self.id, before.seq, after.session.entries[before.seq :])
                except Overtaken:
                    before = self.current(force=True)
                    continue
                self._snapshot = after
                announce(self.id)
                if after.replay.status != "in progress":
                    threading.Thread(target=_summarise_quietly, args=(self.database,)).start()
                break
            return after


def _summarise_quietly(database: Database) -> None:
    """Refresh summaries, so that SQL sees a finished game at once. If it fails, the next listing does it."""
    try:
        refresh_summaries(database)
    except Refused:
        return


@lru_cache(maxsize=24)
def live_session(database: Database, session_id: str) -> LiveSession:
    """Return this process's one LiveSession for a session, so that its devices share a replay."""
    return LiveSession(database, session_id)


def start_session(
    database: Database,
    rules: Ruleset,
    rows: Sequence[Row],
    details: Details,
    *,
    simulated: bool = False,
    session_id: str | None = None,
) -> str:
    replay = Replay.of_rows(game_for(rules), rows)
    if replay.refusals:
        raise Refused(*replay.refusals)
    entries = [Entry(id=f"r{seq}", row=row) for seq, row in enumerate(replay.rows, 1)]
    session = Session(
        details=details, simulated=simulated, rules=rules.model_dump(mode="json"), entries=entries
    )
    session.id = session_id or session.id
    prepared = prepare(session)
    with database.writing() as connection:
        return merge_sessions(connection, [prepared], may_be_twins=False)[0].id
