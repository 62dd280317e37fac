"""The referee of an own game. `reading.py` reads its rows, and `offers.py` says what may be entered."""

from collections.abc import Sequence
from typing import Any

from engine.contract.cells import Cells
from engine.contract.core import Core, Track
from engine.contract.counting import PLACE, counting_offers, place_question
from engine.contract.offers import Offer, Question
from engine.contract.referee import Deed, Referee
from engine.contract.state import NOBODY
from engine.contract.story import Flag
from engine.games.own import offers, reading
from engine.games.own.agenda import OwnAgenda, OwnState
from engine.games.own.ruleset import OwnRules
from engine.language.compile.rules import PLAY
from engine.language.parts.values import PLAYERS, Unsure
from engine.language.record import gaps
from engine.language.record.counting import CountingObserver
from engine.language.record.observing import both
from engine.language.record.triggers import TRIGGER_OFFER
from engine.words import fold, quote
from schema.row import Number


class OwnReferee(Referee[OwnState]):
    def __init__(self, game: Core[OwnRules, OwnState], agenda: OwnAgenda) -> None:
        super().__init__(game)
        self.rules, self.agenda, self.names = game.rules, agenda, agenda.program.names
        self.actions, self.observer = reading.actions_of(agenda), CountingObserver(agenda)
        self.play = next((name for name in self.actions if fold(name) == PLAY), PLAY)  # a card's row
        self.takes_newcomers = not self.rules.has_rule_text
        self._in_turn = reading.activities(agenda, self.actions)
        has_places = self.names.terrain.spaces and all(fold(t.name) != PLACE for t in self.rules.tracks)
        self.observed_cells = ({PLACE: "Place"} if has_places else {}) | self.observer.cells

    def read(self, state: OwnState, action: str, cells: Cells) -> Deed:
        activity = self._in_turn.index(action) + 1 if action in self._in_turn else 0
        return reading.read(self.agenda, state, action, self.actions[action], activity, cells)

    def read_seat(self, cells: Cells) -> str | None:
        if (text := cells.text("to")) is None or not (terrain := self.names.terrain).spaces:
            return None
        if (space := terrain.written(text)) is None:
            cells.refuse("to", f"The board has no space {quote(text)}. Name one, or leave it blank.")
        return None if space is None else str(space)

    def read_observed(self, state: OwnState, cells: Cells, *, overrules: bool) -> Deed | None:
        place = None
        if PLACE in self.observed_cells:
            place = reading.read_place(self.agenda, state, cells, overrules=overrules)
        return both(place, self.observer.read(state, cells, overrules=overrules))

    def set_away(self, state: OwnState, seat: int, *, is_away: bool) -> None:
        super().set_away(state, seat, is_away=is_away)
        state.players = [PLAYERS[at] for at, is_out in enumerate(state.out) if not is_out]

    def offers(self, state: OwnState) -> list[Offer]:
        return offers.offers(self.agenda, state, self.play)

    def counting_offers(self, state: OwnState) -> list[Offer]:
        observer, by_hand = (
            self.observer,
            [track.name for track in self.rules.tracks if track.by_hand or state.awaits_effects],
        )

        def more(seat: int) -> list[Question]:
            is_lost = seat != NOBODY and PLACE in self.observed_cells and type(state.places[seat]) is Unsure
            place = [place_question([*map(str, self.names.terrain.spaces)])] if is_lost else []
            return observer.questions(state, seat) + place

        found = counting_offers(self.game, state, self.unsure(state), by_hand, more) + observer.offers(state)
        if gaps.is_unsure(state):
            found = [observer.as_of_now(state, offer) for offer in found]
        return found + observer.next_offers(state)

    def next_question(self, state: OwnState, offer: Offer, answers: Sequence[str]) -> Question | None:
        if offer.id == TRIGGER_OFFER:
            return self.agenda.next_question(state, self.agenda.step_due, [], answers)
        move = self.agenda.rules.moves[offer.row.cells.get("card", offer.row.action)]
        return offers.next_question(self.agenda, state, move, [*answers])

    def unsure(self, state: OwnState) -> tuple[tuple[int, int], ...]:
        numbers = {NOBODY: len(self.game.table_tracks)}  # the tracks of named values come after these
        found = gaps.unsure_tracks(state)
        return tuple((seat, at) for seat, at in found if at < numbers.get(seat, len(self.game.tracks)))

    def _where(self, state: OwnState, seat: int, key: str) -> tuple[list[Any], int, bool]:
        """Return a track's list, its place there, and whether triggers that may be due would change it."""
        slot = self.names.track_called(key)
        may_change = (
            self.agenda.is_unsure(state) and (slot.part.per, slot.at) in self.agenda.written_by_triggers
        )
        return state.table if seat == NOBODY else state.values[seat], slot.at, may_change

    def dispute(
        self, state: OwnState, seat: int, track: Track, computed: Number, seen: Number
    ) -> Flag | None:
        values, at, may_change = self._where(state, seat, track.key)
        is_free = self.names.track_called(track.key).part.by_hand or (seat, track.key) in state.unconfirmed
        if may_change or is_free or type(values[at]) is Unsure:
            return None
        return super().dispute(state, seat, track, computed, seen)

    def set_track(self, state: OwnState, seat: int, key: str, value: Number) -> None:
        values, at, may_change = self._where(state, seat, key)
        state.unconfirmed -= {(seat, key)}
        is_new = type(values[at]) is Unsure or values[at] != value
        values[at] = Unsure(value) if may_change and not state.over else value
        if is_new and (lead := self.rules.lead_part) and lead.name == key:
            self.agenda.reconsider(state)

    def score_of(self, state: OwnState, seat: int) -> Number | None:
        return super().score_of(state, seat) if self.agenda.lead_per == "player" else None

    def leaders(self, state: OwnState) -> list[int]:
        is_open = (
            self.game.shares_wins or (self.agenda.rules.at["game_end"] and not state.over) or state.unsure_of
        )
        return [] if is_open else self.agenda.leaders(state)
