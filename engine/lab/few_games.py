"""Whether two handfuls of games differ by more than chance would make them."""

import math
from collections.abc import Sequence
from itertools import combinations
from random import Random
from statistics import NormalDist, fmean, variance

LEVEL = 0.05
SHUFFLES = 4000
MANY = 30  # games on each side, from which their means are near enough to normal


def could_tell(one: int, other: int) -> bool:
    """Whether so many games could show a difference, even if they all pointed the same way."""
    return math.comb(one + other, min(one, other, MANY)) * LEVEL >= 2 and min(one, other) > 1


def differ(one: Sequence[float], other: Sequence[float]) -> bool:
    """A permutation test of the two means, which assumes nothing of how the games are spread."""
    if not could_tell(len(one), len(other)):
        return False
    few, many = sorted((one, other), key=len)
    if len(few) >= MANY:
        error = math.sqrt(variance(few) / len(few) + variance(many) / len(many))
        return abs(fmean(few) - fmean(many)) > NormalDist().inv_cdf(1 - LEVEL / 2) * error
    pool, rng = [*few, *many], Random(0)
    is_exact = math.comb(len(pool), len(few)) <= SHUFFLES
    draws = (
        combinations(pool, len(few)) if is_exact else (rng.sample(pool, len(few)) for _ in range(SHUFFLES))
    )
    sums, seen = [*map(math.fsum, draws)], math.fsum(few)
    as_far = min(sum(total <= seen + 1e-9 for total in sums), sum(total >= seen - 1e-9 for total in sums))
    return 2 * as_far <= LEVEL * len(sums)
