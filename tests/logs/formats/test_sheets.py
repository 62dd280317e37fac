"""A sheet as people save or type it gives the same result as a clean one."""

import codecs
import csv
import io

import pytest

from schema.problems import Refused
from tests.support.sheets import EXAMPLE, TABLE, read, workbook, written
from tests.support.tabletop import SESSION_1


def in_columns(change, *names):
    return [
        TABLE[0],
        *(
            [
                change(cell) if name in names and cell else cell
                for name, cell in zip(TABLE[0], row, strict=True)
            ]
            for row in TABLE[1:]
        ),
    ]


def in_turns(change):
    """Changes every row but the seats, where a spelling would rename the player."""
    changed = in_columns(change, "player", "target", "loser")
    return [old if "seat" in old else new for old, new in zip(TABLE, changed, strict=True)]


def result(data):
    (reading,) = read(data)
    return (
        reading.replay.round_tracks(),
        [(f.round, f.message) for f in reading.replay.findings],
        [step.text for step in reading.replay.steps],
    )


VARIANTS = {
    "utf-8 with a mark": SESSION_1.encode("utf-8-sig"),
    "utf-16": written(TABLE, delimiter="\t").encode("utf-16"),
    "utf-16, big-endian": codecs.BOM_UTF16_BE + SESSION_1.encode("utf-16-be"),
    "old Mac line ends": SESSION_1.replace("\n", "\r"),
    "semicolons": written(TABLE, delimiter=";"),
    "tabs": written(TABLE, delimiter="\t"),
    "a sep line": "sep=;\r\n" + written(TABLE, delimiter=";"),
    "everything quoted": written(TABLE, quoting=csv.QUOTE_ALL),
    "a title": "Friday's playtest, round by round\n\n" + SESSION_1,
    "empty rows": written([row for line in TABLE for row in (line, [], [""] * 5)]),
    "an empty first column": written([["", *row] for row in TABLE]),
    "a repeated header": written([*TABLE[:20], TABLE[0], *TABLE[20:]]),
    "columns reversed": written([row[::-1] for row in TABLE]),
    "extra columns": written([[*row, "x" if index else "weather"] for index, row in enumerate(TABLE)]),
    "headers as typed": written([[f" {name.replace('_', ' ').title()} " for name in TABLE[0]], *TABLE[1:]]),
    "case and spaces": written(in_columns(lambda cell: f" {cell.swapcase()}\u00a0", "action", "to", "value")),
    "names in lower case": written(in_turns(str.lower)),
    "Player 2 for P2": written(in_turns(lambda name: name.replace("P", "Player "))),
    "4.0 for 4": written(in_columns(lambda cell: f"{cell}.0", "round", "roll", "damage", "health", "card")),
    "4,0 for 4": written(in_columns(lambda cell: f"{cell},0", "round", "roll", "damage"), delimiter=";"),
    "Round 3": written(in_columns(lambda cell: f"Round {cell}", "round")),
    "dashes for blanks": written(
        [TABLE[0], *([cell or "-" for cell in row[:-2]] + row[-2:] for row in TABLE[1:])]
    ),
    "each round once": written(
        [[row[0] * (row[0] != above[0]), *row[1:]] for above, row in zip([[""], *TABLE], TABLE, strict=False)]
    ),
    "line breaks in notes": written(in_columns(lambda note: note.replace(" ", "\n", 1), "note")),
    "unquoted commas in notes": SESSION_1.replace('"', ""),
    "a workbook": workbook(Friday=TABLE),
    "a workbook with a cover": workbook(Cover=[["Our playtests"]], Friday=TABLE, Empty=[]),
}


@pytest.mark.parametrize("data", VARIANTS.values(), ids=VARIANTS)
def test_a_sheet_as_people_save_it(data):
    assert result(data) == result(SESSION_1)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Zoë", "cp1252"), ("François", "cp1252")],
)
def test_windows_code_pages(name, encoding):
    (reading,) = read(EXAMPLE.replace("Ada", name).encode(encoding))
    assert reading.replay.players == [name, "Bo"]
    assert "not UTF-8" in reading.notices[0]


