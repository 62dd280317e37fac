"""A table on its way to being a session: what has been read from it, and what went wrong."""

import datetime as dt
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from pydantic import ValidationError

from engine.words import fold, quote, to_number
from logs.formats.dates import Calendar
from logs.formats.tables.numbers import Numbers
from logs.formats.tables.table import Table, column_key, find_header
from schema.limits import MAX_NAME, MAX_ROUNDS, MAX_TEXT
from schema.problems import Refusal
from schema.row import Number, Row
from schema.ruleset import Ruleset

IGNORED = "(left out)"
_PAST_THE_LIMIT = {
    "round": f"A session has {MAX_ROUNDS:,} rounds at most. Correct the round.",
    **{
        cell: f"This is longer than {most:,} characters. Shorten it."
        for cell, most in (("player", MAX_NAME), ("action", MAX_NAME), ("note", MAX_TEXT))
    },
}
_ROUND = re.compile(r"(?:round|turn|r)?#?([0-9][0-9.,e+]{0,30})")


class Draft:
    def __init__(self, table: Table, mapping: Mapping[int, str], header: int | None = None) -> None:
        """Find the table's header, unless it is given. `mapping` renames columns, by their index."""
        self.table = table
        self.header_index = find_header(table.rows) if header is None else header
        self.written = table.rows[self.header_index] if table.rows and self.header_index >= 0 else []
        self.headings = [mapping.get(index, heading) for index, heading in enumerate(self.written)]
        self.keys = [column_key(heading) for heading in self.headings]
        self.uses: dict[int, str] = {}  # what was done with each column, in words
        self.rules: Ruleset | None = None
        self.unseated: list[str] = []  # the names in a sheet with no seat rows, as they first appear
        self.rows: list[Row] = []
        self.title, self.goal, self.simulated = table.title, "", False
        self.date: dt.date | None = None
        self.minutes: int | None = None
        self.facts: dict[str, str] = {}
        self.refusals: list[Refusal] = []
        self.notices = list(table.notices)
        self._numbers: dict[int, Numbers] = {}  # by column

    def lines(self) -> Iterator[tuple[int, list[str]]]:
        """Yield the rows below the header with their numbers, less empty ones and repeats of the header."""
        for line, cells in enumerate(self.table.rows[self.header_index + 1 :], self.header_index + 2):
            if cells and cells != self.written and not (cells[0].startswith("#") and len(cells) == 1):
                yield line, cells

    def column(self, key: str) -> int | None:
        """Find a column by its own name first, and then by a synonym."""
        exact = [index for index, heading in enumerate(self.headings) if fold(heading) == key]
        alike = exact or [index for index, other in enumerate(self.keys) if other == key]
        if len(exact) > 1:
            self.refuse(
                self.header_index + 1,
                None,
                f"There are {len(exact)} columns called {quote(self.headings[exact[0]])}. "
                "Remove or rename all but one.",
            )
        return alike[0] if alike else None

    def number(self, column: int, text: str) -> Number | None:
        if column not in self._numbers:
            numbers = self._numbers[column] = Numbers(
                (cell_at(cells, column) for _, cells in self.lines()), self.table.decimal_mark
            )
            self.notices += filter(None, [numbers.doubt])
        return self._numbers[column].read(text)

    def refuse(self, line: int | None, cell: str | None, message: str) -> None:
        if (refusal := Refusal(row=line, cell=cell, message=message)) not in self.refusals[-20:]:
            self.refusals.append(refusal)

    def add(
        self,
        line: int | None,
        round_number: int | None,
        player: str,
        action: str,
        cells: dict[str, str],
        tracks: dict[str, Number],
        note: str,
    ) -> None:
        try:
            self.rows.append(
                Row(
                    round=round_number,
                    player=player or None,
                    action=action,
                    cells=cells,
                    tracks=tracks,
                    note=note,
                    line=line,
                )
            )
        except ValidationError as error:
            for *_, cell in (problem["loc"][:2] for problem in error.errors()):
                self.refuse(line, str(cell), _PAST_THE_LIMIT.get(str(cell), "This is too long. Shorten it."))

    def read_date(self, text: str) -> bool:
        """Take the session's date, unless it is none or could be read two ways."""
        readings = Calendar().readings(text)
        if len(readings) == 1:
            self.date = readings.pop()
            return True
        self.notices.append(
            f"The date {quote(text)} is unclear, so it is kept as a note. Write it as 2026-03-31."
        )
        return False


def cell_at(cells: list[str], index: int | None) -> str:
    return cells[index] if index is not None and index < len(cells) else ""


@lru_cache(maxsize=1024)
def round_in(text: str) -> int | None:
    """Read a round's number from `3`, `3.0` or `Round 3`."""
    match = _ROUND.fullmatch(fold(text))
    number = to_number(match[1]) if match else None
    return number if isinstance(number, int) else None
