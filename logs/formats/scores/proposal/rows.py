"""What is a row: a round, or a whole game?"""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise

from engine.words import fold
from logs.formats.questions import Answers, Question, either
from logs.formats.scores import values
from logs.formats.scores.blocks import Block
from logs.formats.scores.columns import (
    MOST,
    Column,
    Where,
    are_zero_sum,
    first_filled,
    having,
    name_columns,
    recast,
    where_players_are,
)
from logs.formats.scores.proposal.numbers import sum_among
from logs.formats.scores.roles import GAMES, ROUNDS, Role
from logs.formats.scores.vocabulary import says, stem

MOST_ROUNDS = 40  # more rows than this, with nothing to say what they are, are likelier to be games
_NAME_A_GAME = (Role.GAME_NUMBER, Role.DATE, Role.GAME)
_TELL_A_RESULT = (Role.WINNER, Role.RESULT, Role.RANK)
_UNCLEAR = "Nothing says whether these are rounds or whole games."


class Evidence(Enum):
    CLEAR = auto()
    LIKELY = auto()
    NONE = auto()


def settle_rows(columns: list[Column], wanted: str | None, block: Block) -> tuple[str, str | Question | None]:
    """Return what the rows are, and any doubt of it. The columns get the roles that follow from it."""
    sheet = _Rows(columns, block)
    if not wanted and any(column.is_said for column in having(columns, Role.ROUND)):
        wanted = ROUNDS
    rows, evidence = (wanted, Evidence.CLEAR) if wanted else sheet.by_the_evidence()
    sheet.recast_for(rows, is_wanted=bool(wanted))
    other = GAMES if rows == ROUNDS else ROUNDS
    if evidence is Evidence.NONE:
        labels = {ROUNDS: "Rounds", GAMES: "Whole games"}
        return rows, either(_UNCLEAR, {labels[each]: Answers(rows=each) for each in (rows, other)})
    return rows, f"{_UNCLEAR} For {other}, use --rows {other}." if evidence is Evidence.LIKELY else None


def _clear_unless(is_doubted: object) -> Evidence:
    return Evidence.LIKELY if is_doubted else Evidence.CLEAR


