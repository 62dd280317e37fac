"""Each file holds a comparison of 30 games and a what-if, as the release with that format made them."""

import gzip

import pytest

from engine.lab.experiments.versions import compare, seeds_for
from engine.lab.statistics.comparison import METHOD, holds_for
from engine.lab.workers import Workers
from engine.replay import replay_of
from engine.rulesets import thaw
from logs.lab.results import open_game, stored_run, stored_runs
from logs.sessions.store import load_session
from tests.support.pages import page, words
from tests.support.sheets import RELEASED


def old_run(database, version, kind):
    database.path.write_bytes(gzip.decompress((RELEASED / "lab" / f"{version}.duckdb.gz").read_bytes()))
    (run,) = stored_runs(database, kind)
    return run


@pytest.mark.parametrize("version", [1, 4])
def test_an_old_run_is_worked_out_again_from_its_games(database, version):
    old = old_run(database, version, "compare")
    alike = old.results[2].differences["rounds"]
    assert (alike.low, alike.high) == (0, 0)
    run = stored_run(database, old.id)
    today = compare(Workers(0), [*map(thaw, old.versions)], 4, seeds_for(1, 30))
    for before, result, expected in zip(old.results, run.results, today.results, strict=True):
        assert (result.seat_wins, result.final_tracks) == (before.seat_wins, before.final_tracks)
        for key in (key for key, value in before.metrics.items() if value.count):
            assert result.metrics[key].mean == pytest.approx(before.metrics[key].mean)
            assert result.metrics[key].model_dump() == pytest.approx(expected.metrics[key].model_dump())
            assert result.differences.get(key) == expected.differences.get(key)
    assert run.results[2].differences["rounds"].low < 0
    assert (run.method, stored_runs(database, "compare")) == (METHOD, [run])
    assert "earlier Playtrace" not in words(page("lab", run=old.id))


def test_a_run_whose_games_were_not_kept_shows_its_means_and_no_unsound_interval(database):
    old = old_run(database, 1, "what-if")
    base, other = stored_run(database, old.id).results
    assert base.metrics["rounds"].mean == old.results[0].metrics["rounds"].mean
    assert {value.low for value in (*other.metrics.values(), *other.differences.values())} == {None}
    assert other.differences["rounds"].mean == other.metrics["rounds"].mean - base.metrics["rounds"].mean
    assert "clear" not in holds_for(other, "rounds")
    assert stored_runs(database, "what-if") == [old]
    assert "did not keep its games" in words(page("lab", run=old.id))


def test_an_old_runs_games_can_still_be_watched(database):
    old = old_run(database, 4, "compare")
    lengths = [replay_of(load_session(database, open_game(database, old, 0, n))).state.round for n in (1, 2)]
    with database.reading() as connection:
        query = "SELECT rounds FROM lab_games WHERE rules_key = ? ORDER BY seed LIMIT 2"
        kept = connection.execute(query, [thaw(old.versions[0]).fingerprint()]).fetchall()
    assert [(length,) for length in lengths] == kept
