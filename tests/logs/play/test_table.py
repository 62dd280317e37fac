import json
from functools import partial

import pytest

from engine.replay import replay_of
from engine.rulesets import bundled, changed
from engine.rulesets.toml_text import write_toml
from logs.design.games import games_in
from logs.design.last_change import what_it_did
from logs.design.testers import testers_of as people_who_tested
from logs.design.versions import history_of
from logs.disk import StorageError
from logs.live import live_session
from logs.play.orders import Order, carry_out
from logs.play.starting import Seat, start_play_on
from logs.play.store import load_play
from logs.play.table import Table, table_for
from logs.sessions.queries import (
    RECORDED,
    WITH_BOTS,
    Filters,
    changed_sessions,
    compare_groups,
    list_sessions,
)
from logs.sessions.store import load_session
from logs.transfer.backup import back_up, restore
from logs.transfer.opening import open_database
from pages.web.seat_view import seat_view
from schema.problems import Refused
from schema.row import Row
from schema.session import Entry
from tests.support.own_games import own
from tests.support.playing import HIDDEN_HANDS, move, play_to_the_end, table_of

CRYSTALS = bundled()["crystals-1"]
DICE = own("points += roll(1000)", can_pass=False, end_after_round=3).rules


def stored(table):
    return replay_of(load_session(table.database, table.id))


def rolls(table):
    return [row.cells["roll"] for row in stored(table).rows if "roll" in row.cells]


def question(table):
    return table.use(
        lambda table: [(seat, list(table.dealer.waiting[seat].ask.options)) for seat in table.asked]
    )


def test_a_restart_resumes_a_row_in_the_middle_with_the_die_that_was_rolled(database):
    move(table := table_of(database, CRYSTALS, "Ada", "Bo"))
    assert table.dealer.waiting[0].ask.kind == "place"
    restarted = Table(database, table.id)
    assert question(restarted) == question(table)
    assert restarted.dealer.waiting[0].trail == table.dealer.waiting[0].trail


def test_a_second_tap_and_a_tap_from_before_a_take_back_do_nothing(database):
    table = table_of(database, DICE, "Ada", "Bo")
    token = table.token(0)
    for _ in range(2):
        table.use(lambda table: table.answer(0, token, [0]))
        move(table)
    assert [row.player for row in stored(table).rows[2:]] == ["Ada", "Bo", "Ada"]
    for _ in range(2):
        table.use(lambda table: table.take_back(0))
    table.use(lambda table: table.answer(0, "0-1", [0]))
    assert len(rolls(table)) == 2


def test_a_take_back_goes_back_past_the_bots_tells_everybody_and_gives_no_new_roll(database):
    table = table_of(database, DICE, "Ada", "Bo:random")
    for _ in range(4):
        move(table)
    before = rolls(table)
    table.use(lambda table: table.take_back(0))
    assert rolls(table) == before[:2]
    assert "takes back the last move, in Ada's turn" in stored(table).notes[-1].text
    play_to_the_end(table)
    assert rolls(table)[:4] == before


@pytest.mark.parametrize(
    ("action", "options"),
    [
        ({"target": "[1, 2]"}, ["go", "pass"]),
        ({"do": "points = choose([1, 2])"}, ["go", "pass"]),
        ({"do": "points = roll(6) * choose([1, 2])"}, [1, 2]),
    ],
)
def test_an_action_can_be_reconsidered_until_it_has_shown_something(database, action, options):
    move(table := table_of(database, own(actions=[{"name": "go", **action}]).rules, "Ada", "Bo"))
    table.use(lambda table: table.reconsider(0, table.token(0)))
    assert question(table) == [(0, options)]


@pytest.mark.parametrize(
    ("rule", "may"),
    [
        ("move(choose(hand), hand, shown)", True),
        ("move(choose_some(hand, 1, 2), hand, shown)", True),
        ("move(choose(after(me).hand), after(me).hand, hand)", False),
        ("show(after(me).hand, me)\npoints = choose([1, 2])", False),
        ("move(after(me).hand, after(me).hand, shown)\npoints = choose([1, 2])", False),
        ("pass_on('hand')\npoints = choose([1, 2])", False),
        ("points = choose([1, 2] if 'GemAx' in after(me).hand else [3, 4])", False),
    ],
)
def test_a_seat_may_go_back_from_its_own_hand_but_not_from_anothers(database, rule, may):
    spy = {"name": "spy", "do": "show(after(me).hand, me)"}  # with which the seats' memory is kept
    rules = changed(HIDDEN_HANDS, {"actions": [{"name": "go", "do": rule}, spy]})
    move(table := table_of(database, rules, "Ada", "Bo"))
    assert (table.asked, table.dealer.may_reconsider(0)) == ([0], may)


