"""Excel's workbooks from before 2007."""

import datetime as dt
import io
from typing import Any

import xlrd

from logs.formats.tables.tabs import Span, Tab, cell_name, text_of

MARK = b"\xd0\xcf\x11\xe0"
_LONGEST_DURATION = 366  # in days. A date is stored alike, but nobody logs a game of 1900


def tabs_in(data: bytes) -> list[Tab]:
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    return [_read_tab(sheet, book.datemode) for sheet in book.sheets()]


def _read_tab(sheet: Any, date_mode: Any) -> Tab:
    tab = Tab(sheet.name, is_hidden=bool(sheet.visibility))
    if tab.is_hidden:
        return tab
    tab.merged = [Span(top, left, bottom, right) for top, bottom, left, right in sheet.merged_cells]
    for row, cells in enumerate(sheet.get_rows()):
        tab.table.append([text_of(_value_of(cell, date_mode)) for cell in cells])
        # Only a formula leaves text that is empty.
        tab.uncalculated += [
            cell_name(row, column)
            for column, cell in enumerate(cells)
            if cell.ctype == xlrd.XL_CELL_TEXT and not cell.value
        ]
    return tab


def _value_of(cell: Any, date_mode: Any) -> object:
    match cell.ctype:
        case xlrd.XL_CELL_TEXT:
            return cell.value.replace("\r\n", "\n").strip()
        case xlrd.XL_CELL_DATE if cell.value < _LONGEST_DURATION:
            return dt.timedelta(days=cell.value)
        case xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, date_mode)
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
    return cell.value
