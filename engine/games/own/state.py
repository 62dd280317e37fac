"""The state of an own game and the rules that change it."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from engine.games.own.ruleset import OwnRules
from engine.state import State
from schema.row import Number

BY_LEADING = "leading at the end"


class Move(NamedTuple):
    """An action, with its amounts by the index of their track."""

    name: str
    cost: dict[int, Number]
    gain: dict[int, Number]


@dataclass(slots=True, kw_only=True)
class OwnState(State):
    rules: OwnRules
    moves: tuple[Move, ...]
    lead: int
    values: list[list[Number]] = field(default_factory=list)
    best: Number = 0  # the best standing that anybody has had
    actions_left: int = 0
    scored: bool = False

    def copy(self) -> Self:
        twin = self.copy_common()
        twin.values = [values.copy() for values in self.values]
        return twin

    def standing(self, seat: int) -> Number:
        value = self.values[seat][self.lead]
        return value if self.rules.high_is_good else -value

    def leaders(self) -> list[int]:
        standings = [self.standing(seat) for seat in range(len(self.names))]
        return [seat for seat, standing in enumerate(standings) if standing == max(standings)]


def shortfall(state: OwnState, move: Move) -> int | None:
    """The track that can't pay for a move. One with no lower bound may go into debt."""
    for index, amount in move.cost.items():
        floor = state.rules.tracks[index].min
        if floor is not None and state.values[state.seat][index] - amount < floor:
            return index
    return None


def act(state: OwnState, move: Move) -> None:
    values = state.values[state.seat]
    for index in sorted(move.cost.keys() | move.gain.keys()):
        track, value = state.rules.tracks[index], values[index] - move.cost.get(index, 0)
        value = (value if track.min is None else max(value, track.min)) + move.gain.get(index, 0)
        value = round(value if track.max is None else min(value, track.max), 9)
        values[index] = int(value) if value == int(value) else value
    state.actions_left -= 1
    state.spend_turn_on(state.moves.index(move) + 1)
    state.credit(move.name, state.seat)


def take_stock(state: OwnState, seat: int) -> None:
    """After a player's tracks have changed: a new best, and perhaps the end."""
    rules = state.rules
    # On a score pad the first score is the best so far, even if it is worse than the start.
    opens = not rules.actions and not state.scored and state.standing(seat) != state.best
    if state.standing(seat) > state.best or opens:
        state.scored = True
        state.best = state.standing(seat)
        state.tally.milestone = True
        if state.story and state.round:
            state.story.marks.append(("best", seat))
    start, goal = rules.tracks[state.lead].start, rules.end_at
    reached = goal is not None and any((row[state.lead] - goal) * (goal - start) >= 0 for row in state.values)
    last_turn = (
        0 < rules.end_after_round <= state.round
        and state.reached == len(state.names) - 1
        and state.actions_left <= 0
    )
    if reached or last_turn or 0 < rules.end_after_round < state.round:
        _end(state)
    elif state.won_by in (BY_LEADING, ""):
        state.reopen()


def _end(state: OwnState) -> None:
    if len(leaders := state.leaders()) == 1:
        state.win(leaders[0], BY_LEADING)
        return
    if state.story and (state.won_by or not state.over):
        state.story.say("The game ends in a draw.")
    state.reopen()
    state.over = True