def test_back_goes_through_several_choices_one_at_a_time(database):
    table = table_of(database, own("points = choose([1, 2]) + choose([3, 4])").rules, "Ada", "Bo")
    move(table), move(table)
    for options in ([1, 2], ["go", "pass"], ["go", "pass"]):
        table.use(lambda table: table.reconsider(0, table.token(0)))
        assert question(table) == [(0, options)]


def test_an_undo_on_record_gives_no_new_roll(database):
    table = table_of(database, DICE, "Ada", "Bo")
    for _ in range(3):
        move(table)
    before = rolls(table)
    table.live.submit([Entry(kind="undo")], None)
    assert question(table) == [(0, ["go"])]
    move(table)
    assert rolls(table) == before


def test_play_goes_on_from_whatever_is_recorded_or_amended_meanwhile(database):
    move(table := table_of(database, DICE, "Ada", "Bo"))
    first = stored(table).steps[-1].logged
    amended = Entry(kind="amend", target=first.key, row=first.row.model_copy(update={"cells": {"roll": "7"}}))
    recorded = Entry(row=Row(round=1, player="Bo", action="go", cells={"roll": "9"}))
    table.live.submit([amended, recorded], None)
    assert question(table) == [(0, ["go"])]
    assert table.dealer.start.values == [[7, 0], [9, 0]]
    play_to_the_end(table)
    assert (stored(table).state.over, stored(table).findings) == (True, [])


def test_a_note_from_elsewhere_is_no_obstacle_and_an_end_stops_the_questions(database):
    table = table_of(database, DICE, "Ada", "Bo")

    def overtaken(table):
        table.live.submit([Entry(id="once", row=Row(action="note", note="Hm."))], None)
        table.answer(0, table.token(0), [0])

    table.use(overtaken)
    assert len(rolls(table)) == 1
    table.live.submit([Entry(row=Row(action="end"))], None)
    assert question(table) == []


def test_an_answer_that_could_not_be_stored_is_forgotten(database, monkeypatch):
    table = table_of(database, DICE, "Ada", "Bo")

    def full_disk(*_):
        raise StorageError("The disk is full.")

    with monkeypatch.context() as patched, pytest.raises(StorageError):
        patched.setattr("logs.sessions.appending.insert", full_disk)
        move(table)
    assert (question(table), load_play(database, table.id).answers) == ([(0, ["go"])], ())


def test_a_backup_carries_the_game_and_an_export_none_of_its_secrets(database, tmp_path, cli):
    move(table := table_of(database, HIDDEN_HANDS, "Ada", "Bo@"))
    back_up(database, tmp_path / "backup")
    restore(other := open_database(tmp_path / "other.duckdb"), tmp_path / "backup")
    assert question(Table(other, table.id)) == question(table)
    assert cli("export", table.id, "-o", tmp_path / "game.json").status == 0
    text = (tmp_path / "game.json").read_text()
    assert table.play.seed not in text and table.holders[1].key not in text


def test_a_merge_that_puts_another_laptops_note_among_the_rows_changes_no_die(database, tmp_path):
    move(table := table_of(database, DICE, "Ada", "Bo"))
    back_up(database, path := tmp_path / "other.duckdb")
    other = open_database(path)
    live_session(other, table.id).submit([Entry(row=Row(action="note", note="From elsewhere."))], None)
    move(table)
    before = table.play
    restore(database, path)
    assert (question(table), table.play) == ([(0, ["go"])], before)
    assert [note.text for note in stored(table).notes] == ["From elsewhere."]


