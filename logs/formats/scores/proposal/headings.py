"""What is each column? Its heading suggests a role, and its cells must bear that out.

Any other column of numbers is a track for now. Later steps find the players and the scores among those.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from operator import itemgetter

from engine.state import DRAWN, LOST
from engine.words import fold
from logs.formats.scores import values
from logs.formats.scores.columns import Column, filled, first_filled, having, named, recast
from logs.formats.scores.roles import KnownTracks, Role
from logs.formats.scores.vocabulary import (
    is_a_first_name,
    is_numbered,
    is_only,
    listed,
    person,
    says,
    stem,
    words_of,
)
from logs.formats.tables.table import column_key


def read_headings(headed: list[Column], columns: list[Column], known: KnownTracks) -> Iterator[str]:
    for column in headed:
        column.propose(next(filter(None, (find(column) for find in _FINDERS)), Role.DETAIL))
    _keep_one_run_across(headed)
    _keep_one_of_each(headed)
    _find_winners_named_like_verdicts(headed)
    _find_tracks_of_a_tally(headed)
    if side_table := _side_table(columns):
        recast(side_table, Role.IGNORE)
        yield f"Left out, as a table of their own beside the games: {named(side_table)}."
    for column in headed:
        if fold(column.heading) in known.keys and column.role not in (Role.ROUND, Role.PLAYER, Role.IGNORE):
            column.propose(Role.TRACK)
    _find_a_count(columns)


def _plain_role(column: Column) -> Role | None:
    """These headings need no bearing out. A column of Rounds may count them, though."""
    key = column_key(column.heading)
    if key in (Role.NOTE, Role.DATE) or (key == Role.ROUND and not column.heading.lower().endswith("s")):
        return Role(key)
    if is_only(column.heading, "note") or (says(column.heading, "note") and not column.is_numeric):
        return Role.NOTE
    return None


def _date(column: Column) -> Role | None:
    if column.is_mostly(values.looks_like_a_date) or "date" in words_of(column.heading):
        return Role.DATE
    if says(column.heading, "date") and column.share(values.looks_like_a_date):
        return Role.DATE
    may_be_yearless = says(column.heading, "date") or (column.at == 0 and not says(column.heading, "round"))
    return Role.DATE if may_be_yearless and column.is_mostly(values.looks_like_a_day) else None


def _across(column: Column) -> Role | None:
    """R1, Game 2 or a date."""
    if column.is_text:
        return None
    if values.looks_like_a_date(column.heading) or values.looks_like_a_day(column.heading):
        return Role.ACROSS
    every_word = words_of(column.heading)
    words = [word for word in every_word if word not in listed("score")]
    if words[:1] == ["p"] or not 0 < len(words) <= 2 or values.round_label(" ".join(words)) is None:
        return None
    is_a_seats_score = len(words) == 1 < len(every_word)
    is_across = (words[-1].isdigit() and not is_a_seats_score) or says(column.heading, "round")
    return Role.ACROSS if is_across else None


def _empty(column: Column) -> Role | None:
    if column.cells:
        return None
    return Role.PLAYER if column_key(column.heading) == Role.PLAYER else Role.DETAIL


def _holds_verdicts(column: Column) -> bool:
    has_amounts = column.share(lambda cell: (column.number(cell) or 0) > 1)
    return column.is_mostly(values.verdict_in) and not has_amounts and column.share(is_a_first_name) < 0.5


def _winner_or_loser(column: Column) -> Role | None:
    heading = stem(column.heading).replace("winning ", "winner ").replace("losing ", "loser ")
    if says(heading, "score") or not says(heading, "winner", "loser"):
        return None
    names_one = is_only(heading, "winner", "loser", "player", "team", "number", "game", "side", "mate")
    if says(heading, "loser"):
        return Role.LOSER if names_one and column.is_text else None
    verdicts = {values.verdict_in(cell) for cell in column.cells if not values.is_blank(cell)}
    if _holds_verdicts(column) and verdicts != {DRAWN} and ("" not in verdicts or LOST in verdicts):
        return Role.RESULT
    return Role.WINNER if names_one else None


def _result(column: Column) -> Role | None:
    heading, words = column.heading, words_of(column.heading)
    is_a_score = says(heading, "score") and not is_only(heading, "result")
    if is_a_score or not says(heading, "result") or len(words) > 3:
        return None
    if _holds_verdicts(column):
        return Role.RESULT
    if column.is_numeric or column.share(values.pair_in) >= 0.5:
        return None
    if column.share(values.rank_in) > 0.5:
        return Role.RANK
    return Role.WINNER if is_only(heading, "result", "player") and "status" not in words else None


def _rank(column: Column) -> Role | None:
    is_headed_so = says(column.heading, "rank") and not says(column.heading, "seating", "score")
    return Role.RANK if is_headed_so and column.is_mostly(values.rank_in) else None


def _is_a_label(cell: str) -> bool:
    return values.round_label(cell) is not None


def _round(column: Column) -> Role | None:
    heading = stem(column.heading)
    if not says(heading, "round") or not is_only(heading, "round", "number", "game"):
        return None
    word = heading.split()[0]
    may_be_an_amount = word.endswith("s") or len(word) < 3 or word in listed("round_or_amount")
    is_likely = not may_be_an_amount and column.at < 3 and column.share(_is_a_label) > 0.5
    return Role.ROUND if column.counts or is_likely else None


def _game(column: Column) -> Role | None:
    heading = stem(column.heading).removeprefix("board ")
    if not says(heading, "game", "match") or not is_only(heading, "game", "match", "number", "player"):
        return None
    is_a_name = says(heading, "game") and not says(heading, "number") and not column.is_mostly(_is_a_label)
    return Role.GAME if is_a_name else Role.GAME_NUMBER


def _is_a_time_of_day(cell: str) -> bool:
    hour, colon, _ = cell.partition(":")
    return bool(colon) and len(hour) == 2 and not hour.startswith("0")


def _minutes(column: Column) -> Role | None:
    if not says(column.heading, "minutes") or says(column.heading, "clock", "score"):
        return None
    if is_only(column.heading, "time_of_day") and column.share(_is_a_time_of_day) > 0.3:
        return None
    return Role.MINUTES if column.share(lambda cell: values.minutes_in(cell) is not None) > 0.5 else None


def _team(column: Column) -> Role | None:
    heading = column.heading
    if not says(heading, "team") or says(heading, "score"):
        return None
    if column.is_numeric and not is_only(heading, "team", "number"):
        return None
    is_a_members = says(heading, "player", "players") and not is_only(heading, "team", "player")
    return Role.PLAYER if is_a_members else Role.TEAM


def _people(column: Column) -> Role | None:
    heading = stem(column.heading)
    if says(heading, "score") or not says(heading, "player", "players"):
        return None
    if column.is_numeric:
        return _people_in_figures(column, heading)
    if not is_only(heading, "player", "players", "side", "number", "team"):
        return None
    return Role.PLAYERS if _holds_lists(column) else Role.PLAYER


def _people_in_figures(column: Column, heading: str) -> Role | None:
    """How many played, or their ids. Numbers under Player 1 are that player's."""
    if is_numbered(column.heading) or says(heading, "side"):
        holds_ids = says(heading, "number") and is_only(heading, "player", "number", "side")
        return Role.PLAYER if holds_ids else None
    is_constant = column.variety == 1 < len(column.cells)
    if says(heading, "players") or "count" in heading or is_constant:
        return Role.COUNT if is_only(heading, "player", "players", "count") else None
    holds_ids = column.counts or column.variety < len(column.cells) or says(heading, "number")
    return Role.PLAYER if holds_ids and is_only(heading, "player", "number") else None


