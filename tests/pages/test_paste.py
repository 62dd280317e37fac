from engine.replay import replay_of
from logs.sessions.queries import list_sessions
from logs.sessions.store import load_session
from tests.support.pages import labelled, page, press, run, words
from tests.support.write_ups import track_by_round

TEXT = """players Ada, Bo
Crystals: A3, C5, D9, F4
Turn 1: Ada moves to A3. Bo goes to a $ tile. <b>The cat</b> took 2 beads.
Turn 2: Ada stays. Bo attacks Ada and wins by two."""


def pasted(text, **query):
    app = page("files", view="paste", **query)
    labelled(app.text_area, "Your notes or write-up").set_value(text)
    return press(app, "Read it")


def healths(database):
    newest = list_sessions(database)[0]
    return track_by_round(replay_of(load_session(database, newest["id"])), "health")


def test_a_write_up_is_shown_beside_its_draft_and_stored_once(database):
    assert "Choose the game" in words(pasted(TEXT))
    app = pasted(TEXT, under="crystals-1")
    assert 'class="unread"><td>&lt;b&gt;The cat&lt;/b&gt; took 2 beads.' in words(app)
    assert "Bo attacks Ada, and Ada loses 2 health" in words(app)
    assert len(list_sessions(database)) == 3
    assert "Stored." in words(press(app, "Store this session"))
    assert "stored already" in words(press(app, "Store this session"))
    assert healths(database) == [[10, 10], [8, 10]]


def test_the_players_are_ticked_where_the_text_has_no_line_for_them(database):
    app = pasted(TEXT.partition("\n")[2], under="crystals-1")
    ticks = labelled(app.multiselect, "Players, in turn order")
    assert (ticks.options, ticks.value) == (["Ada", "Bo"], [])
    assert labelled(app.button, "Store this session").disabled
    ticks.set_value(["Ada", "Bo"])
    press(run(app), "Store this session")
    assert healths(database) == [[10, 10], [8, 10]]


def test_the_draft_can_be_mended(database):
    app = pasted(f"rules crystals-1\n{TEXT}")
    draft = labelled(app.text_area, "The draft")
    good = draft.value.replace("\nend", "\nBo health 7\nend")
    draft.set_value(good.replace("Bo health 7", "Cy health 7"))
    assert "Cy" in run(app).error[0].value
    assert labelled(app.button, "Store this session").disabled
    labelled(app.text_area, "The draft").set_value(good)
    press(run(app), "Store this session")
    assert healths(database)[-1] == [8, 7]


def test_shorthand_may_be_pasted_too(database):
    app = pasted("rules crystals-1\nplayers Ada A1, Bo A12\nAda 4 A3\nBo stays\nBo health 9")
    press(app, "Store this session")
    assert healths(database) == [[10, 9]]


def test_an_evening_is_typed_in_and_its_question_reaches_the_games_page(database):
    app = pasted("Ada and Bo played.\n\nMay a player pass twice?")
    assert labelled(app.button, "Store this session").disabled
    labelled(app.selectbox, "Game").set_value("Crystals")
    press(run(app), "Store this session")
    newest = list_sessions(database)[0]
    assert (newest["game"], newest["rounds"]) == ("Crystals", None)
    assert "May a player pass twice?" in words(page("game", game="Crystals", view="questions")).replace(
        "\\", ""
    )
    assert "Notes on an evening" in words(page("dashboard", session=newest["id"]))


def test_two_sessions_may_give_the_same_draft(database):
    app = pasted(f"Session 1\n{TEXT}\n\nSession 1\n{TEXT}", under="crystals-1")
    assert [area.label for area in app.text_area].count("The draft") == 2
