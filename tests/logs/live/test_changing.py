"""A session whose rules change or grow as it is recorded."""

import json

import pytest

from engine.replay import replay_of
from engine.rulesets import bundled, changed, to_toml
from logs.design.feedback import feedback_of
from logs.design.games import games_in
from logs.design.next_version import base_of, rules_at_the_end, save_next_version
from logs.design.versions import history_of
from logs.live import live_session
from logs.live.parcels import Parcel, preview, take
from logs.sessions.catalog import StoredCatalog, save_ruleset
from logs.sessions.queries import Filters, changed_sessions, compare_groups, list_sessions
from logs.sessions.store import load_session
from logs.transfer.backup import back_up, restore
from logs.transfer.opening import open_database
from pages.export.report import report
from pages.web.change_view import changes_view, switch_view
from schema.row import Row
from schema.session import Entry
from tests.support.tabletop import seated

MARKET = bundled()["market-day"]


def sit(database, rules="market-day"):
    return live_session(database, seated(database, rules, "Ada seat; Bo seat"))


def type_in(live, *lines):
    """Accepts whatever the preview offers to add."""
    for line in lines:
        growth = preview(live.current(), line).growth
        take(live, Parcel(entry={}, line=growth.line if growth else line))
    return live


def change(live, note="", **wanted):
    cells = switch_view(live.database, live.current(), json.dumps(wanted)) if wanted else {}
    live.submit([Entry(row=Row(action="switch", cells=cells, note=note))], None)
    return live


def changed_evening(database):
    live = type_in(sit(database), "Ada picks")
    change(live, dial="pick.gain.apples", value=4)
    type_in(live, "Bo picks")
    change(live, "No feasts; and no #1")
    return type_in(live, "Ada sells", "Ada wins", "Bo rates 2 # Odd")


def grown_evening(database):
    lines = (
        "Ada 3",
        "Bo gold 3",
        "Bo builds",
        "Cy joins",
        "Cy carries; Ada has 2 wood",
        "Bo leaves",
        "Ada wins",
    )
    return type_in(sit(database, "score-pad"), *lines)


def evening_of_a_long_version(database):
    actions = [{"name": f"act{n}", "text": f"Words {n}. " * 900, "asks": ["roll"]} for n in range(5)]
    long = changed(MARKET, {"id": "market-day-2", "add_actions": actions, "add_tracks": [{"name": "team"}]})
    assert len(to_toml(long)) > 40_000
    save_ruleset(database, long)
    live = change(type_in(sit(database), "Ada picks"), version=long.id)
    row = Row(round=1, player="Bo", action="act1", cells={"roll": "4"}, tracks={"team": 0})
    live.submit([Entry(row=row)], None)
    return live


def told(replay):
    assert replay.refusals == []
    return [(step.sentence, step.tracks) for step in replay.steps], replay.changes


@pytest.mark.parametrize("evening", [changed_evening, grown_evening, evening_of_a_long_version])
def test_it_survives_every_export_and_a_backup(database, cli, tmp_path, evening):
    live = evening(database)
    expected = told(live.current().replay)
    for suffix in ("csv", "xlsx", "txt", "json"):
        path, other = tmp_path / f"evening.{suffix}", open_database(tmp_path / f"{suffix}.duckdb")
        assert cli("export", live.id, "--out", path).status == 0
        (imported,) = cli("import", path, "--db", other.path, "--json").json
        assert told(replay_of(load_session(other, imported["id"]))) == expected, suffix
    back_up(database, tmp_path / "backup")
    restore(other := open_database(tmp_path / "restored.duckdb"), tmp_path / "backup")
    assert told(replay_of(load_session(other, live.id))) == expected


def test_a_merge_brings_the_change_that_the_other_laptop_made(database, tmp_path):
    live = type_in(sit(database), "Ada picks")
    back_up(database, tmp_path / "first")
    restore(other := open_database(tmp_path / "other.duckdb"), tmp_path / "first")
    type_in(change(live_session(other, live.id), dial="pick.gain.apples", value=4), "Bo picks")
    type_in(live, "# A note at home")
    back_up(other, tmp_path / "second")
    restore(database, tmp_path / "second")
    replay = live.current(force=True).replay
    assert (replay.tracks()[1][0], len(replay.changes), len(replay.notes)) == (5, 1, 1)
    assert list_sessions(database, ids=[live.id])[0]["rules_changed"]


def test_undo_takes_back_a_change_and_a_new_word_with_its_line(database):
    live = change(type_in(sit(database), "Ada picks"), dial="pick.gain.apples", value=4)
    type_in(live, "Bo begs")
    assert "beg" not in live.submit([Entry(kind="undo")], None).replay.actions
    assert live.submit([Entry(kind="undo")], None).replay.game.rules == MARKET
    assert not list_sessions(database, ids=[live.id])[0]["rules_changed"]


