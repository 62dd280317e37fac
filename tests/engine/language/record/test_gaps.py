"""Gaps that once led to a false finding."""

import pytest

from tests.support.own_games import own, told
from tests.support.tabletop import clean

CARDS = [{"name": "Ace", "do": "pass", "copies": {"deck": 1, "discard": 1}}, {"name": "Two", "copies": 2}]


@pytest.mark.parametrize(
    ("actions", "script"),
    [
        (
            {"fish": "if roll(2) == 1: draw()", "shake": "move(hand, hand, hand)"},
            "1 Ada fish; 1 Ada shake; 1 Ada play card=Ace",
        ),
        (
            {"take": "draw()", "fish": "if roll(2) == 1: draw(discard)"},
            "1 Ada take; 1 Ada fish; 1 Ada play card=Ace; 1 Bo take drawn=Ace",
        ),
    ],
)
def test_a_card_may_have_come_into_a_hand_that_is_unsure(actions, script):
    parts = [{"name": name, "do": do} for name, do in actions.items()]
    clean(told(own(actions=parts, cards=CARDS, actions_per_turn=3), script))


def test_a_trigger_with_no_row_may_have_ended_the_game():
    triggers = [
        {"when": "round_start", "do": "for p in players: p.points += p.gold"},
        {"name": "bonus", "when": "game_end", "do": "players[0].points += roll(6)"},
    ]
    game = own("gold += roll(6)", triggers=triggers, end_at=5, can_pass=False)
    clean(told(game, "1 Ada go; 1 Bo go roll=1; 2 bonus roll=3"))


def test_rounds_in_which_nobody_played_may_have_gone_by():
    game = own("for _ in range(roll(3) - 1): skip_turn(me)", can_pass=False)
    clean(told(game, "Ada go; Bo go roll=3; Ada go roll=1; Bo go roll=1"))
