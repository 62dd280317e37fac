"""What some games of one version come to, in the shape that the charts draw."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from engine.contract.state import Pick
from engine.measures.course import Course
from engine.measures.timing import NO_TIMES, TimedTurn, Times, times_of

T = TypeVar("T")

# Whose lines a band holds. For a track of the table, the winners are the games that were won.
WINNERS, OTHERS, EVERYBODY, GAP = "winners", "others", "everybody", "gap"


class Evening(NamedTuple):
    session: str
    title: str
    players: Sequence[str]
    outcome: str | None
    winners: Sequence[int]
    course: Course


class Middle(NamedTuple):
    """The median of some values, and the bounds of the middle eight in ten."""

    low: float
    median: float
    high: float


class Span(NamedTuple):
    """A figure over the finished games that give it."""

    games: int
    least: float
    median: float
    most: float
    total: float


class UseTotal(NamedTuple):
    taken: int
    # These two are of the games in which it is known how often it was on offer.
    offered: int
    taken_of_offered: int


class Wins(NamedTuple):
    games: int
    wins: float  # those who tie share one
    by_learner: Sequence[tuple[int, float]] = ()  # the games and wins of each, where `practised` played


@dataclass
class Overview:
    """The games are all recorded or all simulated. Many are summed up in DuckDB, and one by `overview_of`."""

    source: str
    games: int = 0
    finished: int = 0
    draws: int = 0
    with_a_result: int = 0  # the games of which the draws are a share
    players: int = 0  # at the bots' table
    spans: dict[str, Span] = field(default_factory=dict)  # by figure
    seats: dict[int, list[Wins]] = field(default_factory=dict)  # by the number of players
    together: Wins | None = None  # if the table wins or loses as one
    roles: dict[str, dict[str, Wins]] = field(default_factory=dict)  # by the name of a detail, and its value
    # The rest is of the games whose course is kept, which may be a sample.
    charted: int = 0
    is_a_sample: bool = False
    evenings: list[Evening] = field(default_factory=list)  # none if there are too many to tell apart
    bands: dict[str, dict[int, Middle]] = field(default_factory=dict)  # each by round
    late: dict[int, float] = field(default_factory=dict)  # by round, a share of the games that got there
    stale: dict[int, float] = field(default_factory=dict)
    dragging: list[tuple[int, int, str]] = field(default_factory=list)  # round, step and session
    uses: dict[Pick, UseTotal] = field(default_factory=dict)
    times: Times = NO_TIMES
    times_by_player: dict[str, Times] = field(default_factory=dict)
    times_by_round: dict[int, Times] = field(default_factory=dict)


def overview_of(evening: Evening, source: str) -> Overview:
    """Return the gaps, uses and times of one session."""
    course = evening.course
    return Overview(
        source,
        games=1,
        charted=1,
        evenings=[evening],
        uses={
            (use["name"], use["among"]): UseTotal(
                use["taken"], use["offered"] or 0, use["taken"] if use["offered"] else 0
            )
            for use in course["uses"]
        },
        times=times_of(course["turns"]),
        times_by_player=_times_by(lambda turn: evening.players[turn["seat"]], course["turns"]),
        times_by_round=_times_by(lambda turn: turn["round"], course["turns"]),
    )


def _times_by(key: Callable[[TimedTurn], T], turns: Iterable[TimedTurn]) -> dict[T, Times]:
    groups: defaultdict[T, list[TimedTurn]] = defaultdict(list)
    for turn in turns:
        groups[key(turn)].append(turn)
    return {name: times_of(group) for name, group in groups.items()}
