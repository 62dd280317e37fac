"""Whether two handfuls of games differ by more than chance would make them."""

import math
from collections.abc import Sequence
from statistics import fmean, variance

FEWEST = 4  # games on each side
# A game's page tests up to six figures, and all of them together may mislead one time in twenty.
# Each gets less than its sixth, because a few lopsided games pass a t test more often than they should.
LEVEL = 0.005
_SLICES = 400


def could_tell(one: int, other: int) -> bool:
    """Tell whether so many games could show a difference, even if they all pointed the same way."""
    return min(one, other) >= FEWEST


def differ(one: Sequence[float], other: Sequence[float]) -> bool:
    """Tell whether the means are apart by both Welch's test and Student's.

    Welch's is misled by a few games that happen to be alike, and Student's by a few that are spread more
    widely than the many.
    """
    if not could_tell(len(one), len(other)):
        return False
    gap, sides = abs(fmean(one) - fmean(other)), [(len(games), variance(games)) for games in (one, other)]
    own_error = sum(spread / size for size, spread in sides)
    if own_error < 1e-18:
        return gap > 1e-9
    own_freedom = own_error**2 / sum((spread / size) ** 2 / (size - 1) for size, spread in sides)
    freedom = len(one) + len(other) - 2
    pooled_spread = sum((size - 1) * spread for size, spread in sides) / freedom
    pooled_error = sum(pooled_spread / size for size, _ in sides)
    return (
        chance_beyond(gap / math.sqrt(own_error), own_freedom) <= LEVEL
        and chance_beyond(gap / math.sqrt(pooled_error), freedom) <= LEVEL
    )


def chance_beyond(t: float, freedom: float) -> float:
    """Return the chance that Student's t lies further from zero, summing its density over t's angle."""
    freedom = min(freedom, 200)  # more would change little, and need finer slices
    start = math.atan(t / math.sqrt(freedom))
    width = (math.pi / 2 - start) / _SLICES
    area = width * sum(math.cos(start + (at + 0.5) * width) ** (freedom - 1) for at in range(_SLICES))
    return 2 * area * math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)) / math.sqrt(math.pi)
