"""Where in a race the added rules run, and what their moves set off."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from engine.added.bots import AddedPlayout
from engine.contract.asking import ACTION, END_TURN, Answer, Ask
from engine.contract.offers import Offer, turn_row
from engine.contract.state import LOST
from engine.games.race import rules
from engine.games.race.bots import RacePlayout
from engine.games.race.hooks import RaceHooks
from engine.games.race.rules import BY_CARDS, BY_FINISHING, DRAW, THROW, RaceState
from engine.games.race.step import step
from engine.language.compile.effects import Effect
from engine.language.compile.rules import Move
from engine.language.parts.values import PLAYERS, Unsure, guess
from schema.problems import Refused

SQUARES_IN_A_TURN = 3.5


class RaceAdditions(RaceHooks[RaceState]):
    def show(self, state: RaceState) -> None:
        state.places = [self.spaces[square] for square in state.square]
        for seat in state.lost_track:
            state.places[seat] = Unsure(state.places[seat])

    def take_back(self, state: RaceState) -> None:
        """Move the tokens as a rule did. That sets off no square, unless a card moved only its drawer."""
        moves = {}
        for seat, place in enumerate(state.places):
            if type(place) is Unsure:
                state.lost_track.add(seat)
            else:
                state.lost_track.discard(seat)
            if (space := guess(place)) is not None and space != state.square[seat]:
                # A guess wins no race.
                furthest = state.rules.finish - 1 if type(place) is Unsure else state.rules.finish
                moves[seat] = min(int(space), furthest)
        is_card = state.asking in self.rules.cards and state.acting == state.seat
        for seat in sorted(moves, key=lambda seat: seat == state.acting):  # a shared finish is the actor's
            if is_card:
                state.credit(BY_CARDS, seat, moves[seat] - state.square[seat])
            state.started[seat] = bool(moves[seat]) or not state.rules.throw_to_start
            if is_card and [*moves] == [state.seat] and seat not in state.lost_track and not state.winding_up:
                rules.arrive(state, seat, moves[seat], set_off=state.rules.cards_trigger_squares)
                continue
            state.square[seat] = moves[seat]
            state.draw_due &= seat != state.seat
            if moves[seat] == state.rules.finish and not state.winding_up:
                state.win(seat, BY_FINISHING)
        state.unclear |= state.seat in state.lost_track

    def reckon(self, state: RaceState) -> None:
        living = [seat for seat, out in enumerate(state.out) if not out]
        if not living:
            state.finish(LOST)
        elif len(living) == 1 < len(state.out) and not (state.over or state.may_be_out):
            state.win(living[0], "being the last one standing")

    def standing(self, state: RaceState, seat: int) -> tuple[Any, ...]:
        square = state.square[seat]
        return (Unsure(square) if seat in state.lost_track else square,)

    def worth(self, state: RaceState, seat: int) -> float:
        """Return how well a player stands, in squares."""
        turns = state.extra.count(seat) - state.skips[seat]
        return -SQUARES_IN_A_TURN if state.out[seat] else state.square[seat] + SQUARES_IN_A_TURN * turns

    def is_weighed(self, effect: Effect) -> bool:
        return effect.what == "place" or super().is_weighed(effect)

    def has_moved(self, state: RaceState) -> bool:
        return state.throws_due <= 0

    def is_busy(self, state: RaceState) -> bool:
        return state.draw_due and not state.out[state.seat]

    def for_a_strategy(self, ask: Ask) -> Sequence[Any]:
        return [PLAYERS[seat] for seat in ask.options] if ask.cell == "target" else ask.options

    def step(self, state: RaceState, answer: Answer) -> bool:
        if state.over or state.out[state.seat] or (state.turn_ended and not state.draw_due):
            return False
        if state.draw_due:
            return step(state, answer)
        own = THROW if state.throws_due > 0 else END_TURN
        legal = self.legal(state, state.seat, self.rules.actions)
        if legal and (chosen := answer(Ask(ACTION, state.seat, [own, *legal]))) != own:
            self.make(state, state.seat, self.rules.moves[chosen], answer, chosen)
            return True
        if has_thrown := step(state, answer):
            self.after_action(state, THROW)
        return has_thrown

    # Cards.

    def _in_effect(self, state: RaceState, card: str) -> Move | None:
        """Return a drawn card's move, or None if it isn't legal and so does nothing."""
        move = self.rules.cards[card]
        return move if self.legal(state, state.seat, [move]) else None

    def play_card(self, state: RaceState, card: str, answer: Answer) -> None:
        rules.take_card(state, card)
        if move := self._in_effect(state, card):
            self.make(state, state.seat, move, answer, DRAW)
        else:
            state.write(DRAW, state.seat, card=card)

    def follow_card(
        self, state: RaceState, card: str, cells: Mapping[str, str], opening: str
    ) -> dict[str, str]:
        before = state.copy()
        rules.take_card(state, card)
        if not (move := self._in_effect(state, card)):
            state.told.say(f"{opening}, which does nothing.")
            return {}
        try:
            return self.follow(state, state.seat, move, cells, opening)
        except Refused:
            state.become(before)
            raise

    def card_offers(self, state: RaceState, left: Sequence[str]) -> tuple[dict[str, str], list[Offer]]:
        texts, offers = {}, []
        for card, move in self.rules.cards.items():
            texts[card] = f"{card}: {move.part.text}" if move.part.text else card
            if card not in left or not self._in_effect(state, card):
                continue
            if first := self.question_of(state, state.seat, move, []):
                offer = Offer(f"draw-{card}", card, turn_row(state, DRAW, card=card), hint=move.part.text)
                offers.append(replace(offer, questions=(first,), grows=move.asks))
        return texts, offers

    def after_the_unseen(self, state: RaceState, *, was_card: bool) -> None:
        """Make the triggers' effects unsure.

        The row's own square comes after them, so they can't run on it.
        """
        effects = self.effects_at("lands", "after_action")
        self.make_unsure(
            state, effects | self.effects_of(self.rules.cards.values() if was_card else ()), state.seat
        )


class AddedRacePlayout(AddedPlayout[RaceState], RacePlayout):
    def own_policy(self, style: str) -> Answer:
        return RacePlayout.policy(self, style)
