"""What is a row: a round, or a whole game?"""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.words import fold
from logs.formats.scores import values
from logs.formats.scores.columns import (
    MOST,
    Column,
    Role,
    are_zero_sum,
    first_filled,
    having,
    recast,
)
from logs.formats.scores.slots import Arrangement, Where
from logs.formats.scores.tracks import sum_among
from logs.formats.scores.vocabulary import says, stem

ROUNDS, GAMES = "rounds", "games"
MOST_ROUNDS = 40  # more rows than this, with nothing to say what they are, are likelier to be games
_NAME_A_GAME = (Role.GAME_NUMBER, Role.DATE, Role.GAME)
_TELL_A_RESULT = (Role.WINNER, Role.RESULT, Role.RANK)


class Rows(NamedTuple):
    are: str
    is_clear: bool = True


def settle_rows(columns: list[Column], players: Arrangement, wanted: str | None) -> Rows:
    """Also gives the columns the roles that follow from the answer."""
    shared = [column for column in columns if column.cells and not column.owner]
    one_scores = not wanted and _one_scores_in_each_row(players)
    rows = Rows(wanted) if wanted else _by_the_evidence(shared, players, one_scores=one_scores)
    if having(shared, Role.ACROSS):
        recast(having(shared, Role.ROUND), Role.DETAIL)
    elif rows.are == GAMES:
        numbers_games = players.where is not Where.IN_SEVERAL and not having(shared, Role.GAME_NUMBER)
        recast(having(columns, Role.ROUND), Role.GAME_NUMBER if numbers_games else Role.DETAIL)
    elif not having(shared, Role.ROUND):
        _find_the_rounds(shared, players, is_wanted=bool(wanted) or one_scores)
    return rows


def _find_the_rounds(shared: list[Column], players: Arrangement, *, is_wanted: bool) -> None:
    """What would give each game a single round must be the rounds' own number or date."""
    for column in having(shared, *_NAME_A_GAME) if is_wanted else ():
        if column.variety > 1 and _changes_every_round(column, players):
            column.role = Role.ROUND if column.counts and not having(shared, Role.ROUND) else Role.DETAIL
    first = first_filled(shared)
    if players.where is not Where.A_COLUMN_EACH or having(shared, Role.ROUND) or not first:
        return
    is_leftmost = all(first.at < column.at for slot in players.slots for column in slot.columns)
    if is_leftmost and first.role is Role.DETAIL and first.is_usually_filled:
        first.role = Role.ROUND  # such as the categories of a printed pad


def _changes_every_round(column: Column, players: Arrangement) -> bool:
    if players.where is Where.IN_A_COLUMN:
        return _share_of_new_seats([column], players) == 1
    return all(one != other for one, other in pairwise(column.filled_down))


def _share_of_new_seats(keys: Sequence[Column], players: Arrangement) -> float:
    """Of the rows, those that are the first for their player under these keys."""
    names = [map(fold, players.names.by_row)] if players.names and players.where is Where.IN_A_COLUMN else []
    seats = [*zip(*(column.filled_down for column in keys), *names, strict=True)]
    return len(set(seats)) / len(seats) if seats else 0


def _by_the_evidence(shared: list[Column], players: Arrangement, *, one_scores: bool) -> Rows:
    if across := having(shared, Role.ACROSS):
        return _of_columns_across(across[0].heading, shared[0].heading)
    if players.where is Where.IN_A_LIST:
        return Rows(GAMES)
    if players.where is Where.IN_SEVERAL:
        return _of_pairings(shared, players)
    if labels := having(shared, Role.ROUND):
        return _of_counted_rows(labels[0], shared, players)
    if players.where is Where.IN_A_COLUMN:
        return _of_seats(shared, players)
    return _of_uncounted_rows(shared, players, one_scores=one_scores)


def _of_columns_across(heading: str, corner: str) -> Rows:
    is_a_day = values.looks_like_a_date(heading) or values.looks_like_a_day(heading)
    if is_a_day or says(heading, "game", "match", "date", "calendar") or stem(heading) == "g":
        return Rows(GAMES)
    return Rows(ROUNDS, is_clear=bool(stem(heading)) or says(corner, "round"))


