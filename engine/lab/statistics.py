"""A version's figures and their differences from the baseline's, gathered in constant memory."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from engine.bots.playout import Outcome
from engine.lab.intervals import Pairs, Sample
from engine.measures.metrics import FIGURES
from engine.state import NOBODY
from schema.lab import Estimate, VersionResult

# Raise this whenever the same games would give other intervals: stored runs say which they used.
METHOD = 2
# Bonferroni: a change that does nothing is clear in any of the figures one time in twenty at most.
LEVEL_OF_A_DIFFERENCE = 1 - 0.05 / len(FIGURES)
INTERVALS = (
    "Brackets hold 95% intervals, once there are enough games. "
    "Those of a version's differences hold for all its figures together."
)


class Scoreboard:
    """One version's games, beside the baseline's games of the same seeds."""

    def __init__(self, rules_id: str, players: int) -> None:
        self.rules_id = rules_id
        self.games = self.unfinished = self.late_games = 0
        self.wins = [0] * players
        self.won_by: Counter[str] = Counter()
        self.figures = _pairs()
        self.by_mix: defaultdict[str, dict[str, Pairs]] = defaultdict(_pairs)

    def add(self, outcome: Outcome, baseline: Outcome) -> None:
        self.games += 1
        self.unfinished += not outcome.finished
        self.late_games += bool(outcome.figures["late_rounds"])
        if outcome.winner != NOBODY:
            self.wins[outcome.winner] += 1
            self.won_by[outcome.won_by] += 1
        for key, value in outcome.figures.items():
            if outcome is baseline:
                self.figures[key].add(value, None)
            else:
                self.figures[key].add(value, baseline.figures[key])
                self.by_mix[outcome.mix][key].add(value, baseline.figures[key])

    def result(self) -> VersionResult:
        return VersionResult(
            rules=self.rules_id,
            games=self.games,
            unfinished=self.unfinished,
            late_games=self.late_games / self.games,
            seat_wins=[wins / max(1, sum(self.wins)) for wins in self.wins],
            won_by=dict(self.won_by),
            metrics={
                key: pairs.mine.estimate(share=FIGURES[key].share) for key, pairs in self.figures.items()
            },
            differences=_differences(self.figures) if self.by_mix else {},
            differences_by_mix={mix: _differences(figures) for mix, figures in self.by_mix.items()},
        )


def _pairs() -> dict[str, Pairs]:
    return {key: Pairs(Sample(), Sample()) for key in FIGURES}


def _differences(figures: dict[str, Pairs]) -> dict[str, Estimate]:
    return {
        key: pairs.difference(share=FIGURES[key].share, level=LEVEL_OF_A_DIFFERENCE)
        for key, pairs in figures.items()
    }


def direction(difference: Estimate) -> int:
    """-1 or 1 if the whole interval lies to one side of zero, otherwise 0."""
    if difference.low is None or difference.high is None:
        return 0
    return (difference.low > 0) - (difference.high < 0)


def holds_for(result: VersionResult, key: str) -> str:
    """Whether each mix of bots shows the difference that all games together do."""
    difference = result.differences.get(key, Estimate())
    if difference.low is None:
        return "" if difference.mean is None else "too few games to tell"
    if not (overall := direction(difference)):
        return "no clear difference"
    mixes = [direction(differences[key]) for differences in result.differences_by_mix.values()]
    reverse = f", reversed in {mixes.count(-overall)}" if -overall in mixes else ""
    return f"clear in {mixes.count(overall)} of {len(mixes)} mixes{reverse}"


def seat_gap(result: VersionResult) -> float:
    return max(abs(share - 1 / len(result.seat_wins)) for share in result.seat_wins) if result.won else 0


def wins_in_words(result: VersionResult, seats: Sequence[str] = ()) -> str:
    if not result.won:
        return "nobody won"
    names = seats or [""] * len(result.seat_wins)
    return ", ".join(
        f"{name} {share:.0%}".strip() for name, share in zip(names, result.seat_wins, strict=True)
    )


def share_in_words(games: int, of: int) -> str:
    """Rounding never turns a few games into none, or nearly all into all."""
    text = f"{games / of:.0%}"
    return {"0%": "under 1%", "100%": "over 99%"}.get(text, text) if 0 < games < of else text


def with_interval(key: str, value: Estimate, *, signed: bool = False) -> str:
    figure = FIGURES[key]
    if value.mean is None:
        return "none"
    mean, low, high = (figure.format(number, signed=signed) for number in (value.mean, value.low, value.high))
    return mean if value.low is None else f"{mean} ({low} to {high})"
