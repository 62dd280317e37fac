from engine.replay import replay_of
from logs.sessions.queries import list_sessions
from logs.sessions.store import load_session
from tests.support.pages import labelled, page, press, run, words
from tests.support.write_ups import cases_in, track_by_round

DOCUMENTED = cases_in("tuned")["write_up"][0]
TEXT = """Crystals: A3, C5, D9, F4
Turn 1: Ada moves to A3. Bo goes to a $ tile. <b>The cat</b> walked in.
Turn 2: Ada stays. Bo attacks Ada and wins by two."""


def pasted(text, **query):
    app = page("files", view="paste", **query)
    labelled(app.text_area, "Your write-up").set_value(text)
    return press(app, "Read it")


def healths(database):
    newest = list_sessions(database)[0]
    return track_by_round(replay_of(load_session(database, newest["id"])), "health")


def test_a_write_up_is_shown_beside_its_draft_and_stored_once(database):
    assert "Choose the rules" in words(pasted(TEXT))
    app = pasted(TEXT, under="crystals-1")
    assert 'class="unread"><td>&lt;b&gt;The cat&lt;/b&gt; walked in.' in words(app)
    assert "Bo attacks Ada, and Ada loses 2 health" in words(app)
    assert len(list_sessions(database)) == 3
    assert "Stored." in words(press(app, "Store this session"))
    assert "stored already" in words(press(app, "Store this session"))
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


def test_the_command_line_stores_the_draft_and_lists_its_doubts(cli, file):
    path = file(DOCUMENTED["text"], "evening.txt")
    assert "which rules" in cli("import", path).err
    outcome = cli("import", path, "--rules", "crystals-1", "--json")
    assert [(each["title"], each["rounds"]) for each in outcome.json] == [("Session 1", 8)]
    assert "'Player 5 is still healing (Total: 6).': Read with doubt." in outcome.err
    assert "stored already" in cli("import", path, "--rules", "crystals-1").err
    assert (
        "row 10, round 4: 6 against 2 takes Player 2 from 10 to 6"
        in cli("check", path, "--rules", "crystals-1").out
    )


def test_sentences_without_rounds_are_not_taken_for_a_sheet(database):
    app = pasted("Ada and Bo played.\n\nAda scored 3 points, and Bo won!")
    assert "Begin each round with its number" in words(app)
    assert not app.error


def test_two_sessions_may_give_the_same_draft(database):
    app = pasted(f"Session 1\n{TEXT}\n\nSession 1\n{TEXT}", under="crystals-1")
    assert [area.label for area in app.text_area].count("The draft") == 2
