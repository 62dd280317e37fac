"""Bots for any own game that has something to play: its strategies, and a few that need none."""

from collections.abc import Sequence
from functools import partial
from math import floor
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from engine.contract import turns
from engine.contract.asking import ACTION, Answer, Ask
from engine.contract.bots import RANDOM, Choosers
from engine.contract.state import NOBODY
from engine.games.own.course import OwnState
from engine.language.compile.compiler import FAILURES
from engine.language.parts.limits import MOST_STEPS_IN_A_GAME
from engine.language.parts.values import PLAYERS, Player
from engine.language.run.state import Policy, ScriptState
from schema.row import Row

if TYPE_CHECKING:
    from engine.games.own.game import OwnGame

GREEDY, AIMLESS = "greedy", "aimless"


def at_random(state: ScriptState, me: Player, options: Sequence[Any], asking: str, question: str) -> Any:
    return options[floor(state.random() * len(options))]


def _noting(
    taken: set[str],
    policy: Policy,
    state: ScriptState,
    me: Player,
    options: Sequence[Any],
    asking: str,
    question: str,
) -> Any:
    chosen = policy(state, me, options, asking, question)
    if asking == ACTION:
        taken.add(chosen)
    return chosen


def _without(
    option: str,
    policy: Policy,
    state: ScriptState,
    me: Player,
    options: Sequence[Any],
    asking: str,
    question: str,
) -> Any:
    rest = [other for other in options if other != option] if asking == ACTION else options
    return policy(state, me, rest or options, asking, question)


class OwnBots(Choosers[OwnState]):
    mixes: ClassVar = {"Greedy": (GREEDY,), "Greedy and random": (GREEDY, AIMLESS)}
    game: "OwnGame"

    def __init__(self, state: OwnState, styles: Sequence[str], rng: Random, rows: list[Row] | None) -> None:
        super().__init__(state, styles, rng, rows)
        state.random, state.budget = rng.random, state.steps + MOST_STEPS_IN_A_GAME

    def policy(self, style: str) -> Answer:
        policy, state = self._compiled(style), self.state

        def answer(ask: Ask) -> Any:
            try:
                return policy(
                    state, PLAYERS[ask.by], ask.options, ask.about, ask.label * (ask.about != ACTION)
                )
            except FAILURES as error:  # or the rule that asked would get the blame
                raise self.game.program.explain(error) or error from None

        return answer

    def _compiled(self, style: str) -> Policy:
        if strategy := self.game.program.strategies.get(style):
            return strategy
        return at_random if style == RANDOM else self._by_amounts(is_greedy=style == GREEDY)

    def _by_amounts(self, *, is_greedy: bool) -> Policy:
        """Some move with a cost or a gain; if greedy, one that most improves the lead track."""
        worths, choice = self.game.worths, self.rng.choice

        def policy(state: ScriptState, me: Player, options: Sequence[Any], asking: str, question: str) -> Any:
            if asking != ACTION:
                return choice(options)
            moves = [name for name in options if name in worths]
            if is_greedy and moves:
                best = max([worths[name] for name in moves])
                moves = [name for name in moves if worths[name] == best]
            return choice(moves or options)

        return policy

    def deal(self, cards: Sequence[Any]) -> Any:
        return cards[floor(self.rng.random() * len(cards))]

    def play_rounds(self, last_round: int, seed: int) -> None:
        self.rng.seed(seed)
        self.play_out(last_round)

    def play_out(self, last_round: int) -> None:
        """Play on with the fast rules, which ask and tell nothing, unless the game is written or watched."""
        game, state = self.game, self.state
        if self.rows is not None or self.is_watched:
            super().play_out(last_round)
            return
        course, rules = game.course, game.program.fast
        state.journal, state.policies = None, self._compiled_policies()
        try:
            while not state.over:
                if state.due:
                    course.run_due(state, rules)
                elif (
                    state.seat != NOBODY
                    and not course.has_no_actions(state)
                    and (options := rules.legal(state, me := PLAYERS[state.seat]))
                ):
                    move = rules.moves[state.policies[me.at](state, me, options, ACTION, "")]
                    course.check_limits(state, move)
                    course.count_options(state, options)
                    course.make(state, rules, move)
                elif not turns.next_turn(game, state, last_round):
                    break
        except FAILURES as error:
            raise course.broken(error) from None
        state.seat = NOBODY

    def _compiled_policies(self) -> list[Policy]:
        policies = [self._compiled(style) for style in self.styles]
        if self.taken is not None:
            policies = [partial(_noting, self.taken, policy) for policy in policies]
        if self.withheld:
            seat, option = self.withheld
            policies[seat] = partial(_without, option, policies[seat])
        return policies
