"""The five questions on Compare, a dashboard and a game's report."""

import datetime as dt
import json

import pytest

from engine.bots.playing import play
from engine.lab.workers import Workers
from engine.measures.course import recorded_course
from engine.measures.metrics import measure_replay
from engine.measures.overview import WINNERS, Evening, overview_of
from engine.replay import replay_of
from engine.rulesets import bundled, changed, game_for
from logs.design.games import games_in
from logs.design.new_game import first_version
from logs.lab.jobs import run_comparison
from logs.live import live_session, start_session
from logs.sessions import overviews
from logs.sessions.catalog import save_ruleset
from logs.sessions.queries import BY_BOTS, RECORDED, Filters, compare_groups, list_sessions
from logs.sessions.store import load_session, refresh_summaries
from pages.export.game_report import game_report
from pages.figures.questions.asking import answers_about, panels_of
from schema.row import Row
from schema.session import Details, Entry
from tests.support.evenings import evening
from tests.support.own_games import HOUSES, own
from tests.support.pages import labelled, page, press, run, words

FACTIONS = """Game,Player,Faction,Score
1,Odile,<b>Millers</b>,44
1,Bram,Ferrymen,37
2,Odile,Ferrymen,31
2,Bram,<b>Millers</b>,52
3,Odile,<b>Millers</b>,40
3,Bram,Ferrymen,46
"""


def summed_up(database, *versions, track="points"):
    refresh_summaries(database)
    filters = Filters([rules.version_key() for rules in versions], [RECORDED, BY_BOTS])
    return overviews.overviews_of(database, filters, compare_groups(database, filters, "rounds"), track)


def answers(database, *versions, role=None):
    by_key = {rules.version_key(): rules for rules in versions}
    panels = panels_of(summed_up(database, *versions), by_key, {key: each.id for key, each in by_key.items()})
    return answers_about(panels, "points", role)


def headings(app):
    return [each.value for each in app.subheader if each.value.endswith("?")]


def test_a_few_evenings_are_each_shown_on_one_scale_and_nothing_is_claimed(database):
    first = first_version(database, "Kelp", ["points"])
    second = changed(first, {"id": "kelp-2", "end_after_round": 20})
    sessions = [evening(database, first, rounds, notes=[("dragging", "")]) for rounds in (4, 5, 6)]
    evening(database, second, 9, is_finished=False)
    found = answers(database, first, second)
    assert [*found] == ["course", "settled", "wins"]
    assert found["course"].sentences[0] == "kelp-1: The 3 recorded games took 4 to 6 rounds."
    assert found["settled"].sentences[0].startswith("kelp-1: The halfway leader won 3 of 3 recorded games")
    assert found["wins"].sentences == ["kelp-1: Seat 1 won 3 of 3 recorded games, too few to judge by."]
    one, other = found["course"].plots
    lines = {series.name: series.lines for series in one.series}
    assert one.scale == other.scale
    assert [point.value for point in lines["Winners"][0]] == [0, 2, 4, 6, 8]
    assert (len(lines["Winners"]), len(lines["Others"]), len(lines["This is dragging"][0])) == (3, 3, 3)
    step, session = lines["Others"][1][3].leads_to
    assert (session, replay_of(load_session(database, session)).steps[step].round) == (sessions[1], 3)


def test_many_evenings_become_bands_of_the_latest_while_wins_count_them_all(database, monkeypatch):
    monkeypatch.setattr(overviews, "MOST_EVENINGS", 1)
    rules = first_version(database, "Kelp", ["points"])
    for players in (("Ada", "Bo"), ("Ada", "Bo", "Cy"), ("Ada", "Bo", "Cy", "Di")):
        evening(database, rules, 3, players=players)
    (overview,) = summed_up(database, rules).values()
    assert (overview.evenings, sorted(overview.seats)) == ([], [2, 3, 4])
    assert overview.bands[WINNERS][2] == pytest.approx((4.4, 6, 7.6))


