"""What every game's state has: seats, the turn, the result, and a tally for each round."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, NamedTuple, Self, TypeVar

from engine.contract.story import Story
from engine.words import listing
from schema.row import Number, Row

NOBODY = -1
WON, DRAWN, LOST = "won", "drawn", "lost"
UNDECIDED = "something unseen"  # as `won_by`, of a game that is over with its result unknown
UNTOLD = "something not recorded"  # the same, where the log doesn't say
NEVER_TAKEN_BACK = {"kept": True}  # for a field that `become` leaves alone
T = TypeVar("T")

# An action or a card that may be chosen: its name, and what it is chosen for. That is blank for an action,
# PLAYED for a card from the hand, and otherwise the name of the action, card or trigger that asks.
Pick = tuple[str, str]
PLAYED = "play"
SOME_CARD = "?"  # as a pick's name, a card that nobody saw

OnDraw = Callable[[int, str, Sequence[str], str], None]  # who gets it, the pile's name, its cards, the card


class Due(NamedTuple):
    """A trigger that waits to run, or a chore of the game's own that must wait its turn among them."""

    trigger: int  # its place among the ruleset's triggers
    seat: int
    given: tuple[Any, ...] = ()
    chore: str = ""  # if this is set, `trigger` means nothing


def chore(name: str, seat: int = NOBODY, *given: Any) -> Due:
    return Due(-1, seat, given, name)


@dataclass(slots=True)
class Tally:
    """What happened in one round. The metrics are computed from these alone. A game may add counts."""

    turns: dict[int, int] = field(default_factory=dict)  # seat: index into Figures.activities
    cards: list[str] = field(default_factory=list)
    milestone: bool = False
    leader: int = NOBODY
    options: int = 0  # kinds of action that were open, summed over so many turns
    turns_with_options: int = 0
    standings: Sequence[tuple[Number, ...]] = ()  # by seat, as the round ended
    # The rest is kept only in a game that `is_charted`.
    values: Mapping[tuple[str, int], Number] | None = None  # by track and seat, as the round ended
    offered: tuple[Pick, ...] = ()  # once for each decision at which it was open
    maybe_offered: tuple[Pick, ...] = ()
    taken: tuple[Pick, ...] = ()  # besides `cards`

    def count_options(self, options: int) -> None:
        self.options += options
        self.turns_with_options += 1

    @property
    def cards_played(self) -> int:
        return len(self.cards)

    def copy(self) -> Self:
        twin = shallow(self)
        twin.turns, twin.cards = self.turns.copy(), self.cards.copy()
        return twin


