"""Cells as people write them: numbers, rounds, ranks, results, dates and times."""

import datetime as dt
import math
import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from engine.state import DRAWN, LOST, WON
from engine.words import to_number
from logs.formats.scores.played import UNFINISHED
from logs.formats.scores.vocabulary import is_only, listed, plain, words_of
from logs.formats.sheets.draft import round_in
from schema.limits import MAX_NUMBER
from schema.row import Number

_MINUSES = str.maketrans({"−": "-", "–": "-", "—": "-", "×": "*", "½": ".5", "\u00a0": " "})
_AMOUNT = r"[0-9]+(?:[.,][0-9]+)*"
_SUM = re.compile(rf"=?[+-]?{_AMOUNT}(?:[-+*]{_AMOUNT})+")
_WITH_WORDS = re.compile(
    rf"[$€£]?\s*([+-]?[$€£]?{_AMOUNT})\s*(?:[$€£%*!]+|[^\W\d_]{{1,12}}\.?)?\s*(\([^()]*\))?"
)
_ORDINAL = re.compile(r"(?:=|t-?|#)?([0-9]{1,4})(?:st|nd|rd|th|e|er|re|eme|o|a|\.|°)?(?: ?(?:place|=))?")
_ROUND = re.compile(
    r"([^\W\d_]{0,12})[\s.#:_-]*([0-9]{1,6})(?:st|nd|rd|th|e|er|re|\.0*|\))?(?![0-9/-]|\.[0-9])\s*(.*)"
)
_YEAR_FIRST = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})(?![0-9])")
_YEAR_LAST = re.compile(r"([0-9]{1,2})([-/.])([0-9]{1,2})\2([0-9]{4}|[0-9]{2})(?![0-9.])")
_MONTH = re.compile(r"\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b", re.IGNORECASE)
_SEPARATOR = re.compile(r"\s*(?:[,;/&+|\n]|\s(?:and|und|et|y|vs\.?|v)\s)\s*")
_EXCEL_DAYS = range(25_000, 60_000)  # 1968 to 2064, counted from the day below
_EXCEL_START = dt.date(1899, 12, 30)


def is_blank(text: str) -> bool:
    return not text or (len(text) < 5 and text.lower() in listed("blank"))


def number_in(
    text: str, read: Callable[[str], Number | None] = to_number, *, subtracts: bool = False
) -> Number | None:
    """Also `12+7+3`, `(9)` and `5 VP`. A lone `21-15` is a match's score, unless it `subtracts`."""
    if text.isascii() and text.isdigit() and len(text) < 10:
        return int(text)
    if len(text) > 200 or not any(map(str.isdigit, text)):
        return None
    if (number := read(text := text.translate(_MINUSES))) is not None:
        return number
    if text[0] + text[-1] == "()" and (number := read(text[1:-1])) is not None:
        return -abs(number)
    if _SUM.fullmatch(joined := text.replace(" ", "")) and (subtracts or "+" in joined[1:] or "*" in joined):
        terms = [[read(part) for part in term.split("*")] for term in re.findall(r"[+-]?[^-+=]+", joined)]
        if all(None not in term for term in terms):
            total = tidy(sum(math.prod(float(part or 0) for part in term) for term in terms))
            return total if abs(total) <= MAX_NUMBER else None
    if (match := _WITH_WORDS.fullmatch(text)) and not re.search("[0-9](st|nd|rd|th|[ap]m|k)$", text.lower()):
        return read(re.sub("[$€£]", "", match[1]))
    return None


def tidy(value: float) -> Number:
    """So that 0.1 + 0.2 is 0.3, and 3.0 is 3."""
    return int(rounded) if math.isfinite(rounded := round(value, 9)) and rounded == int(rounded) else rounded


def pair_in(text: str) -> list[Number]:
    """`21-15` and `3:1`."""
    parts = [to_number(part) for part in re.split(r"(?<=[0-9])\s*(?:[-:–/]|to)\s*", text)]
    return [part for part in parts if part is not None] if None not in parts and parts[1:] else []


@lru_cache(maxsize=4096)
def round_label(text: str) -> int | None:
    """`3`, `Hand 3`, `3rd`, `third` and `5 (late)`."""
    if (number := round_in(text)) is not None:
        return number
    match = _ROUND.fullmatch(plain(text[:60]))
    if match and (len(match[1]) < 2 or is_only(match[1], "round", "game", "match", "number", "date")):
        return int(match[2]) if not match[3][:1].isdigit() else None
    words = [word for word in words_of(text) if word not in listed("round")]
    return _WORDED.get(words[0]) if len(words) == 1 else None