def test_bots_are_marked_everywhere_and_are_no_testers(database, tmp_path, cli):
    people, mixed = table_of(database, DICE, "Ada", "Bo"), table_of(database, DICE, "Ada", "Cy:random")
    for table in (people, mixed):
        play_to_the_end(table)
    groups = compare_groups(database, Filters([DICE.version_key()]), "rounds")
    assert [(group.source, group.games) for group in groups] == [(RECORDED, 1), (WITH_BOTS, 1)]
    game = games_in(database).of_session(mixed.snapshot.session)
    assert {each.person.name: each.plays for each in people_who_tested(database, game)} == {"Ada": 2, "Bo": 1}
    with database.reading() as connection:
        assert connection.execute("SELECT session FROM session_figures WHERE with_bots").fetchall() == [
            (mixed.id,)
        ]
    assert "(with bots)" in cli("sessions").out
    for suffix in ("html", "md"):
        cli("export", mixed.id, "-o", path := tmp_path / f"game.{suffix}")
        assert "Played with bots" in path.read_text()
    for suffix in ("csv", "xlsx", "txt", "json"):
        cli("export", mixed.id, "-o", path := tmp_path / f"game.{suffix}")
        assert json.loads(cli("replay", path, "--json").out)["with_bots"], suffix


def test_a_version_that_was_played_with_bots_is_not_called_unplayed(database):
    play_to_the_end(table := table_of(database, DICE, "Ada", "Cy:random"))
    game = games_in(database).of_session(table.snapshot.session)
    assert "played only with bots" in " ".join(what_it_did(history_of(database, game)))


def test_a_seat_goes_to_a_bot_and_back_and_is_marked_only_once_the_bot_has_moved(database):
    table = table_of(database, DICE, "Ada", "Bo")
    table.use(lambda table: table.hand_over(1, "random"))
    move(table)
    assert not stored(table).has_bots
    move(table)
    table.use(lambda table: table.hand_over(1, ""))
    move(table)
    assert (stored(table).has_bots, stored(table).bots, question(table)) == (True, [], [(1, ["go"])])
    with pytest.raises(Refused, match="no bot 'chess'"):
        table.use(lambda table: table.hand_over(1, "chess"))


def test_a_quick_bot_stands_in_until_practised_is_ready(database, monkeypatch):
    monkeypatch.setattr("logs.play.table.is_ready", lambda *_: False)
    move(table := table_of(database, DICE, "Ada:practised", "Bo"))
    assert stored(table).facts[0] == {"Playtrace bot": "practised", "Playtrace stand-in": "random"}


def test_a_failing_strategy_is_over_once_the_seat_is_handed_on(database):
    rules = own(strategies={"rash": "return 1 // gold"}).rules
    move(table := table_of(database, rules, "Ada:rash", "Bo"))
    assert table.dealer.trouble
    table.use(lambda table: table.hand_over(0, ""))
    assert question(table) == [(0, ["go", "pass"])]


@pytest.mark.parametrize("settings", [{}, {"steal_on_win": True}])
def test_a_recorded_session_is_played_on_from_a_step(database, settings):
    source = live_session(database, "session-1").current()
    names = source.replay.players
    seats = [
        Seat(names[1]),
        Seat(names[0], "hunter"),
        *(Seat(f"Bot {n}", "farmer") for n in range(len(names) - 2)),
    ]
    table = table_for(database, start_play_on(database, source, 20, changed(CRYSTALS, settings), seats))
    table.use(lambda table: table.set_pace(is_quick=True))
    assert stored(table).steps[0].logged.row.player == names[1]
    assert table.dealer.start.round in (source.replay.steps[20].round, source.replay.steps[20].round + 1)
    findings = len(stored(table).findings)
    for _ in range(10):
        move(table)
    played = stored(table)
    assert (played.refusals, len(played.findings)) == ([], findings)
    assert played.game.rules.steal_on_win == bool(settings)
    assert list_sessions(database, ids=[table.id])[0]["with_bots"]
    assert load_session(database, "session-1") == source.session


def test_early_rounds_that_are_played_on_from_count_only_once(database):
    play_to_the_end(first := table_of(database, HIDDEN_HANDS, "Ada", "Bo"))
    again = start_play_on(database, first.live.current(), 6, HIDDEN_HANDS, [Seat("Ada"), Seat("Bo")])
    play_to_the_end(table_for(database, again))
    filters = Filters([HIDDEN_HANDS.version_key()])
    (usual,), (asked,) = (
        compare_groups(database, filters._replace(changed=on), "rounds") for on in (False, True)
    )
    assert (usual.games, asked.games, changed_sessions(database, filters)) == (1, 2, 1)
    (version,) = history_of(database, games_in(database).of_rules(HIDDEN_HANDS)).versions
    assert (version.sessions, version.changed) == (1, 1)
    with database.reading() as connection:
        assert connection.execute("SELECT session FROM session_figures WHERE played_on").fetchall() == [
            (again,)
        ]


