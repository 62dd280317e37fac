"""A version's figures and their differences from the baseline's, gathered in constant memory."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from engine.bots.playing import Outcome, house_rules_ignored
from engine.contract.game import AnyGame
from engine.contract.state import LOST, WON
from engine.lab.statistics.intervals import FEWEST_IF_MOSTLY_ZERO, Pairs, Sample
from engine.lab.statistics.luck import Luck, with_luck
from engine.measures.metrics import FIGURES, TIMED
from engine.measures.results import ResultFigures, share_of_the_win
from schema.lab import Estimate, RoleWins, VersionResult

# Raise this whenever the same games would give other intervals: stored runs are then worked out again.
METHOD = 3
# Bonferroni: a change that does nothing is clear in any of the figures one time in twenty at most.
LEVEL_OF_A_DIFFERENCE = 1 - 0.05 / (len(FIGURES) - len(TIMED))
INTERVALS = (
    "Brackets hold 95% intervals, once there are enough games. "
    "Those of a version's differences hold for all its figures together."
)


class Scoreboard:
    """One version's games, beside the baseline's games of the same seeds."""

    def __init__(self, game: AnyGame, players: int, *, plays_alike: bool = False) -> None:
        self.plays_alike = plays_alike  # by the baseline's very rules, so that there is no difference
        self.rules_id, self.tracks = game.rules.id, [track.key for track in game.tracks]
        self.caveat = house_rules_ignored(game.rules)
        self.games = self.unfinished = self.late_games = self.lost = 0
        self.wins = [0] * players
        self.won_by: Counter[str] = Counter()
        self.final = [[0.0] * players for _ in self.tracks]
        self.scores = {key: Sample() for key in ResultFigures._fields}
        self.roles: defaultdict[str, Sample] = defaultdict(Sample)
        self.figures = _pairs()
        self.by_mix: defaultdict[str, dict[str, Pairs]] = defaultdict(_pairs)
        # Luck in learning: of the figures and scores, of the baseline's figures, and of the roles' wins.
        self.luck, self.base_luck, self.role_luck = (defaultdict[str, Luck](Luck) for _ in range(3))

    def add(self, outcomes: Sequence[Outcome], baseline: Sequence[Outcome]) -> None:
        self.games += len(outcomes)
        for outcome in outcomes:
            if not outcome.finished:
                self.unfinished += 1
            if outcome.figures["late_rounds"]:
                self.late_games += 1
            if outcome.result == LOST:
                self.lost += 1
            elif outcome.result == WON:
                self.won_by[outcome.won_by] += 1
                for seat in outcome.winners:
                    self.wins[seat] += 1
            for seat, role in enumerate(outcome.roles):
                if role and outcome.finished:
                    share = share_of_the_win(outcome.result, outcome.winners, seat, len(self.wins))
                    self.roles[role].add(share)
                    self.role_luck[role].add(outcome.learner, share)
        for at, sample in enumerate(self.scores.values()):
            sample.add_all([score for outcome in outcomes if (score := outcome.scores[at]) is not None])
        for seat, finals in enumerate(zip(*(outcome.final for outcome in outcomes), strict=True)):
            for totals, values in zip(self.final, zip(*finals, strict=True), strict=True):
                totals[seat] += sum(values)
        _note_luck(self.luck, outcomes)
        if outcomes is baseline:
            for key, pairs in self.figures.items():
                pairs.mine.add_all([value for o in outcomes if (value := o.figures[key]) is not None])
            return
        _note_luck(self.base_luck, baseline)
        for outcome, base in zip(outcomes, baseline, strict=True):
            of_mix = self.by_mix[outcome.mix]
            for key, value in outcome.figures.items():
                self.figures[key].add(value, base.figures[key])
                of_mix[key].add(value, base.figures[key])

    def result(self) -> VersionResult:
        return VersionResult(
            rules=self.rules_id,
            caveat=self.caveat,
            games=self.games,
            unfinished=self.unfinished,
            late_games=self.late_games / self.games,
            seat_wins=[wins / max(1, self.won_by.total()) for wins in self.wins],
            won_by=dict(self.won_by),
            lost=self.lost,
            final_tracks={
                key: [total / self.games for total in totals]
                for key, totals in zip(self.tracks, self.final, strict=True)
            },
            scores={
                key: with_luck(sample.signed_estimate(), self.luck[key])
                for key, sample in self.scores.items()
            },
            role_wins={
                role: _role_wins(sample, self.role_luck[role]) for role, sample in sorted(self.roles.items())
            },
            metrics={key: self._mean(key) for key in self.figures},
            differences=self._differences(self.figures) if self.by_mix else {},
            differences_by_mix={mix: self._differences(figures) for mix, figures in self.by_mix.items()},
        )

    def _mean(self, key: str) -> Estimate:
        is_share = FIGURES[key].share
        found = self.figures[key].mine.estimate(share=is_share)
        return with_luck(found, self.luck[key], ends=(0, 1 if is_share else math.inf))

    def _differences(self, figures: dict[str, Pairs]) -> dict[str, Estimate]:
        found = {
            key: with_luck(
                pairs.difference(share=FIGURES[key].share, level=LEVEL_OF_A_DIFFERENCE),
                self.luck[key],
                self.base_luck[key],
                level=LEVEL_OF_A_DIFFERENCE,
            )
            for key, pairs in figures.items()
        }
        for difference in found.values():
            if self.plays_alike and difference.low is not None:
                difference.low = difference.high = 0
        return found


def scoreboards(games: Sequence[AnyGame], players: int) -> list[Scoreboard]:
    """Return a scoreboard for each version. The first is the baseline's."""
    baseline = games[0].rules.fingerprint()
    return [Scoreboard(game, players, plays_alike=game.rules.fingerprint() == baseline) for game in games]


