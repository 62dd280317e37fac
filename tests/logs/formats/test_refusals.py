"""Sheets that would be misread, columns that gained a meaning, and rules that end an imported game."""

import pytest

from engine.rulesets import bundled, changed
from logs.formats.exporting import as_csv
from logs.transfer.tidy_tables import TIDY_TABLES, tidy_table
from schema.problems import Refused
from tests.support.sheets import read, result, said, written

PLAY = """round,player,action,value,points,note
,,rules,score-pad,,
,Kit,seat,,,
,Lou,seat,,,
1,Kit,score,,3,{}
1,Lou,score,,4,
2,Kit,score,,6,{}
2,Lou,score,,5,
"""
TALLY = "round,player,points\n1,Kit,10\n1,Lou,20\n2,Kit,55\n2,Lou,30\n3,Kit,60\n3,Lou,70\n"


def refusals(text, **options):
    with pytest.raises(Refused) as refused:
        read(text, **options)
    return refused.value.refusals


def pad(**settings):
    return changed(bundled()["score-pad"], settings)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_rows_between_stray_quotation_marks_are_refused(line_end):
    (refusal,) = refusals(PLAY.format('"so close', 'a 6"').replace("\n", line_end))
    assert (refusal.row, refusal.message.startswith("A quotation mark opens here")) == (5, True)


@pytest.mark.parametrize("note", ["Two things:\nfirst, Kit, score, then talk", "Rolls\n1, 2, 3, 4, 5, 6"])
def test_a_note_may_have_several_lines(note):
    (reading,) = read(PLAY.format(f'"{note}"', ""))
    assert [each.text for each in reading.replay.notes] == [note]


def test_an_export_may_hold_rules_and_a_note_that_quotes_a_row():
    rules = pad(id="mine", house_rules="In order:\n1, Kit, score, 3")
    sheet = PLAY.replace(",", "\t").format('"We wrote\n1,Kit,score,3"', "")
    (reading,) = read(sheet, rules=rules)
    (again,) = read(as_csv(reading.session, reading.replay))
    assert said(again.session) == said(reading.session)


@pytest.mark.parametrize("table", TIDY_TABLES)
def test_our_tidy_tables_are_no_sessions(database, table):
    (refusal,) = refusals(b"".join(tidy_table(database, table, ".csv")))
    assert "one of Playtrace's tidy tables" in refusal.message


def crowd(players):
    return "round,player,points\n" + "".join(f"1,Player {seat},{seat}\n" for seat in range(1, players + 1))


def test_a_hundred_players_sit_in_a_game_without_rules():
    replay = read(crowd(100))[0].replay
    assert (len(replay.players), replay.winners) == (100, ["Player 100"])


def test_too_many_players_are_refused_once():
    turns = [[1, f"P{seat}", action] for action in ("seat", "hold") for seat in range(13)]
    for text, rules, most in (
        (crowd(101), None, 100),
        (crowd(13), bundled()["pig"], 12),
        (written([["round", "player", "action"], *turns]), bundled()["pig"], 12),
    ):
        (refusal,) = refusals(text, rules=rules)
        assert f"has {most + 1} players, and its rules seat {most} players at most" in refusal.message


def test_a_refusal_lists_ten_causes_of_every_kind_and_counts_the_rest():
    text = PLAY.format("", "") + "3,Kit,score,,many\n" * 30 + "x,Kit,score,,1\n"
    *listed, rest = refusals(text.replace("3,Kit,score,,many", "3,Kit,observe,,many"))
    assert [(each.row, each.cell) for each in listed] == [
        *((row, "points") for row in range(9, 18)),
        (39, "round"),
    ]
    assert rest.message == "There are 21 more refusals."


@pytest.mark.parametrize("name", ["team", "details", "minutes"])
def test_a_track_keeps_a_name_that_playtrace_now_uses(name):
    (reading,) = read(PLAY.format("", "").replace("points", name), rules=pad(tracks=[{"name": name}]))
    assert (reading.replay.final, reading.notices) == ({"Kit": 6, "Lou": 5}, [])
    assert said(read(as_csv(reading.session, reading.replay))[0].session) == said(reading.session)


@pytest.mark.parametrize("name", ["team", "details", "minutes"])
def test_a_tables_own_column_by_such_a_name_is_left_out_as_before(name):
    (reading,) = read(PLAY.format("12", "slow").replace("note", name))
    assert said(reading.session) == said(read(PLAY.format("", ""))[0].session)
    assert reading.notices[0].startswith(f"The column '{name}' is left out.")


def test_a_team_may_be_repeated_on_every_row_but_not_changed():
    text = PLAY.format("Red", "Blue").replace("note", "team").replace("Kit,seat,,,", "Kit,seat,,,Red")
    (reading,) = read(text)
    assert reading.replay.teams == ("Red", "")
    assert reading.notices == ["Left out, since only a seat has a team or details: 'Blue' in row 7."]


@pytest.mark.parametrize(
    ("settings", "winner"),
    [
        ({"end_after_round": 2}, "Kit"),
        ({"end_at": 50}, "Kit"),
        ({"end_at": 50, "high_is_good": False}, "Lou"),
    ],
)
def test_the_rules_end_an_imported_tally(settings, winner):
    (reading,) = read(TALLY + "Total,Kit,60\nTotal,Lou,70\n", rules=pad(**settings))
    assert (result(reading), reading.replay.findings) == (({"Kit": 55, "Lou": 30}, [winner], "won"), [])
    assert [note.text for note in reading.replay.notes][:2] == [
        "Round 3, Kit; points: 60",
        "Round 3, Lou; points: 70",
    ]
    assert "the game was over, so later scores are kept as notes: from row 6." in " ".join(reading.notices)
