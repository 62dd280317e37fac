"""Tables that would be misread: rows that have slipped, summaries, and Playtrace's own tidy tables."""

from logs.formats.scores import columns as roles
from logs.formats.scores import players as where
from logs.formats.scores.layout import Layout
from logs.formats.scores.played import Scores
from logs.formats.scores.vocabulary import is_only, says
from logs.formats.sheets.draft import cell_at
from logs.formats.tables.delimited import swallowed_rows
from logs.formats.tables.table import Table
from schema.problems import Refusal


def check_shape(table: Table, layouts: list[Layout], scores: Scores) -> bool:
    """Gives whether the table can be read at all."""
    headings = layouts[0].block.headings
    if headings[:1] == ["session"] and "simulated" in headings[1:5]:
        message = (
            "This is one of Playtrace's tidy tables, which are for other programs and hold no log. "
            "To move sessions, use a backup or their own exports."
        )
        scores.refusals.append(Refusal(message=message))
        return False
    for layout in layouts:
        width = table.widths.get(layout.block.header_line, len(layout.block.headings))
        last = layout.columns[len(layout.block.headings) - 1]
        for line, cells in layout.block.rows if table.delimiter else ():
            is_a_long_note = last.role == roles.NOTE and last.number(cell_at(cells, last.at)) is None
            if len(cells) > width and not is_a_long_note and (sum(map(bool, cells)) > width or cells[width]):
                message = (
                    f"The row has {len(cells)} cells, and the header {width}. Put quotation marks round "
                    f"any cell that has a '{table.delimiter}' in it, or give the last column a heading."
                )
                scores.refusals.append(Refusal(row=line, message=message))
    scores.refusals += swallowed_rows(table, len(headings))
    return not scores.refusals


def is_a_summary(table: Table, layout: Layout) -> bool:
    """Wins and averages by player, or a tab that is called so and has no rounds, dates or results."""
    if any(layout.having(role) for role in (roles.DATE, roles.RESULT)) or says(
        (layout.having(roles.ROUND) or layout.columns[0]).heading, "round"
    ):
        return (
            table.is_a_tab
            and is_only(table.title, "summary_tab", "player", "game", "score")
            and says(table.title, "summary_tab")
        )
    counted = [
        column
        for column in layout.columns
        if column.numeric > 0.5
        and not column.counts
        and is_only(column.heading, "summary_column", "score", "result", "game", "number")
        and says(column.heading, "summary_column")
    ]
    is_by_name = layout.players.kind in (where.IN_A_COLUMN, where.NOWHERE) and not layout.having(roles.ACROSS)
    return (table.is_a_tab and says(table.title, "summary_tab")) or (
        bool(counted) and is_by_name and not layout.having(roles.GAME_NUMBER)
    )
