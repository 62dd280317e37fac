"""One description of a workbook, saved as each of the three kinds."""

import datetime as dt
import io
import zipfile
from collections.abc import Sequence
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

import openpyxl
import xlwt


class Formula(NamedTuple):
    """One that was never calculated."""

    text: str


class Tab(NamedTuple):
    title: str
    rows: Sequence[Sequence[object]]
    merged: Sequence[tuple[int, int, int, int]] = ()  # the first row and column, and the last, from 0
    is_hidden: bool = False


def as_xlsx(*tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for tab in tabs:
        sheet = book.create_sheet(tab.title)
        sheet.sheet_state = "hidden" if tab.is_hidden else "visible"
        for row in tab.rows:
            sheet.append([f"={cell.text}" if isinstance(cell, Formula) else cell for cell in row])
        for top, left, bottom, right in tab.merged:
            sheet.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.save(data := io.BytesIO())
    return data.getvalue()


def as_xls(*tabs):
    book = xlwt.Workbook()
    for tab in tabs:
        sheet = book.add_sheet(tab.title, cell_overwrite_ok=True)
        sheet.visibility = int(tab.is_hidden)
        for top, left, bottom, right in tab.merged:
            sheet.merge(top, bottom, left, right)
        for row, cells in enumerate(tab.rows):
            for column, cell in enumerate(cells):
                if cell is not None:
                    sheet.write(row, column, *_xls_cell(cell))
    book.save(data := io.BytesIO())
    return data.getvalue()


def _xls_cell(cell):
    match cell:
        case Formula(text):
            return (xlwt.Formula(text),)
        case dt.date():
            return cell, xlwt.easyxf(num_format_str="D/M/YY")
        case dt.timedelta():
            return cell / dt.timedelta(days=1), xlwt.easyxf(num_format_str="[h]:mm")
    return (cell,)


def as_ods(*tabs):
    spaces = " ".join(
        f'xmlns:{part}="urn:oasis:names:tc:opendocument:xmlns:{part}:1.0"'
        for part in ("office", "table", "text", "style")
    )
    content = (
        f"<office:document-content {spaces}><office:automatic-styles>"
        '<style:style style:name="hidden"><style:table-properties table:display="false"/></style:style>'
        "</office:automatic-styles><office:body><office:spreadsheet>"
        f"{''.join(map(_ods_tab, tabs))}</office:spreadsheet></office:body></office:document-content>"
    )
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", content)
    return data.getvalue()


def _ods_tab(tab):
    """Padded to the sheet's edges, as LibreOffice does."""
    spanning = 'table:number-rows-spanned="{}" table:number-columns-spanned="{}"'
    spans = {
        (top, left): spanning.format(bottom - top + 1, right - left + 1)
        for top, left, bottom, right in tab.merged
    }
    padding = '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
    parts = [f'<table:table table:name={quoteattr(tab.title)} table:style-name="{"hidden" * tab.is_hidden}">']
    for row, cells in enumerate(tab.rows):
        written = (_ods_cell(cell, spans.get((row, column), "")) for column, cell in enumerate(cells))
        parts += ["<table:table-row>", *written, padding]
    parts += ['<table:table-row table:number-rows-repeated="1048000">', padding, "</table:table>"]
    return "".join(parts)


def _ods_cell(cell, span):
    value, text = "", ""
    match cell:
        case Formula():
            value = f'table:formula="of:={cell.text}"'
        case dt.date():
            value = f'office:value-type="date" office:date-value="{cell}"'
        case dt.timedelta():
            length = f"PT{cell.seconds // 3600:02}H{cell.seconds // 60 % 60:02}M00S"
            value = f'office:value-type="time" office:time-value="{length}"'
        case int() | float():
            value = f'office:value-type="float" office:value="{cell}"'
        case str():
            value = 'office:value-type="string"'
            text = f"<text:p>{escape(cell)}</text:p>"
    return f"<table:table-cell {span} {value}>{text}</table:table-cell>"


WRITERS = {"xlsx": as_xlsx, "ods": as_ods, "xls": as_xls}
