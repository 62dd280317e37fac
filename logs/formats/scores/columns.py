"""A block's columns, and what can be seen in their cells."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

from engine.words import fold, listing, quote
from logs.formats.questions import Answers
from logs.formats.scores import values
from logs.formats.scores.blocks import Block
from logs.formats.scores.roles import Role, role_in, role_in_words
from logs.formats.scores.vocabulary import is_a_first_name, is_only, says
from logs.formats.sheets.draft import cell_at
from logs.formats.tables.numbers import Numbers
from logs.formats.tables.table import MOST_NAMED, column_key
from schema.row import Number

SAMPLE = 400  # cells, which are enough to judge a column by
MOST = 0.7


@dataclass(eq=False)
class Column:
    at: int
    heading: str
    label: str  # which names it and no other: its heading, or else its number
    by_row: list[str]  # without the rows that set up or sum up
    numbers: Numbers
    role: Role = Role.DETAIL
    owner: str = ""  # a player's name, the label of a column of names, or a team
    what: str = ""  # its heading without the owner
    is_said: bool = False  # the person gave its role
    is_a_guess: bool = False  # it is taken for the score, though nothing calls it so
    _read: dict[str, Number | None] = field(default_factory=dict)

    def propose(self, role: Role, owner: str = "", what: str = "") -> None:
        if not self.is_said:
            self.role, self.owner, self.what = role, owner, what

    @property
    def use(self) -> str:
        return role_in_words(self.role, self.owner)

    @property
    def name(self) -> str:
        return " ".join((self.what or self.heading or f"column {self.at + 1}").split())

    def number(self, text: str) -> Number | None:
        if text not in self._read:
            self._read[text] = values.number_in(text, self.numbers.read)
        return self._read[text]

    @cached_property
    def cells(self) -> list[str]:
        return [cell for cell in self.by_row if cell]

    @cached_property
    def filled_down(self) -> list[str]:
        above = ""
        return [above := cell or above for cell in self.by_row]

    @cached_property
    def amounts(self) -> list[Number]:
        """The numbers in the column's first rows, with 0 for a blank."""
        return [self.number(cell) or 0 for cell in self.by_row[:SAMPLE]]

    def share(self, test: Callable[[str], object]) -> float:
        sample = self.cells[:: 1 + len(self.cells) // SAMPLE]
        return sum(bool(test(cell)) for cell in sample) / len(sample) if sample else 0

    def is_mostly(self, test: Callable[[str], object]) -> bool:
        return self.share(test) > MOST

    @cached_property
    def share_of_numbers(self) -> float:
        said = self.share(lambda cell: not values.is_blank(cell))
        return self.share(lambda cell: self.number(cell) is not None) / said if said else 0

    @property
    def is_numeric(self) -> bool:
        return self.share_of_numbers >= 0.5

    @property
    def is_text(self) -> bool:
        return bool(self.cells) and not self.is_numeric

    @property
    def is_usually_filled(self) -> bool:
        return len(self.cells) > len(self.by_row) / 2

    @cached_property
    def variety(self) -> int:
        return len(set(self.cells))

    @cached_property
    def counts(self) -> bool:
        """Whether the column runs 1, 2, 3, perhaps with repeats and fresh starts."""
        labels = [label for cell in self.cells if (label := values.round_label(cell)) is not None]
        if not labels or len(labels) < 0.6 * len(self.cells) or labels[0] > 1 or max(labels) <= 1:
            return False
        steps = [after - before for before, after in pairwise(labels) if after > 1]
        return sum(step in (0, 1) for step in steps) >= 0.75 * len(steps)


def columns_of(block: Block, decimal_mark: str) -> list[Column]:
    rows = [cells for _, cells in block.rows if cells]
    round_at = next((at for at, text in enumerate(block.headings) if column_key(text) == Role.ROUND), None)
    played = [cells for cells in rows if cell_at(cells, round_at) != "0" and not _is_no_play(cells)] or rows
    columns = []
    uses = Counter(map(fold, block.headings))
    for at in range(max([len(block.headings), *map(len, rows)])):
        heading = cell_at(block.headings, at)
        label = heading if heading and uses[fold(heading)] == 1 else f"column {at + 1}"
        by_row = [cell_at(cells, at) for cells in played]
        numbers = Numbers(filter(None, by_row), decimal_mark)
        columns.append(Column(at, heading, label, by_row, numbers))
    return columns


def columns_called(name: str, columns: list[Column]) -> list[Column]:
    """Return the columns with this heading, or else the one with this number from 1."""
    by_heading = [column for column in columns if column.heading and fold(column.heading) == fold(name)]
    return by_heading or [c for c in columns if fold(name).removeprefix("column") == str(c.at + 1)]


def take_roles(columns: list[Column], roles: Iterable[tuple[str, str]]) -> None:
    """Give columns the roles that the person has said, which no proposal then changes."""
    for name, said in roles:
        role, owner = role_in(said)
        for column in columns_called(name, columns):
            column.role, column.owner, column.is_said = role, owner, True
            what = column.heading.replace(owner, "").strip(" _:-") if owner else ""
            column.what = what if role is not Role.SCORE or says(what, "score", "running") else ""


def _is_no_play(cells: list[str]) -> bool:
    label = next(filter(None, cells), "")
    return len(label) < 20 and is_only(label, "total", "aggregate", "team") and not is_a_first_name(label)


def having(columns: Iterable[Column], *roles: Role) -> list[Column]:
    return [column for column in columns if column.role in roles]


def filled(columns: Iterable[Column], *roles: Role) -> list[Column]:
    return [column for column in having(columns, *roles) if column.cells]


def first_filled(columns: Iterable[Column]) -> Column | None:
    return next((column for column in columns if column.cells and column.role is not Role.IGNORE), None)


def recast(columns: Iterable[Column], role: Role) -> None:
    for column in columns:
        column.propose(role)


def named(columns: Sequence[Column]) -> str:
    return listing(quote(column.heading or column.label) for column in columns[:MOST_NAMED])


def saying(columns: Iterable[Column], role: Role | None = None) -> Answers:
    """Return answers that give the columns that role, or else confirm the ones that they have."""
    return Answers(roles=tuple((column.label, str(role or column.use)) for column in columns))


class Where(Enum):
    """Where a sheet has its players."""

    IN_A_COLUMN = auto()  # one to a row
    IN_SEVERAL = auto()  # such as White and Black
    IN_A_LIST = auto()  # all in one cell
    A_COLUMN_EACH = auto()
    NOWHERE = auto()


def name_columns(columns: list[Column]) -> list[Column]:
    """Return the columns that name players. Where none lists them, the winners and the losers are they."""
    winners, losers = having(columns, Role.WINNER), having(columns, Role.LOSER)
    both = winners + losers if winners and losers else []
    return having(columns, Role.PLAYER, Role.OPPONENT) or having(columns, Role.PLAYERS)[:1] or both


def where_players_are(columns: list[Column]) -> Where:
    names, has_owners = name_columns(columns), any(column.owner for column in columns)
    if not names:
        return Where.A_COLUMN_EACH if has_owners else Where.NOWHERE
    if len(names) > 1 or has_owners or names[0].role is Role.OPPONENT:
        return Where.IN_SEVERAL
    return Where.IN_A_LIST if names[0].role is Role.PLAYERS else Where.IN_A_COLUMN


def amounts_by_row(columns: Sequence[Column]) -> Iterator[tuple[Number, ...]]:
    return zip(*(column.amounts for column in columns), strict=True)


def is_the_sum(total: Column, parts: Sequence[Column]) -> bool:
    """Tell whether a column is the sum of others. People slip when they add up, so most rows will do."""
    sums = [values.tidy(sum(row)) for row in amounts_by_row(parts)]
    fits = [stated == summed for stated, summed in zip(total.amounts, sums, strict=False) if stated]
    return len(parts) > 1 and sum(fits) > MOST * len(fits)


def are_zero_sum(columns: Sequence[Column]) -> bool:
    """Tell whether what one player wins the others pay, as in Skat, Tarot and mahjong."""
    rows = [row for row in amounts_by_row(columns) if any(row)]
    return len(rows) > 1 and sum(not values.tidy(sum(row)) for row in rows) > MOST * len(rows)
