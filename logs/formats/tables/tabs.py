"""What every kind of workbook has: tabs, some hidden, with merged cells and formulas."""

import datetime as dt
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from openpyxl.utils import get_column_letter

from engine.words import quote
from logs.formats.tables.numbers import unmistakable
from logs.formats.tables.table import Table, first_few
from schema.limits import MAX_COLUMNS


class Span(NamedTuple):
    """Its first row and column, from 0, and those past its last."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Tab:
    title: str
    is_hidden: bool = False
    table: Table = field(default_factory=lambda: Table("", ""))
    merged: list[Span] = field(default_factory=list)
    uncalculated: list[str] = field(default_factory=list)  # cells whose formula has no saved value


def cell_name(row: int, column: int) -> str:
    return f"{get_column_letter(column + 1)}{row + 1}"


def text_of(value: object) -> str:
    if isinstance(value, dt.datetime):
        return value.date().isoformat()
    if isinstance(value, dt.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return "" if value is None else unmistakable(value)


def tables_of(tabs: list[Tab], name: str, title: str) -> list[Table]:
    shown = [tab for tab in tabs if not tab.is_hidden]
    for tab in shown:
        _complete(tab)
    if len(shown) == 1:
        tables = [replace(shown[0].table, name=name, title=title)]
    else:
        tables = [
            replace(tab.table, name=f"{name}, tab '{tab.title}'", title=tab.title, is_a_tab=True)
            for tab in shown
        ]
    if tables and (hidden := [quote(tab.title) for tab in tabs if tab.is_hidden]):
        tables[0].notices.append(f"Skipped {first_few(hidden)}, which the workbook hides.")
    return tables


def _complete(tab: Tab) -> None:
    rows = tab.table.rows
    while rows and not rows[-1]:  # formatting alone makes a tab long
        rows.pop()
    for span in tab.merged:
        _fill(rows, span)
    if tab.uncalculated:
        tab.table.notices.append(
            f"Formulas on {quote(tab.title)} have no saved value, and are read as blank: "
            f"{first_few(tab.uncalculated)}. Open the file in a spreadsheet and save it again."
        )


def _fill(rows: list[list[str]], span: Span) -> None:
    """With its first cell's text. A title, which has its rows to itself, stays one cell."""
    filled = [cells for cells in rows[span.top : span.bottom] if cells]
    if span.top >= len(rows) or span.left >= len(rows[span.top]):
        return
    text, right = rows[span.top][span.left], min(span.right, MAX_COLUMNS)
    if len(filled) == 1 and sum(map(bool, filled[0])) == 1:
        return
    for cells in filled if text else ():
        cells += [""] * (right - len(cells))
        cells[span.left : right] = [text] * (right - span.left)
