"""Worths of games in which they can be worked out."""

import pickle
from collections import Counter
from itertools import combinations
from statistics import fmean

import pytest

from engine.contract.asking import BrokenRule
from engine.lab.workers import Workers
from engine.lab.worth.lines import lines_in
from engine.lab.worth.measuring import measure_worth
from engine.lab.worth.sums import Moments
from engine.lab.worth.tossing import Plan, play_with_tosses
from engine.lab.worth.words import change_sentence, line_sentence
from engine.rulesets import bundled, changed, game_for
from schema.choices import Worth
from schema.problems import Refused
from tests.support.choices import forty_cards, solo
from tests.support.own_games import own

PAYS = {"Tin": 10, "Iron": 30, "Silver": 40, "Gold": 90}
METALS = [{"name": name, "pays": pays} for name, pays in PAYS.items()]
# What each adds against the mean of the other three.
EXACT = {name: (pays - (sum(PAYS.values()) - pays) / 3) / 100 for name, pays in PAYS.items()}


def measured(rules, games, players=1, bots=("random",), first=1000):
    return measure_worth(Workers(0), rules, players, range(first, first + games), bots)


def assert_near(items, exact, how, among, margin=0.05):
    assert {(item.how, item.among, item.name) for item in items} == {(how, among, name) for name in exact}
    for item in items:
        assert abs(item.worth - exact[item.name]) < 1.6 * item.margin < 1.6 * margin, item


def higher_wins(copies, per):
    cards = [{"name": str(rank), "rank": rank, "copies": n} for rank, n in copies.items()]
    piles = [{"name": "deck", "per": per, "refill": ""}]
    return own("points = draw().rank", cards=cards, piles=piles, can_pass=False, end_after_round=1).rules


def test_one_of_five_cards_against_the_others_with_a_tie_shared():
    items = measured(higher_wins(dict.fromkeys(range(1, 6), 1), "player"), 10_000, 2)
    assert_near(items, {"1": -0.5, "2": -0.25, "3": 0, "4": 0.25, "5": 0.5}, "drawn", "deck", 0.03)
    assert [(item.name, item.verdict, item.count, item.taken) for item in items] == [
        (name, verdict, 20_000, None)
        for name, verdict in zip("54321", ["strong", "strong", "level", "weak", "weak"], strict=True)
    ]


def test_copies_that_are_drawn_from_one_pile_and_not_put_back():
    copies = {1: 3, 2: 1, 3: 2}
    deck = [*Counter(copies).elements()]

    def rest(card):
        return [*(Counter(deck) - Counter([card])).elements()]

    def against(mine, theirs):
        return (mine > theirs) + (mine == theirs) / 2

    # Each draw that can come up, with how likely it is and the chance of winning after each of its cards.
    draws = [(1, [(card, fmean(against(card, other) for other in rest(card))) for card in deck])]
    draws += [(1 / len(deck), [(card, against(card, first)) for card in rest(first)]) for first in deck]

    def exact(rank):
        gain = weight = 0
        for likelihood, ways in draws:
            mine, others = ([won for card, won in ways if (card == rank) == is_it] for is_it in (True, False))
            if mine:
                weight += (part := likelihood * len(mine) * len(others) / len(ways) ** 2)
                gain += part * (fmean(mine) - fmean(others))
        return gain / weight

    items = measured(higher_wins(copies, "table"), 5000, 2)
    assert_near(items, {str(rank): exact(rank) for rank in copies}, "drawn", "deck", 0.03)


@pytest.mark.parametrize(
    "do",
    [
        "draw()\npoints = hand[0].pays",
        "points = draw(deck, discard).pays",
        "points = draw().pays\ndraw(deck, market)\ndraw(deck, discard)",
    ],
)
def test_a_draw_counts_for_whoever_gets_the_card_or_goes_by_it(do):
    assert_near(measured(solo(do, METALS, piles=["market"]), 3000), EXACT, "drawn", "deck")


@pytest.mark.parametrize("per", ["table", "player"])
def test_a_card_that_goes_to_nobody_or_is_thrown_away_has_no_worth(per):
    piles = [{"name": "deck", "per": per}, {"name": "discard", "per": per}, "market"]
    assert (
        measured(solo("draw(deck, market)\ndraw(deck, discard)\npoints = 50", METALS, piles=piles), 50) == []
    )


def test_a_card_that_the_set_up_deals_counts_for_the_player_that_it_is_dealt_to():
    deal = "draw(roles, players[1].role)\nplayers[1].points = players[1].role[0].pays\n"
    deal += "win(players[1] if roll(100) <= players[1].points else players[0])"
    cards = [card | {"copies": {"roles": 1}} for card in METALS]
    piles = ["roles", {"name": "role", "per": "player", "role": True}]
    rules = own(cards=cards, piles=piles, triggers=[{"when": "setup", "do": deal}]).rules
    assert_near(measured(rules, 3000, 2), EXACT, "drawn", "roles")


