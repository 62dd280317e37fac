"""A race leaves a player one choice: whom to swap with."""

from typing import ClassVar

from engine.game import Bots
from engine.games.race import course as rules
from engine.games.race.course import Course
from engine.games.race.referee import effects_left
from engine.games.race.ruleset import SWAP

# Some boards bounce a token between a card and a jump for ever.
MOST_STEPS_IN_A_TURN = 100


class RaceBots(Bots[Course]):
    mixes: ClassVar = {"Swap with the leader": ("racer",)}

    def prepare(self) -> None:
        left = list(effects_left(self.state).elements())
        self.pile = self.rng.sample(
            left, min(len(left), max(0, len(self.state.rules.deck) - len(self.state.drawn)))
        )

    def play_turn(self) -> None:
        course = self.state
        for _ in range(MOST_STEPS_IN_A_TURN):
            if course.over:
                return
            if course.draw_due:
                self._draw()
            elif course.throws_due > 0:
                rules.throw(course, die := self.roll())
                self.write("throw", course.seat, roll=die)
            else:
                return

    def _draw(self) -> None:
        course = self.state
        if not self.pile:
            self.prepare()
        effect = self.pile.pop()
        partner = (
            max(rules.swap_partners(course), key=course.square.__getitem__, default=None)
            if effect == SWAP
            else None
        )
        rules.take_card(course, effect)
        rules.obey(course, effect, partner)
        self.write(
            "draw", course.seat, card=effect, target=None if partner is None else course.names[partner]
        )