def _of_pairings(shared: list[Column], players: Arrangement) -> Rows:
    """In a tournament's rounds the pairings change, and in one game's they don't."""
    tables = [*zip(*(slot.names.by_row for slot in players.slots if slot.names), strict=True)]
    games = max((column.variety for column in having(shared, Role.GAME_NUMBER)), default=1)
    stay_together = len(set(tables)) <= games < len(tables)
    is_counted = any(column.counts for column in having(shared, Role.ROUND))
    return Rows(ROUNDS if is_counted and stay_together else GAMES)


def _facts_of_games(shared: list[Column]) -> list[Column]:
    """Whole games have a winner, a date or a name in most rows, and not only in their first."""
    facts = having(shared, *_NAME_A_GAME, *_TELL_A_RESULT, Role.MINUTES)
    return [column for column in facts if column.is_usually_filled]


def _of_counted_rows(label: Column, shared: list[Column], players: Arrangement) -> Rows:
    numbers = having(shared, Role.GAME_NUMBER)
    if numbers and numbers[0].variety > 1 and _share_of_new_seats(numbers, players) == 1:
        return Rows(GAMES)  # the column tells the order of turns, or how long the game took
    could_number_games = not numbers and _share_of_new_seats([label], players) == 1
    facts = _facts_of_games(shared) if could_number_games else []
    changing = [column for column in facts if column.variety > 1]
    if says(label.heading, "round") or label.share(lambda cell: says(cell, "round")) > 0.5:
        return Rows(ROUNDS, is_clear=not having(changing, Role.DATE, Role.GAME, Role.WINNER))
    if facts:
        return Rows(GAMES, is_clear=bool(changing))
    return _by_the_numbers(shared, players, label.variety)


def _repeat(numbers: list[Column], players: Arrangement) -> bool:
    return bool(numbers) and _share_of_new_seats(numbers, players) <= 0.5


def _of_seats(shared: list[Column], players: Arrangement) -> Rows:
    """With no count of the rounds, a player who comes up again begins a round or a game."""
    keys = having(shared, *_NAME_A_GAME)
    if _share_of_new_seats(keys, players) > MOST:
        return Rows(GAMES)
    if having(keys, Role.GAME_NUMBER):
        return Rows(ROUNDS, is_clear=False)
    if having(shared, *_TELL_A_RESULT):
        return Rows(GAMES)
    if keys:
        return Rows(GAMES, is_clear=False)
    turns = Counter(players.names.cells if players.names else ())
    return _by_the_numbers(shared, players, max(turns.values(), default=0))


def _of_uncounted_rows(shared: list[Column], players: Arrangement, *, one_scores: bool) -> Rows:
    scores = players.numbers
    rows = max((len(column.by_row) for column in (*shared, *scores)), default=0)
    if rows > 2 and _repeat(having(shared, Role.GAME_NUMBER), players):
        return Rows(ROUNDS)
    facts = _facts_of_games(shared)
    if one_scores and not having(facts, Role.DATE, Role.GAME):
        return Rows(ROUNDS, is_clear=False)
    if not facts:
        return Rows(ROUNDS) if rows == 1 else _by_the_numbers(shared, players, rows)
    if having(facts, *_TELL_A_RESULT) or rows == 1:
        return Rows(GAMES)
    is_one_evening = all(column.variety == 1 for column in facts)
    return Rows(GAMES, is_clear=not (is_one_evening or are_zero_sum(scores) or _only_grow(scores)))


def _one_scores_in_each_row(players: Arrangement) -> bool:
    """As in Skat, where each deal is called a game."""
    if players.where is not Where.A_COLUMN_EACH or len(players.slots) < 2:
        return False
    rows = [sum(map(bool, row)) for row in zip(*(column.by_row for column in players.numbers), strict=False)]
    return len(rows) > 2 and rows.count(1) > MOST * sum(map(bool, rows))


def _only_grow(scores: list[Column]) -> bool:
    grow = all(column.amounts == sorted(column.amounts) for column in scores)
    return bool(scores) and len(scores[0].amounts) > 3 and grow


def _by_the_numbers(shared: list[Column], players: Arrangement, rows: int) -> Rows:
    """Where no heading says. A score that is made up of parts is a whole game's."""
    scores = players.numbers
    has_parts = players.where is Where.IN_A_COLUMN and sum_among(having(shared, Role.NUMBER)) is not None
    is_long = rows > MOST_ROUNDS and players.where is not Where.NOWHERE and not _only_grow(scores)
    return Rows(GAMES if has_parts or is_long else ROUNDS, is_clear=False)
