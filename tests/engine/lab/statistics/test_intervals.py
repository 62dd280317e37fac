"""Intervals are checked by drawing small samples from games whose mean is known."""

import statistics
from functools import cache
from random import Random

import pytest

from engine.bots.playing import play
from engine.lab.cure.bounds import broken_bounds
from engine.lab.experiments.versions import compare, seeds_for
from engine.lab.statistics.comparison import Scoreboard, direction
from engine.lab.statistics.intervals import Sample
from engine.lab.workers import Workers
from engine.measures.metrics import FIGURES, TIMED
from engine.rulesets import bundled, changed, game_for
from schema.lab import Bounds


@cache
def population(**settings):
    game = game_for(changed(bundled()["crystals-1"], settings))
    return [play(game, 4, seed) for seed in range(1500)]


def estimate_of(values, key):
    sample = Sample()
    for value in values:
        sample.add(value)
    return sample.estimate(share=FIGURES[key].share)


@pytest.mark.parametrize("steal_on_win", [False, True])
def test_an_interval_holds_the_true_mean_and_no_impossible_value(steal_on_win):
    rng = Random(1)
    for key, figure in FIGURES.items():
        if key in TIMED:
            continue
        values = [v for game in population(steal_on_win=steal_on_win) if (v := game.figures[key]) is not None]
        truth = statistics.mean(values)
        for games in (10, 20, 40, 100, 400):
            shown = [
                e for _ in range(300) if (e := estimate_of(rng.choices(values, k=games), key)).low is not None
            ]
            assert len(shown) == {10: 0, 100: 300, 400: 300}.get(games, len(shown))
            # 5% of 300 is 15, and chance adds up to 12 more.
            assert sum(not e.low <= truth <= e.high for e in shown) <= 27, (key, games)
            assert all(e.low >= 0 and (e.high <= 1 or not figure.share) for e in shown)


@pytest.mark.parametrize("games", [30, 200])
def test_a_change_that_does_nothing_is_seldom_clear_in_any_figure(games):
    rng, outcomes, false_alarms = Random(2), population(steal_on_win=False), 0
    for _ in range(200):
        board = Scoreboard(game_for(bundled()["crystals-1"]), 4)
        board.add(rng.choices(outcomes, k=games), rng.choices(outcomes, k=games))
        false_alarms += any(map(direction, board.result().differences.values()))
    assert false_alarms <= 10


def test_a_difference_is_that_of_the_means_beside_it():
    base = bundled()["crystals-2"]
    first, second = compare(
        Workers(0), [base, changed(base, {"steal_on_win": True})], 4, seeds_for(1, 150)
    ).results
    assert first.metrics["bare_fight_share"].count != second.metrics["bare_fight_share"].count
    for key, difference in second.differences.items():
        if key in TIMED:
            assert difference.mean is None
        else:
            assert difference.mean == pytest.approx(second.metrics[key].mean - first.metrics[key].mean)


def test_a_game_that_is_always_drawn_has_draws_and_no_unfair_seat():
    base = bundled()["market-day"]
    drawn = changed(base, {"end_after_round": 1})
    run = compare(Workers(0), [base, drawn], 4, seeds_for(1, 60))
    assert run.results[1].draws == 60
    bounds = Bounds(least_length=0, least_late_games=0)
    assert broken_bounds(run.results[1], run.results[0], bounds) == ["100% of games drawn"]
