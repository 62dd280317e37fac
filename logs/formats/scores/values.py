"""Cells as people write them: numbers, rounds, ranks, results, dates and times."""

import math
import re
from collections.abc import Callable
from functools import lru_cache

from engine.contract.state import DRAWN, LOST, WON
from engine.words import to_number
from logs.formats.dates import dates_in
from logs.formats.scores.played import UNFINISHED
from logs.formats.scores.vocabulary import is_only, listed, plain, says, words_of
from logs.formats.sheets.draft import round_in
from schema.limits import MAX_NUMBER
from schema.row import Number

AHEAD_OF = ">"  # between names, in their finishing order
_MINUSES = str.maketrans({"−": "-", "–": "-", "—": "-", "×": "*", "½": ".5", "\u00a0": " "})
_AMOUNT = r"[0-9]+(?:[.,][0-9]+)*"
_SUM = re.compile(rf"=?[+-]?{_AMOUNT}(?:[-+*]{_AMOUNT})+")
_WITH_WORDS = re.compile(
    rf"[$€£]?\s*([+-]?[$€£]?{_AMOUNT})\s*(?:[$€£%*!]+|[^\W\d_]{{1,12}}\.?)?\s*(\([^()]*\))?"
)
_NO_AMOUNT = re.compile("[0-9](st|nd|rd|th|[ap]m|k)$")  # a place, a time of day or thousands
_NAME_AND_SCORE = re.compile(r"(.*[^\W\d_]\.?)[\s:=(]*(-?[0-9]+(?:\.[0-9]+)?)\)?")
_ORDINAL = re.compile(r"(?:=|t-?|#)?([0-9]{1,4})(?:st|nd|rd|th|e|er|re|eme|o|a|\.|°)?(?: ?(?:place|=))?")
_ROUND = re.compile(
    r"([^\W\d_]{0,12})[\s.#:_-]*([0-9]{1,6})(?:st|nd|rd|th|e|er|re|\.0*|\))?(?![0-9/-]|\.[0-9])\s*(.*)"
)
_CLOCK = re.compile(r"(?P<first>[0-9]{1,3}):(?P<second>[0-5][0-9])(?P<third>:[0-5][0-9](?:\.[0-9]+)?)?")
_HOURS = re.compile(r"([0-9]{1,3}(?:\.[0-9]+)?) ?(?:h[a-z]*|std)\.? ?(?:([0-9]{1,2}) ?(?:m[a-z]*)?)?")
_MINUTES = re.compile(r"([0-9]{1,5}(?:\.[0-9]+)?) ?(?:m[a-z]*\.?|')?")
_DAY_IN_FIGURES = re.compile(r"[0-3]?[0-9](?:/[0-3]?[0-9]|\.[01]?[0-9]\.)")
_SEPARATOR = re.compile(r"\s*(?:[,;/&+|>\n]|\s(?:and|und|et|y|vs\.?|v)\s)\s*")
_ORDINAL_WORDS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_WORDED = {
    word: number
    for words in (
        _ORDINAL_WORDS,
        "one two three four five six seven eight nine ten",
        "i ii iii iv v vi vii viii ix x",
    )
    for number, word in enumerate(words.split(), 1)
}


def is_blank(text: str) -> bool:
    return not text or (len(text) < 5 and text.lower() in listed("blank"))


def number_in(
    text: str, read: Callable[[str], Number | None] = to_number, *, subtracts: bool = False
) -> Number | None:
    """Read a number, also from `12+7+3`, `(9)` and `5 VP`.

    A lone `21-15` is a match's score, unless it `subtracts`.
    """
    if text.isascii() and text.isdigit() and len(text) < 10:
        return int(text)
    if len(text) > 200 or not any(map(str.isdigit, text)):
        return None
    if (number := read(text := text.translate(_MINUSES))) is not None:
        return number
    if text[0] + text[-1] == "()" and (number := read(text[1:-1])) is not None:
        return -abs(number)
    joined = text.replace(" ", "")
    if _SUM.fullmatch(joined) and (subtracts or "+" in joined[1:] or "*" in joined):
        return _worked_out(joined, read)
    match = _WITH_WORDS.fullmatch(text)
    return read(re.sub("[$€£]", "", match[1])) if match and not _NO_AMOUNT.search(text.lower()) else None


def _worked_out(text: str, read: Callable[[str], Number | None]) -> Number | None:
    terms = [[read(factor) for factor in term.split("*")] for term in re.findall(r"[+-]?[^-+=]+", text)]
    if any(None in term for term in terms):
        return None
    total = tidy(sum(math.prod(float(factor or 0) for factor in term) for term in terms))
    return total if abs(total) <= MAX_NUMBER else None


def tidy(value: float) -> Number:
    """Round a number so that 0.1 + 0.2 is 0.3, and 3.0 is 3."""
    return int(rounded) if math.isfinite(rounded := round(value, 9)) and rounded == int(rounded) else rounded