def _note_luck(lucks: defaultdict[str, Luck], outcomes: Sequence[Outcome]) -> None:
    for outcome in outcomes:
        if outcome.learner is not None:
            for key, value in (outcome.figures | outcome.scores._asdict()).items():
                lucks[key].add(outcome.learner, value)


def _role_wins(shares: Sample, luck: Luck) -> RoleWins:
    found = with_luck(shares.between(0, 1), luck, ends=(0, 1))
    return RoleWins(games=shares.count, share=shares.mean, low=found.low or 0, high=found.high or 0)


def _pairs() -> dict[str, Pairs]:
    return {key: Pairs(Sample(), Sample()) for key in FIGURES}


def direction(difference: Estimate) -> int:
    """Return -1 or 1 if the whole interval lies to one side of zero, and otherwise 0."""
    if difference.low is None or difference.high is None:
        return 0
    if difference.low > 0:
        return 1
    return -1 if difference.high < 0 else 0


def holds_for(result: VersionResult, key: str) -> str:
    """Say whether each mix of bots shows the difference that all games together do."""
    difference = result.differences.get(key, Estimate())
    if difference.mean is None:
        return ""
    if difference.low is None:
        return "too few games to tell" if difference.count < FEWEST_IF_MOSTLY_ZERO else "no interval"
    if not (overall := direction(difference)):
        return "no clear difference"
    mixes = [direction(differences[key]) for differences in result.differences_by_mix.values()]
    if len(mixes) < 2:
        return "a clear difference"
    reverse = f", reversed in {mixes.count(-overall)}" if -overall in mixes else ""
    if overall not in mixes:
        return f"clear over all games, but in no mix alone{reverse}"
    return f"clear in {mixes.count(overall)} of {len(mixes)} mixes{reverse}"


def seat_gap(result: VersionResult) -> float:
    """Return how far a seat's share of wins lies from the seats' mean share, at most.

    That mean is above a fair share where wins are shared.
    """
    fair = sum(result.seat_wins) / len(result.seat_wins)
    return max(abs(share - fair) for share in result.seat_wins)


def wins_in_words(result: VersionResult, seats: Sequence[str] = ()) -> str:
    if not result.won:
        return "nobody won"
    names = seats or [""] * len(result.seat_wins)
    return ", ".join(
        f"{name} {share:.0%}".strip() for name, share in zip(names, result.seat_wins, strict=True)
    )


def share_in_words(games: float, of: int) -> str:
    """Word a share of games, so that rounding never turns a few into none, or nearly all into all."""
    text = f"{games / of:.0%}"
    return {"0%": "under 1%", "100%": "over 99%"}.get(text, text) if 0 < games < of else text


def late_games_in_words(result: VersionResult) -> str:
    return share_in_words(round(result.late_games * result.games), result.games)


def with_interval(key: str, value: Estimate, *, signed: bool = False) -> str:
    figure = FIGURES[key]
    if value.mean is None:
        return "none"
    mean, low, high = (figure.format(number, signed=signed) for number in (value.mean, value.low, value.high))
    return mean if value.low is None else f"{mean} ({low} to {high})"
