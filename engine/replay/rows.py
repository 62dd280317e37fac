"""Applies one recorded row, full or partial."""

from engine.contract.actions import COMMON_ACTIONS, Action
from engine.contract.cells import Cells
from engine.contract.counting import UP_NEXT
from engine.contract.referee import Deed
from engine.contract.state import NOBODY, WON
from engine.contract.story import secret
from engine.replay import pacing
from engine.replay.common_rows import READERS
from engine.replay.step import Logged, Note
from engine.replay.tracks import check_tracks, fit_tracks, take_tracks
from engine.replay.transcript import Transcript
from engine.replay.up_next import play_up_to
from engine.words import listing, quote, suggest
from schema.limits import MAX_ROUNDS
from schema.problems import Refused


def apply_row(replay: Transcript, logged: Logged) -> None:
    state, cells = replay.state, Cells(logged.row, replay.state)
    replay.pace.has_rounds |= bool(logged.row.round)
    read = _read(replay, cells)
    if read and not cells.refusals:
        try:
            _apply(replay, cells, *read)
        except Refused as refused:  # only running a rule shows which dice and options it has
            cells.refusals += [
                refusal.model_copy(update={"row": cells.row.line}) for refusal in refused.refusals
            ]
    if read is None or cells.refusals:
        reasons = " ".join(refusal.message for refusal in cells.refusals)
        state.told.say(_unread(replay, cells, f"This entry does not apply. {reasons}"), "refused", cells.seat)
        replay.close_step(logged, cells.seat, refusals=tuple(cells.refusals))
        return
    if (row := cells.row).action == "note" or (row.note and read[0] is not COMMON_ACTIONS["feedback"]):
        tag = cells.clean.get("value", "") if row.action == "note" else ""
        replay.notes.append(Note(len(replay.steps), row.round or state.round, tag, row.note))
        state.told.marks.append(("note", cells.seat))
    replay.close_step(_in_clean_spelling(logged, cells), cells.seat, read[0])


def _apply(replay: Transcript, cells: Cells, action: Action, deed: Deed) -> None:
    state, row, seat = replay.state, cells.row, cells.seat
    moment = ""
    if action.in_turn:
        replay.ended = False
        pacing.enter_turn(replay, seat, row.round, deed)
    elif UP_NEXT in action.cells and cells.text(UP_NEXT) not in (None, "?"):
        moment = play_up_to(replay, cells)
    elif action.states_tracks:
        pacing.enter_round(replay, row.round or 0)
    elif action.closes:
        pacing.play_to_an_end(replay)
    elif action.trigger and not pacing.reach_trigger(replay, row.action, seat, row.round):
        is_excused = replay.game.agenda and replay.game.agenda.excuses(state, row.action, seat)
        outcome = "what follows is unsure" if is_excused else "nothing happens"
        state.told.say(_unread(replay, cells, f"{action.label}: {outcome}."))
        if not is_excused:
            state.told.flag(f"The rules ask nothing for {quote(row.action)} here.")
        return
    if action.in_turn and state.over:  # won as the turn began, unless the row's tracks deny it
        take_tracks(replay, seat, row, action)
    if action.states_tracks and not moment:
        fit_tracks(replay, seat, row, action)
    if not (action.in_turn and (state.over or state.seat != seat)):
        if replay.before_play and (action.in_turn or action.trigger):
            replay.before_play(replay)
        if action.in_turn:
            replay.game.figures.note_choice(state, row.action)
        deed.apply()
    if row.tracks:
        seat = cells.seat  # whoever joins has one only now
        if not action.states_tracks:
            fit_tracks(replay, seat, row, action)
        take_tracks(replay, seat, row, action)
    if moment:
        state.told.say(moment)
    if action.is_play:
        pacing.wrap_up(replay)


def _unread(replay: Transcript, cells: Cells, sentence: str) -> str:
    """Return the sentence for a row that no rule has read.

    Whatever may be a secret in it is taken for one.
    """
    action = replay.actions.get(cells.row.action)
    if action and any(map(cells.text, action.secret_cells)):
        return secret(sentence, sentence)
    return sentence


def _read(replay: Transcript, cells: Cells) -> tuple[Action, Deed] | None:
    game, state, name = replay.game, replay.state, cells.row.action
    if (action := replay.actions.get(name)) is None:
        if (action := replay.actions.get(name := game.notation.action_called(name))) is None:
            cells.refuse("action", f"There is no action {quote(name)}. {suggest(name, replay.actions)}")
            return None
        cells.row = cells.row.model_copy(update={"action": name})
    of_the_table = {track.key for track in game.table_tracks}
    own_tracks = cells.row.tracks.keys() - of_the_table
    may_be_the_tables = action.states_tracks and (
        cells.row.round or cells.row.tracks or any(map(cells.text, action.cells))
    )
    if own_tracks or (action.needs_player and not may_be_the_tables):
        cells.require("player", "a player")
    if name != "seat" and action is not COMMON_ACTIONS["join"]:
        seat = cells.player("player", living=name in game.notation.actions and not action.trigger)
        cells.seat = NOBODY if seat is None else seat
    if state.over and action.in_turn:
        result = f"{listing(replay.winners)} won" if state.outcome == WON else "The game ended"
        cells.refuse(
            "action",
            f"{result} in round {state.round}, so no turn can follow. "
            "Remove this row, or correct the one that ended the game.",
        )
    if action.in_turn and cells.row.round is None and state.round >= MAX_ROUNDS:
        cells.refuse("round", f"A session has {MAX_ROUNDS:,} rounds at most. Split it.")
    if cells.row.tracks:
        check_tracks(replay, cells)
    return action, game.referee.read(state, name, cells) if name in game.notation.actions else READERS[name](
        replay, cells
    )


def _in_clean_spelling(logged: Logged, cells: Cells) -> Logged:
    row = cells.row
    player = cells.clean.pop("player", row.player)
    if player != row.player or not cells.clean.items() <= row.cells.items():
        row = row.model_copy(update={"player": player, "cells": row.cells | cells.clean})
    return logged if row is logged.row else logged._replace(row=row)
