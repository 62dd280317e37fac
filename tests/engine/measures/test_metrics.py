"""Each figure, on a game small enough to count by hand."""

import pytest

from engine.measures.metrics import measure_replay
from engine.measures.synopsis import synopsis
from tests.support.own_games import own, told
from tests.support.tabletop import clean, crystals, race

GAME = """
    1 Ada move to=A3; 1 Bo move to=F4; 1 Cy stay
    4 Ada stay; 4 Bo stay; 4 Cy stay
    5 Ada fight target=Bo roll=3 target_roll=3; 5 Ada fight target=Bo roll=5 target_roll=1; Bo retreat to=F6
    5 Bo move to=F7; 5 Cy stay
    6 Ada move to=F1; 6 Bo stay; 6 Cy stay
    7 Ada stay; 7 Bo stay; 7 Cy stay
    8 Ada stay; 8 Bo play card=5; 8 Bo stay; 8 Cy stay
    9 Ada stay; 9 Bo fight target=Cy card=K roll=6; 10 Ada stay; 10 Bo stay
"""
SETTINGS = {
    "seats": "Ada A1, Bo F1, Cy F12",
    "on": "A3 F4",
    "crystals": 2,
    "crystals_to_win": 2,
    "starting_cards": 2,
    "start_health": 6,
}


def test_every_figure():
    played = clean(crystals(GAME, **SETTINGS))
    assert measure_replay(played).figures == {
        "rounds": 10,
        "late_rounds": 6,  # both crystals went in round 4
        "late_share": 0.6,
        "longest_drought": 4,  # rounds 5 to 8
        "stale_rounds": 1,  # round 7; round 8 has a card
        "late_stale_share": pytest.approx(1 / 6),
        "bare_fight_share": 0.5,  # the tie and its re-roll are one fight
        "idle_share": pytest.approx(13 / 16),
        "flight_share": 0.5,  # of two attacks, Bo's step to F7 and Ada's to F1
        "healing_ratio": pytest.approx(6 / 10),
        "rounds_out": 1,
        "lead_changes": 1,  # Ada from round 5, then Bo on health
        "late_options": 59 / 16,  # a move, an attack and two unseen cards, until Bo spends his and Cy falls
        "settled_share": None,  # nobody has won
        "halfway_leader_won": None,
        "comeback": None,
        "longest_freeze": 6,  # no crystal moves after round 4
        "turn_seconds": None,
        "wait_seconds": None,
    }
    assert synopsis(played, measure_replay(played))[1:3] == [
        "The last crystal went in round 4.",
        "Nothing changed hands for 4 rounds, from round 5 to 8.",
    ]


def test_the_opening_is_not_told_as_a_drought():
    played = crystals("1 Ada move to=A3; 4 Ada stay")
    assert not any(
        "Nothing changed hands" in sentence for sentence in synopsis(played, measure_replay(played))
    )


def test_the_recorders_mark_overrides_the_computed_start():
    assert measure_replay(crystals(f"{GAME}; 8 late", **SETTINGS)).figures["late_rounds"] == 3


def test_a_game_won_before_its_late_game_has_zero_late_rounds_and_no_shares_of_nothing():
    figures = measure_replay(crystals("1 Ada fight target=Bo roll=6 target_roll=1", start_health=1)).figures
    assert [
        figures[key] for key in ("late_rounds", "late_share", "late_stale_share", "bare_fight_share")
    ] == [0, 0, None, None]


def test_a_race_turns_late_within_six_squares_of_the_finish():
    played = clean(race("Ada adjust square=69; Ada throw roll=2" + "; Ada throw roll=6" * 4, players="Ada"))
    figures = measure_replay(played).figures
    assert [figures[key] for key in ("late_rounds", "stale_rounds", "bare_fight_share", "rounds_out")] == [
        4,
        2,
        None,
        None,
    ]
    assert played.state.ledger["At the finish", 0] == 3


def test_late_options_count_each_kind_once():
    script = "late; 1 Ada adjust energy=9 health=5; Ada buy card=5; Ada buy card=5; Ada buy card=K; Ada stay"
    played = crystals(f"{script}; 1 Bo stay; 2 Ada stay", seats="Ada A1, Bo F12", card_cost=2)
    # Move, heal and buy; only a move; then also the 5s. The King waits for somebody within reach.
    assert measure_replay(played).figures["late_options"] == (3 + 1 + 4) / 3


def test_late_options_of_an_own_game_leave_out_the_pass():
    game = own(
        actions=[
            {"name": "go", "do": "points += 1"},
            {"name": "spend", "only_if": "points > 2", "do": "gold += 1"},
        ],
        end_after_round=4,
    )
    played = told(game, "Ada go; Bo pass; " * 4)
    assert measure_replay(played).figures["late_options"] == (2 + 1) / 2
