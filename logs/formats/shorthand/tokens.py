"""A line of shorthand, cut into its entries and their words."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.words import fold, quote
from schema.problems import Refused

# An open quotation runs to the end, so that no stretch of a line is scanned twice.
QUOTED = r'"(?:[^"\\]|\\.)*+"?|[“„][^“”]*+[”“]?'
_BREAK = re.compile(rf"{QUOTED}|[;#]")
_CHUNK = re.compile(rf'({QUOTED}|[^\s,()="“„]++)(?:\s*+=\s*+({QUOTED}|[^\s,]*+))?|=')
_PIECE = re.compile(
    r"(?P<link>(?<=[0-9?])[-+:](?=[0-9?])|(?<=.)\+(?=[^+]))?"
    r"(?P<word>[-+]?[0-9]++(?:\.[0-9]++)?|[?$]|.[^+?$]*+)"
)
_DASHES = str.maketrans("–—−‑＋？", "----+?")
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: number for number, word in enumerate(_SMALL.split())} | {
    f"{tens}-{unit}".removesuffix("-zero"): 10 * count + number
    for count, tens in enumerate(_TENS.split(), 2)
    for number, unit in enumerate(_SMALL.split()[:10])
}
_SIGNS = {"plus": "+", "minus": "-"}
_BARE = re.compile(r'[^\s,;#="“„]+')


class Token(NamedTuple):
    text: str
    key: str  # folded, and in digits if it is a number
    link: str = ""  # what ties it to the word before: "+" as in 3+5, or "-" as in 5-3
    is_quoted: bool = False


class Entry(NamedTuple):
    tokens: tuple[Token, ...]
    named: tuple[tuple[str, str], ...]  # what was written as name=value


def split_line(text: str) -> tuple[list[str], str | None]:
    """Return a line's entries, and its note if it has one."""
    entries, start, note = [], 0, None
    for mark in _BREAK.finditer(text):
        if mark[0] == "#":
            text, note = text[: mark.start()], text[mark.end() :].strip()
            break
        if mark[0] == ";":
            entries.append(text[start : mark.start()])
            start = mark.end()
    return [entry.strip() for entry in (*entries, text[start:]) if entry.strip(" \t.,")], note


def entry_of(text: str) -> Entry:
    tokens, named = list[Token](), []
    for chunk in _CHUNK.finditer(text):
        name, value = chunk.groups()
        if value is not None:
            named.append((unquoted(name), unquoted(value)))
        elif is_quoted(chunk[0]):
            tokens.append(Token(word := unquoted(chunk[0]), "".join(keys_of(word)), is_quoted=True))
        else:
            _add_pieces(tokens, chunk[0])
    return Entry(tuple(tokens), tuple(named))


def _add_pieces(tokens: list[Token], chunk: str) -> None:
    for piece in _PIECE.finditer(chunk.translate(_DASHES).rstrip(".!:…")):
        text, key = piece["word"], fold(piece["word"])
        before = tokens[-1] if tokens else Token("", "")
        if f"{fold(before.text)}-{key}" in NUMBER_WORDS:
            text, key = f"{tokens.pop().text} {text}", f"{fold(before.text)}-{key}"
        key = str(NUMBER_WORDS.get(key, key))
        if before.key in _SIGNS and key.isdigit():
            text, key = f"{tokens.pop().text} {text}", _SIGNS[before.key] + key
        tokens.append(Token(text, key, (piece["link"] or "").replace(":", "-")))


@lru_cache(maxsize=4096)
def keys_of(name: str) -> tuple[str, ...]:
    """Return a name's words, as they would be read if somebody typed it."""
    tokens: list[Token] = []
    for chunk in re.split(r"[\s,()_]+", name):
        _add_pieces(tokens, chunk)
    return tuple(token.link + token.key for token in tokens) or (name,)


def is_quoted(text: str) -> bool:
    return text.startswith(('"', "“", "„"))


def unquoted(text: str) -> str:
    if not is_quoted(text):
        return text
    if len(text) < 2 or text[-1] not in '"”“':
        raise Refused(f"The quotation mark in {quote(text)} is never closed. Close it.")
    try:
        inner = str(json.loads(text, strict=False))
    except ValueError:
        return text[1:-1]
    return inner.encode(errors="replace").decode()  # half of a surrogate pair can't be stored


def quoted(text: str) -> str:
    """Quote a text on one line, and with nothing in it that a text editor would change."""
    marked = json.dumps(text, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else json.dumps(letter)[1:-1] for letter in marked)


def as_value(text: str) -> str:
    return text if _BARE.fullmatch(text) and text.isprintable() else quoted(text)


def with_copies_quoted(text: str, cards: Sequence[str]) -> str:
    """Quote each copy such as Wolf #2, whose number would otherwise begin a note."""
    if not (cards and "#" in text):
        return text
    names = "|".join(map(re.escape, sorted(cards, key=len, reverse=True)))
    pattern = rf"{QUOTED}|\b({names}) ?#([0-9]+)\b|#.*"
    return re.sub(pattern, lambda m: quoted(f"{m[1]} #{m[2]}") if m[1] else m[0], text, flags=re.IGNORECASE)
