"""Stores the entries that waited in a browser. Nobody is there to ask, so none is turned away.

They are a *run*: made one after another from one view of the table, with ids that begin alike. Each is read
in the game as its device knew it, which settles its player and round whatever others entered meanwhile.
"""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from engine.cells import seats_called
from engine.replay.step import Step
from engine.words import fold
from logs.formats.text.scribe import round_line
from logs.live.entry_checks import Conflict, check_conflict, with_entries
from logs.live.held import held_note, is_held
from logs.live.parcels import Parcel, SaysNothing
from logs.live.snapshot import Snapshot, extended
from schema.problems import Refused
from schema.session import Entry, now

_LONGEST_WAIT_MS = 10 * 365 * 24 * 3600 * 1000
_CLOCK_SLACK_MS = 5000


def caught_up(before: Snapshot, parcels: Sequence[Parcel]) -> Snapshot:
    run = _Run(before, parcels)
    for parcel in {parcel.id: parcel for parcel in parcels}.values():
        run.take(parcel)
    return run.real


def _run_of(entry_id: str) -> str:
    return entry_id.partition("_")[0].partition("-")[0]


class _Run:
    def __init__(self, before: Snapshot, parcels: Sequence[Parcel]) -> None:
        self.real = self.known = before  # as it is stored, and as the device knew it
        self.seen = next((parcel.seen for parcel in parcels if parcel.seen is not None), before.seq)
        self.is_restored = self.seen > before.seq
        self.now = now()
        entries, name, sent = before.session.entries, _run_of(parcels[0].id), {p.id for p in parcels}
        self.landed: dict[str, list[tuple[int, Entry]]] = {}
        for seq, entry in enumerate(entries, 1):
            if _run_of(entry.id) == name:
                self.landed.setdefault(entry.id.partition("_")[0], []).append((seq, entry))
        self.own = {entry.id for stored in self.landed.values() for _, entry in stored}
        since = [*enumerate(entries[self.seen :], self.seen + 1)]
        foreign = {seq for seq, entry in since if entry.id not in self.own and not before.is_remark(entry)}
        earlier = [e for _, e in since if e.id in self.own and e.id.partition("_")[0] not in sent]
        self.has_parted = bool(foreign)
        self.theirs = [step for step in before.replay.steps if step.logged and step.logged.key in foreign]
        if foreign:
            added = [entry for entry in earlier if entry.kind == "add"]
            self.known = extended(None, before.session, [*entries[: self.seen], *added])
        # After a line that could not be read, nobody knows whose turn it is.
        self.is_lost = False
        self._recall(earlier)
        self.round_line = ""  # that stood alone, and holds for the next turn
        self.latest = max((entry.at for entry in earlier if entry.at), default=None)

    def take(self, parcel: Parcel) -> None:
        stored, at = self.landed.get(parcel.id, []), self._time_of(parcel)
        if parcel.withdrawn:
            return self._withdraw(parcel, stored, at)
        if stored and not self.has_parted:
            self._recall([entry for _, entry in stored])
            self.round_line *= all(self.real.is_remark(entry) for _, entry in stored)
            return None
        was_lost = self.is_lost
        try:
            entries, steps, self.known = self._read(parcel, at)
            self._check_clashes(steps)
            if not stored:
                self.real = with_entries(self.real, entries, at, anyway=True)
        except SaysNothing:
            self.is_lost = was_lost
            self.round_line = parcel.line if parcel.line and round_line(parcel.line) else self.round_line
        except Refused as refused:
            if not stored:
                self._hold(parcel, refused.reasons, at)
        if not self.has_parted:
            self.known = self.real
        return None

    def _recall(self, stored: Sequence[Entry]) -> None:
        for entry in stored:
            self.is_lost = is_held(entry.row) or (self.is_lost and self.real.is_remark(entry))

    def _read(self, parcel: Parcel, at: dt.datetime) -> tuple[list[Entry], list[Step], Snapshot]:
        """Its entries with their rounds written in, their steps, and the device's game after them."""
        was_lost, self.is_lost = self.is_lost, True
        entries = parcel.entries(self.known)
        if self.round_line and parcel.line and not all(map(self.real.is_remark, entries)):
            entries = parcel.model_copy(update={"line": f"{self.round_line}\n{parcel.line}"}).entries(
                self.known
            )
        self.round_line *= all(map(self.real.is_remark, entries))
        if any(entry.kind != "add" for entry in entries):
            self.is_lost = was_lost
            if parcel.seen is not None:
                check_conflict(self.real, parcel.seen, entries, self.own)
            return entries, [], self.known
        if self.is_restored and not all(map(self.real.is_remark, entries)):
            raise Conflict("The database has gone back to a backup since this was entered.")
        known = with_entries(self.known, entries, at, anyway=True)
        steps = [step for step in known.replay.steps if step.logged and step.logged.key > self.known.seq]
        turns = [step for step in steps if step.action and step.action.in_turn]
        if was_lost and turns and parcel.line and not _names(parcel.line, turns[0].seat, known):
            raise Refused("It names no player, and follows an entry that was not applied. Say whose it is.")
        self.is_lost = was_lost and not turns
        return [_in_its_round(entry, step) for entry, step in zip(entries, steps, strict=True)], steps, known

    def _check_clashes(self, steps: Sequence[Step]) -> None:
        keeps_turns = self.real.replay.game.keeps_turns
        for mine in steps:
            rivals = [theirs for theirs in self.theirs if _clash(mine, theirs, keeps_turns=keeps_turns)]
            if rivals and (rival := rivals[0].logged):
                raise Conflict(f'Another device got there first with "{self.real.describe(rival.key)}".')

    def _hold(self, parcel: Parcel, reason: str, at: dt.datetime) -> None:
        text = parcel.line or parcel.text or self._in_words(parcel)
        note = Entry(id=parcel.id, at=at, row=held_note(text, reason.removeprefix("Not saved. ")))
        self.real = extended(self.real, self.real.session, [note])

    def _in_words(self, parcel: Parcel) -> str:
        with suppress(Refused):
            (entry,) = parcel.entries(self.real)
            return entry.row.note if entry.row and entry.row.action == "note" else self.real.in_words(entry)
        return str(parcel.entry.get("row", ""))

    def _withdraw(self, parcel: Parcel, stored: Sequence[tuple[int, Entry]], at: dt.datetime) -> None:
        removals = [
            Entry(id=f"{parcel.id}_u{seq}", at=at, kind="remove", target=seq)
            for seq, entry in stored
            if entry.kind == "add" and self.real.step_of(seq)
        ]
        for seq, entry in stored if len(stored) == 1 else ():
            if seq == self.real.seq and entry.kind != "add":  # anything later would be undone instead
                opposite: Literal["undo", "redo"] = "redo" if entry.kind == "undo" else "undo"
                removals = [Entry(id=f"{parcel.id}_u{seq}", at=at, kind=opposite)]
        self.real = extended(self.real, self.real.session, removals)
        if not self.has_parted:
            self.known = self.real

    def _time_of(self, parcel: Parcel) -> dt.datetime:
        """When it was made. Whatever the phone's clock did, times keep their order and are never ahead."""
        age = parcel.age if parcel.at is None else self.now.timestamp() * 1000 - parcel.at
        if not -_CLOCK_SLACK_MS < age < _LONGEST_WAIT_MS:
            age = parcel.age
        at = self.now - dt.timedelta(milliseconds=round(min(max(age, 0), _LONGEST_WAIT_MS)))
        self.latest = max(at, self.latest or at)
        return self.latest


