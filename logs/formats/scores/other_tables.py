"""Tables that hold no games, or that are broken: what each seems to be, and what to do with it."""

from collections.abc import Iterator

from logs.formats.scores import values
from logs.formats.scores.blocks import Block
from logs.formats.scores.columns import Column, Where, having, is_the_sum
from logs.formats.scores.games.layout import Layout
from logs.formats.scores.roles import Role
from logs.formats.scores.vocabulary import is_a_first_name, is_only, says, stem
from logs.formats.sheets.draft import cell_at
from logs.formats.tables.delimited import swallowed_rows
from logs.formats.tables.table import Table
from schema.problems import Refusal

_NO_HEADER = "No header row was found. Put a row of headings on top, such as Round and the players' names."
HEADER_BY_FLAGS = (
    'Or name the row with --header. If there is none, use --header 0 and roles such as --role "1=player".'
)
ROLES_BY_FLAGS = ', as with --role "2=player"'
_IF_GAMES = f"If it does hold games, give its columns their roles{ROLES_BY_FLAGS}."
_A_SUMMARY = "This sums up games, and holds none itself. Import the sheet that has the games."
A_LIST_OF_CARDS = (
    "This seems to be a list of cards, and not of games. Cards go into a ruleset, on Rules or by cards_from."
)
_A_ROSTER = (
    "This seems to be a list of people, and not of games. Testers needs no list: it has all who played."
)
_A_REPORT = (
    "This seems to be a list or a report: nothing in it speaks of a score, a round, a date or a winner."
)
_A_TIDY_TABLE = (
    "This is one of Playtrace's tidy tables, which are for other programs and hold no log. "
    "To move sessions, use a backup or their own exports."
)


def without_a_header(table: Table) -> str:
    rows = [cells for cells in table.rows if cells]
    if rows and all(len(cells) == 1 and len(cells[0].split()) > 1 for cells in rows):
        return (
            "No header row was found, and the columns seem to be separated by spaces. "
            "Save the table with commas, semicolons or tabs between them."
        )
    return f"{_NO_HEADER} {HEADER_BY_FLAGS}"


def what_else_it_is(table: Table, layout: Layout) -> str:
    """Say what a table seems to be, or nothing if it may hold games, as any with roles given may."""
    has_roles = any(c.is_said and c.role not in (Role.IGNORE, Role.DETAIL) for c in layout.columns)
    if not has_roles and _lists_people(layout):
        return f"{_A_ROSTER} {_IF_GAMES}"
    if _is_a_summary(table, layout) and (table.is_a_tab or not has_roles):
        return f"{_A_SUMMARY} {_IF_GAMES}"
    if has_roles:
        return ""
    if _lists_cards(layout):
        return f"{A_LIST_OF_CARDS} {_IF_GAMES}"
    if _speaks_of_play(layout):
        return ""
    return f"{_A_ROSTER if layout.names and not layout.tracks else _A_REPORT} {_IF_GAMES}"


def _lists_people(layout: Layout) -> bool:
    """Tell whether a table says how to reach people, and has no scores, whatever else it counts."""
    headings = [column.heading for column in layout.columns]
    has_play = has_occasions(layout) or any(says(heading, "score", "rank") for heading in headings)
    return layout.where is Where.IN_A_COLUMN and not has_play and any(says(h, "contact") for h in headings)


def _lists_cards(layout: Layout) -> bool:
    """Tell whether a table lists cards.

    A card may have points, a round or a set, but it comes up once, and has no date and no winner.
    """
    headings = [column.heading for column in layout.columns]
    if is_a_sum_of_parts(layout) or having(layout.columns, Role.DATE, Role.WINNER, Role.LOSER):
        return False
    named = [column for column in layout.columns if is_only(column.heading, "name") and column.is_text]
    has_titles = any(column.variety == len(column.cells) for column in named)
    words = sum(says(heading, "cards", "cards_or_play") for heading in headings)
    if has_people(layout):
        return has_titles and words > 1 and not has_occasions(layout)
    if has_occasions(layout):
        return has_titles and any(says(heading, "cards") for heading in headings)
    return words > 0


