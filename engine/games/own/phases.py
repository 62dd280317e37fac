"""The phases of a turn. A game that names none has a single one."""

import math
from collections.abc import Iterator
from typing import TypeVar

from engine.contract.state import shallow
from engine.games.own.ruleset import OwnRules
from engine.language.compile.rules import Move, Rules, Targets
from engine.language.parts.values import Player
from engine.language.run.state import ScriptState

W = TypeVar("W", bound=ScriptState)


class Phases:
    """A phase that is used up gives way only when the next action is sought, after its triggers have run."""

    def __init__(self, settings: OwnRules) -> None:
        phases, self.rules = settings.program.script.phases, settings.program.careful
        self.are_named = bool(phases)
        self.names: list[str | None] = [phase.name for phase in phases] if phases else [None]
        self.actions = [phase.actions for phase in phases] or [settings.actions_per_turn or math.inf]
        self.last = len(self.names) - 1

    def begin(self, state: ScriptState, phase: int) -> None:
        state.phase, state.actions_left = phase, self.actions[phase]

    def enter(self, state: ScriptState) -> None:
        """Be in the phase that the next action belongs to, as far as the count of actions tells."""
        if state.actions_left <= 0 and state.phase < self.last:
            self.begin(state, state.phase + 1)
        state.phase_name = self.names[state.phase]

    def legal(self, rules: Rules, state: ScriptState, me: Player, targets: Targets) -> list[str]:
        """Go on to the first phase in which anything is legal, and return those moves."""
        while True:
            self.enter(state)
            if (moves := rules.legal(state, me, targets)) or state.phase == self.last:
                return moves
            state.actions_left = 0

    def ahead(self, state: W) -> Iterator[W]:
        """Yield the state as it would be in each phase that still has room, to be read and not changed."""
        if not self.are_named:
            yield state
            return
        while state.actions_left > 0 or state.phase < self.last:
            self.enter(entered := shallow(state))
            yield entered
            (state := shallow(entered)).actions_left = 0

    def moves_of(self, state: ScriptState) -> list[Move]:
        return [*self.rules.actions_in[state.phase], *self.rules.cards_in[state.phase].values()]

    def allows(self, state: ScriptState, move: Move | None) -> bool:
        """Tell whether a move belongs to the present phase. None stands for a card that nobody saw."""
        if move is None:
            return bool(self.rules.cards_in[state.phase]) or not self.rules.cards
        return any(other is move for other in self.moves_of(state))
