import csv
import io
import json

import duckdb
import openpyxl
import pytest

from engine.rulesets import bundled
from logs.formats.sheets.writing import template
from logs.formats.tables.delimited import write_csv
from logs.formats.tables.workbook import write_workbook
from logs.live import LiveSession, start_session
from logs.sessions.store import load_session
from schema.row import Row
from schema.session import Details, Entry
from tests.support.sheets import REAL, read, said
from tests.support.tabletop import MARKUP, bots_rows, clean, rows_of, seated

AWKWARD = [
    "=1+1",
    "'=SUM(A1)",
    "+49 170",
    "-",
    "@cell",
    'say "hi", twice\nover',
    "007",
    "a_x000A_b",
    "bell\x07\x1b[2J",
    "Zoë 🎲",
    MARKUP,
    "</script><script>alert(1)</script>",
]


@pytest.fixture
def awkward(database):
    rows = [Row(player=name, action="seat") for name in ("=cmd", MARKUP, "007", "-")]
    rows += [
        Row(round=1, player="=cmd", action="move", cells={"to": "$"}),
        Row(round=1, player="-", action="stay"),
    ]
    rows += [Row(action="note", note=text) for text in AWKWARD]
    return start_session(
        database,
        bundled()["crystals-1"],
        rows,
        Details(title=f"={MARKUP}", date="2026-03-31", goal="@all </title>"),
    )


def exported(cli, tmp_path, session, suffix):
    assert cli("export", session, "-o", tmp_path / f"out{suffix}").status == 0
    return (tmp_path / f"out{suffix}").read_bytes()


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".json"])
def test_every_kind_of_session_comes_back_unchanged(cli, database, tmp_path, file, awkward, suffix):
    own = start_session(database, bundled()["market-day"], bots_rows("market-day"), Details(title="Own"))
    tallies = [
        cli("import", file(text), "--json").json[0]["id"]
        for text in (REAL, 'round,points,note\n1,1.1250,"3,4"\n', "round,value,note,title\n1,-2.5,hm,3\n")
    ]
    for session_id in ("session-1", "simulated-race", own, awkward, seated(database, card_cost=1), *tallies):
        (reading,) = read(exported(cli, tmp_path, session_id, suffix), f"out{suffix}")
        assert said(reading.session) == said(load_session(database, session_id))


def test_importing_an_export_adds_nothing(cli, tmp_path, awkward):
    for suffix in (".csv", ".xlsx", ".json"):
        exported(cli, tmp_path, awkward, suffix)
        assert cli("import", tmp_path / f"out{suffix}", "--json").json[0]["id"] == awkward


def test_json_keeps_the_times_and_the_history_of_changes(cli, database, tmp_path):
    live = LiveSession(database, seated(database))
    move, other = rows_of("1 Ada move to=A2; 1 Ada move to=B1")
    for entry in (Entry(row=move), Entry(kind="amend", target=7, row=other), Entry(kind="undo")):
        live.submit([entry], None)
    exported(cli, tmp_path, live.id, ".json")
    elsewhere = tmp_path / "other.duckdb"
    assert cli("import", tmp_path / "out.json", "--db", elsewhere).status == 0
    assert cli("export", live.id, "-o", tmp_path / "again.json", "--db", elsewhere).status == 0
    entries = json.loads((tmp_path / "again.json").read_text())["session"]["entries"]
    assert [(entry["kind"], "at" in entry) for entry in entries[-3:]] == [
        ("add", True),
        ("amend", True),
        ("undo", True),
    ]
    assert (tmp_path / "again.json").read_bytes() == (tmp_path / "out.json").read_bytes()


def test_no_spreadsheet_cell_is_a_formula(cli, tmp_path, awkward):
    cells = [
        cell
        for row in csv.reader(io.StringIO(exported(cli, tmp_path, awkward, ".csv").decode("utf-8-sig")))
        for cell in row
    ]
    assert "'=1+1" in cells
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    tab = openpyxl.load_workbook(io.BytesIO(exported(cli, tmp_path, awkward, ".xlsx"))).active
    assert {cell.data_type for row in tab.iter_rows() for cell in row if cell.value} == {"s", "n"}


def test_no_markup_in_the_report_or_the_log_and_no_control_code_in_the_terminal(cli, tmp_path, awkward):
    report, log = (exported(cli, tmp_path, awkward, suffix).decode() for suffix in (".html", ".md"))
    for text in (report, log):
        assert "<script>alert" not in text
        assert MARKUP not in text
    assert r"\!\[x\](/a.png) &lt;b&gt;" in log
    printed = cli("replay", awkward).out + cli("replay", awkward, "--json").out + cli("sessions").out
    assert "\x1b" not in printed
    assert MARKUP in printed


def test_the_play_log_reads_like_a_write_up(cli, tmp_path):
    log = exported(cli, tmp_path, "session-1", ".md").decode()
    assert "## Round 6\n\n- P1 moves to A3." in log
    assert "  - **Finding:** 6 against 2 takes P2 from 10 to 6" in log


def test_tidy_tables(cli, tmp_path):
    for table in ("sessions", "rounds", "tracks"):
        for suffix in (".csv", ".parquet"):
            assert cli("export", "--table", table, "-o", tmp_path / f"{table}{suffix}").status == 0
    for suffix in (".csv", ".parquet"):
        health = duckdb.sql(
            f"SELECT value FROM '{tmp_path}/tracks{suffix}' WHERE session = 'session-1' AND player = "
            "'P2' AND track = 'health' ORDER BY round"
        )
        assert [value for (value,) in health.fetchall()] == [10, 10, 10, 4, 3, 4, 5, 6]
        assert duckdb.sql(
            f"SELECT round FROM '{tmp_path}/rounds{suffix}' WHERE session = 'session-1' AND stale"
        ).fetchall() == [(7,)]
        assert duckdb.sql(
            f"SELECT count(*), count(late_rounds) FROM '{tmp_path}/sessions{suffix}'"
        ).fetchall() == [(3, 1)]


@pytest.mark.parametrize("write", [write_csv, write_workbook])
@pytest.mark.parametrize("rules", bundled().values(), ids=bundled())
def test_a_template_is_a_sheet_that_imports(rules, write):
    assert clean(read(write(template(rules)))[0].replay).state.round == 1


def test_an_own_games_export_is_its_session_whatever_its_actions_are_called(cli, database, tmp_path):
    session = seated(
        database,
        "score-pad",
        "Kit seat; 1 Kit None; Kit adjust note=hm; 2 Kit None",
        actions=[{"name": "None"}],
    )
    exported(cli, tmp_path, session, ".csv")
    assert cli("import", tmp_path / "out.csv", "--json").json[0]["id"] == session