_WORDED = {
    word: number
    for words in (
        "first second third fourth fifth sixth seventh eighth ninth tenth",
        "one two three four five six seven eight nine ten",
        "i ii iii iv v vi vii viii ix x",
    )
    for number, word in enumerate(words.split(), 1)
}


def rank_in(text: str) -> Number | None:
    if match := _ORDINAL.fullmatch(plain(text)):
        return int(match[1])
    return to_number(text) or _WORDED.get(plain(text))


@lru_cache(maxsize=4096)
def verdict_in(text: str) -> str:
    """Also by its first word, as in `Lost in round 5`, or its second, as in `we won`."""
    whole, words = plain(text).removesuffix(".0"), words_of(text)
    telling = [word for word in words[:2] if len(word) > 2 and word.isalpha() and word not in ("non", "sim")]
    if words[1:] and words[0] in listed("nobody") and words[1] in listed("won"):
        return LOST
    for word in (whole, *telling):
        for verdict in (WON, LOST, DRAWN, UNFINISHED):
            if word in listed(verdict):
                return verdict
    return ""


def names_in(text: str) -> list[str]:
    names = (name.strip("'\" ") for name in _SEPARATOR.split(text.strip("[]")))
    return [name for name in names if not is_blank(name)]


def minutes_in(text: str, *, in_hours: bool = False) -> int | None:
    """`75`, `75 min`, `1:15`, `1h15` and `1.25 hours`. A figure such as 45:00 has seconds."""
    words = plain(text).replace(",", ".").lstrip("~≈ ")
    minutes: float | None = None
    if match := re.fullmatch(r"([0-9]{1,3}):([0-5][0-9])(:[0-5][0-9](?:\.[0-9]+)?)?", words):
        is_long = int(match[1]) >= 10 and match[3] in (None, ":00") and not in_hours
        minutes = int(match[1]) + int(match[2]) / 60 if is_long else 60 * int(match[1]) + int(match[2])
    elif match := re.fullmatch(
        r"([0-9]{1,3}(?:\.[0-9]+)?) ?(?:h[a-z]*|std)\.? ?(?:([0-9]{1,2}) ?(?:m[a-z]*)?)?", words
    ):
        minutes = 60 * float(match[1]) + int(match[2] or 0)
    elif match := re.fullmatch(r"([0-9]{1,5}(?:\.[0-9]+)?) ?(m[a-z]*\.?|')?", words):
        minutes = float(match[1]) * (60 if in_hours and not match[2] else 1)
    return None if minutes is None else round(minutes)


def looks_like_a_date(text: str) -> bool:
    return len(text) > 5 and text[-1:].isalnum() and bool(dates_in(text))


@lru_cache(maxsize=4096)
def dates_in(text: str) -> tuple[dt.date | None, ...]:
    """With the day first, and with the month first. Empty if it is no date."""

    def date(year: int, month: int, day: int) -> dt.date | None:
        try:
            return dt.date(year, month, day) if year > 1000 else None
        except ValueError:
            return None

    found: tuple[dt.date | None, ...] = ()
    if match := _YEAR_FIRST.match(text):
        found = (date(*map(int, match.groups())),) * 2
    elif match := _YEAR_LAST.search(text[:24]):
        one, other, year = int(match[1]), int(match[3]), int(match[4])
        year += 0 if year > 99 else 2000 if year < 70 else 1900
        found = date(year, other, one), date(year, *((other, one) if match[2] == "." else (one, other)))
    elif len(text) < 50 and _MONTH.search(text) and len(re.findall("[0-9]+", text)) >= 2:
        from dateutil import parser  # slow to import, and few sheets name their months

        try:  # two defaults expose a missing part
            read = {
                parser.parse(text, default=dt.datetime(year, year % 10, year % 10), ignoretz=True).date()
                for year in (2001, 2002)
            }
            found = (*read,) * 2 if len(read) == 1 else ()
        except (ValueError, OverflowError, ArithmeticError):
            found = ()
    return found if any(found) else ()


class Calendar:
    """Reads a column of dates in the one order that fits them all."""

    def __init__(self, texts: Iterable[str]) -> None:
        both = [found for text in dict.fromkeys(texts) if (found := dates_in(text))]
        self.orders = [order for order in (0, 1) if all(found[order] for found in both)] or [0, 1]

    def read(self, text: str) -> dt.date | None:
        if re.fullmatch(r"(19|20)[0-9]{6}", text):
            text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
        elif (days := to_number(text)) is not None and int(days) in _EXCEL_DAYS:
            return _EXCEL_START + dt.timedelta(int(days))
        found = dates_in(text)
        readings = {found[order] for order in self.orders if found} - {None}
        return readings.pop() if len(readings) == 1 else None
