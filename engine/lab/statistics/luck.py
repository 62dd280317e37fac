"""Luck in learning, as part of an interval.

Another practice of the same rules would have played a little otherwise, and more games don't make up for
that. So the learners' means are compared, and what they differ by beyond the luck of their games is added
to the error. A few learners tell that only roughly, which Student's t allows for.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from statistics import NormalDist, fmean, variance

from engine.lab.statistics.intervals import Sample, share_estimate
from engine.measures.overview import Wins
from schema.lab import Estimate


class Luck:
    """One figure of one version, learner by learner. It stays empty where no bot has practised."""

    def __init__(self, samples: Iterable[Sample] = ()) -> None:
        self._samples = defaultdict[int, Sample](Sample, enumerate(each for each in samples if each.count))

    def add(self, learner: int | None, value: float | None) -> None:
        if learner is not None and value is not None:
            self._samples[learner].add(value)

    @property
    def freedom(self) -> int:
        return max(0, len(self._samples) - 1)

    @property
    def variance(self) -> float:
        """What luck in learning adds to the variance of the figure's mean."""
        if not self.freedom:
            return 0
        samples = self._samples.values()
        of_games = fmean(sample.spread / max(1, sample.count - 1) / sample.count for sample in samples)
        return max(0, variance(sample.mean for sample in samples) - of_games) / len(samples)


def with_luck(
    estimate: Estimate, *lucks: Luck, level: float = 0.95, ends: tuple[float, float] = (-math.inf, math.inf)
) -> Estimate:
    """Widen the interval of a mean, or of a difference of two, though not past the figure's `ends`."""
    mean, low, high = estimate.mean, estimate.low, estimate.high
    if mean is None or low is None or high is None or not (added := sum(luck.variance for luck in lucks)):
        return estimate
    margin = _students_t(level, sum(luck.freedom for luck in lucks)) * math.sqrt(added)
    low, high = mean - math.hypot(mean - low, margin), mean + math.hypot(high - mean, margin)
    return Estimate(mean=mean, low=max(ends[0], low), high=min(ends[1], high), count=estimate.count)


def wins_estimate(wins: Wins, level: float = 0.95) -> Estimate:
    luck = Luck(Sample(games, won, won, won) for games, won in wins.by_learner)
    return with_luck(share_estimate(wins.wins, wins.games, level), luck, level=level, ends=(0, 1))


def _students_t(level: float, freedom: int) -> float:
    """Return how many errors a two-sided interval reaches, to within 3% from three degrees of freedom."""
    z, freedom = NormalDist().inv_cdf((1 + level) / 2), max(2, freedom)
    return math.sqrt(freedom * math.expm1(z * z * (freedom - 1.5) / (freedom - 1) ** 2))
