"""What the state of a game needs, so that rules can be added to it."""

from dataclasses import dataclass
from typing import Any

from engine.contract.state import NOBODY
from engine.language.run.state import ScriptState
from schema.problems import Refused


@dataclass(slots=True, kw_only=True)
class AddedState(ScriptState):
    """The game keeps its pieces in its own way. The state's fields mirror them only while a rule runs."""

    added: Any = None  # the `Additions`, if there are any
    acting: int = NOBODY  # for whom the latest rule ran
    unsure_tracks: frozenset[tuple[int, int]] = frozenset()  # (seat, track) of the game's own that are unsure
    is_by_standing: bool = False  # the game was stopped, and the best standing won
    won_on_arrival: bool = False  # by the game's own start of a turn

    def drop_additions(self) -> None:
        if self.due:
            raise Refused("A trigger is due at this step. Choose the next one.")
        self.added, self.unsure_tracks, self.turn_ended = None, frozenset(), False
        self.values, self.table, self.on_spaces, self.places, self.piles = [], [], [], [], []