def test_the_others_on_offer_count_equally_however_many_copies_they_have():
    cards = [card | {"copies": 5 if card["name"] == "Tin" else 1} for card in METALS]
    assert_near(measured(solo("points = choose(deck).pays", cards), 3000), EXACT, "picked", "go")


def test_picks_among_options_that_vary():
    do = "draw(deck, market)\ndraw(deck, market)\nif roll(2) == 1: draw(deck, market)\n"
    items = measured(solo(do + "points = choose(market).pays", METALS, piles=["market"]), 4000)

    def exact(name):
        gain = weight = 0
        for size, likelihood in ((2, 1 / 6), (3, 1 / 4)):
            for others in combinations(PAYS.keys() - {name}, size - 1):
                weight += (part := likelihood * (size - 1) / size**2)
                gain += part * (PAYS[name] - fmean(map(PAYS.get, others))) / 100
        return gain / weight

    assert_near(items, {name: exact(name) for name in PAYS}, "picked", "go")


def test_a_card_among_several_that_are_kept_is_set_against_the_ways_without_it():
    rules = solo("points = sum(c.pays for c in choose_some(deck, 2, 2)) // 2", METALS)
    assert_near(measured(rules, 3000), {name: worth / 2 for name, worth in EXACT.items()}, "picked", "go")


def test_forced_picks_and_numbers_are_no_items_but_a_named_option_beside_them_is():
    do = "choose(['only'])\nchoose([1, 2])\npoints = 70 if choose([0, 1, 'bribe']) == 'bribe' else 40"
    assert_near(measured(solo(do), 2000), {"bribe": 0.3}, "picked", "go")


def test_the_spaces_of_a_large_board_are_no_items_but_cards_of_the_same_names_are():
    rules = solo("choose(spaces)\nchoose(deck)", ["A1", "B2"], board={"grid": [5, 5]})
    assert {item.name for item in measured(rules, 5)} == {"A1", "B2"}


def test_a_role_that_the_bots_never_take_is_measured_all_the_same():
    pick = {"name": "roles", "when": "setup", "do": "players[0].points = choose(deck, by=players[0]).pays"}
    items = measured(
        solo("", METALS, triggers=[pick], strategies={"miser": "prefer('Tin')"}), 4000, 1, ["miser"]
    )
    assert_near(items, EXACT, "picked", "roles")
    assert {item.name: item.taken for item in items} == {"Tin": 1, "Iron": 0, "Silver": 0, "Gold": 0}


def test_among_very_many_picks_only_a_few_are_made_at_random():
    actions = [{"name": "work", "do": "points += 4 * (round > 10)"}, {"name": "nap"}]
    rules = solo("", actions=actions, end_after_round=30, strategies={"busy": "prefer('work')"})
    items = measured(rules, 1500, 1, ["busy"])
    assert_near(items, {"work": 0.04 * 2 / 3, "nap": -0.04 * 2 / 3}, "picked", "action", 0.03)
    assert 3.7 < items[0].count / 1500 < 4.3


def test_where_all_win_together_the_intervals_hold_what_a_card_adds_for_all():
    rules = solo(
        "players[0].points += draw().pays // 2",
        METALS,
        max_players=2,
        piles=[{"name": "deck", "per": "player"}],
    )
    items = [item for first in range(0, 30_000, 300) for item in measured(rules, 300, 2, first=first)]
    assert 0.92 < fmean(item.low < EXACT[item.name] / 2 < item.high for item in items) < 0.98
    assert fmean(item.worth for item in items if item.name == "Gold") == pytest.approx(
        EXACT["Gold"] / 2, abs=0.02
    )


def test_a_game_that_is_cut_off_counts_as_a_draw():
    deal = {"when": "setup", "do": "if draw(deck, players[0].hand) == 'Key': win(players[0])"}
    rules = own(cards=["Key", "Dud"], triggers=[deal], can_pass=False).rules
    assert_near(measured(rules, 200, 2), {"Key": 0.5, "Dud": -0.5}, "drawn", "deck", 0.2)


def test_forty_sham_cards_get_no_verdict_and_their_intervals_hold():
    items = measured(forty_cards(), 4000, 2)
    assert len(items) == 40 and not {"strong", "weak"} & {item.verdict for item in items}
    assert sum(item.low < 0 < item.high for item in items) >= 35
    assert lines_in(items, forty_cards())[0].off == {}


def test_one_strong_and_one_blank_card_among_forty_are_found():
    items = measured(forty_cards(Crown=6, Blank=0), 4000, 2)
    outliers = [(item.name, item.verdict) for item in items if item.verdict in ("strong", "weak")]
    assert outliers == [("Crown", "strong"), ("Blank", "weak")]


