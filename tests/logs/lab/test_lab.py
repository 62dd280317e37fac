import statistics

import pytest

from engine.bots.playing import play
from engine.lab.advice import chances as chances_module
from engine.lab.advice.chances import chances_in_words
from engine.lab.cure import candidates, confirmation
from engine.lab.cure import search as cure
from engine.lab.cure.bounds import broken_bounds
from engine.lab.cure.verdicts import cures_in, recommendation
from engine.lab.experiments import what_if
from engine.lab.experiments.versions import seeds_for
from engine.lab.statistics.comparison import holds_for
from engine.lab.workers import Workers
from engine.measures.metrics import FIGURES, TIMED, measure_replay
from engine.replay import replay_of
from engine.rulesets import bundled, changed, game_for, thaw
from logs.lab.jobs import Bench, run_chances, run_comparison, run_what_if
from logs.lab.results import open_game, stored_runs, worked_out_for
from logs.live import start_session
from logs.sessions.queries import BY_BOTS, RECORDED, Filters, compare_groups
from logs.sessions.store import load_session
from schema.lab import Bounds
from schema.problems import Refused
from schema.session import Details
from tests.support.tabletop import bots_rows, crystals, seated

ONE, TWO = bundled()["crystals-1"], bundled()["crystals-2"]
STEALING = changed(TWO, {"steal_on_win": True})


def test_simulate_reports_the_mean_of_its_games(cli):
    report = cli("simulate", "crystals-2", "--games", 40, "--seed", 3, "--set", "card_cost=2", "--json").json
    lengths = [
        play(game_for(changed(TWO, {"card_cost": 2})), 4, seed).figures["rounds"] for seed in seeds_for(3, 40)
    ]
    assert (
        report["metrics"]["rounds"]["low"]
        < report["metrics"]["rounds"]["mean"]
        == pytest.approx(statistics.mean(lengths))
    )
    assert (report["games"], report["unfinished"], sum(report["seat_wins"]), set(report["metrics"])) == (
        40,
        0,
        pytest.approx(1),
        set(FIGURES),
    )


def test_results_do_not_depend_on_the_number_of_workers(cli):
    one, three = (
        cli("compare", "crystals-1", "crystals-2", "--games", 80, "--workers", count, "--json").json
        for count in (1, 3)
    )
    assert one == three


def test_versions_share_their_seeds(database):
    run = run_comparison(Workers(0), database, [TWO, changed(TWO, {"id": "twin"})], 4, 100, 1)
    assert {
        (value.low, value.high) for key, value in run.results[1].differences.items() if key not in TIMED
    } == {(0, 0)}


def test_the_versions_rank_as_the_designer_found_them(database):
    run = run_comparison(Workers(0), database, [ONE, TWO, STEALING], 4, 400, 1)
    stale = [result.metrics["stale_rounds"].mean for result in run.results]
    assert stale == sorted(stale, reverse=True)
    assert holds_for(run.results[2], "stale_rounds") == "clear in 4 of 4 mixes"
    assert stored_runs(database, "compare") == [run]


def test_dropping_the_six_to_start_shortens_a_race(cli):
    report = cli(
        "compare",
        "swords-and-agiels-1",
        "--set",
        "throw_to_start=0",
        "--games",
        150,
        "--workers",
        1,
        "--json",
    ).json
    assert report["results"][1]["differences"]["rounds"]["high"] < 0


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["--set", "steel_on_win=true"], "steal_on_win"),
        (["--players", 5], "2 to 4 players"),
        (["--games", 0], "1 to 1,000,000"),
        (["--set", "x"], "KEY=VALUE"),
    ],
)
def test_a_run_that_cannot_be_made_is_refused(cli, words, reason):
    outcome = cli("simulate", "crystals-1", *words)
    assert (outcome.status, reason in outcome.err) == (2, True)


def test_any_game_of_a_run_opens_step_by_step_once(database):
    run = run_comparison(Workers(0), database, [TWO], 4, 10, 1)
    session = load_session(database, open_game(database, run, 0, 7))
    assert (session.simulated, open_game(database, run, 0, 7)) == (True, session.id)
    assert measure_replay(replay_of(session)).figures == play(game_for(TWO), 4, run.first_seed + 6).figures
    with pytest.raises(Refused, match="bots have changed"):
        open_game(database, run.model_copy(update={"bots_version": 0}), 0, 7)


def test_recorded_and_simulated_games_are_never_pooled_and_no_game_counts_twice(database):
    run = [run_comparison(Workers(0), database, [TWO], 4, games, 1) for games in (20, 30)][-1]
    open_game(database, run, 0, 1)
    recorded, bots = compare_groups(database, Filters([TWO.fingerprint()], [RECORDED, BY_BOTS]), "rounds")
    assert (
        recorded.games,
        recorded.figures["rounds"].low,
        recorded.figures["late_rounds"].mean,
        bots.games,
    ) == (1, None, None, 30)
    for key, value in run.results[0].metrics.items():
        assert bots.figures[key].high == pytest.approx(value.high)
    assert compare_groups(database, Filters([TWO.fingerprint()], players=3), "rounds") == []
    assert [
        group.source
        for group in compare_groups(database, Filters([TWO.fingerprint()], since="2020-01-01"), "rounds")
    ] == [BY_BOTS]


