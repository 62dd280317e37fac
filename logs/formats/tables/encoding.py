"""Text from bytes, whatever saved them."""

import codecs
import re

from schema.problems import Refused

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CODE_PAGES = [
    "cp1252",
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "cp1255",
    "cp1256",
    "cp1257",
    "cp932",
    "gbk",
    "cp949",
    "big5",
]
_ACCENTED_WORD = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][\x40-\xff]{0,40}")


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and the code page if it had to be guessed."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    start = data[:2000]
    if encoding == "utf-8" and start.count(0) > len(start) / 4:
        encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    guess = None
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise Refused("The file is cut off or mixes encodings. Save it again as CSV UTF-8.") from None
        text = data.decode(guess := _code_page(data), errors="replace")
    text = text.rstrip("\0\x1a")
    if "\0" in text:
        raise Refused("This is not a text file. Save it as CSV, TSV or an Excel workbook (.xlsx).")
    return text.replace("\r\n", "\n").replace("\r", "\n"), guess


def _code_page(data: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to import, and most files are UTF-8

    # A sheet is mostly ASCII, which would drown the few words that tell code pages apart.
    words = _ACCENTED_WORD.findall(data[:200_000])[:2000]
    western = not any(
        re.search(rb"[\x80-\xff]{3}|[\x81\x8d\x8f\x90\x9d]|[A-Za-z][\xa3\xa5\xb3\xb9\xbf][a-z]", word)
        for word in words
    )
    best = None if western else from_bytes(b" ".join(words), cp_isolation=_CODE_PAGES).best()
    return best.encoding if best else "cp1252"
