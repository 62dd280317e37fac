"""A score pad: its two ways to score, its endings, and who is at the table."""

import pytest

from engine.measures.metrics import measure_replay
from engine.measures.results import best_sides, result_figures
from engine.measures.synopsis import result_in_words
from engine.replay.prompts import outlook
from tests.support.tabletop import clean, replay

LOWEST = {"end_at": 100, "high_is_good": False}


def pad(script, seats="Ada Bo Cy", **settings):
    return replay("score-pad", "".join(f"{name} seat;" for name in seats.split()) + script, **settings)


def test_a_rounds_points_and_a_total_may_be_mixed_and_the_last_way_is_offered_first():
    played = clean(pad("Ada add value=5; Bo score points=7; Ada add value=-1.5; Bo add value=2", "Ada Bo"))
    assert (played.final, played.steps[4].text) == (
        {"Ada": 3.5, "Bo": 9},
        "Ada scores -1.5 and has 3.5 points.",
    )
    assert [(offer.id, offer.main) for offer in outlook(played).prompts[0].offers] == [
        ("add", True),
        ("score", False),
    ]


@pytest.mark.parametrize("action", ["score", "observe"])
def test_an_ending_waits_for_the_rounds_other_scores(action):
    script = "1 Ada X points=90; 1 Bo X points=20; 1 Cy X points=30; 2 Ada X points=105".replace("X", action)
    assert pad(script, **LOWEST).status == "in progress"
    played = clean(pad(f"{script}; 2 Bo {action} points=60; 2 Cy {action} points=30", **LOWEST))
    assert (played.status, played.winners) == ("won", ["Cy"])


def test_it_does_not_wait_for_one_who_has_left_or_for_a_table_that_stops():
    script = "1 Ada score points=105; 1 Bo score points=20"
    assert [pad(f"{script}; {more}", **LOWEST).winners for more in ("Cy leave", "end")] == [["Bo"], ["Bo"]]


def test_the_last_round_ends_a_game_of_observed_scores():
    played = pad(
        "1 Ada observe points=1; 1 Bo observe points=2; 2 Bo observe points=2; 2 Ada observe points=2",
        "Ada Bo",
        end_after_round=2,
    )
    assert (played.status, played.winners) == ("drawn", ["Ada", "Bo"])


def test_players_join_leave_and_come_back():
    script = "Ada add value=9; Bo add value=1; Di join; Di add value=2; Ada leave; Bo add value=1"
    played = clean(pad(script, "Ada Bo"))
    assert (played.players, played.state.round, played.game.referee.leaders(played.state)) == (
        ["Ada", "Bo", "Di"],
        2,
        [1, 2],
    )
    assert outlook(played).prompts[0].heading == "Round 2: Di"
    assert clean(pad(f"{script}; Ada join; Di add value=0; Ada add value=1", "Ada Bo")).final["Ada"] == 10


def test_a_track_on_the_row_of_one_who_joins_or_comes_back_is_theirs():
    played = pad("Ada add value=9; Di join points=4; Ada leave; Ada join points=7", "Ada Bo")
    assert played.final == {"Ada": 7, "Bo": None, "Di": 4}


@pytest.mark.parametrize(
    ("rules", "script", "fix"),
    [
        ("score-pad", "Ada join", "has a seat already"),
        ("score-pad", "Bo leave; Bo add value=1", "out of the game"),
        ("score-pad", "Bo leave; Ada leave", "Nobody would be left"),
        ("score-pad", "Ada add value=many", "not a number"),
        ("pig", "Cy join", "only in a game with no rule text"),
    ],
)
def test_refusals(rules, script, fix):
    (refusal,) = replay(rules, f"Ada seat; Bo seat; {script}").refusals
    assert fix in refusal.message


@pytest.mark.parametrize(
    ("ends", "outcome", "winners", "words"),
    [
        ("Ada end; Cy end", "won", ["Ada", "Cy"], "Ada and Cy won."),
        (
            "Ada end value=draw; Cy end value=draw",
            "drawn",
            ["Ada", "Cy"],
            "The game ended in a draw. Ada and Cy tied.",
        ),
        ("end value=lost", "lost", [], "Everybody lost."),
        ("end value=finished", "", [], "The game ended. Who won was not recorded."),
    ],
)
def test_several_winners_or_none(ends, outcome, winners, words):
    played = clean(pad(ends))
    assert (played.state.outcome, played.winners, played.winner, result_in_words(played)) == (
        outcome,
        winners,
        None,
        words,
    )


def test_a_team_may_win_without_the_best_player():
    seats = "Ada seat team=North; Bo seat team=East; Cy seat team=North;"
    played = clean(
        replay(
            "score-pad", f"{seats} Ada final points=5; Bo final points=8; Cy final points=5; Ada end; Cy end"
        )
    )
    assert result_in_words(played) == "Ada and Cy (North) won."
    assert best_sides([("N", 5), ("E", 8), ("N", 4)], lowest_wins=False) == ["N"]


@pytest.mark.parametrize(
    ("rules", "track"),
    [
        ("score-pad", "points"),
        ("pig", "points"),
        ("crystals-1", "crystals"),
        ("chutes-and-ladders", "square"),
    ],
)
def test_a_session_with_only_a_result_has_scores_and_no_figures_by_round(rules, track):
    played = clean(
        replay(rules, f"Ada seat; Bo seat; Cy seat; Ada final {track}=1; Bo final {track}=2; Bo end")
    )
    assert (played.final, played.winner) == ({"Ada": 1, "Bo": 2, "Cy": None}, "Bo")
    assert (set(measure_replay(played).figures.values()), result_figures(played)) == ({None}, (1.5, 2, 1))
