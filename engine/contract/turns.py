"""Turn order, shared by the replay and the bots."""

from engine.contract.core import AnyCore
from engine.contract.state import NOBODY, State

MOST_CHARTED_ROUNDS = 500  # a log may skip to round 10,000, and each round keeps every track


def add_player(game: AnyCore, state: State, name: str, place: str | None) -> None:
    state.order += (len(state.names),)
    state.next_order += (len(state.names),)
    state.names.append(name)
    state.out.append(False)
    state.skips.append(0)
    game.add_player(state, place)


def place_of(state: State, seat: int) -> int:
    """Return where a seat comes in this round's order, from 0."""
    return state.order.index(seat)


def next_in_round(state: State) -> int:
    """Return the seat whose turn is next, or NOBODY if the round has no more."""
    out = state.out
    if state.extra and not state.round_closed:
        for seat in state.extra:
            if not out[seat]:
                return seat
    if state.round and not state.round_closed:
        for seat in state.order[state.reached + 1 :]:
            if not out[seat]:
                return seat
    return NOBODY


def next_due(state: State) -> tuple[int, int]:
    """Return the round and seat of the next turn that is played, after any that are missed."""
    if state.extra and (seat := next_in_round(state)) in state.extra:
        return state.round, seat
    missed: dict[int, int] = {}
    players, round_number, order = len(state.names), state.round, state.order
    place = players if state.round_closed or not state.round else state.reached + 1
    while not all(state.out):
        if place >= players:
            round_number, place, order = round_number + 1, 0, state.next_order
        seat, place = order[place], place + 1
        if not state.out[seat]:
            if state.skips[seat] <= missed.get(seat, 0):
                return round_number, seat
            missed[seat] = missed.get(seat, 0) + 1
    return state.round, NOBODY


def close_turn(game: AnyCore, state: State) -> None:
    if state.seat != NOBODY:
        game.end_turn(state)
        state.seat = NOBODY


def close_round(game: AnyCore, state: State) -> None:
    state.round_closed = True
    if game.agenda:
        game.agenda.end_round(state)


def open_round(game: AnyCore, state: State) -> None:
    note_standings(game, state)
    state.past.append(state.tally)
    state.tally = type(state.tally)()
    state.round += 1
    state.reached = state.last_seat = NOBODY
    state.order, state.round_closed = state.next_order, False
    if game.agenda:
        game.agenda.begin_round(state)


def _take_place(state: State, seat: int) -> bool:
    """Use up a seat's place in the order, and return whether it is an extra turn."""
    if seat in state.extra:
        state.extra = state.extra[state.extra.index(seat) + 1 :]
        return True
    if (place := state.order.index(seat)) > state.reached:
        state.reached = place
    return False


def open_turn(game: AnyCore, state: State, seat: int) -> None:
    again = not _take_place(state, seat) and seat in state.tally.turns
    state.seat = seat
    state.tally.turns.setdefault(seat, 0)
    game.begin_turn(state, again)
    state.last_seat = seat


def reach_turn(game: AnyCore, state: State, seat: int) -> bool:
    """Move on to a seat, and return False if its player must miss the turn."""
    if state.skips[seat]:
        state.skips[seat] -= 1
        _take_place(state, seat)
        return False
    open_turn(game, state, seat)
    return True


def next_turn(game: AnyCore, state: State, last_round: int) -> bool:
    """Move on to the next turn or trigger. Return False if the game or `last_round` ends first."""
    while not state.over:
        if state.due:
            return True
        if state.seat != NOBODY:
            game.end_turn(state)
            state.seat = NOBODY
        elif (seat := next_in_round(state)) != NOBODY:
            if reach_turn(game, state, seat):
                return True
        elif not state.round_closed:
            close_round(game, state)
        elif state.round < last_round:
            open_round(game, state)
        else:
            break
    return False


def note_standings(game: AnyCore, state: State) -> None:
    standings = [game.standing(state, seat) for seat in range(len(state.names))]
    best = max(standings) if standings else ()
    state.tally.leader = standings.index(best) if standings.count(best) == 1 else NOBODY
    state.tally.standings = standings
    if state.is_charted and state.round <= MOST_CHARTED_ROUNDS:
        values = {
            (track.key, seat): value
            for seat in range(len(state.names))
            for track, value in zip(game.tracks, game.values(state, seat), strict=True)
        }
        for track, value in zip(game.table_tracks, game.table_values(state), strict=True):
            values[track.key, NOBODY] = value
        state.tally.values = values


def close_game(game: AnyCore, state: State) -> None:
    """Complete the last round's tally, so that it can be measured."""
    close_turn(game, state)
    note_standings(game, state)
