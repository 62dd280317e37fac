"""OpenDocument spreadsheets. The libraries for them tell of neither merged cells nor formulas."""

import datetime as dt
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from logs.formats.tables.tabs import Span, Tab, cell_name, text_of
from schema.limits import MAX_COLUMNS, MAX_ROWS, MAX_TEXT

CONTENT = "content.xml"
_TABLE, _OFFICE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("table", "office", "text", "style")
)
_DURATION = re.compile(r"PT([0-9]+)H([0-9]+)M([0-9.]+)S")


def tabs_in(content: bytes) -> list[Tab]:
    document = fromstring(content)
    hidden = {
        style.get(f"{_STYLE}name")
        for style in document.iter(f"{_STYLE}style")
        if any(part.get(f"{_TABLE}display") == "false" for part in style)
    }
    return [
        _read_tab(table, is_hidden=table.get(f"{_TABLE}style-name", "") in hidden)
        for table in document.iter(f"{_TABLE}table")
    ]


def _read_tab(table: Element, *, is_hidden: bool) -> Tab:
    tab = Tab(table.get(f"{_TABLE}name", ""), is_hidden)
    top = 0
    for row in () if is_hidden else table.iter(f"{_TABLE}table-row"):
        times = _times(row, "number-rows-repeated")
        # A tab ends with a million empty rows, written as one. So they count only before a filled one.
        if cells := _cells_of(row, top, tab):
            for _ in range(min(top - len(tab.table.rows), 2 * MAX_ROWS)):
                tab.table.append([])
            for _ in range(times):
                tab.table.append([*cells])
        top += times
    return tab


def _times(element: Element, attribute: str) -> int:
    return int(element.get(f"{_TABLE}{attribute}", 1))


def _cells_of(row: Element, top: int, tab: Tab) -> list[str]:
    cells: list[str] = []
    for cell in row:
        text, left = _text_of(cell), len(cells)
        rows, columns = _times(cell, "number-rows-spanned"), _times(cell, "number-columns-spanned")
        if rows * columns > 1:
            tab.merged.append(Span(top, left, top + rows, left + columns))
        if cell.get(f"{_TABLE}formula") and not text and cell.find(f"{_TEXT}p") is None:
            tab.uncalculated.append(cell_name(top, left))
        cells += [text] * min(_times(cell, "number-columns-repeated"), max(1, MAX_COLUMNS + 1 - left))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _text_of(cell: Element) -> str:
    if value := cell.get(f"{_OFFICE}value"):
        return text_of(float(value))
    if date := cell.get(f"{_OFFICE}date-value"):
        return date[:10]
    if time := _DURATION.fullmatch(cell.get(f"{_OFFICE}time-value", "")):
        hours, minutes, seconds = map(float, time.groups())
        return text_of(dt.timedelta(hours=hours, minutes=minutes, seconds=seconds))
    if truth := cell.get(f"{_OFFICE}boolean-value"):
        return truth.capitalize()
    return "\n".join("".join(_pieces(paragraph)) for paragraph in cell.findall(f"{_TEXT}p")).strip()


def _pieces(element: Element) -> Iterator[str]:
    spaces = min(MAX_TEXT, int(element.get(f"{_TEXT}c", 1)))
    yield {f"{_TEXT}s": " " * spaces, f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}.get(element.tag, "")
    yield element.text or ""
    for child in element:
        yield from _pieces(child)
        yield child.tail or ""
