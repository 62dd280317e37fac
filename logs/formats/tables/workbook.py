"""Workbooks. This reads and writes .xlsx itself."""

import io
import re
import tempfile
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.utils import range_boundaries

from logs.disk import disk_errors
from logs.formats.tables import old_excel, open_document
from logs.formats.tables.table import Table
from logs.formats.tables.tabs import Span, Tab, tables_of, text_of
from schema.limits import MAX_COLUMNS, MAX_EXPORT_BYTES, MAX_FILE_BYTES
from schema.problems import Refused

# XML can't hold control characters, so Excel writes them as _x0007_.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-F]{4}_)")
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+[0-9]+:[A-Z]+[0-9]+)"')
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]+[0-9]+)"(?![^>]*t="str")[^>]*><f(?:[^>]*/>|[^>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_EXCEL_ROW_LIMIT = 1_048_576
_OWN_MARK = b"Playtrace"


def read_workbook(data: bytes, name: str, title: str) -> list[Table]:
    """Of any of the three kinds."""
    try:
        tabs = old_excel.tabs_in(data) if data.startswith(old_excel.MARK) else _tabs_in_archive(data)
    except Refused:
        raise
    except Exception as error:  # a damaged workbook makes its reader raise almost anything
        raise Refused(
            "This is not a workbook that can be read, or it has a password. Save it again as .xlsx or as CSV."
        ) from error
    return tables_of(tabs, name, title)


def _tabs_in_archive(data: bytes) -> list[Tab]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        limit = MAX_EXPORT_BYTES if archive.comment == _OWN_MARK else MAX_FILE_BYTES
        if sum(part.file_size for part in archive.infolist()) > limit:
            raise Refused(
                f"Unpacked, the workbook is larger than {limit // 2**20} MB. "
                "Split it, or save each tab as CSV."
            )
        if open_document.CONTENT in archive.namelist():
            return open_document.tabs_in(archive.read(open_document.CONTENT))
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions that don't matter here
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        return [_read_tab(sheet) for sheet in book.worksheets]


def _read_tab(sheet: Any) -> Tab:
    tab = Tab(sheet.title, is_hidden=sheet.sheet_state != "visible")
    if tab.is_hidden:
        return tab
    sheet.reset_dimensions()  # the stated size is often wrong
    for values in islice(sheet.iter_rows(values_only=True), _EXCEL_ROW_LIMIT):
        if (beyond := values[MAX_COLUMNS:]).count(None) == len(beyond):
            values = values[:MAX_COLUMNS]  # formatting alone makes a row wide
        tab.table.append([_text(value) for value in values])
    with sheet._get_source() as source:  # the quick reader tells neither of merges nor of formulas
        xml = source.read()
    for span in _MERGED.findall(xml):
        left, top, right, bottom = range_boundaries(span.decode())
        if left and top and right and bottom:
            tab.merged.append(Span(top - 1, left - 1, bottom, right))
    tab.uncalculated = [cell.decode() for cell in _UNCALCULATED.findall(xml)]
    return tab


def _text(value: object) -> str:
    text = text_of(value).replace("_x000D_\n", "\n").replace("\r\n", "\n")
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
