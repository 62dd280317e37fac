"""A race leaves a player one choice: whom to swap with."""

from collections.abc import Sequence
from random import Random
from typing import Any

from engine.contract.asking import Answer
from engine.contract.bots import Bots
from engine.contract.playout import Playout
from engine.games.race.rules import RaceState, effects_left
from schema.row import Row


class RacePlayout(Playout[RaceState]):
    def policy(self, style: str) -> Answer:
        return lambda ask: max(ask.options, key=self.state.square.__getitem__)

    def prepare(self) -> None:
        super().prepare()
        left = effects_left(self.state)
        self.shuffled = self.rng.sample(left, len(left))


class RaceBots(Bots[RaceState]):
    mixes = {"Swap with the leader": ("racer",)}

    def seated(
        self, state: RaceState, styles: Sequence[str], rng: Random, rows: list[Row] | None
    ) -> RacePlayout:
        return RacePlayout(self.game, state, styles, rng, rows)

    def cures(self) -> list[tuple[str, Any]]:
        jumps = self.game.rules.jumps
        last_fall = max((start for start, end in jumps.items() if end < start), default=None)
        return [
            ("throw_to_start", 0),
            ("overshoot", "win"),
            ("overshoot", "bounce"),
            ("overshoot", "stay"),
            ("cards_trigger_squares", not self.game.rules.cards_trigger_squares),
            ("jumps", {start: end for start, end in jumps.items() if start != last_fall}),
        ]
