"""The games that a worker plays for an examination, and what it reports of each."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean
from typing import Any, Literal, NamedTuple

from engine.bots.decision import Decision, Option
from engine.bots.lookahead import Lookahead
from engine.bots.playing import blamed_on, table_of
from engine.bots.search import has_search
from engine.bots.seating import shares_of
from engine.bots.study import LONGEST, study_of
from engine.bots.weighing import Stakes, stakes_of, swing_of
from engine.contract.asking import ACTION, CHANCE, Ask
from engine.contract.game import AnyGame
from engine.contract.playout import Playout
from engine.contract.state import WON, State
from engine.lab.worth.sums import Sums
from engine.lab.worth.tossing import Plan, play_with_tosses
from schema.choices import PHASES

EFFORT_OF_STAKES = 12_000
LOOKS = 20  # among a phase's questions, for one that is a real choice
EVENTS_FOR_A_SWING, MOST_SWINGS = 80, 8  # or one swing of a very long game would outweigh many games


class Swings(NamedTuple):
    """The choices of one late game, or its dice and draws."""

    events: int
    variance: float  # that they add to a player's chance of winning, all together


class Report(NamedTuple):
    shares: list[float]  # of the win, by seat
    winners: tuple[int, ...]
    is_finished: bool
    stakes: dict[str, Stakes]  # of one decision in each phase
    late: tuple[Swings, Swings] | None  # the choices, and the dice and draws


class Table(NamedTuple):
    """One game to play."""

    players: int
    seed: int
    line_up: Sequence[str] = ()
    weighs: Literal["stakes", "swings"] | None = None
    care: float = 1  # the share of the usual playouts
    practised_for: int = 0  # players, if not those of this table

    def prepare(self, game: AnyGame) -> None:
        """Make the worker's one study, which is no cost of the question that came first."""
        if self.weighs or has_search(self.line_up):
            Lookahead(study_of(game, self.players))

    def play(self, game: AnyGame, check_time: Callable[[], None]) -> Report:
        with blamed_on(game, self.players, self.seed, self.line_up):
            return _report_of(game, self, check_time)


class Batch(NamedTuple):
    """Some of the games that measure worth."""

    plan: Plan
    seeds: range

    def prepare(self, game: AnyGame) -> None:
        return

    def play(self, game: AnyGame, check_time: Callable[[], None]) -> Sums:
        return play_with_tosses(game, self.plan, self.seeds)


class Watcher:
    """A watcher keeps an eye on the time, and if the game is to be weighed it keeps each ask."""

    def __init__(self, bots: Playout[Any], check_time: Callable[[], None], *, keeps: bool) -> None:
        self.bots, self.check_time, self.keeps = bots, check_time, keeps
        self.decisions: list[Decision] = []
        bots.watcher = self._see
        bots.is_watched |= keeps

    def _see(self, ask: Ask, chosen: Any) -> None:
        self.check_time()
        if self.keeps and self.bots.start:
            if ask.kind == "draw":  # its options may be the pile itself, which is about to change
                ask = replace(ask, options=[*ask.options])
            self.decisions.append(Decision(self.bots.start, [*self.bots.trail], ask, ask.by))


def _report_of(game: AnyGame, table: Table, check_time: Callable[[], None]) -> Report:
    _, bots = table_of(
        game, table.players, table.seed, None, table.line_up, practised_for=table.practised_for
    )
    watcher = Watcher(bots, check_time, keeps=table.weighs is not None)
    bots.prepare()
    bots.play_out(LONGEST)
    state, stakes, late = bots.state, dict[str, Stakes](), None
    if table.weighs:
        rng, lookahead = Random(f"weighing {table.seed}"), Lookahead(study_of(game, table.players))
        rng.shuffle(watcher.decisions)
        if table.weighs == "stakes":
            stakes = _stakes_by_phase(lookahead, watcher, state, table.care, rng)
        else:
            late = _late_swings(lookahead, watcher, state, rng)
    winners = (state.winners or (state.winner,)) if state.outcome == WON else ()
    return Report(shares_of(state), winners, state.over, stakes, late)


def phase_of(round_number: int, late_round: int | None, last_round: int) -> str:
    """Name a round's phase. Early and middle halve what comes before the late game."""
    if late_round and round_number >= late_round:
        return "late"
    before = min(last_round, late_round - 1) if late_round else last_round
    return "early" if round_number <= (before + 1) // 2 else "middle"


def _options(game: AnyGame, decision: Decision, rng: Random) -> list[Option]:
    guess = decision.guess(game, rng)
    return decision.options(game, guess) if guess else []


def _is_a_target(decision: Decision) -> bool:
    """Tell whether a choice follows straight on its player's action, and so is weighed with that."""
    before = decision.trail[-1][0] if decision.trail else None
    return before is not None and before.about == ACTION and before.by == decision.seat


def _stakes_by_phase(
    lookahead: Lookahead, watcher: Watcher, end: State, care: float, rng: Random
) -> dict[str, Stakes]:
    game, found = lookahead.game, {}
    late_round, playouts = (
        game.figures.late_round(end),
        int(care * lookahead.affords(EFFORT_OF_STAKES, 48, 240)),
    )
    choices = [d for d in watcher.decisions if d.seat != CHANCE and not _is_a_target(d)]
    for phase in PHASES:
        watcher.check_time()
        within = [d for d in choices if phase_of(d.start.round, late_round, end.round) == phase]
        for decision in within[:LOOKS]:
            if len(options := _options(game, decision, rng)) > 1:
                if stakes := stakes_of(lookahead, decision, options, playouts, rng):
                    found[phase] = stakes
                break
    return found


def _late_swings(
    lookahead: Lookahead, watcher: Watcher, end: State, rng: Random
) -> tuple[Swings, Swings] | None:
    """Weigh a few of the late game's choices, and a few of its dice and draws, to stand for them all."""
    late_round = lookahead.game.figures.late_round(end)
    if not end.over or not late_round or late_round > end.round:
        return None

    def swings(events: list[Decision]) -> Swings:
        watcher.check_time()
        sampled = events[: min(MOST_SWINGS, 1 + len(events) // EVENTS_FOR_A_SWING)]
        weighed = [swing_of(lookahead, event, rng) for event in sampled]
        return Swings(len(events), len(events) * fmean(weighed or [0]))

    late = [d for d in watcher.decisions if d.start.round >= late_round and len(d.ask.options) > 1]
    return swings([d for d in late if d.seat != CHANCE]), swings([d for d in late if d.seat == CHANCE])
