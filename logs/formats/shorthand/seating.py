"""The `players` line."""

import re

from engine.contract.game import AnyGame
from engine.words import fold
from logs.formats.shorthand.spelt_out import made_row
from logs.formats.shorthand.tokens import QUOTED, is_quoted, keys_of, unquoted
from logs.formats.shorthand.vocabulary import COORDINATE, vocabulary_of
from schema.problems import Refused
from schema.row import Row

_WORD = re.compile(rf"{QUOTED}|,|[^\s,]+")
_NUMBERED = re.compile(r"p[0-9]+")


def seats_in(text: str, game: AnyGame) -> list[Row]:
    """Return the seats of a `players` line.

    Commas part the players. With none, each word is a name, or the place of the name before it.
    """
    words = _WORD.findall(text.removesuffix("."))
    if len(words) == 1 and (count := "".join(keys_of(words[0]))) in map(
        str, range(1, game.referee.most_seats + 1)
    ):
        return [Row(player=f"P{seat}", action="seat") for seat in range(1, int(count) + 1)]
    words = ["," if fold(word) in ("and", "&") else word for word in words]
    has_commas, places = "," in words, _places(game)
    parts: list[list[str]] = [[]]
    for word in words:
        part = parts[-1]
        belongs = has_commas or (len(part) < 3 and (word.isdigit() or _is_place(part, word, places, game)))
        if word == "," or (part and not belongs):
            parts.append([])
        if word != ",":
            parts[-1].append(word)
    if not any(parts):
        raise Refused("This line names no players. Write them in turn order, as 'players Ada, Bo'.")
    return [_seat(part, places, game) for part in parts if part]


def _places(game: AnyGame) -> set[str]:
    """Return the places that a player may start in, or none if everybody starts in the same."""
    may_choose = game.seat_places or "place" in game.notation.observed_cells
    return set(map(fold, vocabulary_of(game).places.names)) if may_choose else set()


def _is_place(before: list[str], word: str, places: set[str], game: AnyGame) -> bool:
    key = fold(word if not is_quoted(word) else unquoted(word))
    if not (before and places) or fold(before[-1]) == "player":
        return False
    if _NUMBERED.fullmatch(key):
        return key in map(fold, game.seat_places)
    return key in places or word == "?" or bool(COORDINATE.fullmatch(key))


def _seat(words: list[str], places: set[str], game: AnyGame) -> Row:
    place = unquoted(words.pop()) if _is_place(words[:-1], words[-1], places, game) else "?"
    if place != "?" and len(words) > 1 and fold(words[-1]) in ("on", "at"):
        words.pop()
    cells = {} if place == "?" else {"to": place}
    return made_row(player=" ".join(map(unquoted, words)), action="seat", cells=cells)
