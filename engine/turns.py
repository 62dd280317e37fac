"""Turn order, shared by the replay and the bots."""

from engine.game import AnyGame
from engine.state import NOBODY, State


def add_player(game: AnyGame, state: State, name: str, place: str | None) -> None:
    state.names.append(name)
    state.out.append(False)
    game.add_player(state, place)


def following(state: State, round_number: int, seat: int) -> tuple[int, int]:
    """The round and seat after these, leaving out players who are out."""
    while True:
        seat += 1
        if seat >= len(state.names) or round_number == 0:
            round_number, seat = round_number + 1, 0
        if not state.out[seat]:
            return round_number, seat


def next_due(game: AnyGame, state: State) -> tuple[int, int]:
    """The round and seat of the next turn that is played, after any that are missed."""
    missed: dict[int, int] = {}
    round_number, seat = following(state, state.round, state.reached)
    while game.turns_to_miss(state, seat) > missed.get(seat, 0):
        missed[seat] = missed.get(seat, 0) + 1
        round_number, seat = following(state, round_number, seat)
    return round_number, seat


def close_turn(game: AnyGame, state: State) -> None:
    if state.seat != NOBODY:
        game.end_turn(state)
        state.seat = NOBODY


def enter_round(game: AnyGame, state: State, round_number: int) -> None:
    while state.round < round_number:
        note_leader(game, state)
        state.past.append(state.tally)
        state.tally = type(state.tally)()
        state.round += 1
        state.reached = NOBODY


def open_turn(game: AnyGame, state: State, seat: int) -> None:
    again = seat in state.tally.turns
    state.seat = seat
    state.reached = max(state.reached, seat)
    state.tally.turns.setdefault(seat, 0)
    game.begin_turn(state, again)


def reach_turn(game: AnyGame, state: State, round_number: int, seat: int) -> bool:
    """Move on to a seat. False if its player must miss the turn."""
    if round_number > state.round:
        enter_round(game, state, round_number)
    if game.turns_to_miss(state, seat):
        game.miss_turn(state, seat)
        state.reached = seat
        return False
    open_turn(game, state, seat)
    return True


def note_leader(game: AnyGame, state: State) -> None:
    standings = [game.standing(state, seat) for seat in range(len(state.names))]
    best = max(standings, default=())
    state.tally.leader = standings.index(best) if standings.count(best) == 1 else NOBODY


def close_game(game: AnyGame, state: State) -> None:
    """Complete the last round's tally, so that it can be measured."""
    close_turn(game, state)
    note_leader(game, state)


def next_turn(game: AnyGame, state: State, last_round: int) -> bool:
    """Open the next turn that is played. False if the game ends first, or would pass `last_round`."""
    while not state.over:
        close_turn(game, state)
        round_number, seat = following(state, state.round, state.reached)
        if round_number > last_round:
            break
        if reach_turn(game, state, round_number, seat):
            return True
    return False