def pair_in(text: str) -> list[Number]:
    """Read the scores of a match, such as `21-15` or `3:1`."""
    parts = [to_number(part) for part in re.split(r"(?<=[0-9])\s*(?:[-:–/]|to)\s*", text)]
    return [part for part in parts if part is not None] if None not in parts and len(parts) > 1 else []


def scores_in(text: str) -> list[Number]:
    """Read a pair of scores, or a list such as `10, 14, 3`."""
    listed_scores = [to_number(part) for part in re.split(r"[\s,;|]+", text.strip("[] "))]
    return pair_in(text) if None in listed_scores else [score for score in listed_scores if score is not None]


def names_with_scores(entries: list[str], *, glued: bool = False) -> list[tuple[str, Number]]:
    """Read `Kit: 10`, `Lou (14)` or, if `glued`, `Kit10`.

    The list is empty unless all have a score, and Player 2 has none.
    """
    found = (_NAME_AND_SCORE.fullmatch(entry) for entry in entries)
    matches = [match for match in found if match and (glued or match.end(1) < match.start(2))]
    if len(matches) < len(entries) or any(is_only(match[1], "player", "team") for match in matches):
        return []
    pairs = (match.groups() for match in matches)
    return [(name, tidy(float(score))) for name, score in pairs if len(score) < 10]


@lru_cache(maxsize=4096)
def round_label(text: str) -> int | None:
    """Read a round's number from `3`, `Hand 3`, `3rd`, `third` or `5 (late)`, but not `3 of a kind`."""
    if (number := round_in(text)) is not None:
        return number
    match = _ROUND.fullmatch(plain(text[:60]))
    if match and (len(match[1]) < 2 or is_only(match[1], "round", "game", "match", "number", "date")):
        word, digits, rest = match.groups()
        is_a_phrase = not word and rest[:1].isalpha() and len(rest.split()) > 2
        return None if rest[:1].isdigit() or is_a_phrase else int(digits)
    words = [word for word in words_of(text) if word not in listed("round")]
    return _WORDED.get(words[0]) if len(words) == 1 else None


def rank_in(text: str) -> Number | None:
    if match := _ORDINAL.fullmatch(plain(text)):
        return int(match[1])
    return to_number(text) or _WORDED.get(plain(text))


def place_in(text: str) -> Number | None:
    """Read a place from `1st`, `Second place` or `Runner-up`, but from no plain number."""
    words = plain(text).removesuffix("place").strip(" _")
    if words_of(words) == ("runner", "up"):
        return 2
    is_an_ordinal = words in _ORDINAL_WORDS.split() or (words[:1].isdigit() and words[-2:].isalpha())
    return rank_in(words) if is_an_ordinal else None


@lru_cache(maxsize=4096)
def verdict_in(text: str) -> str:
    """Read a verdict, also from a first word, as in `Lost in round 5`, or a second, as in `we won`."""
    whole, words = plain(text).removesuffix(".0"), words_of(text)
    telling = [word for word in words[:2] if len(word) > 2 and word not in listed("only_alone")]
    if len(words) > 1 and words[0] in listed("nobody") and words[1] in listed("won"):
        return LOST
    for word in (whole, *telling):
        for verdict in (WON, LOST, DRAWN, UNFINISHED):
            if word in listed(verdict):
                return verdict
    return ""


def names_in(text: str) -> list[str]:
    names = (name.strip("'\" ") for name in _SEPARATOR.split(text.strip("[]")))
    return [name for name in names if not is_blank(name)]


def people_in(text: str) -> list[str]:
    """Return the names in a cell of winners or losers.

    Of all the ways to write a blank, only X is also a name, as in noughts.
    """
    if is_blank(text):
        return [text] if text == "X" else []
    return [n for n in names_in(text) if not verdict_in(n) and not is_only(n, "everybody", "nobody")]


def minutes_in(text: str) -> int | None:
    """Read minutes from `75`, `75 min`, `1:15`, `1h15` or `1.25 hours`. One such as 45:00 has seconds."""
    words = plain(text).replace(",", ".").lstrip("~≈ ")
    if match := _CLOCK.fullmatch(words):
        first, second = int(match["first"]), int(match["second"])
        has_no_hours = first >= 10 and match["third"] in (None, ":00")
        return round(first + second / 60) if has_no_hours else 60 * first + second
    if match := _HOURS.fullmatch(words):
        hours, minutes = match.groups()
        return round(60 * float(hours)) + int(minutes or 0)
    match = _MINUTES.fullmatch(words)
    return round(float(match[1])) if match else None


def looks_like_a_day(text: str) -> bool:
    """Tell whether a text is a date without its year: `25/6`, `25.6.` or `June 25`."""
    words = words_of(text)
    is_named = len(words) in (2, 3) and sum(map(str.isdigit, words)) == 1 and says(text, "months")
    return is_named or bool(_DAY_IN_FIGURES.fullmatch(text))


def looks_like_a_date(text: str) -> bool:
    return len(text) > 5 and text[-1:].isalnum() and bool(dates_in(text))


def is_a_day(heading: str) -> bool:
    return looks_like_a_date(heading) or looks_like_a_day(heading)
