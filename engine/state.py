"""What every game's state has: seats, the turn, the result, and a tally for each round."""

import copy
from dataclasses import dataclass, field, fields
from typing import Any, Self

from engine.story import Story

NOBODY = -1


@dataclass(slots=True)
class Tally:
    """What happened in one round. The metrics are computed from these alone."""

    turns: dict[int, int] = field(default_factory=dict)  # seat: index into Game.activities
    cards: list[str] = field(default_factory=list)
    milestone: bool = False
    fights: int = 0
    bare_fights: int = 0
    moves: int = 0  # only those whose tiles are known
    flights: int = 0
    healed: int = 0
    lost: int = 0
    leader: int = NOBODY


@dataclass(slots=True, kw_only=True)
class State:
    """Mutable, for the bots' sake. Fields hold lists, dicts, sets or immutable values."""

    names: list[str] = field(default_factory=list)
    out: list[bool] = field(default_factory=list)
    round: int = 0
    seat: int = NOBODY  # whose turn it is
    reached: int = NOBODY  # the last seat whose turn has begun in this round
    over: bool = False
    winner: int = NOBODY
    won_by: str = ""
    late_round: int | None = None
    first_fall: int | None = None
    ledger: dict[tuple[str, int], int] = field(default_factory=dict)  # (what, seat): how much
    tally: Tally = field(default_factory=Tally)
    past: list[Tally] = field(default_factory=list)  # from round 0, the set-up
    story: Story | None = None  # None while bots play, which is why they are fast

    def copy(self) -> Self:
        twin = copy.copy(self)
        for slot in fields(self):
            if slot.name != "past":
                setattr(twin, slot.name, _duplicate(getattr(self, slot.name)))
        twin.past = self.past.copy()  # a finished round never changes
        twin.tally = copy.deepcopy(self.tally)
        return twin

    @property
    def rounds(self) -> list[Tally]:
        return [*self.past, self.tally][1:]

    @property
    def told(self) -> Story:
        """The story, for code that runs only on recorded rows."""
        assert self.story is not None
        return self.story

    def spend_turn_on(self, activity: int) -> None:
        """A turn counts under the most eventful thing that was done in it."""
        if activity > self.tally.turns.get(self.seat, activity):
            self.tally.turns[self.seat] = activity

    def credit(self, what: str, seat: int, amount: int = 1) -> None:
        self.ledger[what, seat] = self.ledger.get((what, seat), 0) + amount

    def win(self, seat: int, how: str) -> None:
        if self.story and self.winner != seat:
            self.story.say(f"{self.names[seat]} wins by {how}.", "win", seat)
        self.over, self.winner, self.won_by = True, seat, how

    def reopen(self) -> None:
        """The table's own numbers say that the game goes on."""
        self.over, self.winner, self.won_by = False, NOBODY, ""


def _duplicate(value: Any) -> Any:
    if type(value) is list:
        return [_duplicate(item) for item in value]
    return value.copy() if isinstance(value, dict | set) else value