class _Rows:
    def __init__(self, columns: list[Column], block: Block) -> None:
        self.where, self.names, self.block = where_players_are(columns), name_columns(columns), block
        self.shared = [column for column in columns if column.cells and not column.owner]
        self.scores = [column for column in having(columns, Role.TRACK, Role.SCORE) if column.owner]
        self.count = len(columns[0].by_row) if columns else 0
        self.numbers = having(self.shared, Role.GAME_NUMBER)
        # Whole games have a winner, a date or a name in most rows, and not only in their first.
        facts = having(self.shared, *_NAME_A_GAME, *_TELL_A_RESULT, Role.MINUTES)
        self.facts = [column for column in facts if column.is_usually_filled]

    def by_the_evidence(self) -> tuple[str, Evidence]:
        if across := having(self.shared, Role.ACROSS):
            heading = across[0].heading
            if (
                values.is_a_day(heading)
                or says(heading, "game", "match", "date", "calendar")
                or stem(heading) == "g"
            ):
                return GAMES, Evidence.CLEAR
            return ROUNDS, _clear_unless(not stem(heading) and not says(self.shared[0].heading, "round"))
        if self.where is Where.IN_A_LIST:
            return GAMES, Evidence.CLEAR
        if self.where is Where.IN_SEVERAL:
            return ROUNDS if self._is_one_table_playing_on() else GAMES, Evidence.CLEAR
        if labels := having(self.shared, Role.ROUND):
            return self._of_counted_rows(labels[0])
        return self._of_seats() if self.where is Where.IN_A_COLUMN else self._of_uncounted_rows()

    def _is_one_table_playing_on(self) -> bool:
        """Tell whether the rows are one game's rounds. In a tournament's, the pairings change."""
        tables = set(zip(*(column.by_row for column in self.names), strict=True))
        games = max((column.variety for column in self.numbers), default=1)
        is_one_table = bool(self.scores) and len(tables) <= games < self.count
        return is_one_table and any(c.counts for c in having(self.shared, Role.ROUND))

    def _share_of_new_seats(self, keys: Sequence[Column]) -> float:
        """Return the share of rows that are the first for their player under these keys."""
        names = [map(fold, self.names[0].by_row)] if self.where is Where.IN_A_COLUMN else []
        seats = [*zip(*(column.filled_down for column in keys), *names, strict=True)]
        return len(set(seats)) / len(seats) if seats else 0

    def _of_counted_rows(self, label: Column) -> tuple[str, Evidence]:
        if self.numbers and self.numbers[0].variety > 1 and self._share_of_new_seats(self.numbers) == 1:
            return GAMES, Evidence.CLEAR  # the column tells the order of turns, or how long the game took
        facts = self.facts if not self.numbers and self._share_of_new_seats([label]) == 1 else []
        changing = [column for column in facts if column.variety > 1]
        if says(label.heading, "round") or label.share(lambda cell: says(cell, "round")) > 0.5:
            return ROUNDS, _clear_unless(having(changing, Role.DATE, Role.GAME, Role.WINNER))
        return (GAMES, _clear_unless(not changing)) if facts else self._by_the_numbers(label.variety)

    def _of_seats(self) -> tuple[str, Evidence]:
        """Judge rows with no count of rounds: a player who comes up again begins a round or a game."""
        keys = having(self.shared, *_NAME_A_GAME)
        share = self._share_of_new_seats(keys)
        if share == 1 or (keys and share > MOST):
            return GAMES, Evidence.CLEAR
        if self.numbers:
            return ROUNDS, Evidence.LIKELY
        if having(self.shared, *_TELL_A_RESULT):
            return GAMES, Evidence.CLEAR
        if keys or 1 < self.block.longest_run <= self.names[0].variety:
            return GAMES, Evidence.LIKELY
        return self._by_the_numbers(self.count // max(1, self.names[0].variety))

    def _of_uncounted_rows(self) -> tuple[str, Evidence]:
        if self.count > 2 and self.numbers and self._share_of_new_seats(self.numbers) <= 0.5:
            return ROUNDS, Evidence.CLEAR
        if self._has_one_score_in_each_row() and not having(self.facts, Role.DATE, Role.GAME):
            return ROUNDS, Evidence.LIKELY
        if not self.facts:
            return (ROUNDS, Evidence.CLEAR) if self.count == 1 else self._by_the_numbers(self.count)
        if having(self.facts, *_TELL_A_RESULT) or self.count == 1:
            return GAMES, Evidence.CLEAR
        if self._only_grow() or (are_zero_sum(self.scores) and not having(self.facts, Role.DATE)):
            return GAMES, Evidence.NONE
        return GAMES, _clear_unless(all(column.variety == 1 for column in self.facts))

    def _has_one_score_in_each_row(self) -> bool:
        """Tell whether only one player scores in most rows, as in Skat, where a deal is called a game."""
        rows = [sum(map(bool, row)) for row in zip(*(column.by_row for column in self.scores), strict=True)]
        return len(self.scores) > 1 and len(rows) > 2 and rows.count(1) > MOST * sum(map(bool, rows))

    def _only_grow(self) -> bool:
        grow = all(column.amounts == sorted(column.amounts) for column in self.scores)
        return bool(self.scores) and self.count > 3 and grow

    def _by_the_numbers(self, rows: int) -> tuple[str, Evidence]:
        """Judge rows by their scores: one made of parts is a game's, and one that builds up a round's."""
        if self.where is Where.IN_A_COLUMN and sum_among(having(self.shared, Role.TRACK)):
            return GAMES, Evidence.LIKELY
        builds_up = bool(self.scores) and _mostly_rise(self.scores)
        run = self.block.longest_run  # a gap or a total ends a game
        is_closed = run < self.count - 1 or self.block.has_totals
        if builds_up or (is_closed and 1 < run <= MOST_ROUNDS + 1):
            return ROUNDS, Evidence.LIKELY
        return GAMES if rows > MOST_ROUNDS and self.where is not Where.NOWHERE else ROUNDS, Evidence.NONE

    def recast_for(self, rows: str, *, is_wanted: bool) -> None:
        labels = having(self.shared, Role.ROUND)
        if having(self.shared, Role.ACROSS):
            recast(labels, Role.DETAIL)
        elif rows == GAMES:
            numbers_games = self.where is not Where.IN_SEVERAL and not self.numbers
            recast(labels, Role.GAME_NUMBER if numbers_games else Role.DETAIL)
        elif not labels:
            self._find_the_rounds(is_wanted=is_wanted or self._has_one_score_in_each_row())

    def _find_the_rounds(self, *, is_wanted: bool) -> None:
        """Find the rounds' column. What would give each game one round is the rounds' number or date."""
        for column in having(self.shared, *_NAME_A_GAME) if is_wanted else ():
            if column.variety > 1 and self._changes_every_round(column):
                is_the_count = column.counts and not having(self.shared, Role.ROUND)
                column.propose(Role.ROUND if is_the_count else Role.DETAIL)
        first = first_filled(self.shared)
        if self.where is Where.A_COLUMN_EACH and first and not having(self.shared, Role.ROUND):
            is_leftmost = all(first.at < column.at for column in self.scores)
            if is_leftmost and first.role is Role.DETAIL and first.is_usually_filled:
                first.propose(Role.ROUND)  # such as the categories of a printed pad

    def _changes_every_round(self, column: Column) -> bool:
        if self.where is Where.IN_A_COLUMN:
            return self._share_of_new_seats([column]) == 1
        return all(one != other for one, other in pairwise(column.filled_down))


def _mostly_rise(scores: list[Column]) -> bool:
    """Tell whether scores mostly rise. A running total falls now and then, or where a game begins."""
    rises = [after >= before for column in scores for before, after in pairwise(column.amounts)]
    return all(rises) or (len(rises) > 8 and sum(rises) > MOST * len(rises))
