import gzip
import json
import shutil
import time

import pytest

from engine.rulesets import bundled, changed
from logs.db import database as database_module
from logs.db import migrations
from logs.db.database import FORMAT_VERSION, select
from logs.lab.results import stored_runs
from logs.sessions.catalog import StoredCatalog, save_ruleset
from logs.sessions.queries import list_sessions
from logs.sessions.store import load_session, set_archived
from logs.transfer.opening import open_database
from schema.problems import Refused
from tests.support.sheets import EXAMPLE, RELEASED
from tests.support.tabletop import enter_elsewhere as enter
from tests.support.tabletop import seated

TABLES = (
    "sessions",
    "entries",
    "rulesets",
    "lab_results",
    "lab_rules",
    "lab_games",
    "summaries",
    "summary_rounds",
    "summary_remarks",
    "summary_answers",
)


def everything(database):
    list_sessions(database)
    with database.reading() as connection:
        columns = {"rulesets": "id, rules"}
        return {
            table: connection.execute(
                f"SELECT {columns.get(table, '*')} FROM {table} ORDER BY ALL"
            ).fetchall()
            for table in TABLES
        }


def test_a_backup_gives_back_everything(cli, database, tmp_path):
    enter(database, seated(database), "1 Ada stay; note note=hm")
    set_archived(database, "session-2", True)
    save_ruleset(database, changed(bundled()["crystals-1"], {"id": "mine", "card_cost": 1}))
    cli("simulate", "mine", "--games", 10)
    assert cli("backup", tmp_path / "b.backup").status == 0
    for _ in range(2):
        assert cli("restore", tmp_path / "b.backup", "--db", tmp_path / "new.duckdb").status == 0
        assert everything(open_database(tmp_path / "new.duckdb")) == everything(database)


def test_a_restore_never_overwrites_newer_work(cli, database, tmp_path):
    session = seated(database)
    cli("backup", tmp_path / "b.backup")
    enter(database, session, "1 Ada stay")
    set_archived(database, session, True)
    seated(database)
    before = everything(database)
    assert "4 here already" in cli("restore", tmp_path / "b.backup").out
    assert everything(database) == before


def test_logs_that_went_different_ways_are_both_kept(cli, database, tmp_path):
    session, laptop = seated(database), tmp_path / "laptop.duckdb"
    cli("backup", laptop)
    enter(database, session, "1 Ada stay")
    enter(open_database(laptop), session, "1 Ada move to=A2")
    assert "1 kept as a copy" in cli("restore", laptop).out
    cli("restore", laptop)
    last = {
        s["title"]: load_session(database, s["id"]).entries[-1].row.action
        for s in list_sessions(database, search="Friday")
    }
    assert last == {"Friday": "stay", "Friday (other version)": "move"}


def test_a_backup_replaces_no_file_and_a_bad_one_is_refused(cli, file):
    precious = file("my thesis", "thesis.txt")
    assert (cli("backup", precious).status, precious.read_text()) == (2, "my thesis")
    assert "thesis.txt is damaged or is not a database. Try another backup" in cli("restore", precious).err


@pytest.mark.parametrize("works", [True, False])
def test_a_backup_is_taken_before_a_migration_which_is_whole_or_not_at_all(database, monkeypatch, works):
    before = everything(database)
    with monkeypatch.context() as patch:
        for module in (database_module, migrations):
            patch.setattr(module, "FORMAT_VERSION", FORMAT_VERSION + 1)
        patch.setattr(
            migrations,
            "script_for",
            lambda _: (
                "CREATE TABLE more (x INT); DELETE FROM entries;" + "SELECT no_such_thing" * (not works)
            ),
        )
        if works:
            assert load_session(database, "session-1").entries == []
        else:
            for _ in range(2):
                with pytest.raises(Refused, match="could not be upgraded"):
                    list_sessions(database)
                time.sleep(1.1)  # a backup's name tells seconds apart
    (backup,) = database.path.parent.glob(f"*.format-{FORMAT_VERSION}.*.backup")
    assert everything(open_database(backup)) == before
    assert works or everything(database) == before


@pytest.mark.parametrize("version", sorted(int(path.name.split(".")[0]) for path in RELEASED.glob("*.gz")))
def test_what_each_released_format_stored_opens_whole(cli, database, tmp_path, version):
    """The files were made by that release and are never made again."""
    expected = json.loads((RELEASED / f"{version}-expected.json").read_text())
    database.path.write_bytes(gzip.decompress((RELEASED / f"{version}.duckdb.gz").read_bytes()))
    assert sorted(session["id"] for session in cli("sessions", "--json").json) == sorted(expected)
    for session, told in expected.items():
        replay = cli("replay", session, "--json").json
        for each in replay["rounds"]:
            each.pop("unsure", None)  # a key that came later
        assert told.items() <= replay.items()
        with database.reading() as connection:
            (stored,) = select(connection, "FROM session_figures WHERE session = ?", [session])
        figures = cli("metrics", session, "--json").json
        assert {key: stored[key] for key in figures} == pytest.approx(figures)
        assert (figures["longest_freeze"] is None) == (figures["rounds"] is None)
    assert StoredCatalog(database)["crystals-3"].steal_on_win
    assert stored_runs(database, "compare")[0].results[0].games == 20
    other = tmp_path / "other.duckdb"
    assert cli("import", RELEASED / f"{version}.json", "--db", other).status == 0
    exported = json.loads((RELEASED / f"{version}.json").read_text())["session"]["id"]
    assert load_session(open_database(other), exported) == load_session(database, exported)


def test_a_later_restore_extends_the_copy_instead_of_making_another(cli, database, tmp_path):
    session, laptop = seated(database), tmp_path / "laptop.duckdb"
    cli("backup", laptop)
    enter(database, session, "1 Ada move to=A2")
    for number in (1, 2, 3):
        enter(open_database(laptop), session, f"{number} Ada stay")
        cli("restore", laptop)
    assert sorted(s["rounds"] for s in list_sessions(database, search="Friday")) == [1, 3]


def test_a_file_that_is_written_while_it_is_restored_is_read_again(cli, database, tmp_path, monkeypatch):
    session, laptop = seated(database), tmp_path / "laptop.duckdb"
    cli("backup", laptop)
    copy, late_entries = shutil.copyfile, ["1 Ada stay"]

    def copy_as_play_goes_on(source, target):
        copy(source, target)
        if late_entries:
            enter(other := open_database(laptop), session, late_entries.pop())
            with other.reading():  # which waits until the entry has left the .wal file
                pass

    monkeypatch.setattr(shutil, "copyfile", copy_as_play_goes_on)
    cli("restore", laptop)
    assert [each["rounds"] for each in list_sessions(database, search="Friday")] == [1]


def test_a_sheet_that_two_laptops_imported_is_one_session(cli, tmp_path, file):
    cli("import", file(EXAMPLE))
    cli("import", file(f"A title\n{EXAMPLE}"), "--db", tmp_path / "laptop.duckdb")
    assert "4 here already" in cli("restore", tmp_path / "laptop.duckdb").out
