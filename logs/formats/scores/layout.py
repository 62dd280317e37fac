"""What a block's rows are, and which of its columns are tracks."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.words import fold
from logs.formats.scores import columns as roles
from logs.formats.scores import players as where
from logs.formats.scores import values
from logs.formats.scores.blocks import Block
from logs.formats.scores.columns import Column, columns_of
from logs.formats.scores.played import POINTS, Answers
from logs.formats.scores.players import Arrangement, arrange
from logs.formats.scores.vocabulary import is_only, person, says
from logs.formats.sheets.draft import IGNORED, cell_at

ROUNDS, GAMES = "rounds", "games"
USUAL_LEADS = ("points", "score", "vp")
_OF_WHOLE_GAMES = (
    roles.GAME_NUMBER,
    roles.DATE,
    roles.GAME,
    roles.WINNER,
    roles.RESULT,
    roles.MINUTES,
    roles.RANK,
)


@dataclass
class Layout:
    block: Block
    columns: list[Column]
    players: Arrangement
    rows: str
    rows_are_clear: bool
    tracks: dict[int, str]
    lead: str
    lead_heading: str
    left_out: list[Column]

    @property
    def has_one_player_a_row(self) -> bool:
        return self.players.kind in (where.IN_A_COLUMN, where.NOWHERE)

    def having(self, role: str) -> Column | None:
        return next((column for column in self.columns if column.role == role), None)


def layout_of(
    block: Block, decimal_mark: str, answers: Answers, known: Mapping[str, str], score_track: str
) -> Layout:
    """`known` has the tracks of any rules that were named, by their folded names."""
    columns = columns_of(block, decimal_mark)
    left_out = _side_table(block, columns)
    for column in columns:
        if fold(column.heading) in known and column.role not in (roles.ROUND, roles.PLAYER, IGNORED):
            column.role = roles.NUMBER
    _find_a_count(columns)
    players = arrange(columns, answers.columns, {person(name) for name in known})
    if players.kind != where.IN_A_COLUMN:
        for column in columns:
            column.role = roles.NUMBER if column.role == roles.ACROSS else column.role
    rows, is_clear = _what_rows_are(block, columns, players)
    rows, is_clear = answers.rows or rows, is_clear or answers.rows is not None
    for column in columns:
        if rows == GAMES and column.role == roles.ROUND:
            column.role = (
                roles.GAME_NUMBER
                if players.kind in (where.IN_A_COLUMN, where.A_COLUMN_EACH)
                and not _has(columns, roles.GAME_NUMBER)
                else roles.DETAIL
            )
    if answers.rows == ROUNDS and not _has(columns, roles.ROUND, roles.ACROSS):
        for column in columns:
            if (
                column.role in (roles.GAME_NUMBER, roles.DATE, roles.GAME)
                and len(set(column.cells)) == len(column.cells) > 1
            ):
                column.role = roles.DETAIL
    tracks, lead = _tracks(columns, players, rows, known, score_track)
    return Layout(
        block,
        columns,
        players,
        rows,
        is_clear,
        tracks,
        tracks.get(lead.at, score_track) if lead else score_track,
        lead.what or lead.heading * (not lead.owner and lead.role != roles.ACROSS) if lead else "",
        left_out,
    )


def _has(columns: list[Column], *wanted: str) -> bool:
    return any(column.role in wanted and column.cells for column in columns)


def _side_table(block: Block, columns: list[Column]) -> list[Column]:
    """Sums and standings often stand to the right of the games, past an empty column."""
    rows = sum(bool(cells) for _, cells in block.rows)
    for gap in columns[2:]:
        if not gap.heading and not gap.cells:
            left, right = columns[: gap.at], [column for column in columns[gap.at :] if column.cells]
            headings = {person(column.heading) for column in left} - {""}
            is_short = all(len(column.cells) < 0.6 * rows for column in right) and rows > 4
            repeats = any(
                person(column.heading) in headings and not says(column.heading, "player", "score")
                for column in right
            )
            sums_up = any(says(column.heading, "summary_column") for column in right)
            if (is_short or repeats or sums_up) and not all(column.role == roles.NOTE for column in right):
                for column in right:
                    column.role = IGNORED
                return right
    return []


def _find_a_count(columns: list[Column]) -> None:
    """A first column with no telling heading, which counts the rows."""
    first = next((column for column in columns if column.cells), None)
    if first and first.role in (roles.NUMBER, roles.DETAIL) and first.counts:
        is_unnamed = (
            not first.heading or is_only(first.heading, "number") or first.heading in ("#", "Unnamed: 0")
        )
        labels = [values.round_label(cell) for cell in first.cells]
        if (
            is_unnamed
            or first.numeric < 0.5
            or (
                labels[2:]
                and not says(first.heading, "score", "names")
                and labels == sorted(filter(None, labels))
            )
        ):
            if first.share(lambda cell: says(cell, "game", "match")) > 0.5:
                first.role = roles.GAME_NUMBER
            elif not _has(columns, roles.ROUND, roles.ACROSS) and (
                len(set(first.cells)) < len(first.cells) or not _has(columns, roles.PLAYER)
            ):
                first.role = roles.ROUND
            elif is_unnamed:
                first.role = IGNORED


def _what_rows_are(block: Block, columns: list[Column], players: Arrangement) -> tuple[str, bool]:
    by_role = {column.role: column for column in reversed(columns) if column.cells and not column.owner}
    rows = [cells for _, cells in block.rows if cells]
    label, is_each = by_role.get(roles.ROUND), players.kind == where.A_COLUMN_EACH
    if across := by_role.get(roles.ACROSS):
        return (
            GAMES
            if says(across.heading, "game", "match") or values.looks_like_a_date(across.heading)
            else ROUNDS
        ), True
    if players.kind == where.IN_A_LIST:
        return GAMES, True
    if players.kind == where.IN_SEVERAL:
        tables = {
            tuple(cell_at(cells, slot.names.at) for slot in players.slots if slot.names) for cells in rows
        }
        numbers = by_role[roles.GAME_NUMBER].cells if roles.GAME_NUMBER in by_role else [""]
        is_one_table = len(tables) <= len(set(numbers)) < len(rows)
        return (ROUNDS if label and label.counts and is_one_table else GAMES), True
    # Whole games have a winner, a date or a name in most rows, and not only in their first.
    of_games = [c for role, c in by_role.items() if role in _OF_WHOLE_GAMES and len(c.cells) > len(rows) / 2]
    if label:
        is_named = says(label.heading, "round") or label.share(lambda cell: says(cell, "round")) > 0.5
        differ = any(len(set(column.cells)) > 1 for column in of_games)
        return (ROUNDS, True) if is_named else (GAMES, True) if differ else (ROUNDS, False)
    if players.kind == where.IN_A_COLUMN:
        return _rows_of_a_column(by_role, rows, players)
    number = by_role.get(roles.GAME_NUMBER)
    if number and len(set(number.cells)) <= len(rows) / 2 and len(rows) > 2:
        return ROUNDS, True
    if of_games:
        is_one_evening = all(len(set(column.cells)) == 1 for column in of_games) and len(rows) > 1
        is_sure = not is_one_evening or any(
            column.role in (roles.WINNER, roles.RESULT) for column in of_games
        )
        return GAMES, is_sure
    first = next((column for column in columns if column.cells), None)
    if (
        is_each
        and first
        and first.role == roles.DETAIL
        and not first.owner
        and len(first.cells) > len(rows) / 2
    ):
        first.role = roles.ROUND  # such as the categories of a printed pad
    return ROUNDS, len(rows) == 1


def _rows_of_a_column(
    by_role: dict[str, Column], rows: list[list[str]], players: Arrangement
) -> tuple[str, bool]:
    """With no round column, a player who comes up again begins a round or a game."""
    keys = [by_role[role].at for role in (roles.GAME_NUMBER, roles.DATE, roles.GAME) if role in by_role]
    seats, last = [], dict.fromkeys(keys, "")
    for cells in rows:
        last |= {at: cell_at(cells, at) for at in keys if cell_at(cells, at)}
        seats.append(
            (*last.values(), fold(cell_at(cells, players.slots[0].names.at if players.slots[0].names else 0)))
        )
    if len(set(seats)) > 0.7 * len(seats):
        return GAMES, True
    if any(role in by_role for role in (roles.WINNER, roles.RESULT, roles.RANK, roles.GAME)) or (
        keys and roles.GAME_NUMBER not in by_role
    ):
        return GAMES, True
    return ROUNDS, False


def _tracks(
    columns: list[Column], players: Arrangement, rows: str, known: Mapping[str, str], score_track: str
) -> tuple[dict[int, str], Column | None]:
    """Of whole games only the score is a track, and any other number a detail."""
    if players.kind in (where.A_COLUMN_EACH, where.IN_SEVERAL):
        tracks, lead = dict[int, str](), None
        for slot in players.slots:
            numbers = [column for column in slot.columns if column.role == roles.NUMBER or not column.what]
            if own := _lead_among(numbers):
                others = [column for column in numbers if rows == ROUNDS and column is not own and not known]
                tracks |= {own.at: score_track} | {
                    column.at: _beside(column, score_track) for column in others
                }
                lead = lead or own
        return tracks, lead
    numbers = [column for column in columns if column.role == roles.NUMBER]
    if across := [column for column in columns if column.role == roles.ACROSS]:
        totals = [
            column
            for column in numbers
            if says(column.heading, "total", "score") and not says(column.heading, "aggregate")
        ]
        chosen = [_lead_among(totals)] if totals and rows == ROUNDS else []
        return {column.at: score_track for column in (*across, *chosen) if column}, across[0]
    if known:
        tracks = {
            column.at: known[fold(column.heading)] for column in numbers if fold(column.heading) in known
        }
        lead = next((column for column in numbers if tracks.get(column.at) == score_track), None)
        if not tracks and (
            lead := _lead_among([column for column in numbers if says(column.heading, "score")])
        ):
            tracks = {lead.at: score_track}
        return tracks, lead
    lead = _lead_among(numbers)
    if rows == ROUNDS:
        return {column.at: column.name for column in numbers}, lead
    is_score = lead and (
        says(lead.heading, "score", "total", "result")
        or (players.kind == where.IN_A_COLUMN and not says(lead.heading, "seating", "number"))
    )
    return ({lead.at: POINTS}, lead) if lead and is_score else ({}, None)


def _beside(column: Column, score_track: str) -> str:
    name = column.name.lower()
    return f"{name} in the round" if fold(name) in (*USUAL_LEADS, fold(score_track)) else name


def _lead_among(numbers: list[Column]) -> Column | None:
    """A total goes before a score, and that before whatever comes last."""

    def rank(column: Column) -> tuple[object, ...]:
        heading = column.what or column.heading
        is_total = says(heading, "total", "running", "final") and is_only(
            heading, "total", "running", "final", "score", "game"
        )
        usual = -USUAL_LEADS.index(fold(heading)) if fold(heading) in USUAL_LEADS else -len(USUAL_LEADS)
        return (
            is_total,
            usual,
            is_only(heading, "score"),
            says(heading, "score") and not says(heading, "aggregate"),
            column.at,
        )

    return max(numbers, key=rank, default=None)
