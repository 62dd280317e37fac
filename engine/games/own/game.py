"""An own game, as the rest of Playtrace sees it."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from random import Random
from typing import Any

from engine.contract.asking import ACTION, Answer, Ask
from engine.contract.game import AnyGame, Game
from engine.contract.notation import Notation
from engine.contract.sight import Sight
from engine.contract.state import NOBODY
from engine.games.own.agenda import OwnAgenda, OwnState
from engine.games.own.bots import OwnBots
from engine.games.own.figures import own_figures
from engine.games.own.pad import PadState, ScorePad
from engine.games.own.picture import OwnPicture
from engine.games.own.referee import OwnReferee
from engine.games.own.ruleset import OwnRules
from engine.games.own.shapes import off_the_pad, reshape, shape_of
from engine.language.compile.rules import Targets
from engine.language.parts.values import PLAYERS, Card, guess
from engine.language.record import gaps, secrecy
from engine.language.record.rows import SUPPOSE, tracks_of
from engine.language.run import knowledge, memory
from engine.language.run.journal import How
from schema.row import Number


class OwnGame(Game[OwnRules, OwnState]):
    key, title, model = ScorePad.key, ScorePad.title, OwnRules
    agenda: OwnAgenda
    lead_in_standing = 1

    @classmethod
    def for_rules(cls, rules: OwnRules) -> AnyGame:
        return ScorePad(rules) if rules.is_score_pad else cls(rules)

    def __init__(self, rules: OwnRules) -> None:
        super().__init__(rules)
        self.agenda = agenda = OwnAgenda(rules)
        self.program, self.names = program, names = agenda.program, agenda.program.names
        self.tracks, self.table_tracks = tracks_of(rules.tracks, "player"), tracks_of(rules.tracks, "table")
        self.lead_track = rules.lead if agenda.lead_per == "player" else 0
        self.lowest_wins = not rules.high_is_good
        self.can_fall, self.shares_wins = program.does("out"), program.does("winner")
        self.sight = OwnSight(agenda)
        self.referee = referee = OwnReferee(self, agenda)
        self.notation = Notation(
            referee.actions,
            cards=[*agenda.rules.cards],
            numbered_cards=[*names.cards] if names.has_card_tracks else (),
            observed_cells=referee.observed_cells,
            word_cells=("target", "roll", "drawn", "choice", "card"),
        ).with_synonyms(rules.synonyms)
        self.picture, self.bots = OwnPicture(rules, names), OwnBots(self, agenda)
        self.figures, self._play = own_figures(agenda, referee.actions), referee.play
        self._shape = shape_of(program)

    @property
    def name(self) -> str:
        return self.rules.title or super().name

    def new_state(self) -> OwnState:
        state = OwnState(shape=self._shape, best=self.agenda.sign * self.agenda.start)
        self.program.lay_out(state)
        return state

    def add_player(self, state: OwnState, place: str | None) -> None:
        self.program.seat(state)
        if place:
            state.places[-1] = self.names.terrain.find(place)

    def step(self, state: OwnState, answer: Answer) -> bool:
        agenda, rules = self.agenda, self.agenda.rules
        if state.due and not state.over:
            agenda.step_due(state, answer)
            return True
        if state.over or state.seat == NOBODY or agenda.has_no_actions(state):
            return False
        with agenda.asking(state, answer) as asker:
            if not (options := agenda.phases.legal(rules, state, PLAYERS[state.seat], targets := Targets())):
                state.turn_ended = True
                return False
            move, seat = rules.moves[answer(Ask(ACTION, state.seat, options))], state.seat
            agenda.count_options(state, options, targets)
            try:
                agenda.check_limits(state, move)
                agenda.make(state, rules, move)
            finally:  # also of a move whose rule fails, so that the game can be watched
                state.write(
                    move.name if move.card is None else self._play, seat, card=move.card, **asker.cells()
                )
        return True

    def begin_turn(self, state: OwnState, again: bool) -> None:
        self.agenda.open_turn(state, again)

    def end_turn(self, state: OwnState) -> None:
        self.agenda.end_turn(state)

    def turn_is_done(self, state: OwnState) -> bool:
        # A turn that a trigger may have ended before it began is still offered, or none ever might be.
        return ("turn" in state.unsure_of and state.actions_taken > 0) or self.agenda.is_spent(state)

    def values(self, state: OwnState, seat: int) -> tuple[Number, ...]:
        return tuple(map(guess, state.values[seat][: len(self.tracks)]))

    def table_values(self, state: OwnState) -> tuple[Number, ...]:
        return tuple(map(guess, state.table[: len(self.table_tracks)]))

    def standing(self, state: OwnState, seat: int) -> tuple[Number, ...]:
        return not state.out[seat], self.agenda.sign * guess(self.agenda.lead_of(state, seat))

    def roles(self, state: OwnState) -> tuple[str, ...]:
        if not self.names.role_piles:
            return ()
        return tuple(self._role(state, seat) for seat in range(len(state.names)))

    def _role(self, state: OwnState, seat: int) -> str:
        """Return the first card that came into the seat's role pile, which may be shown only later."""
        came = [card for owner, card in state.role_cards if owner == seat]
        if came and type(came[0]) is Card:
            return str(came[0])
        piles = (state.piles[at] for at, owner in self.names.role_piles.items() if owner == seat)
        shown = [card for pile in piles for card in knowledge.known(pile)] if len(came) == 1 else []
        return str(shown[0]) if len(shown) == 1 else ""

    def adopt(self, state: OwnState | PadState) -> OwnState:
        if isinstance(state, PadState):
            state = off_the_pad(self.agenda, state, self.new_state())
        else:
            reshape(self.program, state)
        knowledge.adopt_cards(self.names, state)
        self.agenda.review_the_last_round(state)
        return state