def test_cards_by_their_names():
    sheet = "player,action,card,value,energy\n,rules,,crystals-1\nA,seat\nB,seat\n"
    sheet += "A,adjust,,,6\nA,buy,ace\nA,buy,KING\n"
    assert read(sheet)[0].replay.state.hands[0] == ["A", "K"]


def test_a_findings_row_counts_from_the_files_first_line(cli, file):
    told = cli("replay", file(EXAMPLE), "--json").json
    assert [(f["row"], f["round"], f["player"]) for f in told["findings"]] == [(12, 3, "Ada")]
    assert told["rounds"][0] == {
        "round": 1,
        "players": {
            "Ada": {"health": 10, "energy": 0, "crystals": 0},
            "Bo": {"health": 10, "energy": 1, "crystals": 0},
        },
    }
    assert cli("replay", file(f"A title\n\n{EXAMPLE}"), "--json").json["findings"][0]["row"] == 14


def test_a_workbook_has_a_session_on_each_tab(cli, file):
    book = file(
        workbook(Friday=list(csv.reader(io.StringIO(EXAMPLE))), Monday=[["round", "points"], ["1", "3"]]),
        "both.xlsx",
    )
    assert [session["title"] for session in cli("import", book, "--json").json] == ["Friday", "Monday"]


def test_all_refusals_are_reported_together_and_nothing_is_stored(cli, file):
    sheet = EXAMPLE.replace("move,4,A3", "move,9,Z3").replace("2,Bo", "two,Bob").replace(",1,6,", ",1,lots,")
    outcome = cli("import", file(sheet))
    assert outcome.status == 2
    for place in (
        "row 9, cell 'roll'",
        "row 9, cell 'to'",
        "row 11, cell 'round'",
        "row 11, cell 'player'",
        "row 12, cell 'health'",
    ):
        assert f"sheet.csv, {place}" in outcome.err
    assert len(cli("sessions", "--json").json) == 3


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (EXAMPLE.replace("damage", "Roll"), "2 columns called"),
        (
            EXAMPLE.replace("Ada", "P1").replace("Bo", "Player 1").replace("1,P1,move", "1,1,move"),
            "could be P1 or Player 1",
        ),
        (EXAMPLE.replace("1,Bo,move,,$", '1,Bo,move,,"$'), "row 10: A quotation mark opens here"),
        (EXAMPLE.replace(",,rules,,,,,,,,crystals-1\n", ""), "which rules were played"),
        (EXAMPLE.replace("crystals-1", "cristals-1"), "Did you mean 'crystals-1'"),
        ("", "No header row"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(1, 200)), "not a text file"),
        (b"PK\x03\x04 cut off", "not a workbook that can be read"),
    ],
    ids=range(8),
)
def test_where_it_is_ambiguous_the_message_names_the_cause(sheet, cause):
    with pytest.raises(Refused, match=cause):
        read(sheet)


def test_a_misspelt_column_is_pointed_out():
    assert "Did you mean 'health'" in read(EXAMPLE.replace("health", "helth"))[0].notices[0]


def test_importing_twice_stores_once_however_it_was_saved(cli, file):
    first = cli("import", file(EXAMPLE), "--json").json
    again = cli("import", file(EXAMPLE.replace(",", ";").replace("move", "Move"), "copy.csv"), "--json")
    assert again.json == [first[0] | {"change": "same"}]
    assert "stored already" in again.err
    assert len(cli("sessions", "--json").json) == 4


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("2026-03-04", "2026-03-04"),
        ("4.3.2026", "2026-03-04"),
        ("31/03/2026", "2026-03-31"),
        ("3/4/2026", None),
    ],
)
def test_a_date_that_could_be_read_two_ways_is_not_guessed(text, date):
    (reading,) = read(f"date,round,points\n{text},1,3\n")
    assert (reading.session.details.date and str(reading.session.details.date)) == date
    assert bool(reading.replay.notes) == (date is None)
