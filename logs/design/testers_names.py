"""Which testers' names look alike, and text with the names taken out."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

from engine.words import fold, is_typo_of
from logs.db.database import Database
from logs.design.games import DesignedGame
from logs.design.testers import Tester, ever_seated

MOST_COMPARED = 300
SHORTEST_SLIP = 4  # Tim is no slip for Tom
_NO_FIRST_NAMES = frozenset({"the", "mrs", "big", "little", "old", "young", "new", "our", "team", "player"})
# Scripts that put no space between words, so a name in them stands whole wherever it stands.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"[^\W_{_UNSPACED}]"
_EDGE = f"(?:(?<!{_LETTER})|(?!{_LETTER}))"  # anywhere but inside a word


def likely_pairs(testers: Sequence[Tester]) -> Iterator[tuple[Tester, Tester]]:
    """Of those who never sat at one table. The one who is listed later comes first."""
    named = [(tester, _bare_words(tester.person.name)) for tester in testers[:MOST_COMPARED]]
    for (kept, words), (other, other_words) in combinations(named, 2):
        if _look_alike(words, other_words) and set(kept.sessions).isdisjoint(other.sessions):
            yield other, kept


def _bare_words(name: str) -> list[str]:
    letters = (c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", "".join(letters))


def _look_alike(one: list[str], other: list[str]) -> bool:
    """The same but for accents or one slip, or one is the other with less of the surname."""
    short, long = sorted(("".join(one), "".join(other)), key=len)
    if not short or any(map(str.isdigit, short + long)):
        return False
    is_a_slip = (
        len(long) >= SHORTEST_SLIP and is_typo_of(short, long) and (one[0] != other[0] or len(one) < 2)
    )
    return short == long or is_a_slip or (one[0] == other[0] and long.startswith(short))


def without_names(database: Database, game: DesignedGame) -> Callable[[str], str]:
    """Puts "Tester 1" and so on for every spelling of each name, and for a full name's first word."""
    people = [
        tester.person for tester in sorted(ever_seated(database, game), key=lambda each: not each.plays)
    ]
    labels = {
        " ".join(unicodedata.normalize("NFC", name).split()): f"Tester {number}"
        for number, person in enumerate(people, 1)
        for name in person.spellings
    }
    by_key = {fold(name): label for name, label in labels.items()}
    first_names: dict[str, str] = {}
    for name, label in labels.items():
        first = name.partition(" ")[0]
        if len(first) > 2 and first.isalpha() and fold(first) not in by_key.keys() | _NO_FIRST_NAMES:
            first_names[fold(first)] = label if first_names.get(fold(first), label) == label else "a tester"
    if not labels:
        return str
    by_key |= first_names
    names = sorted({*labels, *first_names, *(name.casefold() for name in labels)}, key=len, reverse=True)
    pattern = re.compile(f"{_EDGE}(?:{'|'.join(map(_loosely, names))}){_EDGE}", re.IGNORECASE)
    return lambda text: pattern.sub(
        lambda found: by_key.get(fold(found[0]), "a tester"), unicodedata.normalize("NFC", text)
    )


def _loosely(name: str) -> str:
    return r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in name.split())
