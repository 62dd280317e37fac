import re

import pytest

from engine.rulesets import changed
from logs.design.disclosure import set_ticks
from logs.design.games import games_in
from logs.design.new_game import first_version
from logs.design.questions import Fate, questions_of, settle, write_down
from logs.sessions.catalog import save_ruleset
from logs.sessions.queries import list_sessions
from pages.export.game_report import game_report
from tests.support.evenings import evening
from tests.support.pages import labelled, page, press, run, words
from tests.support.tabletop import seated


def kelp(database):
    rules = first_version(database, "Kelp", ["points"])
    evening(database, rules, 3, notes=[("question", "May I *trade*?"), ("idea", "A tax")], title="Monday")
    return rules


def test_a_new_database_offers_three_ways_in_and_then_opens_on_the_game_last_used(database):
    app = page("game")
    assert [each.value for each in app.subheader] == [
        "Record my game",
        "Bring my notes or sheets",
        "Look at the Crystals example",
    ]
    labelled(app.text_input, "The game's name").set_value("Kelp")
    labelled(app.text_input, "The players, in turn order").set_value("Ada, ada")
    assert "twice" in press(app, "Start recording").error[0].value
    labelled(app.text_input, "The players, in turn order").set_value("Ada, Bo and Cy")
    labelled(app.button, "Start recording").click().run()
    assert [(s["game"], s["players"]) for s in list_sessions(database, limit=1)] == [
        ("Kelp", ["Ada", "Bo", "Cy"])
    ]
    assert page("game").title[0].value == "Kelp"
    page("dashboard", session="session-2")
    assert page("game").title[0].value == "Crystals"


def test_every_page_shows_only_the_chosen_game(database):
    save_ruleset(database, changed(kelp(database), {"id": "kelp-2", "end_at": 30}))
    listed = words(page("sessions"))
    assert ("Monday" in listed, "Session 1" in listed) == (True, False)
    for name in ("record", "rules"):
        version = labelled(page(name).selectbox, "Version")
        assert (version.options, version.value) == (["kelp-1", "kelp-2"], "kelp-2")
    assert labelled(page("compare").multiselect, "Versions").options == ["kelp-1", "kelp-2"]
    assert labelled(page("replay").selectbox, "Session").options == ["Monday"]
    assert "only keeps scores" in words(page("lab"))
    assert "Session 1" in words(page("sessions", among="all", search="session"))
    assert "There is no game 'Kalp'. Did you mean 'Kelp'?" in words(page("game", game="Kalp"))


def test_a_question_becomes_a_goal_and_is_asked_about_at_finish(database):
    kelp(database)
    app = page("game", view="questions")
    assert [text.value for text in app.text] == ["May I *trade*?", "A tax"]
    next(button for button in app.button if button.label == "Make it the next goal").click().run()
    goal = labelled(page("record").text_input, "Goal").value
    session = evening(database, games_in(database).called("Kelp").latest, 2, goal=goal)
    app = page("record", session=session, view="finish")
    labelled(app.text_input, "What did it show?").set_value("Once a round.")
    assert "Answered: Once a round." in words(press(app, "Save the answer"))
    assert labelled(page("record").text_input, "Goal").value == ""
    assert "Answer: Once a round." in words(page("sessions", search="round once"))


def test_a_new_version_closes_an_idea(database):
    kelp(database)
    app = page("rules", view="new")
    idea = questions_of(database, games_in(database).called("Kelp"))[1]
    labelled(app.multiselect, "Questions and ideas that it closes").set_value([idea.id])
    labelled(app.text_area, "House rules that no setting covers").set_value("Pay a tax.")
    labelled(app.button, "Save this version").click().run()
    assert "Closes: A tax" in words(page("game"))
    assert "Closed by kelp-2" in words(page("game", view="questions", show="settled"))


def test_the_games_report_is_one_file_that_can_leave_the_names_out(database):
    rules = first_version(database, "Kelp <b>", ["points"])
    evening(database, rules, 3, fun=4, notes=[("idea", "ada wants a <tax>")], title="Ada's evening")
    game = games_in(database).called("Kelp <b>")
    set_ticks(database, game, ["Tester 1 wants a <tax>"], is_ticked=True)
    named, nameless = (game_report(database, game, with_names=wanted).decode() for wanted in (True, False))
    assert "1 game of 1 version by 2 testers" in named
    assert "ada wants a &lt;tax&gt;" in named
    assert "Tester 1 wants a &lt;tax&gt;" in nameless
    assert not re.search(r"(?i)\b(ada|bo)\b|<script|href=|Kelp <b>", nameless)


