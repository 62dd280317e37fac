"""A table of text, and where its header is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from engine.words import fold
from schema.limits import MAX_COLUMNS, MAX_ROWS
from schema.problems import Refused

HEADER_WITHIN = 50
MOST_NAMED = 10
_SYNONYMS = {
    "rounds": "round",
    "turn": "round",
    "rnd": "round",
    "round#": "round",
    "roundno": "round",
    "roundno.": "round",
    "name": "player",
    "playername": "player",
    "who": "player",
    "notes": "note",
    "comment": "note",
    "comments": "note",
}
# A spreadsheet would run these as formulas. An apostrophe in front keeps them text.
_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")


@dataclass
class Table:
    name: str  # the file, and the tab if it has several
    title: str
    rows: list[list[str]] = field(default_factory=list)  # every row, so that the first is row 1
    decimal_mark: str = "."  # the usual one for this kind of file
    notices: list[str] = field(default_factory=list)
    is_a_tab: bool = False  # one of several
    is_own: bool = False  # an export, as Playtrace wrote it
    delimiter: str = ""  # of a text file
    widths: dict[int, int] = field(default_factory=dict)  # of its rows that end in blank cells, by number

    def append(self, cells: list[str]) -> None:
        if self.delimiter and any(cells) and not cells[-1]:
            self.widths[len(self.rows) + 1] = len(cells)
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise Refused(
                f"Row {len(self.rows) + 1} has more than {MAX_COLUMNS} columns. "
                "Remove those that aren't needed."
            )
        if cells and len(self.rows) >= MAX_ROWS + HEADER_WITHIN:
            raise Refused(f"A session has {MAX_ROWS:,} rows at most. Split the sheet.")
        if len(self.rows) < MAX_ROWS + HEADER_WITHIN:
            self.rows.append(cells)


@lru_cache(maxsize=4096)
def column_key(heading: str) -> str:
    key = fold(heading).replace("-", "").rstrip(":")
    return _SYNONYMS.get(key, key)


def header_score(cells: list[str]) -> int:
    if len(cells) < 2:
        return 0
    keys = {column_key(cell) for cell in cells[:MAX_COLUMNS] if 0 < len(cell) < 100}
    if len(keys) < 2:
        return 0
    return len(keys & {"round", "player"}) + (2 if "action" in keys else 0)


def find_header(rows: list[list[str]]) -> int:
    """Return the row that looks most like a header, or failing that the first with several cells."""
    start = rows[:HEADER_WITHIN]
    marks = [(header_score(cells), min(2, sum(map(bool, cells)))) for cells in start]
    return marks.index(max(marks)) if marks else 0


def first_few(places: Sequence[str]) -> str:
    """List the first few places for a notice, and count the rest."""
    named, more = ", ".join(places[:MOST_NAMED]), len(places) - MOST_NAMED
    return f"{named} and {more:,} more" if more > 0 else named


def guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text
