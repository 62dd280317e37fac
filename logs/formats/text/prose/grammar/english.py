"""The everyday words of words.toml, and the forms of a verb."""

import re
import tomllib
import unicodedata
from pathlib import Path

Phrase = tuple[str, ...]
BASE, PRESENT, PAST, GERUND = "base", "present", "past", "gerund"

_FILE = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
_PLAIN = str.maketrans({"’": "'", "‘": "'", "−": "-", "–": "-", "—": " - ", "[": "(", "]": ")", "_": " "})
_WORD = re.compile(
    r"->|→|(?<![\w)])[+-](?=[0-9])[0-9]{1,9}|[0-9]{1,9}(?![^\W_])|[^\W_]+(?:'(?!s\b)[^\W_]+)?|'s\b|[$&(),;:/=+-]"
)
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), plainly)
    for pattern, plainly in (
        (r"(?<=[0-9])(?=(?:hp|dmg)\b)", " "),
        (r"\bw/o\b", "without"),
        (r"\bw/", "with "),
        (r"\b(out|re|counter)-(?=[a-z])", r"\1"),
        (r"\b(plus|minus)-", r"\1 "),
        (r"\([0-9]{1,2}:[0-9]{2}\)", " "),  # the time of a chat's message
    )
]


def phrases(entries: str) -> list[Phrase]:
    return [tuple(entry.split("_")) for entry in entries.split()]


VERBS, HELPERS, WORDS, THINGS, LISTS = (
    {heading: phrases(entries) for heading, entries in _FILE[table].items()}
    for table in ("verbs", "helpers", "words", "things", "lists")
)
NUMBERS = {word: number for number, (word,) in enumerate(LISTS["numbers"])}
ORDINALS = {word: number for number, (word,) in enumerate(LISTS["ordinals"])}


def words_of(text: str) -> list[str]:
    """Words, numbers and the punctuation that shapes a sentence, as they are written."""
    text = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    for pattern, plainly in _SPELLINGS:
        text = pattern.sub(plainly, text)
    return _WORD.findall(text)


def phrase_of(text: str) -> Phrase:
    return tuple(word.casefold() for word in words_of(text))


def number_in(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() and len(word) < 10 else NUMBERS.get(word)


def ordinal_in(word: str) -> int | None:
    return (
        int(match[1]) if (match := re.fullmatch("([0-9]{1,4})(?:st|nd|rd|th)", word)) else ORDINALS.get(word)
    )


def forms_of(verb: Phrase) -> dict[Phrase, str]:
    """Forms that English doesn't have do no harm, since nobody writes them."""
    word, rest = verb[0], verb[1:]
    if re.fullmatch("[a-z]{3,}[^e]ed", word):  # listed so because its other forms are nouns
        return {verb: PAST}
    stems = {word, word.removesuffix("e"), word + word[-1], re.sub("y$", "i", word)}
    if re.fullmatch("[^aeiou]+[aeiou][^aeiouwxy]", word):  # "hoped" is not of "hop"
        stems.remove(word)
    forms = {f"{stem}ed": PAST for stem in stems} | {f"{stem}ing": GERUND for stem in stems}
    forms |= dict.fromkeys([f"{word}s", f"{word}es", re.sub("y$", "ies", word)], PRESENT)
    for form in _FILE["irregular"].get(word, "").split():
        forms[form] = GERUND if form.endswith("ing") else PRESENT if form.endswith("s") else PAST
    return {(form, *rest): kind for form, kind in (forms | {word: BASE}).items()}


def plurals_of(noun: Phrase) -> list[Phrase]:
    *before, last = noun
    return [(*before, form) for form in dict.fromkeys([last, f"{last}s", last.removesuffix("s") or last])]
