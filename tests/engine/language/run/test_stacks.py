"""The top and the bottom of a pile, and who knows what lies there."""

from collections import Counter

import pytest

from engine.bots.playing import play
from tests.engine.language.probe import failure, holds, refusal
from tests.support.own_games import own, told
from tests.support.tabletop import clean, only_finding, track

LETTERS = {"cards": [{"name": name, "value": at} for at, name in enumerate("ABCD", 1)]}
TWINS = {"cards": [{"name": "A", "copies": 2}, {"name": "B"}, {"name": "C"}]}
DRAW_ALL = "[draw(), draw(), draw(), draw()]"


@pytest.mark.parametrize(
    ("before", "claim"),
    [
        (
            "put_on_top(['A', 'B'], deck, deck)",
            "top(deck, 2) == ['B', 'A'] and [draw(), draw()] == ['B', 'A']",
        ),
        ("put_under(['B', 'A'], deck, deck)", f"{DRAW_ALL}[2:] == ['B', 'A']"),
        ("put_under('A', deck, deck); put_on_top('D', deck, deck)", f"{DRAW_ALL}[::3] == ['D', 'A']"),
        (
            "put_on_top(deck, deck, left)",
            "top(left, 9) == ['D', 'C', 'B', 'A'] and left == ['A', 'B', 'C', 'D']",
        ),
        ("first = top(deck, 3)", f"top(deck, 2) == first[:2] and {DRAW_ALL}[:3] == first"),
        ("put_under('A', deck, deck)", "top(deck, 4)[3] == 'A' and top(left) == [] and top(deck, 0) == []"),
        ("first = top(deck, 4); put_on_top(first, deck, deck)", "top(deck, 4) == reversed(first)"),
        ("put_on_top(['A', 'B', 'C'], deck, deck); move('B', deck, hand)", "top(deck, 2) == ['C', 'A']"),
        ("put_on_top('A', deck, left); move('B', deck, left)", "[draw(left), draw(left)] == ['A', 'B']"),
        ("put_under('A', deck, left); move('B', deck, left)", "[draw(left), draw(left)] == ['B', 'A']"),
    ],
)
def test_a_pile_has_a_top_a_middle_and_a_bottom(before, claim):
    assert holds(claim, before, **LETTERS)


def test_of_like_copies_the_uppermost_moves():
    lay = "put_on_top(['C', 'A', 'B', 'A'], deck, deck); move('A', deck, hand)"
    assert holds("top(deck, 3) == ['B', 'A', 'C']", lay, **TWINS)


@pytest.mark.parametrize(
    "do",
    [
        "put_on_top('A', deck, deck); shuffle(deck); c = draw()",
        "put_on_top(deck, deck, discard); c = draw()",
        "c = top(deck, 2)[1]",
    ],
)
def test_the_middle_is_shuffled_evenly(do):
    game = own(f"{do}; points = c.value; end_game()", can_pass=False, **LETTERS)
    counts = Counter(play(game, 1, seed, None, ["random"]).final[0][0] for seed in range(800))
    assert sorted(counts) == [1, 2, 3, 4] and all(160 < times < 240 for times in counts.values())


def test_what_top_settles_is_logged_as_drawn_and_stays():
    game = own("points += top(deck, 2)[1].value", **LETTERS)
    played = clean(told(game, '1 Ada go drawn="C|B"; 1 Bo go'))
    assert track(played, "points") == [2, 2]
    assert played.steps[-2].open_text == "Ada: go, draws 2 cards. Ada's points: 0 → 2."


def test_a_draw_that_is_not_the_top_card_is_a_finding():
    game = own("put_on_top('A', deck, deck); draw(deck, discard)", **LETTERS)
    assert "the deck had another on top" in only_finding(told(game, "1 Ada go drawn=B")).message
    assert clean(told(game, "1 Ada go")).state.piles[1] == ["A"]


def test_a_known_card_is_followed_under_unseen_ones():
    do = "put_on_top('D', deck, deck); put_on_top(top(deck, 2)[1], deck, deck); draw(); points = draw().value"
    played = clean(told(own(do, **LETTERS), "1 Ada go"))
    assert (track(played, "points"), played.steps[-1].unsure) == ([4, 0], ())


