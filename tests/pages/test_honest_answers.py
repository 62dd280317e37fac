"""The answers about some games count each game once, and claim no more than the logs or the lab do."""

import pytest

from engine.bots.playing import Outcome
from engine.lab.statistics.comparison import direction, scoreboards
from engine.lab.workers import Workers
from engine.measures.metrics import FIGURES, measure_replay
from engine.measures.overview import Overview, UseTotal
from engine.measures.timing import Times
from engine.rulesets import bundled, changed, game_for
from logs.design.games import games_in
from logs.design.last_change import what_it_did
from logs.design.new_game import first_version
from logs.design.versions import history_of
from logs.lab.jobs import run_comparison
from logs.lab.results import GameKeeper
from logs.live import start_session
from logs.sessions.catalog import save_ruleset
from logs.sessions.queries import BY_BOTS, RECORDED
from pages.figures import versions
from pages.figures.plots import as_html, for_plotly
from pages.figures.questions.answers import Panel
from pages.figures.questions.asking import answers_about_one
from pages.figures.questions.uses import what_gets_used
from pages.figures.questions.waits import who_waits
from pages.figures.timelines import timelines
from schema.row import Row
from schema.session import Details, Session
from tests.pages.test_questions import answers, summed_up
from tests.pages.test_same_figures import cells, groups_of
from tests.support.evenings import evening
from tests.support.own_games import HOUSES, own, told
from tests.support.pages import labelled, page, words


def practised_games(settled_by_learner):
    """Seat 1 wins every game but those of one learner."""
    for seed in range(400):
        learner = seed % 4
        figures = dict.fromkeys(FIGURES) | {"settled_share": settled_by_learner[learner] + seed % 5 / 100}
        seat = 0 if learner else 1
        yield Outcome(
            seed, "Practised", True, seat, "points", figures, {}, "won", (seat,), [], learner=learner
        )


@pytest.mark.parametrize(("later", "is_clear"), [((0.1, 0.1, 0.1, 0.5), False), ((0.2,) * 4, True)])
def test_every_page_allows_for_luck_in_learning_as_the_lab_does(database, later, is_clear):
    old = own("points += roll(6)", title="Fair", end_after_round=8).rules
    new = changed(old, {"id": "fair-2", "end_after_round": 9})
    keeper, boards = GameKeeper(database), scoreboards([game_for(old), game_for(new)], 2)
    games = [[*practised_games((0.1,) * 4)], [*practised_games(later)]]
    for rules, board, outcomes in zip((old, new), boards, games, strict=True):
        save_ruleset(database, rules)
        keeper(rules, 2, outcomes)
        board.add(outcomes, games[0])
    keeper._write()
    evening(database, old, 0)  # which sets the bots' table at two
    lab, ((group,), _) = boards[1].result(), groups_of(database, new)
    assert group.figures["settled_share"].model_dump() == pytest.approx(
        lab.metrics["settled_share"].model_dump()
    )
    said = what_it_did(history_of(database, games_in(database).called("Fair")))[-1]
    assert ("settled sooner" in said) == bool(direction(lab.differences["settled_share"])) == is_clear
    assert "rounds played after the winner took the lead for good went from 12% to 22%" in said
    assert answers(database, new)["wins"].sentences == [
        "No seat is clearly ahead (seat 1 won 75% of 400 simulated games)."
    ]


def test_a_game_with_an_unseen_die_has_no_widest_gap():
    replay = told(own("points += roll(6)"), "1 Ada go roll=3; 1 Bo go roll=1; 2 Ada go; 2 Bo go roll=6")
    answer = answers_about_one(Session.model_construct(id="e5"), replay, measure_replay(replay))["settled"]
    assert answer.sentences == ["The gap is not known in 1 round, first in round 2."]
    assert answer.note.startswith("A line stops where")


def test_draws_and_unknown_results_are_each_counted_as_what_they_are(database):
    rules = own("points += roll(6)", end_after_round=1).rules
    for rolls in ("61", "33", "3?", "3"):
        rows = [Row(player=name, action="seat") for name in ("Ada", "Bo")]
        for name, roll in zip(("Ada", "Bo"), rolls, strict=False):
            rows.append(Row(round=1, player=name, action="go", cells={"roll": roll}))
        start_session(database, rules, rows, Details())
    (group,), table = groups_of(database, rules)
    assert "4<small>1 unfinished, 1 finished with no known result" in table
    assert (cells(table, "Drawn games"), cells(table, "Comeback")) == (["50%"], ["0"])
    assert versions.endings({"": group})["data"][0]["y"] == [0.25] * 4
    found = answers(database, rules)
    assert found["course"].sentences[0].startswith("The 2 recorded games whose scores are known had")
    assert (
        found["wins"]
        .sentences[0]
        .startswith("1 of 2 recorded games ended in a draw; leaving draws out, seat 1")
    )


