"""An entry that waited and could not be applied. It is a note in the log, until mended or dismissed."""

from typing import NamedTuple

from engine.replay import Replay
from engine.replay.step import Logged
from engine.words import fold
from schema.limits import MAX_TEXT
from schema.row import Row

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
    return [as_held(logged) for logged in notes if logged and is_held(logged.row)]


def as_held(logged: Logged) -> Held:
    text, _, reason = logged.row.note.removeprefix(_OPENING).partition(_WHY)
    return Held(logged.key, text, reason)


def may_tell_a_secret(text: str, replay: Replay) -> bool:
    """No rule has read the text, so any word that may stand for an action with a hidden card counts."""
    words = [fold(word.strip('"')) for word in text.replace(";", " ").split()]
    game = replay.game
    secret = (name for name, action in game.actions.items() if action.secret_cells)
    spellings = [fold(word) for name in secret for word in (name, *game.synonyms.get(name, ()))]
    is_named = any(spelling.startswith(word) for word in words for spelling in spellings)
    return is_named and replay.status == "in progress"
