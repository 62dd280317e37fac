"""The decisions in a log. Whatever it leaves unknown is sampled afresh for each playout."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, NamedTuple

from engine.bots.decision import Decision, Guess, Option
from engine.bots.seating import ROUND_CAP, bots_of
from engine.contract import turns
from engine.contract.asking import ACTION, CHANCE, Ask, Unanswered
from engine.contract.game import AnyGame
from engine.contract.state import NOBODY, State
from engine.language.run.answers import JOINERS, NOT_FOUND, Habit, RowAsker, Written, option_written
from engine.language.run.state import ScriptState
from engine.replay import Replay
from engine.replay.transcript import Transcript
from schema.row import Row

SAMPLES = 12  # in all of which an option must be open, to count as surely open
TRIES = 30
MOST_ROWS_AHEAD = 2000  # that are played in search of a decision


class Sampled(NamedTuple):
    decision: Decision
    answers: tuple[Any, ...] = ()  # the player's, from there on, as far as the log has them


class Situation:
    """One decision, across the games that fit the log."""

    def __init__(self, game: AnyGame, sample: Callable[[Random], Sampled | None], first: Sampled) -> None:
        self.game, self._sample, self.first = game, sample, first
        self.start, self.trail, self.ask, self.seat = first.decision
        self.is_unsure = False  # the log doesn't say quite which options there were
        self.options: list[Option] = []
        self.taken: Option | None = None

    def _again(self, rng: Random) -> Decision:
        for _ in range(TRIES):
            if (sampled := self._sample(rng)) and _question(sampled.decision) == _question(
                self.first.decision
            ):
                return sampled.decision
        return self.first.decision

    def guess(self, game: AnyGame, rng: Random) -> Guess | None:
        return self._again(rng).guess(game, rng)

    def find_options(self, rng: Random) -> None:
        """Find the options that were surely open.

        Of a hand that nobody saw, take any card it may have held.
        """
        decisions = [self.first.decision, *(self._again(rng) for _ in range(SAMPLES - 1))]
        lists = [
            {repr(option): option for option in decision.options(self.game, guess)}
            for decision in decisions
            if (guess := decision.guess(self.game, rng))
        ]
        possible = {key: option for found in lists for key, option in found.items()}
        sure = [option for key, option in possible.items() if all(key in found for found in lists)]
        self.is_unsure = len(sure) < len(possible)
        self.options = sure if len(sure) > 1 or self.ask.kind == "place" else [*possible.values()]
        answers = self.first.answers
        self.taken = next((o for o in possible.values() if o and o == answers[: len(o)]), None)
        if self.taken is not None and self.taken not in self.options:
            self.options.append(self.taken)


def _question(decision: Decision) -> tuple[object, ...]:
    return decision.seat, decision.ask.by, decision.ask.cell, decision.ask.about


def _filled_in(game: AnyGame, known: State, rng: Random) -> State:
    state = known.copy()
    state.story = None
    bots_of(game).seated(state, [], rng, None).prepare()
    return state


def next_situation(replay: Replay, rng: Random) -> Situation | None:
    """Return what the next player faces, which may be only a die, or None if the game ends before that."""
    sample = partial(_sample_next, replay.game, replay.state)
    if not (first := next(filter(None, (sample(rng) for _ in range(TRIES))), None)):
        return None
    (situation := Situation(replay.game, sample, first)).find_options(rng)
    return situation


def _sample_next(game: AnyGame, known: State, rng: Random) -> Sampled | None:
    state, trail = _filled_in(game, known, rng), list[tuple[Ask, Any]]()

    def answer(ask: Ask) -> Any:
        if not start.due or (ask.by != CHANCE and len(ask.options) > 1):
            raise Unanswered(ask)
        trail.append((ask, rng.choice(ask.options)))
        return trail[-1][1]

    goes_on = state.seat != NOBODY and bool(state.due or not game.turn_is_done(state))
    for _ in range(MOST_ROWS_AHEAD):
        if state.over or not (goes_on or turns.next_turn(game, state, state.round + ROUND_CAP)):
            break
        start, trail = state.copy(), []
        try:
            goes_on = game.step(state, answer)
        except Unanswered as unanswered:
            ask = unanswered.ask
            return Sampled(Decision(start, trail, ask, start.seat if ask.by == CHANCE else ask.by))
    return None


class Before(NamedTuple):
    """A row of play, and the game just before it."""

    step: int
    game: AnyGame
    state: State
    row: Row


def rows_with_states(game: AnyGame, rows: Iterable[Row], wanted: Callable[[int], bool]) -> list[Before]:
    """Return the rows of turns and triggers whose step is wanted, each with the game just before it."""
    states: dict[int, tuple[AnyGame, State]] = {}

    def note(replay: Transcript) -> None:
        if wanted(step := len(replay.steps)):
            states[step] = replay.game, (state := replay.state.copy())
            state.story = None

    steps = Replay.of_rows(game, rows, before_play=note).steps
    return [
        Before(at, *known, logged.row)
        for at, known in states.items()
        if (logged := steps[at].logged) and not steps[at].refusals and known[0].bots
    ]


def situations_in(before: Before, rng: Random) -> list[Situation]:
    """Return the row's choices that had several options. An action and its target count as one."""
    told = [_Retelling(before, rng)]
    while not told[-1].fits and len(told) < TRIES:
        told.append(_Retelling(before, rng))
    best, found, covered = max(told, key=lambda one: (one.fits, len(one.choices))), [], 0

    def sample(at: int, rng: Random) -> Sampled | None:
        again = _Retelling(before, rng)
        return again.sampled(at) if at < len(again.choices) and again.fits >= best.fits else None

    for at in range(len(best.choices)):
        if at >= covered:
            (situation := Situation(before.game, partial(sample, at), best.sampled(at))).find_options(rng)
            chosen = best.choices[at][1]
            covered = at + max((len(o) for o in situation.options if o[0] == chosen), default=1)
            if len(situation.options) > 1:
                found.append(situation)
    return found


