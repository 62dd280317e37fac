"""Files says what an import would change, and takes one back."""

from logs.sessions.queries import list_sessions
from pages.parts.files.uploads import Upload
from tests.support.pages import labelled, page, press, run, words

DIARY = "Date,Kit,Lou\n2026-03-14,52,31\n2026-03-20,18,27\n"


def previewing(text):
    app = page("files")
    app.session_state["held-import"] = [Upload("Harbour.csv", text.encode())]
    return run(app)


def kits(database):
    return sorted(s["final"]["Kit"] for s in list_sessions(database, archived=False) if "Kit" in s["final"])


def test_a_correction_is_shown_stored_and_taken_back(database, cli, file):
    cli("import", file(DIARY, "Harbour.csv"))
    app = previewing(DIARY.replace("52", "25") + "2026-03-21,9,3\n")
    assert "**Of 3 sessions, 1 is new, 1 is updated and 1 is the same.**" in [e.label for e in app.expander]
    assert "Was Kit 52, Lou 31" in words(app)
    press(app, "Store these 3 sessions")
    assert kits(database) == [9, 18, 25]
    app = page("files", view="imports")
    app.button[0].click()
    run(app)
    assert "1 session archived and 1 update undone" in words(press(app, "Take it back"))
    assert kits(database) == [18, 52]


def test_store_waits_for_the_question_about_a_lone_game(database, cli, file):
    cli("import", file(DIARY, "Harbour.csv"))
    app = previewing("Date,Kit,Lou\n2026-03-14,25,31\n")
    assert labelled(app.button, "Store this session").disabled
    press(press(app, "A correction"), "Store this session")
    assert kits(database) == [18, 25]
