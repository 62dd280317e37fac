"""Works out which turn a recorded row belongs to, and plays whatever has no row."""

from collections.abc import Callable

from engine.contract import turns
from engine.contract.agenda import THE_TABLE
from engine.contract.referee import Deed
from engine.contract.state import NOBODY
from engine.replay.transcript import Transcript
from engine.words import count, listing
from schema.limits import MAX_ROUNDS

ROUNDS_AHEAD = 1000  # that are played through in search of something to ask
QUIET_ROUNDS = 20


def enter_turn(replay: Transcript, seat: int, written_round: int | None, deed: Deed) -> None:
    """Make it `seat`'s turn, unless the game ends on the way there."""
    state, agenda = replay.state, replay.game.agenda
    round_number, slip = written_round or None, ""
    if round_number is not None:
        if round_number < state.round and not replay.pace.is_lagging:
            slip = f"This row says round {round_number}, but round {state.round} has begun."
        replay.pace.is_lagging = round_number < state.round
        round_number = None if replay.pace.is_lagging else round_number
    stays = round_number == state.round or (round_number is None and not deed.needs_new_turn)
    if agenda:
        _run_due(replay)
        is_full = deed.needs_new_turn and agenda.may_turn_again(state)
        stays = stays and not is_full and not (state.seat == seat and agenda.is_spent(state))
    if seat != state.seat or not stays:
        out_of_order = _change_turn(replay, seat, round_number, deed)
        slip = slip or out_of_order
    replay.pace.has_rows, replay.pace.untold = True, NOBODY
    if slip:
        state.told.flag(slip)


def reach_turn(replay: Transcript, seat: int, written_round: int | None) -> None:
    """Make it `seat`'s turn, for a row that is no part of that turn."""
    game, turn, had_rows = replay.game, replay.pace.turn, replay.pace.has_rows
    assert game.agenda
    game.agenda.go_on(gone_on := replay.state.copy(), knows_the_round=False)
    is_done = gone_on.seat == seat and game.turn_is_done(gone_on)
    enter_turn(replay, seat, written_round, Deed(lambda: None, needs_new_turn=is_done))
    replay.pace.has_rows = had_rows and turn == replay.pace.turn


def enter_round(replay: Transcript, round_number: int) -> None:
    """Begin a round without beginning anybody's turn."""
    if round_number > replay.state.round and not replay.state.over:
        _check_the_table_is_full(replay)
        _walk(replay, lambda: replay.state.round >= round_number)


def reach_trigger(replay: Transcript, action: str, seat: int, written_round: int | None) -> bool:
    """Play on until a row's trigger is the first that is due. If it never is, nothing has happened."""
    state, agenda, mark = replay.state, replay.game.agenda, replay.mark()
    assert agenda
    when = replay.actions[action].trigger
    written_round = None if when == "setup" or (written_round or 0) < state.round else written_round
    last_round = 0 if when == "setup" else written_round or state.round + 1
    _check_the_table_is_full(replay)
    # With no round written, any number of rounds may have gone by in which nobody had anything to do.
    is_straight_on, furthest = (
        when != "setup" and not written_round,
        min(MAX_ROUNDS, state.round + QUIET_ROUNDS),
    )
    is_their_turn = replay.actions[action].is_of_its_players_turn
    expected_at = None  # once at each place, or an unsure order would grant extra turns without end
    while not state.over and state.round <= last_round and state.names:
        if state.due and state.round >= (written_round or 0) and agenda.is_next(state, action, seat):
            return True
        # A game without turns has nothing but its questions, and any of those may have gone unrecorded.
        is_asking = is_straight_on and agenda.has_turns and state.due and "question" in agenda.asks(state)
        if is_straight_on and (state.seat != NOBODY or is_asking):
            is_straight_on = False
        elif is_straight_on and state.round < furthest:
            last_round = state.round + 1
        place = state.round, state.round_closed, state.reached, state.last_seat
        if when == "turn_start" and is_their_turn and _is_between_turns(replay) and place != expected_at:
            expected_at = place
            agenda.expect(state, seat, written_round)
        _move_on(replay, present=seat if is_their_turn and written_round in (None, state.round) else NOBODY)
    replay.go_back(mark)
    return False


