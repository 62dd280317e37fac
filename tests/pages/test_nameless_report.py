"""The report without names shows nothing that people wrote, unless it was ticked."""

import html

import pytest

from engine.rulesets import bundled, changed, settings_as_text, with_text
from logs.design import feedback, questions
from logs.design.disclosure import set_ticks
from logs.design.feedback_form import store_answers
from logs.design.games import games_in
from logs.live import LiveSession
from logs.sessions.catalog import save_ruleset
from pages.export.game_report import game_report, texts_to_tick
from tests.support.evenings import evening
from tests.support.pages import labelled, page, run, words

# "Zq" stands for a name that no pattern would find.
PLAYERS = ("Zq-Lena Baker", "Q")
RULES = """title = "Zqs harbour"
tracks = [{ name = "points", start = 0 }, { name = "zq_favours" }]
house_rules = "Zq deals."
[[actions]]
name = "Ask Zq"
do = "points += 1  # as zq wanted"
"""


@pytest.fixture
def game(database):
    first = with_text(bundled()["score-pad"], RULES, {"id": "zq-1", "why": "Zqs idea"})
    second = changed(first, {"id": "zq-2", "why": "For Zq", "house_rules": "zq shuffles."})
    for rules in (first, second):
        save_ruleset(database, rules)
        notes = [("idea", "Zqs tax"), ("question", "May Zq pass?")]
        session = evening(database, rules, 3, fun=4, players=PLAYERS, notes=notes, title="At Zqs", goal="Zq")
    game = games_in(database).of_rules(first)
    asked = {
        feedback.Question("choice", "Who taught you, Zqs?", ("Zqa", "Zqb")): "Zqb",
        feedback.Question("scale", "Zqs rules?", (), "Zq bad", "Zq good"): "4",
        feedback.Question("text", "And Zqs?"): "baker won, said Zqs",
    }
    for question in asked:
        feedback.add_question(database, game, question)
    store_answers(LiveSession(database, session), "Q", asked)
    evening(database, second, 1, players=("Ada", "Bo"))
    store_answers(LiveSession(database, evening(database, second, 0, title="At Zqs")), "Bo", asked)
    idea = questions.questions_of(database, game)[0]
    questions.settle(database, [idea.id], questions.Fate("closed", "Zq agreed", "zq-2"))
    return game


def nameless(database, game):
    return html.unescape(game_report(database, game, with_names=False).decode())


def test_it_has_the_figures_and_none_of_peoples_words(database, game):
    report = nameless(database, game)
    assert [word for word in ("zq", "baker", "harbour", ">q<", " q ") if word in report.lower()] == []
    for part in ("from Version 1 to Version 2", "Tester 2 won", "Option 2", "<h4>Fun", "Left out: 3 items"):
        assert part in report


def test_it_shows_what_was_ticked_as_it_was_shown_and_no_more(database, game):
    groups = texts_to_tick(database, game)
    assert "baker won, said Zqs" in groups["What the players wrote"]
    set_ticks(database, game, ["Zqs tax", "baker won, said Zqs"], is_ticked=True)
    rest = nameless(database, game)
    for text in ("Zqs tax", "baker won, said Zqs"):
        assert text in rest
        rest = rest.replace(text, "")
    assert "zq" not in rest.lower()
    set_ticks(database, game, [text for texts in groups.values() for text in texts], is_ticked=True)
    assert texts_to_tick(database, game) == groups
    assert "left out" not in nameless(database, game).lower()


def test_a_samples_own_words_need_no_tick(database, cli):
    pig = bundled()["pig"]
    save_ruleset(database, with_text(pig, settings_as_text(pig).replace('"roll"', '"zq"'), {"id": "pig-2"}))
    cli("balance", "pig-2", "--seconds", 1, "--workers", 1)
    report = nameless(database, games_in(database).called("Pig"))
    assert ("<h1>Pig</h1>" in report, "Does skill win?" in report, "zq" in report.lower()) == (
        True,
        True,
        False,
    )


def test_ticking_on_the_page(database, game):
    app = page("game", view="report")
    labelled(app.checkbox, "Zqs tax").check()
    run(app)
    assert "Zqs tax" in nameless(database, game)
    assert labelled(page("game", view="report").checkbox, "Zqs tax").value
    assert "only **what you tick here**" in words(app)
