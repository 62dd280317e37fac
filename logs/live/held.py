"""An entry that waited and could not be applied. It is a note in the log, until mended or dismissed."""

from typing import NamedTuple

from engine.replay import Replay
from schema.limits import MAX_TEXT
from schema.row import Row

_OPENING, _WHY = "Not applied: ", "\nWhy: "
_LONGEST_REASON = 500


class Held(NamedTuple):
    key: int
    text: str
    reason: str


def held_note(text: str, reason: str) -> Row:
    return Row(action="note", note=f"{_OPENING}{text}{_WHY}{reason[:_LONGEST_REASON]}"[:MAX_TEXT])


def is_held(row: Row | None) -> bool:
    return row is not None and row.action == "note" and row.note.startswith(_OPENING)


def held_in(replay: Replay) -> list[Held]:
    notes = (replay.steps[note.step].logged for note in replay.notes if note.text.startswith(_OPENING))
    return [
        Held(logged.key, *logged.row.note.removeprefix(_OPENING).partition(_WHY)[::2])
        for logged in notes
        if logged and is_held(logged.row)
    ]
