"""One lesson: the network moves towards the choices that turned out better than expected.

The method is proximal policy optimisation (Schulman and others, 2017), with steps as in Adam.
"""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from random import Random

import numpy as np

from engine.bots.practised.judging import Judge, Life
from engine.bots.practised.network import HIDDEN, HIDDEN_FLOOR, Array, Likings, Network, Pick, Question

PASSES = 4  # over a lesson's picks
TRUST = 0.25  # the most by which one lesson should change a pick's chance, as a share of it
CURIOSITY = 0.1  # the pull towards trying everything, which fades out
# A lasting pull of that kind, in wins, which is shared among a game's choices. It leaves the bot undecided
# where little is at stake. Without it, a game with no dice would be played the same way every time, and
# each learner would settle on another way.
SLACK = 0.6
# Every weight picks up noise, so the many that seldom matter learn more slowly than the few that do.
PACE, OF_THE_FOREMOST, OF_THE_REST, OF_THE_HIDDEN = 0.1, 0.8, 0.25, 0.1
SETTLING = 0.5  # the share of the practice after which the scales stay, and the networks are averaged
MOST_TRAITS, MOST_QUESTIONS = 300, 200  # a rule may make up words without end


class Learner:
    def __init__(self, size: int, foremost: int, rng: Random) -> None:
        """`size` is how many numbers a situation has, the constant that comes first included."""
        hidden = (
            np.array([[rng.random() - 0.5 for _ in range(HIDDEN)] for _ in range(size)]) * 3.5 / size**0.5
        )
        self.network, self._judge = Network(np.zeros(size), np.ones(size), hidden), Judge(size + HIDDEN)
        rest = size - 1 - foremost
        self._paces = PACE * np.array(
            [1]
            + [OF_THE_FOREMOST / foremost**0.5] * foremost
            + [OF_THE_REST / max(1, rest) ** 0.5] * rest
            + [OF_THE_HIDDEN] * HIDDEN
        )
        self._lessons = self._averaged = 0
        self._sums: dict[Hashable, Array] = {}
        self._moments: dict[Hashable, tuple[Array, Array, int]] = {}

    def learn(self, lives: list[Life], progress: float) -> None:
        """Learn from a few games. `progress` runs from 0 to 1 over the practice."""
        network, picks = self.network, [pick for life in lives for pick in life.picks]
        situations = np.array([pick.situation for pick in picks], dtype=float)
        self._lessons += 1
        if progress < SETTLING:
            self._rescale(situations)
        topics = self._topics(picks, self._judge.edges(lives, network.sensed(situations)))
        size, paces = situations.shape[1], self._paces * (1 - 0.8 * progress)
        slack = SLACK * len(lives) / len(picks)
        for _ in range(PASSES):
            sensed = network.sensed(situations)
            on_sensed = np.zeros_like(sensed)
            for question, topic in topics.items():
                weights, own = network.likings[question].weights, sensed[topic.among]
                on_likings = topic.pulls(
                    own @ weights.T, max(CURIOSITY * (1 - progress), slack / topic.spread)
                )
                on_sensed[topic.among] = on_likings @ weights
                weights += paces * self._step(question, on_likings.T @ own)
            on_hidden = sensed[:, :size].T @ np.where(sensed[:, size:] > HIDDEN_FLOOR, on_sensed[:, size:], 0)
            network.hidden += paces[:size, None] / 2 * self._step("hidden", on_hidden)

        if progress >= SETTLING:
            self._averaged += 1
            for key, weights in (
                ("hidden", network.hidden),
                *((q, own.weights) for q, own in network.likings.items()),
            ):
                self._sums[key] = weights + _grown(self._sums.get(key, 0 * weights), len(weights))

    def settled(self) -> Network:
        """Return the mean of the later lessons' networks. Players who learn from each other go in circles."""
        if not self._averaged:
            return self.network
        means = {key: total / self._averaged for key, total in self._sums.items()}
        likings = {key: Likings(rows, means[key]) for key, (rows, _) in self.network.likings.items()}
        return replace(self.network, hidden=means["hidden"], likings=likings)

    def _rescale(self, situations: Array) -> None:
        """Follow the means and spreads of the situations, which shift as play gets better."""
        network, share = self.network, max(0.15, 1 / self._lessons)
        network.means[1:] += share * (situations.mean(0) - network.means)[1:]
        network.spreads[1:] += share * (situations.std(0) + 0.2 - network.spreads)[1:]

    def _topics(self, picks: list[Pick], edges: Array) -> dict[Question, "_Topic"]:
        """Sort the picks by their question, and give the network a row for each trait that is new."""
        likings, by_question, topics = self.network.likings, defaultdict(list), {}
        for at, pick in enumerate(picks):
            by_question[pick.question].append(at)
        for question, among in by_question.items():
            if question not in likings and len(likings) >= MOST_QUESTIONS:
                continue
            rows, weights = likings.get(question) or Likings({}, np.zeros((0, len(self._paces))))
            own = [picks[at] for at in among]
            for name in dict.fromkeys(name for pick in own for traits in pick.options for name, _ in traits):
                if len(rows) < MOST_TRAITS:
                    rows.setdefault(name, len(rows))
            likings[question] = Likings(rows, _grown(weights, len(rows)))
            topics[question] = _Topic(own, among, rows, edges[among])
        return topics

    def _step(self, key: Hashable, pull: Array) -> Array:
        """Return a step of about 1 at most, which is shorter where the pulls have been weak or at odds."""
        mean, square, steps = self._moments.get(key) or (np.zeros_like(pull), np.zeros_like(pull), 0)
        mean = 0.7 * _grown(mean, len(pull)) + 0.3 * pull
        square = 0.98 * _grown(square, len(pull)) + 0.02 * pull**2
        self._moments[key] = mean, square, steps + 1
        step: Array = mean / (np.sqrt(square / (1 - 0.98 ** (steps + 1))) + 1)
        return step


