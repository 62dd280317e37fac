"""Bots for a game with additions. A style plays as ever, and tries out on a copy whatever it doesn't know."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from engine.added.additions import Additions, X
from engine.contract.asking import ACTION, CHANCE, END_TURN, Answer, Ask, BrokenRule
from engine.contract.bots import Bots
from engine.contract.core import Core
from engine.contract.playout import Playout
from engine.contract.state import NOBODY, WON
from engine.language.compile import effects as does
from engine.language.compile.compiler import FAILURES
from engine.language.parts.limits import MOST_STEPS_IN_A_GAME
from engine.language.parts.values import PLAYERS
from engine.language.run.state import Policy
from schema.row import Row

MOST_OPTIONS_TRIED, MOST_IN_HASTE = 8, 3
THROWS = 3  # trials of a move that has chance in it
MOST_REPEATS = 3  # of one added action, before the move and again after it
CURIOSITY = 0.4  # the chance of taking a move whose use doesn't show
OTHERS_WEIGHT = 0.6
VICTORY = 1000


class _Impossible(Exception):
    """The cards of a trial lie so that an answer can't be given."""


class _Choice(Exception):
    def __init__(self, options: Sequence[Any]) -> None:
        self.options = options


class AddedPlayout(Playout[X]):
    """Bots that know a designer's additions. It goes before the game's own playout among the bases."""

    def own_policy(self, style: str) -> Answer:
        raise NotImplementedError

    def __init__(
        self, game: Core[Any, X], state: X, styles: Sequence[str], rng: Random, rows: list[Row] | None
    ) -> None:
        super().__init__(game, state, styles, rng, rows)
        state.random, state.budget = rng.random, state.steps + MOST_STEPS_IN_A_GAME

    def policy(self, style: str) -> Answer:
        if strategy := self.state.added.program.strategies.get(style):
            return partial(self._by_strategy, strategy)
        return _Weigher(self, self.own_policy(style)).answer

    def needs_trail(self) -> bool:
        state, added = self.state, self.state.added
        return bool(added.may_choose and state.due) or (added.cards_ask and added.is_busy(state))

    def play_turn(self) -> None:
        self.play_turn_with_trail()

    def deal(self, cards: Sequence[Any]) -> Any:
        """Draw a card. The shuffled order holds only for as long as no rule has changed the pile."""
        if self.state.added.reads_cards and Counter(self.shuffled or ()) != Counter(cards):
            return self.at_random(Ask("", CHANCE, cards))
        return cards[cards.index(super().deal(cards))]

    def _by_strategy(self, strategy: Policy, ask: Ask) -> Any:
        state, added, options = self.state, self.state.added, ask.options
        if state.asker is None:  # the game's own question
            added.before_rule(state, ask.by)
            options = added.for_a_strategy(ask)
        try:
            chosen = strategy(state, PLAYERS[ask.by], options, ask.about, ask.label)
        except FAILURES as error:
            raise added.broken(error) from None
        return chosen if options is ask.options else ask.options[options.index(chosen)]


class AddedBots(Bots[X]):
    def __init__(
        self, game: Core[Any, X], plain: Bots[X], added: Additions[X], playout: type[AddedPlayout[X]]
    ) -> None:
        super().__init__(game)
        self.plain, self.added, self.playout, self.mixes = plain, added, playout, plain.mixes
        self.cure_must_add_options = plain.cure_must_add_options

    def seated(self, state: X, styles: Sequence[str], rng: Random, rows: list[Row] | None) -> Playout[X]:
        return self.playout(self.game, state, styles, rng, rows)

    def kinds_open(self, state: X) -> list[str]:
        return self.plain.kinds_open(state)

    def styles(self) -> list[str]:
        return [*dict.fromkeys([*self.plain.styles(), *self.added.settings.strategies])]

    def move_names(self) -> list[str]:
        return [*dict.fromkeys([*self.plain.move_names(), *(move.name for move in self.added.rules.actions)])]

    def cures(self) -> list[tuple[str, Any]]:
        return [*self.plain.cures(), *self.added.settings.turned_dials()]


