"""Whether the order in which a sheet lists its players is taken for the order of their turns."""

import pytest

from logs.formats.incoming import found_in
from logs.formats.opening import open_data
from schema.session import TURN_ORDER_FACT


def games_in(header, games):
    rows = [f"{number},{row}" for number, game in enumerate(games, 1) for row in game.split()]
    text = "\n".join([f"Game,{header}", *rows])
    (scores,) = found_in(open_data(text.encode(), "ours.csv"), "ours.csv", {})
    assert len(scores.games) == len(games)
    return scores.games


@pytest.mark.parametrize(
    ("header", "games", "is_known"),
    [
        ("Place,Player,Score", ["1,Mo,58 2,Kit,41"], False),
        ("Player,Score", ["Mo,58 Kit,41 Lou,17", "Lou,44 Mo,23 Kit,16"], False),
        ("Player,Score", ["Mo,17 Kit,41 Lou,58", "Lou,16 Mo,23 Kit,44"], False),
        ("Player,Score", ["Kit,41 Lou,58 Mo,17", "Kit,23 Mo,16 Nia,44", "Kit,31 Lou,12 Mo,20"], False),
        ("Player,Result", ["Mo,Won Kit,Lost Lou,Lost", "Lou,Won Mo,Lost Kit,Lost"] * 2, False),
        ("Player,Score", ["Mo,58 Kit,41", "Kit,44 Mo,23"], True),
        ("Player,Score", ["Mo,58 Kit,41", "Kit,44 Mo,23", "Mo,12 Kit,30"] * 10, True),
        ("Player,Score", ["P1,58 P2,41 P3,17", "P1,44 P2,23 P3,16"], True),
        ("Place,Player,Score", ["2,Mo,41 1,Kit,58", "1,Kit,44 2,Mo,23"], True),
    ],
)
def test_a_sorted_listing_is_no_turn_order(header, games, is_known):
    assert {TURN_ORDER_FACT not in game.facts for game in games_in(header, games)} == {is_known}


def test_a_column_of_seats_goes_before_the_listing():
    games = games_in("Place,Player,Seat,Score", ["1,Kit,2,40 2,Lou,1,30", "1,Lou,1,44 2,Kit,2,13"])
    assert [([seat.name for seat in game.seats], game.facts) for game in games] == [(["Lou", "Kit"], {})] * 2


def test_the_listing_begins_with_the_first_player():
    (game,) = games_in("Player,Score,First player", ["Mo,40,Lou Lou,30,Lou Kit,35,Lou"])
    assert [seat.name for seat in game.seats] == ["Lou", "Kit", "Mo"]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Kit,Lou,Starting player\n" + "".join(f"2026-01-0{day},13,25,Lou\n" for day in range(1, 7)),
        "Date,Player,Turn,Score\n"
        + "".join(f"2026-01-0{d},Kit,2,40\n2026-01-0{d},Lou,1,30\n" for d in (1, 2)),
    ],
)
def test_dated_games_tell_their_turn_order(text):
    (scores,) = found_in(open_data(text.encode(), "ours.csv"), "ours.csv", {})
    read = {(game.seats[0].name, game.rounds, TURN_ORDER_FACT in game.facts) for game in scores.games}
    assert read == {("Lou", 0, False)}