def test_a_rule_that_only_looks_may_use_top_on_an_open_pile_in_order():
    lay = {"when": "setup", "do": "put_on_top(['A', 'B'], deck, discard)"}
    game = own(
        actions=[{"name": "go", "target": "top(discard)", "do": "points = target.value"}],
        triggers=[lay],
        **LETTERS,
    )
    assert track(clean(told(game, "1 Ada go")), "points") == [2, 0]
    assert "only at a pile that all see" in refusal(actions=[{"name": "go", "only_if": "top(deck)"}])
    shuffled = {"when": "setup", "do": "draw(deck, discard)"}
    assert "laid in order" in failure(
        actions=[{"name": "go", "only_if": "top(discard)"}], triggers=[shuffled]
    )


GUESS = "if choose(['A', 'B', 'C', 'D'], ask='Which?') == {card}:\n    win(me)\nlose()"


def guessing(look, card="draw()", pile="deck", **settings):
    """A look, and then in another action a guess at a hidden card."""
    actions = [
        {"name": "look", "phase": "look", "do": look},
        {"name": "guess", "phase": "guess", "do": GUESS.format(card=card)},
    ]
    strategies = {"keen": f"prefer(seen({pile})[:1])"}
    return own(
        actions=actions, phases=["look", "guess"], can_pass=False, strategies=strategies, **LETTERS | settings
    )


def share_won(game, style, games=40):
    return sum(play(game, 2, seed, None, [style, "random"]).winner == 0 for seed in range(games)) / games


DEAL = "draw(deck, others[0].hand); "
IN_HAND = {"card": "others[0].hand[0]", "pile": "others[0].hand"}


@pytest.mark.parametrize("style", ["keen", "search:40"])
@pytest.mark.parametrize(
    ("look", "more", "knows"),
    [
        ("show(top(deck), me)", {}, True),
        ("show(top(deck), players)", {}, True),
        ("show(top(deck), others)", {}, False),
        ("_ = top(deck)", {}, False),
        ("show(top(deck), me); shuffle(deck); draw(deck, others[0].hand)", {}, False),
        ("put_on_top(choose(top(deck, 3)), deck, deck)", {}, True),
        ("put_on_top(choose(top(deck, 4), by=others[0]), deck, deck)", {}, False),
        ("show(top(deck, 4), me); put_on_top(choose(top(deck, 4), by=others[0]), deck, deck)", {}, False),
        ("show(top(deck, 2), me); put_under(top(deck), deck, deck)", {}, True),
        ("put_on_top(draw(), hand, deck)", {}, True),
        (DEAL + "show(others[0].hand, me)", IN_HAND, True),
        (DEAL + "show(others[0].hand[0], me)", IN_HAND, True),
        ("show(top(deck), me); " + DEAL, IN_HAND, True),
        ("draw(); pass_on('hand')", IN_HAND, True),
        (DEAL, IN_HAND, False),
    ],
)
def test_a_player_knows_what_they_saw_for_as_long_as_they_can_follow_it(look, more, knows, style):
    share = share_won(guessing(look, **more), style, 12 if knows else 40)
    assert share == 1 if knows else share < 0.5


@pytest.mark.parametrize("laid_before", [False, True])
def test_search_knows_the_cards_that_it_is_offered(laid_before):
    game = own(
        "if choose(top(deck, 3)) == sorted(top(deck, 3), by='value')[1]: win(me)\nlose()",
        triggers=[{"when": "setup", "do": "_ = top(deck, 2)"}] if laid_before else [],
        can_pass=False,
        cards=[{"name": f"C{n}", "value": n} for n in range(40)],
    )
    assert share_won(game, "search:40", 10) == 1


def test_a_seat_is_told_what_it_knows():
    game = own("show(top(deck, 2), me)", **LETTERS)
    played = clean(told(game, '1 Ada go drawn="C|B"'))
    assert [game.sight.known(played.state, seat) for seat in (0, 1)] == [[("the deck", ["C", "B"])], []]
    assert played.steps[-1].open_text == "Ada: go, draws 2 cards. Ada sees 2 cards."
