"""What happens in a game between its rows. Only a game with triggers or an order of its own needs this."""

from abc import ABC, abstractmethod
from typing import Generic

from engine.contract.state import S

THE_TABLE = "table"


class Agenda(ABC, Generic[S]):
    """Runs the triggers that wait in `state.due` where a log has no row for them, as `step` does for bots."""

    # Whether an `observe` row between two turns may tell of the numbers as the second one began.
    observes_ahead = True
    has_turns = True
    asks_the_table = False  # whether a trigger may ask for what the log leaves open

    @abstractmethod
    def begin_round(self, state: S) -> None:
        """Queue what is due as a round begins."""

    @abstractmethod
    def end_round(self, state: S) -> None:
        """Queue what is due as a round ends. Round 0 is the set-up."""

    @abstractmethod
    def asks(self, state: S) -> set[str]:
        """Return what the first trigger that is due would ask, of "draw", "question" and THE_TABLE."""

    @abstractmethod
    def is_next(self, state: S, action: str, seat: int) -> bool:
        """Return whether a row of this action and player is that of the first trigger that is due."""

    @abstractmethod
    def run_unrecorded(self, state: S) -> None:
        """Run the first trigger that is due, with all its answers unseen."""

    def is_spent(self, state: S) -> bool:
        """Return whether the turn is surely over, so that what follows it can be run at once."""
        return False

    def may_turn_again(self, state: S) -> bool:
        """Return whether a row that the turn has no room for begins another of the same round."""
        return True

    def needs_a_row(self, state: S) -> bool:
        """Return whether an ending that was come to with no row counts only once a row says so."""
        return False

    def leave_turn(self, state: S, *, has_rows: bool) -> bool:
        """Let the log move on from a turn, and return whether the player had something to do in it."""
        return True

    def pass_into(self, state: S, seat: int) -> None:
        """Take note that the log has no row for this seat's turn, which is about to begin."""
        return

    def expect(self, state: S, seat: int, written_round: int | None) -> None:
        """Take note that the log goes on with this seat, which may settle who is next if that is unsure."""
        return

    def excuses(self, state: S, action: str, seat: int) -> bool:
        """Return whether something unseen may account for a trigger's row that came where it wasn't due."""
        return False

    def may_be_next(self, state: S) -> list[int]:
        """Return the seats that may be next besides the obvious one, because something went unseen."""
        return []

    def may_play_on(self, state: S) -> bool:
        """Return whether something unseen may have left the last player more to do."""
        return False

    def as_unsure_as(self, ahead: S, now: S) -> S:
        """Return the state `ahead`, made as unsure of who is next as `now` is."""
        return ahead

    def go_on(self, state: S, *, knows_the_round: bool) -> None:
        """Take the table's word that play has come this far."""
        return

    def rests_on_guesses(self, state: S) -> bool:
        """Return whether a rule has stopped, so that the state may be one that no game could come to."""
        return False

    def is_unsure(self, state: S) -> bool:
        """Return whether something unseen may have ended the game or changed the order of play."""
        return False
