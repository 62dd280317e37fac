from random import Random

import pytest

from engine import turns
from engine.bots import playout
from engine.bots.playout import play, play_on
from engine.games.crystals.bots import CrystalsBots
from engine.games.crystals.cards import EFFECTS
from engine.rulesets import bundled, changed, game_for
from tests.support.tabletop import bots_rows, crystals

GAME = game_for(bundled()["crystals-2"])


@pytest.mark.parametrize("style", ["collector", "hunter", "farmer"])
def test_each_style_clearly_beats_the_random_one(style):
    wins = sum(
        play(GAME, 2, seed, styles=[style, "random"][:: 1 - 2 * (seed % 2)]).winner == seed % 2
        for seed in range(100)
    )
    assert wins >= 80


def test_bots_use_every_action_and_card():
    rows = [row for seed in range(150) for row in bots_rows("crystals-2-passive", seed)]
    assert {row.action for row in rows} == {*GAME.actions, "seat"} - {"suppose"}
    assert {row.cells.get("card") for row in rows if row.action in ("play", "fight")} == {*EFFECTS, None}


@pytest.mark.parametrize("style", ["collector", "hunter", "farmer"])
def test_a_bot_does_not_see_other_hands(style):
    def first_choice(hidden, seed):
        table, rows = crystals("1 Bo move to=C3", on="", starting_cards=1).state.copy(), []
        table.story, table.unplaced, table.hands = None, 0, [["2"], [hidden]]
        turns.close_turn(GAME, table)
        turns.reach_turn(GAME, table, 2, 0)
        CrystalsBots(table, [style, style], Random(seed), rows).play_turn()
        return rows[0], [row.cells.get("card") for row in rows if row.action == "fight"][:1]

    assert all(first_choice("K", seed) == first_choice("J", seed) for seed in range(30))


def test_no_seat_is_favoured_by_the_bots_habits():
    winners = [play(GAME, 4, seed).winner for seed in range(600)]
    assert all(0.19 < winners.count(seat) / 600 < 0.31 for seat in range(4))


def test_a_game_is_cut_off_and_counted_as_unfinished():
    endless = game_for(changed(bundled()["market-day"], {"end_after_round": 0, "end_at": None}))
    outcome = play(endless, 2, 0)
    assert (outcome.finished, outcome.figures["rounds"], playout.ROUND_CAP) == (False, 1000, 1000)


def test_unknown_tiles_are_sampled_to_fit_what_is_known():
    played, supposed = crystals("1 Ada move roll=3 to=$; 1 Bo move roll=1"), {"Ada": set(), "Bo": set()}
    for seed in range(30):
        play_on(played.game, played.state, seed, None, rows := [])
        for row in rows[:2]:
            supposed[row.player].add(row.cells["to"])
    assert supposed == {"Ada": {"B3"}, "Bo": {"E1", "F1", "F2"}}


def test_a_seed_gives_the_same_game_for_as_long_as_the_bots_version_stands():
    """If this fails, raise BOTS_VERSION: stored runs could no longer be opened."""
    lengths = [
        play(game_for(bundled()[name]), 4, seed).figures["rounds"]
        for name in ("crystals-2", "swords-and-agiels-1", "market-day")
        for seed in range(4)
    ]
    assert (playout.BOTS_VERSION, lengths) == (1, [26, 30, 20, 50, 20, 20, 19, 10, 16, 16, 16, 17])
