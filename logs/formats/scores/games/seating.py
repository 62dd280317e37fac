"""Is the order in which a sheet lists its players the order of their turns?"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import comb, lgamma, log
from typing import Any

from logs.formats.scores.played import Played
from logs.formats.scores.values import rank_in
from logs.formats.scores.vocabulary import is_numbered, is_only, person, says, stem

BY_CHANCE = 0.05
BY_HABIT = 0.01  # people keep their chairs for a few games, so names in order prove less than scores do
NEARLY_ALL = 0.9


def settle_turn_order(games: list[Played], lead: str, *, may_be_sorted: bool) -> None:
    """Keep the listed order as the turn order, unless the sheet gives another or is sorted.

    It may be sorted by name, by place or by result.
    """
    listed = [game for game in games if not _seat_as_told(game) and len(game.seats) > 1]
    places = [[seat.rank for seat in game.seats if seat.rank] for game in listed]
    are_placed = all(len(each) > 1 and each == sorted(each) for each in places)
    # P1 and P2 are called after their seats.
    named = [game for game in listed if not all(is_numbered(seat.name) for seat in game.seats)]
    is_sorted = may_be_sorted and (
        are_placed
        or _are_sorted([[person(seat.name) for seat in game.seats] for game in named], BY_HABIT)
        or any(_are_sorted(each, BY_CHANCE) for each in zip(*(_results(g, lead) for g in named), strict=True))
    )
    for game in listed:
        is_settled = _begin_with_the_starter(game) and len(game.seats) == 2
        if is_sorted and not is_settled:
            game.forget_the_turn_order()


def _begin_with_the_starter(game: Played) -> bool:
    """Begin with whom a detail such as First player names, and return whether one does."""
    names = [person(seat.name) for seat in game.seats]
    starters = (person(name) for heading, name in game.facts.items() if _tells_of_seats(heading))
    first = next((names.index(name) for name in starters if name in names), None)
    if first:
        game.seats = game.seats[first:] + game.seats[:first]
    return first is not None


def _seat_as_told(game: Played) -> bool:
    """Seat the players as a detail such as Seat numbers them, and return whether one does."""
    seats = game.seats
    for heading in filter(_tells_of_seats, seats[0].facts if seats else ()):
        turns = {rank_in(seat.facts.get(heading, "")): seat for seat in seats}
        if {*turns} in ({*range(len(seats))}, {*range(1, len(seats) + 1)}):
            game.seats = [turns[turn] for turn in sorted(turns, key=lambda turn: turn or 0)]
            return True
    return False


def _tells_of_seats(heading: str) -> bool:
    return says(heading, "seating") and is_only(stem(heading), "seating", "player", "number", "rank", "match")


def _results(game: Played, lead: str) -> Iterator[list[Any]]:
    """Yield what the players may be sorted by: their scores or who won, from either end."""
    seats, finals = game.seats, game.finals(lead)
    scores = [finals[seat.name] for seat in seats if seat.name in finals]
    for key in (scores, [seat in game.winners for seat in seats]):
        yield from (key, key[::-1])


def _are_sorted(games: Sequence[list[Any]], luck: float) -> bool:
    """Tell whether nearly all the games are in order, and more of them than luck explains."""
    telling = [keys for keys in games if len(set(keys)) > 1]
    in_order = [keys for keys in telling if keys == sorted(keys)]
    # As logarithms: the ways to list each game, of which only one is in order.
    ways = sum(
        lgamma(len(keys) + 1) - sum(lgamma(n + 1) for n in Counter(keys).values()) for keys in in_order
    )
    chance = log(comb(len(telling), len(in_order))) - ways
    return len(in_order) >= NEARLY_ALL * len(telling) and chance < log(luck)
