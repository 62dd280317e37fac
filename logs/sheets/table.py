"""A table of text, and where its header is."""

import re
from dataclasses import dataclass, field

from engine.words import fold
from schema.limits import MAX_COLUMNS, MAX_ROWS
from schema.problems import Refused

_HEADER_WITHIN = 50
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
    notices: list[str] = field(default_factory=list)

    def append(self, cells: list[str]) -> None:
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise Refused(
                f"Row {len(self.rows) + 1} has more than {MAX_COLUMNS} columns. "
                "Remove those that aren't needed."
            )
        if cells and len(self.rows) >= MAX_ROWS + _HEADER_WITHIN:
            raise Refused(f"A session has {MAX_ROWS:,} rows at most. Split the sheet.")
        if len(self.rows) < MAX_ROWS + _HEADER_WITHIN:
            self.rows.append(cells)


def column_key(heading: str) -> str:
    key = fold(heading).replace("-", "").rstrip(":")
    return _SYNONYMS.get(key, key)


def header_score(cells: list[str]) -> int:
    keys = {column_key(cell) for cell in cells[:MAX_COLUMNS] if 0 < len(cell) < 100}
    return len(keys & {"round", "player"}) + 2 * ("action" in keys) if len(keys) > 1 else 0


def find_header(rows: list[list[str]]) -> int:
    """The row that looks most like one; failing that, the first of the widest."""
    start = rows[:_HEADER_WITHIN]
    return max(
        range(len(start)),
        key=lambda i: (
            header_score(start[i]),
            sum(map(bool, start[i])) if header_score(start[i]) else min(2, sum(map(bool, start[i]))),
            -i,
        ),
        default=0,
    )


def guard(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text
