"""Bots for any own game that has actions."""

from typing import ClassVar

from engine.game import Bots
from engine.games.own.state import Move, OwnState, act, shortfall, take_stock
from schema.row import Number


class OwnBots(Bots[OwnState]):
    mixes: ClassVar = {"Greedy": ("greedy",), "Greedy and random": ("greedy", "random")}

    def prepare(self) -> None:
        """Nothing is hidden in an own game."""

    def play_turn(self) -> None:
        state = self.state
        while state.actions_left > 0 and not state.over:
            moves = [move for move in state.moves if shortfall(state, move) is None]
            moves = [move for move in moves if move.cost or move.gain] or moves
            if self.styles[state.seat] == "greedy":
                best = max(map(self._worth, moves))
                moves = [move for move in moves if self._worth(move) == best]
            move = self.rng.choice(moves)
            act(state, move)
            take_stock(state, state.seat)
            self.write(move.name, state.seat)

    def _worth(self, move: Move) -> Number:
        state = self.state
        change = move.gain.get(state.lead, 0) - move.cost.get(state.lead, 0)
        return change if state.rules.high_is_good else -change