def _names(line: str, seat: int, snapshot: Snapshot) -> bool:
    """Whether a line begins with this player, in full or cut short."""
    opening, _, rest = line.partition(";")
    line = (found[1] or rest) if (found := round_line(opening.strip())) else line
    names, word = snapshot.replay.players, next(iter(line.split()), "")
    return (
        bool(fold(word) and not word.isdigit() and fold(names[seat]).startswith(fold(word)))
        or seats_called(word if not word.isdigit() else "", names) == [seat]
        or word == names[seat]
    )


def _in_its_round(entry: Entry, step: Step) -> Entry:
    if entry.row and entry.row.round is None and step.round and step.action and step.action.in_turn:
        return entry.model_copy(update={"row": entry.row.model_copy(update={"round": step.round})})
    return entry


def _clash(mine: Step, theirs: Step, *, keeps_turns: bool) -> bool:
    """Whether the other device has recorded this moment of the game, or gone past it."""
    if not mine.action or not theirs.action or mine.action.is_remark:
        return False
    if theirs.action.closes or mine.action.closes:
        return theirs.action.closes
    is_same = (mine.round, mine.seat) == (theirs.round, theirs.seat)
    if theirs.action.states_tracks:
        return is_same and mine.action.states_tracks
    return is_same or mine.round < theirs.round or (keeps_turns and 0 < mine.turn <= theirs.turn)
