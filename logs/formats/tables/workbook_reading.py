"""The reader of .xlsx, .xls and .ods workbooks."""

import datetime as dt
import io
import zipfile

import python_calamine as calamine

from engine.words import quote
from logs.formats.tables.numbers import unmistakable
from logs.formats.tables.table import HEADER_WITHIN, Table, first_few
from logs.formats.tables.workbook_xml import Span, cell_name, open_document_spans, uncalculated_cells
from schema.limits import MAX_COLUMNS, MAX_EXPORT_BYTES, MAX_FILE_BYTES, MAX_ROWS
from schema.problems import Refused

OWN_MARK = b"Playtrace"  # the comment of an archive that Playtrace wrote
_TOO_LARGE = (
    f"A tab has {MAX_ROWS:,} rows and {MAX_COLUMNS} columns at most. Clear the cells beyond, or split it."
)


def read_workbook(data: bytes, name: str, title: str) -> list[Table]:
    try:
        tabs, hidden, uncalculated = _contents(data)
    except Refused:
        raise
    except Exception as error:  # a damaged workbook makes its readers raise almost anything
        if "limit exceeded" in str(error):
            raise Refused(_TOO_LARGE) from error
        raise Refused(
            "This is not a workbook that can be read, or it has a password. Save it again as .xlsx or as CSV."
        ) from error
    for tab in tabs:
        tab.is_a_tab = len(tabs) > 1
        tab.name, tab.title = (f"{name}, tab '{tab.title}'", tab.title) if tab.is_a_tab else (name, title)
    if tabs and uncalculated:
        tabs[0].notices.append(
            f"Some formulas have no saved value, and are read as blank: {first_few(uncalculated)}. "
            "Open the file in a spreadsheet and save it again."
        )
    if tabs and hidden:
        tabs[0].notices.append(f"Skipped {first_few([*map(quote, hidden)])}, which the workbook hides.")
    return tabs


def _contents(data: bytes) -> tuple[list[Table], list[str], list[str]]:
    """Return the tabs that show, the titles of hidden ones, and the cells whose formula has no value."""
    uncalculated: list[str] = []
    spans: dict[str, list[Span]] | None = None
    if is_an_archive := data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_its_size(archive)
            uncalculated, spans = uncalculated_cells(archive), open_document_spans(archive)
    book, tabs, hidden = calamine.load_workbook(io.BytesIO(data)), [], []
    for about in book.sheets_metadata:
        if about.visible != calamine.SheetVisibleEnum.Visible:
            hidden.append(about.name)
        elif about.typ == calamine.SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=spans is None)
            rows = _values_of(sheet)
            if not is_an_archive:  # in an .xls, only a formula leaves text that is empty
                uncalculated += [
                    cell_name(row, column)
                    for row, values in enumerate(rows)
                    for column, value in enumerate(values)
                    if value == ""
                ]
            merged = sheet.merged_cell_ranges if spans is None else spans.get(about.name, [])
            tabs.append(_table_of(about.name, rows, merged))
    return tabs, hidden, uncalculated


def _check_its_size(archive: zipfile.ZipFile) -> None:
    limit = MAX_EXPORT_BYTES if archive.comment == OWN_MARK else MAX_FILE_BYTES
    if sum(part.file_size for part in archive.infolist()) > limit:
        raise Refused(
            f"Unpacked, the workbook is larger than {limit // 2**20} MB. Split it, or save each tab as CSV."
        )


def _values_of(sheet: calamine.CalamineSheet) -> list[list[object]]:
    last_row, last_column = sheet.end or (0, 0)
    if last_row >= MAX_ROWS + HEADER_WITHIN or last_column >= MAX_COLUMNS:
        raise Refused(_TOO_LARGE)
    return [[*row] for row in sheet.to_python(False, preserve_errors=True, empty_as_none=True)]


def _table_of(title: str, rows: list[list[object]], merged: list[Span]) -> Table:
    table = Table("", title)
    for values in rows:
        table.append([*map(_text_of, values)])
    while table.rows and not table.rows[-1]:
        table.rows.pop()
    for span in merged:
        _fill(table.rows, span)
    return table


def _text_of(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            return value.replace("\r\n", "\n").strip()
        case calamine.CellError():
            return value.value
        case dt.datetime():
            return value.date().isoformat()
        case dt.timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
        case float() if value.is_integer() and abs(value) < 1e15:
            return str(int(value))
    return unmistakable(value)


def _fill(rows: list[list[str]], span: Span) -> None:
    """Fill a merged range with its first cell's text. A title, with its rows to itself, stays one cell."""
    (top, left), (bottom, right) = span
    if top >= len(rows) or left >= len(rows[top]) or not (text := rows[top][left]):
        return
    filled, end = [cells for cells in rows[top : bottom + 1] if cells], min(right + 1, MAX_COLUMNS)
    if len(filled) == 1 and sum(map(bool, filled[0])) == 1:
        return
    for cells in filled:
        cells += [""] * (end - len(cells))
        cells[left:end] = [text] * (end - left)
