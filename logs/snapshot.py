"""A session with its replay, at one length of its log."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.history import History, fold_history
from engine.replay import Replay
from engine.rulesets import game_for, thaw
from engine.step import Logged, Step
from schema.row import Row
from schema.session import Entry, Session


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
        verb = {"add": "", "insert": "inserting ", "amend": "amending to ", "remove": "removing "}[entry.kind]
        return verb + (in_brief(row) if row else "an entry")

    def can_undo(self) -> bool:
        """Seating is not undone: a table with nobody at it has nothing to offer."""
        last = self.session.entries[self.history.done[-1] - 1] if self.history.done else None
        return last is not None and not (
            last.kind == "add" and last.row is not None and last.row.action == "seat"
        )


def in_brief(row: Row) -> str:
    cells = [text for text in row.cells.values() if len(text) < 30]
    tracks = [f"{key} {value}" for key, value in row.tracks.items()]
    return " ".join(filter(None, [row.player, row.action, *cells, *tracks]))


def extended(known: Snapshot | None, head: Session, new: Sequence[Entry]) -> Snapshot:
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
