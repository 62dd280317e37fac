"""A row as a line of shorthand, from the way in which people would write it to one that is always exact."""

import re
from collections.abc import Iterator

from engine.contract.game import AnyGame
from engine.words import fold
from logs.formats.sheets.play_sheet import CELL_PREFIX, ROW_COLUMNS, TRACK_PREFIX
from logs.formats.shorthand.tokens import as_value, quoted
from schema.row import Row

_PLAIN = re.compile(r"[\w$?+'-]+( [\w$?+'-]+)*")
_COMMON_VERBS = {"join": "joins", "leave": "leaves", "rating": "rates"}


def as_word(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else quoted(text)


def in_words(row: Row, game: AnyGame) -> str:
    """Write a row as people would, less its note."""
    verb, cells = _verb(row, game), row.cells
    if not game.referee.keeps_turns and row.action in game.notation.actions and (cells or row.tracks):
        points = [text if text.startswith("-") else f"+{text}" for text in cells.values()]
        is_plain = len(game.tracks) == 1 and not points and min(row.tracks.values()) >= 0
        return _joined(row, "", *points, *(map(str, row.tracks.values()) if is_plain else _tracks(row)))
    if (row.action == "observe" and not cells) or (cells.keys() == {"roll", "to"} and row.player):
        verb = ""
    return (
        ", ".join([_joined(row, verb, *_answers(row, game)), *_tracks(row)])
        if verb
        else _joined(row, *_answers(row, game), *_tracks(row))
    )


def spellings(row: Row, game: AnyGame) -> Iterator[str]:
    """Yield ways to write a row, the plainest first. Each ends with the note, if a # can hold it."""
    is_plain = row.note.isprintable() and row.note == row.note.strip()
    note = ""
    if row.note:
        note = f"  # {row.note}" if is_plain else f" note={quoted(row.note)}"
    if row.action == "note" and not row.player and is_plain:
        yield f"# {': '.join(filter(None, [row.cells.get('value'), row.note]))}"
    verb = _verb(row, game)
    yield in_words(row, game) + note
    yield _joined(row, verb, *_answers(row, game), *_tracks(row)) + note
    yield _joined(row, verb, *_named(row, game)) + note
    player = [quoted(row.player)] if row.player else []
    yield " ".join([*player, verb, *_named(row, game)]) + note


def in_full(row: Row, game: AnyGame) -> str:
    fields = {"round": row.round, "player": row.player, "action": row.action}
    said = [f"{name}={as_value(str(value))}" for name, value in fields.items() if value is not None]
    note = [f"note={quoted(row.note)}"] if row.note else []
    return " ".join([*said, *_named(row, game), *note])


def _joined(row: Row, *words: str) -> str:
    return " ".join(filter(None, [row.player and as_word(row.player), *words]))


def _verb(row: Row, game: AnyGame) -> str:
    if row.action not in game.notation.actions:
        is_a_win = row.action == "end" and row.player and not row.cells
        return "wins" if is_a_win else _COMMON_VERBS.get(row.action, row.action)
    phrase = game.notation.actions[row.action].phrase
    is_a_verb = row.player and phrase and "{label}" not in phrase and row.action.isalpha()
    return as_word(f"{row.action}s" if is_a_verb else row.action)


def _answers(row: Row, game: AnyGame) -> list[str]:
    action, cells = game.notation.all_actions.get(row.action), dict(row.cells)
    if row.action == "observe":
        return [f"{cell} {as_word(text)}" for cell, text in cells.items()]
    order = [cell for cell in (action.cells if action else ()) if cell in cells]
    said, labelled = [], []
    if "roll" in cells and "target_roll" in cells:
        cells["roll"] += f"-{cells['target_roll']}"
        order.remove("target_roll")
    for cell in order:
        words = " ".join(map(as_word, cells[cell].split(";")))
        if (
            action and "target_roll" in action.cells and cell not in ("target", "roll")
        ):  # too many to tell by order
            labelled.append(f"{cell.replace('_', ' ')} {words}")
        else:
            said.append(words)
    return [", ".join([" ".join(said), *labelled])]


def _tracks(row: Row) -> list[str]:
    return [f"{as_word(key)} {number}" for key, number in row.tracks.items()]


def _named(row: Row, game: AnyGame) -> list[str]:
    action = game.notation.all_actions.get(row.action)
    known = action.cells if action else {}
    taken = {*ROW_COLUMNS, *map(fold, known)}
    cells = {(cell if cell in known else CELL_PREFIX + cell): text for cell, text in row.cells.items()}
    tracks = {
        (TRACK_PREFIX + key if fold(key) in taken or ":" in key else key): str(number)
        for key, number in row.tracks.items()
    }
    return [f"{_as_name(name)}={as_value(text)}" for name, text in (cells | tracks).items()]


def _as_name(name: str) -> str:
    return name if re.fullmatch(r"[\w:]+", name) else quoted(name)