def test_a_cure_is_confirmed_on_fresh_seeds_and_one_that_cuts_the_game_short_is_none(monkeypatch):
    monkeypatch.setattr(confirmation, "GAMES", 2)
    monkeypatch.setattr(candidates, "shelf", lambda game: {})
    heats = ((4, 10), (20, 3), (200, 3))
    run = cure.find_cure(Workers(0), TWO, 4, Bounds(least_length=0.3, most_seat_gap=0.15), heats=heats)
    best = run.results[cures_in(run)[0]]
    assert (run.candidates > 80, run.first_seed) == (True, seeds_for(1, 1, skip=24)[0])
    assert best.metrics["stale_rounds"].mean < run.results[0].metrics["stale_rounds"].mean / 4
    assert "The best of" in recommendation(run)
    assert "of the baseline's length" in broken_bounds(best, run.results[0], Bounds(least_length=2))[0]
    unfair = best.model_copy(update={"seat_wins": [0.31, 0.23, 0.23, 0.23], "late_games": 0.3})
    assert len(broken_bounds(unfair, run.results[0], Bounds(least_length=0))) == 2


def test_bots_play_on_from_a_documented_session_under_other_rules(database):
    session = load_session(database, "session-1")
    recorded = replay_of(session)
    run = run_what_if(Workers(0), database, session, len(recorded.steps) - 1, STEALING, 40)
    assert [result.seat_wins[3] for result in run.results] == [0, 0]  # P4 is out
    played_on = load_session(database, open_game(database, run, 1, 1))
    played = replay_of(played_on)
    assert (played_on.simulated, played.status, played.game.rules, played.refusals) == (
        True,
        "won",
        STEALING,
        [],
    )
    assert (played.round_tracks()[:8], len(played.findings), thaw(played_on.rules)) == (
        recorded.round_tracks(),
        2,
        ONE,
    )


def test_a_what_if_keeps_its_board():
    with pytest.raises(Refused, match="keeps its board"):
        what_if.branch(ONE, crystals("1 Ada stay").rows, changed(ONE, {"rows": 7}))


def test_chances_of_winning_end_with_the_winner_and_are_cached(database, monkeypatch):
    monkeypatch.setattr(chances_module, "GAMES", 20)
    session = load_session(
        database, start_session(database, STEALING, bots_rows("crystals-2")[:8], Details())
    )
    assert list(run_chances(Workers(0), database, session).shares) == [0]
    session = load_session(database, "simulated-race")
    played, chances = replay_of(session), run_chances(Workers(0), database, session)
    assert (list(chances.shares), chances.shares[played.state.round][played.state.winner]) == (
        list(range(played.state.round + 1)),
        1,
    )
    assert worked_out_for(database, session, played) == (chances, None)
    chances.shares |= dict.fromkeys(range(5, played.state.round), chances.shares[played.state.round])
    assert "decided after round 5" in chances_in_words(chances, played)


def test_a_long_run_can_be_cancelled_and_only_one_runs_at_a_time(database):
    bench = Bench()
    job = bench.start("Long", lambda workers: run_comparison(workers, database, [TWO], 4, 10**6, 1))
    with pytest.raises(Refused, match="busy"):
        bench.start("Another", print)
    job.cancel()
    job.thread.join()
    assert (job.problem, stored_runs(database, "compare")) == ("The run was cancelled.", [])


def test_a_version_named_twice_has_its_games_stored_once(database):
    run_comparison(Workers(0), database, [TWO, TWO], 4, 10, 1)
    assert compare_groups(database, Filters([TWO.fingerprint()], [BY_BOTS]), "rounds")[0].games == 10


def test_a_drawn_game_is_not_called_open(database):
    script = "Ada seat; Bo seat; 1 Ada pass; 1 Bo pass"
    session = load_session(database, seated(database, "market-day", script, end_after_round=1))
    assert "ended in a draw" in chances_in_words(
        run_chances(Workers(0), database, session), replay_of(session)
    )


def test_games_of_two_and_of_four_are_never_pooled(database):
    for players in (2, 4):
        run_comparison(Workers(0), database, [TWO], players, 30, 1)
    groups = compare_groups(database, Filters([TWO.fingerprint()], [BY_BOTS]), "rounds")
    assert [(group.players, group.games, max(group.seat_wins)) for group in groups] == [
        (4, 30, 4),
        (2, 30, 2),
    ]


def test_draws_are_printed(cli):
    words = "simulate", "market-day", "--games", 20, "--set", "end_after_round=1"
    assert (cli(*words, "--json").json["draws"], "nobody won. Drawn: 100%" in cli(*words).out) == (20, True)
