"""The game's Feedback and Testers, and experience on Compare."""

from logs.design.feedback import questions_of
from tests.support.pages import labelled, page, press, run, words
from tests.support.tables import evening, game_of


def test_writing_a_question(database):
    evening(database, "Ada,Bo", fun=(2, 5))
    app = page("game", view="feedback")
    assert "<b>3.5</b>" in words(app)
    labelled(app.text_input, "A new question").set_value("Again?")
    labelled(app.radio, "Answered by").set_value("choice")
    assert "2 to 12 options" in words(press(run(app), "Add the question"))
    app.text_area[0].set_value("Yes\nNo")
    assert labelled(press(app, "Add the question").text_input, "A new question").value == ""
    next(button for button in app.button if "Remove" in button.label).click()
    [button for button in run(app).button if "Up" in button.label][-1].click()
    run(app)
    asked = questions_of(database, game_of(database))
    assert [question.text for question in asked] == ["The late game", "Again?", "Comment"]
    press(app, ":blue[Ask “Fun” again]")
    assert questions_of(database, game_of(database))[-1].kind == "rating"


def test_merging_a_suggested_pair_changes_what_compare_counts(database):
    evening(database, "Ada,Bo", fun=(2, 2))
    evening(database, "Ada L,Bo", 2, fun=(5, 4))

    def later_plays():
        return words(page("compare", rules="market-day", plays="2-4", fun="by-plays"))

    assert "No game matches" in later_plays()
    app = page("game", view="testers")
    assert "Choose two names" in words(press(app, "Merge"))
    assert "also Ada L" in words(press(app, "Yes, merge"))
    shown = later_plays()
    assert "Only games at the table's plays 2 to 4." in shown
    assert "4.5 of 5 <small>(2)" in shown
    assert "also Ada L" not in words(press(app, "Part them"))
