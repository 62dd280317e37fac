"""Where are the players? Their names are in the cells of some columns, in the headings, or nowhere."""

from collections.abc import Iterator

from logs.formats.scores import values
from logs.formats.scores.columns import Column, Where, filled, having, recast, where_players_are
from logs.formats.scores.proposal.named_columns import find_names_in_headings, winners_in
from logs.formats.scores.proposal.pairings import find_name_columns, share_out
from logs.formats.scores.roles import PLAYERS, TRACKS, KnownTracks, Role
from logs.formats.scores.vocabulary import is_a_first_name, is_a_thing, is_only, person, says

LONGEST_NAME = 30


def find_players(columns: list[Column], wanted: str | None, known: KnownTracks) -> Iterator[str]:
    said = [column for column in columns if column.is_said]
    if having(said, Role.PLAYER, Role.PLAYERS, Role.OPPONENT):
        wanted = TRACKS
    elif any(column.owner for column in said):
        wanted = PLAYERS
    elif having(said, Role.SCORE, Role.ACROSS):
        wanted = TRACKS
    is_headed_by_names = sum(is_a_first_name(c.heading) for c in having(columns, Role.TRACK)) > 1
    find_name_columns(columns, is_headed_by_names=is_headed_by_names)
    if where_players_are(columns) is Where.IN_SEVERAL and not (wanted == PLAYERS and is_headed_by_names):
        yield from share_out(columns)
        return
    for column in having(columns, Role.PLAYER):
        # On a printed pad, Name is the label of the row of names, and below it come Birds and Eggs.
        if is_headed_by_names and (wanted == PLAYERS or column.share(is_a_first_name) < 0.2):
            column.propose(Role.TRACK if column.is_numeric else Role.DETAIL)
    if not (having(columns, Role.PLAYER, Role.PLAYERS) or wanted == PLAYERS or is_headed_by_names):
        recast(_unheaded_names(columns), Role.PLAYER)
    if having(columns, Role.PLAYER):
        recast(having(columns, Role.PLAYERS), Role.DETAIL)
        return
    if wanted != TRACKS:
        yield from find_names_in_headings(columns, known, is_wanted=wanted == PLAYERS)
    recast([column for column in having(columns, Role.ACROSS) if not column.owner], Role.TRACK)
    if any(column.owner for column in columns):
        recast(having(columns, Role.PLAYERS), Role.DETAIL)
    elif not having(columns, Role.PLAYERS):
        recast([*filter(_holds_lists_of_names, having(columns, Role.DETAIL))][:1], Role.PLAYERS)


def _unheaded_names(columns: list[Column]) -> list[Column]:
    """Find a column of names whose heading is not known, or is missing."""
    numbers = having(columns, Role.TRACK, Role.ACROSS) or [
        c for c in having(columns, Role.SCORE) if c.is_said
    ]
    rows = max((len(column.cells) for column in numbers), default=0)
    texts = [c for c in having(columns, Role.DETAIL, Role.TEAM) if numbers and _could_hold_names(c, rows)]
    if found := [column for column in texts if _holds_players(column, columns)]:
        return found[:1]
    return texts[:1] if texts and _has_a_row_for_each_player(columns, texts[0]) else []


def _could_hold_names(column: Column, rows: int) -> bool:
    is_short = column.share(lambda cell: len(cell) <= LONGEST_NAME) > 0.9
    is_free = not (column.is_said or says(column.heading, "duty", "seating"))
    return column.is_text and len(column.cells) >= 0.9 * rows and is_short and is_free


def _holds_players(column: Column, columns: list[Column]) -> bool:
    if any(column.by_row == other.by_row for other in having(columns, Role.WINNER)):
        return False
    winners = winners_in(columns)
    has_winners = column.share(lambda cell: person(cell) in winners) > 0.2
    holds_teams = column.role is Role.TEAM and is_only(column.heading, "team", "player")
    return holds_teams or has_winners or column.share(is_a_first_name) > 0.4


def _has_a_row_for_each_player(columns: list[Column], names: Column) -> bool:
    if having(columns, Role.ACROSS):
        return True
    if order := filled(columns, Role.ROUND, Role.GAME_NUMBER):
        return order[0].variety <= len(order[0].by_row) / 2 and names.variety > 1
    are_things = all(is_a_thing(column.heading) for column in having(columns, Role.TRACK))
    return names.at <= 1 and are_things and not having(columns, Role.DATE, Role.RESULT)


def _holds_lists_of_names(column: Column) -> bool:
    def is_a_list(cell: str) -> bool:
        names = values.names_in(cell)
        are_names = values.AHEAD_OF in cell or 2 * sum(map(is_a_first_name, names)) > len(names)
        return len(names) > 1 and are_names and all(len(name.split()) <= 2 for name in names)

    return column.is_mostly(is_a_list)