def test_a_card_that_came_only_a_few_times_has_no_worth_yet():
    assert {(item.worth, item.verdict) for item in measured(forty_cards(Crown=60), 10, 2)} == {
        (None, "unclear")
    }


def test_learners_that_disagree_widen_the_error():
    alike, apart = Moments(), Moments()
    for game in range(4000):
        alike.add_game(game % 4, 0.5 if game // 4 % 2 else -0.5, 1)
        apart.add_game(game % 4, 0.5 if game % 2 else -0.5, 1)
    assert (alike.error, apart.error) == pytest.approx((0.5 / 4000**0.5, 0.5 / 3**0.5), rel=0.01)


def test_in_crystals_the_queen_is_the_best_card_to_draw_and_the_blank_jack_is_poor():
    items = measured(bundled()["crystals-2"], 600, 4, ())
    drawn = {item.name: item for item in items if (item.how, item.among) == ("drawn", "deck")}
    assert (next(iter(drawn)), drawn["Q"].verdict, drawn["J"].worth < 0) == ("Q", "strong", True)


@pytest.mark.parametrize(
    ("name", "changes", "card"),
    [("crystals-2", {"ideas": "fireball"}, "Fireball"), ("swords-and-agiels-1", {}, "swap")],
)
def test_added_cards_and_a_races_cards_are_measured(name, changes, card):
    items = measured(changed(bundled()[name], changes), 10, 4, ())
    assert card in [item.name for item in items if item.how == "drawn"]


def test_the_sums_do_not_grow_with_the_games_nor_depend_on_the_workers():
    game, plan = game_for(rules := forty_cards()), Plan(2, ["random"], {}, [0.5, 0.5])
    few, many = (len(pickle.dumps(play_with_tosses(game, plan, range(games)))) for games in (100, 1000))
    assert many < 1.02 * few
    with Workers(2) as workers:
        assert measure_worth(workers, rules, 2, range(1000, 1500), ["random"]) == measured(rules, 500, 2)


def test_a_rule_that_fails_says_in_which_game():
    with pytest.raises(BrokenRule) as broken:
        play_with_tosses(game_for(solo("points = 1 / (roll(1) - 1)")), Plan(1, ["random"], {}, [1]), [7])
    assert broken.value.game == (1, 7, ("random",))


def test_the_cards_that_are_off_the_line_of_their_price_are_named():
    prices = {"Hut": 1, "Mint": 2, "Farm": 3, "Hall": 4, "Statue": 5, "Keep": 6, "Tower": 7}
    cards = [{"name": name, "cost": {"gold": price}, "copies": price + 1} for name, price in prices.items()]
    worths = {name: price / 20 - 0.2 for name, price in prices.items()} | {"Mint": 0.2, "Statue": -0.1}
    about = {"how": "picked", "among": "buy", "count": 900, "taken": None, "is_card": True}
    items = [Worth(name=name, worth=w, low=w - 0.02, high=w + 0.02, **about) for name, w in worths.items()]
    (line,) = lines_in(items, own(cards=cards).rules)
    assert (line.slope, line.intercept) == pytest.approx((0.05, -0.2))
    said = "Beside their cost in gold, “Mint” is 30 points above the line and “Statue” is 15 points below."
    assert line_sentence(line) == said


def bought(name, worth, margin, verdict="unclear"):
    about = {
        "how": "picked",
        "among": "buy",
        "count": 900,
        "taken": None,
        "is_card": True,
        "verdict": verdict,
    }
    return Worth(name=name, worth=worth, low=worth - margin, high=worth + margin, **about)


def test_two_outliers_among_six_cards_do_not_hide_each_other():
    market = {
        "Dragon": (5, 0.236),
        "Tent": (5, 0.028),
        "Kite": (3, 0.028),
        "Candle": (2, -0.029),
        "Drum": (4, -0.035),
        "Pebble": (3, -0.189),
    }
    cards = [{"name": name, "price": price} for name, (price, _) in market.items()]
    (line,) = lines_in(
        [bought(name, worth, 0.06) for name, (_, worth) in market.items()], own(cards=cards).rules
    )
    assert {*line.off} == {"Dragon", "Pebble"}


def test_a_changed_card_is_called_level_only_if_it_is():
    before = [bought("Mint", 0.21, 0.03)]
    assert change_sentence("Mint", [bought("Mint", 0.09, 0.1)], before).startswith(
        "“Mint” was worth +21 points, and is now worth +9 (−1 to +19), which doesn't yet show it to be level."
    )
    assert change_sentence("Mint", [bought("Mint", 0.01, 0.02, "level")], []).endswith("which is level.")


def test_a_cost_that_no_card_has_is_no_field_to_change():
    rules = own(cards=[{"name": "Mint", "price": 2}]).rules
    with pytest.raises(Refused, match="No card has a field 'cost'"):
        changed(rules, {"cards.Mint.cost": 9})
