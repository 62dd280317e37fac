"""Runs added rules among a game's own: it shows them the pieces, and takes back what they did."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, TypeVar

from engine.added.ruleset import AddedRules
from engine.added.state import AddedState
from engine.contract.asking import Answer, Ask, BrokenRule, Unanswered, stop
from engine.contract.offers import Question
from engine.contract.state import DRAWN, LOST, NOBODY, UNDECIDED, Due
from engine.language.compile import effects as does
from engine.language.compile.compiler import FAILURES
from engine.language.compile.effects import Effect, Effects, outside
from engine.language.compile.rules import Move, amounts_as_effects
from engine.language.parts.declarations import AddedCard
from engine.language.parts.limits import MOST_ACTIONS
from engine.language.parts.values import PLAYERS, Mistake, Stop, Unsure, guess
from engine.language.record import gaps
from engine.language.record.triggers import RuleAgenda

X = TypeVar("X", bound=AddedState)
BY_STANDING = "leading at the end"
_OF_PLAYERS = ("player", "place", "pile", "out", "skip")


class Additions(RuleAgenda[X]):
    observes_ahead = False
    own_tracks = 0  # the script's first tracks, which are the game's own
    told_otherwise: tuple[str, ...] = ()  # tracks of a space that the game's own rows tell
    reads_cards = False  # whether a rule can tell what is hidden

    def __init__(self, settings: AddedRules) -> None:
        super().__init__(settings.program)
        self.settings, self.names = settings, self.program.names
        self.spaces = self.names.terrain.spaces
        self._gives_turns = self.program.does("extra")
        self.cards_ask = any(move.asks for move in self.rules.cards.values())
        self.may_choose = not self.program.effects.isdisjoint((does.CHOOSES, does.PLAYS))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.settings,)

    def __repr__(self) -> str:
        return f"additions of {self.settings.id}"

    # What each game supplies.

    @abstractmethod
    def show(self, state: X) -> None:
        """Put the game's pieces into the state's fields."""

    @abstractmethod
    def take_back(self, state: X) -> None:
        """Move the game's pieces as a rule has moved those, with all that follows but the winning."""

    @abstractmethod
    def reckon(self, state: X) -> None:
        """End the game, if its own rules do."""

    @abstractmethod
    def has_moved(self, state: X) -> bool:
        """Return whether the turn has had what it must have."""

    @abstractmethod
    def standing(self, state: X, seat: int) -> tuple[Any, ...]:
        """Return what ranks a player in a game that is stopped.

        The greatest wins, and numbers may be unsure.
        """

    @abstractmethod
    def worth(self, state: X, seat: int) -> float:
        """Return how well a player stands, roughly, for bots that weigh a move that they don't know."""

    def is_weighed(self, effect: Effect) -> bool:
        """Return whether `worth` shows all that this effect may do."""
        is_own = effect.what == "player" and isinstance(effect.which, int) and effect.which < self.own_tracks
        return is_own or effect in (*does.ASKING, does.SAYS)

    def lay_down(self, state: X, seat: int, card: str) -> None:
        """Take a card that is played from its holder."""

    def is_busy(self, state: X) -> bool:
        """Return whether something of the game's own must be finished first."""
        return False

    def for_a_strategy(self, ask: Ask) -> Sequence[Any]:
        """Return the options of one of the game's own questions, as a rule knows them."""
        return [self.spaces[at] for at in ask.options] if ask.kind == "place" else ask.options

    # Setting up.

    def lay_out(self, state: X) -> None:
        self.program.lay_out(state)
        state.added, state.journal = self, None

    def adopt(self, state: X, old: "Additions[X] | None", kept: Mapping[tuple[str, str], Any]) -> None:
        """Take over a game that has begun. `kept` is what `added_tracks` gave under the rules before."""
        self.lay_out(state)
        for _ in state.names:
            self.program.seat(state)
        for per, tracks in self.names.tracks_per.items():
            for at, track in enumerate(tracks):
                if (values := kept.get((per, track.name))) is None:
                    continue
                if per == "player":
                    for own, value in zip(state.values, values, strict=True):
                        own[at] = value
                else:
                    (state.table if per == "table" else state.on_spaces)[at] = values
        if state.round or state.round_closed:
            self._set_up_late(state, old.settings.add_triggers if old else [])

    def added_tracks(self, state: X) -> dict[tuple[str, str], Any]:
        stores: dict[str, Any] = {
            "player": [*zip(*state.values, strict=True)],
            "table": state.table,
            "space": state.on_spaces,
        }
        return {
            (per, track.name): values
            for per, store in stores.items()
            for track, values in zip(self.names.tracks_per[per], store, strict=False)
        }

    def _set_up_late(self, state: X, known: Iterable[Any]) -> None:
        """Queue the set-up's new triggers in mid-game.

        The board can change, but the players can't start again.
        """
        begun = {(part.name, part.do) for part in known}
        for at in self.rules.at["setup"]:
            if ((trigger := self.rules.triggers[at]).part.name, trigger.part.do) in begun:
                continue
            if all(effect.what not in _OF_PLAYERS for effect in trigger.effects):
                state.due += (Due(at, NOBODY),)
            elif state.story:
                state.story.say(f"It is too late for the set-up's {trigger.name}.")

    # Around each rule.

    def before_rule(self, state: X, seat: int) -> None:
        state.acting, state.asking, state.was_made_unsure, state.bonus = seat, "", False, 0
        self._note_who_is_in(state)
        self.show(state)

    def _note_who_is_in(self, state: X) -> None:
        state.players = [PLAYERS[seat] for seat, out in enumerate(state.out) if not out]

    def after_rule(self, state: X, ended: bool) -> None:
        is_called, state.fell = ended and state.over, False
        state.winding_up |= is_called  # which keeps the game's own endings from undoing this one
        self.take_back(state)
        if not state.winding_up:
            self.reckon(state)
        if is_called and "over" in state.unsure_of:
            state.finish("", (), UNDECIDED)
        if state.over:
            state.due = ()
        elif ended:
            self.wind_up(state)

    def make_unsure(self, state: X, effects: Effects, seat: int) -> None:
        if effects:
            self.before_rule(state, seat)
            super().make_unsure(state, effects, seat)
            self.take_back(state)

    def as_own_track(self, state: X, seat: int, at: int) -> int:
        """Return what a rule has left in one of the game's own tracks, which hold whole numbers."""
        value = state.values[seat][at]
        if state.unsure_tracks or type(value) is Unsure:
            state.unsure_tracks = (
                state.unsure_tracks | {(seat, at)}
                if type(value) is Unsure
                else state.unsure_tracks - {(seat, at)}
            )
        return int(guess(value) // 1)

    def decide(self, state: X) -> None:
        standings = {seat: self.standing(state, seat) for seat, out in enumerate(state.out) if not out}
        leaders = self.leaders(state, standings)
        state.is_by_standing = True
        if not standings:
            state.finish(LOST)
        elif not leaders or state.may_be_out:
            state.finish("", (), UNDECIDED)
        elif len(leaders) == 1:
            state.win(leaders[0], BY_STANDING)
        else:
            state.finish(DRAWN, leaders)

    def leaders(self, state: X, standings: Mapping[int, tuple[Any, ...]]) -> list[int]:
        """Return the seats with the best standing, or none while that is unsure."""
        leaders = [*standings]
        for depth in range(max(map(len, standings.values()), default=0)):
            if len(leaders) > 1 and any(type(standings[seat][depth]) is Unsure for seat in leaders):
                return []
            best = max(guess(standings[seat][depth]) for seat in leaders)
            leaders = [seat for seat in leaders if guess(standings[seat][depth]) == best]
        return leaders

    def queue(self, state: X, when: str, seat: int, *given: Any) -> None:
        self.rules.queue(state, when, seat, *given)

    def after_action(self, state: X, action: Any, target: Any = None, card: Any = None) -> None:
        self.queue(state, "after_action", state.seat, action, target, card)

    def catch_up(self, state: X, *, whatever_it_asks: bool = False) -> None:
        """Run what a recorded row has made due."""
        while state.due and not state.over and (whatever_it_asks or not self.asks(state)):
            self.run_unrecorded(state)

    # The order of play.

    def is_spent(self, state: X) -> bool:
        """Return whether the turn is over.

        With an extra turn to come it ends with its move, since a log couldn't tell where else it did.
        """
        if not (self._gives_turns and self.has_moved(state)) or self.is_busy(state):
            return False
        if state.seat in state.extra or does.GIVES_TURN not in self.effects_at("turn_end"):
            return state.seat in state.extra
        trial = state.copy()
        trial.story, trial.due = None, ()
        self.queue(trial, "turn_end", trial.seat)
        with suppress(Unanswered, Stop, BrokenRule):
            while trial.due and not trial.over:
                self.step_due(trial, stop)
        return state.seat in trial.extra

    def may_turn_again(self, state: X) -> bool:
        return self._gives_turns

    def needs_a_row(self, state: X) -> bool:
        return state.won_on_arrival

    def leave_turn(self, state: X, *, has_rows: bool) -> bool:
        return not (state.turn_ended or state.out[state.seat] or "turn" in state.unsure_of)

    def may_be_next(self, state: X) -> list[int]:
        self._note_who_is_in(state)
        return super().may_be_next(state)

    # Added actions and cards.

    def legal(self, state: X, seat: int, moves: Sequence[Move]) -> list[str]:
        """Return the names of the moves that are legal, and for a log also those that it can't rule out."""
        if not moves:
            return []
        self.before_rule(state, seat)
        me = PLAYERS[seat]
        if state.story:
            return [move.name for move in moves if self.referee.is_possible(state, me, move) is not False]
        try:
            return [move.name for move in moves if self.rules.is_legal(state, me, move)]
        except FAILURES as error:
            raise self.broken(error) from None

    def _run(self, state: X, seat: int, move: Move, aimed: list[Any]) -> bool:
        state.actions_taken += 1
        if state.actions_taken > MOST_ACTIONS:
            problem = f"A turn has {MOST_ACTIONS:,} actions at most. Check that every turn ends."
            raise Mistake(problem, 1, move.title, move.part.do)
        lay_down = None if move.card is None else partial(self.lay_down, state, seat, move.card)
        return self.referee.make(state, PLAYERS[seat], move, aimed, lay_down)

    def _after_move(self, state: X, move: Move, target: Any, ended: bool) -> None:
        self.after_rule(state, ended)
        if not (state.over or state.winding_up or when_of(move)):
            self.after_action(state, move.name, target, move.card)

    def make(self, state: X, seat: int, move: Move, answer: Answer, action: str = "") -> None:
        """Make a move by asking. Its row is written under `action`, also if the rule fails."""
        self.before_rule(state, seat)
        with self.asking(state, answer) as asker:
            try:
                ended = self._run(state, seat, move, aimed := [None])
            finally:
                if action and state.written is not None:
                    state.write(action, seat, card=move.card, **asker.cells())
        self._after_move(state, move, aimed[0], ended)

    def follow(
        self, state: X, seat: int, move: Move, cells: Mapping[str, str], opening: str
    ) -> dict[str, str]:
        """Make a move as a row has it, and return the cells that have a cleaner spelling."""
        self.before_rule(state, seat)
        me, aimed = PLAYERS[seat], [None]
        problem = self.referee.why_illegal(state, me, move)
        result, before = self.referee.follow(state, seat, cells, lambda: self._run(state, seat, move, aimed))
        if problem:
            state.told.flag(problem, seat)
        if not result.mistake:
            self.rules.pay(before, me, move)  # the opening tells of that
        self.referee.tell(state, before, seat, opening, result, is_card=move.card is not None)
        if not result.mistake:
            self._after_move(state, move, aimed[0], result.ended)
        return {cell: text for cell, text in result.asker.given[:1] if cell == "target" and cell in cells}

    def question_of(self, state: X, seat: int, move: Move, answers: Sequence[str]) -> Question | None:
        def step(trial: X, answer: Answer) -> None:
            self.make(trial, seat, move, answer)

        return self.next_question(state, step, [], answers) if move.asks else None

    def effects_of(self, moves: Iterable[Move]) -> Effects:
        return frozenset().union(*(outside(move.effects) | amounts_as_effects(move) for move in moves))

    # Gaps.

    def suppose(self, state: X, rng: Random) -> None:
        """Settle, in the game's own rows, where its pieces are."""

    def has_gaps(self, state: X) -> bool:
        self.before_rule(state, NOBODY)
        return gaps.has_gaps(state)

    def fill_gaps(self, state: X, rng: Random) -> None:
        """Take whatever is unsure as it stands."""
        self.before_rule(state, NOBODY)
        gaps.fill_gaps(self.names, state, rng)
        self.take_back(state)


def when_of(move: Move) -> str:
    """Return when an added card is played, or a blank for a move that is made in its player's turn."""
    return move.part.when if isinstance(move.part, AddedCard) else ""
