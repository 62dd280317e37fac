"""What changes a score and calamine doesn't tell: formulas with no value, and an .ods file's merges."""

import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

Span = tuple[tuple[int, int], tuple[int, int]]  # its first and its last (row, column), from 0

_CONTENT = "content.xml"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]+[0-9]+)"(?![^>]*t="str")[^>]*><f(?:[^>]*/>|[^>]*>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


def cell_name(row: int, column: int) -> str:
    letters = chr(ord("A") + column % 26)
    return f"{chr(ord('A') + column // 26 - 1)}{letters}{row + 1}" if column >= 26 else f"{letters}{row + 1}"


def uncalculated_cells(archive: zipfile.ZipFile) -> list[str]:
    if _CONTENT in archive.namelist():
        return [
            cell_name(row, column)
            for _, row, column, cell in _open_document_cells(archive)
            if cell.get(f"{_TABLE}formula")
            and not len(cell)
            and not any("value" in key for key in cell.attrib)
        ]
    tabs = (archive.read(part) for part in archive.namelist() if part.startswith("xl/worksheets/"))
    return [cell.decode() for xml in tabs for cell in _UNCALCULATED.findall(xml)]


def open_document_spans(archive: zipfile.ZipFile) -> dict[str, list[Span]] | None:
    """Return the merged ranges by the title of their tab, or None for another kind of workbook."""
    if _CONTENT not in archive.namelist():
        return None
    spans: dict[str, list[Span]] = {}
    for title, row, column, cell in _open_document_cells(archive):
        rows, columns = _times(cell, "rows-spanned"), _times(cell, "columns-spanned")
        if rows * columns > 1:
            spans.setdefault(title, []).append(((row, column), (row + rows - 1, column + columns - 1)))
    return spans


def _open_document_cells(archive: zipfile.ZipFile) -> Iterator[tuple[str, int, int, Element]]:
    for table in fromstring(archive.read(_CONTENT)).iter(f"{_TABLE}table"):
        top = 0
        for row in table.iter(f"{_TABLE}table-row"):
            left = 0
            for cell in row:
                yield table.get(f"{_TABLE}name", ""), top, left, cell
                left += _times(cell, "columns-repeated")
            top += _times(row, "rows-repeated")


def _times(element: Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))
