"""The state of an own game and the rules that change it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.games.custom.ruleset import OwnRules
from engine.state import State
from schema.row import Number

BY_LEADING = "leading at the end"


class Move(NamedTuple):
    """An action, with its amounts by the index of their track."""

    name: str
    cost: dict[int, Number]
    gain: dict[int, Number]


@dataclass(slots=True, kw_only=True)
class Pad(State):
    rules: OwnRules
    moves: tuple[Move, ...]
    lead: int
    values: list[list[Number]] = field(default_factory=list)
    best: Number = 0  # the best standing that anybody has had
    actions_left: int = 0
    scored: bool = False

    def standing(self, seat: int) -> Number:
        value = self.values[seat][self.lead]
        return value if self.rules.high_is_good else -value

    def leaders(self) -> list[int]:
        standings = [self.standing(seat) for seat in range(len(self.names))]
        return [seat for seat, standing in enumerate(standings) if standing == max(standings)]


def shortfall(pad: Pad, move: Move) -> int | None:
    """The track that can't pay for a move. One with no lower bound may go into debt."""
    for index, amount in move.cost.items():
        floor = pad.rules.tracks[index].min
        if floor is not None and pad.values[pad.seat][index] - amount < floor:
            return index
    return None


def act(pad: Pad, move: Move) -> None:
    values = pad.values[pad.seat]
    for index in sorted(move.cost.keys() | move.gain.keys()):
        track, value = pad.rules.tracks[index], values[index] - move.cost.get(index, 0)
        value = (value if track.min is None else max(value, track.min)) + move.gain.get(index, 0)
        value = round(value if track.max is None else min(value, track.max), 9)
        values[index] = int(value) if value == int(value) else value
    pad.actions_left -= 1
    pad.spend_turn_on(pad.moves.index(move) + 1)
    pad.credit(move.name, pad.seat)


def take_stock(pad: Pad, seat: int) -> None:
    """After a player's tracks have changed: a new best, and perhaps the end."""
    rules = pad.rules
    # On a score pad the first score is the best so far, even if it is worse than the start.
    opens = not rules.actions and not pad.scored and pad.standing(seat) != pad.best
    if pad.standing(seat) > pad.best or opens:
        pad.scored = True
        pad.best = pad.standing(seat)
        pad.tally.milestone = True
        if pad.story and pad.round:
            pad.story.marks.append(("best", seat))
    start, goal = rules.tracks[pad.lead].start, rules.end_at
    reached = goal is not None and any((row[pad.lead] - goal) * (goal - start) >= 0 for row in pad.values)
    last_turn = (
        0 < rules.end_after_round <= pad.round and pad.reached == len(pad.names) - 1 and pad.actions_left <= 0
    )
    if reached or last_turn or 0 < rules.end_after_round < pad.round:
        _end(pad)
    elif pad.won_by in (BY_LEADING, ""):
        pad.reopen()


def _end(pad: Pad) -> None:
    if len(leaders := pad.leaders()) == 1:
        pad.win(leaders[0], BY_LEADING)
        return
    if pad.story and (pad.won_by or not pad.over):
        pad.story.say("The game ends in a draw.")
    pad.reopen()
    pad.over = True
