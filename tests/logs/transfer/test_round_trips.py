"""Whatever is accepted goes out and comes back the same."""

import gzip
import json
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine.replay import replay_of
from engine.rulesets import bundled, changed, origin_of, thaw, to_toml
from logs.formats import opening
from logs.formats.ruleset_files import read_ruleset
from logs.live import LiveSession, start_session
from logs.sessions.catalog import StoredCatalog, save_ruleset
from logs.sessions.queries import list_sessions
from logs.sessions.store import load_session
from logs.transfer.backup import back_up, restore
from logs.transfer.opening import open_database
from pages.export import EXPORTS
from schema import sizes
from schema.problems import Refused
from schema.row import Row
from schema.session import Details, Entry
from tests.support.processes import python
from tests.support.sheets import EXAMPLE, RELEASED, read, said
from tests.support.tabletop import enter_elsewhere, seated

TEXT = st.text(
    st.sampled_from("ab_ \t\n\r\x00\xa0'\"\\=,;#Ł🎲\u2028\u202e") | st.characters(codec="utf-8"), max_size=12
)
NAMES = st.sampled_from(["victory_points", "gold", "Value", "round", "a b"]) | TEXT.filter(str.strip)
NUMBERS = st.integers(-5, 40) | st.floats(-1e6, 1e6)
CHANGES = {
    "market-day": {
        "lead_track": st.sampled_from(["", "gold", "points"]),
        "end_at": st.none() | st.integers(3, 6),
        "high_is_good": st.booleans(),
    },
    "score-pad": {
        "tracks": st.lists(st.fixed_dictionaries({"name": NAMES, "start": NUMBERS}), min_size=1, max_size=3),
        "end_at": st.none() | NUMBERS,
    },
    "crystals-2": {"energy_tiles": st.lists(st.sampled_from(["B2", "C3"])), "steal_on_win": st.booleans()},
    "swords-and-agiels-1": {
        "jumps": st.sampled_from([{}, {4: 14}]),
        "deck": st.dictionaries(NAMES, st.sampled_from(["skip", "back 2"]), min_size=1, max_size=3),
    },
}


@st.composite
def lines_of_versions(draw):
    name = draw(st.sampled_from(list(CHANGES)))
    line = [bundled()[name]]
    for number in (1, 2):
        choices = {**CHANGES[name], "house_rules": st.just("") | TEXT, "why": TEXT}
        with suppress(Refused):
            line.append(
                changed(line[-1], {"id": f"v{number}", **draw(st.fixed_dictionaries({}, optional=choices))})
            )
    return line


@given(lines_of_versions())
def test_a_version_reads_back_from_its_toml_with_or_without_its_parent(line):
    for catalog in ({rules.id: rules for rules in line[:-1]}, {}):
        assert read_ruleset(to_toml(line[-1]).encode(), "any.toml", catalog)[0] == line[-1]


def test_what_a_version_clears_stays_cleared():
    parent = changed(bundled()["market-day"], {"id": "v1", "house_rules": "No talk.", "lead_track": "gold"})
    child = changed(parent, {"id": "v2", "house_rules": "", "lead_track": "", "end_at": None})
    back = read_ruleset(to_toml(child).encode(), "v2.toml", {"v1": parent})[0]
    assert (back.house_rules, back.lead_track, back.end_at) == ("", "", None)


