import re
from urllib.parse import parse_qsl

import pytest

from app import PAGES
from engine.bots.playing import play
from engine.games import GAMES
from engine.rulesets import bundled, changed
from logs.lab.jobs import BENCH
from logs.live import start_session
from logs.sessions.catalog import StoredCatalog, save_ruleset
from logs.sessions.queries import list_sessions
from schema.session import Details
from tests.rules.tiny_game import Climb
from tests.support.pages import labelled, page, press, run, words
from tests.support.tabletop import bots_rows, seated

VIEWS = {
    "record": ("board", "forms", "fix", "finish"),
    "lab": ("cure", "change", "examine", "what-if"),
    "rules": ("book", "new", "differences", "file"),
    "files": ("import", "templates", "tables", "backup"),
}
RAW_KEYS = {key for rules in bundled().values() for key in rules.settings() if "_" in key}


def visit_every_page(session, rules):
    for name in map(str.lower, PAGES):
        for view in VIEWS.get(name, [""]):
            app = page(name, session=session, rules=rules, view=view)
            assert not app.error, (name, view)
            assert words(app).strip()
            assert not RAW_KEYS & set(re.findall(r"\w+", words(app).replace("\\", "")))


@pytest.mark.parametrize("rules", ["crystals-1", "swords-and-agiels-1", "market-day", "high-water"])
def test_every_page_serves_every_game(database, rules):
    visit_every_page(start_session(database, bundled()[rules], bots_rows(rules)[:40], Details()), rules)


def test_every_page_serves_a_session_with_no_turns(database):
    visit_every_page(seated(database, "score-pad", "Ada seat"), "score-pad")


def test_a_game_added_in_python_needs_no_change_to_any_page(database, monkeypatch):
    monkeypatch.setitem(GAMES, "climb", Climb)
    save_ruleset(database, rules := Climb.model(id="climb-1", game="climb"))
    play(Climb(rules), 3, 0, rows := [])
    visit_every_page(start_session(database, rules, rows[:-1], Details()), rules.id)


def test_the_first_screen_lists_the_documented_sessions_and_archives_one(database):
    app = page("sessions")
    assert re.search(
        r"Session 1.*2 findings.*crystals-1 · no date · P1, P2, P3, P4 · 8 rounds · unfinished", words(app)
    )
    app.button(key="archive-session-1").click()
    assert run(app).button(key="undo-session-1")
    assert "Session 1" not in words(page("sessions"))
    assert "Session 1" in words(page("sessions", archived="yes"))


@pytest.mark.parametrize("name", ["record", "replay", "dashboard"])
def test_an_unknown_id_says_so(name):
    assert page(name, session="nope").error[0].value == "There is no session 'nope'."


def test_a_documented_session_says_that_its_late_game_was_not_recorded_and_offers_bots():
    app = page("dashboard", session="session-1")
    assert "Its late game was not recorded" in words(app)
    assert labelled(app.button, "Let bots play on")
    assert len(app.get("plotly_chart")) == 4
    app.session_state["more-charts"] = True
    assert len(run(app).get("plotly_chart")) == 9


def test_one_click_fills_the_comparison_with_simulated_games():
    app = press(page("compare", rules="chutes-and-ladders"), "Let bots play 1,000 games of each version")
    BENCH.job.thread.join()
    assert "simulated, 4 players" in words(run(app))


def test_the_lab_compares_a_change_and_saves_it(database):
    app = page("lab", view="change", rules="swords-and-agiels-1")
    labelled(app.number_input, "Throw needed to start").set_value(0)
    labelled(app.number_input, "Games of each").set_value(200)
    press(app, "Run")
    BENCH.job.thread.join()
    assert "a clear difference" in words(run(app))
    press(app, "Save as a new version")
    assert StoredCatalog(database)["swords-and-agiels-2"].throw_to_start == 0
    press(app, "Watch this game")
    assert list_sessions(database)[0]["simulated"]


def test_the_rulebook_marks_what_is_assumed_and_lists_the_questions_asked_in_play(database):
    seated(database, script="Ada seat; note value=question note='May I pass?'")
    text = words(page("rules", rules="crystals-1"))
    assert all(part in text for part in ("badge[assumed]", "left the Jack blank", "column 1", "May I pass?"))


def test_a_new_version_that_cannot_be_played_is_refused_with_the_reason(database):
    app = page("rules", rules="swords-and-agiels-1", view="new")
    labelled(app.text_area, "Jumps").set_value("4 to 14, 14 to 4")
    assert "make a loop" in run(app).error[0].value
    labelled(app.text_area, "Jumps").set_value("4 to 14")
    labelled(app.text_area, "House rules that no setting covers").set_value("Youngest deals.")
    press(run(app), "Save this version")
    saved = StoredCatalog(database)["swords-and-agiels-2"]
    assert (saved.jumps, saved.house_rules, saved.deck) == (
        {4: 14},
        "Youngest deals.",
        bundled()["swords-and-agiels-1"].deck,
    )


def test_refused_cells_are_corrected_and_columns_mapped_before_anything_is_stored(database):
    app = page("files")
    app.file_uploader[0].upload("friday.csv", b"round,player,what,roll,to\n1,Ada,move,9,A3\n1,Bo,stay\n")
    labelled(app.selectbox, "Rules").set_value("crystals-1")
    labelled(run(app).selectbox, "Read the column").set_value(2)
    labelled(app.selectbox, "As").set_value("action")
    press(press(app, "Map the column"), "Seat Ada and Bo, in that order")
    assert labelled(app.button, "Store this session").disabled
    labelled(app.text_input, "Row 2, roll").set_value("2")
    press(app, "Apply the corrections")
    assert len(list_sessions(database)) == 3
    press(app, "Store this session")
    assert list_sessions(database, search="friday")[0]["players"] == ["Ada", "Bo"]


def test_a_refused_line_of_shorthand_is_corrected_before_it_is_stored(database):
    app = page("files")
    app.file_uploader[0].upload("monday.txt", b"rules crystals-1\nplayers Ada, Bo\nAda 9 A3\nBo stays\n")
    assert labelled(run(app).button, "Store this session").disabled
    labelled(app.text_input, "Line 3").set_value("Ada 2 A3")
    press(press(app, "Apply the corrections"), "Store this session")
    assert list_sessions(database, search="monday")[0]["players"] == ["Ada", "Bo"]


def test_a_tallys_compare_link_opens_its_own_game(cli, file):
    (stored,) = cli("import", file("round,player,fish\n1,Kit,3\n1,Lou,2\n", "harbour.csv"), "--json").json
    links = [link.proto for link in page("dashboard", session=stored["id"]).get("page_link")]
    (query,) = [link.query_string for link in links if "Compare" in link.label]
    app = page("compare", **dict(parse_qsl(query)))
    assert (app.title[0].value, "recorded, 2 players" in words(app)) == ("Compare :gray[· harbour]", True)


def test_a_new_version_keeps_its_tracks_names_and_can_clear_its_ending(database):
    tracks = [{"name": "victory_points"}]
    save_ruleset(database, changed(bundled()["score-pad"], {"id": "mine", "tracks": tracks, "end_at": 9}))
    app = page("rules", rules="mine", view="new")
    labelled(app.number_input, "The game ends when the lead track reaches").set_value(None)
    press(app, "Save this version")
    saved = StoredCatalog(database)["mine-2"]
    assert (saved.tracks[0].name, saved.end_at) == ("victory_points", None)
