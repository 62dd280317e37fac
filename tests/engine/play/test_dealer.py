from collections import Counter
from random import Random

import pytest

from engine.bots.playing import usual_players
from engine.contract.asking import END_TURN
from engine.play.bots import SeatedBots, bot_names
from engine.play.dealer import Dealer
from engine.play.questions import option_picked, question_of
from engine.replay import Replay
from engine.rulesets import bundled, changed, game_for
from schema.play import Given
from schema.problems import Refused
from tests.support.own_games import ADDED, TEST_GAMES, own
from tests.support.playing import dealer_of, give
from tests.support.tabletop import TABLE, replay

GAMES = {name: game_for(rules) for name, rules in {**bundled(), **TEST_GAMES, **ADDED}.items()}
PLAYABLE = [name for name, game in GAMES.items() if game.bots]


def assert_the_log_tells_the_same(dealer):
    game, state = dealer.game, dealer.start
    told = Replay.of_rows(game, [*dealer.seat_rows, *dealer.rows])
    assert (dealer.trouble, told.refusals, told.findings) == (None, [], [])
    if state.over:
        assert (told.state.over, told.state.winners) == (True, state.winners)
        assert told.tracks() == tuple(game.values(state, seat) for seat in range(len(state.names)))


@pytest.mark.parametrize("name", PLAYABLE)
def test_whatever_people_pick_is_logged_with_no_finding_and_can_be_resumed(name):
    game, rng = GAMES[name], Random(name)
    dealer = dealer_of(game, min(4, usual_players(game)))
    while dealer.waiting and len(dealer.answers) < 300:
        waiting = dealer.waiting[seat := rng.choice([*dealer.waiting])]
        question = question_of(game, waiting)
        assert question.title and all(option.label for option in question.options)
        if question.kind == "some":
            picks = rng.sample(range(len(question.options)), rng.randint(*question.bounds))
        else:
            picks = [rng.randrange(len(waiting.ask.options))]
        dealer.give(Given(seat, option_picked(waiting.ask, picks), True))
    assert_the_log_tells_the_same(dealer)
    again = Dealer(game, dealer.began, dealer.seed, dealer.answers)
    assert (again.rows, [*again.waiting]) == (dealer.rows, [*dealer.waiting])


@pytest.mark.parametrize("name", PLAYABLE)
def test_every_quick_bot_can_take_a_seat(name):
    game = GAMES[name]
    dealer = dealer_of(game, players := min(4, usual_players(game)))
    quick = [bot for bot in bot_names(game) if bot not in ("search", "practised")]
    bots = SeatedBots(dealer, (quick * players)[:players])
    while dealer.waiting and not dealer.trouble and len(dealer.answers) < 300:
        bots.answer(next(iter(dealer.waiting)))
    assert_the_log_tells_the_same(dealer)


def test_search_and_practised_play_a_whole_game():
    dealer = dealer_of(GAMES["nim"])
    bots = SeatedBots(dealer, ["search", "practised"])
    while dealer.waiting:
        bots.answer(next(iter(dealer.waiting)))
    assert dealer.state.over
    assert_the_log_tells_the_same(dealer)


def test_a_win_as_a_turn_begins_is_logged():
    game = game_for(changed(bundled()["crystals-1"], {"crystals_to_win": 1}))
    dealer = dealer_of(game)
    bots = SeatedBots(dealer, ["collector", "collector"])
    while dealer.waiting:
        bots.answer(next(iter(dealer.waiting)))
    assert dealer.state.over
    assert_the_log_tells_the_same(dealer)


TWO_DICE = own(
    actions=[{"name": "a", "do": "points += roll(1000)"}, {"name": "b", "do": "gold += roll(1000)"}],
    actions_per_turn=0,
)


def test_an_action_gets_the_same_die_whatever_is_done_before_it():
    first, second = dealer_of(TWO_DICE), dealer_of(TWO_DICE)
    for dealer, order in ((first, "aab"), (second, "baa")):
        for action in order:
            give(dealer, 0, action)
    assert TWO_DICE.values(first.start, 0) == TWO_DICE.values(second.start, 0)
    assert first.rows[0].cells != first.rows[1].cells


def test_dice_are_fair_and_differ_with_the_seed():
    game, faces = own("points += roll(6)", can_pass=False), []
    for seed in "xy":
        dealer = dealer_of(game, seed=seed)
        for turn in range(600):
            give(dealer, turn % 2, "go")
        faces.append([row.cells["roll"] for row in dealer.rows])
    assert faces[0] != faces[1]
    assert all(160 < times < 240 for times in Counter(faces[0] + faces[1]).values())


def test_a_race_waits_for_each_throw():
    dealer = dealer_of(GAMES["chutes-and-ladders"])
    assert (dealer.rows, dealer.waiting[0].ask.options) == ([], ["Roll"])
    give(dealer, 0, "Roll")
    assert [row.player for row in dealer.rows] == ["Ada"]


def test_an_only_action_that_leads_to_a_choice_needs_no_tap():
    dealer = dealer_of(own("points += choose([1, 2])", can_pass=False))
    assert list(dealer.waiting[0].ask.options) == [1, 2]


@pytest.mark.parametrize("card", ["K", "5"])
def test_who_is_asked_in_crystals_tells_nothing_of_a_hand(card):
    so_far = replay("crystals-1", f"{TABLE}; 1 Ada stay; 1 Bo move roll=4 to=B1")
    so_far.state.hands = [["2"], [card]]
    dealer = Dealer(so_far.game, so_far.state, "seed")
    give(dealer, 0, "move")
    give(dealer, 0, so_far.game.grid.names.index("B1"))
    give(dealer, 0, "2")
    assert [*dealer.waiting] == [1]
    assert dealer.waiting[1].state.hands == [["2"], [card]]


@pytest.mark.parametrize("card", ["K", "5"])
def test_a_turn_of_crystals_with_a_card_in_hand_never_ends_by_itself(card):
    so_far = replay("crystals-1", TABLE)
    so_far.state.hands[0] = [card]
    give(dealer := Dealer(so_far.game, so_far.state, "seed"), 0, "stay")
    assert END_TURN in dealer.waiting[0].ask.options


def test_a_failing_rule_stops_the_game_and_writes_nothing():
    dealer = dealer_of(own("points = 1 // gold"))
    give(dealer, 0, "go")
    assert (dealer.waiting, dealer.rows) == ({}, [])
    assert "1 // gold" in str(dealer.trouble.refusals[0].code)


@pytest.mark.parametrize("picks", [[], [2], [-1], [0, 1]])
def test_what_is_not_offered_is_refused(picks):
    with pytest.raises(Refused, match="not among the options"):
        option_picked(dealer_of(own()).waiting[0].ask, picks)
