"""Bots for any own game that has actions."""

from typing import ClassVar

from engine.game import Bots
from engine.games.custom.pad import Move, Pad, act, shortfall, take_stock
from schema.row import Number


class OwnBots(Bots[Pad]):
    mixes: ClassVar = {"Greedy": ("greedy",), "Greedy and random": ("greedy", "random")}

    def prepare(self) -> None:
        """Nothing is hidden in an own game."""

    def play_turn(self) -> None:
        pad = self.state
        while pad.actions_left > 0 and not pad.over:
            moves = [move for move in pad.moves if shortfall(pad, move) is None]
            moves = [move for move in moves if move.cost or move.gain] or moves
            if self.styles[pad.seat] == "greedy":
                best = max(map(self._worth, moves))
                moves = [move for move in moves if self._worth(move) == best]
            move = self.rng.choice(moves)
            act(pad, move)
            take_stock(pad, pad.seat)
            self.write(move.name, pad.seat)

    def _worth(self, move: Move) -> Number:
        pad = self.state
        change = move.gain.get(pad.lead, 0) - move.cost.get(pad.lead, 0)
        return change if pad.rules.high_is_good else -change