@settings(max_examples=settings().max_examples // 3)
@given(lines_of_versions(), st.lists(NAMES, min_size=1, max_size=3), st.lists(TEXT, max_size=4), TEXT)
def test_a_session_comes_back_from_every_export_and_a_backup(tmp_path_factory, line, names, notes, title):
    folder = tmp_path_factory.mktemp("round-trip")
    here, there = open_database(folder / "here.duckdb"), open_database(folder / "there.duckdb")
    rows = [Row(player=name.strip(), action="seat") for name in names]
    rows += [Row(action="note", note=note.strip()) for note in notes]
    try:
        session_id = start_session(here, line[-1], rows, Details(title=title.strip() or "Friday"))
    except Refused:
        assume(False)
    session = load_session(here, session_id)
    for suffix in (".csv", ".xlsx", ".json"):
        (back,) = read(EXPORTS[suffix].make(session, replay_of(session)), f"out{suffix}")
        assert said(back.session) == said(session), suffix
    back_up(here, folder / "backup")
    restore(there, folder / "backup")
    assert load_session(there, session_id) == session
    shutil.rmtree(folder)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_ruleset_too_long_for_one_cell_travels_in_several(database, suffix):
    deck = {f"Card {number} {'x' * 65}": "skip" for number in range(500)}
    session = load_session(database, seated(database, "swords-and-agiels-1", "Ada seat; Bo seat", deck=deck))
    assert read(EXPORTS[suffix].make(session, replay_of(session)))[0].session.rules == session.rules


@pytest.mark.parametrize("suffix", [".csv", ".json"])
def test_our_own_export_may_be_larger_than_other_files(database, monkeypatch, suffix):
    session = load_session(database, "session-1")
    monkeypatch.setattr(opening, "MAX_FILE_BYTES", 1000)
    export = EXPORTS[suffix].make(session, replay_of(session))
    assert (len(export) > 1000, said(read(export)[0].session)) == (True, said(session))
    with pytest.raises(Refused, match="larger than"):
        read(EXAMPLE * 5)


def test_a_session_does_not_grow_past_what_can_be_read_back(database, monkeypatch):
    live = LiveSession(database, seated(database))
    monkeypatch.setattr(sizes, "MAX_SESSION_BYTES", 5000)
    with pytest.raises(Refused, match="Split it, or start a new one"):
        live.submit([Entry(row=Row(action="note", note="x" * 5000))], None)


def test_a_time_that_cannot_be_read_back_is_refused(cli, file):
    export = json.loads((RELEASED / "1.json").read_text())
    export["session"]["entries"][-1]["at"] = "0001-01-01T00:00:00+14:00"
    assert "The year 1 is not a time of play" in cli("import", file(json.dumps(export), "a.json")).err


def test_such_a_time_that_format_1_stored_no_longer_spoils_backups(cli, database, tmp_path):
    stored = (RELEASED / "oddities" / "1-time-in-year-0.duckdb.gz").read_bytes()
    database.path.write_bytes(gzip.decompress(stored))
    cli("backup", tmp_path / "b.backup")
    assert "1 brought back" in cli("restore", tmp_path / "b.backup", "--db", tmp_path / "new.duckdb").out
    entries = load_session(open_database(tmp_path / "new.duckdb"), "ancient").entries
    whole = json.loads((RELEASED / "1.json").read_text())["session"]["entries"]
    assert ([entry.id for entry in entries], entries[-1].at) == ([entry["id"] for entry in whole], None)


@pytest.mark.parametrize("order", [("a.csv", "a.json"), ("a.csv", "a.backup"), ("a.json", "a.xlsx")])
def test_one_evening_is_stored_once_however_it_arrives(cli, database, tmp_path, order):
    session, other = seated(database), tmp_path / "other.duckdb"
    enter_elsewhere(database, session, "1 Ada move to=A2; 1 Bo stay")
    for name in order:
        out, back = (["backup"], "restore") if "backup" in name else (["export", session, "-o"], "import")
        assert cli(*out, tmp_path / name).status == cli(back, tmp_path / name, "--db", other).status == 0
    (stored,) = list_sessions(open_database(other), search="Friday")
    assert load_session(open_database(other), stored["id"]).entries == load_session(database, session).entries


def test_a_ruleset_renamed_in_a_clash_is_mentioned_and_keeps_its_own_line(cli, database, tmp_path):
    laptop = open_database(tmp_path / "laptop.duckdb")
    save_ruleset(database, changed(bundled()["score-pad"], {"id": "mine", "tracks": [{"name": "fish"}]}))
    save_ruleset(
        laptop, theirs := changed(bundled()["score-pad"], {"id": "mine", "tracks": [{"name": "ore"}]})
    )
    save_ruleset(laptop, changed(theirs, {"id": "mine-2", "end_at": 9}))
    renamed = f"mine-{theirs.fingerprint()[:6]}"
    assert f"so here they are called {renamed}" in cli("restore", laptop.path).out
    catalog = StoredCatalog(database)
    assert [origin_of(catalog[name], catalog) for name in ("mine", "mine-2")] == ["mine", renamed]


def test_a_restore_reads_the_wal_beside_its_file(cli, database, tmp_path):
    list_sessions(crashed := open_database(tmp_path / "crashed.duckdb"))
    script = """
import duckdb, os, sys
(held := duckdb.connect(sys.argv[1])).execute("UPDATE sessions SET title = 'Latest', changed_at = now()")
os._exit(0)"""
    python("-c", script, crashed.path).communicate()
    assert Path(f"{crashed.path}.wal").stat().st_size
    cli("restore", crashed.path)
    assert load_session(database, "session-1").details.title == "Latest"


def test_an_imported_tracks_name_is_kept_to_the_letter(cli, database, file):
    (stored,) = cli("import", file("round,player,victory_points\n1,Kit,3\n"), "--json").json
    rules = thaw(load_session(database, stored["id"]).rules)
    assert changed(rules, {"end_at": 9}).tracks[0].name == rules.tracks[0].name == "victory_points"
