"""Workbooks of the three kinds, and one sheet however it was saved."""

import csv
import datetime as dt
import io
import re
import tomllib

import pytest

from logs.formats.exporting import game_name
from schema.problems import Refused
from tests.support.sheets import RELEASED, fates, read, result, said, written
from tests.support.workbooks import WRITERS, Formula, Tab

KINDS = tomllib.loads((RELEASED.parent / "score_sheets" / "kinds.toml").read_text(encoding="utf-8"))["case"]
SHEETS = {case["file"]: case for case in KINDS if case["file"].endswith(".csv") and "games" in case}
PAD = [["Round", "Kit", "Lou"], [1, 4, 0], [2, 9, 6], ["Total", 9, 6]]
KIT_WON = ({"Kit": 9, "Lou": 6}, ["Kit"], "won")


@pytest.fixture(params=WRITERS)
def save(request):
    return WRITERS[request.param]


def typed(cell):
    """As a spreadsheet takes what is typed."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", cell):
        return float(cell)
    return dt.date.fromisoformat(cell) if re.fullmatch(r"[0-9]{4}-[0-9-]{5}", cell) else cell or None


def savings(text):
    table = [*csv.reader(io.StringIO(text), delimiter=";" if ";" in text else ",")]
    tab = Tab("Sheet1", [[*map(typed, row)] for row in table])
    return {
        **{f"scores.{kind}": write(tab) for kind, write in WRITERS.items()},
        "scores.semicolons": written(table, delimiter=";").encode(),
        "scores.tsv": written(table, delimiter="\t", lineterminator="\n").encode(),
        "scores.txt": written(table, delimiter="\t").encode("utf-16"),
        "scores.crlf": written(table).encode("utf-8-sig"),
        "scores.commas": written([*([*row, "", ""] for row in table), [""] * 6]).encode(),
    }


def answers_of(case):
    flags = case.get("flags", [])
    given = {flag[2:]: flags[flags.index(flag) + 1] for flag in ("--rows", "--scores") if flag in flags}
    return given | {"lowest_wins": "--lowest-wins" in flags or None}


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet_reads_the_same_however_it_was_saved(name):
    def sessions(data, file_name):
        readings = read(data, file_name, **answers_of(SHEETS[name]))
        return [(reading.session.id, said(reading.session)) for reading in readings]

    expected = sessions(SHEETS[name]["text"], "scores.csv")
    assert len(expected) == len(SHEETS[name]["games"])
    for file_name, data in savings(SHEETS[name]["text"]).items():
        assert sessions(data, file_name) == expected, file_name


def test_a_sheet_is_stored_once_however_it_was_saved(database, file):
    case = SHEETS["a-row-for-each-seat.csv"]
    copies = [file(data, name) for name, data in savings(case["text"]).items()]
    stored = fates(database, file(case["text"]), *copies)
    assert stored == ["new"] * 2 + ["same"] * 2 * len(copies)


def test_a_merged_cell_fills_its_range_but_a_title_stays_one(save):
    rows = [
        ["Club night"],
        [],
        ["Game", "Team", "Player", "Score"],
        [1, "North", "Kit", 10],
        [None, None, "Mo", None],
        [None, "East", "Lou", 7],
    ]
    merged = [(0, 0, 1, 3), (3, 0, 5, 0), (3, 1, 4, 1), (3, 3, 4, 3)]
    (reading,) = read(save(Tab("Sheet1", rows, merged)))
    assert result(reading) == ({"Kit": 10, "Mo": 10, "Lou": 7}, ["Kit", "Mo"], "won")
    assert (reading.replay.teams, reading.draft.table.rows[0]) == (("North", "North", "East"), ["Club night"])


def test_a_hidden_tab_is_skipped_and_named(save):
    (reading,) = read(save(Tab("Friday", PAD), Tab("Old", PAD[:2], is_hidden=True)))
    assert result(reading) == KIT_WON
    assert "Skipped 'Old', which the workbook hides." in reading.notices


def test_a_formula_with_no_saved_value_is_named(save):
    (reading,) = read(save(Tab("Friday", [*PAD[:3], ["Total", Formula("B3"), Formula("C3")]])))
    assert "have no saved value, and are read as blank: B4, C4." in " ".join(reading.notices)


def test_a_summary_a_cover_and_an_empty_tab_are_no_sessions(save):
    summary = Tab("Summary", [["Player", "Wins", "Average"], ["Kit", 1, 9], ["Lou", 0, 6]])
    cover = Tab("About", [["Our games since March"], ["Ask Kit before you edit"]])
    (reading,) = read(save(cover, summary, Tab("Friday", PAD), Tab("Sheet4", [])), "club.xlsx")
    assert result(reading) == KIT_WON
    skipped = [notice for notice in reading.notices if notice.startswith("Skipped")]
    assert skipped == [
        f"Skipped club.xlsx, tab '{title}', which holds no session."
        for title in ("About", "Summary", "Sheet4")
    ]


def test_a_tab_for_each_game_may_be_called_after_its_day(save):
    readings = read(save(Tab("2026-03-01", PAD), Tab("Game 2", PAD)), "Harbour.xlsx")
    assert [(game_name(r.session, r.replay), r.session.details.date, result(r)) for r in readings] == [
        ("Harbour", dt.date(2026, 3, 1), KIT_WON),
        ("Harbour", None, KIT_WON),
    ]


def test_a_list_of_the_players_is_no_session(save):
    members = Tab("Members", [["Name", "Town"], ["Kit", "Ely"], ["Lou", "Rye"]])
    assert [result(reading) for reading in read(save(members, Tab("Friday", PAD)))] == [KIT_WON]


def test_a_tab_is_picked_by_its_title(save):
    (reading,) = read(save(Tab("Harbour", PAD[:2]), Tab("Mills", PAD)), game="Mills")
    assert (game_name(reading.session, reading.replay), result(reading)) == ("Mills", KIT_WON)


def diary(title, days):
    return Tab(title, [["Date", "Kit", "Lou"], *([dt.date(2026, 3, day), 9, day] for day in days)])


def test_tabs_with_many_games_name_them(save):
    data = save(diary("Harbour", [1, 2]), diary("Mills", [3]))
    assert [game_name(r.session, r.replay) for r in read(data)] == ["Harbour", "Harbour", "Mills"]
    assert [r.replay.final["Lou"] for r in read(data, game="mills")] == [3]


def test_a_workbook_that_gains_a_tab_adds_only_its_new_games(database, file):
    march, april = [diary("Harbour", [1, 2])], [diary("Harbour", [1, 2, 4]), diary("Mills", [3])]
    assert fates(database, file(WRITERS["xlsx"](*march))) == ["new"] * 2
    assert fates(database, file(WRITERS["xlsx"](*april))) == ["same"] * 2 + ["new"] * 2


def test_dates_and_durations(save):
    rows = [
        ["Date", "Duration", "Kit", "Lou"],
        [dt.date(2026, 3, 4), dt.timedelta(minutes=75), 9, 6.5],
        [dt.date(2026, 4, 3), dt.timedelta(minutes=40), 2, 3],
    ]
    readings = read(save(Tab("Sheet1", rows)))
    assert [(str(r.session.details.date), r.session.details.minutes, r.replay.final) for r in readings] == [
        ("2026-03-04", 75, {"Kit": 9, "Lou": 6.5}),
        ("2026-04-03", 40, {"Kit": 2, "Lou": 3}),
    ]


@pytest.mark.parametrize("kept", [0.1, 0.5])
def test_a_damaged_workbook_is_refused(save, kept):
    data = save(Tab("Friday", PAD))
    with pytest.raises(Refused, match=r"club\.xls: This is not a workbook that can be read.*Save it again"):
        read(data[: int(len(data) * kept)], "club.xls")
