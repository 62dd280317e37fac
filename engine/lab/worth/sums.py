"""What many games' draws and random picks add up to, in memory that doesn't grow with the games.

Each is a small randomised experiment. An item's gain in one is `(got it - its chance) * (the player's result
- the seat's usual result)`. Its weight is `1 - its chance` if it was got, and otherwise nothing. Over many
games, the gains divided by the weights come to what the item adds, against another in its place.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.bots.practised import LEARNERS
from schema.choices import How

# A few games may all have gone the same way. So the error counts some more that went wholly otherwise.
IMAGINED_GAMES = 3
# Among many items, four like learners often lie this many times as far apart as their games would have them.
BY_CHANCE = 3


class Where(NamedTuple):
    how: How
    among: str


class Toss(NamedTuple):
    """A draw, or a pick that was made at random."""

    seat: int
    ways: int  # in which it could go, all equally likely
    offered: list[str]  # each name, once for each way that has it
    got: Sequence[str]


@dataclass(slots=True)
class Moments:
    """One item's gains and weights. One game's tosses share a result, so each game counts as one."""

    gains: list[float] = field(default_factory=lambda: [0.0] * LEARNERS)  # by the learner that played
    weights: list[float] = field(default_factory=lambda: [0.0] * LEARNERS)
    gain_squares: float = 0.0
    products: float = 0.0
    weight_squares: float = 0.0

    def add_game(self, learner: int, gain: float, weight: float) -> None:
        self.gains[learner] += gain
        self.gain_squares += gain * gain
        if weight:
            self.weights[learner] += weight
            self.products += gain * weight
            self.weight_squares += weight * weight

    def add(self, other: "Moments") -> None:
        for learner in range(LEARNERS):
            self.gains[learner] += other.gains[learner]
            self.weights[learner] += other.weights[learner]
        self.gain_squares += other.gain_squares
        self.products += other.products
        self.weight_squares += other.weight_squares

    @property
    def weight(self) -> float:
        return sum(self.weights)

    @property
    def worth(self) -> float:
        return sum(self.gains) / self.weight

    @property
    def error(self) -> float:
        """The standard error, from the spread between games, or between learners if they clearly disagree."""
        worth = self.worth
        by_game = self.gain_squares - 2 * worth * self.products + worth**2 * self.weight_squares
        apart = [gain - worth * weight for gain, weight in zip(self.gains, self.weights, strict=True)]
        by_learner = sum(gap**2 for gap in apart) * LEARNERS / (LEARNERS - 1)
        return math.sqrt(max(by_game, by_learner - BY_CHANCE * by_game) + IMAGINED_GAMES) / self.weight


@dataclass
class Place:
    """All that was seen in one place where things are had."""

    picks: int = 0
    is_for_moves: bool = False  # what is picked here is played, and not bought or discarded
    offered: Counter[str] = field(default_factory=Counter)  # to a bot that chose for itself
    taken: Counter[str] = field(default_factory=Counter)
    tosses: Counter[str] = field(default_factory=Counter)  # in which each could have come
    moments: defaultdict[str, Moments] = field(default_factory=lambda: defaultdict(Moments))

    def add_game(self, tosses: Sequence[Toss], surprises: Sequence[float], learner: int) -> None:
        gains, weights = defaultdict[str, float](float), defaultdict[str, float](float)
        for seat, ways, offered, got in tosses:
            self.tosses.update(set(offered))
            expected = surprises[seat] / ways
            for name in offered:
                gains[name] -= expected
            for name in got:
                gains[name] += surprises[seat]
                weights[name] += 1 - offered.count(name) / ways
        for name, gain in gains.items():
            self.moments[name].add_game(learner, gain, weights.get(name, 0.0))

    def add(self, other: "Place") -> None:
        self.picks += other.picks
        self.is_for_moves |= other.is_for_moves
        self.offered.update(other.offered)
        self.taken.update(other.taken)
        self.tosses.update(other.tosses)
        for name, moments in other.moments.items():
            self.moments[name].add(moments)


@dataclass
class Sums:
    results: Counter[tuple[float, ...]] = field(default_factory=Counter)  # games, by each seat's share
    places: defaultdict[Where, Place] = field(default_factory=lambda: defaultdict(Place))
    forced_moves: set[str] = field(default_factory=set)  # those that were at some time the only one
    has_choices: bool = False

    @property
    def games(self) -> int:
        return self.results.total()

    def add_game(
        self, tosses: Mapping[Where, list[Toss]], shares: list[float], usual: Sequence[float], learner: int
    ) -> None:
        self.results[tuple(shares)] += 1
        surprises = [share - expected for share, expected in zip(shares, usual, strict=True)]
        for where, made in tosses.items():
            self.places[where].add_game(made, surprises, learner)

    def add(self, other: "Sums") -> None:
        self.results.update(other.results)
        self.forced_moves |= other.forced_moves
        self.has_choices |= other.has_choices
        for where, place in other.places.items():
            self.places[where].add(place)
