"""The ways in which a sheet may hold its players."""

from dataclasses import dataclass, field
from enum import Enum, auto

from logs.formats.scores.columns import Column, Role, having
from logs.formats.scores.vocabulary import is_a_first_name

Key = tuple[str, ...]  # what tells one seat's columns from another's: the 1 of Player 1 and Score 1
OF_A_PLAYER = (Role.NUMBER, Role.ACROSS, Role.DETAIL, Role.RANK, Role.RESULT, Role.TEAM)


class Where(Enum):
    IN_A_COLUMN = auto()  # one to a row
    IN_SEVERAL = auto()  # such as White and Black
    IN_A_LIST = auto()  # all in one cell
    A_COLUMN_EACH = auto()
    NOWHERE = auto()


@dataclass
class Slot:
    """One player's cells in a row."""

    name: str = ""  # if the heading gives it
    names: Column | None = None
    key: Key = ()
    team: str = ""
    columns: list[Column] = field(default_factory=list)

    def own(self, column: Column, what: str = "") -> None:
        column.owner, column.what = self.name or column.heading, what
        if column.role is Role.ACROSS:
            column.role = Role.NUMBER
        self.columns.append(column)


@dataclass
class Arrangement:
    where: Where
    slots: list[Slot] = field(default_factory=list)
    is_clear: bool = True
    unkeyed_scores: list[Column] = field(default_factory=list)  # given to the players in turn
    could_be_either: bool = False  # whether the headings could be taken for players or for tracks

    @property
    def names(self) -> Column | None:
        return self.slots[0].names if self.slots else None

    @property
    def numbers(self) -> list[Column]:
        return [column for slot in self.slots for column in having(slot.columns, Role.NUMBER)]


def are_headed_by_names(columns: list[Column]) -> bool:
    return sum(is_a_first_name(column.heading) for column in having(columns, Role.NUMBER)) > 1
