"""All that a block's columns show: their roles, where the players are, what a row is and what is counted."""

from dataclasses import dataclass

from engine.words import fold
from logs.formats.questions import Answers
from logs.formats.scores.blocks import Block
from logs.formats.scores.columns import Column, Role, columns_of, having, recast
from logs.formats.scores.headings import assign_roles, find_a_count
from logs.formats.scores.players import arrange
from logs.formats.scores.rows import GAMES, ROUNDS, Rows, settle_rows
from logs.formats.scores.slots import Arrangement, Where
from logs.formats.scores.tracks import Known, Tracks, find_an_unheaded_total, tracks_of
from logs.formats.scores.vocabulary import person, says

__all__ = ["GAMES", "ROUNDS", "Layout", "layout_of"]


@dataclass
class Layout:
    block: Block
    columns: list[Column]
    players: Arrangement
    rows: Rows
    tracks: Tracks
    side_table: list[Column]

    @property
    def where(self) -> Where:
        return self.players.where

    @property
    def has_rounds(self) -> bool:
        return self.rows.are == ROUNDS

    @property
    def has_one_player_a_row(self) -> bool:
        return self.where in (Where.IN_A_COLUMN, Where.NOWHERE)

    def column(self, role: Role) -> Column | None:
        return next(iter(having(self.columns, role)), None)


def layout_of(block: Block, decimal_mark: str, answers: Answers, known: Known) -> Layout:
    columns = columns_of(block, decimal_mark)
    assign_roles(columns[: len(block.headings)])
    recast(side_table := _side_table(columns), Role.LEFT_OUT)
    for column in columns:
        if fold(column.heading) in known.keys and column.role not in (Role.ROUND, Role.PLAYER, Role.LEFT_OUT):
            column.role = Role.NUMBER
    find_a_count(columns)
    find_an_unheaded_total(columns)
    players = arrange(columns, answers.columns, set(map(person, known.keys)))
    if players.where is not Where.IN_A_COLUMN:
        recast(having(columns, Role.ACROSS), Role.NUMBER)
    rows = settle_rows(columns, players, answers.rows)
    tracks = tracks_of(columns, players, known, has_rounds=rows.are == ROUNDS)
    return Layout(block, columns, players, rows, tracks, side_table)


def _side_table(columns: list[Column]) -> list[Column]:
    """Sums and standings often stand to the right of the games, past an empty column."""
    for gap in columns[2:]:
        if not gap.heading and not gap.cells:
            right = [column for column in columns[gap.at :] if column.cells]
            if _stands_apart(right, columns[: gap.at]):
                return right
    return []


def _stands_apart(right: list[Column], left: list[Column]) -> bool:
    if all(column.role is Role.NOTE for column in right):
        return False
    rows = len(left[0].by_row)
    is_short = rows > 4 and all(len(column.cells) < 0.6 * rows for column in right)
    headings = {person(c.heading) for c in left if c.heading and not says(c.heading, "player", "score")}
    repeats = any(person(column.heading) in headings for column in right)
    return is_short or repeats or any(says(column.heading, "summary_column") for column in right)
