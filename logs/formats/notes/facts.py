"""What a round's sentences plainly say, before it is put to the rules."""

from dataclasses import dataclass, field

from logs.formats.notes.outline import Sentence
from schema.row import Number


@dataclass(eq=False)
class Deed:
    sentence: Sentence
    player: str
    action: str
    cells: dict[str, str] = field(default_factory=dict)
    answers: list[list[str]] = field(default_factory=list)  # ways to say them in shorthand, the fullest first
    during: "Deed | None" = None  # the contest in which its player has just lost
    also_told_in: list[Sentence] = field(default_factory=list)
    is_spoilt: bool = False  # something unread happened in this contest, so its dice don't settle it

    @property
    def players(self) -> tuple[str, ...]:
        return (self.player, self.cells["target"]) if "target" in self.cells else (self.player,)

    def opponent_of(self, player: str) -> str:
        return self.cells["target"] if player == self.player else self.player


@dataclass(eq=False)
class Count:
    """A gain, a loss or a total on one player's track."""

    sentence: Sentence
    player: str
    track: str = ""
    change: Number | None = None
    total: Number | None = None
    is_sure: bool = True  # False if the words may mean something else, so that the rules must bear it out
    is_stale: bool = False  # the player does more in this round afterwards


@dataclass(eq=False)
class Win:
    sentence: Sentence
    player: str


Fact = Deed | Count | Win
