"""The one reader of dates. A date that could be read two ways is never guessed."""

import datetime as dt
import re
from collections.abc import Iterable
from functools import lru_cache

from engine.words import to_number

_YEAR_FIRST = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})(?![0-9])")
_YEAR_LAST = re.compile(
    r"(?P<one>[0-9]{1,2})(?P<mark>[-/.])(?P<other>[0-9]{1,2})(?P=mark)(?P<year>[0-9]{4}|[0-9]{2})(?![0-9.])"
)
_EIGHT_DIGITS = re.compile(r"((?:19|20)[0-9]{2})([0-9]{2})([0-9]{2})")
_MONTH = re.compile(r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b", re.IGNORECASE)
_EXCEL_DAYS = range(25_000, 60_000)  # 1968 to 2064, counted from the day below
_EXCEL_START = dt.date(1899, 12, 30)


@lru_cache(maxsize=4096)
def dates_in(text: str) -> tuple[dt.date | None, ...]:
    """Return the readings with the day first and with the month first, or none if the text is no date."""
    found: tuple[dt.date | None, ...] = ()
    if match := _YEAR_FIRST.match(text):
        found = (_date(*map(int, match.groups())),) * 2
    elif match := _YEAR_LAST.search(text[:24]):
        one, other, year = int(match["one"]), int(match["other"]), _full_year(int(match["year"]))
        day_first = _date(year, other, one)
        found = day_first, day_first if match["mark"] == "." else _date(year, one, other)
    elif len(text) < 50 and _MONTH.search(text) and len(re.findall("[0-9]+", text)) >= 2:
        found = (_date_in_words(text),) * 2
    return found if any(found) else ()


class Calendar:
    """A reader for a column of dates, which takes its cells in the one order that fits them all."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        both = [found for text in dict.fromkeys(texts) if (found := dates_in(text))]
        self.orders = [order for order in (0, 1) if all(found[order] for found in both)] or [0, 1]

    def readings(self, text: str) -> set[dt.date]:
        """Return the dates that a cell may mean.

        It may also be a bare number: 20260304, or a spreadsheet's count of days.
        """
        if match := _EIGHT_DIGITS.fullmatch(text):
            text = "-".join(match.groups())
        elif (days := to_number(text)) is not None and int(days) in _EXCEL_DAYS:
            return {_EXCEL_START + dt.timedelta(int(days))}
        found = dates_in(text)
        return {date for order in self.orders if found and (date := found[order])}

    def read(self, text: str) -> dt.date | None:
        readings = self.readings(text)
        return readings.pop() if len(readings) == 1 else None


def _full_year(year: int) -> int:
    if year > 99:
        return year
    return year + (2000 if year < 70 else 1900)


def _date(year: int, month: int, day: int) -> dt.date | None:
    try:
        return dt.date(year, month, day) if year > 1000 else None
    except ValueError:
        return None


def _date_in_words(text: str) -> dt.date | None:
    from dateutil import parser  # slow to import, and few sheets name their months

    defaults = dt.datetime(2001, 1, 1), dt.datetime(2002, 2, 2)  # two of them expose a missing part
    try:
        read = {parser.parse(text, default=default, ignoretz=True).date() for default in defaults}
    except (ValueError, ArithmeticError):
        return None
    return read.pop() if len(read) == 1 else None
