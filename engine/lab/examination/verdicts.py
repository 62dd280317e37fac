"""Whether an action or a card is dominant, dead or fine."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.bots.flat import edge_of
from engine.bots.weighing import Trial
from engine.lab.statistics.intervals import gap_estimate, share_estimate
from schema.choices import OptionUse, Verdict
from schema.lab import Estimate

FEWEST_TRIALS = 8
FEWEST_GAMES = 20  # before "never offered" means anything
FEWEST_OFFERS = 10  # before the share that `search` takes does
CLEAR_ONCE, CLEAR_IN_ALL = 2.0, 3.0  # standard errors
NEARLY_ALWAYS, HARDLY_EVER = 0.8, 0.1
# Any card that helps beats never playing it. A dominant one adds much to the chance of winning,
# or several times what the usual card does.
GREAT_EDGE, TIMES_THE_USUAL = 0.15, 3
NO_EDGE = 0.05


@dataclass
class Evidence:
    """What an examination has found about one move."""

    name: str
    is_card: bool
    was_open: bool = False
    was_contested: bool = False
    offered: int = 0
    taken: int = 0
    trials: list[Trial] = field(default_factory=list)

    @property
    def edge(self) -> Estimate:
        return gap_estimate([trial.chance for trial in self.trials])

    def use(self, games: int, usual_card: float) -> OptionUse:
        taken = share_estimate(self.taken, self.offered)
        return OptionUse(
            name=self.name,
            offered=self.offered,
            taken=taken.mean,
            low=taken.low,
            high=taken.high,
            verdict=self.verdict(games, usual_card),
            edge=self.edge,
            never_offered=not self.was_open and games >= FEWEST_GAMES,
        )

    def verdict(self, games: int, usual_card: float = 0) -> Verdict:
        """Judge the move. `usual_card` is the median edge of the other cards."""
        if not self.was_contested:  # with nothing else to take, it is neither better nor worse
            return "unclear" if games < FEWEST_GAMES else "fine" if self.was_open else "dead"
        trials, edge = self.trials, self.edge
        if len(trials) < FEWEST_TRIALS or edge.mean is None or edge.low is None or edge.high is None:
            return "unclear"
        share = self.taken / self.offered if self.offered >= FEWEST_OFFERS else None
        stands_out = edge.low > GREAT_EDGE or edge.mean >= max(NO_EDGE, TIMES_THE_USUAL * usual_card)
        if _nearly_always(trials, 1) and (share is None or share > 0.5):
            return "dominant" if stands_out or not self.is_card else "fine"
        if _nearly_always(trials, -1) and (share is None or share < 0.25):
            return "dead"
        depends = all(_clearly(trials, sign) > HARDLY_EVER * len(trials) for sign in (1, -1))
        is_sometimes_taken = (
            share is not None and share < NEARLY_ALWAYS and (share > HARDLY_EVER or edge.low > 0)
        )
        is_small = edge.low > -NO_EDGE and edge.high < (GREAT_EDGE if self.is_card else NO_EDGE)
        return "fine" if depends or is_sometimes_taken or is_small else "unclear"


def _clearly(trials: Sequence[Trial], sign: int) -> int:
    return sum(sign * trial.appeal.mean > CLEAR_ONCE * trial.appeal.error for trial in trials)


def _nearly_always(trials: Sequence[Trial], sign: int) -> bool:
    """Tell whether a move is nearly always better (`sign` 1) or worse (-1) than doing without it.

    A trial in which nothing differs is of a game that is decided already, unless most are like that.
    """
    told = [trial for trial in trials if trial.appeal.mean]
    if len(told) < max(FEWEST_TRIALS, len(trials) / 2):
        return False
    # Each trial is put on the scale of its own noise, or a few large edges would drown the many small.
    scores = [sign * max(-4.0, min(4.0, trial.appeal.mean / (trial.appeal.error or 1e-12))) for trial in told]
    mean, error = edge_of(scores)
    return (
        mean > max(1.0, CLEAR_IN_ALL * error)
        and sum(score > 0 for score in scores) >= NEARLY_ALWAYS * len(told)
        and _clearly(told, -sign) <= HARDLY_EVER / 2 * len(told)
    )
