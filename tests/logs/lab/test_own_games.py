"""The lab, on games that are written in the rule language."""

import threading

import pytest

from engine.contract.asking import BrokenRule
from engine.lab.advice import chances
from engine.lab.cure import search as cure
from engine.lab.cure.bounds import broken_bounds
from engine.lab.experiments.versions import compare
from engine.lab.workers import Cancelled, Workers
from engine.replay import replay_of
from engine.rulesets import bundled, changed, thaw
from logs.formats.exporting import as_csv
from logs.lab.jobs import run_chances, run_what_if
from logs.lab.results import open_game
from logs.live import start_session
from logs.sessions.store import load_session
from schema.lab import Bounds
from schema.session import Details
from tests.support.own_games import own
from tests.support.sheets import read, said
from tests.support.tabletop import bots_rows, rows_of


def stored(database, rules, rows):
    rows = rows_of(f"Ada seat; Bo seat; {rows}") if isinstance(rows, str) else rows
    return load_session(database, start_session(database, rules, rows, Details()))


def test_bots_in_other_processes_play_on_from_unseen_cards(database):
    rows = [row for row in bots_rows("five-tricks") if "drawn" not in row.cells][:12]
    session = stored(database, bundled()["five-tricks"], rows)
    with Workers(1) as workers:
        there, here = (
            run_what_if(each, database, session, 10, thaw(session.rules), 4) for each in (workers, Workers(0))
        )
    assert (there.results, there.results[0].unfinished) == (here.results, 0)
    assert replay_of(load_session(database, open_game(database, there, 0, 1))).findings == []


def test_a_game_played_on_with_a_dial_turned_comes_back_from_its_sheet(database):
    session = stored(database, pig := bundled()["pig"], "1 Ada roll roll=6")
    run = run_what_if(Workers(0), database, session, 2, changed(pig, {"dials.goal": 6}), 5)
    assert (run.results[1].seat_wins, run.results[1].final_tracks["points"]) == ([1, 0], [6, 0])
    game = load_session(database, open_game(database, run, 1, 1))
    assert said(read(as_csv(game, replay_of(game)))[0].session) == said(game)


def test_a_rule_that_fails_as_bots_play_on_leaves_its_game_to_watch(database):
    rules = own("points += 1\ngold = 6 / (limit - points)", dials={"limit": 99}, end_at=5).rules
    session = stored(database, rules, "1 Ada go")
    with pytest.raises(BrokenRule, match="line 2") as failure:
        run_what_if(Workers(0), database, session, 2, changed(rules, {"dials.limit": 3}), 5)
    watched = replay_of(load_session(database, failure.value.session))
    assert (watched.players, ["line 2" in each.message for each in watched.findings]) == (
        ["Ada", "Bo"],
        [True],
    )


@pytest.mark.parametrize(
    ("do", "script", "verdict"),
    [
        ("win(players)", "1 Ada pass; 1 Bo pass; 2 Ada go", "Ada and Bo's chance stayed above"),
        ("if roll(2) == 1: win(players)\nelse: lose()", "1 Ada pass", "Ada and Bo have a chance of"),
        ("points += roll(6)", "1 Ada go; 1 Bo go; 9 Ada go; 9 Bo go", "rests on something that nobody saw"),
    ],
)
def test_chances_name_all_who_win_together(database, monkeypatch, do, script, verdict):
    monkeypatch.setattr(chances, "GAMES", 20)
    session = stored(database, own(do, end_after_round=9).rules, script)
    assert verdict in chances.chances_in_words(run_chances(Workers(0), database, session), replay_of(session))


def test_the_search_turns_the_dials_and_drops_a_value_that_breaks_a_rule():
    # Every version's id is cut to the same 200 letters.
    rules = own("points += 6 / (share - 3)", dials={"share": 4}, end_at=30, id="x" * 200).rules
    run = cure.find_cure(Workers(0), rules, 2, Bounds(), heats=((5, 20),), line_up=["random"])
    assert {version["dials"]["share"] for version in run.versions} == {2, 4, 5, 6}


def test_a_game_that_never_ends_is_no_cure():
    rules = own("points += 1\nif points == goal: win(me)", dials={"goal": 4}).rules
    ending, endless = compare(Workers(0), [rules, changed(rules, {"dials.goal": 0})], 2, range(3)).results
    assert "100% of games never end" in broken_bounds(endless, ending, Bounds())


def wait_for_ever():
    threading.Event().wait()


def test_cancelling_does_not_wait_for_the_games_in_progress():
    def tasks():
        yield ()
        threading.Timer(0.1, setattr, (workers, "cancelled", True)).start()

    with pytest.raises(Cancelled), Workers(1) as workers:
        next(workers.map(wait_for_ever, tasks()))