class _Misfit(Exception):
    pass


class _Retelling:
    """A row played again by asking. Its cells answer, and chance fills in for those that are blank."""

    def __init__(self, before: Before, rng: Random) -> None:
        self.game, self.row, self.rng = before.game, before.row, rng
        self.start = _filled_in(self.game, before.state, rng)
        self.cells, self.trail = RowAsker(self.row.cells, Habit()), list[tuple[Ask, Any]]()
        self.choices: list[tuple[int, Any]] = []  # the place in the trail, and the log's answer or NOT_FOUND
        self.fits = True
        self.state = state = self.start.copy()
        state.written, self.forced_passed = [], 0
        with suppress(_Misfit):
            self.game.step(state, self._answer)
        if state.written and state.written[0].action != self.row.action:  # such as a fight out of the blue
            self.fits, self.choices = False, []

    def sampled(self, at: int) -> Sampled:
        ask = self.trail[place := self.choices[at][0]][0]
        answers = tuple(answer for _, answer in self.choices[at:])
        return Sampled(Decision(self.start, self.trail[:place], ask, ask.by), answers)

    def _answer(self, ask: Ask) -> Any:
        told = self._told(ask)
        if ask.by != CHANCE:
            self.choices.append((len(self.trail), told))
        self.trail.append((ask, self.rng.choice(ask.options) if told is NOT_FOUND else told))
        if ask.about == ACTION and (
            told is NOT_FOUND or told == self.game.notation.actions[self.row.action].implies
        ):
            raise _Misfit  # the rest of the row is about another action
        return self.trail[-1][1]

    def _pass_forced_entries(self) -> None:
        """Skip the entries of those who had no choice, in a row where each player has one."""
        state = self.state
        if isinstance(state, ScriptState) and state.asker and state.asker.forced:
            is_for_each = len(self.row.cells.get("choice", "").split(";")) % len(state.players) == 0
            if is_for_each:
                del self.cells.left.get("choice", [])[: state.asker.forced - self.forced_passed]
            self.forced_passed = state.asker.forced

    def _told(self, ask: Ask) -> Any:
        if ask.about == ACTION:
            kind, card = self.game.notation.actions[self.row.action], self.row.cells.get("card", "")
            text = kind.implies or self.row.action
            if (
                text not in ask.options
                and "card" in kind.cells
                and not kind.implies
                and text not in bots_of(self.game).move_names()
            ):
                text = card
            elif text not in ask.options and text not in bots_of(self.game).move_names():
                raise _Misfit  # such as a retreat with no fight before it
        elif ask.cell not in JOINERS:
            text = self.row.cells.get(ask.cell, "")
        else:
            self._pass_forced_entries()
            left = self.cells.left.get(ask.cell) or [""]
            if len(ask.options) == 1 and option_written(ask, left[0]) is NOT_FOUND:
                return ask.options[0]  # a sheet may have no entry where there was nothing to choose
            text = self.cells.ask(ask).text
        if not text and any(option == "" for option in ask.options[:1]):
            return ""
        found = option_written(ask, text)
        self.fits &= found is not NOT_FOUND or Written(text).is_unseen
        return found
