"""The offers by which a table says what `observing.py` reads."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from engine.contract.counting import THE_END, UP_NEXT, observation
from engine.contract.offers import Offer, Question, choices
from engine.contract.state import NOBODY
from engine.language.parts.names import PileSlot, TrackSlot
from engine.language.parts.values import Pile, Unsure, UnsurePile, guess
from engine.language.record.observing import FOR_EACH, HOLDERS, IS_OUT, JOINER, Observer
from engine.language.record.rows import label_of
from engine.language.run import knowledge
from engine.language.run.holdings import Holding, holdings, owners_of
from engine.language.run.state import ScriptState
from schema.row import Number

SPACES_IN_A_FORM = 26  # a row of the widest grid


class CountingObserver(Observer):
    def questions(self, state: ScriptState, seat: int) -> list[Question]:
        """Return the questions that go with a player's or the table's numbers.

        A secret pile is only counted.
        """
        found = [
            _number(
                cell, f"Cards in the {slot.name}", list.__len__(pile), is_a_guess=type(pile) is UnsurePile
            )
            for cell, slot, pile in self._unsure_piles(state, seat)
            if slot.seen_by != "all"
        ]
        for cell, track in self.tracks.items():
            if track.part.per not in HOLDERS and seat in owners_of(state, track):
                found += [_asked(cell, track.part.name, each) for each in self._to_set(state, track, seat)]
        if seat in state.may_be_out and IS_OUT in self.cells:
            found.append(
                Question(IS_OUT, "Still in the game?", "choice", choices({"no": "In", "yes": "Out"}))
            )
        return found

    def _unsure_piles(self, state: ScriptState, seat: int) -> list[tuple[str, PileSlot, Pile]]:
        slots = {
            cell: slot
            for cell, slot in self.piles.items()
            if slot.per == ("table" if seat == NOBODY else "player")
        }
        piles = ((cell, slot, state.piles[self.names.pile_at(slot, seat)]) for cell, slot in slots.items())
        return [
            (cell, slot, pile)
            for cell, slot, pile in piles
            if type(pile) is UnsurePile or (state.awaits_effects and cell == "hand")
        ]

    def offers(self, state: ScriptState) -> list[Offer]:
        """Return the offers for spaces and open piles, which have a number for each space or card."""
        found = [offer for cell in self.tracks for offer in self._track_offers(state, cell)]
        found += [offer for cell in self.piles for offer in self._offers_for_spaces_piles(state, cell)]
        for seat in (*range(len(state.names)), NOBODY):
            for cell, slot, pile in self._unsure_piles(state, seat):
                if slot.seen_by == "all":
                    held = Counter(knowledge.known(pile))
                    starts = [
                        _number(cell, name, held[card], is_a_guess=type(pile) is UnsurePile)
                        for name, card in self.names.cards.items()
                    ]
                    label = label_of(self.names.pile_in_words(pile.at, state.names))
                    found.append(_for_each(state, seat, f"pile-{pile.at}", label, starts))
        return found

    def _to_set(self, state: ScriptState, track: TrackSlot, seat: int) -> list[Holding]:
        if track.part.per == "card":  # only of cards that are surely there
            state = state.copy()
            state.piles = [pile for pile in state.piles if type(pile) is not UnsurePile]
        every = holdings(self.names, state, track, seat)
        is_open = state.awaits_effects or (track.part.by_hand and track.part.per != "space")
        return [holding for holding in every if is_open or type(holding.value) is Unsure]

    def _track_offers(self, state: ScriptState, cell: str) -> Iterator[Offer]:
        track = self.tracks[cell]
        for seat in owners_of(state, track) if track.part.per in HOLDERS else ():
            asked = [_asked(cell, holding.on, holding) for holding in self._to_set(state, track, seat)]
            name = f"spaces-{track.at}" if track.part.per == "space" else f"{cell}-{seat + 1}"
            yield from _in_forms(state, seat, name, f"{label_of(state.owner(seat))} {track.part.name}", asked)

    def _offers_for_spaces_piles(self, state: ScriptState, cell: str) -> Iterator[Offer]:
        if (slot := self.piles[cell]).per == "space":
            piles = zip(self.names.terrain.spaces, self.names.all_like(slot, ()), strict=True)
            asked = [
                _number(cell, str(space), list.__len__(state.piles[at]))
                for space, at in piles
                if type(state.piles[at]) is UnsurePile
            ]
            yield from _in_forms(state, NOBODY, f"piles-{slot.at}", f"Cards in each {slot.name}", asked)

    def next_offers(self, state: ScriptState) -> list[Offer]:
        """Offer to say who is next, if something unseen may have changed that, or ended the game."""
        if (
            state.over
            or UP_NEXT not in self.cells
            or not (self._is_next_open(state) or "over" in state.unsure_of)
        ):
            return []
        ask = self._next_question(state)
        ask = replace(ask, options=ask.options + choices({THE_END: "The game is over"}))
        return [Offer("up-next", "Who is next", observation(state, NOBODY), (ask,))]

    def as_of_now(self, state: ScriptState, offer: Offer) -> Offer:
        """Make the offer's row say what is next, since the table is seen after triggers with no row."""
        if UP_NEXT not in self.cells or not self.agenda.rules.triggers:
            return offer
        if not state.over and self._is_next_open(state):
            return offer.with_questions((self._next_question(state), *offer.questions))
        moment = THE_END if state.over else self._trigger_due(state)
        if not moment and state.seat != NOBODY:
            moment = state.names[state.seat]
        cells = offer.row.cells | {UP_NEXT: moment}
        return replace(offer, row=offer.row.model_copy(update={"cells": cells})) if moment else offer

    def _is_next_open(self, state: ScriptState) -> bool:
        return not state.unsure_of.isdisjoint(("next", "turn"))

    def _trigger_due(self, state: ScriptState) -> str:
        is_due = state.due and not state.due[0].chore and self.agenda.asks(state)
        return self.agenda.rules.triggers[state.due[0].trigger].name if is_due else ""

    def _next_question(self, state: ScriptState) -> Question:
        trigger = self._trigger_due(state)
        options = {trigger: label_of(trigger.replace("_", " "))} if trigger else {}
        options |= {name: name for name, out in zip(state.names, state.out, strict=True) if not out}
        return Question(UP_NEXT, "Who is next", "choice", choices(options), unseen=False)


def _number(cell: str, label: str, start: Number, *, is_a_guess: bool = True) -> Question:
    return Question(
        cell, label, "number", start=start, is_a_guess=is_a_guess, is_a_track=False, joiner=JOINER
    )


def _asked(cell: str, label: str, holding: Holding) -> Question:
    if not (words := holding.track.part.values):
        return _number(cell, label, guess(holding.value), is_a_guess=type(holding.value) is Unsure)
    return Question(
        cell, label, "choice", choices({**{word: word for word in words}, "none": "None"}), joiner=JOINER
    )


def _in_forms(state: ScriptState, seat: int, name: str, label: str, asked: list[Question]) -> Iterator[Offer]:
    for at in range(0, len(asked), SPACES_IN_A_FORM):
        some = asked[at : at + SPACES_IN_A_FORM]
        part = f", {some[0].label} to {some[-1].label}" if len(asked) > SPACES_IN_A_FORM else ""
        yield _for_each(state, seat, f"{name}-{at}", label + part, some)


def _for_each(state: ScriptState, seat: int, name: str, label: str, asked: list[Question]) -> Offer:
    """Return an offer with a question for each space or card, whose name is the question's label."""
    row = observation(state, seat, **{FOR_EACH: JOINER.join(question.label for question in asked)})
    return Offer(name, label, row, tuple(asked))
