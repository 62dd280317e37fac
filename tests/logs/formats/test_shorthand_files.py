"""Shorthand and the play log as files."""

import datetime as dt
from pathlib import Path
from random import Random

import pytest

import logs.transfer
from engine.replay import Replay
from engine.rulesets import bundled, changed, game_for, to_toml
from logs.formats.incoming import found_in, read_data, read_file
from logs.formats.opening import open_data
from logs.formats.play_log import as_markdown
from logs.formats.sheets.corrections import Corrections
from logs.formats.shorthand.writing import as_shorthand
from logs.sessions.summary import fingerprint
from logs.transfer.arrivals import accepted
from pages.export.paper import record_sheet
from schema.problems import Refused
from schema.row import Row
from schema.session import Details, Session
from tests.support.own_games import ADDED, TEST_GAMES
from tests.support.random_play import random_game

EVENING = """rules crystals-2
players Ada A1, Bo A12
crystals A3 C5 D9 F4
round 1
Ada 4 A3
Bo 2 B11
round 2
Ada stays
Bo 1 $
round 3
Bo 6 ?  # nobody saw where
round 4
Bo fights Ada 5-3; Ada retreats C3
Ada health 8
# dragging
"""
DOCUMENTED = sorted((Path(logs.transfer.__file__).parent / "documented").glob("*.csv"))
EVERY = {**bundled(), **TEST_GAMES, **ADDED}


def read(text, rules=None, name="evening.txt"):
    (reading,) = read_data(text if isinstance(text, bytes) else text.encode(), name, bundled(), rules)
    return reading


def session_of(rules, **more):
    return Session(rules=rules.model_dump(mode="json"), **more)


def check_both_read_back(session, replay):
    for text, name in ((as_shorthand(session, replay), "a.txt"), (as_markdown(session, replay), "log.md")):
        again, its_replay = read(text, name=name).whole()
        assert fingerprint("", its_replay.rows) == fingerprint("", replay.rows)
        assert (again.rules, again.simulated) == (session.rules, session.simulated)
    return again


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_evening_however_it_is_saved(encoding):
    _, replay = read(EVENING.replace("Ada", "Zoë").replace("\n", "\r\n").encode(encoding)).whole()
    assert (replay.players, replay.state.round) == (["Zoë", "Bo"], 4)
    assert replay.round_tracks()[-1]["Zoë"]["health"] == 8
    assert [note[1:] for note in replay.notes] == [(3, "", "nobody saw where"), (4, "dragging", "")]
    assert [row.line for row in replay.rows][-4:] == [13, 13, 14, 15]


def test_round_lines_are_optional():
    start = "rules pig\nplayers Ada Bo\n"
    for text in ("4\nh\n1\n6\nh", "round 1\n4\nh\n1\n6\nh", "Round one: 4; h; 1\nRound 2: 6; h"):
        _, replay = read(start + text).whole()
        assert [tracks["Ada"]["points"] for tracks in replay.round_tracks()] == [4, 10]
        assert replay.findings == []


def test_a_skipped_or_early_turn_is_a_finding_on_its_line():
    start = "rules crystals-2\nplayers Ada, Bo\n"
    assert [finding.row for finding in read(f"{start}Ada stays\nAda stays").replay.findings] == [4]
    assert [finding.row for finding in read(f"{start}round 1\nBo stays\nAda stays").replay.findings] == [5]


def test_refusals_come_together_and_can_be_corrected():
    text = f"{EVENING}round 5\nAda 9 C4\n5-3\nBo 2 Z99\n".encode()
    assert [refusal.row for refusal in read(text).refusals] == [17, 19]
    mended = Corrections(cells={(17, 0): "Ada 1 C4", (19, 0): "Bo stays"}, left_out={18})
    (reading,) = found_in(open_data(text, "a.txt"), "a.txt", bundled(), corrections={"a.txt": mended})
    assert reading.whole()[1].state.round == 5


def test_rules_are_supplied_or_overridden():
    bare = EVENING.partition("\n")[2]
    assert "which rules" in read(bare).refusals[0].message
    for text in (bare, EVENING):
        assert read(text, bundled()["crystals-1"]).whole()[0].rules["id"] == "crystals-1"


def test_several_sessions_in_one_text():
    text = f"{EVENING}\ntitle Second\nrules pig\nplayers Cy Di\n4\nplayers Di Cy\n5\n"
    sessions = [each.whole()[0] for each in read_data(text.encode(), "week.txt", bundled())]
    assert [session.rules["id"] for session in sessions] == ["crystals-2", "pig", "pig"]
    assert sessions[1].details.title == "Second"


