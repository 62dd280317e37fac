"""The storing of entries that waited in a browser. Nobody is there to ask, so none is turned away.

They are a *run*: made one after another from one view of the table, with ids that begin alike. Each is read
in the game as its device knew it, which settles its player and round whatever others entered meanwhile.
"""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress

from engine.replay.step import Step
from logs.formats.shorthand.scribe import Awareness
from logs.formats.shorthand.unnamed import SAY_WHOSE
from logs.live.entry_checks import Conflict, check_conflict, with_entries
from logs.live.gestures import gesture_of
from logs.live.held import FOLLOWS_A_HELD_ONE, held_note, is_held
from logs.live.parcels import Parcel, SaysNothing
from logs.live.snapshot import Snapshot, extended
from schema.problems import Refused
from schema.session import Entry, now

_LONGEST_WAIT_MS = 10 * 365 * 24 * 3600 * 1000
_CLOCK_SLACK_MS = 5000


class _Clash(Conflict):
    """Another device has recorded this moment, so the log lacks nothing for want of this entry."""


def caught_up(before: Snapshot, parcels: Sequence[Parcel]) -> Snapshot:
    run = _Run(before, parcels)
    for parcel in {parcel.id: parcel for parcel in parcels}.values():
        run.take(parcel)
    return run.real


def run_of(entry_id: str) -> str:
    return gesture_of(entry_id).partition("-")[0]


