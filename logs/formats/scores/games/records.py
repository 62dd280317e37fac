"""Rows in one form, wherever their players were: who, which numbers, and what else the row says."""

from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from logs.formats.scores.roles import Role
from logs.formats.scores.vocabulary import Side, person
from schema.row import Number

PLAYED_AS = "Played as"  # the heading of a deck or a faction, which is written under its player's name


class Kind(Enum):
    PLAY = auto()
    TOTAL = auto()
    ASIDE = auto()  # such as an average, the par or the ranks


class Text(NamedTuple):
    heading: str
    text: str
    role: Role

    def __str__(self) -> str:
        return f"{self.heading}: {self.text}" if self.heading else self.text


@dataclass(slots=True, eq=False)
class Part:
    """What a row says of one player."""

    name: str
    numbers: dict[str, Number] = field(default_factory=dict)
    texts: list[Text] = field(default_factory=list)
    team: str = ""
    verdict: str = ""
    rank: Number | None = None
    side: Side = ()  # by which a winner column may name them

    @property
    def has_a_result(self) -> bool:
        return bool(self.verdict or self.rank)


@dataclass(slots=True, eq=False)
class Record:
    line: int
    stated: dict[str, str]  # above its header
    kind: Kind = Kind.PLAY
    label: str = ""  # of its round
    parts: list[Part] = field(default_factory=list)
    fields: dict[Role, str] = field(default_factory=dict)  # of its game
    texts: list[Text] = field(default_factory=list)
    follows_a_break: bool = False  # a blank row or a header
    round: int = 0
    is_by_result: bool = False  # its players stand in the order in which they finished
    is_one_players: bool = False  # in a sheet with a row for each

    @property
    def is_play(self) -> bool:
        return self.kind is Kind.PLAY

    @property
    def has_numbers(self) -> bool:
        return any(part.numbers for part in self.parts)

    @property
    def name(self) -> str:
        """The name of the row's player, which is blank if the row is everybody's."""
        return self.parts[0].name if self.is_one_players else ""

    @property
    def who(self) -> str:
        return person(self.name)


Game = list[Record]


def is_sorted_by_player(records: list[Record]) -> bool:
    """Tell whether the rows are sorted by player, rather than by round."""
    neighbours = [*pairwise(record for record in records if record.is_play and record.is_one_players)]
    by_player = sum(one.who == other.who for one, other in neighbours)
    return by_player > sum(
        other.label in (one.label, "") and one.who != other.who for one, other in neighbours
    )
