"""Windows, macOS and old Pythons, through stand-ins for what they do differently."""

import ast
import ctypes
import os
import signal
import subprocess
import sys
from types import SimpleNamespace

import duckdb
import psutil
import pytest

import run
from engine.lab import workers
from logs.db import database as database_module
from logs.db import failures
from logs.sessions.queries import list_sessions
from scripts.browser import ROOT
from tests.support.processes import python
from tests.support.sheets import EXAMPLE

pytestmark = pytest.mark.makes_databases
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
GERMAN = {
    32: "Der Prozess kann nicht auf die Datei zugreifen, da sie von einem anderen Prozess verwendet wird.",
    112: "Es steht nicht genug Speicherplatz auf dem Datenträger zur Verfügung.",
}


@pytest.mark.parametrize(
    ("message", "advice"),
    [
        (f'Cannot open file "x": {GERMAN[32]}', "is locked by another program"),
        ('Cannot open file "x": 另一个程序正在使用此文件', "is locked by another program"),
        (f'Could not write file "x" (error in WriteFile): {GERMAN[112]}', "the disk is full"),
        ("Could not read file: Das Gerät ist nicht bereit.", "The system says"),
    ],
)
def test_a_system_that_speaks_another_language_never_has_a_file_called_damaged(
    cli, database, monkeypatch, message, advice
):
    def refuse(*_, **__):
        raise duckdb.IOException(f"IO Error: {message}")

    list_sessions(database)
    monkeypatch.setattr(failures, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "FormatError", lambda code: GERMAN.get(code, f"Fehler {code}"), raising=False)
    monkeypatch.setattr(database_module, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(duckdb.DuckDBPyConnection, "execute", refuse)
    error = cli("sessions").err
    assert (advice in error, "damaged" in error) == (True, False)


def test_the_path_to_a_checkout_with_a_foreign_name_is_plain_ascii(tmp_path, monkeypatch):
    root = tmp_path / "Łódź"
    (packages := root / ".venv" / "Lib" / "site-packages").mkdir(parents=True)
    (pointer := packages / "_editable_impl_playtrace.pth").write_text(str(root), encoding="utf-8")
    monkeypatch.setattr(run, "ROOT", root)
    monkeypatch.setattr(run, "VENV", root / ".venv")
    run.point_at_checkout()
    assert (packages / pointer.read_text(encoding="ascii").strip()).resolve() == root.resolve()


def test_a_pattern_that_the_shell_left_alone_is_expanded(cli, file, tmp_path):
    for name in ("Ann", "Al"):
        file(EXAMPLE.replace("Ada", name), f"[{name}].csv")
    assert [session["players"][0] for session in cli("import", tmp_path / "*.csv", "--json").json] == [
        "Al",
        "Ann",
    ]
    assert "fits 2 files" in cli("check", tmp_path / "*.csv").err


def test_redirected_output_is_utf_8_whatever_the_code_page(file):
    words = [sys.executable, "-m", "playtrace", "replay", file(EXAMPLE.replace("Ada", "Łucja"))]
    done = subprocess.run(
        words, cwd=ROOT, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert "Łucja takes seat 1" in done.stdout.decode()


def test_workers_on_windows_take_the_lowest_priority_class(monkeypatch):
    asked = []
    monkeypatch.setattr(psutil, "IDLE_PRIORITY_CLASS", 64, raising=False)
    monkeypatch.setattr(psutil.Process, "nice", lambda _, value: asked.append(value))
    monkeypatch.setattr(workers.signal, "signal", lambda *_: None)
    monkeypatch.setattr(workers, "_exit_with", lambda _: None)
    workers._start_worker(0, workers.SHELF)
    assert asked == [64]


@posix_only
def test_after_ctrl_c_the_launcher_waits_for_its_child():
    child = "import time; print(flush=True); time.sleep(1.5); print('closed')"
    launcher = python(
        "-c", "import run, sys; run.run_to_its_end([sys.executable, '-c', sys.argv[1]], None)", child
    )
    launcher.stdout.readline()
    launcher.send_signal(signal.SIGINT)
    assert launcher.communicate() == ("closed\n", "")


@posix_only
def test_ctrl_c_during_a_query_gives_no_traceback():
    script = """
import os, signal, sys, threading, playtrace.cli as cli, playtrace.commands.storing as storing
def slow(database):
    with database.reading() as connection:
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        connection.execute("SELECT sum(hash(range)) FROM range(100000000000)").fetchall()
storing.list_sessions = slow
sys.exit(cli.main(["sessions"]))"""
    process = python("-c", script)
    assert (process.communicate()[1], process.returncode) == ("", 130)


@pytest.mark.parametrize(
    ("complaint", "advice"),
    [
        ("ERROR: No matching distribution found for duckdb==2.0.0", "no ready-made build"),
        ("WARNING: Retrying (Retry(total=4))\nERROR: No matching distribution found", "network"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
    ],
)
def test_a_failed_installation_is_blamed_on_its_cause(complaint, advice):
    assert advice in run.advice_on(complaint)


def test_the_installation_takes_only_ready_made_builds(tmp_path, monkeypatch):
    commands = []
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run.venv, "create", lambda *_, **__: None)
    monkeypatch.setattr(
        run.subprocess, "run", lambda words, **_: commands.append(words) or SimpleNamespace(returncode=0)
    )
    run.install(".")
    (words,) = commands
    assert "--only-binary :all:" in " ".join(words)


def test_an_old_python_is_told_which_it_needs(monkeypatch):
    tree = ast.parse((ROOT / "run.py").read_text(encoding="utf-8"), feature_version=(3, 7))
    annotations = [
        getattr(node, "annotation", None) or getattr(node, "returns", None) for node in ast.walk(tree)
    ]
    assert not any(isinstance(node, ast.Subscript | ast.BinOp) for node in annotations)  # it would run them
    monkeypatch.setattr(run, "sys", SimpleNamespace(version_info=(3, 8), version="3.8.10 x", exit=sys.exit))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or later, and this is 3\.8\.10"):
        run.main([])


def test_the_file_and_its_backup_are_in_the_storage_version_of_duckdb_1(cli, database, tmp_path):
    cli("backup", tmp_path / "b.backup")
    for path in (database.path, tmp_path / "b.backup"):
        assert int.from_bytes(path.read_bytes()[12:20], "little") == 64


def test_a_commit_is_told_to_reach_the_disk(database):
    with database.writing() as connection:
        assert connection.execute("SELECT current_setting('fsync_mode')").fetchall()[0][0].upper() == "FULL"
