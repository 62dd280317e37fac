"""Entries that arrive together, and phones that wait for them."""

import random
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from logs.disk import StorageError
from logs.live import live_session
from logs.sessions import appending
from logs.sessions.appending import Overtaken, append_entries
from logs.sessions.store import UnknownSession, load_session
from pages.server import api
from schema.row import Row
from schema.session import Entry
from scripts.browser import Server
from scripts.tables import Table, is_whole, play_until_killed, playing
from tests.support.phones import fetch, routes_served
from tests.support.processes import python
from tests.support.tabletop import enter_elsewhere, seated


def note(text):
    return Entry(row=Row(action="note", note=text))


def arriving_together(database, appends):
    """Returns what each append raised. The database is held until all of them wait."""
    with ThreadPoolExecutor(len(appends)) as pool, database.reading():
        sent = []
        for session, after, text in appends:
            sent.append(pool.submit(append_entries, database, session, after, [note(text)]))
            while len(appending._WAITING[database]) < len(sent):
                time.sleep(0.001)
    return [each.exception() and type(each.exception()) for each in sent]


def notes(database, session):
    return [entry.row.note for entry in load_session(database, session).entries[6:]]


def test_entries_that_arrive_together_share_a_commit_and_a_stale_one_fails_alone(database, monkeypatch):
    one, other, inserts, insert = seated(database), seated(database), [], appending.insert
    monkeypatch.setattr(appending, "insert", lambda *given: (inserts.append(len(given[2])), insert(*given)))
    appends = [(one, 6, "first"), (one, 6, "late"), ("gone", 0, "lost"), (other, 6, "far"), (one, 7, "next")]
    assert arriving_together(database, appends) == [None, Overtaken, UnknownSession, None, None]
    assert (inserts, notes(database, one), notes(database, other)) == ([3], ["first", "next"], ["far"])


def test_a_failed_write_acknowledges_nobody_and_the_next_one_works(database, monkeypatch):
    one, other, insert = seated(database), seated(database), appending.insert

    def full_disk(*given):
        insert(*given)
        raise StorageError("The disk is full.")

    with monkeypatch.context() as patched:
        patched.setattr(appending, "insert", full_disk)
        assert arriving_together(database, [(one, 6, "a"), (other, 6, "b")]) == [StorageError] * 2
    append_entries(database, one, 6, [note("c")])
    assert (notes(database, one), notes(database, other)) == (["c"], [])


def test_a_phone_that_waits_is_answered_by_the_entry_and_not_by_the_clock(database, monkeypatch):
    monkeypatch.setattr(api, "HOLD_SECONDS", 3600)
    live = live_session(database, seated(database))
    live.current()
    with routes_served() as port, ThreadPoolExecutor() as pool:
        waiting = pool.submit(fetch, port, f"/api/sessions/{live.id}/table?seen=6&wait")
        with pytest.raises(TimeoutError):
            waiting.result(0.2)
        live.submit([note("news")], None)
        assert waiting.result().view["view"]["seq"] == 7


def test_a_phone_that_waits_learns_of_another_programs_entry(database, monkeypatch):
    monkeypatch.setattr(api, "HOLD_SECONDS", 0.01)
    live_session(database, session := seated(database)).current()
    with routes_served() as port:
        assert fetch(port, url := f"/api/sessions/{session}/table?seen=6&wait").status == 204
        enter_elsewhere(database, session, "1 Ada stay")
        assert fetch(port, url).view["view"]["seq"] == 7


def test_the_command_line_gets_in_while_eight_tables_post_without_a_pause(database, tmp_path):
    tables = [Table(database) for _ in range(8)]
    with routes_served() as port, playing(tables, port):
        while not all(table.acknowledged for table in tables):
            time.sleep(0.01)
        command = python("-m", "playtrace", "backup", tmp_path / "backup")
        assert (command.communicate()[1], command.returncode) == ("", 0)
    assert all(is_whole(table, database) for table in tables)


def test_a_server_killed_under_eight_tables_loses_no_acknowledged_entry_and_doubles_none(database):
    tables, rng = [Table(database) for _ in range(8)], random.Random(1)
    for _ in range(3):
        play_until_killed(tables, Server.playtrace(database.path), rng.uniform(0, 0.3))
        assert all(is_whole(table, database) for table in tables)
