"""The opening of a file as tables, as text, or as an export of ours or of an app."""

import codecs
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from logs.disk import is_database
from logs.formats.scores import apps
from logs.formats.scores.played import Scores
from logs.formats.session_files import format_of, parse_json, parse_session
from logs.formats.tables.delimited import OWN_SHEET, read_delimited
from logs.formats.tables.encoding import decode
from logs.formats.tables.table import Table
from logs.formats.tables.workbook_reading import read_workbook
from logs.formats.text_kinds import Written, is_written
from schema.limits import MAX_EXPORT_BYTES, MAX_FILE_BYTES
from schema.problems import Refused
from schema.session import SessionFile

# How the JSON and CSV exports begin. A workbook has a limit of its own, once unpacked.
_OWN_EXPORT = re.compile(rb'\{\s*"playtrace_format"|PK\x03\x04|' + OWN_SHEET.pattern)
_APP_EXPORT = re.compile(rb'(\xef\xbb\xbf)?\s*(\{\s*"|<\?xml|<plays)')
MAX_APP_BYTES = 3 * MAX_FILE_BYTES  # an app writes some kilobytes for a play, and its export can't be split
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# A browser puts a sentence of its own above the XML that it shows.
_GEEK_PLAYS = re.compile(rb"(^|>)\s*<plays?[\s>]", re.MULTILINE)


class IsABackup(Refused):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name} is a backup. Restore it with 'playtrace restore', or on Files under Backup."
        )


def _limit_for(data: bytes) -> int:
    if _OWN_EXPORT.match(data):
        return MAX_EXPORT_BYTES
    return MAX_APP_BYTES if _APP_EXPORT.match(data) else MAX_FILE_BYTES


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
            return data + file.read(_limit_for(data) + 1 - len(data))
    except OSError as error:
        raise Refused(f"{path} can't be read: {error.strerror}. Check the path.") from None


class AppExport(NamedTuple):
    """An app's export, which can be read once it is known whether the lowest score wins."""

    read: Callable[[bool | None], Scores]


Opened = SessionFile | list[Table] | AppExport | Written


def title_of(file_name: str) -> str:
    return Path(file_name).stem.encode(errors="replace").decode()


@contextmanager
def placed_in(name: str) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        raise refused.within(name) from None


def open_data(data: bytes, name: str, encoding: str | None = None) -> Opened:
    """Open a file's bytes. The content decides what kind of file it is, since names often lie."""
    if is_database(data):
        raise IsABackup(name)
    title = title_of(name)
    with placed_in(name):
        if len(data) > (limit := _limit_for(data)):
            raise Refused(f"The file is larger than {limit // 2**20} MB. Split it into smaller files.")
        if name.lower().endswith(".toml"):
            raise Refused("This is a ruleset. Add it on Rules under File, or with 'playtrace rules --save'.")
        if data.startswith(_WORKBOOKS):
            return read_workbook(data, name, title)
        return _open_text(data, name, title, encoding)


def may_be_in_a_code_page(data: bytes) -> bool:
    """Tell whether the data is a text that is neither UTF-8 nor marked as UTF-16."""
    if data.startswith((*_WORKBOOKS, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return False
    try:
        data.decode()
    except UnicodeDecodeError:
        return True
    return False


def _open_text(data: bytes, name: str, title: str, encoding: str | None) -> Opened:
    start = data[:2000].replace(b"\0", b"").lstrip(b" \t\r\n\xef\xbb\xbf\xfe\xff")  # in any encoding
    suffix = Path(name).suffix.lower()
    if re.match(rb'(\[\s*)?\{\s*"', start) or suffix in (".json", ".bgsplay"):
        return _open_json(decode(data, encoding)[0], name, title)
    if _GEEK_PLAYS.search(start):
        return AppExport(partial(apps.read_geek, decode(data, encoding)[0], name, title))
    if re.match(rb"<" if suffix in (".xml", ".html") else rb"(?i)<\?xml|<!doctype|<html", start):
        raise Refused("This XML or HTML holds none of BoardGameGeek's plays. Save the table as CSV or .xlsx.")
    if not OWN_SHEET.match(data):
        text, code_page = decode(data, encoding)
        if is_written(text, is_named_a_sheet=suffix in (".csv", ".tsv")):
            return Written(text, title, code_page)
    return [read_delimited(data, name, title, encoding)]


def _open_json(text: str, name: str, title: str) -> Opened:
    document = parse_json(text)
    if isinstance(document, dict) and apps.is_bg_stats(document):
        return AppExport(partial(apps.read_bg_stats, document, name, title))
    version = format_of(document)
    del document  # it may be large, and is parsed again with its types
    return parse_session(text, version)
