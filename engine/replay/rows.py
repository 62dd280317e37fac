"""Applies one recorded row, full or partial."""

from typing import TYPE_CHECKING

from engine.actions import Action
from engine.cells import Cells
from engine.game import Deed
from engine.replay.common_rows import READERS
from engine.replay.step import Logged, Note
from engine.state import NOBODY
from engine.words import quote, suggest
from schema.limits import MAX_ROUNDS
from schema.row import Row

if TYPE_CHECKING:
    from engine.replay.replay import Replay


def apply_row(replay: "Replay", logged: Logged) -> None:
    state, cells = replay.state, Cells(logged.row, replay.state)
    replay.pacer.has_rounds |= bool(logged.row.round)
    read = _read(replay, cells)
    if read is None or cells.refusals:
        reasons = " ".join(refusal.message for refusal in cells.refusals)
        state.told.say(f"This entry does not apply. {reasons}", "refused", cells.seat)
        replay.close_step(logged, cells.seat, refusals=tuple(cells.refusals))
        return
    action, deed = read
    row = cells.row
    if action.in_turn:
        replay.ended = False
        replay.pacer.enter_turn(replay, cells.seat, row.round, deed)
    elif action.states_tracks:
        replay.pacer.enter_round(replay, row.round or 0)
    if action.in_turn and state.over:  # won as the turn began, unless the row's tracks deny it
        _take_tracks(replay, cells.seat, row, action)
    if not (action.in_turn and (state.over or state.seat != cells.seat)):
        deed.apply()
    if row.tracks:
        _take_tracks(replay, cells.seat, row, action)
    if row.action == "note" or row.note:
        tag = cells.clean.get("value", "") if row.action == "note" else ""
        replay.notes.append(Note(len(replay.steps), row.round or state.round, tag, row.note))
        state.told.marks.append(("note", cells.seat))
    replay.close_step(_in_clean_spelling(logged, cells), cells.seat, action)


def _read(replay: "Replay", cells: Cells) -> tuple[Action, Deed] | None:
    game, state, name = replay.game, replay.state, cells.row.action
    if (action := replay.actions.get(name)) is None:
        if (action := replay.actions.get(name := game.action_called(name))) is None:
            cells.refuse("action", f"There is no action {quote(name)}. {suggest(name, replay.actions)}")
            return None
        cells.row = cells.row.model_copy(update={"action": name})
    if action.needs_player or cells.row.tracks:
        cells.require("player", "a player")
    if name != "seat":
        seat = cells.player("player", living=name in game.actions)
        cells.seat = NOBODY if seat is None else seat
    if state.over and action.in_turn:
        result = f"{replay.winner} won" if replay.winner else "The game ended"
        cells.refuse(
            "action",
            f"{result} in round {state.round}, so no turn can follow. "
            "Remove this row, or correct the one that ended the game.",
        )
    if action.in_turn and cells.row.round is None and state.round >= MAX_ROUNDS:
        cells.refuse("round", f"A session has {MAX_ROUNDS:,} rounds at most. Split it.")
    if cells.row.tracks:
        _check_tracks(replay, cells)
    return action, game.read(state, name, cells) if name in game.actions else READERS[name](replay, cells)


def _check_tracks(replay: "Replay", cells: Cells) -> None:
    known = {track.key: track for track in replay.game.tracks}
    for key, value in cells.row.tracks.items():
        if (track := known.get(key)) is None:
            cells.refuse(key, f"This game has no track {quote(key)}. {suggest(key, known)}")
        elif track.whole and not isinstance(value, int):
            cells.refuse(key, f"{track.label} can't be {value}. Write a whole number.")
        elif track.ceiling is not None and value > track.ceiling:
            cells.refuse(key, f"{track.label} can't be {value}. Write {track.ceiling} or less.")


def _take_tracks(replay: "Replay", seat: int, row: Row, action: Action) -> None:
    game, state, story = replay.game, replay.state, replay.state.told
    for index, track in enumerate(game.tracks):
        if (seen := row.tracks.get(track.key)) is None:
            continue
        seen = seen if track.floor is None else max(seen, track.floor)
        computed = game.values(state, seat)[index]
        if (
            seen != computed
            and not action.overrules
            and (flag := game.dispute(state, seat, track, computed, seen))
        ):
            story.flags.setdefault(story.step, flag._replace(track=track.key))
            if not action.states_tracks:
                story.say(f"The table has {state.names[seat]}'s {track.label.lower()} at {seen}.")
        game.set_track(state, seat, track.key, seen)


def _in_clean_spelling(logged: Logged, cells: Cells) -> Logged:
    row = cells.row
    player = cells.clean.pop("player", row.player)
    if player != row.player or not cells.clean.items() <= row.cells.items():
        row = row.model_copy(update={"player": player, "cells": row.cells | cells.clean})
    return logged if row is logged.row else logged._replace(row=row)