def wrap_up(replay: Transcript, *, turn_too: bool = True, surely: bool = True) -> None:
    """Run what follows a row at once and asks nothing, as far as the end of the round."""
    game, state, agenda = replay.game, replay.state, replay.game.agenda
    while agenda and not state.over and not agenda.is_unsure(state):
        if state.due:
            if _waits_for_a_row(replay):
                return
            agenda.run_unrecorded(state)
        elif not turn_too:
            return
        elif state.seat != NOBODY:
            if not replay.pace.has_rows or not (
                agenda.is_spent(state) if surely else game.turn_is_done(state)
            ):
                return
            turns.close_turn(game, state)
        elif state.round and not state.round_closed and turns.next_in_round(state) == NOBODY:
            turns.close_round(game, state)
        else:
            return


def _waits_for_a_row(replay: Transcript) -> bool:
    """Tell whether the first trigger that is due must wait.

    One that would only ask the table runs at once if its row isn't next, so later rows find its work done.
    """
    agenda, state = replay.game.agenda, replay.state
    assert agenda
    if (asks := agenda.asks(state)) != {THE_TABLE}:
        return bool(asks)
    if replay.next_action is None:
        replay.awaits_the_table = True
    return replay.next_action is None or agenda.is_next(state, replay.next_action, NOBODY)


def run_on(replay: Transcript, is_needed: Callable[[], bool], until: Callable[[], bool] = bool) -> bool:
    """Play on up to a turn to take, or a trigger that `is_needed`. Return whether `until` held first."""
    game, state = replay.game, replay.state
    last_round = min(MAX_ROUNDS + 1, state.round + ROUNDS_AHEAD)
    while not until():
        waits = is_needed() if state.due else state.seat != NOBODY and not game.turn_is_done(state)
        if waits or state.over or state.round >= last_round or not state.names:
            return False
        _move_on(replay, every_turn=True)
    return True


def tell(replay: Transcript) -> None:
    """Make a step of what has happened with no row."""
    if replay.state.told.sentences and (replay.pace.untold != NOBODY or replay.game.agenda):
        replay.close_step(None, replay.pace.untold)
    replay.pace.untold = NOBODY


def _change_turn(replay: Transcript, seat: int, written_round: int | None, deed: Deed) -> str:
    """Begin a seat's turn, and return what is wrong with its order, if anything."""
    game, state, agenda = replay.game, replay.state, replay.game.agenda
    name, slip = state.names[seat], ""
    _check_the_table_is_full(replay)
    just_passed, replay.pace.passed = replay.pace.passed, ()
    _walk(replay, lambda: True)
    if agenda and not state.over:
        agenda.expect(state, seat, written_round)
    round_number = written_round or _round_by_turn_order(replay, seat, just_passed)
    is_early = turns.place_of(state, seat) < state.reached and seat not in state.extra
    if round_number == state.round and is_early and written_round and game.referee.keeps_turns:
        before = state.names[state.order[state.reached]]
        slip = f"{name} plays out of order, after {before} in the same round."
    _walk(replay, lambda: _has_reached(replay, round_number, seat))
    if replay.pace.passed and not replay.pace.has_rounds:
        names = listing(dict.fromkeys(state.names[other] for other in replay.pace.passed))
        slip = (
            f"No turn is written for {names} before this one, so the count of rounds is a guess. "
            "Add the turn, or a round column."
        )
    if state.over:
        return f"The game was over before {name}'s turn, so this row changes nothing."
    if state.skips[seat]:
        slip = slip or f"{name} should have missed this turn."
        state.skips[seat] -= 1
    if deed.before_turn:
        deed.before_turn()
    replay.pace.turn += 1
    turns.open_turn(game, state, seat)
    _run_due(replay)
    return slip


