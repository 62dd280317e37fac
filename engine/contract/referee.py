"""The referee reads recorded rows, checks them against the rules, and says what may be entered next."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple

from engine.contract.asking import ACTION, CHANCE, END_TURN, Answer, Ask
from engine.contract.cells import Cells
from engine.contract.core import Core, Track
from engine.contract.counting import counting_offers
from engine.contract.offers import UNSEEN, Offer, Question
from engine.contract.state import S, State
from engine.contract.story import Flag, Story
from schema.limits import MAX_PLAYERS
from schema.problems import Refused
from schema.row import Number


class Deed(NamedTuple):
    """A row that has been read. Applying it may raise findings. If it refuses, it has changed nothing."""

    apply: Callable[[], None]
    needs_new_turn: bool = False  # the turn in progress has no room left for it
    before_turn: Callable[[], None] | None = None


class Referee(ABC, Generic[S]):
    """A game's part for recorded rows. It bears gaps and slips: it flags what is wrong, and plays on."""

    keeps_turns = True  # False if a passed-over turn means nothing, as on a score pad
    takes_newcomers = False  # whether a player may join or leave once play has begun
    most_seats = MAX_PLAYERS  # one more is refused

    def __init__(self, game: Core[Any, S]) -> None:
        self.game = game
        self.max_players: int = game.rules.max_players  # one more is a finding

    # Reading rows. No reader changes the state, and refusals go to `cells`.

    @abstractmethod
    def read(self, state: S, action: str, cells: Cells) -> Deed:
        """Read a row of one of the game's own actions."""

    def read_seat(self, cells: Cells) -> str | None:
        """Return the starting place that a seat row names."""
        return None

    def read_observed(self, state: S, cells: Cells, *, overrules: bool) -> Deed | None:
        """Read the notation's `observed_cells` in a row."""
        return None

    def set_away(self, state: S, seat: int, *, is_away: bool) -> None:
        """Have a player leave the table, or come back to it."""
        state.out[seat] = is_away

    def after_table_change(self, state: S, *, has_stopped: bool = False) -> None:
        """Judge the game again, after somebody has joined or left or the table has stopped."""
        return

    # What may be entered.

    @abstractmethod
    def offers(self, state: S) -> list[Offer]:
        """Return what may be entered in the turn in progress. None of it raises a finding."""

    def setup_offers(self, state: S) -> list[Offer]:
        """Return what must be entered before the first turn."""
        return []

    def counting_offers(self, state: S) -> list[Offer]:
        """Return the rows by which the table tells what the rules can't. They are part of no turn."""
        return counting_offers(self.game, state, self.unsure(state))

    def next_question(self, state: S, offer: Offer, answers: Sequence[str]) -> Question | None:
        """Return what an offer that `grows` asks after these answers, or None if its row is complete."""
        return None

    # The table's word against the rules'.

    @abstractmethod
    def set_track(self, state: S, seat: int, key: str, value: Number) -> None:
        """Take the table's word for a track, with all that follows from it."""

    def dispute(self, state: S, seat: int, track: Track, computed: Number, seen: Number) -> Flag | None:
        """Return the finding for a track that the table had otherwise, or None if the rules can't tell."""
        whose = f"{state.owner(seat)} {track.label.lower()}"
        return Flag(f"The table had {whose} at {seen}, but the rules give {computed}.", seat)

    def unsure(self, state: S) -> tuple[tuple[int, int], ...]:
        """Return the (seat, track) of each number that something unseen may have changed."""
        return ()

    def score_of(self, state: S, seat: int) -> Number | None:
        """Return a player's score, or None while it is unrecorded or unsure."""
        game = self.game
        is_recorded = game.tracks and (state.round or seat in state.stated)
        if not is_recorded or (seat, game.score_track) in self.unsure(state):
            return None
        return game.values(state, seat)[game.score_track]

    def leaders(self, state: S) -> list[int]:
        """Return who would win if the table stopped now, or nobody if only the game's ending decides that."""
        return []


def step_by_offers(referee: Referee[S], state: S, answer: Answer) -> bool:
    """Play one row by asking what a recorder would be asked, and putting the answers to the referee."""
    offers = {offer.id: offer for offer in referee.offers(state) if not offer.hidden}
    if state.over or not offers:
        return False
    options = [*offers, END_TURN] if referee.game.turn_is_done(state) else [*offers]
    if (chosen := answer(Ask(ACTION, state.seat, options))) == END_TURN:
        return False
    row = offers[chosen].answered(_answers_to(offers[chosen], state, answer))
    story, state.story = state.story, state.story or Story(0)  # a referee always tells one
    cells = Cells(row, state)
    cells.seat = state.names.index(row.player or state.names[state.seat])
    deed = referee.read(state, row.action, cells)
    if cells.refusals:
        raise Refused(*cells.refusals)
    deed.apply()
    state.story = story
    if state.written is not None:
        state.written.append(row)
    return True


def _answers_to(offer: Offer, state: State, answer: Answer) -> list[str]:
    given: list[str] = []
    for question in offer.questions:
        legal = offer.legal_after(given)
        # A place with a label stands for some place of a kind, which only a recorder needs.
        options = [option.value for option in legal if question.kind != "place" or not option.label]
        if question.kind == "number" or not options:
            given.append(UNSEEN)
        elif question.kind == "die":
            given.append(answer(Ask(question.cell, CHANCE, options, offer.id, "die", question.label)))
        else:
            if question.optional:
                options.append(UNSEEN)
            given.append(
                answer(Ask(question.cell, state.seat, options, offer.id, question.kind, question.label))
            )
    return given
