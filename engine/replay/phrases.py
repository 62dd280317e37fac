"""A row in a few words, for buttons and lists. Unlike a step's sentence, it needs no state."""

import re

from engine.contract.actions import Action
from engine.contract.game import AnyGame
from engine.words import fold, listing, shorten
from schema.row import Row

_OPTIONAL, _FIELD = re.compile(r"\[([^\]]*)\]|([^\[]+)"), re.compile(r"\{(\w+)\}")


def _ending(row: Row) -> str:
    """Return how an `end` row ends its phrase. Its player has won only if its value doesn't say otherwise."""
    value = fold(row.cells.get("value", ""))
    if value in ("draw", "drawn", "tie"):
        return f" in a draw for {row.player}" if row.player else " in a draw"
    if value == "lost":
        return ", lost by all"
    if row.player:
        return f", won by {row.player}"
    return f": {shorten(row.cells['value'], 30)}" if value else ""


def in_brief(row: Row, game: AnyGame, *, face_down: bool = False) -> str:
    """Return a row in a few words. With `face_down`, the cells that may hold a secret are left out."""
    action = game.notation.all_actions.get(game.notation.action_called(row.action), Action(row.action))
    if action.states_tracks and row.round and not (row.player or row.tracks or row.cells):
        return f"Round {row.round} begins"
    if face_down:
        shown = {cell: text for cell, text in row.cells.items() if cell not in action.secret_cells}
        row = row.model_copy(update={"cells": shown})
    fields = {
        **{cell: shorten(text, 30) for cell, text in row.cells.items()},
        "player": row.player or "",
        "label": action.label,
        "ending": _ending(row),
        "note": shorten(" ".join(row.note.split()), 40),
        "details": listing(
            f"{label.lower()} {shorten(row.cells[cell], 30)}"
            for cell, label in action.cells.items()
            if row.cells.get(cell)
        ),
    }

    def filled(part: re.Match[str]) -> str:
        if part[1] and not all(map(fields.get, _FIELD.findall(part[1]))):
            return ""
        return _FIELD.sub(lambda field: fields.get(field[1]) or "?", part[1] or part[2])

    tracks = listing(f"{key} {value}" for key, value in row.tracks.items())
    phrase = _OPTIONAL.sub(filled, action.phrase or "[{player}: ]{label}[, {details}]")
    return shorten(f"{phrase} ({tracks})" if tracks else phrase, 160)
