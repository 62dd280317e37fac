from collections import Counter
from random import Random

import pytest

from engine.bots import playing as playout
from engine.bots.playing import play, play_on
from engine.bots.seating import BOTS_VERSION, seat_players
from engine.contract import turns
from engine.games.crystals import styles
from engine.games.crystals.cards import EFFECTS
from engine.games.crystals.styles import STYLES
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
    assert {row.action for row in rows} == {*GAME.notation.actions, "seat"} - {"suppose"}
    assert {row.cells.get("card") for row in rows if row.action in ("play", "fight")} == {*EFFECTS, None}


def choices_and_those_after_a_redeal(style):
    """At each turn of some games: what a style does first, and what it does with other hands dealt anew."""
    game = game_for(changed(GAME.rules, {"starting_cards": 1, "card_cost": 1}))

    def first_choices(table, seed):
        table.written = []
        bots = game.bots.seated(table, [style] * 3, Random(seed), table.written)
        while not (table.moved or table.stayed or (table.written[-1:] and table.written[-1].action == "buy")):
            game.step(table, bots.answer)
        return [row for row in table.written if row.action != "buy"]

    for seed in range(12):
        table = seat_players(game, "ABC", rng := Random(seed), None)
        (bots := game.bots.seated(table, [style] * 3, rng, None)).prepare()
        while turns.next_turn(game, table, 25) and not table.over:
            for health in (table.health[table.seat], 2):  # only the weak think twice about a fight
                (real := table.copy()).health[table.seat] = health
                game.sight.redeal(other := real.copy(), table.seat, rng)
                yield first_choices(real, table.round), first_choices(other, table.round)
            bots.play_turn()


@pytest.mark.parametrize("style", STYLES)
def test_a_bot_does_not_see_other_hands(style):
    assert all(one == other for one, other in choices_and_those_after_a_redeal(style))


@pytest.mark.parametrize("style", STYLES)
def test_that_test_catches_a_bot_that_does(style, monkeypatch):
    def is_armed_and_they_are_not(table, seat):
        return honest(table, seat) and not any(honest(table, other) for other in table.opponents(seat))

    honest = styles._is_armed
    monkeypatch.setattr(styles, "_is_armed", is_armed_and_they_are_not)
    assert any(one != other for one, other in choices_and_those_after_a_redeal(style))


def test_a_redeal_deals_only_the_cards_that_a_hand_could_hold():
    script = "Ada adjust energy=30; Bo adjust energy=30; 1 Bo buy card=K; 1 Bo buy card=J; 1 Bo play card=J"
    table = crystals(f"{script}; 2 Ada buy card=5; 2 Bo buy card=J", deck={"K": 1, "J": 1, "5": 1}).state
    for seed in range(20):
        GAME.sight.redeal(twin := table.copy(), 0, Random(seed))
        assert (twin.hands, twin.deck) == ([["5"], ["K", "J"]], [])
    table, hands = crystals("Bo adjust energy=3; 1 Bo buy card=K").state, set()
    for seed in range(100):
        GAME.sight.redeal(twin := table.copy(), 0, Random(seed))
        assert Counter(twin.deck + twin.hands[1]) == GAME.rules.deck
        hands.update(twin.hands[1])
    assert hands == set(EFFECTS)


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
        play(game_for(bundled()[name]), 4, seed, is_instant=True).figures["rounds"]
        for name in ("crystals-2", "swords-and-agiels-1", "market-day")
        for seed in range(4)
    ]
    assert (BOTS_VERSION, lengths) == (2, [26, 30, 20, 50, 20, 20, 19, 10, 16, 16, 16, 17])
