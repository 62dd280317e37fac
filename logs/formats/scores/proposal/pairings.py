"""Several players to a row, each named in a column of names: Player 1 and Player 2, or White and Black."""

from collections import defaultdict
from collections.abc import Iterator

from logs.formats.scores.columns import MOST, Column, having, name_columns, named, recast
from logs.formats.scores.played import ME
from logs.formats.scores.proposal.numbers import could_be_a_score
from logs.formats.scores.roles import OF_A_PLAYER, Role
from logs.formats.scores.values import place_in
from logs.formats.scores.vocabulary import (
    Side,
    is_only,
    listed,
    names_a_thing,
    person,
    says,
    side_of,
    stem,
    words_of,
)

_OPPONENT = ("opponent",)


def find_name_columns(columns: list[Column], *, is_headed_by_names: bool) -> None:
    texts = [column for column in columns if column.is_text]
    recast(filter(_holds_team_members, having(texts, Role.DETAIL, Role.TEAM)), Role.PLAYER)
    _drop_aliases(having(columns, Role.PLAYER))
    people = having(columns, Role.PLAYER)
    if len(people) == 2 and _is_written_from_both_sides(*people):
        people[1].propose(Role.DETAIL)
    elif len(people) == 1 and side_of(people[0].heading)[:1] == _OPPONENT:
        own_team = [column for column in having(texts, Role.TEAM) if is_only(column.heading, "team")]
        if own_team:
            own_team[0].propose(Role.PLAYER)
        else:
            people[0].propose(Role.OPPONENT)
    elif not people and not is_headed_by_names:
        recast(_sides_among(texts), Role.PLAYER)
    elif not people and having(columns, Role.WINNER):
        recast(having(columns, Role.LOSER), Role.DETAIL)


def _holds_team_members(column: Column) -> bool:
    """Tell whether a heading names a member of a team, as Red 1 and Blue defence do."""
    heading, side = column.heading, side_of(column.heading)
    is_a_member = len(side) > 1 or (says(heading, "mate") and bool(side))
    return is_a_member and is_only(stem(heading), "side", "team", "mate", "player")


def _drop_aliases(people: list[Column]) -> None:
    """Of one seat's name and its user name, keep the column that is filled in more often."""
    by_seat: defaultdict[Side, list[Column]] = defaultdict(list)
    for column in people:
        position = (word for word in words_of(column.heading) if word in listed("mate"))
        by_seat[*side_of(column.heading), *position].append(column)
    for rivals in by_seat.values():
        best = max(rivals, key=lambda c: (c.is_said, len(c.cells), "name" in words_of(c.heading)))
        recast([column for column in rivals if person(column.heading) != person(best.heading)], Role.DETAIL)


def _is_written_from_both_sides(players: Column, opponents: Column) -> bool:
    """Tell whether each game has a row for each player: Kit against Lou, and below it Lou against Kit."""
    pairs = [*zip(players.by_row, opponents.by_row, strict=True)]
    mirrored = sum(one == other[::-1] for one, other in zip(pairs[::2], pairs[1::2], strict=False))
    return side_of(opponents.heading) == _OPPONENT and mirrored > max(1, MOST * len(pairs) / 2)


def _sides_among(texts: list[Column]) -> list[Column]:
    """Return the columns of names that stand under First and Second, two teams, or Home and Away."""
    details = having(texts, Role.DETAIL)
    places = [column for column in details if place_in(column.heading)]
    if places and all(place_in(column.heading) != 1 for column in places):
        places[:0] = having(texts, Role.WINNER)[:1]
    teams = [c for c in having(texts, Role.TEAM) if is_only(stem(c.heading), "team", "side", "player")]
    sides = [c for c in details if is_only(stem(c.heading), "side") and c.is_usually_filled]
    return next((found for found in (places, teams, sides) if len(found) > 1), [])


def share_out(columns: list[Column]) -> Iterator[str]:
    """Give each column of names its team, and the columns that belong to it. Yield any notice."""
    names = name_columns(columns)
    others = [column for column in having(columns, *OF_A_PLAYER, Role.ACROSS) if not column.owner]
    recast(having(others, Role.ACROSS), Role.TRACK)
    sides = _form_teams(names, others)
    for column in others:
        side = side_of(column.heading)
        owners = [each for each in names if side and sides[each][: len(side)] == side]
        if owners and not (column.is_said and column.role is Role.DETAIL):
            _give(column, owners[0].owner if len(owners) > 1 and owners[0].owner else owners[0].label)
    seats = [column.label for column in names]
    if having(names, Role.OPPONENT):
        seats.insert(0, ME)
    _share_out_in_turn(others, seats)
    numbers = [column for column in having(others, Role.TRACK) if could_be_a_score(column)]
    are_all_free = not any(c.owner or c.is_said or names_a_thing(c.heading) for c in numbers)
    if len(numbers) == len(seats) and are_all_free and not having(columns, Role.SCORE):  # For and Against
        for column, seat in zip(numbers, seats, strict=True):
            column.owner = seat
        yield f"{named(numbers)} are read as the players' scores, in the order of their columns."
    if ("0",) in sides.values():  # then a winner of 0 is a seat, and no verdict
        recast([c for c in having(columns, Role.RESULT) if says(c.heading, "winner")], Role.WINNER)


def _form_teams(names: list[Column], others: list[Column]) -> dict[Column, Side]:
    sides = {column: side_of(column.heading) for column in names}
    team_scores = [c for c in others if says(c.heading, "team") and says(c.heading, "score")]
    if len(team_scores) == 2 and len(names) == 4 and all(len(side) == 1 for side in sides.values()):
        for at, column in enumerate(names):  # four numbered players, and only two scores
            sides[column] = (*side_of(team_scores[at // 2].heading), *sides[column])
    for column, side in sides.items():
        if len(side) > 1 or (side and says(column.heading, "mate")):
            column.owner = column.owner or f"team {side[0]}"
    return sides


def _share_out_in_turn(columns: list[Column], seats: list[str]) -> None:
    """Give columns that are alike to the seats in turn, if there is one for each."""

    def is_a_score(column: Column) -> bool:
        return column.role is Role.SCORE or (
            says(column.heading, "score") and not says(column.heading, "players")
        )

    alike: defaultdict[str, list[Column]] = defaultdict(list)
    for column in columns:
        if not column.owner:
            alike["score" if is_a_score(column) else person(column.heading)].append(column)
    scoring = {column.owner for column in columns if is_a_score(column)}
    for kind, loose in alike.items():
        lacking = [seat for seat in seats if kind != "score" or seat not in scoring]
        if len(loose) == len(lacking):
            for column, seat in zip(loose, lacking, strict=True):
                _give(column, seat)


def _give(column: Column, owner: str) -> None:
    words = (word for word in stem(column.heading).split() if not (side_of(word) or word in listed("player")))
    column.owner, column.what = owner, " ".join(words) or "score"
