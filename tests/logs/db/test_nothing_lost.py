"""Kills, crowds and broken disks."""

import os
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pytest

from logs.db import database as database_module
from logs.live import LiveSession
from logs.sessions.queries import Filters, compare_groups, list_sessions, played_versions
from logs.sessions.store import load_session
from logs.transfer.opening import open_database
from schema.session import Entry
from tests.support.processes import WRITER, python
from tests.support.sheets import EXAMPLE
from tests.support.tabletop import rows_of, seated

pytestmark = pytest.mark.makes_databases
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and permissions")


def test_a_writer_killed_at_random_moments_loses_no_acknowledged_entry(database):
    session, rng, acknowledged = seated(database), random.Random(1), []
    for _ in range(10):
        writer = python("-c", WRITER, session, 10**6)
        acknowledged.append(writer.stdout.readline().strip())
        time.sleep(rng.uniform(0, 0.15))
        writer.kill()
        acknowledged += writer.stdout.read().split()
        writer.communicate()
        stored = [entry.id for entry in load_session(database, session).entries]
        assert [id_ for id_ in stored if id_ in acknowledged] == acknowledged


def test_an_import_killed_at_random_moments_is_stored_whole_or_not_at_all(database, file):
    list_sessions(database)
    rng = random.Random(1)
    # Says when the write begins, so that the kill lands in it and not in the start-up.
    importer = """
import sys, logs.transfer.importing as importing, playtrace.cli
merge = importing.merge_sessions
importing.merge_sessions = lambda *arguments: print(flush=True) or merge(*arguments)
playtrace.cli.main(["import", sys.argv[1]])"""
    for attempt in range(6):
        process = python("-c", importer, file(EXAMPLE.replace("Ada", f"Ada{attempt}") + ",,note\n" * 3000))
        process.stdout.readline()
        time.sleep(rng.uniform(0, 0.04 * attempt))
        process.kill()
        process.communicate()
        with database.reading() as connection:
            sizes = connection.execute(
                "SELECT count(seq) FROM sessions FULL JOIN entries USING (number) WHERE number > 3 "
                "GROUP BY number"
            ).fetchall()
        assert sizes == [(3010,)] * (len(list_sessions(database)) - 3)


def test_eight_tables_a_dashboard_and_an_import_at_once(database, file):
    sessions = [seated(database) for _ in range(8)]
    in_other_processes = [python("-c", WRITER, session, 15) for session in sessions[:2]]
    importer = python(
        "-m", "playtrace", "import", *(file(EXAMPLE.replace("Ada", f"Ada{n}"), f"{n}.csv") for n in range(5))
    )

    def table(session):
        live = LiveSession(open_database(), session)
        entries = [Entry(row=row) for row in rows_of(";".join(f"{n} Ada stay" for n in range(1, 16)))]
        for entry in entries:
            live.submit([entry], live.current().seq)
        return [entry.id for entry in entries]

    def dashboard():
        return [
            compare_groups(database, Filters(list(played_versions(database))), "rounds") for _ in range(5)
        ]

    with ThreadPoolExecutor(7) as pool:
        views, tables = pool.submit(dashboard), list(pool.map(table, sessions[2:]))
    acknowledged = [process.communicate()[0].split() for process in in_other_processes] + tables
    told = "".join(f"{number}.csv: 1 session is new.\n" for number in range(5))
    assert (importer.communicate()[1], importer.returncode, all(views.result())) == (told, 0, True)
    assert [
        [entry.id for entry in load_session(database, session).entries[6:]] for session in sessions
    ] == acknowledged
    assert [len(ids) for ids in acknowledged] == [15] * 8
    assert (
        sorted(session["rounds"] for session in list_sessions(database, search="Ada"))
        == [0] * 2 + [3] * 5 + [15] * 6
    )


def refused_and_untouched(cli, path, sheet, words):
    before = path.read_bytes()
    outcome = cli("import", sheet, "--db", path)
    assert (outcome.status, path.read_bytes() == before) == (2, True)
    assert words in outcome.err


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"round,points\n1,2\n",
        lambda data: data[:20_000],
        lambda data: data[:12_288] + bytes(len(data) - 12_288),
    ],
    ids=["text", "cut off", "wiped"],
)
def test_a_damaged_file(cli, database, file, damage):
    list_sessions(database)
    refused_and_untouched(
        cli,
        file(damage(database.path.read_bytes()), "damaged.csv"),
        file(EXAMPLE),
        "is damaged or is not a database",
    )


def test_a_database_from_a_newer_version(cli, database, file):
    with database.writing() as connection:
        connection.execute("UPDATE meta SET format_version = 99")
    refused_and_untouched(cli, database.path, file(EXAMPLE), "newer Playtrace")


def test_somebody_elses_database(cli, tmp_path, file):
    with duckdb.connect(tmp_path / "other.duckdb") as connection:
        connection.execute("CREATE TABLE recipes (name TEXT)")
    refused_and_untouched(cli, tmp_path / "other.duckdb", file(EXAMPLE), "not a Playtrace database")


def test_an_empty_file_becomes_a_database(cli, file):
    assert len(cli("sessions", "--json", "--db", file(b"", "empty.duckdb")).json) == 3


def test_a_locked_file(cli, database, file, monkeypatch):
    list_sessions(database)
    monkeypatch.setattr(database_module, "PATIENCE_SECONDS", 0.2)
    holder = python(
        "-c",
        "import duckdb, sys, time; held = duckdb.connect(sys.argv[1]); print(flush=True); time.sleep(60)",
        database.path,
    )
    try:
        holder.stdout.readline()
        outcome = cli("import", file(EXAMPLE))
    finally:
        holder.kill()
        holder.communicate()
    assert (outcome.status, "is locked by another program" in outcome.err, len(list_sessions(database))) == (
        2,
        True,
        3,
    )


def import_in_a_process(limit, path, sheet):
    """Reads once first, so that every module is loaded before the limit applies."""
    script = f"""
import os, resource, sys, playtrace.cli as cli
cli.main(["import", sys.argv[2], "--db", sys.argv[2] + ".duckdb"])
{limit}
sys.exit(cli.main(["import", sys.argv[2], "--db", sys.argv[1]]))"""
    before, process = path.read_bytes(), python("-c", script, path, sheet)
    error = process.communicate()[1]
    assert (process.returncode, path.read_bytes() == before, len(list_sessions(open_database(path)))) == (
        2,
        True,
        3,
    )
    return error


@posix_only
def test_a_full_disk(database, file):
    list_sessions(database)
    assert "the disk is full" in import_in_a_process(
        "resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))", database.path, file(EXAMPLE)
    )


@posix_only
def test_a_read_only_folder():
    with tempfile.TemporaryDirectory() as name:
        folder, shelf = Path(name), Path(name) / "shelf"
        list_sessions(database := open_database(shelf / "playtrace.duckdb"))
        (folder / "sheet.csv").write_text(EXAMPLE)
        for path, mode in ((folder, 0o755), (database.path, 0o666), (shelf, 0o555)):
            path.chmod(mode)
        # Permissions mean nothing to root.
        assert "is read-only" in import_in_a_process(
            "os.seteuid(65534)" * (os.geteuid() == 0), database.path, folder / "sheet.csv"
        )
