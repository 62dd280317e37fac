"""Text from bytes, whatever saved them."""

import codecs

from logs.formats.tables.code_pages import likely_code_page
from schema.problems import Refused

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes, named: str | None = None) -> tuple[str, str | None]:
    """The text, and the code page if it had to be guessed."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    start = data[:2000]
    if encoding == "utf-8" and start.count(0) > len(start) / 4:
        encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    guess = None
    try:
        text = data.decode(named or encoding).removeprefix("\ufeff")
    except LookupError:
        raise Refused(f"There is no encoding called {named}. Name one such as cp1250.") from None
    except UnicodeError:
        if named:
            raise Refused(f"The file is not in {named}. Name another encoding.") from None
        if encoding != "utf-8":
            raise Refused("The file is cut off or mixes encodings. Save it again as CSV UTF-8.") from None
        text = data.decode(guess := likely_code_page(data), errors="replace")
    text = text.rstrip("\0\x1a")
    if "\0" in text:
        raise Refused("This is not a text file. Save it as CSV, TSV or an Excel workbook (.xlsx).")
    return text.replace("\r\n", "\n").replace("\r", "\n"), guess
