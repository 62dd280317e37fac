"""Tables that would be misread: rows that have slipped, summaries, and Playtrace's own tidy tables."""

from collections.abc import Iterator

from logs.formats.scores.columns import Column, Role
from logs.formats.scores.layout import Layout
from logs.formats.scores.vocabulary import is_only, says, stem
from logs.formats.sheets.draft import cell_at
from logs.formats.tables.delimited import swallowed_rows
from logs.formats.tables.table import Table
from schema.problems import Refusal

_A_TIDY_TABLE = (
    "This is one of Playtrace's tidy tables, which are for other programs and hold no log. "
    "To move sessions, use a backup or their own exports."
)


def refusals_of(table: Table, layouts: list[Layout]) -> list[Refusal]:
    headings = layouts[0].block.headings
    if headings[:1] == ["session"] and "simulated" in headings[1:5]:
        return [Refusal(message=_A_TIDY_TABLE)]
    too_long = [refusal for layout in layouts for refusal in _rows_past_the_header(table, layout)]
    return [*too_long, *swallowed_rows(table, len(headings))]


def _rows_past_the_header(table: Table, layout: Layout) -> Iterator[Refusal]:
    """Only in a text file can a stray delimiter have moved a row's cells along."""
    headings = layout.block.headings
    width, last = table.widths.get(layout.block.header_line, len(headings)), layout.columns[len(headings) - 1]
    for line, cells in layout.block.rows if table.delimiter else ():
        is_too_long = len(cells) > width and (bool(cells[width]) or sum(map(bool, cells)) > width)
        if is_too_long and not (last.role is Role.NOTE and last.number(cell_at(cells, last.at)) is None):
            message = (
                f"The row has {len(cells)} cells, and the header {width}. Put quotation marks round "
                f"any cell that has a '{table.delimiter}' in it, or give the last column a heading."
            )
            yield Refusal(row=line, message=message)


def is_a_summary(table: Table, layout: Layout) -> bool:
    """Wins and averages by player, or a tab that is called so and has no rounds, dates or results."""
    is_called_so = table.is_a_tab and says(table.title, "summary_tab")
    has_rounds = says((layout.column(Role.ROUND) or layout.columns[0]).heading, "round")
    if has_rounds or layout.column(Role.DATE) or layout.column(Role.RESULT):
        return is_called_so and is_only(table.title, "summary_tab", "player", "game", "score")
    has_games = layout.column(Role.ACROSS) or layout.column(Role.GAME_NUMBER)
    is_by_name = layout.has_one_player_a_row and not has_games
    return is_called_so or (is_by_name and any(map(_counts_games, layout.columns)))


def _counts_games(column: Column) -> bool:
    heading = stem(column.heading)
    is_headed_so = is_only(heading, "summary_column", "score", "result", "game", "count")
    return is_headed_so and says(heading, "summary_column") and column.is_numeric and not column.counts