def _holds_lists(column: Column) -> bool:
    if is_numbered(column.heading):
        return False
    several = column.share(lambda cell: values.names_in(cell)[1:])
    if says(column.heading, "players"):
        return several > 0
    is_a_recurring_pair = column_key(column.heading) == Role.PLAYER and column.variety < len(column.cells)
    return several > 0.5 and not is_a_recurring_pair


def _numbers(column: Column) -> Role | None:
    if says(column.heading, "score", "result") and column.is_mostly(values.pair_in):
        return Role.SCORE
    share = column.share_of_numbers
    is_expected = says(column.heading, "score") or is_a_first_name(column.heading)
    return Role.TRACK if share > 0.5 or (share and is_expected) else None


_FINDERS = (
    *(_plain_role, _date, _across, _empty, _winner_or_loser, _result, _rank),
    *(_round, _game, _minutes, _team, _people, _numbers),
)


def _demote(columns: list[Column]) -> None:
    for column in columns:
        is_an_amount = column.is_numeric and column.role in (Role.ROUND, Role.ACROSS)
        column.propose(Role.TRACK if is_an_amount else Role.DETAIL)


def _keep_one_run_across(columns: list[Column]) -> None:
    """H1 to H18 are a run, and F9 is none of it. Nor are 2 to 12, which count the rolls of two dice."""

    def series(column: Column) -> str | None:
        is_a_day = values.looks_like_a_date(column.heading) or values.looks_like_a_day(column.heading)
        return None if is_a_day else stem(column.heading)[:1]

    across = having(columns, Role.ACROSS)
    if not across:
        return
    ((commonest, length),) = Counter(map(series, across)).most_common(1)
    run = [column for column in across if series(column) == commonest]
    starts_late = commonest == "" and all((values.round_label(column.heading) or 0) > 1 for column in run)
    _demote([column for column in across if length == 1 or starts_late or column not in run])


