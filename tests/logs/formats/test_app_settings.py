"""The seats and the scoring of apps' plays. The plays are invented."""

import json

import pytest

from logs.sessions.queries import Filters, compare_groups
from tests.logs.formats.test_apps import (
    FLOOD,
    GOLF,
    KIT,
    LOU,
    LOU_WON,
    MO,
    geek,
    logged,
    one,
    play,
    seat,
    stats,
)
from tests.support.sheets import fates, read, result


def test_the_starter_sits_first_and_the_others_follow_round_the_table():
    reading = one(seat(KIT), seat(LOU, startPlayer=True), seat(MO))
    assert (reading.replay.players, reading.session.details.facts) == (["Lou", "Mo", "Kit"], {})


def test_unknown_seats_count_in_no_seats_figure(database, file):
    known, unknown = (
        play(seat(KIT, 9, True), seat(LOU, 1, startPlayer=True)),
        play(seat(KIT, 9, True), seat(LOU, 1)),
    )
    fates(database, file(export := stats(known, unknown, unknown)))
    (group,) = compare_groups(database, Filters([read(export)[0].replay.game.rules.version_key()]), "rounds")
    assert (group.won, group.won_in_seats, group.seat_wins) == (3, 1, {2: 1})


@pytest.mark.parametrize(
    "sheet", ["Date,Winner,Loser\n2026-01-02,Kit,Lou\n", "Date,1st,2nd\n2026-01-02,Kit,Lou\n"]
)
def test_the_order_of_finishing_is_no_turn_order(sheet):
    assert read(sheet)[0].session.details.facts["Turn order"] == "not known"


@pytest.mark.parametrize(
    ("game", "setting", "winners", "outcome"),
    [(GOLF, 0, ["Kit"], "won"), (GOLF, 1, ["Lou"], "won"), (FLOOD, 2, ["Kit"], "won"), (GOLF, 5, [], "lost")],
)
def test_a_plays_own_scoring_goes_before_its_games(game, setting, winners, outcome):
    assert result(one(seat(KIT, 5), seat(LOU, 9), game=game, scoringSetting=setting))[1:] == (
        winners,
        outcome,
    )


def test_a_game_with_no_points_is_no_lowest_wins():
    export = json.loads(stats(play(seat(KIT, 5), seat(LOU, 9), game=GOLF)))
    export["games"][GOLF - 1]["noPoints"] = True
    (reading,) = read(json.dumps(export))
    assert (reading.replay.game.lowest_wins, reading.replay.winners) == (False, [])


@pytest.mark.parametrize("players", [LOU_WON, LOU_WON.replace('win="1"', 'win="0"')])
def test_a_play_without_win_stats_has_no_winner(players):
    assert result(read(geek(logged(1, players, 'nowinstats="1"')))[0]) == ({"Kit": 12, "Lou": 15}, [], "")
