"""Bots' games against published and exact odds."""

from collections import Counter
from functools import cache
from math import sqrt

import pytest

from engine.bots.playing import play
from engine.contract.state import NOBODY
from engine.rulesets import changed, game_for
from tests.support.own_games import SCRIPTED, own


def check_odds(game, odds, games, styles=("random",)):
    """Within three and a half standard errors."""
    wins = Counter(play(game, 2, seed, None, styles).winner for seed in range(games))
    for seat, chance in odds.items():
        assert wins[seat] / games == pytest.approx(chance, abs=3.5 * sqrt(chance * (1 - chance) / games))


def test_pig_with_both_holding_at_twenty():
    twenty = "if pot >= 20 or points + pot >= goal: prefer('hold')\nprefer('roll')"
    game = game_for(changed(SCRIPTED["pig"], {"strategies": {"twenty": twenty}}))
    check_odds(game, {0: 0.5347}, 12_000, ["twenty"])  # Neller, Nifty Assignments 2010


def test_noughts_and_crosses_at_random():
    check_odds(game_for(SCRIPTED["noughts"]), {0: 737 / 1260, 1: 121 / 420, NOBODY: 8 / 63}, 4000)


def test_nim():
    @cache
    def against_perfect(stones):
        """The chance of a random player, who is to move."""
        takes = range(1, min(3, stones) + 1)
        return sum(
            n == stones or (not (stones - n) % 4 and after_any_reply(stones - n)) for n in takes
        ) / len(takes)

    def after_any_reply(stones):
        return sum(against_perfect(stones - n) for n in (1, 2, 3)) / 3

    game = game_for(SCRIPTED["nim"])
    check_odds(game, {0: 1}, 50, ["perfect", "random"])
    check_odds(game, {0: against_perfect(10)}, 3000, ["random", "perfect"])


@pytest.mark.parametrize(
    ("event", "chance"),
    [
        ("sum(dice(2, 6)) == 7", 1 / 6),
        ("roll(['claw', 'claw', 3]) == 'claw'", 2 / 3),
        ("draw() == draw()", 1 / 2),
        ("choose(deck) == 'Ace'", 1 / 2),
        ("len(choose_some(deck)) == 4", 1 / 8),
    ],
)
def test_dice_and_draws_go_by_copies_and_choices_by_distinct_options(event, chance):
    cards = [{"name": "Ace", "copies": 3}, {"name": "Two"}]
    check_odds(own(f"win(me if {event} else others)", cards=cards, can_pass=False), {0: chance}, 2000)
