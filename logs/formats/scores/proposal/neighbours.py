"""Corrections to the role that a column has taken alone, by the columns beside it."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product
from operator import itemgetter

from logs.formats.scores import values
from logs.formats.scores.columns import Column, filled, first_filled, having, named, recast
from logs.formats.scores.roles import Role
from logs.formats.scores.vocabulary import is_numbered, is_only, person, says, stem


def correct_by_neighbours(columns: list[Column]) -> Iterator[str]:
    for column in [*_outside_the_run_across(columns), *_second_of_their_kind(columns)]:
        is_an_amount = column.is_numeric and column.role in (Role.ROUND, Role.ACROSS)
        column.propose(Role.TRACK if is_an_amount else Role.DETAIL)
    recast(_telling_the_order_of_turns(columns), Role.DETAIL)
    recast(_naming_winners(columns), Role.WINNER)
    recast(_changing_by_the_round(columns), Role.TRACK)
    if side_table := _side_table(columns):
        recast(side_table, Role.IGNORE)
        yield f"Left out, as a table of their own beside the games: {named(side_table)}."


def _outside_the_run_across(columns: list[Column]) -> list[Column]:
    """Return the columns that are no part of the run across.

    H1 to H18 are a run, and F9 is none of it. Nor are 2 to 12, which count the rolls of two dice.
    """
    series = {
        c: None if values.is_a_day(c.heading) else stem(c.heading)[:1] for c in having(columns, Role.ACROSS)
    }
    for commonest, length in Counter(series.values()).most_common(1):
        starts_late = commonest == "" and all((values.round_label(c.heading) or 0) > 1 for c in series)
        if length > 1 and not starts_late:
            return [column for column in series if series[column] != commonest]
    return [*series]


def _second_of_their_kind(columns: list[Column]) -> Iterator[Column]:
    for role in (Role.ROUND, Role.DATE, Role.GAME, Role.MINUTES, Role.COUNT):
        yield from sorted(having(columns, role), key=lambda c: (not c.is_said, c.heading.lower() != role))[1:]
    for role in (Role.WINNER, Role.LOSER):
        rivals = [c for c in having(columns, role) if not (is_numbered(c.heading) or says(c.heading, "mate"))]
        yield from sorted(rivals, key=lambda column: (not column.is_said, column.is_numeric))[1:]
    people = having(columns, Role.PLAYER)
    if not all(column.is_numeric for column in people):  # names go before ids
        yield from (column for column in people if column.is_numeric)
    # A play's id says all that a game's id does, but an evening's number and a game's are both needed.
    numbers = sorted(having(columns, Role.GAME_NUMBER), key=lambda column: -column.variety)
    if numbers and len(set(zip(*(c.filled_down for c in numbers), strict=True))) <= numbers[0].variety:
        yield from numbers[1:]


def _telling_the_order_of_turns(columns: list[Column]) -> Iterator[Column]:
    """Yield the columns in which each of a day's players has one row, and a turn that is nobody else's."""
    for date, people in product(filled(columns, Role.DATE), filled(columns, Role.PLAYER)[:1]):
        for turns in filled(columns, Role.ROUND):
            pairs = ({*zip(date.filled_down, each.by_row, strict=True)} for each in (people, turns))
            are_single = all(len(each) == len(date.by_row) >= 2 * date.variety for each in pairs)
            if are_single and says(turns.heading, "seating") and turns.variety < len(turns.cells):
                yield turns


def _naming_winners(columns: list[Column]) -> Iterator[Column]:
    """Yield the columns of results that name winners: W and L where those are players, or Red wins."""
    names = {person(column.heading) for column in columns if column.is_numeric}
    names |= {person(cell) for column in having(columns, Role.PLAYER) for cell in column.cells}
    for column in having(columns, Role.RESULT):
        are_names = says(column.heading, "winner") and set(map(person, column.cells)) <= names
        name_a_winner = column.share(lambda cell: " " in cell and person(cell.split()[0]) in names) > 0.3
        if column.is_text and (are_names or name_a_winner):
            yield column


def _changing_by_the_round(columns: list[Column]) -> Iterator[Column]:
    """Yield each position or time that changes by the round, and so is one more track."""
    people = having(columns, Role.PLAYER)
    if not having(columns, Role.ROUND) or len(people) > 1 or having(columns, Role.GAME_NUMBER):
        return
    for column in having(columns, Role.RANK, Role.MINUTES):
        is_the_games = _is_a_final_rank(column, people) if column.role is Role.RANK else column.variety == 1
        if column.is_numeric and (says(column.heading, "also_a_track") or not is_the_games):
            yield column


def _is_a_final_rank(ranks: Column, people: list[Column]) -> bool:
    """Tell whether somebody is first, and a player's rank stays the same until the rounds start again."""
    if not people or 1 not in ranks.amounts:
        return False
    rows = sorted(filter(itemgetter(1), zip(people[0].by_row, ranks.by_row, strict=True)), key=itemgetter(0))
    return sum(one[0] == other[0] and one != other for one, other in pairwise(rows)) <= len(rows) / 4


def _side_table(columns: list[Column]) -> list[Column]:
    """Return the columns of sums and standings that stand right of the games, past an empty column."""
    for gap in (column for column in columns[2:] if not column.heading and not column.cells):
        right, rows = [c for c in columns[gap.at :] if c.cells and not c.is_said], len(gap.by_row)
        left = {
            person(c.heading)
            for c in columns[: gap.at]
            if c.heading and not says(c.heading, "player", "score")
        }
        is_short = rows > 4 and all(len(column.cells) < 0.6 * rows for column in right)
        sums_up = any(person(c.heading) in left or says(c.heading, "summary_column") for c in right)
        if (is_short or sums_up) and right != having(right, Role.NOTE):
            return right
    return []


def find_a_count(columns: list[Column]) -> None:
    """Give a role to a first column with no telling heading that counts rounds, games or only rows."""
    first = first_filled(columns)
    if not first or first.role not in (Role.TRACK, Role.DETAIL) or not first.counts:
        return
    is_unnamed = not stem(first.heading) or is_only(stem(first.heading), "number", "no_heading")
    labels = [values.round_label(cell) for cell in first.cells]
    only_counts_up = len(labels) > 2 and labels == sorted(filter(None, labels))
    if not (is_unnamed or first.is_text or (only_counts_up and not says(first.heading, "score", "names"))):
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
