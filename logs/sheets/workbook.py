"""Excel workbooks, with a tab for each session."""

import datetime as dt
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from typing import Any

import openpyxl

from logs.sheets.numbers import unmistakable
from logs.sheets.table import Table
from schema.limits import MAX_COLUMNS, MAX_FILE_BYTES
from schema.problems import Refused

# XML can't hold control characters, so Excel writes them as _x0007_.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-F]{4}_)")
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")
_EXCEL_CELL_LIMIT, _EXCEL_ROW_LIMIT = 32_767, 1_048_576


def read_workbook(data: bytes, name: str, title: str) -> list[Table]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
                raise Refused(
                    f"Unpacked, the workbook is larger than {MAX_FILE_BYTES // 2**20} MB. "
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
    return (
        _ESCAPED.sub(lambda match: chr(int(match[1], 16)), unmistakable(value)).replace("\r\n", "\n").strip()
    )


def write_workbook(rows: Iterable[Sequence[object]]) -> bytes:
    book = openpyxl.Workbook()
    tab = book.worksheets[0]
    tab.title, tab.freeze_panes = "Session", "A2"
    for row_number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, int | float):
                tab.cell(row_number, column, value)
            elif value:
                if len(text := str(value)) > _EXCEL_CELL_LIMIT:
                    raise Refused("The ruleset is too long for an Excel cell. Export as CSV or JSON.")
                cell = tab.cell(
                    row_number, column, _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
                )
                cell.data_type, cell.quotePrefix = "s", text[0] in "=+-@"  # never a formula
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