class _Weigher:
    def __init__(self, bots: AddedPlayout[Any], style: Answer) -> None:
        self.bots, self.style, self.rng = bots, style, bots.rng
        self.added: Additions[Any] = bots.state.added
        self.moment: tuple[int, int, bool] | None = None
        self.tries: Counter[str] = Counter()
        self.plan: list[Any] = []  # the first choice of the move that was just taken

    def answer(self, ask: Ask) -> Any:
        bots, plan, self.plan = self.bots, self.plan, []
        if bots.state.asker is not None:
            if plan and plan[0] in ask.options:
                return plan[0]
            if bots.start is None or len(ask.options) == 1:
                return self.rng.choice(ask.options)
            return self._best(bots.start, [given for _, given in bots.trail], ask.by, ask.options, THROWS)[1]
        if ask.about != ACTION or not (
            new := [name for name in ask.options if name in self.added.rules.moves]
        ):
            return self.style(ask)
        if (chosen := self._worthwhile(ask, new)) is not None:
            return chosen
        known = [option for option in ask.options if option not in new]
        return known[0] if len(known) == 1 else self.style(replace(ask, options=known))

    def _worthwhile(self, ask: Ask, names: list[str]) -> str | None:
        state, seat = self.bots.state, ask.by
        if self.moment != (moment := (state.round, state.turns_taken, END_TURN in ask.options)):
            self.moment, self.tries = moment, Counter()
        for name in names:
            if self.tries[name] >= MOST_REPEATS:
                continue
            gain, plan = self._gain(state, seat, name)
            self.tries[name] += 1 if gain > 0 else MOST_REPEATS
            if gain > 0 or (gain > -VICTORY and self.rng.random() < CURIOSITY * math.exp(gain)):
                self.plan = plan
                self.bots.begin_trail()
                return name
        return None

    def _gain(self, state: Any, seat: int, name: str) -> tuple[float, list[Any]]:
        """Return a move's gain and its first choice.

        The gain is against only paying for it, so that a move that does nothing is never taken.
        """
        added, move, plan = self.added, self.added.rules.moves[name], list[Any]()
        throws = THROWS if move.effects & (does.ASKING - {does.CHOOSES}) else 1
        try:
            after = self._value(state, [name], seat, throws, stops=True)
        except _Choice as choice:
            after, *plan = self._best(state, [name], seat, choice.options, throws)
        spent = state.copy()
        added.before_rule(spent, seat)
        if move.card is not None:
            added.lay_down(spent, seat, move.card)
        before = self._lead(spent, seat)
        added.rules.pay(
            spent, PLAYERS[seat], move._replace(amounts=tuple(a._replace(gain=0) for a in move.amounts))
        )
        added.take_back(spent)
        does_nothing = after == self._lead(spent, seat) and all(
            map(added.is_weighed, added.effects_of([move]))
        )
        return -VICTORY if does_nothing else after - before, plan

    def _best(
        self, start: Any, answers: list[Any], seat: int, options: Sequence[Any], throws: int
    ) -> tuple[float, Any]:
        most = MOST_IN_HASTE if self.bots.is_hasty else MOST_OPTIONS_TRIED
        tried = self.rng.sample(options, min(len(options), most))
        values = [self._value(start, [*answers, option], seat, throws) for option in tried]
        return max(values), tried[values.index(max(values))]

    def _value(self, start: Any, answers: list[Any], seat: int, throws: int, *, stops: bool = False) -> float:
        """Return the mean lead after a row that begins with these answers."""
        game, values = self.bots.game, []
        for _ in range(1 if self.bots.is_hasty else throws):
            self.bots.trials += 1
            trial = start.copy()
            if self.added.reads_cards:
                game.sight.redeal(trial, seat, self.rng)
            try:
                game.step(trial, partial(self._in_trial, answers[::-1], seat if stops else NOBODY))
            except (_Impossible, BrokenRule):  # a mistake is left to show in the game itself
                continue
            values.append(self._lead(trial, seat))
        return sum(values) / len(values) if values else self._lead(start, seat)

    def _in_trial(self, waiting: list[Any], stops_for: int, ask: Ask) -> Any:
        if waiting:
            if waiting[-1] not in ask.options:
                raise _Impossible
            return waiting.pop()
        if ask.by == stops_for:
            raise _Choice(ask.options)
        return self.bots.at_random(ask)

    def _lead(self, state: Any, seat: int) -> float:
        if state.over:
            if seat not in state.winners:
                return -VICTORY
            return VICTORY if state.outcome == WON else VICTORY / 2
        worths = [self.added.worth(state, other) for other in range(len(state.names))]
        return worths[seat] - OTHERS_WEIGHT * (sum(worths) - worths[seat])
