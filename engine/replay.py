"""Applies recorded rows, full or partial, to a game."""

from collections.abc import Iterable, Mapping

from engine.cells import Cells
from engine.game import Action, AnyGame, Deed
from engine.pacing import PacedRecord
from engine.state import NOBODY
from engine.step import Logged, Note
from engine.table_talk import COMMON_ACTIONS, READERS
from engine.words import fold, quote, suggest
from schema.limits import MAX_ROUNDS
from schema.row import Row


class Replay(PacedRecord):
    """Never raises on a row: one that can't be applied becomes a step that says why."""

    def __init__(self, game: AnyGame, log: Iterable[Logged] = (), *, scenes: bool = False) -> None:
        log = list(log)
        super().__init__(game, scenes=scenes, has_rounds=not log or any(item.row.round for item in log))
        for logged in log:
            self.add(logged)

    @classmethod
    def of_rows(cls, game: AnyGame, rows: Iterable[Row], *, scenes: bool = False) -> "Replay":
        return cls(game, (Logged(row, key) for key, row in enumerate(rows, 1)), scenes=scenes)

    @property
    def actions(self) -> Mapping[str, Action]:
        return {**self.game.actions, **COMMON_ACTIONS}

    def add(self, logged: Logged) -> None:
        state, cells = self.state, Cells(logged.row, self.state)
        self._has_rounds = self._has_rounds or bool(logged.row.round)
        read = self._read(cells)
        if read is None or cells.refusals:
            reasons = " ".join(refusal.message for refusal in cells.refusals)
            state.told.say(f"This entry does not apply. {reasons}", "refused", cells.seat)
            self.close_step(logged, cells.seat, tuple(cells.refusals))
            return
        action, deed = read
        row = cells.row
        if action.in_turn:
            self.ended = False
            self.enter_turn(cells.seat, row.round, deed)
        elif row.action in ("observe", "adjust"):
            self.enter_round(row.round or 0)
        if action.in_turn and state.over:  # won as the turn began, unless the row's tracks deny it
            self._take_tracks(cells.seat, row)
        if not (action.in_turn and (state.over or state.seat != cells.seat)):
            deed.apply()
        if row.tracks:
            self._take_tracks(cells.seat, row)
        if row.action == "note" or row.note:
            tag = cells.clean.get("value", "") if row.action == "note" else ""
            self.notes.append(Note(len(self.steps), row.round or state.round, tag, row.note))
            state.told.marks.append(("note", cells.seat))
        self.close_step(_in_clean_spelling(logged, cells), cells.seat)

    def _read(self, cells: Cells) -> tuple[Action, Deed] | None:
        game, state, name = self.game, self.state, cells.row.action
        action = game.actions.get(name) or COMMON_ACTIONS.get(name)
        if action is None:
            name = next((known for known in self.actions if fold(known) == fold(name)), name)
            if (action := self.actions.get(name)) is None:
                cells.refuse("action", f"There is no action {quote(name)}. {suggest(name, self.actions)}")
                return None
            cells.row = cells.row.model_copy(update={"action": name})
        if action.needs_player or cells.row.tracks:
            cells.require("player", "a player")
        if name != "seat":
            seat = cells.player("player", living=name in game.actions)
            cells.seat = NOBODY if seat is None else seat
        if state.over and action.in_turn:
            result = f"{self.winner} won" if self.winner else "The game ended"
            cells.refuse(
                "action",
                f"{result} in round {state.round}, so no turn can follow. "
                "Remove this row, or correct the one that ended the game.",
            )
        if action.in_turn and cells.row.round is None and state.round >= MAX_ROUNDS:
            cells.refuse("round", f"A session has {MAX_ROUNDS:,} rounds at most. Split it.")
        if cells.row.tracks:
            self._check_tracks(cells)
        return action, READERS[name](self, cells) if name in READERS else game.read(state, name, cells)

    def _check_tracks(self, cells: Cells) -> None:
        known = {track.key: track for track in self.game.tracks}
        for key, value in cells.row.tracks.items():
            if (track := known.get(key)) is None:
                cells.refuse(key, f"This game has no track {quote(key)}. {suggest(key, known)}")
            elif track.whole and not isinstance(value, int):
                cells.refuse(key, f"{track.label} can't be {value}. Write a whole number.")
            elif track.ceiling is not None and value > track.ceiling:
                cells.refuse(key, f"{track.label} can't be {value}. Write {track.ceiling} or less.")

    def _take_tracks(self, seat: int, row: Row) -> None:
        game, state, story = self.game, self.state, self.state.told
        for index, track in enumerate(game.tracks):
            if (seen := row.tracks.get(track.key)) is None:
                continue
            seen = seen if track.floor is None else max(seen, track.floor)
            computed = game.values(state, seat)[index]
            if (
                seen != computed
                and row.action != "adjust"
                and (flag := game.dispute(state, seat, track, computed, seen))
            ):
                story.flags.setdefault(story.step, flag._replace(track=track.key))
                if row.action != "observe":
                    story.say(f"The table has {state.names[seat]}'s {track.label.lower()} at {seen}.")
            game.set_track(state, seat, track.key, seen)


def _in_clean_spelling(logged: Logged, cells: Cells) -> Logged:
    row = cells.row
    player = cells.clean.pop("player", row.player)
    if player != row.player or not cells.clean.items() <= row.cells.items():
        row = row.model_copy(update={"player": player, "cells": row.cells | cells.clean})
    return logged if row is logged.row else logged._replace(row=row)
