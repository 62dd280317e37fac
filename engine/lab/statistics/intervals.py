"""Intervals for means of skewed counts and shares.

Student's t trusts the spread that it has seen, and a few games have usually not seen the rare long
one. So each bound is a quantile of the mean under random weights on the games (the Bayesian
bootstrap), with one imagined game added at that extreme (Gaffke, 2005). The quantile comes from
three moments, which can be gathered in constant memory, and in SQL.
"""

import math
import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

from schema.lab import Estimate

FEWEST_GAMES = 20
FEWEST_IF_MOSTLY_ZERO = 100  # then all that is known of the mean comes from the few others
# A count has no top, so the imagined game lies beyond those seen: by their range, or this at least.
LEAST_REACH = 3
STANDARD_ERRORS = NormalDist().inv_cdf(0.975)  # from the middle of a 95% interval to its end


@dataclass(slots=True)
class Sample:
    count: int = 0
    total: float = 0.0
    squares: float = 0.0
    cubes: float = 0.0
    least: float = math.inf
    most: float = -math.inf
    zeros: int = 0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value
        self.cubes += value * value * value
        if not value:
            self.zeros += 1
        if value < self.least:
            self.least = value
        if value > self.most:
            self.most = value

    def add_all(self, values: list[float]) -> None:
        if values:
            squares = [value * value for value in values]
            self.count += len(values)
            self.total += sum(values)
            self.squares += sum(squares)
            self.cubes += sum(map(operator.mul, values, squares))
            self.zeros += values.count(0)
            self.least, self.most = min(self.least, *values), max(self.most, *values)

    @property
    def mean(self) -> float:
        return self.total / self.count

    @property
    def spread(self) -> float:
        """The sum of squares about the mean."""
        return max(0.0, self.squares - self.total * self.mean)

    @property
    def reach(self) -> float:
        return max(LEAST_REACH, self.most - self.least)

    def estimate(self, *, share: bool, level: float = 0.95) -> Estimate:
        """Estimate a figure's mean, given that no figure is below zero, and no share is above one."""
        if not self.count:
            return Estimate()
        mostly_zero = not share and self.zeros > self.count / 2
        if self.count < (FEWEST_IF_MOSTLY_ZERO if mostly_zero else FEWEST_GAMES):
            return Estimate(mean=self.mean, count=self.count)
        bottom, top = (0, 1) if share else (max(0, self.least - self.reach), self.most + self.reach)
        return self.between(bottom, top, level)

    def signed_estimate(self) -> Estimate:
        """Return the estimate of a score, which may be below zero."""
        if self.count < FEWEST_GAMES:
            return Estimate(mean=self.mean if self.count else None, count=self.count)
        return self.between(self.least - self.reach, self.most + self.reach)

    def between(self, bottom: float, top: float, level: float = 0.95) -> Estimate:
        """Estimate the mean of values that can't pass these ends. The interval holds however few they are."""
        if not self.count:
            return Estimate()
        z = NormalDist().inv_cdf((1 + level) / 2)
        low, high = self._quantile(bottom, -z), self._quantile(top, z)
        return Estimate(
            mean=self.mean,
            low=max(bottom, min(low, self.mean)),
            high=min(top, max(high, self.mean)),
            count=self.count,
        )

    def _quantile(self, imagined: float, z: float) -> float:
        n = self.count + 1
        mean = (self.total + imagined) / n
        second = (self.squares + imagined**2) / n - mean**2
        if second <= 1e-12 * mean**2:
            return mean
        third = (self.cubes + imagined**3) / n - 3 * mean * second - mean**3
        deviation = math.sqrt(second / (n + 1))
        skew = max(-2, min(2, 2 * third / ((n + 1) * (n + 2)) / deviation**3))
        if abs(skew) < 1e-6:
            return mean + z * deviation
        # Wilson and Hilferty's form of a gamma distribution's quantile.
        return mean + deviation * 2 / skew * (max(0, 1 + skew * z / 6 - skew**2 / 36) ** 3 - 1)


def widening(tests: int) -> float:
    """Return how much wider so many 95% intervals must be, if all are to hold at once (Bonferroni)."""
    return NormalDist().inv_cdf(1 - 0.025 / max(1, tests)) / STANDARD_ERRORS


def sample_of(values: Iterable[float]) -> Sample:
    (sample := Sample()).add_all([*values])
    return sample


def share_estimate(wins: float, games: int, level: float = 0.95) -> Estimate:
    return Sample(games, wins, wins, wins).between(0, 1, level)


def gap_estimate(gaps: Sequence[float]) -> Estimate:
    """Estimate the mean gap between two chances. The imagined gap is as large as any seen, either way."""
    reach = max([*map(abs, gaps), 1 / max(1, len(gaps))])
    return sample_of(gaps).between(-reach, reach)


@dataclass(slots=True)
class Pairs:
    """One figure in two versions' games of the same seeds. Either game may lack it."""

    mine: Sample
    base: Sample
    both: int = 0
    my_total: float = 0.0
    base_total: float = 0.0
    products: float = 0.0

    def add(self, mine: float | None, base: float | None) -> None:
        if mine is not None:
            self.mine.add(mine)
        if base is not None:
            self.base.add(base)
            if mine is not None:
                self.both += 1
                self.my_total += mine
                self.base_total += base
                self.products += mine * base

    def difference(self, *, share: bool, level: float) -> Estimate:
        """Estimate the two means' difference, with an interval from theirs (Zou and Donner, 2008)."""
        mine, base = (sample.estimate(share=share, level=level) for sample in (self.mine, self.base))
        if mine.mean is None or base.mean is None:
            return Estimate()
        mean, count = mine.mean - base.mean, min(mine.count, base.count)
        if mine.low is None or mine.high is None or base.low is None or base.high is None:
            return Estimate(mean=mean, count=count)
        likeness = self._correlation()
        # However alike the pairs were, the change may tell in a rare game that none of them was.
        unseen = 1 - ((1 - level) / 2) ** (1 / count)
        least_margin = unseen * (1 if share else max(self.mine.reach, self.base.reach))

        def margin(one: float, other: float) -> float:
            return math.sqrt(max(least_margin**2, one**2 + other**2 - 2 * likeness * one * other))

        return Estimate(
            mean=mean,
            low=mean - margin(mine.mean - mine.low, base.high - base.mean),
            high=mean + margin(mine.high - mine.mean, base.mean - base.low),
            count=count,
        )

    def _correlation(self) -> float:
        """Return the correlation of the two means, which the shared seeds tie together."""
        mine, base = self.mine.mean, self.base.mean
        joint = self.products - mine * self.base_total - base * self.my_total + self.both * mine * base
        spreads = math.sqrt(self.mine.spread * self.base.spread)
        return max(-1, min(1, joint / spreads)) if spreads else 0
