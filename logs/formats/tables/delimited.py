"""CSV and TSV."""

import codecs
import csv
import io
import re
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from engine.words import to_number
from logs.formats.tables.encoding import READ_AS_WESTERN, decode
from logs.formats.tables.numbers import unmistakable
from logs.formats.tables.table import HEADER_WITHIN, Table, guard, header_score, unguard
from schema.limits import MAX_EXPORT_BYTES
from schema.problems import Refusal, Refused

OWN_SHEET = re.compile(rb"(\xef\xbb\xbf)?round,player,action,[^\n]*\r\n,,rules,")  # as an export begins
_SEP_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t]*\n', re.IGNORECASE)

# A text file can't hold a NUL, and its line ends are mended. So both are written as Excel does.
_NEEDS_ESCAPE = re.compile(r"[\0\r]|_(?=x00(?:00|0D|5F)_)")
_ESCAPED = re.compile(r"_x(00(?:00|0D|5F))_")
_SWALLOWED = (
    "A quotation mark opens here and closes further down, so that the rows between are lost in one cell. "
    'Remove the marks, or write each as "" inside quotes.'
)

csv.field_size_limit(MAX_EXPORT_BYTES)


def read_delimited(data: bytes, name: str, title: str, encoding: str | None = None) -> Table:
    text, assumed = decode(data, encoding)
    declared = _SEP_LINE.match(text)
    delimiter = (
        declared[1] if declared else max(",;\t|", key=lambda candidate: _fit(text[:20_000], candidate))
    )
    if declared:
        text = text[declared.end() - 1 :]  # it still counts as a row
    table = Table(name, title, decimal_mark="," if delimiter == ";" else ".", delimiter=delimiter)
    table.is_own = bool(OWN_SHEET.match(data))
    if assumed:
        table.notices.append(READ_AS_WESTERN)
    # A quote that is never closed would swallow the rows after it, and this last one too.
    end = "\ufffe"
    guarded = "'" in text or "_x00" in text
    last: list[str] = []
    for cells in csv.reader(io.StringIO(f"{text}\n{end}"), delimiter=delimiter, skipinitialspace=True):
        last = cells
        if cells != [end]:
            table.append([_as_typed(cell.strip()) for cell in cells] if guarded else [*map(str.strip, cells)])
    if last != [end]:
        raise Refused(
            Refusal(
                row=len(table.rows),
                message=(
                    "A quotation mark opens here and is never closed. "
                    'Close it, or write it as "" inside quotes.'
                ),
            )
        )
    return table


def _as_typed(cell: str) -> str:
    return unguard(_ESCAPED.sub(lambda match: chr(int(match[1], 16)), cell))


def _fit(start: str, delimiter: str) -> tuple[int, int, int]:
    """Score a delimiter by a known header, and then by how many rows are as wide as the first split one."""
    rows = list(
        islice(csv.reader(io.StringIO(start), delimiter=delimiter, skipinitialspace=True), HEADER_WITHIN)
    )
    widths = [len(cells) for cells in rows if len(cells) > 1]
    alike = max(map(widths.count, widths[:3]), default=0)
    return max(map(header_score, rows), default=0), len(widths) + alike, sum(map(len, rows))


def swallowed_rows(
    table: Table, width: int, action_at: int | None = None, actions: Container[str] = ()
) -> list[Refusal]:
    """Refuse the cells in which two stray quotation marks have swallowed all the rows between them."""

    def is_a_row(cells: list[str], host: list[str], column: int) -> bool:
        if action_at is None:
            has_numbers = any(to_number(cell) is not None for cell in cells[:3] + cells[-1:])
            return not table.is_own and len(cells) >= max(2, width - 1) and has_numbers
        # A note may say anything. Where a program wrote the quotes, it must fit the columns exactly.
        fits = len(cells) in (width, column + 1) or (action_at > 0 and not table.is_own)
        has_an_action = action_at < len(cells) and cells[action_at].lower() in actions
        return fits and has_an_action and _could_be_a_round(cells[0]) == _could_be_a_round(host[0])

    def swallows(host: list[str], column: int) -> bool:
        lines = (line.split(table.delimiter) for line in host[column].split("\n")[1:])
        return any(is_a_row([*map(str.strip, cells)], host, column) for cells in lines)

    if not table.delimiter:
        return []
    return [
        Refusal(row=line, message=_SWALLOWED)
        for line, cells in enumerate(table.rows, 1)
        if any("\n" in cell and swallows(cells, column) for column, cell in enumerate(cells))
    ]


def _could_be_a_round(cell: str) -> bool:
    return not cell or any(map(str.isdigit, cell))


def write_csv(rows: Iterable[Sequence[Any]]) -> bytes:
    data = csv_lines(rows)
    return mark_for(data.isascii()) + data


def csv_lines(rows: Iterable[Sequence[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_written, row) for row in rows)
    return text.getvalue().encode()


def mark_for(all_ascii: bool) -> bytes:
    """Return the byte order mark, if needed. Without it, Excel takes UTF-8 for a Windows code page."""
    return b"" if all_ascii else codecs.BOM_UTF8


@lru_cache(maxsize=4096, typed=True)  # a table repeats its names on every row
def _written(cell: object) -> object:
    if isinstance(cell, str):
        return _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", guard(cell))
    return unmistakable(cell) if isinstance(cell, float) else cell
