"""What one learner has learned, and how it chooses by that.

Each trait of an option has a liking, which is a weighted sum over the situation and one small hidden layer.
An option's score is the sum of its traits' likings, and one is taken by softmax.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import exp
from random import Random
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from engine.contract.asking import ACTION, Ask
from engine.contract.bots import Senses, Traits
from engine.contract.state import State

Array = NDArray[np.float64]
Question = tuple[str, str]  # the action, card or trigger that asks, and its words

HIDDEN, HIDDEN_FLOOR = 16, -0.3
MOST_SPREADS = 4  # a number that lies further above its mean counts as if it lay that far
MOST_OPTIONS = 40  # that are weighed; of more, so many are drawn at random
SHARPNESS = 5  # among other bots it keeps this much closer to its best option than in practice
ROUNDS_IN_PRACTICE = 300


class Likings(NamedTuple):
    """The weights for one question, with a row for each trait that has been met."""

    rows: dict[str, int]
    weights: Array


@dataclass
class Network:
    means: Array  # of the situation's numbers
    spreads: Array
    hidden: Array
    likings: dict[Question, Likings] = field(default_factory=dict)

    def sensed(self, situations: Array) -> Array:
        """Return what the likings are summed over, for one situation or for each row of many."""
        scaled = np.minimum((situations - self.means) / self.spreads, MOST_SPREADS)
        return np.concatenate((scaled, np.maximum(scaled @ self.hidden, HIDDEN_FLOOR)), axis=-1)

    def as_data(self) -> dict[str, Any]:
        """Return the network for JSON. Rounding leaves out the digits in which machines differ."""
        means, spreads, hidden = (part.round(4).tolist() for part in (self.means, self.spreads, self.hidden))
        likings = [
            [*question, [*rows], weights.round(4).tolist()]
            for question, (rows, weights) in self.likings.items()
        ]
        return {"means": means, "spreads": spreads, "hidden": hidden, "likings": likings}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        likings = {
            (about, words): Likings({name: at for at, name in enumerate(names)}, np.array(weights))
            for about, words, names, weights in data["likings"]
        }
        return cls(np.array(data["means"]), np.array(data["spreads"]), np.array(data["hidden"]), likings)


class Pick(NamedTuple):
    """One choice that was made in practice, with all that it takes to learn from it."""

    question: Question
    situation: list[float]
    options: list[Traits]
    taken: int
    chance: float  # that it had of being taken
    lead: float  # as it was made


class Chooser:
    """Answers for the seats of one game. It adds each choice to `picks`, by seat, if it is practising.

    Among other bots it plays to win. A table of its own kind is there to measure the rules, so it plays
    more loosely there, and singles out no rival: ganging up would hide whatever is too strong.
    """

    def __init__(
        self,
        network: Network,
        senses: Senses[Any],
        state: State,
        rng: Random,
        picks: dict[int, list[Pick]] | None = None,
        *,
        is_among_others: bool,
    ) -> None:
        self.network, self.senses, self.state, self.rng, self.picks = network, senses, state, rng, picks
        self.is_among_others = is_among_others
        self.sharpness = SHARPNESS if is_among_others and picks is None else 1

    def answer(self, ask: Ask) -> Any:
        senses, state, seat, options = self.senses, self.state, ask.by, ask.options
        if len(options) == 1:
            return options[0]
        might_never_end = state.round > ROUNDS_IN_PRACTICE or senses.is_stuck(state)
        if might_never_end or (not self.is_among_others and senses.are_rivals(seat, options)):
            return options[int(self.rng.random() * len(options))]
        if len(options) > MOST_OPTIONS:
            options = self.rng.sample(options, MOST_OPTIONS)
        question = question_of(ask)
        situation = [1.0, *senses.situation(state, seat)]
        traits = [senses.traits(state, seat, option) for option in options]
        odds = self._odds(question, situation, traits)
        (taken,) = self.rng.choices(range(len(odds)), odds)
        if self.picks is not None:
            chance = odds[taken] / sum(odds)
            self.picks[seat].append(
                Pick(question, situation, traits, taken, chance, senses.lead(state, seat))
            )
        return options[taken]

    def _odds(self, question: Question, situation: list[float], options: Sequence[Traits]) -> list[float]:
        if question not in self.network.likings:
            return [1.0] * len(options)
        rows, weights = self.network.likings[question]
        liked, scores = (weights @ self.network.sensed(np.array(situation))).tolist(), []
        for traits in options:
            score = 0.0
            for name, amount in traits:
                if name in rows:
                    score += liked[rows[name]] * amount
            scores.append(score)
        best = max(scores)
        return [exp(self.sharpness * (score - best)) for score in scores]


def question_of(ask: Ask) -> Question:
    return ask.about, "" if ask.about == ACTION else ask.label
