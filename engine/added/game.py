"""A game with its additions, as the rest of Playtrace sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, TypeVar

from engine.added.additions import Additions, X
from engine.added.ruleset import ASSUME, AddedRules
from engine.contract.actions import Action
from engine.contract.asking import Answer
from engine.contract.cells import Cells
from engine.contract.counting import OBSERVE, counting_offers
from engine.contract.game import Deed, Game, Track
from engine.contract.offers import Offer, Question, turn_row
from engine.contract.picture import Paragraph, Scene
from engine.contract.state import NOBODY
from engine.contract.story import Flag
from engine.language import wording
from engine.language.compile.program import Move
from engine.language.parts.values import Unsure, guess
from engine.language.record import gaps
from engine.language.record.observing import Observer, both
from engine.language.record.offers import fact_question
from engine.language.record.rows import facts_in_words, label_of, move_actions, tracks_of, trigger_actions
from engine.language.record.triggers import TRIGGER_OFFER
from engine.words import count
from schema.row import Number

R = TypeVar("R", bound=AddedRules)


class WithAdditions(Game[R, X]):
    """Goes before the game among the bases. Without additions none of this runs, so it costs nothing."""

    def add_to(self, plain: Game[R, X], added: Additions[X], actions: Mapping[str, Action]) -> None:
        """`actions` are the game's own, with the cells that added cards need."""
        self.plain, self.added, self.agenda, program = plain, added, added, added.program
        self.tracks = (*plain.tracks, *tracks_of(self.rules.add_tracks, "player"))
        self.table_tracks = tracks_of(self.rules.add_tracks, "table")
        assume = Action(
            "Assume what went unseen", {"value": "Seed"}, False, False, "{label}", by_program=True
        )
        self.actions = {**actions, **move_actions(program), **trigger_actions(program), ASSUME: assume}
        self.can_fall = plain.can_fall or program.does("out")
        self.shares_wins = program.does("winner")
        self.word_cells = ("drawn", "choice")
        self.observer = Observer(added, added.told_otherwise)
        self.observed_cells = {**plain.observed_cells, **self.observer.cells}

    def new_state(self) -> X:
        self.added.lay_out(state := self.plain.new_state())
        return state

    def add_player(self, state: X, place: str | None) -> None:
        self.plain.add_player(state, place)
        self.added.seat(state)

    def adopt(self, state: X) -> None:
        old = state.added
        kept = old.added_tracks(state) if old else {}
        self.plain.adopt(state)
        self.added.adopt(state, old, kept)

    # The course of a turn.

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

    def turns_to_miss(self, state: X, seat: int) -> int:
        return state.skips[seat]

    def miss_turn(self, state: X, seat: int) -> None:
        state.skips[seat] -= 1

    def step(self, state: X, answer: Answer) -> bool:
        if state.due and not state.over:
            self.added.step_due(state, answer)
            return True
        return state.seat != NOBODY and not self.added.is_spent(state) and self.step_own(state, answer)

    def step_own(self, state: X, answer: Answer) -> bool:
        return self.plain.step(state, answer)

    def redeal(self, state: X, seat: int, rng: Random) -> None:
        self.added.suppose(state, rng)
        if self.added.has_gaps(state):
            self.added.fill_gaps(state, Random(seed := rng.randrange(2**32)))
            state.write(ASSUME, None, value=seed)
        self.plain.redeal(state, seat, rng)

    def styles(self) -> list[str]:
        return [*dict.fromkeys([*self.plain.styles(), *self.rules.strategies])]

    def move_names(self) -> list[str]:
        return [*dict.fromkeys([*self.plain.move_names(), *(move.name for move in self.added.rules.actions)])]

    # Rows.

    def read(self, state: X, action: str, cells: Cells) -> Deed:
        added, kind = self.added, self.actions[action]
        if kind.trigger:
            deed = Deed(lambda: added.follow_due(state, cells.row.cells))
        elif action == ASSUME:
            return self._read_assumption(state, cells)
        elif move := next((move for move in added.rules.actions if move.name == action), None):
            deed = Deed(lambda: self._follow_action(state, move, cells))
        else:
            deed = self.read_own(state, action, cells)

        def apply() -> None:
            if kind.in_turn:
                self._check_turn(state)
            deed.apply()
            if not kind.by_program:
                added.catch_up(state)

        is_ended = kind.in_turn and state.seat == cells.seat and state.turn_ended and not added.is_busy(state)
        return deed._replace(apply=apply, needs_new_turn=deed.needs_new_turn or is_ended)

    def read_own(self, state: X, action: str, cells: Cells) -> Deed:
        return self.plain.read(state, action, cells)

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

    # Offers.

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
        observer, by_hand = self.observer, [track.name for track in self.rules.add_tracks if track.by_hand]
        self.added.before_rule(state := state.copy(), NOBODY)
        plain = self.plain.counting_offers(state)
        own = {offer.row.player: offer.questions for offer in plain if offer.row.action == OBSERVE}

        def more(seat: int) -> list[Question]:
            asked = own.get(None if seat == NOBODY else state.names[seat], ())
            return observer.questions(state, seat) + [each for each in asked if each.kind != "number"]

        found = counting_offers(self, state, by_hand, more)
        found += [offer for offer in plain if offer.row.action != OBSERVE]
        return found + observer.offers(state) + observer.next_offers(state)

    # Tracks.

    @property
    def _shift(self) -> int:
        """From a track's place in the script to its place in `tracks`."""
        return len(self.plain.tracks) - self.added.own_tracks

    def values(self, state: X, seat: int) -> tuple[Number, ...]:
        return *self.plain.values(state, seat), *map(guess, state.values[seat][self.added.own_tracks :])

    def table_values(self, state: X) -> tuple[Number, ...]:
        return tuple(map(guess, state.table))

    def unsure(self, state: X) -> tuple[tuple[int, int], ...]:
        added = (
            (seat, at + self._shift * (seat != NOBODY))
            for seat, at in gaps.unsure_tracks(state)
            if seat == NOBODY or at >= self.added.own_tracks
        )
        return tuple(sorted({*self.plain.unsure(state), *state.unsure_tracks, *added}))

    def _store_of(self, state: X, seat: int, key: str) -> tuple[list[Any], int] | None:
        """Where an added track is kept."""
        if all(track.name != key for track in self.rules.add_tracks):
            return None
        return state.table if seat == NOBODY else state.values[seat], self.added.names.track_called(key).at

    def dispute(self, state: X, seat: int, track: Track, computed: Number, seen: Number) -> Flag | None:
        if (store := self._store_of(state, seat, track.key)) is None:
            is_unsure = (seat, self.tracks.index(track)) in state.unsure_tracks
            return None if is_unsure else self.plain.dispute(state, seat, track, computed, seen)
        values, at = store
        if type(values[at]) is Unsure or self.added.names.track_called(track.key).part.by_hand:
            return None
        return Game.dispute(self, state, seat, track, computed, seen)

    def set_track(self, state: X, seat: int, key: str, value: Number) -> None:
        if store := self._store_of(state, seat, key):
            store[0][store[1]] = value
            return
        state.unsure_tracks -= {(seat, [track.key for track in self.tracks].index(key))}
        self.plain.set_track(state, seat, key, value)
        self.added.catch_up(state)
        if state.over and state.is_by_standing:
            self.added.decide(state)

    # Showing.

    def scene(self, state: X) -> Scene:
        scene = self.plain.scene(state)
        missing = [f"misses {count(skips, 'turn')}" * bool(skips) for skips in state.skips]
        remarks = [
            ", ".join(filter(None, dict.fromkeys(pair))) for pair in zip(scene.remarks, missing, strict=True)
        ]
        return scene._replace(remarks=tuple(remarks), marks=wording.space_marks(self.added.names, state))

    def rulebook(self) -> list[Paragraph]:
        program = self.added.program
        added = (
            *wording.dials(program),
            *wording.tracks(self.rules.add_tracks),
            *wording.moves(program),
            *wording.triggers(program),
            *(Paragraph("", why) for why in self.rules.overridden().values()),
        )
        return [
            *self.plain.rulebook(),
            *(paragraph._replace(section="Added rules") for paragraph in added),
            *wording.appendix(program),
        ]

    def cures(self) -> list[tuple[str, Any]]:
        return [*self.plain.cures(), *self.rules.turned_dials()]