def _grown(array: Array, rows: int) -> Array:
    return array if len(array) == rows else np.pad(array, ((0, rows - len(array)), (0, 0)))


class _Topic:
    """A lesson's picks on one question, as flat arrays over all their options and those options' traits."""

    def __init__(self, picks: list[Pick], among: list[int], rows: dict[str, int], edges: Array) -> None:
        self.among = np.array(among)  # the picks' places in the lesson
        self.spread = float(edges.std()) + 1e-3
        self._edges = (edges - edges.mean()) / self.spread
        self._chances = np.array([pick.chance for pick in picks])
        sizes, options = [len(pick.options) for pick in picks], [o for pick in picks for o in pick.options]
        self._pick_of_option = np.repeat(np.arange(len(picks)), sizes)
        self._first_option = np.cumsum([0, *sizes[:-1]])
        self._taken = self._first_option + [pick.taken for pick in picks]
        self._option_of_trait = np.repeat(np.arange(len(options)), [*map(len, options)])
        row_of_trait = np.array([rows.get(name, 0) for traits in options for name, _ in traits])
        self._liking_of_trait = self._pick_of_option[self._option_of_trait] * len(rows) + row_of_trait
        amounts = [amount if name in rows else 0 for traits in options for name, amount in traits]
        self._amounts = np.array(amounts, dtype=float)

    def pulls(self, liked: Array, curiosity: float) -> Array:
        """Return the gradient on `liked`, which has each trait's liking in a row for each pick."""
        pick_of, firsts = self._pick_of_option, self._first_option
        parts = liked.ravel()[self._liking_of_trait] * self._amounts
        scores = np.bincount(self._option_of_trait, parts, len(pick_of))
        scores = scores - np.maximum.reduceat(scores, firsts)[pick_of]
        logs = scores - np.log(np.add.reduceat(np.exp(scores), firsts))[pick_of]
        chances = np.exp(logs)
        ratios = chances[self._taken] / self._chances
        has_moved_enough = np.sign(self._edges) * (ratios - 1) > TRUST
        gains = np.where(has_moved_enough, 0, self._edges * np.minimum(ratios, 3))
        on_scores = -chances * gains[pick_of]
        on_scores[self._taken] += gains
        entropies = -np.add.reduceat(chances * logs, firsts)
        on_scores -= curiosity * chances * (logs + entropies[pick_of])
        on_parts = on_scores[self._option_of_trait] * self._amounts
        return np.bincount(self._liking_of_trait, on_parts, liked.size).reshape(liked.shape).astype(float)
