"""Weighs the options of a game with luck or secrets against each other, deal by deal."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from engine.bots.decision import Choice, Option
from engine.bots.lookahead import Lookahead, Result

FEWEST_DEALS = 3  # before an option is dropped
CAUTION = 1.3  # standard errors by which an option must beat the quick bot's, to be taken in its place
DEALS_FOR_AN_OPTION = 10


class Edge(NamedTuple):
    mean: float
    error: float


def edge_of(differences: Sequence[float]) -> Edge:
    if (n := len(differences)) < 2:
        return Edge(sum(differences), math.inf)
    mean = sum(differences) / n
    return Edge(mean, math.sqrt(sum((d - mean) ** 2 for d in differences) / (n - 1) / n))


class Comparison:
    """The playouts of a decision's options. They go by their place in the list, since one may be a list."""

    def __init__(
        self, lookahead: Lookahead, decision: Choice, options: Sequence[Option], rng: Random
    ) -> None:
        self.lookahead, self.decision, self.options, self.rng = lookahead, decision, options, rng
        self.results: list[list[Result | None]] = [[] for _ in options]

    def deal(self, among: Sequence[int]) -> None:
        """Play one playout for each of these options."""
        lookahead, decision = self.lookahead, self.decision
        guess, seed = decision.guess(lookahead.game, self.rng), self.rng.getrandbits(48)
        for at in among:
            self.results[at].append(guess and lookahead.play(guess, decision.seat, self.options[at], seed))

    def edge(self, at: int, over: int) -> Edge:
        pairs = zip(self.results[at], self.results[over], strict=False)
        return edge_of([mine.appeal - theirs.appeal for mine, theirs in pairs if mine and theirs])

    def mean(self, at: int) -> float:
        appeals = [result.appeal for result in self.results[at] if result]
        return sum(appeals) / len(appeals) if appeals else -math.inf

    def best(self, playouts: int, usual: int | None = None) -> int:
        """Return the best option, by halving the field.

        The `usual` one stands unless another is clearly better.
        """
        field, spent = list(range(len(self.options))), 0
        heats = max(1, math.ceil(math.log2(len(field))))
        for heat in range(1, heats + 1):
            while len(field) > 1 and (spent + len(field) <= playouts * heat / heats or not spent):
                self.deal(field)
                spent += len(field)
                # A win or a loss tells less than a learned value, so it takes more of them.
                enough = FEWEST_DEALS if self.lookahead.value else FEWEST_DEALS + 9
                if usual is not None and len(self.results[usual]) >= enough:
                    field = [at for at in field if at == usual or self._may_beat(at, usual)]
            field.sort(key=self.mean, reverse=True)
            field = [at for rank, at in enumerate(field) if rank < (len(field) + 1) // 2 or at == usual]
        if usual is None or field[0] == usual:
            return field[0]
        mean, error = self.edge(field[0], usual)
        return field[0] if mean > CAUTION * error else usual

    def _may_beat(self, at: int, usual: int) -> bool:
        mean, error = self.edge(at, usual)
        return mean + error > 0


def shortlist(
    lookahead: Lookahead,
    decision: Choice,
    options: Sequence[Option],
    picks: Sequence[Option],
    most: int,
    rng: Random,
) -> list[Option]:
    """Return the quick bots' picks, and then one of each kind of option in turn."""
    if len(options) <= most:
        return [*picks, *(option for option in rng.sample(options, len(options)) if option not in picks)]
    groups = [rng.sample(group, len(group)) for group in lookahead.alike(decision, options)]
    rng.shuffle(groups)
    found = [*picks]
    for depth in range(max(map(len, groups))):
        found += [group[depth] for group in groups if depth < len(group) and group[depth] not in picks]
        if len(found) >= most:
            break
    return found[: max(most, len(picks))]


def quick_picks(
    lookahead: Lookahead, decision: Choice, options: Sequence[Option], rng: Random
) -> list[Option]:
    """Return the quick bots' picks, the best bot's first, or none if the best is `random`."""
    study, guess, picks = lookahead.study, decision.guess(lookahead.game, rng), list[Option]()
    if guess and lookahead.own_style in study.quick:
        for style in dict.fromkeys([lookahead.own_style, *study.quick[:4]]):
            pick = lookahead.pick_of(style, guess, decision.seat, options, rng.getrandbits(48))
            if pick is None and not picks:
                break
            picks += [pick] if pick is not None and pick not in picks else []
    return picks


def best_of(
    lookahead: Lookahead, decision: Choice, options: Sequence[Option], playouts: int, rng: Random
) -> Option:
    picks = quick_picks(lookahead, decision, options, rng)
    listed = shortlist(lookahead, decision, options, picks, max(4, playouts // DEALS_FOR_AN_OPTION), rng)
    return listed[Comparison(lookahead, decision, listed, rng).best(playouts, 0 if picks else None)]