def _keep_one_of_each(columns: list[Column]) -> None:
    for role in (Role.ROUND, Role.DATE, Role.GAME, Role.MINUTES, Role.COUNT):
        _demote(sorted(having(columns, role), key=lambda c: (not c.is_said, c.heading.lower() != role))[1:])
    for role in (Role.WINNER, Role.LOSER):
        rivals = [c for c in having(columns, role) if not (is_numbered(c.heading) or says(c.heading, "mate"))]
        _demote(sorted(rivals, key=lambda column: (not column.is_said, column.is_numeric))[1:])
    people = having(columns, Role.PLAYER)
    if not all(column.is_numeric for column in people):  # names go before ids
        _demote([column for column in people if column.is_numeric])
    # A play's id says all that a game's id does, but an evening's number and a game's are both needed.
    if numbers := having(columns, Role.GAME_NUMBER):
        finest = max(numbers, key=lambda column: column.variety)
        if len(set(zip(*(column.filled_down for column in numbers), strict=True))) <= finest.variety:
            _demote([column for column in numbers if column is not finest])


def _find_winners_named_like_verdicts(columns: list[Column]) -> None:
    """W and L are no verdicts where they are players, and nor is Red wins."""
    names = {person(column.heading) for column in columns if column.is_numeric}
    names |= {person(cell) for column in having(columns, Role.PLAYER) for cell in column.cells}
    for column in having(columns, Role.RESULT):
        are_names = says(column.heading, "winner") and set(map(person, column.cells)) <= names
        name_a_winner = column.share(lambda cell: " " in cell and person(cell.split()[0]) in names) > 0.3
        if column.is_text and (are_names or name_a_winner):
            column.propose(Role.WINNER)


def _find_tracks_of_a_tally(columns: list[Column]) -> None:
    """A position or a time that changes by the round is one more thing that the table keeps track of."""
    people = having(columns, Role.PLAYER)
    if not having(columns, Role.ROUND) or len(people) > 1 or having(columns, Role.GAME_NUMBER):
        return
    for column in having(columns, Role.RANK, Role.MINUTES):
        is_the_games = _is_a_final_rank(column, people) if column.role is Role.RANK else column.variety == 1
        if column.is_numeric and (says(column.heading, "also_a_track") or not is_the_games):
            column.propose(Role.TRACK)


def _is_a_final_rank(ranks: Column, people: list[Column]) -> bool:
    """Somebody is first, and a player's rank stays the same until the rounds start again."""
    if not people or 1 not in ranks.amounts:
        return False
    rows = [(name, rank) for name, rank in zip(people[0].by_row, ranks.by_row, strict=True) if rank]
    changes = sum(
        one[0] == other[0] and one != other for one, other in pairwise(sorted(rows, key=itemgetter(0)))
    )
    return changes <= len(rows) / 4


def _side_table(columns: list[Column]) -> list[Column]:
    """Sums and standings often stand to the right of the games, past an empty column."""
    for gap in columns[2:]:
        if not gap.heading and not gap.cells:
            right = [column for column in columns[gap.at :] if column.cells and not column.is_said]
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


def _find_a_count(columns: list[Column]) -> None:
    """A first column with no telling heading, which counts the rows."""
    first = first_filled(columns)
    if not first or first.role not in (Role.TRACK, Role.DETAIL) or not first.counts:
        return
    is_unnamed = not stem(first.heading) or is_only(stem(first.heading), "number", "no_heading")
    if not (is_unnamed or first.is_text or _only_counts_up(first)):
        return
    is_an_index = first.variety == len(first.cells) and bool(filled(columns, Role.PLAYER))
    if first.share(lambda cell: says(cell, "game", "match")) > 0.5:
        first.propose(Role.GAME_NUMBER)
    elif not is_an_index and not filled(columns, Role.ROUND, Role.ACROSS):
        first.propose(Role.ROUND)
    elif not is_an_index and filled(columns, Role.PLAYER) and not filled(columns, Role.GAME_NUMBER):
        first.propose(Role.GAME_NUMBER)
    elif is_unnamed:
        first.propose(Role.IGNORE)


def _only_counts_up(column: Column) -> bool:
    labels = [values.round_label(cell) for cell in column.cells]
    is_a_score = says(column.heading, "score", "names")
    return len(labels) > 2 and not is_a_score and labels == sorted(filter(None, labels))
