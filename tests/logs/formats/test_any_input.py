"""Whatever a file holds, the result is a session or a message."""

import io
import json
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.bots.playing import play, usual_players
from engine.rulesets import bundled, changed, game_for
from logs.formats.incoming import read_data
from logs.formats.ruleset_files import read_ruleset
from logs.formats.sheets.play_sheet import known_columns
from logs.transfer.arrivals import accepted
from pages.export import EXPORTS
from schema import limits
from schema.problems import Refused
from schema.session import JSON_FORMAT, SessionFile
from tests.support.sheets import EXAMPLE, REAL, TABLE, read, workbook, written

ODD = [
    "",
    "0",
    "-1",
    "1e9",
    "99999999999999999999",
    "²",
    "٣",
    "nan",
    "inf",
    "?",
    "A3",
    "P1",
    "K",
    "rules",
    "seat",
    "switch",
    "3+5",
    '"',
    "1/2/3",
    "x" * 200,
]
WORDS = st.sampled_from(ODD) | st.text(max_size=8)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 30) | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=5,
)


def session_or_message(data):
    try:
        for reading in read_data(data, "any.csv", bundled()):
            prepared = accepted(reading)
            for suffix in (".csv", ".md", ".json"):
                assert EXPORTS[suffix].make(prepared.session, reading.replay)
    except Refused as refused:
        assert str(refused).startswith("any.csv")


@given(st.binary(max_size=300))
def test_any_bytes(data):
    session_or_message(data)
    with suppress(Refused):
        assert read_ruleset(data, "any.toml", bundled())[0].id


@given(
    st.lists(st.tuples(st.integers(0, len(TABLE) - 1), st.integers(0, len(TABLE[0]) - 1), WORDS), max_size=6)
)
def test_any_cells(edits):
    table = [row.copy() for row in TABLE]
    for row, column, text in edits:
        table[row][column] = text
    session_or_message(written(table).encode())


@given(
    st.lists(
        st.sampled_from([*known_columns(game_for(bundled()["crystals-1"])), "points"]) | WORDS, max_size=5
    ),
    st.lists(st.lists(WORDS, max_size=7), max_size=6),
)
def test_any_table(header, rows):
    session_or_message(written([["round", *header], *rows]).encode())


@given(
    st.sampled_from(
        [
            REAL.encode(),
            workbook(Friday=TABLE[:12]),
            SessionFile(session=read(EXAMPLE)[0].session).model_dump_json().encode(),
        ]
    ),
    st.data(),
)
def test_any_damage_to_a_good_file(good, data):
    at = data.draw(st.integers(0, len(good) - 1))
    session_or_message(
        good[:at] + data.draw(st.binary(max_size=3)) + good[at + data.draw(st.integers(0, 3)) :]
    )


@given(st.sampled_from(list(bundled().values())), st.data())
def test_any_settings_are_refused_or_can_be_played(base, data):
    settings = data.draw(
        st.dictionaries(
            st.sampled_from(list(type(base).model_fields)), st.integers(0, 12) | VALUES, max_size=3
        )
    )
    try:
        game = game_for(changed(base, settings))
    except Refused as refused:
        assert str(refused)
    else:
        assert game.picture.rulebook()
        assert not game.bots or play(game, usual_players(game), 0).figures["rounds"]


def bomb():
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * (limits.MAX_FILE_BYTES + 1))
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b" " * (limits.MAX_FILE_BYTES + 1), "larger than 20 MB"),
        (bomb, "Unpacked"),
        (lambda: EXAMPLE + ",,note\n" * (limits.MAX_ROWS + 100), "100,000 rows at most"),
        (lambda: EXAMPLE + "," * 300 + "x", "more than 200 columns"),
        (lambda: EXAMPLE + "10001,Bo,stay", "10,000 rounds at most"),
        (lambda: EXAMPLE + ",Bo,stay\n" * 10_000, "10,000 rounds at most"),
        (lambda: EXAMPLE + ",Bo,buy\n" * 201, "200 cards at most"),
        (lambda: EXAMPLE.replace("Bo", "B" * 81), "longer than 80"),
        (
            lambda: "round,player,points\n" + "".join(f"1,P{seat},1\n" for seat in range(101)),
            "100 players at most",
        ),
        (lambda: json.dumps({"playtrace_format": JSON_FORMAT + 1}), "newer Playtrace"),
        (lambda: '{"a":' + "[" * 100_000, "not valid JSON"),
    ],
    ids=range(11),
)
def test_past_a_limit_the_refusal_is_clear(make, reason):
    with pytest.raises(Refused, match=reason):
        read(make())
