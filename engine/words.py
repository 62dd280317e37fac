"""Reading the words and numbers that people type, and counting in sentences."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

from schema.limits import MAX_NUMBER
from schema.row import Number

_NUMBER = re.compile(r"[+-]?([0-9]{1,15}(\.[0-9]{0,20})?|\.[0-9]{1,20})([eE][+-]?[0-9]{1,3})?")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# The ending of a plural, and what becomes of it. The first that fits counts.
_SINGULARS = (
    ("ss|us|is|^.s|^gas|^news|^chaos|^kudos|^canvas|^lens|^series|^species", r"\1"),
    ("(^li|kni|wi)ves", r"\2fe"),
    ("(lea|loa|thie|el|al|ol|ar)ves", r"\2f"),
    ("(^.|cook|zomb|mov|brown|calor|pix)ies", r"\2ie"),
    ("ies", "y"),
    ("(ss|sh|tch|rch|nch|each|[oe]x|bonus|virus|hero|tato|mato|cargo|torpedo)es", r"\2"),
    ("s", ""),
)
_LOOKALIKES = str.maketrans({"’": "'", "‘": "'", "−": "-", "–": "-", "\u200b": "", "\ufeff": ""})


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Return a form in which letter case, spacing and look-alike characters make no difference."""
    plain = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).casefold()
    return "".join(plain.replace("_", " ").split()) or plain


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


@lru_cache(maxsize=4096)
def to_number(text: str) -> Number | None:
    """Return the number in a text, or None if it is none. `4`, `4.0` and `4,0` are all 4."""
    plain = re.sub(r",(?=[0-9]{1,2}$)", ".", fold(text))
    if not _NUMBER.fullmatch(plain) or abs(value := float(plain)) > MAX_NUMBER:
        return None
    return int(value) if value.is_integer() else value


def without_controls(text: str) -> str:
    """Put a visible mark for each code that would move a terminal's cursor or reorder its text."""
    return _CONTROL.sub("\ufffd", text)


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 3]}..."


def quote(text: str) -> str:
    return f"'{shorten(text, 60)}'"


def repeated(items: Iterable[Any], key: Callable[[str], object] = fold) -> str | None:
    """Return the first item that is the same as an earlier one, which a table would silently swallow."""
    seen = set()
    for text in map(str, items):
        if key(text) in seen:
            return text
        seen.add(key(text))
    return None


def count(number: Number, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def span(least: Number, most: Number) -> str:
    return str(least) if least == most else f"{least} to {most}"


def amount_of(number: Number, name: str) -> str:
    """Return an amount of something that a designer has named, in the plural or not: 1 coin, 1 gold."""
    if number != 1:
        return f"{number} {name}"
    head, of, rest = name.partition(" of ")
    before, space, noun = head.rpartition(" ")
    return f"1 {before}{space}{singular(noun)}{of}{rest}"


def singular(word: str) -> str:
    for ending, without_it in _SINGULARS:
        if found := re.search(f"({ending})$", word[:1].lower() + word[1:]):
            return word[:1] + (word[: found.start()] + found.expand(without_it))[1:]
    return word


def listing(items: Iterable[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def suggest(text: str, known: Iterable[str]) -> str:
    """Return the likely fix for a word that is not among the known ones."""
    words = tuple(dict.fromkeys(known))
    shown = words if len(words) <= 20 else [*words[:8], "the like"]
    return did_you_mean(text, words) or f"Use {listing(shown, 'or')}."


def did_you_mean(text: str, known: Iterable[str]) -> str:
    """Return a question that names the known words which are close to a text, or nothing if none is."""
    return _did_you_mean(text[:100], tuple(known))


@lru_cache(maxsize=256)  # a long sheet tends to repeat its mistake on every row
def _did_you_mean(text: str, known: tuple[str, ...]) -> str:
    by_fold = {fold(word): word for word in known}
    likeliest = difflib.get_close_matches(fold(text), by_fold, n=10, cutoff=0.6)
    close = [quote(by_fold[word]) for word in likeliest if is_close(text, word)]
    return f"Did you mean {listing(close[:2], 'or')}?" if close else ""


def is_close(text: str, word: str) -> bool:
    """Return whether a text may be a slip for a word: it is one typo away, its start, or mostly the same."""
    text, word = fold(text), fold(word)
    if is_typo_of(text, word) and max(len(text), len(word)) > 2:
        return True
    if len(text) > 2 and word.startswith(text):
        return True
    likeness = difflib.SequenceMatcher(None, text, word).ratio()
    return likeness >= (0.7 if text[:3] == word[:3] else 0.8)


def is_typo_of(text: str, word: str) -> bool:
    """Return whether a text is the word with one letter added, dropped or changed, or two swapped."""
    if text == word or abs(len(text) - len(word)) > 1:
        return False
    at = next(
        (i for i, pair in enumerate(zip(text, word, strict=False)) if pair[0] != pair[1]),
        min(len(text), len(word)),
    )
    one, other = text[at:], word[at:]
    return one[1:] in (other, other[1:]) or one == other[1:] or one == other[1::-1] + other[2:]
