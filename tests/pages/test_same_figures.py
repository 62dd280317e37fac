"""A figure is the same in every chart, table and sentence, and claims no more than the log knows."""

import math
import re

import pytest

from engine.lab.examination.words import answers
from engine.lab.statistics.comparison import wins_in_words, with_interval
from engine.lab.workers import Workers
from engine.measures.metrics import FIGURES, amount, figures_of, measure_replay
from engine.measures.results import result_figures
from engine.measures.synopsis import synopsis
from engine.measures.tracks import telling_tracks
from engine.replay import Replay
from engine.rulesets import bundled, changed, game_for
from logs.design.games import games_in
from logs.design.new_game import first_version
from logs.design.versions import history_of
from logs.lab.jobs import run_comparison
from logs.sessions.catalog import save_ruleset
from logs.sessions.overviews import overviews_of
from logs.sessions.queries import BY_BOTS, Filters, compare_groups
from logs.sessions.store import refresh_summaries
from pages.figures import timelines, versions
from pages.figures.colours import STALE_SHADE
from pages.figures.examination import examination_charts
from pages.figures.history import history_chart
from pages.figures.questions.asking import panels_of
from pages.figures.questions.wins import who_wins
from pages.figures.session import session_charts
from pages.figures.session_tables import figures_table, result_table
from pages.figures.spread import spread, spread_limit
from pages.figures.version_tables import groups_table, run_table
from schema.row import Row
from tests.support.choices import examined, planted
from tests.support.evenings import evening
from tests.support.pages import labelled, page, words
from tests.support.tabletop import bots_rows

TWO = bundled()["crystals-2"]


def cells(table, heading):
    """The large text of each cell in a row."""
    (row,) = re.findall(rf"<tr><th>{heading}(?:<small>[^<]*</small>)?</th>(.*?)</tr>", table)
    return re.findall(r"<td[^>]*>([^<]*)", row)


def groups_of(database, rules, key="rounds", **filters):
    refresh_summaries(database)
    groups = compare_groups(database, Filters([rules.version_key()], **filters), key)
    return groups, groups_table({rules.version_key(): rules.id}, groups, FIGURES)


def test_the_bots_charts_agree_with_compares_table_and_the_labs(database):
    run = run_comparison(Workers(0), database, [TWO, changed(TWO, {"card_cost": 2})], 4, 90, 1)
    lab, (result, other) = run_table(run, ["a", "b"]), run.results
    for key, figure in figures_of(game_for(TWO), is_simulated=True).items():
        groups, table = groups_of(database, TWO, key, sources=[BY_BOTS])
        bars, line = spread("", groups, key, spread_limit(groups, key))["data"]
        (cell,), mean = cells(table, figure.label), result.metrics[key].mean
        assert cell == cells(lab, figure.label)[0]
        assert (line["x"][0], line["name"]) == (pytest.approx(mean), f"Their mean, {cell.split()[0]}")
        assert sum(bars["y"]) == pytest.approx(1)
        drawn = sum(x * y for x, y in zip(bars["x"], bars["y"], strict=True))
        assert drawn == pytest.approx(mean, abs=bars["width"] / 3), key

        dots = versions.differences(run, ["a", "b"], key)["data"][0]
        assert dots["hovertext"] == [with_interval(key, other.differences[key], signed=True)]
        assert dots["hovertext"][0] in lab
        assert dots["x"][0] == pytest.approx(float(dots["hovertext"][0].split()[0]), abs=0.5)

    filters = Filters([TWO.version_key()], [BY_BOTS])
    panels = panels_of(
        overviews_of(database, filters, groups, "health"), {TWO.version_key(): TWO}, {TWO.version_key(): "a"}
    )
    (seats,) = who_wins(panels, None).plots
    assert ", ".join(f"{bar.value:.0%}" for bar in seats.every_bar) == wins_in_words(result)
    endings = versions.endings({"a": groups[0]})["data"][0]
    assert [round(share * 90) for share in endings["y"]] == [result.won_by[way] for way in groups[0].won_by]
    for key, title in (("winning_score", "Winning score"), ("margin", "Winning margin")):
        assert cells(table, title) == [amount(result.scores[key].mean)]


@pytest.mark.parametrize("rules_id", ["crystals-1", "crystals-2", "swords-and-agiels-1"])
def test_a_dashboards_charts_agree_with_its_table_and_the_tracks_by_round(rules_id):
    replay = Replay.of_rows(game_for(bundled()[rules_id]), bots_rows(rules_id))
    measures, by_round = measure_replay(replay), replay.round_tracks()
    charts = session_charts(replay, measures)
    assert cells(figures_table(replay, measures), "Rounds") == [str(len(by_round))]
    for index, drawn in zip(telling_tracks(replay), charts, strict=False):
        key = replay.game.tracks[index].key
        for player, line in zip(replay.players, drawn["data"], strict=False):
            assert line["x"][-1] == len(by_round)
            for number, height, text in [*zip(line["x"], line["y"], line["hovertext"], strict=True)][1:]:
                value = by_round[number - 1][player][key]
                assert text.split("<br>")[0] == f"{player}, round {number}: {value}"
                assert height == pytest.approx(value, abs=0.02 * max(1, *line["y"]) + 0.05)
        shaded = {
            number
            for shape in drawn["layout"]["shapes"]
            if shape["fillcolor"] == STALE_SHADE
            for left, right in re.findall(r"M([\d.]+),0V1H([\d.]+)", shape["path"])
            for number in range(math.ceil(float(left)), math.ceil(float(right)))
        }
        assert [str(len(shaded))] == cells(figures_table(replay, measures), "Stale rounds")


