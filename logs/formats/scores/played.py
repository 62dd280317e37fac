"""Games as a score sheet or an app tells them, before they become sessions."""

import datetime as dt
from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from logs.formats.questions import Answers, Question
from logs.formats.sheets.draft import Draft
from logs.formats.tables.table import first_few
from schema.problems import Refusal
from schema.row import Number
from schema.session import NOT_KNOWN, TURN_ORDER_FACT

TABLE = "Table"  # holds the tracks of a sheet with no players
ME = "Me"  # keeps a diary of opponents
POINTS = "points"
UNKNOWN, UNFINISHED = "finished", "unfinished"  # outcomes, beside won, drawn and lost


class Trouble(Enum):
    """What the reading of one game could not account for."""

    WINNER_NOT_SEATED = auto()
    SEATED_TWICE = auto()
    SCORE_NOT_READ = auto()


@dataclass(slots=True)
class Seat:
    name: str
    line: int | None = None
    team: str = ""
    facts: dict[str, str] = field(default_factory=dict)
    final: dict[str, Number] = field(default_factory=dict)  # as it is stated, apart from any round
    verdict: str = ""  # won, drawn or lost
    rank: Number | None = None
    joins: int = 0  # the first round, of one who came late
    leaves: int = 0  # the last round, of one who went early


@dataclass(slots=True)
class Line:
    """One player's numbers in one round, or only some text."""

    number: int
    round: int
    seat: Seat | None
    tracks: dict[str, Number]
    text: str = ""


class Series(NamedTuple):
    seat: Seat
    numbers: list[Number]  # round by round


@dataclass(slots=True)
class Played:
    game: str = ""  # its name, if the file gives one
    label: str = ""  # its number, or its tab
    line: int | None = None
    date: dt.date | None = None
    unclear_date: str = ""
    minutes: int | None = None
    facts: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    seats: list[Seat] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    lowest_wins: bool = False
    outcome: str = ""
    winners: list[Seat] = field(default_factory=list)
    is_by_scores: bool = False  # nothing else says who won
    archived: bool = False
    source_id: str = ""  # an app's own
    troubles: set[Trouble] = field(default_factory=set)

    @property
    def rounds(self) -> int:
        return max((line.round for line in self.lines if line.tracks), default=0)

    def forget_the_turn_order(self) -> None:
        """Mark the seats as being in no order, so that they count in no seat's figure."""
        if len(self.seats) > 1:
            self.facts[TURN_ORDER_FACT] = NOT_KNOWN

    def series(self, track: str) -> list[Series]:
        numbers: defaultdict[str, list[Number]] = defaultdict(list)
        for line in self.lines:
            if line.seat and track in line.tracks:
                numbers[line.seat.name].append(line.tracks[track])
        return [Series(seat, numbers[seat.name]) for seat in self.seats if seat.name in numbers]

    def finals(self, track: str) -> dict[str, Number]:
        last = {
            line.seat.name: line.tracks[track] for line in self.lines if line.seat and track in line.tracks
        }
        return last | {seat.name: seat.final[track] for seat in self.seats if track in seat.final}


class ColumnRole(NamedTuple):
    label: str  # which names the column in `Answers.roles`
    heading: str
    role: str


@dataclass
class Scores:
    """The games of one table or export, and how they were read."""

    name: str
    title: str
    draft: Draft | None = None
    games: list[Played] = field(default_factory=list)
    tracks: list[str] = field(default_factory=lambda: [POINTS])
    lead: str = POINTS
    answers: Answers = field(default_factory=Answers)  # None where the question doesn't arise
    how: list[str] = field(default_factory=list)  # the parts of the sentence that says so
    notices: list[str] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    is_tally: bool = False  # one game, in the shape that the first release read
    blank: str = ""  # why it holds no game
    question: Question | None = None  # which storing waits for
    doubts: list[Question] = field(default_factory=list)  # all that are open, of which that is the first
    roles: list[ColumnRole] = field(default_factory=list)
    said: set[str] = field(default_factory=set)  # the columns of `Answers.roles` that this table has
    to_remember: dict[str, Any] = field(default_factory=dict)  # for `Answers.remembered`, once it is stored
    _places: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def remark(self, kind: str, place: str) -> None:
        """Note a trouble at one place. Many rows with one trouble make one notice."""
        self._places[kind].append(place)

    def all_notices(self) -> list[str]:
        gathered = [
            f"{kind}: {first_few([*dict.fromkeys(places)])}." for kind, places in self._places.items()
        ]
        return gathered + self.notices + [doubt.as_notice() for doubt in self.doubts]
