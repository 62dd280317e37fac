"""Means and intervals, gathered game by game in constant memory."""

import math
from collections import Counter, defaultdict

from engine.lab.playout import Outcome
from engine.metrics import FIGURES
from engine.state import NOBODY
from schema.lab import Estimate, VersionResult

# Student's t at 97.5%, where the series in `estimate` is too coarse.
_T_FOR_FEW = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571}


def estimate(count: int, mean: float | None, deviation: float | None) -> Estimate:
    if mean is None or deviation is None or count < 2:
        return Estimate(mean=mean, count=count)
    freedom = count - 1
    margin = _T_FOR_FEW.get(freedom, 1.96 + 2.372 / freedom + 3.2 / freedom**2) * deviation / math.sqrt(count)
    return Estimate(mean=mean, low=mean - margin, high=mean + margin, count=count)


class Sample:
    __slots__ = ("count", "squares", "total")

    def __init__(self) -> None:
        self.count, self.total, self.squares = 0, 0.0, 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def estimate(self) -> Estimate:
        if not self.count:
            return Estimate()
        mean = self.total / self.count
        spread = max(0.0, self.squares - self.total * mean) / max(1, self.count - 1)
        return estimate(self.count, mean, math.sqrt(spread))


class Scoreboard:
    """One version's games, and their differences from the baseline's games of the same seeds."""

    def __init__(self, rules_id: str, players: int) -> None:
        self.rules_id = rules_id
        self.games = self.unfinished = self.late_games = 0
        self.wins = [0] * players
        self.won_by: Counter[str] = Counter()
        self.figures = _samples()
        self.differences = _samples()
        self.by_mix: defaultdict[str, dict[str, Sample]] = defaultdict(_samples)

    def add(self, outcome: Outcome, baseline: Outcome) -> None:
        self.games += 1
        self.unfinished += not outcome.finished
        self.late_games += bool(outcome.figures["late_rounds"])
        if outcome.winner != NOBODY:
            self.wins[outcome.winner] += 1
            self.won_by[outcome.won_by] += 1
        for key, value in outcome.figures.items():
            if value is None:
                continue
            self.figures[key].add(value)
            if outcome is not baseline and (base := baseline.figures[key]) is not None:
                self.differences[key].add(value - base)
                self.by_mix[outcome.mix][key].add(value - base)

    def result(self) -> VersionResult:
        return VersionResult(
            rules=self.rules_id,
            games=self.games,
            unfinished=self.unfinished,
            late_games=self.late_games / self.games,
            seat_wins=[wins / max(1, sum(self.wins)) for wins in self.wins],
            won_by=dict(self.won_by),
            metrics=_estimates(self.figures),
            differences=_estimates(self.differences) if self.by_mix else {},
            differences_by_mix={mix: _estimates(samples) for mix, samples in self.by_mix.items()},
        )


def _samples() -> dict[str, Sample]:
    return {key: Sample() for key in FIGURES}


def _estimates(samples: dict[str, Sample]) -> dict[str, Estimate]:
    return {key: sample.estimate() for key, sample in samples.items()}


def direction(difference: Estimate) -> int:
    """-1 or 1 if the whole interval lies to one side of zero, otherwise 0."""
    if difference.low is None or difference.high is None:
        return 0
    return (difference.low > 0) - (difference.high < 0)


def holds_for(result: VersionResult, key: str) -> str:
    """Whether each mix of bots shows the difference that all games together do."""
    overall = direction(result.differences.get(key, Estimate()))
    if not overall:
        return "no clear difference"
    mixes = [direction(differences[key]) for differences in result.differences_by_mix.values()]
    reverse = f", reversed in {mixes.count(-overall)}" if -overall in mixes else ""
    return f"clear in {mixes.count(overall)} of {len(mixes)} mixes{reverse}"


def seat_gap(result: VersionResult) -> float:
    return max(abs(share - 1 / len(result.seat_wins)) for share in result.seat_wins)


def with_interval(key: str, value: Estimate, *, signed: bool = False) -> str:
    figure = FIGURES[key]
    if value.mean is None:
        return "none"
    mean, low, high = (figure.format(number, signed=signed) for number in (value.mean, value.low, value.high))
    return mean if value.low is None else f"{mean} ({low} to {high})"
