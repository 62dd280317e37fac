"""Works out which turn a recorded row belongs to, and plays the turns that have no row."""

from typing import TYPE_CHECKING

from engine import turns
from engine.game import Deed
from engine.words import count, listing

if TYPE_CHECKING:
    from engine.replay.replay import Replay


class Pacer:
    def __init__(self, *, has_rounds: bool) -> None:
        self.has_rounds = has_rounds
        self.turn = 0  # counts up through the session
        self._just_passed: tuple[int, ...] = ()
        self._lagging = False  # the written rounds trail the replay's: one slip, flagged once

    def enter_turn(self, replay: "Replay", seat: int, written_round: int | None, deed: Deed) -> None:
        """Make it `seat`'s turn, unless the game ends on the way there."""
        state = replay.state
        round_number, slip = written_round or None, ""
        if round_number is not None:
            if round_number < state.round and not self._lagging:
                slip = f"This row says round {round_number}, but round {state.round} has begun."
            self._lagging = round_number < state.round
            round_number = None if self._lagging else round_number
        stays = round_number == state.round or (round_number is None and not deed.needs_new_turn)
        if seat != state.seat or not stays:
            out_of_order = self._change_turn(replay, seat, round_number, deed)
            slip = slip or out_of_order
        if slip:
            state.told.flag(slip)

    def enter_round(self, replay: "Replay", round_number: int) -> None:
        """Begin a round without beginning anybody's turn."""
        if round_number > replay.state.round and not replay.state.over:
            self._pass_until(replay, round_number, 0)
            if not replay.state.over:
                turns.enter_round(replay.game, replay.state, round_number)

    def _change_turn(self, replay: "Replay", seat: int, written_round: int | None, deed: Deed) -> str:
        """Gives what is wrong with the order of this turn, if anything."""
        game, state = replay.game, replay.state
        name, slip = state.names[seat], ""
        round_number = written_round or self._round_by_turn_order(replay, seat)
        if round_number == state.round and seat < state.reached and written_round:
            slip = f"{name} plays out of order, after {state.names[state.reached]} in the same round."
        passed = self._pass_until(replay, round_number, seat)
        if passed and not self.has_rounds:
            names = listing(dict.fromkeys(state.names[other] for other in passed))
            slip = (
                f"No turn is written for {names} before this one, so the count of rounds is a guess. "
                "Add the turn, or a round column."
            )
        self._just_passed = passed
        if state.over:
            return f"The game was over before {name}'s turn, so this row changes nothing."
        turns.enter_round(game, state, round_number)
        if game.turns_to_miss(state, seat):
            slip = slip or f"{name} should have missed this turn."
            game.miss_turn(state, seat)
        if deed.before_turn:
            deed.before_turn()
        self.turn += 1
        turns.open_turn(game, state, seat)
        return slip

    def _round_by_turn_order(self, replay: "Replay", seat: int) -> int:
        state = replay.state
        due_round, due_seat = turns.next_due(replay.game, state)
        if seat == due_seat:
            return due_round
        swapped = not self.has_rounds and seat in self._just_passed and seat < state.reached
        return state.round if state.round and (seat > state.reached or swapped) else state.round + 1

    def _pass_until(self, replay: "Replay", round_number: int, seat: int) -> tuple[int, ...]:
        """Play every turn before this one as unrecorded, and give their seats."""
        game, state = replay.game, replay.state
        if state.round == 0 and 0 < len(state.names) < game.rules.min_players:
            last_seat_row = max(
                i for i, step in enumerate(replay.steps) if step.logged and step.logged.row.action == "seat"
            )
            state.told.flag(
                f"The rules need {count(game.rules.min_players, 'player')} at least.", step=last_seat_row
            )
        turns.close_turn(game, state)
        passed = []
        while game.keeps_turns and not state.over:
            due = turns.following(state, state.round, state.reached)
            if due >= (round_number, seat):
                break
            self.turn += 1
            name, opening = state.names[due[1]], len(state.told.sentences)
            if played := turns.reach_turn(game, state, *due):
                passed.append(due[1])
            state.told.sentences.insert(
                opening, f"{name}'s turn was not recorded." if played else f"{name} misses this turn."
            )
            turns.close_turn(game, state)
            replay.close_step(None, due[1])
        return tuple(passed)
