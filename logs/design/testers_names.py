"""Which testers' names look alike, and text with the names taken out."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from engine.words import fold, is_typo_of, without_accents
from logs.db.database import Database
from logs.design.games import DesignedGame
from logs.design.testers import Tester, ever_seated

MOST_COMPARED = 300
SHORTEST_SLIP = 4  # Tim is no slip for Tom
_NO_NAMES = frozenset(
    re.findall(r"\w+", "the and of from my mr mrs big little old young new our team player")
)
_ALSO_WORDS = frozenset(
    re.findall(
        r"\w+", "will may mark max bill grace hope rose chase drew pat sue rob art ace an so he do win"
    )
)
_NAME_WORD = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
# Scripts that put no space between words, so a name in them stands whole wherever it stands.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W_{_UNSPACED}]"
_EDGE = f"(?:(?<!{_LETTER})|(?!{_LETTER}))"  # anywhere but inside a word


def likely_pairs(testers: Sequence[Tester]) -> Iterator[tuple[Tester, Tester]]:
    """Yield pairs who may be one person and never sat at one table, with the one listed later first."""
    named = [(tester, _bare_words(tester.person.name)) for tester in testers[:MOST_COMPARED]]
    for (kept, words), (other, other_words) in combinations(named, 2):
        if _look_alike(words, other_words) and set(kept.sessions).isdisjoint(other.sessions):
            yield other, kept


def _bare_words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", without_accents(name.casefold()))


def _look_alike(one: list[str], other: list[str]) -> bool:
    """Tell whether two names are the same but for accents, one slip, or less of the surname."""
    short, long = sorted(("".join(one), "".join(other)), key=len)
    if not short or any(map(str.isdigit, short + long)):
        return False
    is_a_slip = (
        len(long) >= SHORTEST_SLIP and is_typo_of(short, long) and (one[0] != other[0] or len(one) < 2)
    )
    return short == long or is_a_slip or (one[0] == other[0] and long.startswith(short))


def tester_labels(database: Database, game: DesignedGame) -> dict[str, str]:
    """Return "Tester 1" and so on for every spelling of each name."""
    testers = sorted(ever_seated(database, game), key=lambda each: not each.plays)
    return {
        spelling: f"Tester {number}"
        for number, tester in enumerate(testers, 1)
        for name in tester.person.spellings
        for spelling in _with_and_without_accents(" ".join(name.split()))
    }


def without_names(database: Database, game: DesignedGame) -> Callable[[str], str]:
    """Return a function that puts a tester's label for their name, and for each word of a longer one.

    Other forms of the name get by.
    """
    labels = {
        spelling: label
        for spelling, label in tester_labels(database, game).items()
        if not (len(spelling) == 1 and spelling.isascii())  # a letter names nobody
    }
    if not labels:
        return str
    by_key = {fold(name): label for name, label in labels.items()}
    parts, surnames = dict[str, str](), set[str]()
    for name, label in labels.items():
        for place, word in enumerate(_NAME_WORD.findall(name)):
            if len(word) > 1 and fold(word) not in by_key.keys() | _NO_NAMES:
                parts[fold(word)] = label if parts.get(fold(word), label) == label else "a tester"
                if place:
                    surnames.add(fold(word))
    by_key |= parts
    need_a_capital = _ALSO_WORDS | (surnames - {fold(name.split()[0]) for name in labels})
    names = sorted({*labels, *parts, *(name.casefold() for name in labels)}, key=len, reverse=True)
    pattern = re.compile(f"{_EDGE}(?:{'|'.join(map(_loosely, names))}){_EDGE}", re.IGNORECASE)

    def label_for(found: re.Match[str]) -> str:
        is_a_word = found[0].islower() and fold(found[0]) in need_a_capital and found[0] not in labels
        return found[0] if is_a_word else by_key.get(fold(found[0]), "a tester")

    return lambda text: pattern.sub(label_for, unicodedata.normalize("NFC", text))


def _with_and_without_accents(name: str) -> list[str]:
    return [unicodedata.normalize("NFC", each) for each in (name, without_accents(name))]


def _loosely(name: str) -> str:
    return r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in name.split())
