"""A session as a sheet that reads back as the same session."""

import re
from collections.abc import Mapping
from contextlib import suppress

from engine.bots.playing import play, usual_players
from engine.contract.actions import AFTER_STEPS, NEW_ACTION, NEW_TRACK, SEAT_CELLS, SWITCH, details_cell
from engine.contract.asking import BrokenRule
from engine.contract.counting import PLACE
from engine.replay import Replay
from engine.rulesets import bundled, game_for, thaw, to_toml
from logs.formats.sheets.play_sheet import (
    CELL_PREFIX,
    LATER_COLUMNS,
    SESSION_COLUMNS,
    TRACK_PREFIX,
    cell_columns,
    ruleset_column,
    track_heading,
)
from schema.row import Row
from schema.ruleset import Ruleset
from schema.session import Session

_CELL_LENGTH = 16_000  # Excel holds 32,767, and counts some characters twice

Sheet = list[list[object]]


def session_sheet(session: Session, replay: Replay) -> Sheet:
    about = {**session.details.model_dump(mode="json"), "simulated": "yes" if session.simulated else ""}
    about |= {
        LATER_COLUMNS["minutes"]: session.details.minutes,
        LATER_COLUMNS["facts"]: details_cell(session.details.facts),
    }
    rows = replay.written_rows()
    return _sheet(thaw(session.rules), rows, about, every_column=False)


def bots_sheet(rules: Ruleset, rows: list[Row], title: str) -> Sheet:
    return _sheet(rules, rows, {"title": title, "simulated": "yes"}, every_column=False)


def template(rules: Ruleset) -> Sheet:
    """Return a sheet of every column, with seats and a first round to show how they are filled in."""
    game = game_for(rules)
    players = usual_players(game)
    rows: list[Row] = []
    if game.bots:
        with suppress(BrokenRule):
            play(game, players, 0, rows, is_instant=True)
        rows = [row for row in rows if (row.round or 0) <= 1]
    else:
        names = [f"P{seat + 1}" for seat in range(players)]
        rows = [Row(player=name, action="seat") for name in names]
        rows += [Row(round=1, player=name, action="observe") for name in names]
    example = Replay.of_rows(game, rows)
    plain = {name: f"P{seat}" for seat, name in enumerate(example.players, 1)}
    rows = [
        row.model_copy(
            update={
                "player": plain.get(row.player or ""),
                "cells": {
                    cell: ";".join(plain.get(part, part) for part in text.split(";"))
                    for cell, text in row.cells.items()
                },
            }
        )
        for row in rows
    ]
    return _sheet(rules, rows, {"title": "Example rows: replace them with your own"}, every_column=True)


def _in_pieces(toml: str) -> list[str]:
    """Cut a text into pieces that fit an Excel cell, with no space at either end for a reader to trim."""
    return re.findall(rf"(?s).{{1,{_CELL_LENGTH}}}(?:(?<=\S)(?=[^\s'=+@-])|\Z)", toml)


def _sheet(rules: Ruleset, rows: list[Row], about: dict[str, object], *, every_column: bool) -> Sheet:
    game = game_for(rules)
    # Other rules than the bundled ones travel with the sheet, so that it opens anywhere.
    pieces = [] if bundled().get(rules.id) == rules else _in_pieces(to_toml(rules))
    columns = {ruleset_column(number): piece for number, piece in enumerate(pieces, 1)}
    about = {**about, **columns}
    switched_to = (row.cells.get("value", "") for row in rows if row.action == SWITCH)
    run_on = {toml: _in_pieces(toml) for toml in switched_to}  # from the value into the ruleset's columns
    more = [*map(ruleset_column, range(1, max(map(len, run_on.values()), default=0)))]
    used = {"value", *(cell for row in rows for cell in row.cells)}
    # Few sheets need what a table may tell after a gap, and a game of many piles has a column for each.
    seldom = {"fun", "late_fun", AFTER_STEPS, *SEAT_CELLS, *game.notation.observed_cells} - {PLACE}
    cells = {
        cell: heading
        for cell, heading in cell_columns(game, switches=any(row.action == SWITCH for row in rows)).items()
        if cell in used or (every_column and cell not in seldom)
    }
    details = [
        name
        for name in dict.fromkeys([*SESSION_COLUMNS, *LATER_COLUMNS.values(), *columns, *more])
        if about.get(name) or name in more or (every_column and name == "date")
    ]
    tracks = {track.key: track_heading(game, track.key) for track in (*game.tracks, *game.table_tracks)}
    if any(row.action in (SWITCH, NEW_ACTION, NEW_TRACK) for row in rows):  # later rules may have more
        tracks |= {key: f"{TRACK_PREFIX} {key}" for row in rows for key in row.tracks if key not in tracks}
        cells |= {cell: f"{CELL_PREFIX} {cell}" for row in rows for cell in row.cells if cell not in cells}
    headings = [*cells.values(), *tracks.values()]

    def line_of(row: Row, beside: Mapping[str, object]) -> list[object]:
        written = row.cells
        if row.action == SWITCH and (pieces := run_on.get(row.cells.get("value", ""))):
            written, beside = row.cells | {"value": pieces[0]}, dict(zip(more, pieces[1:], strict=False))
        said = (_as_number(written.get(cell, "")) for cell in cells)
        rest = (beside.get(name, "") for name in details)
        return [row.round, row.player, row.action, *said, *map(row.tracks.get, tracks), row.note, *rest]

    return [
        ["round", "player", "action", *headings, "note", *details],
        line_of(Row(action="rules", cells={"value": rules.id}), about),
        *(line_of(row, {}) for row in rows),
    ]


def _as_number(text: str) -> int | str:
    """Turn a text into a number, but only where that reads back as the same text."""
    return int(text) if re.fullmatch("0|[1-9][0-9]{0,8}", text) else text
