"""What format 4 kept beside the sessions. That release made the files, which are never made again."""

import gzip
import io
import json

import pytest
from PIL import Image

from logs.design import feedback, questions
from logs.design.feedback_links import session_opened_by
from logs.design.games import games_in
from logs.design.photos import photo_of
from logs.sessions.store import load_session
from logs.transfer.backup import restore
from tests.support.sheets import RELEASED

KEYS = json.loads((RELEASED / "feedback-keys.json").read_text())


@pytest.fixture
def unpacked(file):
    return lambda name: file(gzip.decompress((RELEASED / name).read_bytes()), name.replace("/", "-"))


@pytest.mark.parametrize("is_restored", [False, True])
def test_photos_feedback_questions_and_names_come_through(database, unpacked, is_restored):
    if is_restored:
        restore(database, unpacked("4.duckdb.gz"))
    else:
        unpacked("4.duckdb.gz").rename(database.path)
    game = games_in(database).called("Harbour")
    assert (game.name, [*game.versions]) == ("Port", ["harbour-1", "harbour-2", "dock-1"])
    assert Image.open(io.BytesIO(photo_of(database, "toll"))).size == (40, 30)
    assert [each.text for each in feedback.questions_of(database, game)] == [
        "Fun",
        "Comment",
        "Were the rules clear?",
    ]
    assert [each.versions[0].mean for each in feedback.feedback_of(database, game)] == [4, 2]
    assert [(each.text, each.outcome) for each in questions.questions_of(database, game)] == [
        ("Who starts?", "Open"),
        ("A toll", "Closed by harbour-2: Tried."),
    ]
    details = load_session(database, "friday").details
    assert (details.goal, details.minutes) == ("Is it too long?", 45)
    assert session_opened_by(database, "friday", KEYS["4"]) == "friday"


def test_an_upgrade_has_every_summary_made_again(database, unpacked):
    unpacked("4.duckdb.gz").rename(database.path)
    with database.reading() as connection:
        assert connection.execute("SELECT DISTINCT fresh FROM summaries").fetchall() == [(False,)]