class OwnSight(Sight[OwnState]):
    def __init__(self, agenda: OwnAgenda) -> None:
        self.agenda, self.names = agenda, agenda.program.names

    def view(self, state: OwnState, seat: int) -> OwnState | None:
        return secrecy.face_down(self.names, state, seat)

    def known(self, state: OwnState, seat: int) -> list[tuple[str, list[str]]]:
        if not self.names.has_copies:
            return []
        hidden = (pile.at for pile in state.piles if not self.names.is_visible(pile.at, seat))
        known = ((at, memory.cards_known(self.names, state, seat, at)) for at in hidden)
        return [
            (self.names.pile_in_words(at, state.names), [*map(str, cards)])
            for at, cards in known
            # After a gap in the log, a seat's memory may hold cards that have left.
            if cards and Counter(cards) <= Counter(knowledge.known(state.piles[at]))
        ]

    def show(self, state: OwnState, seat: int, cards: Sequence[Any]) -> None:
        self.agenda.rules.library.let_see(state, How.SHOWN, [*cards], (seat,))

    def shown(self, before: OwnState, now: OwnState, seat: int) -> list[str]:
        since = takewhile(lambda each: each is not before.journal, now.journal.back() if now.journal else ())
        seen = [each.movement for each in since if each.movement and seat in each.movement.seats]
        hidden = (each for each in reversed(seen) if not self.names.is_visible(each.source, seat))
        return [str(card) for each in hidden for card in each.cards]

    def has_learned(self, before: OwnState, now: OwnState, seat: int) -> bool:
        if now.asker and not all(self.names.is_visible(at, seat) for at in now.asker.piles_read):
            return True
        return bool(self.shown(before, now, seat) or self._in_sight(now, seat) - self._in_sight(before, seat))

    def _in_sight(self, state: OwnState, seat: int) -> Counter[Card]:
        return Counter(card for pile in state.piles if self.names.is_visible(pile.at, seat) for card in pile)

    def redeal(self, state: OwnState, seat: int, rng: Random) -> None:
        if (state.round or state.round_closed) and gaps.has_gaps(state):
            gaps.fill_gaps(self.names, state, Random(seed := rng.randrange(2**32)))
            state.actions_left = min(state.actions_left, self.agenda.phases.actions[state.phase])
            state.write(SUPPOSE, None, value=seed)
        if seat != NOBODY and self.names.cards:
            memory.redeal(self.names, state, seat, rng)
