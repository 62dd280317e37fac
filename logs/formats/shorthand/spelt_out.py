"""What an entry says as name=value, which is taken as it stands."""

from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from engine.contract.game import AnyGame
from engine.words import fold, quote, suggest, to_number
from logs.formats.sheets.play_sheet import CELL_PREFIX, ROW_COLUMNS, TRACK_PREFIX
from schema.limits import MAX_NAME, MAX_ROUNDS, MAX_TEXT
from schema.problems import Refused
from schema.row import Row

_LIMITS = {
    "round": f"A round is a whole number up to {MAX_ROUNDS:,}. Correct it.",
    "player": f"A name has 1 to {MAX_NAME} characters. Correct it.",
    "action": f"An action has 1 to {MAX_NAME} characters. Correct it.",
    "note": f"A note has {MAX_TEXT:,} characters at most. Split it.",
    "tracks": "A track takes a number. Write one.",
}


def made_row(**fields: Any) -> Row:
    try:
        return Row(**fields)
    except ValidationError as error:
        field = next(iter(error.errors()[0]["loc"]), "")
        raise Refused(_LIMITS.get(str(field), "This is too long. Shorten it.")) from None


def with_named(row: Row, named: Iterable[tuple[str, str]], game: AnyGame) -> Row:
    if not named:
        return row
    fields = row.model_dump()
    action = game.notation.all_actions.get(game.notation.action_called(row.action))
    cells = {fold(cell): cell for cell in (action.cells if action else ())}
    tracks = {fold(track.key): track.key for track in (*game.tracks, *game.table_tracks)}
    for name, text in named:
        key = fold(name)
        if key in ROW_COLUMNS:
            fields[key] = text
        elif key in cells or name.startswith(CELL_PREFIX):
            fields["cells"][cells.get(key, name.removeprefix(CELL_PREFIX))] = text
        elif key in tracks or name.startswith(TRACK_PREFIX):
            track = tracks.get(key, name.removeprefix(TRACK_PREFIX))
            fields["tracks"][track] = text if (number := to_number(text)) is None or "." in text else number
        else:
            known = [*cells.values(), *tracks.values(), "note"]
            raise Refused(f"{quote(row.action)} has no {quote(name)}. {suggest(name, known)}")
    return made_row(**fields)