def test_rules_with_other_copies_of_a_card_are_refused_and_not_ignored(database):
    move(table := table_of(database, HIDDEN_HANDS, "Ada", "Bo"))
    more = changed(HIDDEN_HANDS, {"add_cards": [{"name": "Shark", "copies": 6}]})
    with pytest.raises(Refused, match="another number of 'Shark'"):
        start_play_on(database, table.live.current(), 2, more, [Seat("Ada"), Seat("Bo")])


@pytest.mark.parametrize(("before", "after"), [(1, 2), (2, 1)])
def test_the_last_round_can_change_once_its_turns_are_over_and_the_due_trigger_stays(database, before, after):
    bid = {"name": "bid", "when": "round_end", "do": "table_points += choose([1, 2], by=players[0])"}
    tracks = [{"name": "points"}, {"name": "table_points", "per": "table"}]
    rules = own(tracks=tracks, triggers=[bid], can_pass=False, end_after_round=before).rules
    table = table_of(database, rules, "Ada", "Bo")
    move(table), move(table)
    first = {"name": "first", "when": "setup", "do": "table_points = 100"}
    order_a_change(table, write_toml({"end_after_round": after, "triggers": [first, bid]}))
    play_to_the_end(table)
    played = stored(table)
    assert (played.state.round, played.state.table, played.findings) == (after, [after], [])


def test_a_seat_is_told_what_it_was_shown_and_knows_no_more_and_no_less_after_a_change(database):
    spy = {"name": "spy", "do": "show(after(me).hand, me)\ndraw()"}
    move(table := table_of(database, changed(HIDDEN_HANDS, {"actions": [spy]}), "Ada", "Bo"))

    def known(seat):
        return table.dealer.game.sight.known(table.dealer.start, seat)

    ((label, spied),) = known(0)
    assert (label, len(spied), known(1)) == ("Bo's hand", 2, [])
    seen = [table.use(partial(seat_view, seat=seat))["news"][-1]["seen"] for seat in (0, 1)]
    assert (sorted(seen[0][1:]), seen[1]) == (sorted(spied), [])
    order_a_change(table, "end_after_round = 6")
    move(table)
    assert known(0) == [(label, spied)]
    assert [label for label, _ in known(1)] == ["Ada's hand"]


def order_a_change(table, rules="", note="", *, is_host=True):
    order = Order(kind="change", id="a", rules=rules, note=note)
    table.use(lambda table: carry_out(order, table, [0], is_host=is_host))


def test_a_change_of_rules_holds_from_there_and_changes_no_die(database):
    rules = own("points += roll(1000) * times", dials={"times": 1}, actions_per_turn=3, can_pass=False).rules
    table = table_of(database, rules, "Ada", "Bo")
    for _ in range(3):
        move(table)
    unchanged = rolls(table)
    for _ in range(2):
        table.use(lambda table: table.take_back(table.play.rewinds))
    for _ in range(2):  # the second is a retry
        order_a_change(table, "dials.times = 2")
    for _ in range(2):
        move(table := Table(database, table.id))
    first, *later = map(int, unchanged)
    assert (rolls(table), len(stored(table).changes)) == (unchanged, 1)
    assert stored(table).final["Ada"] == first + 2 * sum(later)


def test_a_change_in_the_middle_of_a_move_rolls_its_die_no_second_time(database):
    move(table := table_of(database, CRYSTALS, "Ada", "Bo"))
    before = question(table)
    order_a_change(table, note="No hiding in corners")
    move(table)
    assert question(table) == before
    with pytest.raises(Refused):
        order_a_change(table, note="I win", is_host=False)


def test_a_bot_can_stand_in_for_a_player_who_joined(database):
    move(table := table_of(database, bundled()["market-day"], "Ada", "Bo"))
    table.live.submit([Entry(row=Row(player="Cy", action="join"))], None)
    table.use(lambda table: table.hand_over(2, "random"))
    play_to_the_end(table)
    assert (stored(table).has_bots, stored(table).findings, stored(table).state.over) == (True, [], True)


def test_a_change_leaves_a_player_who_has_moved_the_rest_of_the_turn(database):
    table = table_of(database, CRYSTALS, "Ada", "Bo")
    table.live.submit([Entry(row=Row(player="Ada", action="adjust", tracks={"energy": 9}))], None)
    while not table.dealer.game.turn_is_done(table.dealer.start):
        move(table)
    before = question(table)
    order_a_change(table, note="No hiding in corners")
    assert (question(table), table.dealer.start.seat, table.dealer.start.round) == (before, 0, 1)
