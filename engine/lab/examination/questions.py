"""The questions of an examination. Each says which game it wants next, and gathers what comes of it."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, median

from engine.bots.playing import game_seed
from engine.bots.seating import bots_of
from engine.bots.weighing import Stakes
from engine.contract.game import AnyGame
from engine.lab.examination.tables import Report, Table
from engine.lab.examination.verdicts import FEWEST_GAMES, FEWEST_TRIALS, Evidence
from engine.lab.statistics.intervals import gap_estimate, sample_of, share_estimate
from schema.choices import PHASES, Match, OptionUse, Seats
from schema.lab import Estimate

LEAST_SEAT_EDGE = 0.02  # of a seat that is called favoured


class Question(ABC):
    def __init__(self, seed: int, weight: float, enough: int) -> None:
        self.seed, self.weight, self.enough = seed, weight, enough  # its share of the time; games
        self.asked = self.answered = 0
        self.seconds = 0.0

    def wants_more(self) -> bool:
        return self.asked < self.enough

    @abstractmethod
    def table(self, number: int) -> Table: ...

    @abstractmethod
    def take(self, number: int, report: Report) -> None: ...

    def gives_up(self, problem: str) -> bool:
        """Tell whether the examination can go on without this question, now that a rule has failed."""
        return False


class Moves(Question):
    """The question of each action's and card's worth. It also hears of the games that `search` plays."""

    def __init__(self, game: AnyGame, table: Table, weight: float, trials: int) -> None:
        cards = game.notation.cards
        self.evidence = {name: Evidence(name, name in cards) for name in bots_of(game).move_names()}
        super().__init__(table.seed, weight, 10 * trials if self.evidence else 0)
        self.usual, self.trials, self.games = table, trials, 0
        self.in_quick_games = set[str]()

    def wanted(self) -> list[str]:
        """Return the moves that need more trials, with the unclear ones first."""
        short = [move for move in self.evidence.values() if len(move.trials) < self.trials]
        is_settled = {
            m.name: len(m.trials) >= FEWEST_TRIALS and m.verdict(self.games) != "unclear" for m in short
        }
        return [m.name for m in sorted(short, key=lambda m: len(m.trials) * (2 if is_settled[m.name] else 1))]

    def rare(self) -> list[str]:
        """Return the wanted moves that only good play gets to."""
        is_known = self.answered >= FEWEST_TRIALS
        return [name for name in self.wanted() if is_known and name not in self.in_quick_games]

    def table(self, number: int) -> Table:
        wanted = self.wanted()
        wanted = wanted[(turn := number % 3 * 2) :] + wanted[:turn]  # several games are under way at once
        return self.usual._replace(seed=game_seed(self.seed, number), wanted=wanted, is_watched=True)

    def take(self, number: int, report: Report) -> None:
        self.in_quick_games |= report.contested
        self.hear(report)

    def hear(self, report: Report) -> None:
        self.games += 1
        for name, move in self.evidence.items():
            move.was_open |= name in report.open_to_any
            move.was_contested |= name in report.contested
            move.offered, move.taken = move.offered + report.offered[name], move.taken + report.taken[name]
            if name in report.trials:
                move.trials.append(report.trials[name])

    def uses(self) -> list[OptionUse]:
        edges = {name: m.edge.mean or 0 for name, m in self.evidence.items() if m.is_card and m.trials}
        return [
            move.use(self.games, median([edge for other, edge in edges.items() if other != name] or [0]))
            for name, move in self.evidence.items()
        ]


class Yardstick(Question):
    """What a bot wins among its own kind, where wins are shared or everybody can lose."""

    def __init__(self, table: Table, weight: float, enough: int) -> None:
        super().__init__(table.seed, weight, enough)
        self.usual, self.is_needed, self.shares = table, False, list[float]()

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

    def __init__(
        self, bot: str, others: Yardstick, weight: float, enough: int, moves: Moves | None = None
    ) -> None:
        self.players = players = others.usual.players
        super().__init__(others.seed, weight, -(-enough // players) * players)
        self.bot, self.against, self.others, self.moves = bot, others.usual.line_up[0], others, moves
        self.shares, self.choices = list[float](), 0

    def table(self, number: int) -> Table:
        deal, seat = divmod(number, self.players)
        line_up = [self.bot if at == seat else self.against for at in range(self.players)]
        wanted = self.moves.rare() if self.moves else []
        return Table(self.players, game_seed(self.seed, deal), line_up, wanted=wanted)

    def take(self, number: int, report: Report) -> None:
        self.shares.append(report.shares[number % self.players])
        self.choices += report.choices
        self.others.is_needed |= abs(sum(report.shares) - 1) > 1e-9 or self.players == 1
        if self.moves:
            self.moves.hear(report)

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
        return self.usual._replace(seed=game_seed(self.seed, number), weighs_stakes=True)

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


class Seating(Question):
    """Wins by seat, at one number of players."""

    def __init__(self, table: Table, weight: float, enough: int, *, may_fail: bool) -> None:
        super().__init__(table.seed, weight, enough)
        self.usual, self.may_fail, self.problem = table, may_fail, ""
        self.games, self.won, self.wins = 0, 0, Counter[int]()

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
            problem=self.problem,
        )
