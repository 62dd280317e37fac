"""Every name and function that a rule may use."""

import pytest

from engine.replay import Replay
from tests.engine.language.probe import TABLE, holds, table
from tests.support.own_games import played_both_ways, told
from tests.support.tabletop import clean


def test_a_false_claim_does_not_hold():
    assert not holds("gold == 3")


@pytest.mark.parametrize(
    "claim",
    [
        "7 / 2 == 3.5 and 7 // 2 == 3 and -7 % 3 == 2 and +2 * -3 == -6",
        "1 < 2 <= 2 != 3 and not 3 < 2 < 5 and (0 or 4) == 4 and (1 if [] else 2) == 2",
        "[1, 2] + [3] == [1, 2, 3] and [1, 2, 3][-1] == 3 and [1, 2, 3][::-1][1:] == [2, 1]",
        "[a * b for a in [1, 2] for b in [3, 4] if b > 3] == [4, 8] and [1] in [[1]] and 2 not in [1]",
        "len([0 for _ in range(2) for _ in range(3)]) == 6",
        "me is players[0] and me is not others[0] and space('Z9') is None",
        "left is left and left is not right and left == right == []",
        "[gold, me.gold, prize_pot, goal, steps, top_speed, round] == [2, 2, 4, 7, [1, 2], 3, 1]",
        "[p.seat for p in players] == [1, 2, 3] and [p.seat for p in others] == [2, 3]",
        "hand == ['Guard', 'Guard', 'Baron'] == others[0].hand and deck == ['Guard', 'Guard', 'Fool']",
        "[[c.value, c.suit, c.cost] for c in distinct(hand)] == [[1, 'red', 3], [3, 0, 0]]",
        "'Baron' in hand and hand[-1].name == 'Baron' and not discard",
        "[p.place for p in players] == ['A1', 'B3', 'A1'] and mines == ['B3', 'C4']",
        "spaces[:5] == ['A1', 'A2', 'A3', 'A4', 'B1'] and [mines[0].row, mines[0].column] == [2, 3]",
        "space(2, 3) == space('B3') == 'B3' and space(0, 1) is None and space(1, 5) is None",
        "distance(place, 'C4') == 5 and within(place, 1) == ['A2', 'B1'] and within(place, 0) == []",
        "players_on('A1') == [me, players[2]] and after(players[2]) == me",
        "most(hand, 'value') == ['Baron'] and least(hand, 'value') == ['Guard', 'Guard']",
        "most(players, 'gold') == players and most([], 'gold') == []",
        "count(hand, 'Guard') == 2 and distinct([2, 1, 2]) == [2, 1] and distinct([[1], [1]]) == [[1]]",
        "[len(hand), sum(steps), min(steps), max(1, 5), abs(-2), max([], default=9)] == [3, 3, 1, 5, 2, 9]",
        "any([0, 1]) and not all(n > 1 for n in steps) and all([]) and sum(n > 1 for n in steps) == 1",
        "sorted([2, 3, 1]) == range(1, 4) and sorted(steps, reverse=True) == range(2, 0, -1)",
        "roll(1) == 1 and roll(['claw']) == 'claw' and dice(3, [2]) == [2, 2, 2] and dice(0, 6) == []",
        "choose([]) is None and choose([4, 4]) == 4 and choose(steps, by=others[0], ask='Which?') in steps",
        "choose_some(hand, 3) == hand and choose_some(hand, most=0) == [] and choose_some([]) == []",
        "draw(left) is None and draw(deck, left) in left and len(deck) == 2",
    ],
)
def test_an_expression(claim):
    assert holds(claim)


@pytest.mark.parametrize(
    ("rule", "claim"),
    [
        ("gold += 9; others[0].gold -= 9", "[p.gold for p in players] == [5, 0, 2]"),
        ("points = 7; points *= 3; points //= 2; points %= 7; points /= 2", "points == 1.5"),
        ("points = prize_pot = 6", "[points, prize_pot, others[0].points] == [6, 6, 0]"),
        (
            "place = 'C4'; place.owner += 2; others[0].place = None",
            "mines[1].owner == 2 and not others[0].place",
        ),
        ("n = 0\nwhile True:\n n += 1\n if n < 3: continue\n break", "n == 3"),
        ("a = [1]; b = a; a += [2]", "a == [1, 2] and b == [1]"),
        (
            "live = hand; copy = hand[:]; joined = hand + []; draw()",
            "len(live) == 4 and len(copy + joined) == 6",
        ),
        ("for card in hand: move(card, hand, left)", "len(left) == 3 and not hand"),
        ("move('Baron', hand, left); move(['Guard'], hand, left)", "left == ['Guard', 'Baron']"),
        ("move(deck, deck, discard); draw()", "len(deck) == 2 and not discard"),
        ("target = 2; count = count(steps, target)", "count == 1"),
        ("eliminate(players[1])", "others == [after(me)] and after(me).seat == 3 and not players_on('B3')"),
        ("n = choose(range(1, points + 1))", "n is None"),
    ],
)
def test_a_statement(rule, claim):
    assert holds(claim, rule)


