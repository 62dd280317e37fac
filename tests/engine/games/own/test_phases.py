"""The phases of a turn, and the order of turns."""

import pytest

from engine.replay import Replay
from engine.replay.prompts import outlook
from schema.problems import Refused
from tests.support.own_games import own, played_both_ways, told
from tests.support.tabletop import clean, only_finding, track

THROW = {"name": "throw", "phase": "roll", "do": "gold += roll(6)"}
BUILD = {"name": "build", "phase": "build", "gain": {"points": 1}}


def phased(*actions, **settings):
    phases = [{"name": "roll", "can_pass": False}, {"name": "build", "actions": 2}]
    return own(**{"actions": [*actions] or [THROW, BUILD], "phases": phases, "end_after_round": 2} | settings)


def first_turn(game, styles=("first",)):
    _, rows = played_both_ways(game, 2, styles=styles)
    clean(Replay.of_rows(game, rows))
    return [row.action for row in rows if row.round == 1 and row.player.endswith("1")]


def offered(game, script):
    return [offer.row.action for offer in outlook(told(game, script)).prompts[0].offers]


FIRST = {"strategies": {"first": "prefer(options[0])"}}


@pytest.mark.parametrize(
    ("actions", "turn"),
    [
        ([THROW, BUILD], "throw build build"),
        ([THROW | {"only_if": "False"}, BUILD], "build build"),
        ([THROW, BUILD | {"do": "end_phase()"}], "throw build"),
        ([THROW | {"do": "end_turn()"}, BUILD], "throw"),
        ([THROW, BUILD | {"only_if": "not points"}], "throw build pass"),
        ([BUILD | {"phase": ["roll", "build"]}], "build build build"),
        ([{"name": "any", "only_if": "phase == 'build'"}, THROW], "throw any any"),
        (
            [THROW | {"free": True, "only_if": "gold < 2", "do": "gold += 1"}, BUILD],
            "throw throw build build",
        ),
    ],
)
def test_a_phase_ends_when_used_up_or_empty_or_passed_or_ended(actions, turn):
    assert first_turn(phased(*actions, **FIRST)) == turn.split()


def test_a_pass_ends_the_phase_and_not_the_turn():
    game = phased(
        phases=[{"name": "build", "actions": 0}, "roll"],
        strategies={"idle": "prefer('throw')\nprefer('pass')"},
    )
    assert first_turn(game, ["idle"]) == ["pass", "throw"]


def test_a_trigger_reads_the_phase_only_after_an_action():
    triggers = [{"when": when, "do": "say(phase)"} for when in ("turn_start", "after_action", "turn_end")]
    steps = clean(told(phased(triggers=triggers), "1 Ada throw roll=1; 1 Ada build; 1 Ada build")).steps
    said = [word for step in steps for word in step.text.split() if word in ("None.", "Roll.", "Build.")]
    assert said == ["None.", "Roll.", "Build.", "Build.", "None."]


def test_a_card_has_a_phase_only_in_a_game_with_phases():
    cards = [{"name": "Wall", "phase": "build", "copies": {"hand": 1}, "do": "points += 5"}]
    assert first_turn(phased(THROW, cards=cards, strategies={"first": "prefer('Wall')"}))[:2] == [
        "throw",
        "play",
    ]
    assert track(
        clean(told(own("points += hand[0].phase", cards=[cards[0] | {"phase": 3}]), "1 Ada go")), "points"
    ) == [3, 0]


def test_in_a_log_a_later_phase_ends_those_before_it():
    game = phased(phases=["roll", "build"], triggers=[{"after": "pass", "do": "gold += 10"}])
    played = clean(told(game, "1 Ada build; 1 Bo throw roll=2; 2 Ada throw roll=1"))
    assert (played.tracks(), played.steps[-1].unsure) == (((1, 11), (0, 12)), ())


def test_a_phase_that_cannot_be_passed_and_has_no_row_leaves_its_effects_unsure():
    played = clean(told(phased(), "1 Ada build"))
    assert played.steps[-1].text.startswith("Ada's phase 'roll' was not recorded.")
    assert (played.steps[-1].unsure, track(played, "points")) == (((0, 1),), [1, 0])


def test_an_action_of_a_phase_that_is_over_is_a_finding():
    played = told(phased(), "1 Ada throw roll=1; 1 Ada build; 1 Ada throw roll=2")
    assert only_finding(played).message == "Ada's turn had ended before this."


def test_later_phases_are_offered_where_only_a_pass_lies_between():
    assert offered(phased(), "") == ["throw"]
    assert offered(phased(), "1 Ada throw roll=1") == ["build", "pass"]
    assert offered(phased(phases=["roll", "build"]), "") == ["throw", "build", "pass"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"actions": [THROW | {"phase": "rol"}]}, "unknown phase 'rol'. Did you mean 'roll'?"),
        ({"phases": []}, "List the phases"),
        ({"phases": ["roll", "build", "Roll"]}, "Two phases are called"),
        ({"actions": [THROW | {"only_if": "phase == 'biuld'"}]}, "can never be 'biuld'"),
        ({"phases": [], "actions": [{"name": "go", "do": "end_phase()"}]}, "needs phases"),
        ({"triggers": [{"after": "thorw", "do": "gold = 1"}]}, "Did you mean 'throw'?"),
    ],
)
def test_mistakes_in_phases(settings, message):
    with pytest.raises(Refused, match=message.replace("?", r"\?")):
        phased(**settings)


def turn_order(*triggers, do="", **settings):
    game = own(do, triggers=[*triggers], can_pass=False, end_after_round=3, **settings)
    _, rows = played_both_ways(game, 3)
    for log in (rows, [row.model_copy(update={"round": None}) for row in rows]):
        assert clean(Replay.of_rows(game, log)).state.round == 3
    return " ".join("".join(row.player[-1] for row in rows if row.round == n) for n in (1, 2, 3))


@pytest.mark.parametrize(
    ("when", "only_if", "do", "order"),
    [
        ("setup", "", "set_order(reversed(players))", "321 321 321"),
        ("round_start", "round == 2", "set_order([players[2]])", "123 312 312"),
        ("round_end", "", "set_order(reversed(order))", "123 321 123"),
        ("turn_start", "me.seat == 1", "set_order(others)", "123 231 231"),
        (
            "round_start",
            "round == 1",
            "set_order(reversed(players)); first_player(players[1])",
            "321 231 231",
        ),
        ("round_end", "round == 1", "eliminate(players[0]); set_order(reversed(order))", "123 32 32"),
        ("round_end", "", "set_order(sorted(order, by='points', reverse=True))", "123 132 132"),
    ],
)
def test_the_order_of_turns(when, only_if, do, order):
    assert turn_order({"when": when, "only_if": only_if, "do": do}, do="points += me.seat % 2") == order


def test_an_order_that_nobody_saw_is_learned_from_the_rows():
    draw_lots = {"when": "round_start", "do": "set_order([roll(players)] )"}
    played = clean(told(own("points += 1", triggers=[draw_lots]), "1 Cy go; 1 Bo go; 1 Ada go", "Ada Bo Cy"))
    assert (track(played, "points"), played.steps[-1].unsure) == ([1, 1, 1], ())


def test_a_ruleset_keeps_its_own_meaning_for_the_new_words():
    helpers = "def top(x):\n    return x + 1\ndef shuffle():\n    gold += 1"
    do = "order = 3; active = 4; shuffle(); points = top(order) + active + phase + seen[0]"
    game = own(do, helpers=helpers, dials={"phase": 10, "seen": [100]})
    assert clean(told(game, "1 Ada go")).tracks()[0] == (118, 1)
