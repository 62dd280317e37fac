"""A session that is being recorded: checked against the engine, then written at once."""

import threading
import time
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from engine.history import History, fold_history
from engine.replay import Replay
from engine.rulesets import game_for, thaw
from engine.step import Logged, Step
from logs.database import Database
from logs.migrations import open_database
from logs.store import Overtaken, add_sessions, append_entries, read_session, refresh_summaries
from logs.summary import prepare
from schema.limits import MAX_ROWS
from schema.problems import Refused
from schema.row import Row
from schema.ruleset import Ruleset
from schema.session import Details, Entry, Session, now

# Some file systems keep coarse times, so an unchanged stamp is believed only this long.
TRUST_STAMP_SECONDS = 10


class Conflict(Refused):
    """The entry was made on a screen that no longer shows the table."""


class RuleBreak(Refused):
    """The entry would raise a finding. It is stored once the recorder says that it happened."""


class Snapshot(NamedTuple):
    """Never changed once made, so any thread may read it."""

    session: Session
    history: History
    replay: Replay

    @property
    def seq(self) -> int:
        return len(self.session.entries)

    def step_of(self, key: int | None) -> Step | None:
        return next(
            (step for step in reversed(self.replay.steps) if step.logged and step.logged.key == key), None
        )

    def describe(self, seq: int) -> str:
        """An entry in a few words, for undo, redo and the history of changes."""
        entry = self.session.entries[seq - 1]
        if entry.kind in ("undo", "redo"):
            return entry.kind
        row = entry.row or self.session.entries[min(entry.target or seq, seq) - 1].row
        words = (
            [
                row.player or "",
                row.action,
                *(v for v in row.cells.values() if len(v) < 30),
                *(f"{k} {v}" for k, v in row.tracks.items()),
            ]
            if row
            else []
        )
        verb = {"add": "", "insert": "inserting ", "amend": "amending to ", "remove": "removing "}[entry.kind]
        return verb + " ".join(filter(None, words))

    def can_undo(self) -> bool:
        """Seating is not undone: a table with nobody at it has nothing to offer."""
        last = self.session.entries[self.history.done[-1] - 1] if self.history.done else None
        return last is not None and not (
            last.kind == "add" and last.row is not None and last.row.action == "seat"
        )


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
                stored = read_session(connection, self.id, after=known.seq if known else 0)
            self._snapshot = _extended(known, stored, stored.entries)
            self._stamp, self._read_at = stamp, time.monotonic()
            return self._snapshot

    def submit(self, entries: Sequence[Entry], seen: int | None, *, anyway: bool = False) -> Snapshot:
        """Store entries made on a screen that showed `seen` of them; None if that doesn't matter."""
        with self._lock:
            before = self._snapshot if self._snapshot and self._snapshot.seq == seen else self.current()
            while True:
                if any(entry.id == entries[0].id for entry in before.session.entries):
                    return before  # a retry of something that did land
                if seen is not None and seen != before.seq:
                    raise Conflict(
                        "Not saved: another device got there first with "
                        f'"{before.describe(before.seq)}". '
                        "Check the table and enter it again if it still applies."
                    )
                stamped = [entry.model_copy(update={"at": now()}) for entry in entries]
                _check_targets(before, stamped)
                after = _extended(before, before.session, stamped)
                _check_rules(before, after, anyway=anyway)
                try:
                    append_entries(self.database, self.id, before.seq, stamped)
                except Overtaken:
                    before = self.current(force=True)
                    continue
                self._snapshot = after
                if after.replay.status != "in progress":
                    threading.Thread(target=_summarise_quietly, args=(self.database,)).start()
                return after


def _summarise_quietly(database: Database) -> None:
    """So that SQL sees a finished game at once. If it fails, the next listing does it."""
    try:
        refresh_summaries(database)
    except Refused:
        return


@lru_cache(maxsize=24)
def live_session(path: Path, session_id: str) -> LiveSession:
    """One for each session in this process, so that its devices share a replay."""
    return LiveSession(open_database(path), session_id)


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
    return add_sessions(database, [prepare(session)])[0].id


def _extended(known: Snapshot | None, head: Session, new: Sequence[Entry]) -> Snapshot:
    session = head.model_copy(update={"entries": [*(known.session.entries if known else ()), *new]})
    if known and not new:
        return known._replace(session=session)
    if known and all(entry.kind == "add" for entry in new):
        # The usual case costs the same in round 200 as in round 1.
        added = [
            Logged(entry.row, seq, entry.at) for seq, entry in enumerate(new, known.seq + 1) if entry.row
        ]
        history = History(known.history.log + added, known.history.done + [item.key for item in added], [])
        if any(item.row.round for item in known.history.log) or not known.replay.state.round:
            replay = known.replay.fork()
            for logged in added:
                replay.add(logged)
            return Snapshot(session, history, replay)
    history = fold_history(session.entries)
    return Snapshot(session, history, Replay(game_for(thaw(session.rules)), history.log, scenes=True))


def _check_targets(before: Snapshot, entries: Sequence[Entry]) -> None:
    if before.seq + len(entries) > MAX_ROWS:
        raise Refused(f"A session has {MAX_ROWS:,} entries at most. Start a new one.")
    for entry in entries:
        if entry.kind == "undo" and not before.can_undo():
            raise Refused("There is nothing to undo.")
        if entry.kind == "redo" and not before.history.undone:
            raise Refused("There is nothing to redo.")
        if entry.target is not None and before.step_of(entry.target) is None:
            raise Refused("That entry is no longer in the log. Choose another.")


def _check_rules(before: Snapshot, after: Snapshot, *, anyway: bool) -> None:
    for seq, entry in enumerate(after.session.entries[before.seq :], before.seq + 1):
        step = after.step_of(entry.target if entry.kind == "amend" else seq) if entry.row else None
        if step and step.refusals:
            raise Refused(*(refusal.model_copy(update={"row": None}) for refusal in step.refusals))
        if entry.kind == "add" and not anyway:
            fresh = [
                finding.message
                for index, finding in after.replay.flagged.items()
                if index not in before.replay.flagged
            ]
            if fresh:
                raise RuleBreak(*fresh)
