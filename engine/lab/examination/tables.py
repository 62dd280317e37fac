"""The games that a worker plays for an examination, and what it reports of each."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from engine.bots.decision import Decision, Option
from engine.bots.lookahead import Lookahead
from engine.bots.playing import table_of
from engine.bots.search import budget_in
from engine.bots.seating import share_of
from engine.bots.study import LONGEST, study_of
from engine.bots.weighing import Stakes, Trial, stakes_of, trial_of
from engine.contract.asking import ACTION, CHANCE, Ask, BrokenRule
from engine.contract.game import AnyGame
from engine.contract.playout import Playout
from engine.contract.state import WON, State
from schema.choices import PHASES

EFFORT_OF_STAKES, EFFORT_OF_A_TRIAL = 12_000, 10_000
TRIALS_IN_A_GAME = 4
LOOKS = 20  # among a phase's questions, for one that is a real choice


class OutOfTime(Exception):
    pass


class Table(NamedTuple):
    """One game to play."""

    players: int
    seed: int
    line_up: Sequence[str] = ()
    weighs_stakes: bool = False
    wanted: Sequence[str] = ()  # the moves to try out, most wanted first
    is_watched: bool = False
    care: float = 1  # the share of the usual playouts


class Report(NamedTuple):
    shares: list[float]  # of the win, by seat
    winners: tuple[int, ...]
    choices: int  # that `search` had
    open_to_any: set[str]
    offered: Counter[str]  # to `search`, beside something else
    taken: Counter[str]
    contested: set[str]  # open to anybody beside something else
    stakes: dict[str, Stakes]  # of one decision in each phase
    trials: dict[str, Trial]


def is_about_moves(ask: Ask) -> bool:
    """Tell whether an ask is for an action or a card to play. A card to discard or buy is not played."""
    return ask.by != CHANCE and (ask.about == ACTION or ask.cell in ("card", "target_card"))


class Watcher:
    def __init__(self, bots: Playout[Any], check_time: Callable[[], None], *, keeps: bool) -> None:
        self.bots, self.check_time, self.keeps = bots, check_time, keeps
        self.searchers = {seat for seat, style in enumerate(bots.styles) if budget_in(style) is not None}
        self.open_to_any, self.contested, self.choices = set[str](), set[str](), 0
        self.offered, self.taken = Counter[str](), Counter[str]()
        self.decisions: list[Decision] = []
        bots.is_watched, bots.watcher = True, self._see

    def _see(self, ask: Ask, chosen: Any) -> None:
        self.check_time()
        if ask.by == CHANCE:
            return
        trail, is_choice, is_search = self.bots.trail, len(ask.options) > 1, ask.by in self.searchers
        if is_choice and is_search:
            self.choices += 1
        if is_about_moves(ask):
            self.open_to_any.update(ask.options)
            self.contested.update(ask.options if is_choice else ())
            if is_search:
                self.offered.update(ask.options)
                self.taken[chosen] += 1
        is_target = trail and trail[-1][0].about == ACTION and trail[-1][0].by == ask.by
        if self.keeps and self.bots.start and not is_target:
            self.decisions.append(Decision(self.bots.start, [*trail], ask, ask.by))


def report_of(game: AnyGame, table: Table, check_time: Callable[[], None]) -> Report:
    try:
        return _report_of(game, table, check_time)
    except BrokenRule as broken:
        broken.rules, broken.game = (
            game.rules.model_dump(mode="json"),
            (table.players, table.seed, (*table.line_up,)),
        )
        raise


def _report_of(game: AnyGame, table: Table, check_time: Callable[[], None]) -> Report:
    _, bots = table_of(game, table.players, table.seed, None, table.line_up)
    watcher = Watcher(bots, check_time, keeps=table.weighs_stakes or bool(table.wanted))
    bots.is_watched = table.is_watched or watcher.keeps or bool(watcher.searchers)
    bots.prepare()
    bots.play_out(LONGEST)
    state, stakes, trials = bots.state, dict[str, Stakes](), dict[str, Trial]()
    if watcher.decisions:
        rng, lookahead = Random(f"weighing {table.seed}"), Lookahead(study_of(game, table.players))
        rng.shuffle(watcher.decisions)
        if table.weighs_stakes:
            stakes = _stakes_by_phase(lookahead, watcher, state, table.care, rng)
        trials = _trials(lookahead, watcher, table, rng)
    if state.over:
        shares = [share_of(state, seat) for seat in range(len(state.out))]
    else:  # a game that is cut off counts as a draw
        shares = [0.0 if is_out else 1 / state.out.count(False) for is_out in state.out]
    return Report(
        shares,
        (state.winners or (state.winner,)) if state.outcome == WON else (),
        watcher.choices,
        watcher.open_to_any,
        watcher.offered,
        watcher.taken,
        watcher.contested,
        stakes,
        trials,
    )


def phase_of(round_number: int, late_round: int | None, last_round: int) -> str:
    """Name a round's phase. Early and middle halve what comes before the late game."""
    if late_round and round_number >= late_round:
        return "late"
    before = min(last_round, late_round - 1) if late_round else last_round
    return "early" if round_number <= (before + 1) // 2 else "middle"


def _options(game: AnyGame, decision: Decision, rng: Random) -> list[Option]:
    guess = decision.guess(game, rng)
    return decision.options(game, guess) if guess else []


def _stakes_by_phase(
    lookahead: Lookahead, watcher: Watcher, end: State, care: float, rng: Random
) -> dict[str, Stakes]:
    game, found = lookahead.game, {}
    late_round, playouts = (
        game.figures.late_round(end),
        int(care * lookahead.affords(EFFORT_OF_STAKES, 48, 240)),
    )
    for phase in PHASES:
        watcher.check_time()
        within = [d for d in watcher.decisions if phase_of(d.start.round, late_round, end.round) == phase]
        for decision in within[:LOOKS]:
            if len(options := _options(game, decision, rng)) > 1:
                if stakes := stakes_of(lookahead, decision, options, playouts, rng):
                    found[phase] = stakes
                break
    return found


def _trials(lookahead: Lookahead, watcher: Watcher, table: Table, rng: Random) -> dict[str, Trial]:
    found, playouts = {}, int(table.care * lookahead.affords(EFFORT_OF_A_TRIAL, 48, 160))
    choices = [d for d in watcher.decisions if is_about_moves(d.ask) and len(d.ask.options) > 1]
    for name in [name for name in table.wanted if name in watcher.contested][:TRIALS_IN_A_GAME]:
        watcher.check_time()
        decision = rng.choice([d for d in choices if name in d.ask.options])
        if trial := trial_of(
            lookahead, decision, _options(lookahead.game, decision, rng), name, playouts, rng
        ):
            found[name] = trial
    return found
