"""On a score pad the scores of a round come in any order, and the round lasts until somebody scores again.

A row with no round follows the order of the seats, as it always has in stored sessions. So a score that is
called out of that order gets its round written in as it is entered.
"""

from collections.abc import Iterable, Iterator

from engine.contract.cells import seats_called
from engine.contract.game import AnyGame
from engine.contract.state import NOBODY, State
from engine.replay.step import Step
from schema.row import Row


def yet_to_score(state: State) -> list[int]:
    """Return the seats that have no score in the round that has begun."""
    present = (seat for seat, out in enumerate(state.out) if not out)
    return [seat for seat in present if state.round and seat not in state.tally.turns]


def with_its_round(game: AnyGame, state: State, row: Row) -> Row:
    action = game.notation.actions.get(game.notation.action_called(row.action))
    if game.referee.keeps_turns or row.round is not None or not (action and action.in_turn):
        return row
    seat = next(iter(seats_called(row.player or "", state.names)), NOBODY)
    is_out_of_order = seat in yet_to_score(state) and seat < state.reached
    return row.model_copy(update={"round": state.round}) if is_out_of_order else row


def rounds_to_write(steps: Iterable[Step]) -> Iterator[int]:
    """Yield the key of each score that began a round by the order of the seats alone."""
    number, scored = 0, set[int]()
    for step in steps:
        if step.logged and step.action and step.action.in_turn:
            if step.round != number:
                if number and step.logged.row.round is None and step.seat not in scored:
                    yield step.logged.key
                number, scored = step.round, set()
            scored.add(step.seat)
