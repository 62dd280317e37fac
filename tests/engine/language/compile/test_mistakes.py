"""Mistakes, limits, and what a rule may not reach."""

import pytest

from engine.bots.playing import play
from engine.contract.asking import BrokenRule
from tests.engine.language.probe import failure, holds, refusal, table
from tests.support.own_games import told
from tests.support.tabletop import only_finding, track

ON_LINE_2 = "The action 'go', in do, line 2: "


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("pionts += 1", "Did you mean 'points'"),
        ("pionts = 1", "Did you mean 'points'"),
        ("me.glod = 1", "Did you mean 'gold'"),
        ("rol(6)", "Did you mean 'roll'"),
        ("points = hand[0].valu", "Did you mean 'value'"),
        ("points = count(hand, 'Gaurd')", "Did you mean 'Guard'"),
        ("most(players, 'glod')", "Did you mean 'gold'"),
        ("if gold = 1: pass", "write =="),
        ("if gold", "colon"),
        ("  gold = 1", "indentation"),
        ("gold == 1", "write = instead"),
        ("gold = 2 ** 2", "Multiply"),
        ("gold = 'a' + 'b'", "needs a number"),
        ("gold = len([0] * 9)", "needs a number"),
        ("gold = 1000000000001", "10¹²"),
        ("gold = me", "me.seat"),
        ("goal = 1", "can't be changed"),
        ("hand = []", "draw() and move()"),
        ("steps[0] = 1", "Lists never change"),
        ("steps.append(1)", "a = a + [b]"),
        ("hand[0].value = 1", "can't be changed"),
        ("owner = 1", "place.owner"),
        ("me.prize_pot = 1", "the table's"),
        ("target.gold = 1", "A target is known only"),
        ("max(hand, key='value')", "Use most("),
        ("dice(2)", "dice(count, sides)"),
        ("ahead(place, 1)", "line or a loop"),
        ("prefer(1)", "only in a strategy"),
        ("break", "inside a loop"),
        ("def f(): pass", "belongs in helpers"),
        ("gold = " + "-" * 100 + "1", "nested too deeply"),
    ],
)
def test_a_mistake_is_found_on_reading(line, fix):
    message = refusal(f"pass\n{line}")
    assert message.startswith(ON_LINE_2)
    assert fix in message


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (
            {"actions": [{"name": "go", "only_if": "roll(6) > 3"}]},
            "in only_if, line 1: only_if and target may",
        ),
        ({"actions": [{"name": "go", "target": "[draw()]"}]}, "in target, line 1: only_if and target may"),
        ({"actions": [{"name": "go", "target": "me"}]}, "square brackets"),
        ({"actions": [{"name": "go", "only_if": "f()"}], "helpers": "def f(): gold = 1"}, "may only look"),
        ({"triggers": [{"when": "setup", "do": "gold = 1"}]}, "belongs to the table"),
        ({"triggers": [{"when": "turn_strat"}]}, "Did you mean 'turn_start'"),
        ({"helpers": "def f(): g()\ndef g(): f()"}, "helpers, line 2: f() can't call itself"),
        ({"do": "n = 1; f(n)", "helpers": "def f(_): return n"}, "There is no name 'n'"),
        ({"strategies": {"s": "gold = 5"}}, "The strategy 's', line 1: A strategy may only look"),
        ({"cards": [{"name": "Ace", "copie": 2}]}, "Did you mean 'copies'"),
        ({"cards": [{"name": "Ace", "copies": {"dek": 2}}]}, "Did you mean 'deck'"),
        ({"piles": [{"name": "gold"}]}, "Rename one"),
        ({"board": {"line": 3, "loop": 3}}, "exactly one"),
        ({"board": {"line": 3, "start": [4]}}, "no space '4'"),
    ],
)
def test_a_mistake_in_a_setting(settings, words):
    assert words in refusal(**settings)


