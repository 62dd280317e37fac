"""The bot that teaches itself. Its strength at full effort is the benchmark's to show."""

from random import Random

import pytest

from engine.bots.playing import play, table_of, usual_players
from engine.bots.practised import LEARNERS, PRACTISED, seats
from engine.bots.practised.lessons import lessons
from engine.bots.practised.practice import Practice
from engine.bots.practised.shelf import SHELF
from engine.bots.study import Study
from engine.contract.asking import CHANCE, BrokenRule
from engine.lab.experiments.first_look import first_look
from engine.lab.experiments.versions import compare, seeds_for
from engine.lab.statistics.comparison import Scoreboard, direction
from engine.lab.workers import Workers
from engine.rulesets import bundled, game_for
from tests.support.own_games import SCRIPTED, own


def orchard(**settings):
    """A tree pays a point in each later turn, so it is best to plant early and to pick late."""
    actions = [
        {"name": "plant", "do": "gold += 1"},
        {"name": "pick", "do": "points += 4 + roll(3) - 2"},
        {"name": "doze", "do": "pass"},
    ]
    income = [{"when": "turn_start", "do": "points += gold"}]
    rules = {"actions": actions, "triggers": income, "end_after_round": 10, "can_pass": False}
    return own(**rules | settings)


@pytest.fixture
def no_practice(monkeypatch):
    def forbid():
        monkeypatch.setattr(Practice, "run", lambda *_: pytest.fail("it practised"))

    return forbid


def test_it_learns_to_invest_early_and_cash_in_late_and_says_so(monkeypatch):
    monkeypatch.setattr(SHELF, "effort", 150_000)
    game = orchard()
    outcomes = [play(game, 2, seed, None, [PRACTISED, "random"]) for seed in range(100)]
    # The best plan scores 55 on average, and picking alone 40.
    assert sum(outcome.final[0][0] for outcome in outcomes) / 100 > 53
    assert sum(outcome.winner == 0 for outcome in outcomes) >= 98
    (lesson,) = lessons(game, 2)
    assert lesson.startswith("On its turn, it prefers “plant” early, and “pick” late")
    assert lesson.endswith("it hardly ever takes “doze”.")
    assert Study(game, 2).findings.best_quick == PRACTISED


def test_it_learns_where_to_go_on_a_board(monkeypatch):
    monkeypatch.setattr(SHELF, "effort", 400_000)
    game = game_for(bundled()["skirmish"])
    winners = [play(game, 2, seed * LEARNERS, None, ["random", PRACTISED]).winner for seed in range(40)]
    assert winners.count(1) >= 36


def test_it_sits_by_default_only_where_there_is_no_strategy():
    assert play(orchard(), 2, 0).mix == "Practised"
    assert play(orchard(strategies={"lazy": "prefer('doze')"}), 2, 0).mix == "All lazy"


def test_a_strategy_of_its_name_keeps_that_name(no_practice):
    no_practice()
    assert play(orchard(strategies={PRACTISED: "prefer('doze')"}), 2, 0).final == [(0, 0), (0, 0)]


def test_the_first_look_waits_for_no_practice(no_practice):
    no_practice()
    assert first_look(orchard(), 2, lambda: True).result.games == 200


def test_what_it_learned_is_kept_for_a_version_and_a_number_of_players(no_practice):
    outcome = play(orchard(), 2, 5)
    no_practice()
    assert play(orchard(id="renamed"), 2, 5) == outcome
    for game, players in ((orchard(), 3), (orchard(end_after_round=9), 2)):
        with pytest.raises(pytest.fail.Exception):
            play(game, players, 5)


def test_a_lost_or_damaged_file_gives_the_same_bot_again():
    outcome = play(orchard(), 2, 5)
    (file,) = SHELF.folder.iterdir()
    kept = file.read_bytes()
    file.write_bytes(kept[:100])
    assert (play(orchard(), 2, 5), file.read_bytes()) == (outcome, kept)


def test_workers_learn_what_one_process_does(tmp_path):
    def results(count):
        SHELF.folder = tmp_path / f"shelf of {count}"
        with Workers(count) as workers:
            return compare(
                workers, [bundled()["five-tricks"]], 2, seeds_for(1, 40), line_up=[PRACTISED]
            ).results

    assert results(2) == results(0)


@pytest.mark.parametrize("name", SCRIPTED)
def test_it_never_peeks_and_plays_alike_when_watched(name):
    game = game_for(SCRIPTED[name])
    players, senses = usual_players(game), game.bots.senses
    _, bots = table_of(game, players, 0, None, [PRACTISED])

    def sensed(state, ask):
        return senses.situation(state, ask.by), [senses.traits(state, ask.by, o) for o in ask.options]

    def check(ask, _):
        if ask.by != CHANCE and not bots.trail:
            game.sight.redeal(twin := bots.start.copy(), ask.by, Random(0))
            assert sensed(twin, ask) == sensed(bots.start, ask)

    bots.is_watched, bots.watcher = True, check
    bots.prepare()
    bots.play_out(4)
    assert play(game, players, 0, [], [PRACTISED]) == play(game, players, 0, None, [PRACTISED])


def test_it_ends_a_turn_even_where_it_gains_by_going_on():
    game = own("points += 1", actions_per_turn=0, end_after_round=1)
    assert all(play(game, 2, seed).finished for seed in range(LEARNERS))


def test_a_rule_that_fails_in_practice_fails_in_the_run_itself():
    with pytest.raises(BrokenRule) as broken:
        play(own("points += [1][round]", end_after_round=3), 2, 7)
    assert broken.value.game == (2, 7, ())


def test_two_practices_of_the_same_rules_seldom_differ_clearly(monkeypatch):
    """A brief practice leaves much to luck. Each of 24 plays 100 games, and sets of four are compared."""
    game, learned, rng = orchard(), seats.learned, Random(1)

    def games_of(number):
        monkeypatch.setattr(seats, "learned", lambda game, players, _: learned(game, players, number))
        return [play(game, 2, 1000 * number + seed) for seed in range(100)]

    def differ(one, other, *, knows_of_learners):
        def outcomes(numbers):
            return [
                outcome._replace(learner=number if knows_of_learners else None)
                for number in numbers
                for outcome in games[number]
            ]

        (board := Scoreboard(game, 2)).add(outcomes(one), outcomes(other))
        return any(map(direction, board.result().differences.values()))

    games = [games_of(number) for number in range(24)]
    draws = [rng.sample(range(24), 2 * LEARNERS) for _ in range(60)]
    pairs = [(drawn[:LEARNERS], drawn[LEARNERS:]) for drawn in draws]
    assert sum(differ(*pair, knows_of_learners=True) for pair in pairs) <= len(pairs) / 20
    assert sum(differ(*pair, knows_of_learners=False) for pair in pairs) > len(pairs) / 20
