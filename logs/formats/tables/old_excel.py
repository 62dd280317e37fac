"""Excel's workbooks from before 2007."""

import io
from typing import Any

from logs.formats.tables.tabs import Tab, text_of

MARK = b"\xd0\xcf\x11\xe0"


def tabs_in(data: bytes) -> list[Tab]:
    import xlrd  # few files need it

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )

    def value_of(cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            when = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return when.time() if cell.value < 1 else when
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[cell.value]
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value

    tabs = []
    for sheet in book.sheets():
        tabs.append(tab := Tab(sheet.name, is_hidden=bool(sheet.visibility)))
        tab.merged = [(top, left, bottom, right) for top, bottom, left, right in sheet.merged_cells]
        for cells in () if tab.is_hidden else sheet.get_rows():
            tab.table.append([text_of(value_of(cell)).replace("\r\n", "\n").strip() for cell in cells])
    return tabs
