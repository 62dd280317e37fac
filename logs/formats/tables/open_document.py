"""OpenDocument spreadsheets. The libraries for them tell of neither merged cells nor formulas."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring
from openpyxl.utils import get_column_letter

from logs.formats.tables.table import HEADER_WITHIN
from logs.formats.tables.tabs import Tab, text_of
from schema.limits import MAX_COLUMNS, MAX_ROWS, MAX_TEXT

CONTENT = "content.xml"
_TABLE, _OFFICE, _TEXT, _STYLE = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("table", "office", "text", "style")
)


def tabs_in(content: bytes) -> list[Tab]:
    document = fromstring(content)
    hidden = {
        style.get(f"{_STYLE}name")
        for style in document.iter(f"{_STYLE}style")
        if any(part.get(f"{_TABLE}display") == "false" for part in style)
    }
    tabs = []
    for table in document.iter(f"{_TABLE}table"):
        tabs.append(
            tab := Tab(table.get(f"{_TABLE}name", ""), table.get(f"{_TABLE}style-name", "") in hidden)
        )
        for row in () if tab.is_hidden else table.iter(f"{_TABLE}table-row"):
            cells = _cells_of(row, tab)
            # A sheet ends with a million empty rows, written as one.
            for _ in range(
                min(_times(row, "number-rows-repeated"), MAX_ROWS + HEADER_WITHIN + 1 - len(tab.table.rows))
            ):
                tab.table.append([*cells])
    return tabs


def _times(element: Element, attribute: str) -> int:
    return int(element.get(f"{_TABLE}{attribute}", 1))


def _cells_of(row: Element, tab: Tab) -> list[str]:
    cells, top = list[str](), len(tab.table.rows)
    for cell in row:
        text, left = _text_of(cell), len(cells)
        rows, columns = _times(cell, "number-rows-spanned"), _times(cell, "number-columns-spanned")
        if rows * columns > 1:
            tab.merged.append((top, left, top + rows, left + columns))
        if cell.get(f"{_TABLE}formula") and not text and cell.find(f"{_TEXT}p") is None:
            tab.uncalculated.append(f"{get_column_letter(left + 1)}{top + 1}")
        cells += [text] * min(_times(cell, "number-columns-repeated"), max(1, MAX_COLUMNS + 1 - left))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _text_of(cell: Element) -> str:
    if value := cell.get(f"{_OFFICE}value"):
        return text_of(float(value))
    if date := cell.get(f"{_OFFICE}date-value"):
        return date[:10]
    if time := re.fullmatch(r"PT([0-9]+)H([0-9]+)M([0-9]+).*", cell.get(f"{_OFFICE}time-value", "")):
        return ":".join(time.groups())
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
