"""Somebody picks the wrong name on the feedback form."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from engine.rulesets import bundled
from logs.design.feedback import USUAL, Question, feedback_of
from logs.design.feedback_form import store_answers, yet_to_answer
from logs.design.second_sets import answers_in, sessions_to_settle, sets_to_settle, settle_sets
from logs.formats.incoming import read_data
from logs.live.snapshot import extended
from pages.export import EXPORTS
from pages.server.feedback import form_address, respond
from pages.web.feedback_page import field_of
from schema.problems import Refused
from tests.support.pages import labelled, page, press, words
from tests.support.tables import evening, game_of

FUN, _, COMMENT = USUAL
CLEAR = Question("scale", "Clear?")


@pytest.fixture
def live(database):
    live = evening(database, "Ada,Bo,Cy")
    assert store_answers(live, "Ada", {FUN: "5", CLEAR: "4"}, "Ada's phone")
    assert not store_answers(live, "Ada", {FUN: "1", COMMENT: "Too long.", CLEAR: "2"}, "Bo's phone")
    return live


def counted(database):
    feedback_of(database, game_of(database))
    with database.reading() as connection:
        return connection.execute("SELECT player, answer FROM feedback ORDER BY ALL").fetchall()


def waiting(snapshot):
    return {
        player: [[*answers_in(each.rows).values()] for each in sets]
        for player, sets in sets_to_settle(snapshot).items()
    }


def settle(live, *owners):
    sets = sets_to_settle(live.current())["Ada"]
    settle_sets(live, "Ada", sets, {each.name: owner for each, owner in zip(sets, owners, strict=True)})


def test_each_device_changes_only_its_own_and_only_the_first_counts(database, live):
    store_answers(live, "Ada", {FUN: "2"}, "Bo's phone")
    store_answers(live, "Ada", {CLEAR: "3"}, "Ada's phone")
    assert waiting(live.current()) == {"Ada": [["5", "3"], ["2", "Too long.", "2"]]}
    assert counted(database) == [("Ada", "3"), ("Ada", "5")]
    assert sessions_to_settle(database, game_of(database)) == [live.id]


def test_a_form_does_not_replace_what_the_recorder_typed(database):
    live = evening(database, "Ada,Bo", fun=(4,))
    assert not store_answers(live, "Ada", {COMMENT: "Good.", CLEAR: "1"}, "phone")
    assert counted(database) == [("Ada", "4")]
    settle(live, "Ada", "Ada")
    assert counted(database) == [("Ada", "1"), ("Ada", "4"), ("Ada", "Good.")]


@pytest.mark.parametrize(
    ("owners", "answers"),
    [
        (("Ada", None), [("Ada", "4"), ("Ada", "5")]),
        ((None, "Ada"), [("Ada", "1"), ("Ada", "2"), ("Ada", "Too long.")]),
        (("Bo", "Ada"), [("Ada", "1"), ("Ada", "2"), ("Ada", "Too long."), ("Bo", "4"), ("Bo", "5")]),
    ],
)
def test_the_designer_says_whose_each_set_is(database, live, owners, answers):
    settle(live, *owners)
    assert (counted(database), sessions_to_settle(database, game_of(database))) == (answers, [])


def test_no_third_players_answers_are_replaced_and_a_set_stays_its_devices(live):
    store_answers(live, "Cy", {FUN: "3"}, "Cy's phone")
    with pytest.raises(Refused, match="Cy has answers already"):
        settle(live, "Ada", "Cy")
    settle(live, "Ada", "Bo")
    assert store_answers(live, "Bo", {FUN: "2"}, "Bo's phone")
    assert live.current().replay.ratings[1] == (2, None, "Too long.")


@pytest.mark.parametrize("ending", ["json", "csv", "xlsx", "txt", "md"])
def test_an_export_keeps_the_sets_apart(live, ending):
    session, _, replay = live.current()
    (reading,) = read_data(EXPORTS[f".{ending}"].make(session, replay), f"a.{ending}", bundled(), None)
    back = extended(None, reading.session, reading.session.entries)
    assert (waiting(back), back.replay.ratings) == (waiting(live.current()), replay.ratings)


@pytest.mark.parametrize(("passed", "device"), [({"passed": "recorder"}, "laptop"), ({}, None)])
def test_a_device_that_goes_round_or_has_no_name_replaces_nothing(database, passed, device):
    live = evening(database, "Ada,Bo")
    query = dict(parse_qsl(urlsplit(form_address(live)).query)) | passed
    for mark in "551":
        answer = respond(query, {"player": "Ada", field_of(FUN): mark}, device)
    assert waiting(live.current()) == {"Ada": [["5"], ["1"]]}
    thanks = respond(dict(parse_qsl(urlsplit(answer.headers["location"]).query)), None, device)
    assert b"Both are kept" in thanks.body


def test_settling_on_the_games_page(live):
    app = page("game", view="feedback")
    assert "only set 1 counts" in words(app)
    assert "Say of each set whose it is" in words(press(app, "Settle it"))
    for label, owner in (("Set 1 is", "Ada"), ("Set 2 is", "Bo")):
        labelled(app.selectbox, label).set_value(owner)
    assert "only set 1 counts" not in words(press(app, "Settle it"))
    assert yet_to_answer(live.current().replay) == ["Cy"]