@pytest.mark.parametrize(
    "line",
    [
        *("import os", "from os import path", "global gold", "del gold", "assert gold", "raise gold"),
        *("class A: pass", "with hand: pass", "try: pass\nfinally: pass", "yield 1", "gold: int = 1"),
        *(
            f"say({value})"
            for value in ("lambda: 1", "f'{me}'", "(n := 1)", "*hand", "**hand", "b''", "1j", "...")
        ),
        *(f"say({value})" for value in ("{}", "{1}", "(1, 2)", "1 << 9", "'{0.at}'.format(me)", "'%s' % me")),
        *(f"say({owner}.__class__)" for owner in ("me", "hand", "hand[0]", "place", "''", "[me, 1][0]")),
        *(f"say({name})" for name in ("me.at", "place.at", "hand[0].order", "hand[0].f_value", "steps.copy")),
        *(f"say({name})" for name in ("state", "mine", "t", "c_0", "v_target", "__builtins__", "roll")),
        *(
            f"{name}(1)"
            for name in ("eval", "open", "getattr", "type", "__import__", "spend", "floor", "h_0")
        ),
        *("most(players, '__class__')", "me.at = 1", "for me.gold in steps: pass"),
    ],
)
def test_a_rule_reaches_only_the_documented_names(line):
    assert refusal(f"pass\n{line}").startswith(ON_LINE_2)


def test_the_compilers_own_names_and_code_in_text_are_harmless():
    rule = (
        "state = 1; mine = 2; t = 3; s = 4; random = 5; __builtins__ = 6; gold += roll(1); say('\\n)\"mine[')"
    )
    assert holds("state + mine + t + s + random + __builtins__ + gold == 24", rule)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("gold = draw(left).value", "None"),
        ("gold = 1 / points", "divides by zero"),
        ("gold = steps[2]", "none is at 2"),
        ("gold = max(steps[2:])", "empty list"),
        ("move('Fool', hand, left)", "'Fool' is not in 'hand'"),
        ("place = 'Z9'", "needs a space"),
        ("roll(0)", "at least one side"),
        ("gold = n; n = 1", "'n' has no value yet"),
        ("most(players, ['at'][0])", "has no 'at'"),
        ("say([1, 'a'][1] * 9)", "needs a number"),
        ("while True: pass", "100,000 steps"),
        ("for _ in range(1000000000000): pass", "100,000 steps"),
        ("say([1 for a in range(999) for b in range(999) if a < 0])", "100,000 steps"),
        ("while True: sorted(range(9000))", "100,000 steps"),
        ("say(range(10001))", "10,000 items"),
        ("dice(10001, 6)", "10,000 items"),
        ("say([range(6000), range(6000)])", "10,000 items"),
        ("while True: a = a + a", "10,000 items"),
        ("while True: a = [a, a]", "10,000 items"),
        ("choose_some(range(13))", "12 items at most"),
        ("while True: points = points * 2 + 1", "10¹²"),
        ("for _ in range(50): b = b + b + roll(1)", "10¹²"),
        ("for _ in range(50): b += b + roll(1)", "10¹²"),
        ("roll(1 // 1e-320 % 2)", "10¹²"),
        ("extra_turn()", "1,000 turns"),
    ],
)
def test_a_mistake_in_play_stops_the_bots(line, words):
    message = failure(f"a = [1]; b = len(a); say(b)\n{line}")
    assert message.startswith(ON_LINE_2)
    assert words in message


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"actions_per_turn": 0}, "1,000 actions"),
        ({"do": "play('Echo')", "cards": [{"name": "Echo", "do": "play(card)"}]}, "50 deep"),
        ({"strategies": {"s": "while True: pass"}, "styles": ["s"]}, "The strategy 's', line 1: This runs"),
        ({"triggers": [{"when": "turn_end", "do": "extra_turn()"}]}, "The trigger 'turn_end', in do, line 1"),
        (
            {
                "do": "f0()",
                "helpers": "".join(f"def f{n}(): f{n + 1}(); f{n + 1}()\n" for n in range(30))
                + "def f30(): pass",
            },
            "100,000 steps",
        ),
        ({"do": "for _ in range(90000): break", "end_after_round": 0}, "far more steps"),
    ],
)
def test_nothing_goes_on_for_ever(settings, words):
    assert words in failure(**settings)


def test_a_loop_that_is_too_long_does_not_spoil_the_rest_of_a_session():
    played = told(table("for _ in range(1000000000 if me.seat == 1 else 1): gold += 1"), "1 Ada go; 1 Bo go")
    assert "100,000 steps" in only_finding(played).message
    assert track(played, "gold") == [2, 3]


def test_a_rule_that_asks_more_than_a_row_holds_is_a_mistake():
    with pytest.raises(BrokenRule, match="line 1: This asks for more than one row can hold"):
        play(table(f"dice(9000, ['{'x' * 50}'])"), 2, 0, [])


def test_a_mistake_in_a_recorded_step_is_a_finding_and_has_no_effect():
    played = told(table("gold += 1\npoints = draw(left).value"), "1 Ada go")
    assert ON_LINE_2 in only_finding(played).message
    assert track(played, "gold") == [2, 2]
