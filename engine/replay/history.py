"""Folds an append-only log, with its amendments, undos and redos, into the rows that stand."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.contract.cells import seats_called
from engine.contract.game import AnyGame
from engine.replay.step import Logged
from schema.row import Row
from schema.session import Entry

# In an exported sheet the header and the rules row come first.
FIRST_LINE = 3


class History(NamedTuple):
    log: list[Logged]
    done: list[int]  # sequence numbers in force; undo takes back the last
    undone: list[int]  # redo brings back the last


def fold_history(entries: Sequence[Entry], game: AnyGame) -> History:
    done, undone = fold_entries(entries)
    return History(_numbered(standing_rows(entries, done, game)), done, undone)


def fold_entries(entries: Sequence[Entry]) -> tuple[list[int], list[int]]:
    """Return the sequence numbers in force, and those undone."""
    done: list[int] = []
    undone: list[int] = []
    for seq, entry in enumerate(entries, 1):
        if entry.kind == "undo":
            undone += done[-1:]
            del done[-1:]
        elif entry.kind == "redo":
            done += undone[-1:]
            del undone[-1:]
        else:
            done.append(seq)
            undone.clear()
    return done, undone


def standing_rows(entries: Sequence[Entry], done: list[int], game: AnyGame) -> list[Logged]:
    rows: dict[int, Logged] = {}
    before: dict[int | None, list[int]] = {None: []}  # a key: the keys inserted before it
    for seq in done:
        entry = entries[seq - 1]
        if entry.row is None:
            rows.pop(entry.target or 0, None)
        elif entry.kind == "amend" and (old := rows.get(entry.target or 0)):
            if old.row.action == entry.row.action == "seat" and old.row.player != entry.row.player:
                rows = _renamed(rows, old.key, entry.row.player, game)
            rows[old.key] = old._replace(row=entry.row)
        else:
            # A row entered afterwards has no time of play.
            rows[seq] = Logged(entry.row, seq, entry.at if entry.kind == "add" else None)
            before[entry.target if entry.target in before else None].append(seq)
            before[seq] = []
    backwards: list[int] = []
    pending = before[None]
    while pending:
        backwards.append(pending.pop())
        pending += before[backwards[-1]]
    return [rows[key] for key in reversed(backwards) if key in rows]


def _renamed(rows: dict[int, Logged], seat_key: int, new: str | None, game: AnyGame) -> dict[int, Logged]:
    """Return the rows with a seat row's corrected name wherever it stands, however it was spelt there."""
    seats = {key: item.row.player or "" for key, item in rows.items() if item.row.action == "seat"}
    names, seat = list(seats.values()), list(seats).index(seat_key)

    def name(text: str | None) -> str | None:
        return new if new and text and seats_called(text, names) == [seat] else text

    def in_cell(text: str) -> str | None:
        """Correct the name in a cell.

        In an own game it may list several answers, and a bare number may be anything.
        """
        if not game.notation.word_cells:
            return name(text)
        parts = [text] if text in names else re.split("([;+])", text)
        return "".join(
            part if part.strip().isdigit() and part not in names else name(part) or "" for part in parts
        )

    def in_row(row: Row) -> Row:
        action = game.notation.all_actions.get(game.notation.action_called(row.action))
        naming = action.players_in if action else ()
        cells = row.cells | {cell: in_cell(row.cells[cell]) for cell in naming if cell in row.cells}
        return row.model_copy(update={"player": name(row.player), "cells": cells})

    return {key: item._replace(row=in_row(item.row)) for key, item in rows.items()}


def _numbered(log: list[Logged]) -> list[Logged]:
    """Number the rows. An untouched import keeps its file's numbers, and any other log gets its export's."""
    if all(item.row.line for item in log):
        return log
    return [
        item._replace(row=item.row.model_copy(update={"line": line}))
        for line, item in enumerate(log, FIRST_LINE)
    ]