def test_the_database_sums_up_a_session_as_its_dashboard_does(database, monkeypatch):
    rules, rows = bundled()["village-work"], []
    play(game_for(rules), 3, 1, rows)
    live = live_session(database, start_session(database, rules, rows[:3], Details()))
    start = dt.datetime(2026, 1, 1, tzinfo=dt.UTC)
    for number, row in enumerate([*rows[3:15], Row(action="end")]):
        monkeypatch.setattr("logs.live.session.now", lambda n=number: start + dt.timedelta(seconds=n * n))
        replay = live.submit([Entry(row=row)], None).replay
    course = recorded_course(replay, measure_replay(replay))
    alone = overview_of(Evening(live.id, "", replay.players, None, (), course), RECORDED)
    (stored,) = summed_up(database, rules).values()
    for part in ("uses", "times", "times_by_player", "times_by_round"):
        assert getattr(stored, part) == getattr(alone, part) != {}
    assert answers(database, rules)["waits"].sentences[0].startswith("A turn typically took")


def test_the_bots_roles_and_uses_are_on_compare_and_in_the_report(database):
    rules = own(**HOUSES, title="Dens").rules
    save_ruleset(database, rules)
    wins = run_comparison(Workers(0), database, [rules], 2, 60, 1).results[0].role_wins
    (overview,) = summed_up(database, rules).values()
    assert {role: each.wins / each.games for role, each in overview.roles["Role"].items()} == pytest.approx(
        {role: each.share for role, each in wins.items()}
    )
    said = f"Lions won 100% of {wins['Lions'].games} plays, clearly more than a fair 50%."
    app = page("compare", rules=rules.id)
    assert headings(app) == ["How does it go?", "When is it settled?", "Who wins?", "What gets used?"]
    game = games_in(database).called("Dens")
    assert said in words(app)
    assert said in game_report(database, game).decode()
    nameless = game_report(database, game, with_names=False).decode()
    assert ("Role 1 won 100%" in nameless, "Lions" in nameless, "<script" in nameless) == (True, False, False)


def test_a_deck_builder_names_what_is_never_bought(database):
    run_comparison(Workers(0), database, [rules := bundled()["guild-decks"]], 2, 3, 1)
    uses = answers(database, rules)["uses"]
    assert uses.sentences == ["In 3 simulated games of 2 players, nobody took Scout (buy)."]
    assert "Castle (buy)" in uses.plots[0].rows


def test_a_cooperative_game_has_no_leader_and_no_seats(database):
    run_comparison(Workers(0), database, [bundled()["high-water"]], 2, 5, 1)
    app = page("compare", rules="high-water")
    assert headings(app) == ["How does it go?", "Who wins?", "What gets used?"]
    assert (labelled(app.selectbox, "Track").value, "The table won" in words(app)) == ("dyke", True)


def test_any_detail_of_a_player_is_a_role_and_stays_text(cli, file):
    cli("import", file(FACTIONS, "factions.csv"))
    app = page("compare", rules="factions")
    assert headings(app) == ["How does it go?", "Who wins?"]
    assert r"\<b\>Millers\</b\> won 2 of 3 plays" in words(app)
    layout = json.loads(app.get("plotly_chart")[-1].proto.spec)["layout"]
    assert layout["title"]["text"] == "Wins by faction"
    assert "<b>" not in "".join(layout["yaxis"]["ticktext"])


def test_roles_that_are_picked_as_a_session_starts_answer_the_set_up_and_survive_an_export(
    database, cli, tmp_path
):
    save_ruleset(database, own(**HOUSES, title="Dens").rules)
    app = page("record", game="Dens", players="2")
    for seat, role in enumerate(("Voles", "Lions")):
        [box for box in app.selectbox if box.label == "Role"][seat].set_value(role)
        run(app)
    press(app, "Start")
    (session,) = list_sessions(database, search="Voles")
    replay = replay_of(load_session(database, session["id"]))
    assert (replay.game.roles(replay.state), replay.findings) == (("Voles", "Lions"), [])
    cli("export", session["id"], "--output", path := tmp_path / "dens.json")
    assert cli("replay", path).out.count("Voles") > 0


def test_a_rating_is_not_listed_as_a_note(database):
    rows = [Row(player="Ada", action="seat"), Row(player="Ada", action="final", tracks={"points": 3})]
    rows += [Row(action="end"), Row(player="Ada", action="rating", cells={"fun": "4"}, note="Snappy")]
    session = start_session(database, bundled()["score-pad"], rows, Details())
    assert words(page("dashboard", session=session)).count("Snappy") == 1
