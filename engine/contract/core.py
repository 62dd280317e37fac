"""The core of a game: its state, its turns, and the one rule that plays them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Generic, NamedTuple, TypeVar

from engine.contract.agenda import Agenda
from engine.contract.asking import Answer, Ask, Unanswered, in_order
from engine.contract.sight import Sight
from engine.contract.state import S
from schema.problems import Refused
from schema.row import Number
from schema.ruleset import Ruleset

R = TypeVar("R", bound=Ruleset)


class Track(NamedTuple):
    """A number that the game keeps for each player, or for the table."""

    key: str  # its column in a sheet
    label: str
    floor: Number | None = 0  # a lower value stops here
    ceiling: Number | None = None  # a higher value is refused
    whole: bool = True
    charted: bool = True
    by_hand: bool = False  # the table keeps it, so the rules can't check it


class Core(ABC, Generic[R, S]):
    """All that it takes to play one ruleset. Dice and draws are inputs, so every method is deterministic."""

    tracks: tuple[Track, ...]
    table_tracks: tuple[Track, ...] = ()  # numbers that belong to no player
    lead_track = 0  # the place in `tracks` of the one to show first
    lead_in_standing = 0  # where a `standing` has the score
    lowest_wins = False
    can_fall = False  # whether a player can be out before the end
    shares_wins = False  # whether several may win together
    seat_places: tuple[str, ...] = ()  # where a player may start, if there is a choice
    sight: Sight[S] = Sight()
    agenda: Agenda[S] | None = None

    def __init__(self, rules: R) -> None:
        self.rules = rules

    @property
    def score_track(self) -> int:
        """The place in `tracks` of a player's final score."""
        return self.lead_track

    @abstractmethod
    def new_state(self) -> S:
        """Return the state before anyone is seated."""

    @abstractmethod
    def add_player(self, state: S, place: str | None) -> None:
        """Give the last player in `state.names` their tracks and their starting place."""

    @abstractmethod
    def begin_turn(self, state: S, again: bool) -> None:
        """Start the turn of `state.seat`. If `again`, the player has had this round's income already."""

    @abstractmethod
    def step(self, state: S, answer: Answer) -> bool:
        """Play one row of the turn in progress, and call `answer` for each die, draw and choice.

        Return False if the turn had no more to play. Nothing in the state may be unseen: see `Sight.redeal`.
        """

    @abstractmethod
    def turn_is_done(self, state: S) -> bool:
        """Return whether the turn has had all that it must have, so that the next player may begin."""

    def end_turn(self, state: S) -> None:
        """Close the turn in progress, and flag whatever it left undone."""
        return

    @abstractmethod
    def values(self, state: S, seat: int) -> tuple[Number, ...]:
        """Return a player's numbers, in the order of `tracks`."""

    def table_values(self, state: S) -> tuple[Number, ...]:
        """Return the table's numbers, in the order of `table_tracks`."""
        return ()

    def standing(self, state: S, seat: int) -> tuple[Number, ...]:
        """Return what a player is ranked by. The greatest standing leads."""
        score = self.values(state, seat)[self.score_track]
        return (-score if self.lowest_wins else score,)

    def roles(self, state: S) -> tuple[str, ...]:
        """Return each seat's role, which is blank while unknown. A game without roles returns none."""
        return ()

    def adopt(self, state: S) -> S:
        """Carry on under these rules a game that began under others. The state is changed, or used up."""
        raise Refused("This game can't change its rules in the middle of a session.")


AnyCore = Core[Any, Any]


def next_ask(game: AnyCore, state: Any, answers: Iterable[Any]) -> Ask | None:
    """Return what the next row asks after these answers, or None if it needs no more."""
    trial = state.copy()
    trial.story = None
    try:
        game.step(trial, in_order(answers))
    except Unanswered as unanswered:
        return unanswered.ask
    return None
