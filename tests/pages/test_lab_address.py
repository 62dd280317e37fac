"""The Lab's address and forms say what is on the screen."""

import pytest

from engine.lab.workers import Workers
from engine.rulesets import bundled, changed, thaw
from logs.design.games import games_in
from logs.lab.jobs import BENCH, run_comparison, run_what_if
from logs.lab.results import stored_runs
from logs.sessions.store import load_session
from tests.support.pages import labelled, page, press, run, words

TWO = bundled()["crystals-2"]


def address(app):
    return {name: value if isinstance(value, str) else value[0] for name, value in app.query_params.items()}


def test_a_copied_link_shows_the_same_run_later_and_the_list_says_what_each_was(database):
    first = run_comparison(Workers(0), database, [TWO, changed(TWO, {"start_health": 5})], 4, 3, 1)
    copied = address(page("lab", view="change", rules=TWO.id))
    assert copied["run"] == first.id
    run_comparison(Workers(0), database, [TWO, changed(TWO, {"start_health": 7})], 4, 3, 2)
    runs = labelled(page("lab", **copied).selectbox, "Run")
    assert runs.value == first.id
    assert [label.rpartition(" · ")[0] for label in runs.options] == [
        "Starting health: 7, against crystals-2 · 4 players · 3 games · seed 2",
        "Starting health: 5, against crystals-2 · 4 players · 3 games · seed 1",
    ]


def test_a_what_if_is_in_the_address_too(database):
    session = load_session(database, "session-2")
    first = run_what_if(Workers(0), database, session, 30, TWO, 3)
    copied = address(page("lab", view="what-if", session=session.id))
    run_what_if(Workers(0), database, session, 20, TWO, 3)
    for query in (copied, {"run": first.id}):
        assert "From step 30." in words(page("lab", **query))


@pytest.mark.parametrize("view", ["change", "examine"])
def test_a_link_to_a_lost_result_shows_no_other_in_its_place(database, view):
    run_comparison(Workers(0), database, [TWO], 4, 3, 1)
    told = words(page("lab", view=view, rules=TWO.id, run="gone"))
    assert ("not stored here" in told, "Wins by seat" in told) == (True, False)


def test_the_form_runs_the_idea_and_the_players_that_it_shows(database):
    app = page("lab", view="change", rules=TWO.id, idea="round-limit", players="3")
    labelled(app.number_input, "Last round").set_value(2)
    labelled(app.number_input, "Games of each").set_value(20)
    press(app, "Run")
    BENCH.job.thread.join()
    (stored,) = stored_runs(database, "compare")
    assert (stored.players, thaw(stored.versions[1]).dials) == (3, {"last_round": 2})
    assert address(run(app))["run"] == stored.id


@pytest.mark.parametrize(
    ("tracks", "answer", "lead"),
    [
        ("victory points, gold", None, "victory points"),
        ("gold, Points, wood", None, "Points"),
        ("gold, fame, wood", "fame", "fame"),
    ],
)
def test_what_decides_a_new_games_winner_is_evident_or_asked(database, tracks, answer, lead):
    app = page("game", view="new")
    for field, text in zip(app.text_input, ("Kelp", "Ada, Bo", tracks), strict=True):
        field.set_value(text)
    press(app, "Start recording")
    if answer:
        assert "Kelp" not in [game.name for game in games_in(database).listed()]
        press(app, answer)
    assert games_in(database).called("Kelp").latest.lead_part.name == lead