def test_a_role_that_two_players_share_has_two_plays(cli, file):
    sheet = "Game,Player,Faction,Score\n1,Ann,Red,9\n1,Bo,Red,5\n1,Cy,Blue,1\n"
    cli("import", file(sheet, "kites.csv"))
    assert "In recorded games, Red won 1 of 2 plays" in words(page("compare", game="kites"))


def uses_of(game, source, uses):
    overview = Overview(source, games=30, players=2, charted=30, uses=uses)
    return what_gets_used([Panel("", game, overview)])


def test_what_is_hardly_taken_is_named_and_a_role_that_is_left_over_is_not():
    uses = {("go", ""): UseTotal(11, 1768, 11), ("Mice", "houses"): UseTotal(0, 60, 0)}
    answer = uses_of(own(**HOUSES), BY_BOTS, uses)
    assert answer.sentences == [
        "In 30 simulated games of 2 players, 1 option was hardly ever taken: go at 11 of 1,768 offers."
    ]
    (plot,) = answer.plots
    assert (plot.top, for_plotly(plot)["data"][0]["x"], " 0.6%" in as_html(plot)) == (1, [1, 1], True)


def test_a_log_claims_only_that_it_records_no_use():
    uses = {
        ("move", ""): UseTotal(5, 9, 5),
        ("heal", ""): UseTotal(0, 4, 0),
        ("2", "play"): UseTotal(1, 0, 0),
    }
    answer = uses_of(game_for(bundled()["crystals-1"]), RECORDED, uses)
    assert "took heal in the turns that were written down; the cards A, 3, 4" in answer.sentences[0]
    assert answer.plots[0].every_bar[-1] == (None, "1 time", None)


def test_crystals_counts_each_fight_as_an_attack_that_was_on_offer(database):
    run_comparison(Workers(0), database, [rules := bundled()["crystals-2"]], 4, 3, 1)
    overview = summed_up(database, rules)[rules.version_key(), BY_BOTS]
    attacks = overview.uses["attack", ""]
    assert 0 < attacks.taken == attacks.taken_of_offered < attacks.offered < overview.uses["move", ""].taken


def test_a_game_that_stops_early_has_no_last_third_and_new_bests_are_on_the_lead_track():
    game = own("points += 1\ncoins += 2", end_after_round=8, tracks=[{"name": "points"}, {"name": "coins"}])
    replay = told(game, "; ".join(f"{number} Ada go; {number} Bo go" for number in range(1, 6)))
    measures = measure_replay(replay)
    assert (measures.late_round, measures.figures["late_stale_share"]) == (None, None)
    names = [{trace["name"] for trace in chart["data"]} for chart in timelines(replay, measures, [0, 1])]
    assert names == [{"Ada", "Bo", "New best"}, {"Ada", "Bo"}]


def test_the_slow_player_is_named_with_all_who_wait_longest():
    times = {"Ada": Times(30, 20), "Bo": Times(10, 40), "Cy": Times(10, 40)}
    overview = Overview(RECORDED, times=Times(10, 40), times_by_player=times)
    (said,) = who_waits([Panel("", own("points += 1"), overview)]).sentences
    assert said.endswith("; Ada took longest over a turn, 30 s; Bo and Cy waited longest, 40 s.")


def test_compare_has_the_versions_in_order_and_a_new_session_the_last_tables_size(database):
    first = first_version(database, "Kelp", ["points"])
    save_ruleset(database, second := changed(first, {"id": "kelp-2", "end_after_round": 20}))
    evening(database, second, 2, players=("Ada", "Bo", "Cy"), date="2026-03-01")
    shown = labelled(page("compare", game="Kelp").multiselect, "Versions").value
    assert shown == [first.version_key(), second.version_key()]
    assert labelled(page("record", game="Kelp").selectbox, "Players").value == 3
