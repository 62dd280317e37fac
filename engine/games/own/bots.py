"""Bots for any own game that has actions."""

from typing import ClassVar

from engine.answering import Choosers
from engine.asking import Answer, Ask
from engine.games.own.state import Move, OwnState
from schema.row import Number


class OwnBots(Choosers[OwnState]):
    mixes: ClassVar = {"Greedy": ("greedy",), "Greedy and random": ("greedy", "aimless")}

    def policy(self, style: str) -> Answer:
        worths = {move.name: self._worth(move) for move in self.state.moves}

        def choose(ask: Ask) -> str:
            moves = [move for move in self.state.moves if move.name in ask.options]
            moves = [move for move in moves if move.cost or move.gain] or moves
            if style == "greedy":
                best = max([worths[move.name] for move in moves])
                moves = [move for move in moves if worths[move.name] == best]
            return self.rng.choice(moves).name

        return choose

    def _worth(self, move: Move) -> Number:
        state = self.state
        change = move.gain.get(state.lead, 0) - move.cost.get(state.lead, 0)
        return change if state.rules.high_is_good else -change
