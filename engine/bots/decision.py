"""A choice that a player faces, and the games that it might be part of, for all that they know."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

from engine.contract.asking import ACTION, CHANCE, Ask, Unanswered
from engine.contract.core import next_ask
from engine.contract.game import AnyGame
from engine.contract.state import State

TRIES = 40  # at dealing hidden cards so that they fit what the player has seen

Option = tuple[Any, ...]  # an answer, perhaps with the target that follows it


class Guess(NamedTuple):
    """A state with nothing unknown, and the answers that lead from it to the decision."""

    state: State
    answers: list[Any]
    # The places of those that stand in for what others choose at once. In a playout, bots give these.
    stand_ins: frozenset[int] = frozenset()


class _Misfit(Exception):
    pass


class Choice(Protocol):
    """A decision, or one in a log that leaves some of it unknown."""

    @property
    def start(self) -> State: ...
    @property
    def ask(self) -> Ask: ...
    @property
    def seat(self) -> int: ...
    def guess(self, game: AnyGame, rng: Random) -> Guess | None: ...


class Decision(NamedTuple):
    start: State  # as the row began
    trail: Sequence[tuple[Ask, Any]]  # what the row has asked so far
    ask: Ask
    seat: int

    def guess(self, game: AnyGame, rng: Random) -> Guess | None:
        """Return a state in which all that the player hasn't seen is dealt afresh, in the row so far too."""
        fallback = None
        for _ in range(TRIES):
            state = self.start.copy()
            state.story = None
            if self.ask.shown:
                game.sight.show(state, self.seat, self.ask.shown)
            game.sight.redeal(state, self.seat, rng)
            if not self.trail:
                return Guess(state, [])
            try:
                guess, ask = self._retrace(game, state, rng)
            except _Misfit:
                continue
            if ask.options == self.ask.options:  # which may tell something of hidden cards
                return guess
            fallback = guess
        return fallback

    def _retrace(self, game: AnyGame, state: State, rng: Random) -> tuple[Guess, Ask]:
        seen = [(ask, given) for ask, given in self.trail if self._sees(ask)][::-1]
        answers, stand_ins = list[Any](), set[int]()

        def answer(ask: Ask) -> Any:
            if not self._sees(ask) and not self._was_shown(ask, len(answers)):
                options = ask.options
                if ask.kind == "draw":  # any card but those that are seen to be drawn later
                    later = Counter(given for asked, given in seen if asked.kind == "draw")
                    options = [*(Counter(options) - later).elements()] or options
                if ask.is_together:
                    stand_ins.add(len(answers))
                answers.append(rng.choice(options))
            elif not seen:
                raise Unanswered(ask)
            elif (entry := seen.pop())[0].by == ask.by and entry[1] in ask.options:
                answers.append(entry[1])
            else:
                raise _Misfit
            return answers[-1]

        try:
            game.step(state.copy(), answer)
        except Unanswered as unanswered:
            if unanswered.ask.by == self.ask.by:
                return Guess(state, answers, frozenset(stand_ins)), unanswered.ask
        raise _Misfit

    def _was_shown(self, ask: Ask, at: int) -> bool:
        """Tell whether an ask is for a draw whose card the player was shown later in the row."""
        if not (self.ask.shown and at < len(self.trail)):
            return False
        earlier, _ = self.trail[at]
        return ask.kind == earlier.kind == "draw" and self._sees(earlier)

    def _sees(self, ask: Ask) -> bool:
        return ask.seen_by is None or self.seat in ask.seen_by

    def options(self, game: AnyGame, guess: Guess) -> list[Option]:
        """Return the options.

        An action that leads straight to another choice is one for each answer to that.
        """
        if self.ask.by == CHANCE:
            return [()]
        found: list[Option] = []
        here = next_ask(game, guess.state, guess.answers) if self.ask.about == ACTION else None
        for first in self.ask.options:
            following = (
                next_ask(game, guess.state, [*guess.answers, first])
                if here and first in here.options
                else None
            )
            if following and following.by == self.seat:
                found += [(first, second) for second in following.options]
            else:
                found.append((first,))
        return found
