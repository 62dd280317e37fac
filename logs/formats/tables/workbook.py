"""Excel workbooks, with a tab for each session."""

import datetime as dt
import io
import re
import tempfile
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell import Cell, WriteOnlyCell

from logs.disk import disk_errors
from logs.formats.tables.numbers import unmistakable
from logs.formats.tables.table import Table
from schema.limits import MAX_COLUMNS, MAX_EXPORT_BYTES, MAX_FILE_BYTES
from schema.problems import Refused

# XML can't hold control characters, so Excel writes them as _x0007_.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-F]{4}_)")
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")
_EXCEL_ROW_LIMIT = 1_048_576
_OWN_MARK = b"Playtrace"


def read_workbook(data: bytes, name: str, title: str) -> list[Table]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            limit = MAX_EXPORT_BYTES if archive.comment == _OWN_MARK else MAX_FILE_BYTES
            if sum(part.file_size for part in archive.infolist()) > limit:
                raise Refused(
                    f"Unpacked, the workbook is larger than {limit // 2**20} MB. "
                    "Split it, or save each tab as CSV."
                )
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that don't matter here
            tabs = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
            several = len(tabs) > 1
            return [
                _read_tab(
                    tab,
                    Table(f"{name}, tab '{tab.title}'" if several else name, tab.title if several else title),
                )
                for tab in tabs
            ]
    except Refused:
        raise
    except Exception as error:  # a damaged workbook makes openpyxl raise almost anything
        raise Refused(
            "This is not an Excel workbook that can be read. Save it again as .xlsx or as CSV."
        ) from error


def _read_tab(tab: Any, table: Table) -> Table:
    tab.reset_dimensions()  # the stated size is often wrong
    for number, values in enumerate(tab.iter_rows(values_only=True)):
        if number >= _EXCEL_ROW_LIMIT:
            break
        if (
            len(values) > MAX_COLUMNS
            and values.count(None) >= len(values) - MAX_COLUMNS
            and not any(values[MAX_COLUMNS:])
        ):
            values = values[:MAX_COLUMNS]  # formatting alone makes a row wide
        table.append([_text(value) for value in values])
    return table


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, dt.datetime):
        return value.date().isoformat()
    text = unmistakable(value).replace("_x000D_\n", "\n").replace("\r\n", "\n")
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text).strip()


def write_workbook(rows: Iterable[Sequence[object]]) -> bytes:
    book, data = openpyxl.Workbook(write_only=True), io.BytesIO()
    tab = book.create_sheet("Session")
    tab.freeze_panes = "A2"
    with disk_errors(Path(tempfile.gettempdir())):  # openpyxl writes there first
        try:
            for row in rows:
                tab.append([_cell(tab, value) for value in row])
            tab.close()
        except OSError:
            _abandon(tab)
            raise
        book.save(data)
    with zipfile.ZipFile(data, "a") as archive:
        archive.comment = _OWN_MARK
    return data.getvalue()


def _cell(tab: Any, value: object) -> Cell | int | float | None:
    # Excel keeps 16 digits, so a longer number travels as text.
    if isinstance(value, int) or (isinstance(value, float) and value == float(f"{value:.16g}")):
        return value
    if not value:
        return None
    cell = WriteOnlyCell(tab, _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text := str(value)))
    cell.data_type = "s"  # never a formula
    if text[0] in "=+-@":
        cell.quotePrefix = True
    return cell


def _abandon(tab: Any) -> None:
    """Left to the collector, a half-written tab would try again and print a traceback."""
    for stream in (tab._rows, tab._writer):
        with suppress(Exception):
            stream.close()