class _Run:
    def __init__(self, before: Snapshot, parcels: Sequence[Parcel]) -> None:
        self.real = self.known = before  # as it is stored, and as the device knew it
        seen = next((parcel.seen for parcel in parcels if parcel.seen is not None), before.seq)
        self.is_restored = seen > before.seq
        self.now = now()
        entries, name = before.session.entries, run_of(parcels[0].id)
        self.landed: dict[str, list[int]] = {}  # the sequence numbers of each parcel that is stored already
        for seq, entry in enumerate(entries, 1):
            if run_of(entry.id) == name:
                self.landed.setdefault(gesture_of(entry.id), []).append(seq)
        self.own = {entries[seq - 1].id for seqs in self.landed.values() for seq in seqs}
        since = [*enumerate(entries[seen:], seen + 1)]
        foreign = {seq for seq, entry in since if entry.id not in self.own and not before.is_remark(entry)}
        self.has_parted = bool(foreign)
        self.theirs = [step for step in before.replay.steps if step.logged and step.logged.key in foreign]
        sent, standing = {parcel.id for parcel in parcels}, {logged.key for logged in before.history.log}
        earlier = [
            entry
            for seq, entry in since
            if entry.id in self.own and gesture_of(entry.id) not in sent and seq in standing
        ]
        if foreign:
            added = [entry for entry in earlier if entry.kind == "add"]
            self.known = extended(None, before.session, [*entries[:seen], *added])
        self.has_a_hole = any(is_held(entry.row) for entry in earlier)
        self.latest = max((entry.at for entry in earlier if entry.at), default=None)

    def take(self, parcel: Parcel) -> None:
        stored, at = self.landed.get(parcel.id, []), self._time_of(parcel)
        if parcel.withdrawn:
            self._withdraw(parcel, stored, at)
        elif stored and not self.has_parted:
            self.has_a_hole |= is_held(self.real.session.entries[stored[-1] - 1].row)
        else:
            self._apply(parcel, at, is_stored=bool(stored))
        if not self.has_parted:
            self.known = self.real

    def _apply(self, parcel: Parcel, at: dt.datetime, *, is_stored: bool) -> None:
        """Apply a parcel, or hold it. One that is stored already still moves the device's own game on."""
        try:
            entries = parcel.entries(
                self.known, Awareness.AFTER_A_HOLE if self.has_a_hole else Awareness.BLIND
            )
            is_play = not all(map(self.real.is_remark, entries))
            if self.is_restored and is_play:
                raise Conflict("The database has gone back to a backup since this was entered.")
            if is_play and self.has_a_hole and not self._finds_its_round_later(entries):
                raise Refused(FOLLOWS_A_HELD_ONE)
            if any(entry.kind != "add" for entry in entries):
                if parcel.seen is not None and not is_stored:
                    check_conflict(self.real, parcel.seen, entries, self.own)
            elif self.has_parted:
                self._compare_with_the_others(parcel, entries, at, is_stored=is_stored)
            if not is_stored:
                self.real = with_entries(self.real, entries, at, anyway=True)
        except SaysNothing:
            pass
        except Refused as refused:
            is_play = parcel.seen is not None
            if not is_stored:
                self._hold(parcel, self._reason(refused) if is_play else refused.reasons, at)
            self.has_a_hole |= is_play and not isinstance(refused, _Clash)

    def _finds_its_round_later(self, entries: Sequence[Entry]) -> bool:
        """Tell whether entries will fall into place once an earlier hole is mended.

        With no round written they do so only if turns go in order.
        """
        if self.real.replay.game.referee.keeps_turns and not self.has_parted:
            return True
        return all(entry.row.round is not None for entry in entries if entry.row)

    def _compare_with_the_others(
        self, parcel: Parcel, entries: Sequence[Entry], at: dt.datetime, *, is_stored: bool
    ) -> None:
        """Refuse entries that no longer hold, given what other devices have stored."""
        before, self.known = self.known, with_entries(self.known, entries, at, anyway=True)
        steps = [step for step in self.known.replay.steps if step.logged and step.logged.key > before.seq]
        for mine in steps:
            for theirs in self.theirs:
                if theirs.logged and _clash(
                    mine, theirs, keeps_turns=self.real.replay.game.referee.keeps_turns
                ):
                    raise _Clash(
                        f'Another device got there first with "{self.real.describe(theirs.logged.key)}".'
                    )
        if is_stored or all(map(self.real.is_remark, entries)):
            return
        if _players(entries) != _players(parcel.entries(self.real, Awareness.BLIND)):
            raise Refused(f"Another device has changed the log, and with it whose turn this is. {SAY_WHOSE}")

    def _reason(self, refused: Refused) -> str:
        if not self.has_a_hole or isinstance(refused, Conflict):
            return refused.reasons
        if self.theirs:  # a person has to compare it with what the others entered
            return f"{FOLLOWS_A_HELD_ONE} Another device may have recorded it too."
        return FOLLOWS_A_HELD_ONE

    def _hold(self, parcel: Parcel, reason: str, at: dt.datetime) -> None:
        text = parcel.line or parcel.text or self._in_words(parcel)
        self._store([Entry(id=parcel.id, at=at, row=held_note(text, reason))])

    def _in_words(self, parcel: Parcel) -> str:
        with suppress(Refused):
            entry = parcel.as_tapped()
            return entry.row.note if entry.row and entry.row.action == "note" else self.real.in_words(entry)
        return str(parcel.entry.get("row", ""))

    def _withdraw(self, parcel: Parcel, stored: Sequence[int], at: dt.datetime) -> None:
        """Take back a parcel that was undone in the browser, after it was sent or saved in a file."""
        if not stored and parcel.is_in_a_file:  # which must not bring it back
            self._hold(parcel, "It was undone before it could be sent.", at)
            stored = [self.real.seq]
        entries, history = self.real.session.entries, self.real.history
        if not stored or any("_back" in entries[seq - 1].id for seq in stored):
            return
        kind = entries[stored[-1] - 1].kind
        if kind in ("undo", "redo"):
            # After any later entry, that one would be undone instead.
            opposite = Entry(kind="redo" if kind == "undo" else "undo")
            reversals = [opposite] * len(stored) if stored[-1] == self.real.seq else []
        elif history.done[-len(stored) :] == stored:
            reversals = [Entry(kind="undo")] * len(stored)
        else:
            standing = (seq for seq in stored if self.real.step_of(seq))
            reversals = [Entry(kind="remove", target=seq) for seq in standing]
        self._store(
            [
                entry.model_copy(update={"id": f"{parcel.id}_back{number}", "at": at})
                for number, entry in enumerate(reversals)
            ]
        )

    def _store(self, entries: Sequence[Entry]) -> None:
        self.real = extended(self.real, self.real.session, entries)

    def _time_of(self, parcel: Parcel) -> dt.datetime:
        """Return when a parcel was made.

        Whatever the phone's clock did, times keep their order and are never ahead.
        """
        age = parcel.age if parcel.at is None else self.now.timestamp() * 1000 - parcel.at
        if not -_CLOCK_SLACK_MS < age < _LONGEST_WAIT_MS:
            age = parcel.age
        at = self.now - dt.timedelta(milliseconds=round(min(max(age, 0), _LONGEST_WAIT_MS)))
        self.latest = max(at, self.latest or at)
        return self.latest


def _players(entries: Sequence[Entry]) -> list[str | None]:
    return [entry.row.player for entry in entries if entry.row]


def _clash(mine: Step, theirs: Step, *, keeps_turns: bool) -> bool:
    """Tell whether the other device has recorded this moment of the game, or gone past it."""
    if not mine.action or not theirs.action or mine.action.is_remark:
        return False
    if theirs.action.closes or mine.action.closes:
        return theirs.action.closes
    is_same = (mine.round, mine.seat) == (theirs.round, theirs.seat)
    if theirs.action.states_tracks:
        return is_same and mine.action.states_tracks
    if not keeps_turns:  # scores come in any order
        return is_same
    return is_same or mine.round < theirs.round or 0 < mine.turn <= theirs.turn
