"""The questions of an examination. Each says which game it wants next, and gathers what comes of it."""

import math
import sys
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from engine.bots.playing import game_seed
from engine.bots.search import has_search
from engine.bots.weighing import Stakes
from engine.lab.examination.tables import Batch, Report, Swings, Table
from engine.lab.statistics.intervals import (
    FEWEST_GAMES,
    STANDARD_ERRORS,
    gap_estimate,
    sample_of,
    share_estimate,
)
from engine.lab.worth.sums import Sums
from engine.lab.worth.tossing import Plan
from schema.choices import PHASES, LateGame, Match, Ruler, Seats
from schema.lab import Estimate

LEAST_SEAT_EDGE = 0.02  # of a seat that is called favoured
FEWEST_FOR_WORTHS = 400  # games, even if nothing has been drawn or picked in them
LEAST_SWING = 0.05  # of a whole late game in which something still hangs in the balance
DECISIVE = 0.25  # the variance of a coin toss for the game
CLEARLY_MORE, MUCH_THE_SAME = 1.2, 2  # as ratios of the two swings


class Question(ABC):
    games_at_once, is_slow = 1, False

    def __init__(self, seed: int, weight: float, enough: int) -> None:
        self.seed, self.weight, self.enough = seed, weight, enough  # its share of the time; games
        self.asked = self.answered = 0
        self.seconds = 0.0

    def wants_more(self) -> bool:
        return self.asked < self.enough

    @abstractmethod
    def table(self, number: int) -> Table | Batch: ...

    @abstractmethod
    def take(self, number: int, report: Any) -> None: ...

    def gives_up(self, problem: str) -> bool:
        """Tell whether the examination can go on without this question, now that a rule has failed."""
        return False


class Worths(Question):
    """What everything is worth. It wants more games until each worth is known to within a margin."""

    def __init__(self, plan: Plan, batch: int, seed: int, weight: float, margin: float) -> None:
        super().__init__(seed, weight, sys.maxsize)
        self.plan, self.games_at_once, self.margin = plan, batch, margin
        self.sums, self.is_known = Sums(), False

    def wants_more(self) -> bool:
        return not self.is_known

    def table(self, number: int) -> Batch:
        first = game_seed(self.seed, number * self.games_at_once)
        return Batch(self.plan, range(first, first + self.games_at_once))

    def take(self, number: int, report: Sums) -> None:
        self.sums.add(report)
        self.is_known = self.sums.games >= FEWEST_FOR_WORTHS and all(
            item.weight and STANDARD_ERRORS * item.error < self.margin
            for place in self.sums.places.values()
            for item in place.moments.values()
        )


class Yardstick(Question):
    """What a bot wins among its own kind, where wins are shared or everybody can lose."""

    def __init__(self, table: Table, weight: float, enough: int) -> None:
        super().__init__(table.seed, weight, enough)
        self.usual, self.is_needed, self.shares = table, False, list[float]()
        self.is_slow = has_search(table.line_up)

    def wants_more(self) -> bool:
        return self.is_needed and super().wants_more()

    def table(self, number: int) -> Table:
        return self.usual._replace(seed=game_seed(self.seed, number))

    def take(self, number: int, report: Report) -> None:
        self.shares.append(fmean(report.shares))

    def fair(self) -> tuple[float, float]:
        """Return the fair share of wins, and its margin of error upwards."""
        if not self.shares:
            return 1 / self.usual.players, 1.0 if self.is_needed else 0.0
        estimate = share_estimate(sum(self.shares), len(self.shares))
        return fmean(self.shares), (estimate.high or 1) - fmean(self.shares)