def test_the_report_hides_a_name_in_a_version_and_leaves_out_what_does_not_count(database):
    save_ruleset(database, second := changed(kelp(database), {"id": "kelp-Ada", "end_at": 30}))
    evening(database, second, 3, fun=4, notes=[("idea", "A toll")])
    evening(database, second, 3, notes=[("idea", "A false start")], archived=True)
    evening(database, second, 0, is_finished=False)
    set_ticks(database, games_in(database).called("Kelp"), ["A toll", "A false start"], is_ticked=True)
    report = game_report(database, games_in(database).called("Kelp"), with_names=False).decode()
    assert ("2 games of 2 versions" in report, "A toll" in report) == (True, True)
    assert not re.search(r"\bAda\b|A false start", report)


def test_a_search_finds_a_question_that_belongs_to_no_session(database):
    kelp(database)
    write_down(database, games_in(database).called("Kelp"), "idea", "A market", "written")
    settle(database, ["written"], Fate("answered", "Only at the café"))
    links = page("sessions", search="cafe market").get("page_link")
    assert any("Under Questions: A market" in link.proto.label for link in links)


@pytest.mark.parametrize(
    ("start", "name", "game", "version"),
    [
        ("score-pad", "Moon *Base*", "Moon *Base*", "moon-base-1"),
        ("score-pad", "", "My Game", "my-game-1"),
        ("pig", "Pig Pen", "Pig Pen", "pig-pen-1"),
        ("pig", "", "Pig", "pig-2"),
    ],
)
def test_a_starting_point_is_not_chosen_but_the_game_made_from_it_is(database, start, name, game, version):
    kelp(database)
    app = page("rules", rules=start, view="new")
    assert page("game").title[0].value == "Kelp"
    labelled(app.text_input, "The game's name").set_value(name)
    press(run(app), "Save this version")
    usual = games_in(database).usual()
    assert (usual.name, usual.latest.id) == (game, version)


def test_samples_that_are_put_away_stay_away_until_they_are_brought_back(database):
    app = press(page("game", game="Crystals"), "Put the samples away")
    assert app.title[0].value == page("game").title[0].value == "Which game are you working on?"
    labelled(app.button, "Bring the samples back").click().run()
    assert "Session 1" in words(page("sessions"))
    kelp(database)
    assert press(page("game", game="Crystals"), "Put the samples away").title[0].value == "Kelp"


def test_an_import_chooses_its_game(database):
    kelp(database)
    app = page("files", game="Kelp")
    app.file_uploader[0].set_value([("Harbour.csv", b"Round,Ada,Bo\n1,3,4\n2,5,9\n", "text/csv")])
    run(press(run(app), "Store this session"))
    assert page("game").title[0].value == "Harbour"


def test_a_game_with_no_session_has_a_way_on_from_every_page(database):
    first_version(database, "Kelp", ["points"])
    for name in ("sessions", "replay", "dashboard", "compare", "lab", "rules", "record"):
        app = page(name)
        assert (list(app.error), "rystals" in words(app)) == ([], False), name
    assert [link.proto.label for link in page("dashboard").get("page_link")] == [
        ":blue[Record one]",
        ":blue[Import a sheet]",
    ]


def test_a_game_in_progress_leads_to_its_charts_and_a_result_is_the_players_own(database):
    session = seated(database, "score-pad", "Ada seat; Bo seat")
    assert page("record", session=session).get("page_link")[0].proto.label == ":blue[See the charts]"
    assert "Only sessions: that Ada won" in words(page("sessions", player="Ada", result="won"))


def test_a_name_from_the_first_screen_is_there_for_the_rules(database):
    app = page("game")
    labelled(app.text_input, "The game's name").set_value("Kelp")
    press(app, ":blue[Or write its rules first]")
    assert labelled(app.text_input, "Name").value == "kelp-1"