def has_people(layout: Layout) -> bool:
    """Tell whether a table's names are known ones, come up in several games, or are said to be players'."""
    owners = {column.owner for column in layout.columns if column.owner}
    if len(layout.names) > 1 or 2 * sum(is_a_first_name(o) or says(o, "player") for o in owners) > len(
        owners
    ):
        return True
    has_titles = bool(layout.column(Role.GAME))
    return any(
        column.share(is_a_first_name) > 0.4
        or (has_titles and column.variety <= len(column.cells) / 2)
        or (says(column.heading, "player", "players") and not is_only(column.heading, "name"))
        for column in layout.names
    )


def has_occasions(layout: Layout) -> bool:
    """Tell whether rows have dates, results, rounds or games' numbers. A card has none of these."""
    told = having(
        layout.columns, Role.DATE, Role.WINNER, Role.LOSER, Role.RESULT, Role.GAME_NUMBER, Role.ACROSS
    )
    return any(column.cells for column in told) or any(
        says(label.heading, "surely_round", "game", "match") or label.is_mostly(_names_a_round)
        for label in having(layout.columns, Role.ROUND)
    )


def _names_a_round(cell: str) -> bool:
    return says(cell, "round") and values.round_label(cell) is not None


def is_a_sum_of_parts(layout: Layout) -> bool:
    parts = [column for column in having(layout.columns, Role.DETAIL) if column.is_numeric]
    return len(layout.scores) == 1 and is_the_sum(layout.scores[0], parts)


def _speaks_of_play(layout: Layout) -> bool:
    """Tell whether anything in a table speaks of play. Names over whole numbers speak of scores."""
    if has_occasions(layout) or any(
        says(label.heading, "round") for label in having(layout.columns, Role.ROUND)
    ):
        return True
    if layout.where is Where.NOWHERE:
        return False
    if layout.column(Role.RANK) or any(says(column.name, "score", "total") for column in layout.columns):
        return True
    if any(values.place_in(column.heading) or column.is_mostly(_tells_a_result) for column in layout.names):
        return True
    if has_people(layout) and layout.tracks:
        return True
    return any(is_a_first_name(c.owner) or c.is_mostly(_is_whole) for c in layout.columns if c.owner)


def _tells_a_result(names: str) -> bool:
    return values.AHEAD_OF in names or bool(values.names_with_scores(values.names_in(names)))


def _is_whole(cell: str) -> bool:
    return isinstance(values.number_in(cell), int)


def _is_a_summary(table: Table, layout: Layout) -> bool:
    """Tell whether a table sums games up.

    A summary has wins and averages by player, or is a tab called so that has no rounds, dates or results.
    """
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


def refusals_of(table: Table, blocks: list[tuple[Block, Layout]]) -> list[Refusal]:
    first, _ = blocks[0]
    headings = first.headings
    if headings[:1] == ["session"] and "simulated" in headings[1:5]:
        return [Refusal(message=_A_TIDY_TABLE)]
    too_long = [refusal for each in blocks for refusal in _rows_past_the_header(table, *each)]
    return [*too_long, *swallowed_rows(table, len(headings))]


def _rows_past_the_header(table: Table, block: Block, layout: Layout) -> Iterator[Refusal]:
    """Refuse the rows that a stray delimiter has made too long, which happens only in a text file."""
    width = table.widths.get(block.header_line, len(block.headings))
    last = layout.columns[len(block.headings) - 1]
    for line, cells in block.rows if table.delimiter else ():
        is_too_long = len(cells) > width and (bool(cells[width]) or sum(map(bool, cells)) > width)
        if is_too_long and not (last.role is Role.NOTE and last.number(cell_at(cells, last.at)) is None):
            message = (
                f"The row has {len(cells)} cells, and the header {width}. Put quotation marks round "
                f"any cell that has a '{table.delimiter}' in it, or give the last column a heading."
            )
            yield Refusal(row=line, message=message)
