"""On Files, a question holds the Store button back, and every role is a control."""

from logs.sessions.queries import list_sessions
from tests.support.pages import labelled, page, press, run, words


def dropped(name, text):
    app = page("files")
    app.file_uploader[0].upload(name, text.encode())
    return run(app)


def test_storing_waits_for_the_answer(database):
    app = dropped("cabin.csv", "Kit;Lou\n18;22\n40;11\n7;26\n")
    assert labelled(app.button, "Store this session").disabled
    assert "3 games, the first with Kit 18 and Lou 22." in words(app)
    press(press(app, "Whole games"), "Store these 3 sessions")
    assert len(list_sessions(database, search="cabin")) == 3


def test_a_sheet_with_no_header_is_read_by_its_roles(database):
    app = dropped("club.csv", "Wenzel,18,3\nIlse,14,5\n")
    labelled(app.number_input, "Row of the headings").set_value(0)
    labelled(run(app).selectbox, "Role of column 1").set_value("player")
    labelled(run(app).selectbox, "Role of column 2").set_value("ignore")
    assert "'column 3' is read as the score" in words(run(app))
    press(press(app, "Yes"), "Store this session")
    assert list_sessions(database, search="club")[0]["final"] == {"Wenzel": 3, "Ilse": 5}


def test_what_seems_to_be_a_list_can_be_read_all_the_same(database):
    app = dropped("duel.csv", "Name,Health\nWenzel,4\nIlse,0\n")
    assert "a list of cards" in words(app)
    labelled(app.toggle, "It holds games").set_value(True)
    press(press(run(app), "Read it with these roles"), "Store this session")
    assert list_sessions(database, search="duel")[0]["winner"] == "Wenzel"
