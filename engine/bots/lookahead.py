"""Playouts from a decision, with the same cards and dice for each of its options."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from engine.bots.decision import Choice, Guess, Option
from engine.bots.practised.seats import seat_bots
from engine.bots.seating import share_of
from engine.bots.study import Study
from engine.contract.asking import Ask
from engine.contract.playout import Playout
from engine.contract.state import State

HORIZON = 3  # rounds after the present one, where a learned value can judge the rest
# Between options that win equally often, a search prefers the sooner win and the greater lead.
HASTE, PRIDE = 0.04, 0.02
EFFORT_TO_BEGIN = 25


class Result(NamedTuple):
    chance: float
    appeal: float  # the chance, with those two tie-breakers


class _Illegal(Exception):
    pass


class _Picked(Exception):
    pass


class Lookahead:
    """Plays options out.

    If `learned`, it uses what a study of many games found, which takes a moment once.
    """

    def __init__(self, study: Study, *, learned: bool = True) -> None:
        self.study, self.game = study, study.game
        findings = study.findings if learned else None
        self.own_style = findings.best_quick if findings else None
        self.value = findings.value if findings else None
        self.lead_decides = bool(findings and findings.lead_decides)
        if self.value:
            self.rounds = HORIZON
        else:
            self.rounds = max(30, int(6 * study.rounds)) if study.rounds < 200 else 60
        share = min(1, (HORIZON + 0.5) / study.rounds) if self.value else 0.6
        self.effort = EFFORT_TO_BEGIN + study.effort * share  # of one playout
        self.playouts = 0
        self.ended_at_once = False  # the latest playout, with no answer but those that it was given
        self._rng = Random()

    def affords(self, effort: float, fewest: int, most: int) -> int:
        """Return how many playouts this effort pays for."""
        return max(fewest, min(most, int(effort / self.effort)))

    def _bots(self, state: State, seat: int, seed: int, style: str | None = None) -> Playout[Any]:
        (rng := self._rng).seed(seed)
        styles = rng.choices(self.study.usual, k=len(state.names))
        styles[seat] = style or self.own_style or styles[seat]
        bots = seat_bots(self.game, state, styles, rng)
        bots.is_hasty = style is None
        return bots

    def play(self, guess: Guess, seat: int, option: Option, seed: int) -> Result | None:
        """Return how an option turns out in one playout, or None if it isn't there in this guess."""
        state = self.play_out(guess, seat, option, seed)
        return self.judge(state, seat, guess.state.round) if state else None

    def play_out(self, guess: Guess, seat: int, option: Option, seed: int) -> State | None:
        game, state = self.game, guess.state.copy()
        known = [given for at, given in enumerate(guess.answers) if at not in guess.stand_ins]
        waiting = [*known, *option][::-1]
        bots = self._bots(state, seat, seed)

        def answer(ask: Ask) -> Any:
            if not waiting or (guess.stand_ins and ask.is_together and ask.by != seat):
                self.ended_at_once = False
                return bots.answer(ask)
            if waiting[-1] not in ask.options:
                raise _Illegal
            return waiting.pop()

        self.ended_at_once = True
        try:
            goes_on = game.step(state, answer)
        except _Illegal:
            return None
        self.playouts += 1
        if not state.over:
            self.ended_at_once = False
            bots.shuffle(seed)
            while goes_on:
                goes_on = game.step(state, bots.answer)
            bots.play_rounds(guess.state.round + self.rounds, seed)
        return state

    def judge(self, state: State, seat: int, from_round: int) -> Result:
        game, everybody = self.game, range(len(state.names))
        if state.over:
            chance = share_of(state, seat)
        elif self.value:
            chance = self.value.chance([game.values(state, other) for other in everybody], state.out, seat)
        else:
            chance = 0.0  # it was cut off, and nobody has won
        appeal = chance * (1 + HASTE / (1 + (state.round - from_round) / self.study.rounds))
        if self.lead_decides or not (state.over or self.value):
            mine = game.standing(state, seat)
            best = max((game.standing(state, other) for other in everybody if other != seat), default=())
            lead = sum(a - b for a, b in zip(mine, best or (0,) * len(mine), strict=True))
            appeal += PRIDE * math.asinh(lead) / 4
        return Result(chance, appeal)

    def pick_of(
        self, style: str, guess: Guess, seat: int, options: Sequence[Option], seed: int
    ) -> Option | None:
        """Return what a quick bot would take."""
        state, waiting, picked = guess.state.copy(), guess.answers[::-1], list[Any]()
        bots = self._bots(state, seat, seed, style)

        def answer(ask: Ask) -> Any:
            if waiting:
                return waiting.pop()
            picked.append(bots.answer(ask))
            if tuple(picked) in options or len(picked) > 1:
                raise _Picked
            return picked[-1]

        with suppress(_Picked):
            self.game.step(state, answer)
        return tuple(picked) if tuple(picked) in options else None

    def alike(self, decision: Choice, options: Sequence[Option]) -> list[list[Option]]:
        """Group the options by intention.

        Forty tiles are a few: a prize, another player, a kind of station, or open ground.
        """
        groups: defaultdict[Hashable, list[Option]] = defaultdict(list)
        if decision.ask.kind == "place":
            scene, kinds = (
                self.game.picture.scene(decision.start),
                {place.id: place.kind for place in self.game.picture.board().places},
            )
            marks = dict(scene.marks)
            for option in options:
                place = decision.ask.spell(option[0])
                is_special = place in scene.items or place in scene.tokens
                groups[place if is_special else (kinds.get(place), marks.get(place))].append(option)
        else:
            for at, option in enumerate(options):
                groups[repr(option[0]) if len(option) > 1 else at].append(option)
        return [*groups.values()]
