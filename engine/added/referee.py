"""The referee of a game with additions. It reads the added rows, and hands the rest to the game's own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from engine.added.additions import Additions, X
from engine.added.ruleset import ASSUME
from engine.contract.actions import Action
from engine.contract.cells import Cells
from engine.contract.core import Core, Track
from engine.contract.counting import OBSERVE, counting_offers
from engine.contract.offers import Offer, Question, turn_row
from engine.contract.referee import Deed, Referee
from engine.contract.state import NOBODY
from engine.contract.story import Flag
from engine.language import wording
from engine.language.compile.rules import Move
from engine.language.parts.values import Unsure
from engine.language.record import gaps
from engine.language.record.counting import CountingObserver
from engine.language.record.observing import both
from engine.language.record.offers import fact_question
from engine.language.record.rows import facts_in_words, label_of
from engine.language.record.triggers import TRIGGER_OFFER
from schema.row import Number


class AddedReferee(Referee[X]):
    def __init__(
        self,
        game: Core[Any, X],
        plain: Referee[X],
        added: Additions[X],
        actions: Mapping[str, Action],
        observer: CountingObserver,
    ) -> None:
        super().__init__(game)
        self.plain, self.added, self.actions, self.observer = plain, added, actions, observer

    def read_seat(self, cells: Cells) -> str | None:
        return self.plain.read_seat(cells)

    def setup_offers(self, state: X) -> list[Offer]:
        return self.plain.setup_offers(state)

    def read(self, state: X, action: str, cells: Cells) -> Deed:
        added, kind = self.added, self.actions[action]
        if kind.trigger:
            deed = Deed(lambda: added.follow_due(state, cells.row.cells))
        elif action == ASSUME:
            return self._read_assumption(state, cells)
        elif move := next((move for move in added.rules.actions if move.name == action), None):
            deed = Deed(lambda: self._follow_action(state, move, cells))
        else:
            deed = self.plain.read(state, action, cells)

        def apply() -> None:
            if kind.in_turn:
                self._check_turn(state)
            deed.apply()
            if not kind.by_program:
                added.catch_up(state)

        is_ended = kind.in_turn and state.seat == cells.seat and state.turn_ended and not added.is_busy(state)
        return deed._replace(apply=apply, needs_new_turn=deed.needs_new_turn or is_ended)

    def read_observed(self, state: X, cells: Cells, *, overrules: bool) -> Deed | None:
        own = self.plain.read_observed(state, cells, overrules=overrules)
        return both(own, self.observer.read(state, cells, overrules=overrules))

    def _check_turn(self, state: X) -> None:
        state.may_be_out -= {state.seat}
        state.unsure_of -= {"over", "turn"}
        if state.turn_ended and not self.added.is_busy(state):
            state.told.flag(f"{state.names[state.seat]}'s turn had ended before this.")

    def _follow_action(self, state: X, move: Move, cells: Cells) -> None:
        if self.added.is_busy(state):
            state.told.flag(f"{label_of(move.name)} must wait until what has begun is finished.")
        terms = wording.terms_of(self.added.names, move.part)
        opening = (
            f"{state.names[state.seat]}: {terms}{facts_in_words(state, move, cells, cells.text('card'))}"
        )
        said = {cell: text for cell, text in cells.row.cells.items() if cell not in move.part.asks}
        cells.clean |= self.added.follow(state, state.seat, move, said, opening)

    def _read_assumption(self, state: X, cells: Cells) -> Deed:
        seed = cells.whole("value", 0, 2**32) or 0

        def apply() -> None:
            state.told.say("Suppose that what is unsure is as it stands, with unseen cards dealt to fit.")
            self.added.fill_gaps(state, Random(seed))

        return Deed(apply)

    def offers(self, state: X) -> list[Offer]:
        if state.due and not state.over:
            return self.added.offers_for_due(state)
        if state.seat == NOBODY or (state.over and not state.won_on_arrival):
            return []
        if state.over or self.added.is_busy(state):
            return self.plain.offers(state)
        if state.turn_ended or state.out[state.seat] or self.added.is_spent(state):
            return []
        legal = self.added.legal(state, state.seat, actions := self.added.rules.actions)
        added = (self._offer(state, at, move) for at, move in enumerate(actions, 1) if move.name in legal)
        return [*self.plain.offers(state), *added]

    def _offer(self, state: X, number: int, move: Move) -> Offer:
        label = label_of(wording.terms_of(self.added.names, move.part))
        offer = Offer(f"added-{number}", label, turn_row(state, move.name), hint=move.part.text)
        if first := self.added.question_of(state, state.seat, move, []):
            return replace(offer, questions=(first,), grows=move.asks)
        facts = dict.fromkeys(move.part.asks)
        return offer.with_questions(fact_question(self.added.names, state, fact) for fact in facts)

    def next_question(self, state: X, offer: Offer, answers: Sequence[str]) -> Question | None:
        added, row = self.added, offer.row
        if offer.id == TRIGGER_OFFER:
            return added.next_question(state, added.step_due, [], answers)
        name, seat = row.cells.get("card", row.action), state.names.index(row.player or "")
        if name not in added.rules.moves:  # the first answer is the card
            if not answers:
                return offer.questions[0]
            name, *answers = answers
        move = added.rules.moves.get(name)
        return move and added.question_of(state, seat, move, answers)

    def counting_offers(self, state: X) -> list[Offer]:
        observer, by_hand = (
            self.observer,
            [track.name for track in self.added.settings.add_tracks if track.by_hand],
        )
        self.added.before_rule(state := state.copy(), NOBODY)
        plain = self.plain.counting_offers(state)
        own = {offer.row.player: offer.questions for offer in plain if offer.row.action == OBSERVE}

        def more(seat: int) -> list[Question]:
            asked = own.get(None if seat == NOBODY else state.names[seat], ())
            return observer.questions(state, seat) + [each for each in asked if each.kind != "number"]

        found = counting_offers(self.game, state, self.unsure(state), by_hand, more)
        found += [offer for offer in plain if offer.row.action != OBSERVE]
        return found + observer.offers(state) + observer.next_offers(state)

    @property
    def _shift(self) -> int:
        """What to add to a track's place in the script, to get its place in the game's `tracks`."""
        return len(self.plain.game.tracks) - self.added.own_tracks

    def unsure(self, state: X) -> tuple[tuple[int, int], ...]:
        added = (
            (seat, at if seat == NOBODY else at + self._shift)
            for seat, at in gaps.unsure_tracks(state)
            if seat == NOBODY or at >= self.added.own_tracks
        )
        return tuple(sorted({*self.plain.unsure(state), *state.unsure_tracks, *added}))

    def _store_of(self, state: X, seat: int, key: str) -> tuple[list[Any], int] | None:
        """Return an added track's list and its place there, or None for one of the game's own."""
        if all(track.name != key for track in self.added.settings.add_tracks):
            return None
        return state.table if seat == NOBODY else state.values[seat], self.added.names.track_called(key).at

    def dispute(self, state: X, seat: int, track: Track, computed: Number, seen: Number) -> Flag | None:
        if (store := self._store_of(state, seat, track.key)) is None:
            is_unsure = (seat, self.game.tracks.index(track)) in state.unsure_tracks
            return None if is_unsure else self.plain.dispute(state, seat, track, computed, seen)
        values, at = store
        if type(values[at]) is Unsure or self.added.names.track_called(track.key).part.by_hand:
            return None
        return super().dispute(state, seat, track, computed, seen)

    def set_track(self, state: X, seat: int, key: str, value: Number) -> None:
        if store := self._store_of(state, seat, key):
            store[0][store[1]] = value
            return
        state.unsure_tracks -= {(seat, [track.key for track in self.game.tracks].index(key))}
        self.plain.set_track(state, seat, key, value)
        self.added.catch_up(state)
        if state.over and state.is_by_standing:
            self.added.decide(state)
