"""What every kind of workbook has: tabs, some hidden, with merged cells and formulas."""

import datetime as dt
from dataclasses import dataclass, field, replace

from engine.words import listing, quote
from logs.formats.tables.numbers import unmistakable
from logs.formats.tables.table import Table, merge_cells

MOST_NAMED = 10


@dataclass
class Tab:
    title: str
    is_hidden: bool = False
    table: Table = field(default_factory=lambda: Table("", ""))
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)
    uncalculated: list[str] = field(default_factory=list)  # cells whose formula has no saved value


def text_of(value: object) -> str:
    if isinstance(value, dt.datetime):
        return value.date().isoformat()
    if isinstance(value, dt.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return "" if value is None else unmistakable(value)


def tables_of(tabs: list[Tab], name: str, title: str) -> list[Table]:
    shown, tables = [tab for tab in tabs if not tab.is_hidden], []
    for tab in shown:
        merge_cells(tab.table.rows, tab.merged)
        if cells := tab.uncalculated:
            named = [*cells[:MOST_NAMED], *[f"{len(cells) - MOST_NAMED:,} more"] * (len(cells) > MOST_NAMED)]
            tab.table.notices.append(
                f"The formulas in {listing(named)} have no saved value, and are read as blank. "
                "Open the file in a spreadsheet and save it again."
            )
        is_alone = len(shown) == 1
        own_name, own_title = (name, title) if is_alone else (f"{name}, tab '{tab.title}'", tab.title)
        tables.append(replace(tab.table, name=own_name, title=own_title, is_a_tab=not is_alone))
    if tables and (hidden := [quote(tab.title) for tab in tabs if tab.is_hidden]):
        tables[0].notices.append(f"Skipped {listing(hidden[:MOST_NAMED])}, which the workbook hides.")
    return tables
