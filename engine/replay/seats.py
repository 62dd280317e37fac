"""The rows that say who is at the table."""

from engine.contract import turns
from engine.contract.actions import details_in
from engine.contract.cells import Cells, seats_called
from engine.contract.referee import Deed
from engine.replay import pacing
from engine.replay.transcript import Transcript
from engine.words import count, fold


def read_seat(replay: Transcript, cells: Cells) -> Deed:
    game, state, name = replay.game, replay.state, cells.row.player or ""
    if state.round or state.round_closed:
        fix = "Write 'join' for one who comes late." if game.referee.takes_newcomers else ""
        cells.refuse("action", f"Play has begun. Move the seat rows above the first turn. {fix}".strip())
    _check_newcomer(replay, cells)
    place = game.referee.read_seat(cells)

    def apply() -> None:
        team = f", for {team}" if (team := cells.text("team")) else ""
        state.told.say(f"{name} takes seat {len(state.names) + 1}{f', on {place}' if place else ''}{team}.")
        _seat(replay, cells, place)

    return Deed(apply)


def _check_newcomer(replay: Transcript, cells: Cells) -> None:
    name, names, most = cells.row.player or "", replay.players, replay.game.referee.most_seats
    if name and any(fold(name) == fold(other) for other in names):
        cells.refuse("player", f"{name} has a seat already. Give each player a different name.")
    elif len(names) >= most:
        cells.refuse("player", f"A session of this game has {most} players at most. Remove this seat.")


def _seat(replay: Transcript, cells: Cells, place: str | None) -> None:
    game, state = replay.game, replay.state
    cells.seat = len(state.names)
    if cells.seat == game.referee.max_players:
        state.told.flag(f"The rules are for {count(game.referee.max_players, 'player')} at most.")
    turns.add_player(game, state, cells.row.player or "", place)
    replay.teams += (cells.text("team") or "",)
    replay.facts += (details_in(cells.text("details") or ""),)


def _check_the_game(replay: Transcript, cells: Cells) -> None:
    if not replay.game.referee.takes_newcomers:
        cells.refuse(
            "action", "Players join and leave only in a game with no rule text. Write a note instead."
        )
    elif replay.state.over:
        cells.refuse("action", "The game is over. Remove this row, or correct the one that ended the game.")


def read_join(replay: Transcript, cells: Cells) -> Deed:
    """Read a `join` row. A player who has left may come back, to the score that they had."""
    state, name = replay.state, cells.row.player or ""
    _check_the_game(replay, cells)
    away = [
        seat
        for seat in seats_called(name, state.names)
        if state.out[seat] and fold(state.names[seat]) == fold(name)
    ]
    if not away:
        _check_newcomer(replay, cells)

    def apply() -> None:
        pacing.enter_round(replay, cells.row.round or 0)
        if away:
            cells.seat = away[0]
            replay.game.referee.set_away(state, cells.seat, is_away=False)
        else:
            _seat(replay, cells, None)
        state.told.say(f"{state.names[cells.seat]} {'comes back' if away else 'joins'}.")

    return Deed(apply)


def read_leave(replay: Transcript, cells: Cells) -> Deed:
    state = replay.state
    _check_the_game(replay, cells)
    if cells.player("player") is not None and state.out.count(False) == 1:
        cells.refuse("player", "Nobody would be left. End the session instead.")

    def apply() -> None:
        pacing.enter_round(replay, cells.row.round or 0)
        replay.game.referee.set_away(state, cells.seat, is_away=True)
        state.told.say(f"{state.names[cells.seat]} leaves.")
        if state.seat == cells.seat:
            turns.close_turn(replay.game, state)
        replay.game.referee.after_table_change(state)

    return Deed(apply)
