"""The examples of common mechanisms, against the same games written without the words that they use."""

from random import Random
from statistics import fmean

import pytest

from engine.bots.playing import play, play_on, usual_players
from engine.replay import Replay
from engine.rulesets import game_for
from schema.problems import Refused
from scripts.benchmark.own_games import both_ways
from tests.support.own_games import MECHANISMS, erased, told
from tests.support.tabletop import clean


def results(game, games):
    outcomes = (play(game, usual_players(game), seed, None, ["random"]) for seed in range(games))
    score = game.score_track
    return [
        (each.winners, each.figures["rounds"], [tracks[score] for tracks in each.final]) for each in outcomes
    ]


@pytest.mark.parametrize("name", ["court-whispers", "little-realms", "seven-marches"])
def test_a_seed_gives_the_same_game(name):
    short, long = (results(game, 8) for game in both_ways(name))
    assert short == long


@pytest.mark.parametrize("name", ["harbour-town", "sealed-lots", "spell-duel"])
def test_the_games_go_alike_on_average(name):
    """These use their dice in another order, or count like copies as one option."""
    short, long = (results(game, 100) for game in both_ways(name))
    for figure in (lambda result: result[1], lambda result: max(result[2])):
        assert fmean(map(figure, short)) == pytest.approx(fmean(map(figure, long)), rel=0.1)


@pytest.mark.parametrize("name", MECHANISMS)
@pytest.mark.parametrize("share", [0.05, 0.5])
def test_a_log_with_gaps_has_no_finding_and_no_wrong_winner(name, share):
    game, rows = game_for(MECHANISMS[name]), []
    outcome = play(game, usual_players(game), 1, rows, ["random"])
    assert clean(Replay.of_rows(game, rows)).state.winners == outcome.winners
    partial = clean(Replay.of_rows(game, erased(game, rows[:80], Random(1), share)))
    assert partial.state.winners in ((), outcome.winners)


def test_a_rule_is_not_blamed_for_what_a_gap_left_unsure():
    played = told("court-whispers", "1 Ada play card=Baron; 1 Bo play; 1 Cy play; 2 Ada play", "Ada Bo Cy")
    with pytest.raises(Refused, match="Too much is unsure at this step"):
        for seed in range(20):
            play_on(played.game, played.state, seed, None, is_instant=True)
