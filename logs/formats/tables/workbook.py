"""Writes .xlsx workbooks."""

import io
import re
import tempfile
import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell import Cell, WriteOnlyCell

from logs.disk import disk_errors
from logs.formats.tables.workbook_reading import OWN_MARK

# XML can't hold control characters, so Excel writes them as _x0007_.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-F]{4}_)")


def write_workbook(rows: Iterable[Sequence[object]]) -> bytes:
    book, data = openpyxl.Workbook(write_only=True), io.BytesIO()
    tab = book.create_sheet("Session")
    tab.freeze_panes = "A2"
    with disk_errors(Path(tempfile.gettempdir())):  # openpyxl writes there first
        for row in rows:
            tab.append([_cell(tab, value) for value in row])
        book.save(data)
    with zipfile.ZipFile(data, "a") as archive:
        archive.comment = OWN_MARK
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