@dataclass(slots=True, kw_only=True)
class State:
    """A game in progress. It is mutable for speed. Fields hold lists, dicts, sets or immutable values."""

    names: list[str] = field(default_factory=list)
    out: list[bool] = field(default_factory=list)
    skips: list[int] = field(default_factory=list)  # by seat, the turns that are to be missed
    round: int = 0
    seat: int = NOBODY  # whose turn it is
    reached: int = NOBODY  # the last place in this round's order whose turn has begun
    order: tuple[int, ...] = ()  # all the seats, as they take their turns in this round
    next_order: tuple[int, ...] = ()
    last_seat: int = NOBODY  # whose turn was the latest in this round
    extra: tuple[int, ...] = ()  # seats that are owed a turn before the order goes on
    due: tuple[Due, ...] = ()
    round_closed: bool = False
    over: bool = False
    outcome: str = ""  # WON, DRAWN or LOST; blank during the game, and if its result is unsure
    winners: tuple[int, ...] = ()  # or those who tied
    winner: int = NOBODY  # if there is exactly one
    won_by: str = ""
    stated: frozenset[int] = frozenset()  # seats whose score a row has given
    late_round: int | None = None
    first_fall: int | None = None
    ledger: dict[tuple[str, int], int] = field(default_factory=dict)  # (what, seat): how much
    tally: Tally = field(default_factory=Tally)
    past: list[Tally] = field(default_factory=list)  # from round 0, the set-up
    # While players choose at once, the state as their rule began, which is all that they may go by.
    as_begun: "State | None" = field(default=None, repr=False, metadata=NEVER_TAKEN_BACK)
    # There is no story while bots play, which is why they are fast.
    story: Story | None = field(default=None, metadata=NEVER_TAKEN_BACK)
    # The rows of a bots' game, if it is kept step by step.
    written: list[Row] | None = field(default=None, metadata=NEVER_TAKEN_BACK)
    # Whether the tallies keep all that the charts need. A copy doesn't, so looking ahead stays fast.
    is_charted: bool = field(default=False, repr=False, metadata=NEVER_TAKEN_BACK)
    # It hears of each card that a bot is about to get by chance. A copy tells nobody.
    on_draw: OnDraw | None = field(default=None, repr=False, metadata=NEVER_TAKEN_BACK)

    def copy(self) -> Self:
        """Return a deep copy. A game that overrides this, naming its own fields, is several times quicker."""
        twin = self.copy_common()
        for name in _field_names(type(self))[len(_field_names(State)) :]:
            setattr(twin, name, _duplicate(getattr(self, name)))
        return twin

    def copy_common(self) -> Self:
        """Return a copy that still shares the values of the game's own fields."""
        twin = shallow(self)
        twin.names, twin.out = self.names.copy(), self.out.copy()
        twin.skips, twin.ledger = self.skips.copy(), self.ledger.copy()
        twin.tally, twin.past = self.tally.copy(), self.past.copy()  # a finished round never changes
        twin.written, twin.is_charted, twin.on_draw, twin.as_begun = None, False, None, None
        return twin

    def become(self, earlier: Self) -> None:
        """Take back all that has happened since a copy was made. That copy is used up."""
        for slot in fields(self):
            if not slot.metadata:
                setattr(self, slot.name, getattr(earlier, slot.name))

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

    def seats_from(self, first: int) -> tuple[int, ...]:
        """Return all the seats, going round the table from this one."""
        return (*range(first, len(self.names)), *range(first))

    @property
    def rounds(self) -> list[Tally]:
        return [*self.past, self.tally][1:]

    @property
    def told(self) -> Story:
        """The story, for code that runs only on recorded rows."""
        assert self.story is not None
        return self.story

    def owner(self, seat: int) -> str:
        """Return the word that stands before a track's name: "Ada's", or "the" for the table."""
        return "the" if seat == NOBODY else f"{self.names[seat]}'s"

    def spend_turn_on(self, activity: int) -> None:
        """Count the turn under this activity, unless something more eventful was done in it."""
        if activity > self.tally.turns.get(self.seat, activity):
            self.tally.turns[self.seat] = activity

    def credit(self, what: str, seat: int, amount: int = 1) -> None:
        self.ledger[what, seat] = self.ledger.get((what, seat), 0) + amount

    def win(self, seat: int, how: str) -> None:
        self.finish(WON, [seat], how)

    def finish(self, outcome: str, seats: Iterable[int] = (), how: str = "") -> None:
        seats = tuple(seats)
        if self.story and not (
            self.over and outcome == self.outcome and (outcome != WON or seats == self.winners)
        ):
            winners = listing(self.names[seat] for seat in seats)
            wins = f"{winners} {'wins' if len(seats) == 1 else 'win'} by {how}."
            words = {WON: wins, DRAWN: "The game ends in a draw.", LOST: "Everybody has lost."}
            self.story.say(words.get(outcome, "The game ends."), "win" if outcome == WON else "", *seats[:1])
        self.over, self.outcome, self.winners, self.won_by = True, outcome, seats, how
        self.winner = seats[0] if outcome == WON and len(seats) == 1 else NOBODY

    def reopen(self) -> None:
        """Take back the result, because the table's own numbers say that the game goes on."""
        self.over, self.outcome, self.winners, self.winner, self.won_by = False, "", (), NOBODY, ""


S = TypeVar("S", bound=State)
_field_names: Callable[[Any], tuple[str, ...]] = cache(lambda kind: tuple(slot.name for slot in fields(kind)))


def shallow(original: T) -> T:
    twin: T = _copier(type(original))(original)
    return twin


def _write_copier(kind: type) -> Callable[[Any], Any]:
    """Compile a copier of straight assignments, which is five times as quick as a loop over the names."""
    lines = [f"twin.{name} = original.{name}" for name in _field_names(kind)]
    made: dict[str, Any] = {"new": object.__new__, "kind": kind}
    exec("\n ".join(["def copy(original):", "twin = new(kind)", *lines, "return twin"]), made)
    return made["copy"]  # type: ignore[no-any-return]


_copier: Callable[[Any], Callable[[Any], Any]] = cache(_write_copier)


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