def test_it_counts_for_no_means_unless_asked_and_every_place_agrees(database, cli):
    live = changed_evening(database)
    type_in(sit(database), "Ada picks", "Bo begs", "Ada wins", "Bo rates 4")  # a new word is no change
    assert [each["rules_changed"] for each in cli("sessions", "--json").json[:2]] == [False, True]
    assert (
        cli("replay", live.id, "--json").json["rules_changed"],
        cli("sessions").out.count("(rules changed)"),
    ) == (True, 1)
    with database.reading() as connection:
        query = "SELECT session FROM session_figures WHERE rules_changed"
        assert connection.execute(query).fetchall() == [(live.id,)]
    filters = Filters([MARKET.version_key()])
    (usual,), (asked,) = (
        compare_groups(database, filters._replace(changed=is_on), "rounds") for is_on in (False, True)
    )
    assert (usual.ratings["fun"], asked.ratings["fun"], changed_sessions(database, filters)) == (
        (1, 4),
        (2, 3),
        1,
    )
    game = games_in(database).of_rules(MARKET)
    (version,) = history_of(database, game).versions
    assert (version.sessions, version.changed, version.mean("fun")) == (1, 1, 4)
    answers = {each.question.text: each.versions[0] for each in feedback_of(database, game)}
    assert (answers["Fun"].counts, answers["Comment"].texts[0].text) == ({"4": 1}, "Odd")


def test_the_report_marks_the_place_on_each_chart_by_round(database):
    session, _, replay = changed_evening(database).current()
    page = report(session, replay).decode()
    data = json.loads(page.partition('type="application/json">')[2].partition("</script>")[0])
    by_round = [
        each["layout"] for each in data["figures"] if each["layout"]["xaxis"]["title"]["text"] == "Round"
    ]
    lines = [[shape["x0"] for shape in layout["shapes"] if shape["type"] == "line"] for layout in by_round]
    assert len(lines) > 2
    assert lines == [[0.5, 1.5]] * len(lines)
    assert sum("change" in step["marks"] for step in data["replay"]["steps"]) == 2


@pytest.mark.parametrize("evening", [changed_evening, grown_evening])
def test_its_rules_become_the_next_version(database, evening):
    session, _, replay = evening(database).current()
    rules = rules_at_the_end(session, replay)
    base = base_of(session, rules, StoredCatalog(database))
    save_next_version(database, base, rules, "second", "As we played it")
    saved = StoredCatalog(database)["second"]
    assert (saved.based_on, saved.settings()) == (session.rules["id"], replay.game.rules.settings())
    assert saved.house_rules == ("No feasts; and no #1" if replay.changes else "")


def test_only_versions_that_can_carry_the_game_on_are_offered(database):
    save_ruleset(database, changed(MARKET, {"id": "market-day-2", "end_at": 9}))
    save_ruleset(database, changed(MARKET, {"id": "market-day-3", "board": {"grid": [2, 2]}}))
    now = sit(database).current()
    assert changes_view(database, now)["versions"] == [("market-day-2", "market-day-2")]
    for wanted in (
        {"version": "market-day-3"},
        {"dial": "end_at", "value": 15},
        {"dial": "id"},
        {"value": []},
    ):
        assert [*switch_view(database, now, json.dumps(wanted))] == ["refusal"]


@pytest.mark.parametrize(
    ("line", "label", "unread"),
    [
        ("Bo trades", "Add the action 'trade'", ""),
        ("Bo stole", "Add the action 'steal'", ""),
        ("Bo wood 3", "Add the track 'wood'", ""),
        ("Bo has 3 wood 2 clay", "Add the track 'wood' and the track 'clay'", ""),
        ("Bo raids a farm", "Add the action 'raid'", "Bo raids a farm"),
    ],
)
def test_an_unknown_word_is_offered(database, line, label, unread):
    growth = preview(sit(database).current(), line).growth
    assert (growth.label, growth.unread) == (label, unread)


@pytest.mark.parametrize(
    "line",
    [
        "Bo biulds",
        "Bo pcik",
        "Bo glod 3",
        "Bo aples 2",
        "Bo laeves",
        "Bo Ada",
        "Di trades",
        "Bo 3",
        "Bo picks",
        "Bo spends 2 apples",
    ],
)
def test_a_slip_is_not(database, line):
    assert preview(sit(database).current(), line).growth is None


@pytest.mark.parametrize("line", ["Bo gets 3 wood", "Bo gains 3 wood", "Bo wood +3"])
def test_a_gain_adds_its_track_and_no_action(database, line):
    live = sit(database)
    assert preview(live.current(), line).growth.label == "Add the track 'wood'"
    replay = type_in(live, line).current().replay
    assert (replay.game.tracks[-1].key, replay.tracks()[1][-1]) == ("wood", 3)


def test_nor_is_any_word_in_a_game_with_rule_text(database):
    assert preview(sit(database, "pig").current(), "Bo trades").growth is None
