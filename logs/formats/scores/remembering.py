"""Roles are proposed again for a sheet with the same headings, and flags only for the same game."""

import hashlib
from collections.abc import Sequence
from itertools import islice
from typing import Any

from engine.words import fold
from logs.formats.questions import Answers
from logs.formats.scores.blocks import Block
from logs.formats.scores.played import Scores
from logs.formats.scores.vocabulary import person

_FLAGS = ("columns", "rows", "scores", "lowest_wins", "zero")


def _key(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:24]


def _headings(block: Block) -> list[str]:
    return [*map(fold, block.headings)]


def _keys_of_the_game(block: Block, scores: Scores, answers: Answers) -> Sequence[str]:
    """A game is known by its name. A sheet that has grown under another file name still begins alike."""
    names = sorted({person(game.game) for game in scores.games if game.game})
    if answers.game or not names:
        names = [person(answers.game or scores.title)]
    beginning = [[*map(fold, cells)] for cells in islice((cells for _, cells in block.rows if cells), 3)]
    return _key(_headings(block), "game", names), _key(_headings(block), "beginning", beginning)


def earlier_roles(block: Block, answers: Answers) -> Answers:
    """A sheet with no headings is like no other."""
    roles = answers.remembered.get(_key(_headings(block)), ()) if any(block.headings) else ()
    return Answers(roles=tuple((column, role) for column, role in roles))


def earlier_flags(block: Block, scores: Scores, answers: Answers) -> Answers:
    by_name, by_beginning = _keys_of_the_game(block, scores, answers)
    said = (
        answers.remembered.get(by_name) or (not answers.game and answers.remembered.get(by_beginning)) or {}
    )
    return Answers(**{name: value for name, value in said.items() if getattr(answers, name) is None})


def to_remember(block: Block, scores: Scores, answers: Answers) -> dict[str, Any]:
    """Gives only what is not remembered already."""
    said: dict[str, Any] = {}
    if answers.roles and any(block.headings):
        said[_key(_headings(block))] = [[*each] for each in answers.roles]
    if flags := {name: value for name, value in answers.given().items() if name in _FLAGS}:
        said |= dict.fromkeys(_keys_of_the_game(block, scores, answers), flags)
    return {key: body for key, body in said.items() if answers.remembered.get(key) != body}
