"""Score pads and tallies as the first release stored them. It made the files, which are never made again."""

import gzip

import pytest

from tests.support.sheets import RELEASED, fates

PADS = RELEASED / "pads"
# Each pad stopped in mid-round, as soon as somebody reached its goal.
RESULTS = {
    "race": (["Lou"], {"Kit": 40, "Lou": 55, "Mo": 30}),
    "countdown": (["Kit"], {"Kit": 0, "Lou": 30, "Mo": 20}),
    "limit": ([], {"Kit": 55, "Lou": 20, "Mo": 30}),  # Lou was named before the others had scored
    "tally": ([], {"Kit": 4, "Lou": 6}),
}


@pytest.fixture
def unpacked(file):
    return lambda name: file(gzip.decompress((PADS / f"{name}.gz").read_bytes()), name)


@pytest.fixture
def upgraded(database, unpacked):
    unpacked("1.duckdb").rename(database.path)
    return database


def results(cli):
    sessions = [session for session in cli("sessions", "--json").json if session["title"] in RESULTS]
    assert [session["findings"] for session in sessions] == [0] * len(RESULTS)
    return {session["title"]: (session["winners"], session["final"]) for session in sessions}


@pytest.mark.usefixtures("upgraded")
def test_the_database_opens_whole_and_knows_its_backup_and_exports(cli, unpacked):
    assert results(cli) == RESULTS
    assert "9 here already" in cli("restore", unpacked("1.backup")).out
    assert cli("import", *(unpacked(f"{title}.json") for title in RESULTS)).err.count("stored already") == 4


def test_the_backup_opens_whole(cli, unpacked):
    assert "6 brought back" in cli("restore", unpacked("1.backup")).out
    assert results(cli) == RESULTS


def test_the_exports_open_whole(cli, database, unpacked):
    assert fates(database, *(unpacked(f"{title}.json") for title in RESULTS)) == ["new"] * 4
    assert results(cli) == RESULTS


def test_its_sheets_are_not_stored_again_but_other_games_are(upgraded, file):
    sheets = [*PADS.glob("*.csv")]
    assert fates(upgraded, *sheets) == ["updated"] * 3  # it stored no result of a tally, and no teams
    assert fates(upgraded, *sheets) == ["same"] * 3
    assert fates(upgraded, file("round,player,score\n1,Kit,1\n1,Lou,3\n2,Kit,6\n2,Lou,4\n")) == ["new"]
