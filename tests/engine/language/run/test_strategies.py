"""What a strategy takes, and what it and a seat may know."""

from random import Random

import pytest

from tests.engine.language.probe import failure, holds, refusal, table
from tests.support.own_games import played_both_ways, told


def choices(do, strategy):
    game = table(do, strategies={"s": strategy})
    return {played_both_ways(game, 2, seed, ["s"])[1][2].cells["choice"] for seed in range(40)}


@pytest.mark.parametrize(
    ("do", "strategy", "taken"),
    [
        ("choose([1, 2, 3])", "prefer(9); prefer(2); prefer(3)", "2"),
        ("choose([1, 2, 3])", "prefer([1, 3, 9])", "1 3"),
        ("choose([1, 2, 3])", "prefer([8, 9])", "1 2 3"),
        ("choose([1, 2, 3])", "if asking == 'go': prefer(max(options))", "3"),
        ("choose([1, 2], ask='Bid')", "prefer(2 if question == 'Bid' else 1)", "2"),
        ("choose([1, 2], by=others[0])", "prefer(me.seat)", "2"),
        ("choose(hand)", "prefer('Baron')", "Baron"),
        ("choose_some(hand)", "pass", "- Guard Baron Guard+Guard Guard+Baron Guard+Guard+Baron"),
        ("choose_some(hand, 1, 2)", "prefer(['Baron', 'Guard'])", "Guard+Baron"),
        ("choose_some(hand)", "prefer(hand)", "Guard+Guard+Baron"),
        ("choose([[1, 2], [2, 1]])", "prefer([[2, 1]])", "2+1"),
        ("choose([[1, 2], [3, 4]])", "prefer([2, 1]); prefer([3, 4])", "3+4"),
        ("choose([left, right])", "prefer(right)", "right"),
        ("choose([left, deck])", "if asking == 'go': prefer(deck)", "deck"),
    ],
)
def test_what_is_preferred(do, strategy, taken):
    assert choices(do, strategy) == set(taken.split())


def test_a_strategy_sees_open_piles_its_own_hand_and_the_size_of_the_rest():
    strategy = "if 'Baron' in hand + others[0].kept and len(deck) == len(others[0].hand): prefer(2)"
    assert holds("sum(choose([1, 2]) for _ in range(20)) == 40", strategies={"s": strategy}, styles=["s"])


@pytest.mark.parametrize(
    "look", ["deck[0]", "'Fool' in deck", "[c for c in deck]", "sorted(deck)", "deck + []"]
)
def test_a_strategy_that_reads_the_deck_is_refused(look):
    assert "can't look into" in refusal(strategies={"s": f"prefer({look})"})


@pytest.mark.parametrize(
    "look",
    [
        "deck",
        "others[0].hand[0]",
        "'Baron' in after(me).hand",
        "hand == others[0].hand",
        "[me.hand[0] for me in others]",
        "[deck][0][:]",
        "first(others[0])",
        "most(others[0].hand, 'value')",
        "options[0][0][0] if asking == 'go' else 0",
    ],
)
def test_a_strategy_that_reaches_a_hidden_pile_is_stopped(look):
    settings = {"strategies": {"s": f"prefer({look})"}, "helpers": "def first(me): return me.hand[0]"}
    assert "can't look into" in failure("choose([[deck], [left]])", ["s"], **settings)


def test_a_redeal_keeps_what_the_seat_has_seen():
    cards = [{"name": name} for name in ("Ace", "Two", "Three", "Four")]
    game = table("draw(); move(draw(deck, left), left, others[0].hand)", cards=cards)
    state, hands = told(game, "1 Ada go drawn=Ace|Two").state, {0: set(), 1: set()}
    for seed in range(60):
        game.sight.redeal(twin := state.copy(), seed % 2, Random(seed))
        assert sorted(card for pile in twin.piles for card in pile) == ["Ace", "Four", "Three", "Two"]
        hands[seed % 2].add(
            " ".join(twin.piles[game.names.pile_at(game.names.piles["hand"], n)][0] for n in (0, 1))
        )
    assert hands == {0: {"Ace Two"}, 1: {"Ace Two", "Three Two", "Four Two"}}
