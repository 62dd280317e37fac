"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import islice

from logs.sheets.encoding import decode
from logs.sheets.numbers import unmistakable
from logs.sheets.table import HEADER_WITHIN, Table, guard, header_score, unguard
from schema.limits import MAX_FILE_BYTES
from schema.problems import Refusal, Refused

_SEP_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t]*\n', re.IGNORECASE)

csv.field_size_limit(MAX_FILE_BYTES)


def read_delimited(data: bytes, name: str, title: str) -> Table:
    text, guessed = decode(data)
    declared = _SEP_LINE.match(text)
    delimiter = (
        declared[1] if declared else max(",;\t|", key=lambda candidate: _fit(text[:20_000], candidate))
    )
    if declared:
        text = text[declared.end() - 1 :]  # it still counts as a row
    table = Table(name, title, decimal_mark="," if delimiter == ";" else ".")
    if guessed:
        table.notices.append(
            f"The file is not UTF-8, and was read as {guessed}. If a name looks wrong, save it as CSV UTF-8."
        )
    # A quote that is never closed would swallow the rows after it, and this last one too.
    end = "\ufffe"
    guarded = "'" in text
    last: list[str] = []
    for cells in csv.reader(io.StringIO(f"{text}\n{end}"), delimiter=delimiter, skipinitialspace=True):
        last = cells
        if cells != [end]:
            table.append([*map(unguard, map(str.strip, cells))] if guarded else [*map(str.strip, cells)])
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


def _fit(start: str, delimiter: str) -> tuple[int, int]:
    rows = list(
        islice(csv.reader(io.StringIO(start), delimiter=delimiter, skipinitialspace=True), HEADER_WITHIN)
    )
    return max(map(header_score, rows), default=0), sum(map(len, rows))


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [
            guard(cell) if isinstance(cell, str) else unmistakable(cell) if isinstance(cell, float) else cell
            for cell in row
        ]
        for row in rows
    )
    # Without the mark, Excel takes UTF-8 for a Windows code page.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")
