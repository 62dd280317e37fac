"""Where does a game end? At a new number, name or date, and where its seats or its rounds start again."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise

from engine.words import fold, to_number
from logs.formats.scores.columns import MOST, Where, having
from logs.formats.scores.games.layout import Layout
from logs.formats.scores.games.records import Game, Kind, Record, is_sorted_by_player
from logs.formats.scores.games.sums import mark_sums, mark_sums_among_names
from logs.formats.scores.roles import Role
from logs.formats.scores.values import round_label
from logs.formats.scores.vocabulary import person

_TIME_OF_DAY = re.compile(r"(?<=[0-9]),?[ T][0-9]{1,2}:[0-9]{2}.*")


def games_in(records: list[Record], layout: Layout) -> list[Game]:
    if layout.where is Where.IN_A_COLUMN:
        mark_sums_among_names(records, layout.lead)
    elif not layout.has_rounds:
        return _one_to_a_row(records, layout)
    _fill_down(records, [Role.GAME_NUMBER, Role.GAME, Role.DATE])
    # A form stamps each row with the time that it was sent, which tells no games apart.
    if len({record.fields.get(Role.DATE) for record in records}) == len(records):
        for record in (record for record in records if Role.DATE in record.fields):
            record.fields[Role.DATE] = _TIME_OF_DAY.sub("", record.fields[Role.DATE])
    is_numbered = any(Role.GAME_NUMBER in record.fields for record in records)
    games = _grouped(records, Role.GAME_NUMBER, Role.GAME)
    days = _grouped(records, Role.GAME_NUMBER, Role.GAME, Role.DATE)
    if not is_numbered:
        games = days if not layout.has_rounds or _each_begins_anew(days) else games
        games = games if layout.has_rounds else _apart_where_a_title_returns(games, records)
    elif records[0].label or not layout.has_rounds:  # the numbers may begin again on each day
        games = min(games, days, key=_repeats)
    if is_numbered and (layout.has_rounds or _repeats(games) < len(games)):
        is_shuffled = any(one[-1].line > other[0].line for one, other in pairwise(games))
        return sorted(games, key=_number_of) if is_shuffled else games
    return sorted((game for group in games for game in _split(group, layout)), key=lambda game: game[0].line)


def _one_to_a_row(records: list[Record], layout: Layout) -> list[Game]:
    teams = dict[str, str]()  # a row of them holds for the games below it
    for record in records:
        for part in record.parts:
            if record.is_play:
                part.team = part.team or teams.get(part.name, "")
            elif part.team:
                teams[part.name] = part.team
    played = [record for record in records if record.is_play and _holds_a_game(record, layout.where)]
    mark_sums(
        [[row] for row in played], layout.lead, lambda at: 1 < at == len(played) - 1 and not played[at].fields
    )
    played = [record for record in played if record.is_play]
    # A blank here and there is only something forgotten.
    sparse = [c for c in having(layout.columns, Role.DATE, Role.GAME) if len(c.cells) < MOST * len(c.by_row)]
    _fill_down(played, [column.role for column in sparse if column.by_row[0]])
    return [[record] for record in played]


def _holds_a_game(record: Record, where: Where) -> bool:
    if record.fields.keys() & {Role.WINNER, Role.RESULT} or any(part.has_a_result for part in record.parts):
        return True
    numbers = [number for part in record.parts for number in part.numbers.values()]
    if any(numbers) or (numbers and record.fields):
        return True
    if where in (Where.A_COLUMN_EACH, Where.IN_SEVERAL):
        return sum(bool(part.texts) or where is Where.IN_SEVERAL for part in record.parts) > 1
    return len(record.texts) + len(record.fields) + len(record.parts) > 2


def _fill_down(records: list[Record], roles: list[Role]) -> None:
    """Copy a game's number, name and date down its rows, since people write them on the first only."""
    known: dict[Role, str] = {}
    for record in records:
        number = record.fields.get(Role.GAME_NUMBER)
        if number and number != known.get(Role.GAME_NUMBER, number):
            known.pop(Role.DATE, None)
        for role in roles:
            if text := record.fields.get(role) or known.get(role):
                known[role] = record.fields[role] = text


def _grouped(records: list[Record], *roles: Role) -> list[Game]:
    groups: defaultdict[tuple[str, ...], Game] = defaultdict(list)
    for record in records:
        groups[tuple(person(record.fields.get(role, "")).removesuffix(".0") for role in roles)].append(record)
    return [*groups.values()]


