"""The writer of .xlsx workbooks."""

import io
import zipfile
from collections.abc import Iterable, Sequence

import xlsxwriter

from logs.formats.tables.workbook_reading import OWN_MARK


def write_workbook(rows: Iterable[Sequence[object]]) -> bytes:
    with xlsxwriter.Workbook(data := io.BytesIO(), {"in_memory": True}) as book:
        tab, never_a_formula = book.add_worksheet("Session"), book.add_format({"quote_prefix": True})
        tab.freeze_panes(1, 0)
        for row, values in enumerate(rows):
            for column, value in enumerate(values):
                # Excel keeps 16 digits, so a longer number travels as text.
                if isinstance(value, int | float) and value == float(f"{value:.16g}"):
                    tab.write_number(row, column, value)
                elif value:
                    text = _as_plain_text(str(value))
                    tab.write_string(row, column, text, never_a_formula if text[0] in "=+-@" else None)
    with zipfile.ZipFile(data, "a") as archive:
        archive.comment = OWN_MARK
    return data.getvalue()


def _as_plain_text(text: str) -> str:
    """Add a space after </r>, or the library would take the text for markup. An import takes it off."""
    return f"{text} " if text.endswith("</r>") else text
