"""Recording through the plain form controls."""

import pytest

from logs.live import LiveSession
from logs.sessions.queries import list_sessions
from pages.parts.record import saving
from schema.row import Row
from schema.session import Entry
from tests.support.pages import labelled, page, press, run, words
from tests.support.tabletop import TABLE, rows_of, seated, track


@pytest.fixture
def live(database, monkeypatch):
    monkeypatch.setattr(saving, "DOUBLE_TAP_SECONDS", 0)
    return LiveSession(database, seated(database))


def save(app, what=None, **answers):
    if what:
        labelled(app.radio, "What happened").set_value(what)
        run(app)
    for box, answer in zip(app.selectbox, answers.values(), strict=False):
        box.set_value(answer)
    return press(app, "Save")


def test_starting_a_session(database):
    app = page("record", rules="crystals-2")
    labelled(app.text_input, "Player 1").set_value("Ada")
    labelled(app.text_input, "Player 2").set_value("ada")
    assert "has a seat already" in press(app, "Start").error[0].value
    labelled(app.text_input, "Player 2").set_value("Bo")
    press(app, "Start")
    assert [list_sessions(database)[0][key] for key in ("rules", "players")] == [
        "crystals-2",
        ["Ada", "Bo", "P3", "P4"],
    ]


def test_a_turn_with_a_fight_and_an_undo(live):
    app = page("record", session=live.id, view="forms")
    save(app, roll="5", to="F1")
    save(app, roll="6", target_roll="1")
    save(app, to="E2")
    assert (track(live.current().replay, "health"), app.subheader[0].value) == ([10, 5], "Round 1: Bo")
    press(app, "Undo: Bo retreats to E2")
    assert app.subheader[0].value == "Round 1: Ada"


def test_a_refused_entry_says_why_and_keeps_what_was_typed(live):
    app = page("record", session=live.id, view="forms")
    assert '"Roll" needs an answer' in save(app).error[0].value
    assert "Ada rolled 1, but A4 is 3 steps from A1" in save(app, roll="1", to="A4").warning[0].value
    assert ([box.value for box in app.selectbox], live.current().seq) == (["1", "A4"], 6)
    app.checkbox[0].check()
    assert len(save(app) and live.current().replay.findings) == 1


def test_a_double_tap_saves_once(live, monkeypatch):
    monkeypatch.setattr(saving, "DOUBLE_TAP_SECONDS", 60)
    save(save(page("record", session=live.id, view="forms"), "Stay"), "Stay")
    assert live.current().seq == 7


def test_an_amendment_survives_play_on_another_device_and_says_what_it_broke(live):
    live.submit([Entry(row=row) for row in rows_of("1 Ada move to=B3; 3 Ada buy")], None)
    app = page("record", session=live.id, view="fix")
    labelled(app.selectbox, "Entry").set_value(7)
    labelled(run(app).text_input, "To tile").set_value("B2")
    live.submit([Entry(row=rows_of("3 Bo stay")[0])], None)
    assert (
        "Check what follows: Round 3: A card costs 3 beads" in press(app, "Save the change").warning[0].value
    )


@pytest.mark.parametrize(("why", "findings"), [("observe", 1), ("adjust", 0)])
def test_setting_a_track(live, why, findings):
    app = page("record", session=live.id, view="fix")
    app.number_input(key=f"{live.id}-set-to-track-0").set_value(7)
    labelled(app.radio, "Why").set_value(why)
    labelled(app.text_input, "Note").set_value("Traps hurt.")
    press(app, "Set the track")
    assert (track(live.current().replay, "health"), len(live.current().replay.findings)) == (
        [7, 10],
        findings,
    )


def test_ending_with_ratings_and_reopening(live):
    app = page("record", session=live.id, view="finish")
    labelled(app.segmented_control, "Bo: the late game").set_value(2)
    press(app, "End the session")
    assert (live.current().replay.status, live.current().replay.ratings) == ("unfinished", {1: (None, 2, "")})
    press(app, "Reopen the session")
    assert live.current().replay.status == "in progress"


def test_ratings_from_two_devices_do_not_erase_each_other(live):
    first, second = (page("record", session=live.id, view="finish") for _ in range(2))
    labelled(first.segmented_control, "Ada: fun").set_value(5)
    press(first, "End the session")
    labelled(run(second).segmented_control, "Bo: fun").set_value(3)
    press(second, "Save the ratings")
    assert live.current().replay.ratings == {0: (5, None, ""), 1: (3, None, "")}


def test_a_score_pad_proposes_its_leader_and_flags_another_winner(database):
    live = LiveSession(database, seated(database, "score-pad", "Ada seat; Bo seat"))
    scores = [
        Row(round=1, player=name, action="score", tracks={"points": n}) for name, n in (("Ada", 7), ("Bo", 3))
    ]
    live.submit([Entry(row=row) for row in scores], None)
    app = page("record", session=live.id, view="finish")
    assert labelled(app.selectbox, "Result").value == "Ada won"
    labelled(app.selectbox, "Result").set_value("Bo won")
    assert "named Bo as the winner, but Ada is ahead" in press(app, "End the session").warning[0].value


def test_a_reopened_result_keeps_its_scores_and_one_undo_takes_back_a_correction(database, monkeypatch):
    monkeypatch.setattr(saving, "DOUBLE_TAP_SECONDS", 0)
    finals = [Row(player=name, action="final", tracks={"points": 9}) for name in ("Kit", "Lou")]
    live = LiveSession(database, seated(database, "score-pad", "Kit seat; Lou seat"))
    live.submit([Entry(row=row) for row in [*finals, *rows_of("Kit end; Lou end")]], None)
    app = run(press(page("record", session=live.id, view="finish"), "Reopen the session"))
    assert [labelled(app.number_input, name).value for name in ("Kit", "Lou")] == [9, 9]
    labelled(app.number_input, "Lou").set_value(12)
    assert not press(app, "End the session").error
    replay = live.current(force=True).replay
    assert (replay.final, replay.winners) == ({"Kit": 9, "Lou": 12}, ["Lou"])
    replay = live.submit([Entry(kind="undo")], None).replay
    assert (replay.final, replay.status) == ({"Kit": 9, "Lou": 9}, "in progress")


def test_the_forms_take_a_score_out_of_order(database):
    live = LiveSession(database, seated(database, "score-pad", "Kit seat; Lou seat"))
    app = page("record", session=live.id, view="forms")
    labelled(app.selectbox, "Whose score").set_value(1)
    press(run(app), "Save")
    assert [(row.round, row.player) for row in live.current(force=True).replay.rows[2:]] == [(1, "Lou")]
    assert labelled(app.selectbox, "Whose score").value == 0


@pytest.mark.parametrize("view", ["forms", "fix"])
def test_no_form_shows_a_hidden_card_unasked(database, view):
    session = seated(database, script=f"{TABLE}; Ada adjust energy=9; 1 Ada buy card=Q")
    app = page("record", session=session, view=view)
    inputs = [*(box.value for box in app.text_input), *(o for box in app.selectbox for o in box.options)]
    shown = " ".join([words(app), *inputs, *(button.label for button in app.button)])
    assert ("buys a card" in shown, "Queen" in shown, ": Q" in shown, "Q" in inputs) == (
        True,
        False,
        False,
        False,
    )
