"""A race leaves a player one choice: whom to swap with."""

from typing import ClassVar

from engine.contract.asking import Answer
from engine.contract.bots import Choosers
from engine.games.race.course import RaceState, effects_left


class RaceBots(Choosers[RaceState]):
    mixes: ClassVar = {"Swap with the leader": ("racer",)}

    def policy(self, style: str) -> Answer:
        return lambda ask: max(ask.options, key=self.state.square.__getitem__)

    def prepare(self) -> None:
        super().prepare()
        left = effects_left(self.state)
        self.shuffled = self.rng.sample(left, len(left))
