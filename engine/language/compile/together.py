"""Rules in which everybody who is asked chooses at once."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from engine.contract.asking import CHANCE, Ask
from engine.language.compile.compiler import FAILURES, Function
from engine.language.parts.values import Ended, Mistake, Pile, Player, Stop
from engine.language.run.answers import Asker
from engine.language.run.operations import key_of
from engine.language.run.state import ScriptState

Questions = dict[tuple[int, str, int], set[Any]]  # the options, by the seat, the question and its repeat


def at_once(function: Function) -> Function:
    """Return the rule, made to keep the table as it began for those who choose."""

    def run(state: ScriptState, *given: Any) -> Any:
        if state.as_begun:  # it is a card that such a rule plays
            return function.run(state, *given)
        # Checking takes two more runs, so it is left to the bots' games that are kept for people to look at.
        if (state.is_charted or state.written is not None) and not state.story:
            _check(function, state, given)
        if state.is_face_down:  # or a card that one has picked would be missing from the next one's options
            state.pools = {pool: cards * (len(state.names) + 1) for pool, cards in state.pools.items()}
        state.as_begun = begun = state.copy()
        begun.random = state.random
        try:
            return function.run(state, *given)
        finally:
            state.as_begun = None

    return function._replace(run=run)


def _check(function: Function, state: ScriptState, given: Sequence[Any]) -> None:
    """Refuse a rule whose options for one player change with the answers of the others."""
    steady = state.round % len(
        state.names
    )  # this seat answers alike in both runs, so all its questions count
    first = _questions(function, state, given, lambda seat: 0)
    second = _questions(function, state, given, lambda seat: 0 if seat == steady else -1)
    opening = {seat: (seat, question, repeat) for seat, question, repeat in reversed(first)}
    for key, options in first.items():
        seat = key[0]
        if (seat == steady or key == opening[seat]) and second.get(key, options) != options:
            raise Mistake(
                f"With together = true, the options of seat {seat + 1} depend on what another player chose. "
                "Let all choose here, and settle the outcome afterwards.",
                1,
                function.title,
                function.code,
            )


class _Trial(Asker):
    """Answers each question with the option at a set place, and keeps what was on offer."""

    def __init__(self, place_for: Callable[[int], int]) -> None:
        super().__init__(self._reply)
        self.place_for, self.questions, self.repeats = place_for, Questions(), Counter[tuple[int, str]]()

    def has_forced(self, cell: str, *, by_a_secret: bool = False) -> bool:
        return True

    def _reply(self, ask: Ask) -> Any:
        if ask.by == CHANCE:
            return ask.options[int(self.random())]
        return self._choose(ask.by, ask.options, ask.label)

    def random(self) -> float:
        if self.questions:  # the two runs may differ in their luck from here, so nothing more can be compared
            raise Stop
        return 0

    def policy(
        self, state: ScriptState, me: Player, options: Sequence[Any], asking: str, question: str
    ) -> Any:
        return self._choose(me.at, options, question)

    def _choose(self, seat: int, options: Sequence[Any], question: str) -> Any:
        self.repeats[seat, question] += 1
        self.questions[seat, question, self.repeats[seat, question]] = set(map(key_of, options))
        return options[self.place_for(seat)]


def _questions(
    function: Function, state: ScriptState, given: Sequence[Any], place_for: Callable[[int], int]
) -> Questions:
    copy, trial = state.copy(), _Trial(place_for)
    copy.asker, copy.random, copy.policies = trial, trial.random, [trial.policy] * len(state.names)
    copy.is_a_trial, copy.journal = True, None
    with suppress(Stop, Ended, *FAILURES):
        function.run(copy, *(_within(copy, value) for value in given))
    return trial.questions


def _within(state: ScriptState, value: Any) -> Any:
    """Return a value with this state's own piles in it."""
    if isinstance(value, Pile):
        return state.piles[value.at]
    return [_within(state, each) for each in value] if isinstance(value, list) else value
