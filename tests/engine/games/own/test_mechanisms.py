"""The examples of common mechanisms, against the same games written without the words that they use."""

from statistics import fmean

import pytest

from engine.bots.playing import play, usual_players
from scripts.benchmark.own_games import both_ways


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