def test_an_examinations_charts_agree_with_its_sentences(monkeypatch):
    found = examined(monkeypatch, planted().rules, 200_000)
    charts, said = examination_charts(found), {answer.key: answer.sentence for answer in answers(found)}

    strong, *_ = charts["worth"]["data"]
    assert f"“jackpot” ({strong['x'][0]:+.0f} points) is strong" in said["worth"]
    shares = {f"{share:.0%}" for share in charts["skill"]["data"][0]["x"]}
    assert set() < set(re.findall(r"(\d+%) of", said["skill"])) <= shares
    swings = [float(size) for size in re.findall(r"(\d+) points \(", said["stakes"])]
    assert swings == pytest.approx([bar["x"][0] for bar in charts["stakes"]["data"]], abs=0.5)
    names = charts["options"]["layout"]["yaxis"]["ticktext"]
    drawn = {trace["name"]: {names[row] for row in trace["y"]} for trace in charts["options"]["data"]}
    assert drawn == {"Dominant": {"jackpot"}, "Dead": {"nap", "castle (not offered)"}, "Fine": {"work"}}
    assert "“jackpot” is dominant; “nap” is dead; “castle” is never offered" in said["options"]
    _, first_of_three = charts["seats"]["data"][0]["y"]
    assert f"has {first_of_three:.0%} of the wins" in said["seats"]


def test_compare_and_the_games_page_count_the_same_sessions_and_ratings(database):
    rules = first_version(database, "Kelp", ["points"])
    for rounds in (7, 8, 8, 8, 8, 8, 7, 7, 8, 8):
        evening(database, rules, rounds, fun=4, minutes=10 * rounds)
    evening(database, rules, 1, is_finished=False, minutes=5)
    (group,), table = groups_of(database, rules)
    history = history_of(database, games_in(database).called("Kelp"))
    assert (cells(table, "Rounds"), cells(table, "Minutes")) == (["7.7"], ["77"])
    drawn = history_chart(history, has_links=False)
    assert "<span>7.7</span>" in drawn
    assert len(set(re.findall(r'class="dot" style="(left:100.0%[^"]*)', drawn))) == 7  # those of 8 rounds
    assert history.versions[0].mean("minutes") == 77
    minutes = versions.results({"kelp": group})[-1]["data"][0]
    assert sum(minutes["y"]) / 10 == 77
    assert len(set(zip(minutes["x"], minutes["y"], strict=True))) == 10

    points = spread("", [group], "rounds", 8)["data"]
    places = {place for trace in points for place in zip(trace["x"], trace["y"], strict=True)}
    assert len(places) == 11


def test_fun_is_the_mean_of_all_ratings_and_an_unfinished_session_says_so(database):
    rules = first_version(database, "Kelp", ["points"])
    evening(database, rules, 6, fun=5, players=("Ada", "Bo", "Cy"))
    evening(database, rules, 2, fun=1, is_finished=False)
    groups, table = groups_of(database, rules)
    ratings = [group.ratings["fun"] for group in groups]
    (version,) = history_of(database, games_in(database).called("Kelp")).versions
    assert version.mean("fun") == sum(number * mean for number, mean in ratings) / 5 == 3.4
    assert "2<small>unfinished</small>" in table


@pytest.mark.parametrize("query", [{"until": "2001-01-01"}, {"detail": "Map: small"}, {"plays": "10-"}])
def test_a_filter_on_evenings_leaves_the_bots_games(database, query):
    run_comparison(Workers(0), database, [TWO], 4, 5, 1)
    app = page("compare", versions=TWO.version_key(), **query)
    assert "simulated, 4 players" in words(app)
    assert not [button for button in app.button if "Let bots" in button.label]


def test_compare_begins_with_the_versions_that_were_played(database):
    saved = [first_version(database, "Kelp", ["points"])]
    for number in range(2, 8):
        saved.append(changed(saved[-1], {"id": f"kelp-{number}", "end_after_round": 10 + number}))
        save_ruleset(database, saved[-1])
    for rules in saved[:3]:
        evening(database, rules, 2)
    shown = labelled(page("compare", game="Kelp").multiselect, "Versions").value
    assert shown == [rules.version_key() for rules in (*saved[:3], saved[-1])]


def test_a_log_that_stops_early_is_not_called_fresh_and_its_verdict_is_shown():
    app = page("dashboard", session="session-2")
    top = " ".join(each.value for each in app.markdown).replace("\u2060", "")
    assert "No round was stale" not in top
    assert "The log can't say whether the game went stale" in top
    assert "The designer's verdict: still somewhat stale" in top


@pytest.mark.parametrize("rounds", [3, timelines.MOST_DOTTED_ROUNDS + 5])
def test_an_unsure_number_is_shown_as_unsure(rounds):
    actions = [{"name": "gamble", "do": "me.points += roll(6)"}]
    rules = changed(bundled()["score-pad"], {"actions": actions})
    rows = [Row(player=name, action="seat") for name in ("Ada", "Bo")]
    for number in range(1, rounds + 1):
        rows += [
            Row(round=number, player="Ada", action="gamble", cells={"roll": "6"}),
            Row(round=number, player="Bo", action="gamble" if number == 2 else "pass"),
        ]
    replay = Replay.of_rows(game_for(rules), [*rows, Row(action="end", player="Ada")])
    measures = measure_replay(replay)
    line = session_charts(replay, measures)[0]["data"][1]
    assert "markers" in line["mode"]
    assert line["marker"]["symbol"][line["x"].index(2)] == "circle-open"
    assert cells(result_table(replay), "Bo") == ["unsure"]
    assert f"points unsure in {rounds - 1} rounds, first in round 2" in " ".join(synopsis(replay, measures))
    assert result_figures(replay).mean_score is None