@pytest.mark.parametrize(
    "text",
    [
        "Round\tAda\tBo\nRound 1\t3\t4\nRound 2\t5\t9\n",
        "Players: Ada, Bo\nRound, Ada, Bo\n1, 3, 4\n2, 5, 9\n",
        "Rules v2\nRound;Ada;Bo\n1;3;4\n2;5;9\n",
    ],
)
def test_a_table_in_a_txt_file_stays_a_table(text):
    assert read(text).whole()[1].players == ["Ada", "Bo"]


@pytest.mark.parametrize("path", DOCUMENTED, ids=lambda path: path.stem)
def test_a_documented_session_reads_back_as_stored_already(path):
    (reading,) = read_file(path, bundled())
    session, replay = reading.whole()
    assert check_both_read_back(session, replay).details == session.details
    assert b"=" not in (text := as_shorthand(session, replay))
    assert accepted(read(text)).session.id == accepted(reading).session.id


@pytest.mark.parametrize("name", EVERY)
def test_random_play_reads_back(name):
    rules = EVERY[name]
    replay = random_game(game_for(rules), max(2, rules.min_players), Random(3), 25, unseen=0.1)
    check_both_read_back(session_of(rules), replay)


def test_odd_names_notes_and_rows_read_back():
    rules = changed(bundled()["score-pad"], {"end_at": 500})
    names = ["rules", 'O"Neil; #1', "12", "round 2", "title", "Ada"]
    rows = [Row(player=name, action="seat", cells={"team": "Red, or; blue"}) for name in names]
    rows += [
        Row(round=1, player=name, action="score", tracks={"points": 2.5}, note="a # b; c") for name in names
    ]
    rows += [
        Row(action="note", note='two\nlines "quoted" \u2028'),
        Row(round=1, action="note", note="dragging"),
        Row(round=1, action="note", note="<b> &#60; [a](b)\n```"),
        Row(round=2, player="Di Di", action="join"),
        Row(round=2, player="12", action="leave"),
        Row(round=2, action="late"),
        Row(player="Ada", action="adjust", tracks={"points": -3}),
        Row(action="switch", cells={"value": to_toml(bundled()["score-pad"])}),
        Row(player="Ada", action="final", tracks={"points": 9}),
        Row(player="Ada", action="end", cells={"value": "draw"}),
        Row(player="Ada", action="rating", cells={"late_fun": "2"}, note="slow"),
    ]
    details = Details(
        title='"Odd" # one', date=dt.date(2026, 3, 4), goal="a\nb", minutes=40, facts={"Place": "Inn"}
    )
    session, replay = (
        session_of(rules, details=details, simulated=True),
        Replay.of_rows(game_for(rules), rows),
    )
    assert replay.refusals == []
    assert check_both_read_back(session, replay).details == details


def test_a_play_log_is_read_by_its_shorthand_alone():
    log = as_markdown(*read(EVENING).whole()).decode()
    assert read(log.replace("moves to A3", "moves to F9")).whole()[1].rows[6].cells["to"] == "A3"
    (refusal,) = read(log.replace("Bo 2 B11", "Bo 9 B11")).refusals[:1]
    assert log.split("\n")[refusal.row - 1] == "Bo 2 B11"
    for cut_short in (log.partition("## In shorthand")[0], log.rpartition("Ada health")[0]):
        with pytest.raises(Refused, match="Export the session again"):
            read(cut_short)


@pytest.mark.parametrize(
    ("plain", "written"), [("\nBo", "\n- Bo"), ("\nAda", "\n• Ada"), ("players", "date\nminutes\nplayers")]
)
def test_bullets_and_details_left_blank_change_nothing(plain, written):
    found, wanted = (read(text).whole()[1].rows for text in (EVENING.replace(plain, written), EVENING))
    assert [row.model_dump(exclude={"line"}) for row in found] == [
        row.model_dump(exclude={"line"}) for row in wanted
    ]


def test_the_record_sheet_has_the_board_and_keeps_text_as_text():
    sheet = record_sheet(changed(bundled()["crystals-2"], {"id": "<b>mine"})).decode()
    assert all(
        words in sheet for words in (">A1<", ">F12<", "&lt;b&gt;mine", "<code>crystals</code>", "fights")
    )
    assert "<b>mine" not in sheet


@pytest.mark.parametrize(
    ("rules", "words"), [("pig", "Ada hold"), ("score-pad", "Ada +5"), ("chutes-and-ladders", "→38")]
)
def test_the_command_writes_a_record_sheet_in_the_games_words(cli, tmp_path, rules, words):
    assert cli("rules", rules, "--paper", tmp_path / "sheet.html").status == 0
    sheet = (tmp_path / "sheet.html").read_text(encoding="utf-8")
    assert (f"rules {rules}" in sheet, words in sheet) == (True, True)
