"""An entry that waited and could not be applied. It is a note in the log, until mended or dismissed."""

import re
from typing import NamedTuple

from engine.contract.game import AnyGame
from engine.replay import Replay
from engine.replay.step import Logged
from logs.formats.shorthand.vocabulary import vocabulary_of
from schema.limits import MAX_TEXT
from schema.row import Row

# An entry with this reason is read again as soon as the one before it has been mended.
FOLLOWS_A_HELD_ONE = "Its player or its round depends on an earlier entry that was not applied."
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


def telling_words(game: AnyGame) -> list[str]:
    """Return the words that, whole or begun, may give a hidden card away in a text that no rule has read."""
    actions = [name for name, action in game.notation.actions.items() if action.secret_cells]
    cards = [word for name in vocabulary_of(game).cards.names for word in name.split()] if actions else []
    # Nearly every line has a number, so a card that is called by one is known by its action.
    names = [card for card in cards if not card.isdigit()] + (
        actions if any(map(str.isdigit, game.notation.cards)) else []
    )
    return sorted({word.lower() for name in names for word in (name, *game.notation.synonyms.get(name, ()))})


def may_tell_a_secret(text: str, replay: Replay) -> bool:
    """Tell whether a held text may name a hidden card.

    Three letters are compared, since the text may have been held for a slip of spelling.
    """
    beginnings = tuple(word[:3] for word in re.findall(r"\w+", text.lower()))
    is_telling = any(word.startswith(beginnings) for word in telling_words(replay.game))
    return is_telling and replay.status == "in progress"