class Contest(Question):
    """One bot among others. Each deal is played from every seat, which cancels much of its luck."""

    def __init__(self, bot: str, others: Yardstick, weight: float, enough: int) -> None:
        self.players = players = others.usual.players
        super().__init__(others.seed, weight, -(-enough // players) * players)
        self.bot, self.against, self.others = bot, others.usual.line_up[0], others
        self.shares, self.is_slow = list[float](), has_search([bot, self.against])

    def table(self, number: int) -> Table:
        deal, seat = divmod(number, self.players)
        line_up = [self.bot if at == seat else self.against for at in range(self.players)]
        return Table(self.players, game_seed(self.seed, deal), line_up)

    def take(self, number: int, report: Report) -> None:
        self.shares.append(report.shares[number % self.players])
        self.others.is_needed |= abs(sum(report.shares) - 1) > 1e-9 or self.players == 1

    def match(self) -> Match:
        # Every seat counts as often, unless time ran out before it had been round once.
        whole = self.shares[: len(self.shares) // self.players * self.players] or self.shares
        estimate, (fair, margin) = sample_of(whole).between(0, 1), self.others.fair()
        return Match(
            bot=self.bot,
            against=self.against,
            share=estimate.mean,
            low=estimate.low,
            high=estimate.high,
            count=estimate.count,
            fair=fair,
            fair_margin=margin,
        )


class StakesByPhase(Question):
    def __init__(self, table: Table, weight: float, enough: int) -> None:
        super().__init__(table.seed, weight, enough)
        self.usual, self.found = table, {phase: list[Stakes]() for phase in PHASES}

    def table(self, number: int) -> Table:
        return self.usual._replace(seed=game_seed(self.seed, number), weighs="stakes")

    def take(self, number: int, report: Report) -> None:
        for phase, stakes in report.stakes.items():
            self.found[phase].append(stakes)

    def stakes(self) -> dict[str, Estimate]:
        return {phase: gap_estimate([s.over_the_mean for s in found]) for phase, found in self.found.items()}

    def depth(self) -> dict[str, Estimate]:
        """Return what the best option gains over the quick bot's, by phase.

        Where `random` is the best of the quick bots, it takes the mean option.
        """
        return {
            phase: gap_estimate(
                [s.over_the_mean if s.over_the_quick_bot is None else s.over_the_quick_bot for s in found]
            )
            for phase, found in self.found.items()
        }


class LateSwings(Question):
    """What rules the late game: its choices, or its dice and draws."""

    def __init__(self, table: Table, weight: float, enough: int) -> None:
        super().__init__(table.seed, weight, enough)
        self.usual, self.finished = table, 0
        self.choices, self.luck = list[Swings](), list[Swings]()

    def table(self, number: int) -> Table:
        return self.usual._replace(seed=game_seed(self.seed, number), weighs="swings")

    def take(self, number: int, report: Report) -> None:
        if report.is_finished:
            self.finished += 1
        if report.late:
            choices, luck = report.late
            self.choices.append(choices)
            self.luck.append(luck)

    def late_game(self) -> LateGame:
        choices, luck = _whole_swing(self.choices), _whole_swing(self.luck)
        return LateGame(
            games=self.finished,
            choices=choices,
            luck=luck,
            decisions=fmean([swings.events for swings in self.choices] or [0]),
            dice_and_draws=fmean([swings.events for swings in self.luck] or [0]),
            verdict=_ruler(choices, luck),
        )


def _whole_swing(games: Sequence[Swings]) -> Estimate:
    """Return the root of a late game's mean variance, which is again a share of the chance of winning."""
    sample = sample_of(swings.variance for swings in games)
    # Only noise is below zero. An unseen game may lie as far out as any seen, or have one decisive event.
    top = max(sample.most, DECISIVE) if any(swings.events for swings in games) else 0
    variance = sample.between(min(0, sample.least), top)
    mean, low, high = (end and math.sqrt(max(0, end)) for end in (variance.mean, variance.low, variance.high))
    return Estimate(mean=mean, low=low, high=high, count=variance.count)


def _ruler(choices: Estimate, luck: Estimate) -> Ruler:
    if choices.count < FEWEST_GAMES:
        return "unclear"
    if max(choices.high or 0, luck.high or 0) < LEAST_SWING:
        return "neither"
    if _is_clearly_more(choices, luck):
        return "choices"
    if _is_clearly_more(luck, choices):
        return "luck"
    is_close = max(choices.high or 0, luck.high or 0) < MUCH_THE_SAME * min(choices.low or 0, luck.low or 0)
    return "both" if is_close else "unclear"


def _is_clearly_more(one: Estimate, other: Estimate) -> bool:
    return (one.low or 0) > (other.high or 0) and (one.mean or 0) > CLEARLY_MORE * (other.mean or 0)


class Seating(Question):
    """Wins by seat, at one number of players."""

    def __init__(self, table: Table, weight: float, enough: int, *, may_fail: bool) -> None:
        super().__init__(table.seed, weight, enough)
        self.usual, self.may_fail, self.problem = table, may_fail, ""
        self.games, self.unfinished, self.won, self.wins = 0, 0, 0, Counter[int]()

    def wants_more(self) -> bool:
        return not self.problem and super().wants_more()

    def gives_up(self, problem: str) -> bool:
        self.problem = problem
        return self.may_fail

    def table(self, number: int) -> Table:
        line_up: Sequence[str] = self.usual.line_up
        turn = number % max(1, len(line_up))  # or a seat's wins would be its bot's
        return self.usual._replace(
            seed=game_seed(self.seed, number), line_up=[*line_up[turn:], *line_up[:turn]]
        )

    def take(self, number: int, report: Report) -> None:
        self.games += 1
        if not report.is_finished:
            self.unfinished += 1
        if report.winners:
            self.won += 1
        self.wins.update(report.winners)

    def seats(self, tests: int) -> Seats:
        """Return the wins by seat.

        `tests` is how many seats are looked at in all, of which one may be lucky.
        """
        everybody = range(self.usual.players if self.won else 0)
        estimates = [share_estimate(self.wins[seat], self.won) for seat in everybody]
        favoured = None
        if self.won >= FEWEST_GAMES:
            seat, wins = self.wins.most_common(1)[0]
            fair = self.wins.total() / self.won / self.usual.players
            is_clear = (share_estimate(wins, self.won, 1 - 0.05 / tests).low or 0) > fair
            favoured = seat + 1 if is_clear and wins / self.won >= fair + LEAST_SEAT_EDGE else None
        return Seats(
            players=self.usual.players,
            games=self.games,
            count=self.won,
            shares=[estimate.mean or 0.0 for estimate in estimates],
            low=[estimate.low or 0.0 for estimate in estimates],
            high=[estimate.high or 0.0 for estimate in estimates],
            favoured=favoured,
            unfinished=self.unfinished,
            problem=self.problem,
        )
