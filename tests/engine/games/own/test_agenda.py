"""The order of turns and triggers, and the endings."""

import pytest

from engine.replay import Replay
from engine.rulesets import bundled, resolve
from tests.support.own_games import own, played_both_ways, told
from tests.support.tabletop import clean, only_finding

MOMENTS = ["setup", "round_start", "turn_start", "after_action", "turn_end", "round_end", "game_end"]
# Each asks something, so that it has a row.
EVERY_MOMENT = [{"name": when, "when": when, "do": "roll(2)"} for when in MOMENTS]


def course(do="", players=3, **settings):
    game = own(do, **{"can_pass": False, "end_after_round": 2, "min_players": 1} | settings)
    outcome, rows = played_both_ways(game, players)
    state = clean(Replay.of_rows(game, rows)).state
    assert (state.outcome, state.winners) == (outcome.result, outcome.winners)
    return outcome, rows[players:]


def seats(rows):
    """Who acted, with a space between rounds."""
    rounds = dict.fromkeys(row.round for row in rows)
    return " ".join("".join(row.player[-1] for row in rows if row.round == n) for n in rounds)


def test_the_moments_come_in_order():
    _, rows = course(players=1, triggers=EVERY_MOMENT[::-1], actions_per_turn=2, end_after_round=1)
    assert " ".join(row.action for row in rows) == (
        "setup round_start turn_start go after_action go after_action turn_end round_end game_end"
    )


def test_triggers_of_one_moment_run_as_written_if_their_condition_holds():
    rules = [("", "points = 1"), ("action == 'go'", "points *= 5"), ("points < 5", "points = 0")]
    triggers = [{"when": "after_action", "only_if": test, "do": do} for test, do in rules]
    assert course(triggers=triggers)[0].final == [(5, 0)] * 3


@pytest.mark.parametrize(
    ("do", "order"),
    [
        ("pass", "123 123"),
        ("first_player(players[2])", "123 312"),
        ("if me.seat == 1 and round == 1: skip_turn(after(me))", "13 123"),
        ("if me.seat == 1: skip_turn(after(me)); skip_turn(after(me))", "13 13"),
        ("gold += 1\nif gold == 1 and me.seat == 2: extra_turn(); extra_turn()", "12223 123"),
        ("gold += 1\nif gold == 1: extra_turn(); skip_turn(me)", "123 123"),
        ("gold += 1\nif gold == 1: skip_turn(me); extra_turn()", "123 123"),
        ("if me.seat == 2: extra_turn(); eliminate(me)", "123 13"),
    ],
)
def test_the_order_of_turns(do, order):
    assert seats(course(do)[1]) == order


@pytest.mark.parametrize(
    ("per_turn", "action", "taken"),
    [
        (3, {}, 3),
        (3, {"do": "end_turn(); gold += 1"}, 1),
        (0, {"do": "gold += 1\nif gold == 5: end_turn()"}, 5),
        (0, {"only_if": "gold < 2", "gain": {"gold": 1}}, 2),
        (0, {"target": "range(gold, 3)", "gain": {"gold": 1}}, 3),
        (1, {"only_if": "gold < 4", "gain": {"gold": 1}, "free": True}, 4),
        (0, {"name": "pass"}, 1),
        (2, {"name": "pass"}, 2),
    ],
)
def test_when_the_actions_stop(per_turn, action, taken):
    _, rows = course(
        players=1, actions=[{"name": "go"} | action], actions_per_turn=per_turn, end_after_round=1
    )
    assert len(rows) == taken


def test_a_turn_that_is_skipped_or_cut_short_by_falling_has_no_triggers():
    triggers = EVERY_MOMENT[2:5]
    _, rows = course(
        "if me.seat == 1: eliminate(me); skip_turn(players[0])", triggers=triggers, end_after_round=1
    )
    assert (seats(rows), rows[1].action) == ("113333", "go")


@pytest.mark.parametrize(
    ("do", "settings", "result", "winners", "has_game_end"),
    [
        ("points += me.seat", {}, "won", (2,), True),
        ("points += me.seat", {"high_is_good": False}, "won", (0,), True),
        ("points += min(me.seat, 2)", {}, "drawn", (1, 2), True),
        ("points += me.seat", {"end_at": 2}, "won", (1,), True),
        ("points += me.seat; gold -= me.seat", {"lead_track": "gold"}, "won", (0,), True),
        ("gold += me.seat", {"tracks": [{"name": "wood"}, {"name": "gold"}]}, "won", (2,), True),
        ("points += 1; end_game(); points -= 5", {}, "won", (0,), True),
        ("points += me.seat\nif me.seat == 3: eliminate(me)", {}, "won", (1,), True),
        ("win(others[0]); win(me)", {}, "won", (1,), False),
        ("win(others)", {}, "won", (1, 2), False),
        ("tie(others)", {}, "drawn", (1, 2), False),
        ("lose()", {}, "lost", (), False),
        ("eliminate(me)", {}, "won", (2,), False),
        ("eliminate(me)", {"last_standing": False}, "lost", (), False),
        ("for p in players: eliminate(p)", {}, "lost", (), False),
    ],
)
def test_an_ending(do, settings, result, winners, has_game_end):
    outcome, rows = course(do, triggers=EVERY_MOMENT[-1:], **settings)
    assert (outcome.result, outcome.winners, rows[-1].action == "game_end") == (result, winners, has_game_end)


def test_a_trigger_can_reach_the_goal_and_the_final_scoring_decides():
    triggers = [
        {"when": "turn_start", "do": "points += 3"},
        {"when": "game_end", "do": "players[2].points = 4"},
    ]
    outcome, rows = course(triggers=triggers, end_at=3)
    assert (outcome.winners, rows) == ((2,), [])


def test_an_endless_game_is_cut_off_after_a_thousand_rounds():
    outcome, _ = played_both_ways(own("points += 1", can_pass=False))
    assert (outcome.finished, outcome.final[0][0]) == (False, 1000)


def test_the_late_game_begins_with_the_next_round():
    assert told(own("late_game()"), "1 Ada go; 1 Bo go; 2 Ada go").state.late_round == 2


def test_a_rule_that_calls_milestone_replaces_the_default():
    played = told(own("points += 1\nif round == 2: milestone()"), "1 Ada go; 1 Bo go; 2 Ada go")
    assert [tally.milestone for tally in played.state.rounds] == [False, True]


def test_a_track_kept_by_hand_is_never_a_finding():
    clean(told(own("gold += 1", tracks=[{"name": "gold", "by_hand": True}]), "1 Ada go gold=7"))
    assert "7" in only_finding(told(own("gold += 1"), "1 Ada go gold=7")).message


def test_a_version_adds_to_what_is_there():
    changes = {
        "dials": {"prize": 2},
        "add_actions": [{"name": "roll", "do": "pot += prize"}, {"name": "nap"}],
    }
    rules = resolve({"id": "mine", "based_on": "pig", **changes}, bundled())
    assert [(part.name, "prize" in part.do) for part in rules.actions] == [
        ("roll", True),
        ("hold", False),
        ("nap", False),
    ]
    assert rules.dials == bundled()["pig"].dials | {"prize": 2}