def _round_by_turn_order(replay: Transcript, seat: int, just_passed: tuple[int, ...]) -> int:
    state = replay.state
    due_round, due_seat = turns.next_due(state)
    if seat == due_seat or seat in state.extra:
        return due_round
    place = turns.place_of(state, seat)
    swapped = not replay.pace.has_rounds and seat in just_passed and place < state.reached
    return state.round if state.round and (place > state.reached or swapped) else state.round + 1


def _has_reached(replay: Transcript, round_number: int, seat: int) -> bool:
    state = replay.state
    if state.round != round_number:
        return state.round > round_number
    if replay.game.agenda:
        replay.game.agenda.expect(state, seat, round_number)
    if (following := turns.next_in_round(state)) in (NOBODY, seat) or not replay.game.referee.keeps_turns:
        return True
    return following not in state.extra and turns.place_of(state, following) > turns.place_of(state, seat)


def is_before_a_turn(replay: Transcript) -> bool:
    return _is_between_turns(replay) and turns.next_in_round(replay.state) != NOBODY


def _is_between_turns(replay: Transcript) -> bool:
    return replay.state.seat == NOBODY and not replay.state.due


def _walk(replay: Transcript, has_arrived: Callable[[], bool]) -> None:
    """Play everything as unrecorded, up to some moment between two turns."""
    state = replay.state
    while not state.over and not (_is_between_turns(replay) and has_arrived()):
        _move_on(replay)
    if state.over and state.seat != NOBODY and not replay.pace.has_rows:
        _leave_turn(replay)
    tell(replay)


def _run_due(replay: Transcript) -> None:
    while replay.state.due and not replay.state.over and replay.game.agenda:
        replay.game.agenda.run_unrecorded(replay.state)


def _move_on(replay: Transcript, *, every_turn: bool = False, present: int = NOBODY) -> None:
    game, state = replay.game, replay.state
    if state.due and game.agenda:
        game.agenda.run_unrecorded(state)
    elif state.seat != NOBODY:
        _leave_turn(replay)
    elif (game.referee.keeps_turns or every_turn) and (seat := turns.next_in_round(state)) != NOBODY:
        tell(replay)
        replay.pace.turn += 1
        replay.pace.untold, replay.pace.has_rows = seat, False
        if game.agenda and not every_turn and seat != present:
            game.agenda.pass_into(state, seat)
        if not turns.reach_turn(game, state, seat):
            state.told.say(f"{state.names[seat]} misses this turn.")
    elif not state.round_closed:
        turns.close_round(game, state)
    else:
        tell(replay)
        turns.open_round(game, state)


def _leave_turn(replay: Transcript) -> None:
    game, state, seat = replay.game, replay.state, replay.state.seat
    is_missing = not game.agenda or game.agenda.leave_turn(state, has_rows=replay.pace.has_rows)
    if is_missing and not replay.pace.has_rows:
        state.told.sentences.insert(0, f"{state.names[seat]}'s turn was not recorded.")
        if seat not in replay.pace.passed:
            replay.pace.passed += (seat,)
        replay.pace.untold, replay.pace.has_rows = seat, True
    if not state.due or state.over:
        turns.close_turn(game, state)


def _check_the_table_is_full(replay: Transcript) -> None:
    state, fewest = replay.state, replay.game.rules.min_players
    if state.round == 0 and 0 < len(state.names) < fewest:
        seats = (i for i, step in enumerate(replay.steps) if step.logged and step.logged.row.action == "seat")
        state.told.flag(f"The rules need {count(fewest, 'player')} at least.", step=max(seats))


def play_to_an_end(replay: Transcript) -> bool:
    """End the game if it ends with no further row, and return whether it has. Unseen draws need no row."""
    agenda, state = replay.game.agenda, replay.state
    if not agenda or state.over or len(state.names) < replay.game.rules.min_players:
        return False
    mark = replay.mark()

    def needs_an_answer() -> bool:
        return "question" in agenda.asks(state) and bool(replay.game.referee.offers(state))

    run_on(replay, needs_an_answer, lambda: not state.due and agenda.may_play_on(state))
    if state.over and not agenda.needs_a_row(state):
        tell(replay)
    else:
        replay.go_back(mark)
    return state.over
