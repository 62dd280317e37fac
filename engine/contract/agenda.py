"""What happens in a game between its rows. Only a game with triggers or an order of its own needs this."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from engine.contract.state import State

S = TypeVar("S", bound=State)


class Agenda(ABC, Generic[S]):
    """Triggers wait in `state.due`. `Game.step` runs the first, as these do where a log has no row for it."""

    # Whether an `observe` row between two turns may tell of the numbers as the second one began.
    observes_ahead = True

    @abstractmethod
    def begin_round(self, state: S) -> None:
        """Queue what is due as a round begins."""

    @abstractmethod
    def end_round(self, state: S) -> None:
        """Queue what is due as it ends. Round 0 is the set-up."""

    @abstractmethod
    def asks(self, state: S) -> set[str]:
        """What the first trigger that is due would ask for: "draw", "question", both or neither."""

    @abstractmethod
    def is_next(self, state: S, action: str, seat: int) -> bool:
        """Whether a row of this action and player is that of the first trigger that is due."""

    @abstractmethod
    def run_unrecorded(self, state: S) -> None:
        """Run that trigger, with nothing seen."""

    def is_spent(self, state: S) -> bool:
        """Whether the turn is surely over, so that what follows it can be run at once."""
        return False

    def may_turn_again(self, state: S) -> bool:
        """Whether a row that the turn has no room for begins another of the same round."""
        return True

    def needs_a_row(self, state: S) -> bool:
        """Whether an ending that was come to with no row counts only once a row says so."""
        return False

    def leave_turn(self, state: S, *, has_rows: bool) -> bool:
        """The log moves on from a turn. Gives whether the player had something to do in it."""
        return True

    def pass_into(self, state: S, seat: int) -> None:
        """The log has no row for this seat's turn, which is about to begin."""
        return

    def expect(self, state: S, seat: int, written_round: int | None) -> None:
        """The log goes on with this seat, which may settle a doubt about who is next."""
        return

    def excuses(self, state: S, action: str, seat: int) -> bool:
        """A trigger's row came where it wasn't due. Gives whether something unseen may account for that."""
        return False

    def may_be_next(self, state: S) -> list[int]:
        """Other seats than the obvious one, where something went unseen."""
        return []

    def may_play_on(self, state: S) -> bool:
        """Whether something unseen may have left the last player more to do."""
        return False

    def as_unsure_as(self, ahead: S, now: S) -> S:
        """A state that play would reach from `now`, with the doubts that were passed over on the way."""
        return ahead

    def go_on(self, state: S, *, knows_the_round: bool) -> None:
        """The table says that play has come this far."""
        return

    def is_unsure(self, state: S) -> bool:
        """Whether something unseen may have ended the game or changed the order of play."""
        return False