def _apart_where_a_title_returns(games: list[Game], records: list[Record]) -> list[Game]:
    """Part Azul, Catan and Azul into three games, unless a game's rows don't stand together here."""
    runs = [[*run] for _, run in groupby(records, key=lambda row: person(row.fields.get(Role.GAME, "")))]
    if sum(len(run) > 1 for run in runs) < 2 / 3 * len(runs):
        return games
    run_of = {row: at for at, run in enumerate(runs) for row in run}
    return [[*rows] for game in games for _, rows in groupby(game, key=run_of.get)]


def _repeats(games: list[Game]) -> int:
    """Count the rows that share their player and round with another of the same game."""
    seats = [(at, fold(r.name), r.label) for at, game in enumerate(games) for r in game if r.is_play]
    return len(seats) - len(set(seats))


def _each_begins_anew(days: list[Game]) -> bool:
    """Tell whether each day begins a game anew. Otherwise they are the sittings of one long game."""
    firsts = ("", days[0][0].label) if days and round_label(days[0][0].label) is None else ("",)
    begun = all(any(row.label in firsts or round_label(row.label) == 1 for row in day) for day in days)
    return begun and 2 * len(days) <= sum(map(len, days))


def _number_of(game: Game) -> float:
    return to_number(game[0].fields.get(Role.GAME_NUMBER, "")) or 0


def _split(records: list[Record], layout: Layout) -> list[Game]:
    is_by_player = not layout.has_rounds or is_sorted_by_player(records)
    rows, has_a_break = list[Record](), False
    for row in records:  # a break goes on to the next row that was played
        has_a_break |= row.follows_a_break or (row.kind is Kind.TOTAL and not is_by_player)
        if row.is_play and (
            row.name if is_by_player else row.has_numbers or round_label(row.label) is not None
        ):
            row.follows_a_break, has_a_break = has_a_break, False
            rows.append(row)
    starts = set(_where_seats_start_again(rows, layout) if is_by_player else _where_rounds_start_again(rows))
    games = [Game()]
    for record in records:
        if record in starts:
            games.append([])
        games[-1].append(record)
    return games


def _where_seats_start_again(rows: list[Record], layout: Layout) -> Iterator[Record]:
    """Yield the rows that begin a game by its seats.

    There a player's first row comes up again, the ranks start again, or a break follows several players.
    """
    if layout.has_rounds and not _repeats([rows]):
        return  # a blank row may part the teams of one game
    first_labels, together, ranks = dict[str, str](), set[str](), list[float]()
    for above, row in zip([None, *rows], rows, strict=False):
        name, rank = fold(row.name), None if row.parts[0].team or layout.has_rounds else row.parts[0].rank
        goes_on = layout.has_rounds and above and (above.who, above.label) == (row.who, row.label)
        is_repeated = first_labels.get(name) == row.label and (row.follows_a_break or not goes_on)
        is_first_again = rank == 1 and ranks[:1] == [1] and ranks[-1] > 1 and ranks == sorted(ranks)
        if is_repeated or is_first_again or (row.follows_a_break and len(together) > 1):
            yield row
            first_labels, together, ranks = {}, set(), []
        if row.follows_a_break:
            together.clear()
        first_labels.setdefault(name, row.label)
        together.add(name)
        ranks += [rank] if rank else []


def _where_rounds_start_again(rows: list[Record]) -> Iterator[Record]:
    """Yield the rows where the rounds go back to the first, or a break comes before one that is not new."""
    labels = [fold(row.label) if (number := round_label(row.label)) is None else number for row in rows]
    numbers, seen = list[int](), set[tuple[str, int | str]]()
    for row, previous, label, following in zip(rows, ["", *labels], labels, [*labels[1:], 0], strict=False):
        is_repeated = (row.who, label) in seen
        if isinstance(label, str):
            starts = row.follows_a_break and (is_repeated if label else bool(seen) and not numbers)
            # Seasons come round again within a game, so the row must also tell of one.
            if label and is_repeated and label == labels[0] != previous and not numbers:
                starts |= Role.WINNER in row.fields or any(part.has_a_result for part in row.parts)
        elif numbers and label < numbers[-1] and numbers[0] <= max(1, label):
            counts_down = numbers[-2:] == [label + 2, label + 1]
            is_a_late_entry = (
                not is_repeated and isinstance(following, int) and following >= max(3, numbers[-1])
            )
            starts = row.follows_a_break or not (label > 1 or counts_down or is_a_late_entry)
        else:
            starts = row.follows_a_break and is_repeated and label == numbers[-1]
        if starts:
            yield row
            numbers, seen = [], set()
        seen.add((row.who, label))
        if isinstance(label, int) and numbers[-1:] != [label]:
            numbers.append(label)
