"""Works out which turn a recorded row belongs to, and plays whatever has no row."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.contract import turns
from engine.contract.game import Deed
from engine.contract.state import NOBODY
from engine.words import count, listing
from schema.limits import MAX_ROUNDS

if TYPE_CHECKING:
    from engine.replay.replay import Replay

ROUNDS_AHEAD = 1000  # that are played through in search of something to ask


class Pacer:
    def __init__(self, *, has_rounds: bool) -> None:
        self.has_rounds = has_rounds
        self.turn = 0  # counts up through the session
        self._passed: tuple[int, ...] = ()  # seats whose turns had no row, since the last that had
        self._lagging = False  # the written rounds trail the replay's: one slip, flagged once
        self._has_rows = True  # the turn in progress
        self._untold = NOBODY  # whose turn the story so far is about

    def enter_turn(self, replay: "Replay", seat: int, written_round: int | None, deed: Deed) -> None:
        """Make it `seat`'s turn, unless the game ends on the way there."""
        state, agenda = replay.state, replay.game.agenda
        round_number, slip = written_round or None, ""
        if round_number is not None:
            if round_number < state.round and not self._lagging:
                slip = f"This row says round {round_number}, but round {state.round} has begun."
            self._lagging = round_number < state.round
            round_number = None if self._lagging else round_number
        stays = round_number == state.round or (round_number is None and not deed.needs_new_turn)
        if agenda:
            self._run_due(replay)
            is_full = deed.needs_new_turn and agenda.may_turn_again(state)
            stays = stays and not is_full and not (state.seat == seat and agenda.is_spent(state))
        if seat != state.seat or not stays:
            out_of_order = self._change_turn(replay, seat, round_number, deed)
            slip = slip or out_of_order
        self._has_rows, self._untold = True, NOBODY
        if slip:
            state.told.flag(slip)

    def reach_turn(self, replay: "Replay", seat: int, written_round: int | None) -> None:
        """Make it `seat`'s turn, for a row that is no part of that turn."""
        game, turn, had_rows = replay.game, self.turn, self._has_rows
        assert game.agenda
        game.agenda.go_on(gone_on := replay.state.copy(), knows_the_round=False)
        is_done = gone_on.seat == seat and game.turn_is_done(gone_on)
        self.enter_turn(replay, seat, written_round, Deed(lambda: None, needs_new_turn=is_done))
        self._has_rows = had_rows and turn == self.turn

    def enter_round(self, replay: "Replay", round_number: int) -> None:
        """Begin a round without beginning anybody's turn."""
        if round_number > replay.state.round and not replay.state.over:
            self._check_the_table_is_full(replay)
            self._walk(replay, lambda: replay.state.round >= round_number)

    def reach_trigger(self, replay: "Replay", action: str, seat: int, written_round: int | None) -> bool:
        """Play on until a row's trigger is the first that is due. If it never is, nothing has happened."""
        state, agenda, mark = replay.state, replay.game.agenda, replay.mark()
        assert agenda
        when = replay.actions[action].trigger
        written_round = None if when == "setup" or (written_round or 0) < state.round else written_round
        last_round = 0 if when == "setup" else written_round or state.round + 1
        self._check_the_table_is_full(replay)
        expected_at = None  # once at each place, or a doubt would grant extra turns without end
        while not state.over and state.round <= last_round and state.names:
            if state.due and state.round >= (written_round or 0) and agenda.is_next(state, action, seat):
                return True
            place = state.round, state.round_closed, state.reached, state.last_seat
            if when == "turn_start" and self._is_between_turns(replay) and place != expected_at:
                expected_at = place
                agenda.expect(state, seat, written_round)
            self._move_on(replay, present=seat if written_round in (None, state.round) else NOBODY)
        replay.go_back(mark)
        return False

    def wrap_up(self, replay: "Replay", *, turn_too: bool = True, surely: bool = True) -> None:
        """Run what follows a row at once and asks nothing, as far as the end of the round."""
        game, state, agenda = replay.game, replay.state, replay.game.agenda
        while agenda and not state.over and not agenda.is_unsure(state):
            if state.due:
                if agenda.asks(state):
                    return
                agenda.run_unrecorded(state)
            elif not turn_too:
                return
            elif state.seat != NOBODY:
                if not self._has_rows or not (agenda.is_spent(state) if surely else game.turn_is_done(state)):
                    return
                turns.close_turn(game, state)
            elif state.round and not state.round_closed and turns.next_in_round(state) == NOBODY:
                turns.close_round(game, state)
            else:
                return

    def run_on(
        self, replay: "Replay", is_needed: Callable[[], bool], until: Callable[[], bool] = bool
    ) -> bool:
        """Play on up to a turn to take, or a trigger that `is_needed`. Gives whether `until` held first."""
        game, state = replay.game, replay.state
        last_round = min(MAX_ROUNDS + 1, state.round + ROUNDS_AHEAD)
        while not until():
            waits = is_needed() if state.due else state.seat != NOBODY and not game.turn_is_done(state)
            if waits or state.over or state.round >= last_round or not state.names:
                return False
            self._move_on(replay, every_turn=True)
        return True

    def tell(self, replay: "Replay") -> None:
        """Make a step of what has happened with no row."""
        if replay.state.told.sentences and (self._untold != NOBODY or replay.game.agenda):
            replay.close_step(None, self._untold)
        self._untold = NOBODY

    def _change_turn(self, replay: "Replay", seat: int, written_round: int | None, deed: Deed) -> str:
        """Gives what is wrong with the order of this turn, if anything."""
        game, state, agenda = replay.game, replay.state, replay.game.agenda
        name, slip = state.names[seat], ""
        self._check_the_table_is_full(replay)
        just_passed, self._passed = self._passed, ()
        self._walk(replay, lambda: True)
        if agenda and not state.over:
            agenda.expect(state, seat, written_round)
        round_number = written_round or self._round_by_turn_order(replay, seat, just_passed)
        is_early = turns.place_of(state, seat) < state.reached and seat not in state.extra
        if round_number == state.round and is_early and written_round and game.keeps_turns:
            before = state.names[(state.first + state.reached) % len(state.names)]
            slip = f"{name} plays out of order, after {before} in the same round."
        self._walk(replay, lambda: self._has_reached(replay, round_number, seat))
        if self._passed and not self.has_rounds:
            names = listing(dict.fromkeys(state.names[other] for other in self._passed))
            slip = (
                f"No turn is written for {names} before this one, so the count of rounds is a guess. "
                "Add the turn, or a round column."
            )
        if state.over:
            return f"The game was over before {name}'s turn, so this row changes nothing."
        if game.turns_to_miss(state, seat):
            slip = slip or f"{name} should have missed this turn."
            game.miss_turn(state, seat)
        if deed.before_turn:
            deed.before_turn()
        self.turn += 1
        turns.open_turn(game, state, seat)
        self._run_due(replay)
        return slip

    def _round_by_turn_order(self, replay: "Replay", seat: int, just_passed: tuple[int, ...]) -> int:
        state = replay.state
        due_round, due_seat = turns.next_due(replay.game, state)
        if seat == due_seat or seat in state.extra:
            return due_round
        place = turns.place_of(state, seat)
        swapped = not self.has_rounds and seat in just_passed and place < state.reached
        return state.round if state.round and (place > state.reached or swapped) else state.round + 1

    def _has_reached(self, replay: "Replay", round_number: int, seat: int) -> bool:
        state = replay.state
        if state.round != round_number:
            return state.round > round_number
        if replay.game.agenda:
            replay.game.agenda.expect(state, seat, round_number)
        if (following := turns.next_in_round(state)) in (NOBODY, seat) or not replay.game.keeps_turns:
            return True
        return following not in state.extra and turns.place_of(state, following) > turns.place_of(state, seat)

    def is_before_a_turn(self, replay: "Replay") -> bool:
        return self._is_between_turns(replay) and turns.next_in_round(replay.state) != NOBODY

    def _is_between_turns(self, replay: "Replay") -> bool:
        return replay.state.seat == NOBODY and not replay.state.due

    def _walk(self, replay: "Replay", has_arrived: Callable[[], bool]) -> None:
        """Play everything as unrecorded, up to some moment between two turns."""
        state = replay.state
        while not state.over and not (self._is_between_turns(replay) and has_arrived()):
            self._move_on(replay)
        if state.over and state.seat != NOBODY and not self._has_rows:
            self._leave_turn(replay)
        self.tell(replay)

    def _run_due(self, replay: "Replay") -> None:
        while replay.state.due and not replay.state.over and replay.game.agenda:
            replay.game.agenda.run_unrecorded(replay.state)

    def _move_on(self, replay: "Replay", *, every_turn: bool = False, present: int = NOBODY) -> None:
        game, state = replay.game, replay.state
        if state.due and game.agenda:
            game.agenda.run_unrecorded(state)
        elif state.seat != NOBODY:
            self._leave_turn(replay)
        elif (game.keeps_turns or every_turn) and (seat := turns.next_in_round(state)) != NOBODY:
            self.tell(replay)
            self.turn += 1
            self._untold, self._has_rows = seat, False
            if game.agenda and not every_turn and seat != present:
                game.agenda.pass_into(state, seat)
            if not turns.reach_turn(game, state, seat):
                state.told.say(f"{state.names[seat]} misses this turn.")
        elif not state.round_closed:
            turns.close_round(game, state)
        else:
            self.tell(replay)
            turns.open_round(game, state)

    def _leave_turn(self, replay: "Replay") -> None:
        game, state, seat = replay.game, replay.state, replay.state.seat
        is_missing = not game.agenda or game.agenda.leave_turn(state, has_rows=self._has_rows)
        if is_missing and not self._has_rows:
            state.told.sentences.insert(0, f"{state.names[seat]}'s turn was not recorded.")
            self._passed += (seat,) * (seat not in self._passed)
            self._untold, self._has_rows = seat, True
        if not state.due or state.over:
            turns.close_turn(game, state)

    def _check_the_table_is_full(self, replay: "Replay") -> None:
        state, fewest = replay.state, replay.game.rules.min_players
        if state.round == 0 and 0 < len(state.names) < fewest:
            seats = (
                i for i, step in enumerate(replay.steps) if step.logged and step.logged.row.action == "seat"
            )
            state.told.flag(f"The rules need {count(fewest, 'player')} at least.", step=max(seats))
