"""An own game, as the rest of Playtrace sees it."""

import re
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

from engine.contract.asking import ACTION, Answer, Ask
from engine.contract.bots import RANDOM
from engine.contract.cells import Cells
from engine.contract.counting import PLACE, counting_offers, place_question
from engine.contract.game import LATE_OPTIONS, AnyGame, Deed, Game, Track
from engine.contract.offers import Offer, Question
from engine.contract.picture import Board, Breakdown, Paragraph, Scene
from engine.contract.state import NOBODY
from engine.contract.story import Flag
from engine.games.own import offers, picture, reading
from engine.games.own.bots import GREEDY, OwnBots
from engine.games.own.course import Course, OwnState
from engine.games.own.pad import ScorePad
from engine.games.own.rulebook import rulebook
from engine.games.own.ruleset import OwnRules
from engine.language.compile import effects as does
from engine.language.compile.program import PLAY
from engine.language.parts.values import PLAYERS, Unsure, guess
from engine.language.record import gaps, secrecy
from engine.language.record.observing import Observer, both
from engine.language.record.rows import tracks_of
from engine.language.record.triggers import TRIGGER_OFFER
from engine.language.run import knowledge
from engine.words import fold, quote
from schema.problems import Refused
from schema.row import Number


class OwnGame(Game[OwnRules, OwnState]):
    key, title, model = ScorePad.key, ScorePad.title, OwnRules
    bots = OwnBots
    late_ratios = LATE_OPTIONS
    word_cells = ("target", "roll", "drawn", "choice", "card")

    @classmethod
    def for_rules(cls, rules: OwnRules) -> AnyGame:
        return ScorePad(rules) if rules.is_score_pad else cls(rules)

    def __init__(self, rules: OwnRules) -> None:
        super().__init__(rules)
        self.agenda = self.course = course = Course(rules)
        self.program, self.names = program, names = course.program, course.program.names
        self.tracks, self.table_tracks = tracks_of(rules.tracks, "player"), tracks_of(rules.tracks, "table")
        self.lead_track = rules.lead if course.lead_per == "player" else 0
        self.lowest_wins = not rules.high_is_good
        self.actions = reading.actions_of(course)
        self._in_turn = [name for name, action in self.actions.items() if action.in_turn]
        self._play = next((name for name in self.actions if fold(name) == PLAY), PLAY)
        self.activities = ("Not recorded", *(self.actions[name].label for name in self._in_turn))
        self.can_fall, self.shares_wins = program.does("out"), program.does("winner")
        self.marks = {"best": "New best", **({"out": "Elimination"} if self.can_fall else {})}
        self.breakdowns = (Breakdown("Actions by player", "Times", tuple(self._in_turn)),)
        if rules.cards:
            self.breakdowns += (
                Breakdown("Cards by player", "Times played", tuple(map(reading.card_entry, names.cards))),
            )
        self.observer = Observer(course)
        has_places = names.terrain.spaces and all(fold(track.name) != PLACE for track in rules.tracks)
        self.observed_cells = ({PLACE: "Place"} if has_places else {}) | self.observer.cells
        if course.sets_milestones:
            self.milestone_words, self.drought_words = "what the rules call one", "There was no milestone"
        self._shape = (
            [(track.name, track.per) for track in rules.tracks],
            [pile[:2] for pile in names.piles.values()],
            [*map(str, names.terrain.spaces)],
        )

    @property
    def name(self) -> str:
        return self.rules.title or super().name

    def score_of(self, state: OwnState, seat: int) -> Number | None:
        return super().score_of(state, seat) if self.course.lead_per == "player" else None

    @cached_property
    def worths(self) -> dict[str, Number]:
        """For each move that has amounts, what they do to the lead track."""
        course, lead = self.course, self.rules.lead_part
        return {
            name: course.sign * sum(a.gain - a.cost for a in move.amounts if lead and a.name == lead.name)
            for name, move in course.rules.moves.items()
            if move.amounts
        }

    def new_state(self) -> OwnState:
        state = OwnState(shape=self._shape, best=self.course.sign * self.course.start)
        self.program.lay_out(state)
        return state

    def read_seat(self, cells: Cells) -> str | None:
        if (text := cells.text("to")) is None or not (terrain := self.names.terrain).spaces:
            return None
        if (space := terrain.written(text)) is None:
            cells.refuse("to", f"The board has no space {quote(text)}. Name one, or leave it blank.")
        return None if space is None else str(space)

    def add_player(self, state: OwnState, place: str | None) -> None:
        self.program.seat(state)
        if place:
            state.places[-1] = self.names.terrain.find(place)

    def read(self, state: OwnState, action: str, cells: Cells) -> Deed:
        activity = self._in_turn.index(action) + 1 if action in self._in_turn else 0
        return reading.read(self.course, state, action, self.actions[action], activity, cells)

    def read_observed(self, state: OwnState, cells: Cells, *, overrules: bool) -> Deed | None:
        place = None
        if PLACE in self.observed_cells:
            place = reading.read_place(self.course, state, cells, overrules=overrules)
        return both(place, self.observer.read(state, cells, overrules=overrules))

    def step(self, state: OwnState, answer: Answer) -> bool:
        course, rules = self.course, self.course.rules
        if state.due and not state.over:
            course.step_due(state, answer)
            return True
        if state.over or state.seat == NOBODY or course.has_no_actions(state):
            return False
        with course.asking(state, answer) as asker:
            if not (options := rules.legal(state, PLAYERS[state.seat])):
                state.turn_ended = True
                return False
            move, seat = rules.moves[answer(Ask(ACTION, state.seat, options))], state.seat
            course.count_options(state, options)
            try:
                course.check_limits(state, move)
                course.make(state, rules, move)
            finally:  # also of a move whose rule fails, so that the game can be watched
                state.write(
                    move.name if move.card is None else self._play, seat, card=move.card, **asker.cells()
                )
        return True

    def redeal(self, state: OwnState, seat: int, rng: Random) -> None:
        if (state.round or state.round_closed) and gaps.has_gaps(state):
            gaps.fill_gaps(self.names, state, Random(seed := rng.randrange(2**32)))
            state.actions_left = min(state.actions_left, self.course.actions_in_a_turn)
            state.write(reading.SUPPOSE, None, value=seed)
        if seat != NOBODY and self.names.cards:
            knowledge.redeal(self.names, state, seat, rng)

    def face_down(self, state: OwnState, but: int) -> OwnState | None:
        return secrecy.face_down(self.names, state, but)

    def begin_turn(self, state: OwnState, again: bool) -> None:
        self.course.open_turn(state, again)

    def end_turn(self, state: OwnState) -> None:
        self.course.end_turn(state)

    def turn_is_done(self, state: OwnState) -> bool:
        # A turn that a trigger may have ended before it began is still offered, or none ever might be.
        return ("turn" in state.unsure_of and state.actions_taken > 0) or self.course.is_spent(state)

    def turns_to_miss(self, state: OwnState, seat: int) -> int:
        return state.skips[seat]

    def miss_turn(self, state: OwnState, seat: int) -> None:
        state.skips[seat] -= 1

    def offers(self, state: OwnState) -> list[Offer]:
        return offers.offers(self.course, state, self._play)

    def counting_offers(self, state: OwnState) -> list[Offer]:
        observer, by_hand = self.observer, [track.name for track in self.rules.tracks if track.by_hand]

        def more(seat: int) -> list[Question]:
            is_lost = seat != NOBODY and PLACE in self.observed_cells and type(state.places[seat]) is Unsure
            place = [place_question([*map(str, self.names.terrain.spaces)])] if is_lost else []
            return observer.questions(state, seat) + place

        found = counting_offers(self, state, by_hand, more) + observer.offers(state)
        if gaps.is_unsure(state):
            found = [observer.as_of_now(state, offer) for offer in found]
        return found + observer.next_offers(state)

    def next_question(self, state: OwnState, offer: Offer, answers: Sequence[str]) -> Question | None:
        if offer.id == TRIGGER_OFFER:
            return self.course.next_question(state, self.course.step_due, [], answers)
        move = self.course.rules.moves[offer.row.cells.get("card", offer.row.action)]
        return offers.next_question(self.course, state, move, [*answers])

    def values(self, state: OwnState, seat: int) -> tuple[Number, ...]:
        return tuple(map(guess, state.values[seat]))

    def table_values(self, state: OwnState) -> tuple[Number, ...]:
        return tuple(map(guess, state.table))

    def unsure(self, state: OwnState) -> tuple[tuple[int, int], ...]:
        return gaps.unsure_tracks(state)

    def _where(self, state: OwnState, seat: int, key: str) -> tuple[list[Any], int, bool]:
        """A track's list and its place there, and whether triggers that may yet be due would change it."""
        slot = self.names.track_called(key)
        may_change = (
            self.course.is_unsure(state) and (slot.part.per, slot.at) in self.course.written_by_triggers
        )
        return state.table if seat == NOBODY else state.values[seat], slot.at, may_change

    def dispute(
        self, state: OwnState, seat: int, track: Track, computed: Number, seen: Number
    ) -> Flag | None:
        values, at, may_change = self._where(state, seat, track.key)
        if may_change or type(values[at]) is Unsure or self.names.track_called(track.key).part.by_hand:
            return None
        return super().dispute(state, seat, track, computed, seen)

    def set_track(self, state: OwnState, seat: int, key: str, value: Number) -> None:
        values, at, may_change = self._where(state, seat, key)
        is_new = type(values[at]) is Unsure or values[at] != value
        values[at] = Unsure(value) if may_change and not state.over else value
        if is_new and (lead := self.rules.lead_part) and lead.name == key:
            self.course.reconsider(state)

    def standing(self, state: OwnState, seat: int) -> tuple[Number, ...]:
        return not state.out[seat], self.course.sign * guess(self.course.lead_of(state, seat))

    def leaders(self, state: OwnState) -> list[int]:
        is_open = self.shares_wins or (self.course.rules.at["game_end"] and not state.over) or state.unsure_of
        return [] if is_open else self.course.leaders(state)

    def late_round(self, state: OwnState) -> int | None:
        return (
            state.late_round if does.LATE_GAME in self.program.effects else state.round - state.round // 3 + 1
        )

    def mixes(self) -> Mapping[str, tuple[str, ...]]:
        return self._mixes

    @cached_property
    def _mixes(self) -> Mapping[str, tuple[str, ...]]:
        strategies = tuple(self.rules.strategies)
        if not strategies:
            return {"Random": (RANDOM,)} if self.program.script.rules() else OwnBots.mixes
        return {f"All {name}": (name,) for name in strategies} | (
            {"One of each": strategies} if strategies[1:] else {}
        )

    def styles(self) -> list[str]:
        return [*dict.fromkeys([*super().styles(), *[GREEDY] * bool(self.worths)])]

    def move_names(self) -> list[str]:
        return [*self.course.rules.moves]

    def card_names(self) -> list[str]:
        return [*self.course.rules.cards]

    def kinds_open(self, state: OwnState) -> list[str]:
        legal = self.course.rules.legal(state, PLAYERS[state.seat])
        return [name for name in legal if name not in self.course.passes]

    def position(self, state: OwnState) -> Hashable:
        return (
            (state.seat, state.reached, state.first, state.next_first, state.round_closed, state.extra),
            (state.actions_left, state.turn_ended, state.winding_up, repr(state.due)),
            state.round if self._minds_the_round else not state.round,
            *map(tuple, (state.table, state.places, state.out, state.skips)),
            *map(tuple, (*state.values, *state.on_spaces, *state.piles)),
        )

    @cached_property
    def _minds_the_round(self) -> bool:
        texts = self.program.script.rules()
        return bool(self.rules.end_after_round) or any(re.search(r"\bround\b", text) for text in texts)

    def rulebook(self) -> list[Paragraph]:
        return rulebook(self.rules)

    def board(self) -> Board:
        return self._board

    @cached_property
    def _board(self) -> Board:
        return picture.board(self.names.terrain)

    def scene(self, state: OwnState) -> Scene:
        return picture.scene(self.names, state)

    def cures(self) -> list[tuple[str, Any]]:
        rules, actions = self.rules, self.rules.settings()["actions"]
        found = [*rules.turned_dials(), ("end_after_round", rules.end_after_round * 3 // 4)]
        if rules.actions_per_turn and not rules.dials:
            found.insert(0, ("actions_per_turn", rules.actions_per_turn + 1))
        for index, action in enumerate(actions[:6]):
            if action["cost"]:
                cheaper = action | {
                    "cost": {track: max(0, amount - 1) for track, amount in action["cost"].items()}
                }
                found.append(("actions", [*actions[:index], cheaper, *actions[index + 1 :]]))
        return found

    def adopt(self, state: OwnState) -> None:
        if not isinstance(state, OwnState) or state.shape != self._shape:
            raise Refused(
                "A game in progress keeps its tracks, piles and board. Choose rules that share them."
            )
        if any(due.trigger >= len(self.rules.triggers) for due in state.due):
            raise Refused("A trigger is due that these rules don't have. Choose a later step.")
        knowledge.adopt_cards(self.names, state)
