import base64
import datetime as dt
import io
import json

import pytest
from PIL import Image

from logs.design.games import games_in
from logs.design.new_game import first_version
from logs.design.photos import photo_of, photos_in
from logs.design.questions import (
    Fate,
    answers_holding,
    make_the_next_goal,
    next_goal,
    questions_of,
    settle,
    write_down,
)
from logs.live import live_session
from logs.sessions.queries import list_sessions
from logs.sessions.search import Narrowing, where_found
from logs.sessions.store import load_session
from logs.transfer.backup import back_up, restore
from logs.transfer.opening import open_database
from pages.server.api import exchange
from schema.problems import Refused
from schema.row import Row
from schema.session import Entry
from tests.support.evenings import evening

NOTES = [("question", "May I trade twice?"), ("idea", "A tax on kelp"), ("", "Zoë laughed")]


@pytest.fixture
def kelp(database):
    rules = first_version(database, "Kelp", ["points"])
    session = evening(database, rules, 3, notes=NOTES, title="Monday", date=dt.date(2026, 3, 2))
    evening(database, first_version(database, "Other", ["points"]), 2, notes=[("question", "Whose is this?")])
    return rules, session, games_in(database).called("Kelp")


def test_a_question_keeps_its_fate_and_its_moment_when_a_row_is_inserted(database, kelp):
    _, session, game = kelp
    question, idea = questions_of(database, game)
    assert [(each.kind, each.text, each.moment.step) for each in (question, idea)] == [
        (*NOTES[0], 4),
        (*NOTES[1], 5),
    ]
    with pytest.raises(Refused, match="Write the answer"):
        settle(database, [question.id], Fate("answered", " "))
    settle(database, [question.id], Fate("answered", "Once only."))
    live_session(database, session).submit(
        [Entry(kind="insert", target=3, row=Row(action="note", note="Late"))], None
    )
    moved = questions_of(database, game)[0]
    assert (moved.outcome, moved.moment.step) == ("Answered: Once only.", 5)


def test_the_next_goal_lasts_while_it_is_open(database, kelp):
    game = kelp[2]
    write_down(database, game, "question", "Is it too long?")
    make_the_next_goal(database, game, written := questions_of(database, game)[0])
    assert next_goal(database, game).text == "Is it too long?"
    settle(database, [written.id], Fate("closed", version="kelp-1"))
    assert next_goal(database, game) is None


def photo_with_a_place():
    image, exif = Image.new("RGB", (4000, 3000), "green"), Image.Exif()
    exif[0x0112] = 6  # on its side
    exif.get_ifd(0x8825).update({1: "N", 2: (51.0, 30.0, 0.0)})
    image.save(file := io.BytesIO(), "JPEG", exif=exif, comment=b"at home")
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"


def send(session, id_, photo):
    parcel = {"entry": {"id": id_, "row": {"action": "note", "note": "The table"}}, "photo": photo}
    return exchange(
        live_session(open_database(), session), "replay", "", json.dumps({"parcels": [parcel]}).encode()
    )


def test_a_photo_is_shrunk_stripped_of_its_place_and_kept_by_a_backup(database, kelp, tmp_path):
    session = kelp[1]
    assert "can't be read" in send(session, "bad", "data:,AAAA")["message"]
    for _ in range(2):
        steps = send(session, "good", photo_with_a_place())["view"]["steps"]
    assert [step["photo"] for step in steps if step["photo"]] == ["/api/photos/good"]
    back_up(database, tmp_path / "backup")
    restore(other := open_database(tmp_path / "other.duckdb"), tmp_path / "backup")
    kept = Image.open(io.BytesIO(jpeg := photo_of(other, "good")))
    assert (kept.size, dict(kept.getexif()), b"at home" in jpeg) == ((960, 1280), {}, False)
    embedded = photos_in(other, load_session(other, session), embedded=True)["good"]
    assert base64.b64decode(embedded.partition(",")[2]) == jpeg


def test_search_and_filters(database, kelp):
    rules, monday, game = kelp
    friday = evening(database, rules, 2, players=("Bo", "Cy"), title="Friday", date=dt.date(2026, 3, 6))

    def found(search="", **narrowing):
        listed = list_sessions(database, game=game.keys, search=search, narrowing=Narrowing(**narrowing))
        return [session["title"] for session in listed]

    assert [found(words) for words in ("TRADE", "zoe monday", "cy", "trade friday", "whose", "%")] == [
        ["Monday"],
        ["Monday"],
        ["Friday"],
        [],
        [],
        [],
    ]
    assert found(player=["Bo"]) == found(version=rules.version_key(), result="won") == ["Friday", "Monday"]
    assert found(player=["Bo"], result="won") == found(since=dt.date(2026, 3, 3)) == ["Friday"]
    assert found(player=["Bo"], result="lost") == found(until=dt.date(2026, 3, 3)) == ["Monday"]
    assert found(result="unfinished") == found(version="other") == []
    assert {id_: hit["step"] for id_, hit in where_found(database, [monday, friday], "tax").items()} == {
        monday: 5
    }
    assert [session["id"] for session in list_sessions(database, search="assumption")] == ["session-1"]
    settle(database, [questions_of(database, game)[0].id], Fate("answered", "Once a round."))
    assert found("once", also=[*answers_holding(database, ["once"])]) == ["Monday"]
