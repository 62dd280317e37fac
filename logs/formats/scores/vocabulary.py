"""Headings and labels as words, and the lists that they are looked up in."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from engine.words import is_typo_of

MOST_COMPARED = 300  # names, each with each
_BETWEEN_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z])")
_GLUED = re.compile(r"\b(winner|loser|player|game|team|match|play|round)(?=(?:name|score|points|id|num)\b)")
_WORD = re.compile(r"[^\W\d_]+|[0-9]+|#")
_FIGURES = re.compile(r"[0-9]+(?:st|nd|rd|th)?")
_NO_BASE_LETTER = str.maketrans("łøđıß", "lodis")
_SIDES = {
    **dict.fromkeys(("opponent", "opponents", "opp", "their"), "opponent"),
    **dict.fromkeys(("winner", "winners", "winning"), "winner"),
    **dict.fromkeys(("loser", "losers", "losing", "lose"), "loser"),
}

Side = tuple[str, ...]  # what tells one seat's columns from another's: the 1 of Player 1 and Score 1


@cache
def _lists() -> dict[str, frozenset[str]]:
    text = Path(__file__).with_name("words.toml").read_text(encoding="utf-8")
    return {kind: frozenset(plain(words).split()) for kind, words in tomllib.loads(text).items()}


def listed(kind: str) -> frozenset[str]:
    return _lists()[kind]


def plain(text: str) -> str:
    """Return a text in lower case, and without accents."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", text.casefold().translate(_NO_BASE_LETTER))
    # In other scripts a mark makes another letter.
    return unicodedata.normalize("NFC", re.sub("(?<=[a-z])[\u0300-\u036f]+", "", parts))


@lru_cache(maxsize=8192)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(_GLUED.sub(r"\1 ", plain(_BETWEEN_WORDS.sub(" ", text[:100])))))


def stem(text: str) -> str:
    """Return a text's words, without figures and such little ones as `of` and `#`."""
    return " ".join(word for word in words_of(_FIGURES.sub(" ", text)) if word not in listed("filler"))


def is_numbered(text: str) -> bool:
    return any(map(str.isdigit, words_of(text)))


@lru_cache(maxsize=8192)
def says(text: str, *kinds: str) -> bool:
    """Tell whether any of a text's words is of one of these kinds."""
    words = words_of(text)
    return any(not listed(kind).isdisjoint((*words, "".join(words))) for kind in kinds)


@lru_cache(maxsize=8192)
def is_only(text: str, *kinds: str) -> bool:
    """Tell whether a text has words, and all are of these kinds."""
    words = words_of(text)
    return bool(words) and (
        any("".join(words) in listed(kind) for kind in kinds)
        or all(any(word in listed(kind) for kind in kinds) for word in words)
    )


def names_a_thing(heading: str) -> bool:
    things = listed("things")
    return any(word in things or word.removesuffix("s") in things for word in words_of(heading))


def is_a_thing(heading: str) -> bool:
    """Tell whether a heading names something that is counted, such as gold or points."""
    return says(heading, "score") or names_a_thing(heading)


def is_a_first_name(text: str) -> bool:
    words = words_of(text)
    return bool(words) and len(words) <= 3 and words[0] in listed("names")


def side_of(heading: str) -> Side:
    words = words_of(heading)
    return tuple(_SIDES.get(w, w) for w in words if w.isdigit() or w in _SIDES or w in listed("side"))


@lru_cache(maxsize=8192)
def person(name: str) -> str:
    """Return a key that is the same for spellings that differ only in case, accents or spaces."""
    return "".join(plain(name).replace("_", " ").split()).rstrip(".:") or name


@lru_cache(maxsize=8192)
def could_be_a_slip(one: str, other: str) -> bool:
    """Tell whether one name may be a slip for another. P1 is no slip for P2, nor Al for Ali."""
    is_too_plain = any(map(str.isdigit, one + other)) or min(len(one), len(other)) < 3
    return not is_too_plain and is_typo_of(person(one), person(other))
