"""An entry that waited and could not be applied. It is a note in the log, until mended or dismissed."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.replay import Replay
from engine.replay.step import Logged
from engine.rulesets import game_for, thaw
from logs.formats.text.lines import read_line
from logs.formats.text.scribe import Sight
from logs.live.snapshot import Snapshot
from schema.limits import MAX_TEXT
from schema.problems import Refused
from schema.row import Row
from schema.session import Entry

# An entry with this reason is read again as soon as the one before it has been mended.
FOLLOWS_A_HELD_ONE = "It follows an entry that was not applied, so the rules can't tell whose turn it was."
_OPENING, _WHY = "Not applied: ", "\nWhy: "
_LONGEST_REASON = 500


class Held(NamedTuple):
    key: int
    text: str
    reason: str


def held_note(text: str, reason: str) -> Row:
    reason = reason.removeprefix("Not saved. ")[:_LONGEST_REASON]
    return Row(action="note", note=f"{_OPENING}{text}{_WHY}{reason}"[:MAX_TEXT])


def is_held(row: Row | None) -> bool:
    return row is not None and row.action == "note" and row.note.startswith(_OPENING)


def held_in(replay: Replay) -> list[Held]:
    notes = (replay.steps[note.step].logged for note in replay.notes if note.text.startswith(_OPENING))
    return [_held(logged) for logged in notes if logged and is_held(logged.row)]


def _held(logged: Logged) -> Held:
    text, _, reason = logged.row.note.removeprefix(_OPENING).partition(_WHY)
    return Held(logged.key, text, reason)


def mended(snapshot: Snapshot, key: int, line: str) -> list[Entry]:
    """The line takes a held entry's place, and those that were held only because of that one follow it."""
    if all(held.key != key for held in held_in(snapshot.replay)):
        raise Refused("That entry has been mended or dismissed already.")
    log = snapshot.history.log
    at = [logged.key for logged in log].index(key)
    replay = Replay(game_for(thaw(snapshot.session.rules)), log[:at])
    entries = _in_place_of(key, read_line(replay, line, Sight.BLIND), replay)
    for logged in log[at + 1 :]:
        if not is_held(logged.row):
            replay.add(logged)
            continue
        if (held := _held(logged)).reason != FOLLOWS_A_HELD_ONE:
            break
        try:
            entries += _in_place_of(held.key, read_line(replay, held.text, Sight.BLIND), replay)
        except Refused as refused:
            entries.append(Entry(kind="amend", target=held.key, row=held_note(held.text, refused.reasons)))
            break
    return entries


def _in_place_of(key: int, rows: Sequence[Row], replay: Replay) -> list[Entry]:
    """The replay moves on with the rows."""
    for row in rows:
        replay.add(Logged(row))
    if not rows:
        return [Entry(kind="remove", target=key)]
    inserted = [Entry(kind="insert", target=key, row=row) for row in rows[:-1]]
    return [*inserted, Entry(kind="amend", target=key, row=rows[-1])]
