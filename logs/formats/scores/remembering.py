"""Roles are proposed again for a sheet with the same headings, and flags only for the same game."""

import hashlib
from itertools import islice
from typing import Any

from engine.words import fold
from logs.formats.questions import Answers
from logs.formats.scores.blocks import Block
from logs.formats.scores.played import Scores
from logs.formats.scores.vocabulary import person
from logs.formats.tables.table import HEADER_WITHIN, Table

_FLAGS = ("columns", "rows", "scores", "lowest_wins", "zero")


def _key(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]


def _headings(block: Block) -> list[str]:
    return [*map(fold, block.headings)]


def _keys_of_the_game(block: Block, scores: Scores, answers: Answers) -> list[str]:
    """Return the keys by which a sheet's game is remembered.

    A game is known by its name. A sheet that names none may have grown, but still begins alike.
    """
    written = sorted({person(game.game) for game in scores.games if game.game})
    names = [person(answers.game)] if answers.game else written
    if not names and len(scores.games) > 1:  # one game's file is called after the day, and not the game
        names = [person(scores.title)]
    keys = [_key(_headings(block), "game", names)] if names else []
    if not written:
        beginning = islice((cells for _, cells in block.rows if cells), 3)
        keys.append(_key(_headings(block), "beginning", [[*map(fold, cells)] for cells in beginning]))
    return keys


def _key_of_a_header(cells: list[str]) -> str:
    return _key("header", [*map(fold, cells)])


def earlier_header(table: Table, answers: Answers) -> int | None:
    """Return the place from 0 of a row that the person once picked for a header."""
    start = table.rows[:HEADER_WITHIN] if answers.remembered else []
    return next((at for at, cells in enumerate(start) if _key_of_a_header(cells) in answers.remembered), None)


def earlier_roles(block: Block, answers: Answers) -> Answers:
    """Return the roles once said for these headings. A sheet with no headings is like no other."""
    roles = answers.remembered.get(_key(_headings(block)), ()) if any(block.headings) else ()
    return Answers(roles=tuple((column, role) for column, role in roles))


def earlier_flags(block: Block, scores: Scores, answers: Answers) -> Answers:
    keys = _keys_of_the_game(block, scores, answers)[: 1 if answers.game else None]
    said: dict[str, Any] = next(filter(None, map(answers.remembered.get, keys)), {})
    return Answers(**{name: value for name, value in said.items() if getattr(answers, name) is None})


def to_remember(block: Block, scores: Scores, answers: Answers) -> dict[str, Any]:
    """Return what the person said of this sheet that is not remembered already."""
    said: dict[str, Any] = {}
    if answers.header and scores.draft and scores.draft.written:
        said[_key_of_a_header(scores.draft.written)] = True
    if answers.roles and any(block.headings):
        said[_key(_headings(block))] = [[*each] for each in answers.roles]
    if flags := {name: value for name, value in answers.given().items() if name in _FLAGS}:
        said |= dict.fromkeys(_keys_of_the_game(block, scores, answers), flags)
    return {key: body for key, body in said.items() if answers.remembered.get(key) != body}