@pytest.mark.parametrize(
    ("board", "claim"),
    [
        ({"line": 9}, "place == 0 and spaces[-1].number == 9 and ahead(8, 5) == 9 and ahead(2, -5) == 0"),
        ({"line": 9}, "space(10) is None and distance(1, 9) == 8 and within(1, 2) == [0, 2, 3]"),
        ({"loop": 9}, "len(spaces) == 9 and ahead(8, 2) == 1 and ahead(0, -1) == 8 and distance(1, 8) == 2"),
        ({"grid": [3, 3], "diagonal": True}, "place is None and distance('A1', 'C3') == 2"),
        ({"links": {"Port": ["Mill"], "Inn": ["Mill"]}}, "within('Mill', 1) == ['Port', 'Inn']"),
        ({"links": {"Port": ["Mill"], "Isle": []}}, "distance('Port', 'Isle') is None"),
    ],
)
def test_a_board(board, claim):
    assert holds(claim, board=board)


@pytest.mark.parametrize(
    "name", ["deck", "hand", "place", "round", "players", "target", "roll", "mine", "state"]
)
def test_a_declared_name_hides_a_built_in_one_and_never_a_function(name):
    tracks = [{"name": name, "start": 5}, {"name": "if"}]
    assert holds(f"{name} == me.{name} == 6 and draw()", f"{name} += roll(1)", tracks=tracks)


def test_a_helper_sees_the_callers_player_and_the_tracks():
    helpers = (
        "def earn(n, more=1):\n    gold += n + more\n    return double(gold)\ndef double(n): return n * 2"
    )
    assert holds("earn(1) == 8 and earn(more=0, n=1) == 10", helpers=helpers)


def test_a_helpers_default_may_be_a_dial_or_me():
    assert holds(
        "[f() for goal in [0] for me in others] == [8, 8]", helpers="def f(n=goal, p=me): return n + p.seat"
    )


def test_redeclaring_a_pile_changes_only_the_keys_given():
    piles = [{"name": "deck", "per": "player"}, {"name": "discard", "per": "player"}]
    claim = "len(deck) == 2 and not discard and len(others[0].deck) == 3"
    assert holds(claim, "move(deck, deck, discard); draw()", piles=piles)


def test_play_asks_for_the_target_and_neither_moves_nor_pays():
    spell = {
        "name": "Spell",
        "cost": {"gold": 2},
        "target": "others[:1]",
        "do": "target.points += card.power",
    }
    claim = "others[0].points == 4 and gold == 2 and deck == ['Spell']"
    assert holds(claim, "play('Spell')", cards=[spell | {"power": 4}])


def test_a_card_is_laid_down_and_paid_for_before_it_takes_effect():
    do = "if kept == [card] and not hand and [gold, points] == [1, 3]: win(me)"
    card = {"name": "Spell", "copies": {"hand": 1}, "cost": {"gold": 1}, "gain": {"points": 3}, "do": do}
    outcome, rows = played_both_ways(table("", actions=[], cards=[card], played_to="kept"))
    assert (outcome.winner, rows[-1].action, rows[-1].cells) == (0, "play", {"card": "Spell"})


def test_a_row_holds_what_was_asked_in_order():
    do = "dice(2, [3]); draw(hand, left); choose([1]); choose(others); choose_some(steps); choose_some(steps)"
    settings = {
        "actions": [{"name": "go", "target": "mines", "do": do}],
        "cards": TABLE["cards"][:1],
        "strategies": {"set": "prefer('C4')\nprefer(players[-1])\nprefer([] if points else [2, 1])"},
    }
    cells = played_both_ways(table("", **settings), 3, styles=["set"])[1][3].cells
    assert cells == {"target": "C4", "roll": "3+3", "drawn": "Guard", "choice": "Set 3;1+2;1+2"}


def test_a_chosen_pile_goes_by_its_name_whatever_it_holds():
    game = table("draw(deck, choose([left, right, deck, kept])); points = len(right)")
    outcomes = [played_both_ways(game, seed=seed) for seed in range(20)]
    assert {rows[2].cells["choice"] for _, rows in outcomes} == {"left", "right", "deck", "Random 1's kept"}
    for outcome, rows in outcomes:
        assert outcome.final[0][0] == (rows[2].cells["choice"] == "right")
        assert clean(Replay.of_rows(game, rows)).tracks() == tuple(outcome.final)


def test_say_adds_to_the_steps_sentence():
    played = told(table("gold += 1; say(others[0], 'is stunned')"), "1 Ada go")
    assert played.steps[-1].text == "Ada: go. Ada's gold: 2 → 3. Bo is stunned."
