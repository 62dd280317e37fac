"""What every game's state has: seats, the turn, the result, and a tally for each round."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, Self, TypeVar

from engine.story import Story
from schema.row import Row

NOBODY = -1
T = TypeVar("T")


@dataclass(slots=True)
class Tally:
    """What happened in one round. The metrics are computed from these alone. A game may add counts."""

    turns: dict[int, int] = field(default_factory=dict)  # seat: index into Game.activities
    cards: list[str] = field(default_factory=list)
    milestone: bool = False
    leader: int = NOBODY

    @property
    def cards_played(self) -> int:
        return len(self.cards)

    def copy(self) -> Self:
        twin = _shallow(self)
        twin.turns, twin.cards = self.turns.copy(), self.cards.copy()
        return twin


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
    written: list[Row] | None = None  # a bots' game, if it is kept step by step

    def copy(self) -> Self:
        """Right for any state. A game that copies its own fields by name is several times quicker."""
        twin = self.copy_common()
        for name in _field_names(type(self))[len(_field_names(State)) :]:
            setattr(twin, name, _duplicate(getattr(self, name)))
        return twin

    def copy_common(self) -> Self:
        """A copy that still shares the values of the game's own fields."""
        twin = _shallow(self)
        twin.names, twin.out, twin.ledger = self.names.copy(), self.out.copy(), self.ledger.copy()
        twin.tally, twin.past = self.tally.copy(), self.past.copy()  # a finished round never changes
        twin.written = None
        return twin

    def write(self, action: str, seat: int | None, **cells: object) -> None:
        """Log a step as a recorder would."""
        if self.written is not None:
            self.written.append(
                Row(
                    round=self.round or None,
                    player=None if seat is None else self.names[seat],
                    action=action,
                    cells={cell: str(value) for cell, value in cells.items() if value is not None},
                )
            )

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


_field_names: Callable[[Any], tuple[str, ...]] = cache(lambda kind: tuple(slot.name for slot in fields(kind)))


def _shallow(original: T) -> T:
    twin = object.__new__(type(original))
    for name in _field_names(type(original)):
        setattr(twin, name, getattr(original, name))
    return twin


def _duplicate(value: Any) -> Any:
    if type(value) is list:
        return [_duplicate(item) for item in value]
    if not isinstance(value, dict | set):
        return value
    twin = value.copy()
    if isinstance(twin, dict):
        for key, item in twin.items():
            twin[key] = _duplicate(item)
    return twin
