"""Sessions from score sheets are stored once, and travel as any other."""

import pytest

from engine.replay import replay_of
from logs.formats.exporting import game_name
from logs.sessions.queries import list_sessions
from logs.sessions.store import load_session
from logs.transfer.backup import back_up, restore
from logs.transfer.opening import open_database
from pages.export import export
from tests.support.sheets import fates, read, said

DIARY = "Date,Kit,Lou\n2026-03-04,5,3\n2026-03-04,5,3\n2026-03-20,1,2\n"
SHEETS = {
    "teams.csv": (
        "date,game,player,team,points,result,faction,minutes\n"
        "2026-03-04,Harbour,Kit,North,10,win,Crabs,70\n2026-03-04,Harbour,Lou,East,7,loss,Gulls,70\n"
        "2026-03-04,Harbour,Mo,North,10,win,Seals,70\n"
    ),
    "Flood.csv": (
        'Date,Version,Players,Minutes,Result\n2026-05-02,v3,"Kit, Lou",48,Lost\n2026-05-09,v4,Mo,61,Won\n'
    ),
    "comings.csv": "Round,Kit,Nia,Lou,Mo\n1,1,1,2,\n2,3,1,4,\n3,5,2,6,2\n4,7,3,,4\n5,9,5,,9\n",
    "nobody.xml": (
        '<plays><play id="1" date="2026-04-05" length="20"><item name="Mills"/></play>'
        '<play id="2" date="2026-04-05"><item name="Harbour"/></play></plays>'
    ),
}


def whole(session):
    return game_name(session, replay_of(session)), said(session)


@pytest.fixture
def sessions(database, file):
    """The stored sessions of every sheet."""
    assert fates(database, *(file(text, name) for name, text in SHEETS.items())) == ["new"] * 6
    ids = [reading.session.id for name, text in SHEETS.items() for reading in read(text, name)]
    return [load_session(database, session_id) for session_id in ids]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".json"])
def test_an_export_comes_back_as_the_same_session(database, sessions, file, tmp_path, cli, suffix):
    assert {"join", "leave"} <= {entry.row.action for entry in sessions[3].entries}
    paths = [file(export(database, each, suffix), f"copy-{at}{suffix}") for at, each in enumerate(sessions)]
    assert fates(database, *paths) == ["same"] * len(sessions)
    other = tmp_path / "other.duckdb"
    arrived = [
        load_session(open_database(other), s["id"])
        for s in cli("import", *paths, "--db", other, "--json").json
    ]
    assert [*map(whole, arrived)] == [*map(whole, sessions)]


@pytest.mark.parametrize("suffix", [".md", ".html"])
def test_a_page_tells_the_result(database, sessions, suffix):
    pages = [export(database, sessions[at], suffix).decode() for at in (0, 1, 4)]
    for page, words in zip(
        pages, [("Kit and Mo", "North", "70 minutes"), ("lost", "v3"), ("Mills",)], strict=True
    ):
        assert [word for word in words if word not in page] == []


def test_they_survive_a_backup(database, sessions, tmp_path):
    back_up(database, tmp_path / "all.backup")
    other = open_database(tmp_path / "other.duckdb")
    assert "6 brought back" in restore(other, tmp_path / "all.backup")
    assert [load_session(other, session.id) for session in sessions] == sessions
    assert "9 here already" in restore(database, tmp_path / "all.backup")


def test_next_months_sheet_adds_only_its_new_games_under_any_name(database, file):
    assert fates(database, file(DIARY, "March.csv")) == ["new"] * 3
    later = file(DIARY + "2026-03-04,5,3\n2026-04-02,8,1\n", "April (copy).csv")
    assert fates(database, later) == ["same"] * 3 + ["new"] * 2
    assert len(list_sessions(database)) == 3 + 5


def test_a_sheet_that_goes_on_numbering_its_games_holds_new_ones(database, file):
    sheets = [file(f"Game,Kit,Lou\n{first},1,0\n{first + 1},0,1\n", f"{first}.csv") for first in (1, 3)]
    assert fates(database, *sheets) == ["new"] * 4


@pytest.mark.parametrize(("order", "change"), [(1, "same"), (-1, "updated")])  # a clear date is news
@pytest.mark.parametrize("is_an_export", [True, False])
def test_a_file_that_an_american_excel_saved_again_is_stored_once(
    database, file, order, change, is_an_export
):
    text = "Date,Kit,Lou\n2026-03-04,5,3\n"
    if is_an_export:
        text = export(database, read(SHEETS["teams.csv"])[0].session, ".csv").decode()
    again = text.replace("2026-03-04", "3/4/2026")
    assert again != text
    assert [fates(database, file(each)) for each in (text, again)[::order]] == [["new"], [change]]
