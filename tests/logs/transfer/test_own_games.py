"""Sessions of games in the rule language, through the database and every kind of file."""

import csv

import pytest

from engine.replay import replay_of
from logs.live import start_session
from logs.sessions.queries import list_sessions
from logs.sessions.store import load_session
from logs.transfer.backup import back_up, restore
from logs.transfer.opening import open_database
from pages.export import EXPORTS
from schema.session import Details
from tests.support.own_games import own
from tests.support.sheets import read, said
from tests.support.tabletop import rows_of

RULES = own(
    tracks=[{"name": "points"}, {"name": "tide", "per": "table"}],
    actions=[
        {"name": "go", "do": "points += sum(dice(2, 6)) + len(choose_some(['a', 'b']))\ntide += 1"},
        {"name": "share", "do": "win(players[:2])"},
        {"name": "settle", "do": "tie(players[1:])"},
        {"name": "sink", "do": "lose()"},
    ],
).rules
OPENING = (
    "Ada seat; Bo seat; Cy seat; 1 Ada go roll=1+2 choice=-; 1 Bo go roll=?+2; 1 Cy go roll=3+3 choice=a+b"
)


def stored(database, ending):
    return load_session(
        database, start_session(database, RULES, rows_of(f"{OPENING}; 2 Ada {ending}"), Details(title="Tide"))
    )


@pytest.mark.parametrize(
    ("ending", "outcome", "winners"),
    [("share", "won", ["Ada", "Bo"]), ("settle", "drawn", ["Bo", "Cy"]), ("sink", "lost", [])],
)
def test_each_ending_comes_back_from_every_file(database, tmp_path, ending, outcome, winners):
    session = stored(database, ending)
    for suffix in (".csv", ".xlsx", ".json"):
        (back,) = read(EXPORTS[suffix].make(session, replay_of(session)), f"out{suffix}")
        assert said(back.session) == said(session), suffix
    back_up(database, tmp_path / "backup")
    restore(there := open_database(tmp_path / "there.duckdb"), tmp_path / "backup")
    (listed,) = list_sessions(there, search="Tide")
    assert (listed["outcome"], listed["winners"], listed["winner"]) == (outcome, winners, None)
    assert listed["findings"] == 0


def test_several_winners_share_a_cell_of_the_tidy_table(cli, database, tmp_path):
    cli("export", stored(database, "share").id, "--table", "sessions", "-o", tmp_path / "t.csv")
    (row,) = csv.DictReader((tmp_path / "t.csv").read_text().splitlines())
    assert (row["outcome"], row["winner_seats"], row["winner"]) == ("won", "1;2", "")


def test_the_tables_tracks_are_in_the_tidy_table_with_no_player(cli, database, tmp_path):
    cli("export", stored(database, "go roll=1+1 choice=-").id, "--table", "tracks", "-o", tmp_path / "t.csv")
    rows = [line.split(",")[2:6] for line in (tmp_path / "t.csv").read_text().splitlines()[1:]]
    assert [(number, player, track) for number, player, track, _ in rows] == [
        (number, player, "points" if player else "tide")
        for number in "12"
        for player in ("Ada", "Bo", "Cy", "")
    ]
    assert float(rows[-1][-1]) == float(rows[3][-1]) + 1


@pytest.mark.parametrize("blank", ["", "-", "–", "—", "n/a", "?"])
def test_a_dash_where_no_die_was_rolled_or_seen_is_no_finding(blank):
    sheet = "player,action,roll,value,points\n,rules,,pig\nAda,seat\nBo,seat\n"
    sheet += f"Ada,roll,4\nAda,hold,{blank},,4\nBo,roll,{blank}\nBo,hold,{blank},,5\n"
    _, replay = read(sheet)[0].whole()
    assert (replay.findings, replay.tracks()) == ([], ((4, 0), (5, 0)))
