"""A session with its replay, at one length of its log."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.replay import Replay
from engine.replay.history import History, fold_entries, fold_history
from engine.replay.phrases import in_brief
from engine.replay.step import Logged, Step
from engine.rulesets import game_for, thaw
from logs.live.gestures import topmost_gesture
from logs.live.held import is_held
from schema.session import Entry, Session

_CHANGES = {"insert": "inserted", "amend": "amended", "remove": "removed"}
_MOST_DESCRIBED = 3


class Snapshot(NamedTuple):
    """A session and its replay. A snapshot is never changed once made, so any thread may read it."""

    session: Session
    history: History
    replay: Replay

    @property
    def seq(self) -> int:
        return len(self.session.entries)

    @property
    def play_seq(self) -> int:
        """The sequence number of the latest entry that is more than a remark."""
        entries = self.session.entries
        return next((seq for seq in range(self.seq, 0, -1) if not self.is_remark(entries[seq - 1])), 0)

    def is_remark(self, entry: Entry) -> bool:
        action = entry.row and self.replay.actions.get(entry.row.action)
        return bool(action and action.is_remark)

    def step_of(self, key: int | None) -> Step | None:
        return next(
            (step for step in reversed(self.replay.steps) if step.logged and step.logged.key == key), None
        )

    def describe(self, *seqs: int) -> str:
        """Word the entries of one gesture briefly, for undo, redo and the history of changes."""
        if not seqs:
            return ""
        kind = self.session.entries[seqs[0] - 1].kind
        if kind in ("undo", "redo"):
            done, undone = fold_entries(self.session.entries[: seqs[0] - 1])
            moved = sorted((done if kind == "undo" else undone)[-len(seqs) :])
            return f"{kind.capitalize()}: {self.describe(*moved)}" if moved else kind.capitalize()
        targets = (self.session.entries[seq - 1].target for seq in seqs)
        if all(target and is_held(self.session.entries[target - 1].row) for target in targets):
            return "Settling what was kept, but not applied"
        words = "; ".join(self.in_words(self.session.entries[seq - 1]) for seq in seqs[:_MOST_DESCRIBED])
        return f"{words}; and {len(seqs) - _MOST_DESCRIBED} more" if len(seqs) > _MOST_DESCRIBED else words

    def in_words(self, entry: Entry) -> str:
        """Word an entry, which need not be in the log."""
        target = self.session.entries[entry.target - 1 : entry.target] if entry.target else []
        row = entry.row or next((earlier.row for earlier in target), None)
        if row is None:
            return entry.kind.capitalize()
        if is_held(row):
            phrase = "An entry that was not applied"
        else:
            phrase = in_brief(row, self.replay.game, face_down=self._may_be_secret(entry))
        return phrase if entry.kind == "add" else f"{phrase} ({_CHANGES[entry.kind]})"

    def _may_be_secret(self, entry: Entry) -> bool:
        """Tell whether an entry may hold a secret. Only its standing step can show that it doesn't."""
        if self.replay.status != "in progress":
            return False
        for step in reversed(self.replay.steps):
            if step.logged and self.session.entries[step.logged.key - 1] is entry:
                return step.has_secret
        return True

    @property
    def to_undo(self) -> list[int]:
        return sorted(topmost_gesture(self.session.entries, self.history.done))

    @property
    def to_redo(self) -> list[int]:
        return sorted(topmost_gesture(self.session.entries, self.history.undone))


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
    game = game_for(thaw(session.rules))
    history = fold_history(session.entries, game)
    return Snapshot(session, history, Replay(game, history.log, scenes=True))
