"""A game with its additions, as the rest of Playtrace sees it."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random
from typing import TypeVar

from engine.added.additions import Additions, X
from engine.added.bots import AddedBots, AddedPlayout
from engine.added.picture import AddedPicture
from engine.added.referee import AddedReferee
from engine.added.ruleset import ASSUME, AddedRules
from engine.contract.actions import Action
from engine.contract.asking import Answer, Ask
from engine.contract.game import Game
from engine.contract.sight import Sight
from engine.contract.state import NOBODY
from engine.language.parts.values import guess
from engine.language.record.counting import CountingObserver
from engine.language.record.rows import move_actions, tracks_of, trigger_actions
from schema.row import Number

R = TypeVar("R", bound=AddedRules)


class WithAdditions(Game[R, X]):
    """A game with added rules. It goes before the plain game among the bases, which runs none of it."""

    def add_to(
        self,
        plain: Game[R, X],
        added: Additions[X],
        actions: Mapping[str, Action],
        playout: type[AddedPlayout[X]],
    ) -> None:
        """Wrap the plain game's parts. `actions` are its own, with the cells that added cards need."""
        self.plain, self.added, self.agenda, program = plain, added, added, added.program
        self.tracks = (*plain.tracks, *tracks_of(self.rules.add_tracks, "player"))
        self.table_tracks = tracks_of(self.rules.add_tracks, "table")
        self.can_fall = plain.can_fall or program.does("out")
        self.shares_wins = program.does("winner")
        assume = Action(
            "Assume what went unseen", {"value": "Seed"}, False, False, "{label}", by_program=True
        )
        actions = {**actions, **move_actions(program), **trigger_actions(program), ASSUME: assume}
        observer = CountingObserver(added, added.told_otherwise)
        self.notation = replace(
            plain.notation,
            actions=actions,
            word_cells=("drawn", "choice"),
            observed_cells={**plain.notation.observed_cells, **observer.cells},
        )
        self.referee = AddedReferee(self, plain.referee, added, actions, observer)
        self.picture, self.sight = AddedPicture(plain.picture, added), AddedSight(plain.sight, added)
        assert plain.bots
        self.bots = AddedBots(self, plain.bots, added, playout)

    def new_state(self) -> X:
        self.added.lay_out(state := self.plain.new_state())
        return state

    def add_player(self, state: X, place: str | None) -> None:
        self.plain.add_player(state, place)
        self.added.program.seat(state)

    def adopt(self, state: X) -> X:
        old = state.added
        kept = old.added_tracks(state) if old else {}
        self.plain.adopt(state)
        self.added.adopt(state, old, kept)
        return state

    def begin_turn(self, state: X, again: bool) -> None:
        before = self.plain.values(state, state.seat)
        self.plain.begin_turn(state, again)
        state.is_repeat, state.won_on_arrival = again, state.over
        if state.is_absent:  # what the turn brought is as unsure as the turn
            changes = zip(before, self.plain.values(state, state.seat), strict=True)
            state.unsure_tracks |= {(state.seat, at) for at, (old, new) in enumerate(changes) if old != new}
        if again:
            state.turn_ended = False
        else:
            self.added.begin_turn(state)

    def end_turn(self, state: X) -> None:
        self.plain.end_turn(state)
        if not state.is_repeat:
            self.added.end_turn(state)

    def turn_is_done(self, state: X) -> bool:
        # A turn that a trigger may have ended before it began is still offered, or none ever might be.
        may_have_ended = "turn" in state.unsure_of and state.actions_taken > 0
        is_cut_short = state.turn_ended or state.out[state.seat] or may_have_ended
        return self.plain.turn_is_done(state) or (is_cut_short and not self.added.is_busy(state))

    def step(self, state: X, answer: Answer) -> bool:
        if state.due and not state.over:
            self.added.step_due(state, answer)
            return True
        return state.seat != NOBODY and not self.added.is_spent(state) and self.step_own(state, answer)

    def step_own(self, state: X, answer: Answer) -> bool:
        return self.plain.step(state, answer)

    def values(self, state: X, seat: int) -> tuple[Number, ...]:
        return *self.plain.values(state, seat), *map(guess, state.values[seat][self.added.own_tracks :])

    def table_values(self, state: X) -> tuple[Number, ...]:
        return tuple(map(guess, state.table))


class AddedSight(Sight[X]):
    def __init__(self, plain: Sight[X], added: Additions[X]) -> None:
        self.plain, self.added = plain, added

    def view(self, state: X, seat: int) -> X | None:
        return self.plain.view(state, seat)

    def has_learned(self, before: X, now: X, seat: int) -> bool:
        return bool(now.asker and now.asker.has_peeked)

    def decoys(self, state: X) -> list[Ask]:
        return self.plain.decoys(state)

    def redeal(self, state: X, seat: int, rng: Random) -> None:
        self.added.suppose(state, rng)
        if self.added.has_gaps(state):
            self.added.fill_gaps(state, Random(seed := rng.randrange(2**32)))
            state.write(ASSUME, None, value=seed)
        self.plain.redeal(state, seat, rng)
