"""One learner's practice: games against itself, with a lesson after every few."""

from random import Random

import numpy as np

from engine.bots.practised.judging import Life
from engine.bots.practised.learning import Learner
from engine.bots.practised.network import ROUNDS_IN_PRACTICE, Chooser, Network, Pick
from engine.bots.seating import bots_of, seat_players, share_of
from engine.contract.asking import BrokenRule
from engine.contract.game import AnyGame
from engine.contract.playout import PRACTISED

LESSONS, FEWEST_LIVES = 50, 4
# The share of games in which one learner sits among other bots, or it would never learn to punish a mistake.
AMONG_OTHERS = 0.35
MOST_FAILURES = 10  # games in which a rule fails; the run that follows will show the mistake
FEWEST_GAMES = 20  # with no choice in them, before there is taken to be nothing to learn


class Practice:
    """Its effort is counted in games, rule steps and options, so that it ends alike on every machine."""

    def __init__(self, game: AnyGame, players: int, number: int) -> None:
        self.game, self.players, self.bots = game, players, bots_of(game)
        assert self.bots.senses
        self.senses, self.rng = self.bots.senses, Random(f"practice {number}")
        self.others = [style for style in self.bots.styles() if style != PRACTISED]
        self.network = Network(np.zeros(0), np.zeros(0), np.zeros(0))
        self.spent = 0.0
        self.games = self.failures = 0

    def run(self, effort: float) -> Network:
        learner, lives, next_lesson = None, list[Life](), effort / LESSONS
        while self.spent < effort and self.failures < MOST_FAILURES:
            lives += self._play()
            if not (learner or lives) and self.games >= FEWEST_GAMES:
                break
            if self.spent >= next_lesson and len(lives) >= FEWEST_LIVES:
                if not learner:
                    learner = Learner(len(lives[0].picks[0].situation), self.senses.foremost, self.rng)
                    self.network = learner.network
                learner.learn(lives, min(1, self.spent / effort))
                lives, next_lesson = [], self.spent + effort / LESSONS
        return learner.settled() if learner else self.network

    def _play(self) -> list[Life]:
        rng, players = self.rng, self.players
        state = seat_players(self.game, [f"P{seat + 1}" for seat in range(players)], rng, None)
        seats = [rng.randrange(players)] if rng.random() < AMONG_OTHERS else range(players)
        picks = {seat: list[Pick]() for seat in seats}
        playout = self.bots.seated(state, [rng.choice(self.others)] * players, rng, None)
        chooser = Chooser(self.network, self.senses, state, rng, picks, is_among_others=len(seats) < players)
        playout.guests = dict.fromkeys(seats, chooser.answer)
        try:
            playout.prepare()
            playout.play_out(ROUNDS_IN_PRACTICE)
        except BrokenRule:
            self.failures += 1
            return []
        finally:
            self.games += 1
            self.spent += 100 + 0.3 * getattr(state, "steps", 0)
            self.spent += sum(_effort_of(pick) for own in picks.values() for pick in own)
        return [
            Life(own, share_of(state, seat), self.senses.lead(state, seat))
            for seat, own in picks.items()
            if own
        ]


def _effort_of(pick: Pick) -> float:
    return 14 + 0.2 * len(pick.situation) + 1.5 * len(pick.options) + 0.8 * sum(map(len, pick.options))
