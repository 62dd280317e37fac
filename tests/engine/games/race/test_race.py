"""Swords and Agiels, and the classic board against its published figures."""

from collections import Counter

import numpy as np
import pytest

from engine.replay import Replay
from engine.rulesets import bundled, changed, game_for
from schema.problems import Refused
from tests.support.tabletop import clean, only_finding, race, rows_of, track


def squares(script, **settings):
    return track(clean(race(script, **settings)), "square")


def test_a_six_starts_and_a_second_throw_moves():
    assert squares("Ada throw roll=5; Bo throw roll=6; Bo throw roll=4") == [0, 4]


def test_a_six_gives_no_further_throw_once_started():
    played = clean(race("Ada throw roll=6; Ada throw roll=6; Bo throw roll=1; Ada throw roll=2"))
    assert (played.state.round, track(played, "square")) == (2, [8, 0])


def test_swords_go_up_agiels_down_and_passing_over_does_nothing():
    assert squares("Ada throw roll=3; Bo throw roll=4; Ada throw roll=2", throw_to_start=0) == [6, 4]


@pytest.mark.parametrize(("overshoot", "square"), [("stay", 72), ("win", 76), ("bounce", 75)])
def test_a_throw_past_the_finish(overshoot, square):
    played = clean(race("Ada adjust square=72; Ada throw roll=5", overshoot=overshoot))
    assert (track(played, "square")[0], played.winner) == (square, "Ada" if square == 76 else None)


def test_a_token_that_stays_put_does_not_draw_again():
    assert squares("Ada adjust square=73; Ada throw roll=6; Bo throw roll=1", chance_squares=[73]) == [73, 0]


def test_the_deck_is_half_helpful():
    assert Counter(bundled()["swords-and-agiels-1"].deck.values()) == {
        "skip": 8,
        "back 2": 4,
        "back 3": 4,
        "forward 2": 6,
        "forward 3": 6,
        "extra throw": 3,
        "swap": 1,
    }


ON_CHANCE = "Ada adjust square=6; Ada throw roll=1; Ada draw"


@pytest.mark.parametrize(
    ("card", "square"), [("'back 2'", 5), ("'gar attack'", 4), ("'Rebel help'", 10), ("'forward 2'", 27)]
)
def test_a_card_by_name_or_effect_and_its_square_takes_effect(card, square):
    assert squares(f"{ON_CHANCE} card={card}")[0] == square


def test_a_cards_square_may_be_left_alone():
    assert squares(f"{ON_CHANCE} card='forward 2'", cards_trigger_squares=False)[0] == 9


def test_going_back_stops_at_1_and_no_card_carries_past_the_finish():
    assert squares("Ada throw roll=6; Ada throw roll=2; Ada draw card='back 3'", chance_squares=[2])[0] == 1
    assert (
        squares("Ada adjust square=73; Ada throw roll=2; Ada draw card='forward 2'", chance_squares=[75])[0]
        == 75
    )


def test_a_skipped_turn_has_no_row():
    played = clean(race(f"{ON_CHANCE} card=skip; Bo throw roll=1; Bo throw roll=1; Ada throw roll=1"))
    assert (played.state.round, track(played, "square")) == (3, [8, 0])
    assert (
        "should have missed"
        in only_finding(race(f"{ON_CHANCE} card=skip; Bo throw roll=1; Ada throw roll=1")).message
    )


def test_a_lone_player_who_skips_loses_a_round():
    assert clean(race(f"{ON_CHANCE} card=skip; Ada throw roll=1", players="Ada")).state.round == 3


def test_an_extra_throw_is_taken_at_once():
    played = clean(race(f"{ON_CHANCE} card='extra throw'; Ada throw roll=1"))
    assert (played.state.round, track(played, "square")[0]) == (1, 8)


def test_a_swap_sets_off_neither_square_and_needs_a_player_who_has_started():
    assert squares(f"Bo adjust square=11; {ON_CHANCE} card=swap target=Bo; Bo throw roll=1") == [11, 8]
    assert squares(f"{ON_CHANCE} card=swap") == [7, 0]
    assert "not started" in only_finding(race(f"{ON_CHANCE} card=swap target=Bo")).message


def test_a_missing_or_unearned_card_is_one_finding():
    assert (
        "no card is recorded"
        in only_finding(race("Ada adjust square=6; Ada throw roll=1; Bo throw roll=1")).message
    )
    assert (
        "without having landed"
        in only_finding(race("Ada adjust square=4; Ada throw roll=1; Ada draw card=skip")).message
    )


def test_an_unseen_throw_needs_its_square():
    assert squares("Ada adjust square=1; Ada throw square=5") == [5, 0]
    assert (
        "Nobody recorded the throw"
        in only_finding(race("Ada adjust square=1; Ada throw; Ada observe square=5")).message
    )


def test_too_few_players_is_a_finding():
    assert "4 players at least" in only_finding(race("Ada throw roll=1", min_players=4)).message


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"jumps": {4: 14, 14: 4}}, "loop"),
        ({"jumps": dict.fromkeys(range(12, 18), 2)}, "can't be reached"),
        ({"jumps": {4: 99}}, "off a board"),
        ({"chance_squares": [80]}, "Square 80"),
        ({"deck": {"Gift": "fly"}}, "unknown effect"),
    ],
)
def test_a_board_that_cannot_be_played_is_refused(settings, reason):
    with pytest.raises(Refused, match=reason):
        changed(bundled()["swords-and-agiels-1"], settings)


def chain(rules):
    """The chance of going from each square to each other, from the engine's own moves."""
    game, moves = game_for(rules), np.zeros((101, 101))
    for square in range(100):
        for die in range(1, 7):
            played = Replay.of_rows(
                game, rows_of(f"Ada seat; Ada adjust square={square}; Ada throw roll={die}")
            )
            moves[square, track(played, "square")[0]] += 1 / 6
    return moves


@pytest.mark.parametrize(("chute", "turns"), [(47, 39.225122), (48, 39.598366)])
def test_the_classic_board_takes_the_published_number_of_turns(chute, turns):
    """Althoen, King and Schilling, 1993, and the edition whose chute starts on 48."""
    classic = bundled()["chutes-and-ladders"]
    moves = chain(
        changed(
            classic, {"jumps": {chute if start == 47 else start: end for start, end in classic.jumps.items()}}
        )
    )
    assert np.linalg.solve(np.eye(100) - moves[:100, :100], np.ones(100))[0] == pytest.approx(turns, abs=5e-7)
    assert next(n for n in range(1, 20) if np.linalg.matrix_power(moves, n)[0, 100] > 0) == 7


def test_something_unseen_may_have_earned_a_throw():
    assert squares("1 Ada throw square=0; 1 Ada throw roll=4") == [4, 0]
    assert squares(f"{ON_CHANCE} square=7; 1 Ada throw roll=1") == [8, 0]


def test_a_swap_that_names_nobody_is_with_the_only_player_who_fits():
    assert squares(f"Bo adjust square=15; {ON_CHANCE} card=swap square=15; Bo observe square=7") == [15, 7]


@pytest.mark.parametrize(
    "script",
    [
        "1 Ada throw roll=6; 2 Ada throw; 3 Ada throw roll=1; 3 Bo throw roll=1",
        "1 Ada throw roll=6; Ada observe square=7; 1 Ada draw card=skip",
    ],
)
def test_one_slip_gives_one_finding(script):
    assert only_finding(race(script, throw_to_start=0)).player == "Ada"
