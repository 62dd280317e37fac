"""Where in a race the added rules run, and what their moves set off."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from engine.added.agenda import Additions
from engine.added.bots import AddedBots
from engine.asking import ACTION, END_TURN, Answer, Ask
from engine.games.race import course as rules
from engine.games.race.bots import RaceBots
from engine.games.race.course import BY_CARDS, BY_FINISHING, DRAW, THROW, Course
from engine.games.race.step import step
from engine.language.effects import Effect
from engine.language.program import Move
from engine.language.values import PLAYERS, Unsure, guess
from engine.offers import Offer, turn_row
from engine.state import LOST
from schema.problems import Refused

SQUARES_IN_A_TURN = 3.5


class RaceAdditions(Additions[Course]):
    def show(self, world: Course) -> None:
        world.places = [self.spaces[square] for square in world.square]
        for seat in world.lost_track:
            world.places[seat] = Unsure(world.places[seat])

    def take_back(self, world: Course) -> None:
        """A rule's move sets off no square, but for a card that moves only its drawer."""
        moves = {}
        for seat, place in enumerate(world.places):
            (world.lost_track.add if type(place) is Unsure else world.lost_track.discard)(seat)
            if (space := guess(place)) is not None and space != world.square[seat]:
                moves[seat] = min(int(space), world.rules.finish - (type(place) is Unsure))
        is_card = world.asking in self.rules.cards and world.acting == world.seat
        for seat in sorted(moves, key=lambda seat: seat == world.acting):  # a shared finish is the actor's
            if is_card:
                world.credit(BY_CARDS, seat, moves[seat] - world.square[seat])
            world.started[seat] = bool(moves[seat]) or not world.rules.throw_to_start
            if is_card and [*moves] == [world.seat] and seat not in world.lost_track and not world.winding_up:
                rules.arrive(world, seat, moves[seat], set_off=world.rules.cards_trigger_squares)
                continue
            world.square[seat] = moves[seat]
            world.draw_due &= seat != world.seat
            if moves[seat] == world.rules.finish and not world.winding_up:
                world.win(seat, BY_FINISHING)
        world.unclear |= world.seat in world.lost_track

    def reckon(self, world: Course) -> None:
        living = [seat for seat, out in enumerate(world.out) if not out]
        if not living:
            world.finish(LOST)
        elif len(living) == 1 < len(world.out) and not (world.over or world.may_be_out):
            world.win(living[0], "being the last one standing")

    def standing(self, world: Course, seat: int) -> tuple[Any, ...]:
        square = world.square[seat]
        return (Unsure(square) if seat in world.lost_track else square,)

    def worth(self, world: Course, seat: int) -> float:
        """In squares."""
        turns = world.extra.count(seat) - world.skips[seat]
        return -SQUARES_IN_A_TURN if world.out[seat] else world.square[seat] + SQUARES_IN_A_TURN * turns

    def is_weighed(self, effect: Effect) -> bool:
        return effect.what == "place" or super().is_weighed(effect)

    def has_moved(self, world: Course) -> bool:
        return world.throws_due <= 0

    def is_busy(self, world: Course) -> bool:
        return world.draw_due and not world.out[world.seat]

    def for_a_strategy(self, ask: Ask) -> Sequence[Any]:
        return [PLAYERS[seat] for seat in ask.options] if ask.cell == "target" else ask.options

    def step(self, course: Course, answer: Answer) -> bool:
        if course.over or course.out[course.seat] or (course.turn_ended and not course.draw_due):
            return False
        if course.draw_due:
            return step(course, answer)
        own = THROW if course.throws_due > 0 else END_TURN
        legal = self.legal(course, course.seat, self.rules.actions)
        if legal and (chosen := answer(Ask(ACTION, course.seat, [own, *legal]))) != own:
            self.make(course, course.seat, self.rules.moves[chosen], answer, chosen)
            return True
        if has_thrown := step(course, answer):
            self.after_action(course, THROW)
        return has_thrown

    # Cards.

    def _in_effect(self, course: Course, card: str) -> Move | None:
        """A card that isn't legal does nothing."""
        move = self.rules.cards[card]
        return move if self.legal(course, course.seat, [move]) else None

    def play_card(self, course: Course, card: str, answer: Answer) -> None:
        rules.take_card(course, card)
        if move := self._in_effect(course, card):
            self.make(course, course.seat, move, answer, DRAW)
        else:
            course.write(DRAW, course.seat, card=card)

    def follow_card(
        self, course: Course, card: str, cells: Mapping[str, str], opening: str
    ) -> dict[str, str]:
        before = course.copy()
        rules.take_card(course, card)
        if not (move := self._in_effect(course, card)):
            course.told.say(f"{opening}, which does nothing.")
            return {}
        try:
            return self.follow(course, course.seat, move, cells, opening)
        except Refused:
            course.become(before)
            raise

    def card_offers(self, course: Course, left: Sequence[str]) -> tuple[dict[str, str], list[Offer]]:
        """Each added card with its text, and an offer for each one that asks something."""
        texts, offers = {}, []
        for card, move in self.rules.cards.items():
            texts[card] = f"{card}: {move.part.text}" if move.part.text else card
            if card not in left or not self._in_effect(course, card):
                continue
            if first := self.question_of(course, course.seat, move, []):
                offer = Offer(f"draw-{card}", card, turn_row(course, DRAW, card=card), hint=move.part.text)
                offers.append(replace(offer, questions=(first,), grows=move.asks))
        return texts, offers

    def after_the_unseen(self, course: Course, *, was_card: bool) -> None:
        """The row's own square comes after the triggers, so they can't run on it."""
        effects = self.effects_at("lands", "after_action")
        self.blur(
            course, effects | self.effects_of(self.rules.cards.values() if was_card else ()), course.seat
        )


class AddedRaceBots(AddedBots[Course], RaceBots):
    def own_policy(self, style: str) -> Answer:
        return RaceBots.policy(self, style)
