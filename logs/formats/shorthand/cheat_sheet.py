"""A key to the shorthand, in a game's own words."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from engine.bots.playing import play, usual_players
from engine.contract.asking import BrokenRule
from engine.contract.game import AnyGame
from engine.replay import Replay
from engine.replay.phrases import in_brief
from engine.words import listing
from logs.formats.shorthand.spelling import in_words
from schema.row import Row

NAMES = ("Ada", "Bo", "Cy", "Di", "Eve", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou")
GAMES_WATCHED, LONGEST_EXAMPLE = 2, 40


def cheat_sheet(game: AnyGame) -> list[tuple[str, str]]:
    """Return pairs of an example line and its meaning."""
    key = [*(_of_actions(game) if game.referee.keeps_turns else _of_a_pad(game))]
    if game.tracks and game.referee.keeps_turns:
        track = game.tracks[0]
        key.append((f"Ada {track.key} 8", f"The table has Ada's {track.label.lower()} at 8"))
    key += [
        (f"{track.key} 3", f"The table has {track.label.lower()} at 3") for track in game.table_tracks[:1]
    ]
    if game.referee.keeps_turns:
        key.append(("?", "Nobody saw it"))
    return [
        *key,
        (";", "Between two entries on one line"),
        ("# dragging", "A note, in any words"),
        ("Ada wins", "The table names a winner"),
    ]


def _of_a_pad(game: AnyGame) -> Iterator[tuple[str, str]]:
    first, lead = game.tracks[0], game.tracks[game.lead_track]
    yield "Ada 12", f"Ada now has {first.label.lower()} 12"
    yield "Ada +5", f"Ada adds 5 to {lead.label.lower()}"
    if others := [track for track in game.tracks if track is not lead]:
        yield f"Ada {lead.key} 12 {others[0].key} 3", "Several tracks, by name"
    yield "12; 9; 15", "The next three players, in turn order"


def _of_actions(game: AnyGame) -> Iterator[tuple[str, str]]:
    """Yield an example of each action. Bots supply them, so that each is a line that the game can have."""
    seen: dict[str, Row] = {}
    for row in sorted(_rows_of_bots(game), key=_faults):
        seen.setdefault(row.action, row)
    for name, action in game.notation.actions.items():
        if action.by_program:
            continue
        row = seen.get(name) or Row(player="Ada" if action.needs_player else None, action=name)
        if len(line := in_words(row, game)) > LONGEST_EXAMPLE or name not in seen:
            asked = listing(label.partition(",")[0].lower() for label in action.cells.values())
            yield (
                in_words(row.model_copy(update={"cells": {}}), game),
                f"{action.label}, then: {asked}" if asked else action.label,
            )
        else:
            yield line, in_brief(row, game)


def _faults(row: Row) -> tuple[bool, bool, int]:
    """Rank an example. The best is short and has answers, and two that are alike, as in a tie, teach less."""
    return not row.cells, len({*row.cells.values()}) < len(row.cells), len(row.cells)


def _rows_of_bots(game: AnyGame) -> Iterator[Row]:
    for seed in range(GAMES_WATCHED if game.bots else 0):
        rows: list[Row] = []
        with suppress(BrokenRule):
            play(game, usual_players(game), seed, rows, is_instant=True)
        seats = Replay.of_rows(game, (row for row in rows if row.action == "seat")).players
        yield from (renamed(less_outcome(game, row), seats) for row in rows)


def less_outcome(game: AnyGame, row: Row) -> Row:
    """Drop the cells that follow from two sides' dice, such as who lost. Nobody need be asked those."""
    cells = [*game.notation.all_actions[row.action].cells]
    dice = [at for at, cell in enumerate(cells) if cell.endswith("roll")]
    late = {cell for cell in cells[dice[-1] + 1 :] if not cell.endswith("card")} if len(dice) > 1 else set()
    return row.model_copy(update={"cells": {c: text for c, text in row.cells.items() if c not in late}})


def renamed(row: Row, seats: Sequence[str]) -> Row:
    names = dict(zip(seats, NAMES, strict=False))
    cells = {
        cell: ";".join(names.get(part, part) for part in text.split(";")) for cell, text in row.cells.items()
    }
    return row.model_copy(update={"player": names.get(row.player or ""), "cells": cells})
