"""Rules in which everybody chooses at once."""

import re

import pytest

from engine.bots.playing import play
from engine.contract.asking import BrokenRule
from engine.lab.advice.options import what_else
from engine.replay import Replay
from engine.replay.prompts import outlook
from engine.rulesets import game_for
from tests.support.own_games import SCRIPTED, own, played_both_ways, told
from tests.support.tabletop import clean, track

CALL = "for p in players: p.gold = choose([1, 2], by=p)"
MATCH = "players[players[0].gold == players[1].gold].points += 1"


def pennies(call=CALL, together=True, **settings):
    """The second player wins by matching the first one's call."""
    triggers = [
        {"name": "call", "when": "round_start", "together": together, "do": call},
        {"when": "round_end", "do": MATCH},
    ]
    return own(**{"actions": [], "triggers": triggers, "end_after_round": 1, "max_players": 2} | settings)


def second_players_wins(game, style, games=120):
    return sum(play(game, 2, seed, None, ["random", style]).winner == 1 for seed in range(games)) / games


@pytest.mark.parametrize("style", ["copycat", "search:8", "practised"])
def test_no_bot_sees_what_another_has_chosen(style):
    strategies = {"copycat": "prefer(others[0].gold)"}
    assert 0.35 < second_players_wins(pennies(strategies=strategies), style) < 0.65
    assert second_players_wins(pennies(together=False, strategies=strategies), style, 60) > 0.65


def test_search_expects_of_the_others_what_their_bots_would_do():
    assert (
        sum(
            play(pennies(strategies={"one": "prefer(1)"}), 2, seed, None, ["one", "search:8"]).winner
            for seed in range(10)
        )
        == 10
    )


def test_what_else_does_not_know_the_other_answer():
    game = pennies()
    rows = told(game, 'call choice="1|1"').rows
    _, (_, second) = what_else(game.rules.model_dump(mode="json"), rows, 2, True)
    assert all(0.35 < option.win_chance < 0.65 for option in second.options)


def test_a_strategy_reads_the_start_without_even_its_own_answers():
    call = "for p in players:\n    p.gold = choose([1, 2], by=p)\n    p.gold += choose([10, 20], by=p)"
    game = pennies(call, strategies={"own": "prefer(2)\nprefer(20 if gold else 10)"})
    assert played_both_ways(game, styles=["own"])[0].final == [(0, 12), (1, 12)]


def test_an_action_and_a_card_can_ask_at_once_too():
    part = {"together": True, "do": f"{CALL}\n{MATCH}\nend_game()"}
    copycat = {"strategies": {"copycat": "prefer(others[0].gold)"}, "can_pass": False}
    as_a_card = {"actions": [], "cards": [{"name": "Dare", "copies": {"hand": 1}, **part}]}
    for settings in ({"actions": [{"name": "dare", **part}]}, as_a_card):
        assert 0.35 < second_players_wins(own(**copycat, **settings), "copycat") < 0.65


@pytest.mark.parametrize(
    "call",
    [
        "for p in players: p.gold = choose([n for n in [1, 2] if n != players[0].gold], by=p)",
        "for p in players: move(choose(row, by=p), row, p.hand)",
    ],
)
def test_options_that_depend_on_another_answer_are_a_mistake(call):
    cards = [{"name": name, "copies": {"row": 1}} for name in "ABC"]
    game = pennies(call, cards=cards, piles=[{"name": "row"}])
    for how in ({"rows": []}, {"is_charted": True}):
        with pytest.raises(BrokenRule, match="options of seat 2 depend on what another player chose"):
            play(game, 2, 0, styles=["random"], **how)


def test_a_game_of_nothing_but_choices_at_once_has_no_turns():
    game = pennies(end_after_round=3)
    outcome, rows = played_both_ways(game)
    assert [row.action for row in rows[2:]] == ["call"] * 3
    assert "pass" not in game.notation.actions
    assert (outcome.figures["rounds"], outcome.figures["late_options"]) == (3, 2)
    played = clean(told(game, 'call choice="1|1"; call choice="1|2"'))
    assert (track(played, "points"), played.state.round) == ([1, 1], 2)
    assert played.steps[2].text.startswith("Call. Ada chooses 1. Bo chooses 1.")
    assert outlook(played).prompts[0].offers[0].questions[0].is_sealed


def test_a_trigger_of_a_turn_keeps_the_turns():
    game = pennies()
    triggers = [*game.rules.settings()["triggers"], {"when": "turn_end", "do": "points += 1"}]
    assert "pass" in own(actions=[], triggers=triggers).notation.actions


@pytest.mark.parametrize(("seats", "hands"), [(1, "DAcB"), (-1, "BDcA"), (2, "BDcA"), (3, "ABcD")])
def test_hands_are_passed_on_among_those_who_are_still_in(seats, hands):
    cards = [{"name": name} for name in "ABcD"]
    deal = "for p in players: move(deck[0], deck, p.hand)"
    game = own(
        f"eliminate(players[2]); pass_on('hand', {seats})",
        cards=cards,
        triggers=[{"when": "setup", "do": deal}],
    )
    played = clean(told(game, "1 Ada go", "Ada Bo Cy Di"))
    assert "".join(card for pile in played.state.piles for card in pile) == hands
    assert played.steps[-1].text.count("hand") == (seats != 3)


def test_passing_shows_a_player_only_the_hand_that_they_get():
    deal = {"when": "setup", "do": "for p in players: draw(deck, p.hand)"}
    game = own(
        "pass_on('hand')", cards=[{"name": "A", "copies": 4}, {"name": "B", "copies": 4}], triggers=[deal]
    )
    state = clean(told(game, "setup drawn=A|A|A; 1 Ada go", "Ada Bo Cy")).state
    assert game.sight.known(state, 0) == [("Bo's hand", ["A"])]


def test_a_draft_with_no_deal_entered_is_recorded_exactly():
    game, rows = game_for(SCRIPTED["night-market"]), []
    outcome = play(game, 3, 1, rows, ["random"])
    picks = [step.text for step in Replay.of_rows(game, rows).steps if "Pick." in step.text]
    kept = [re.findall(r"(\w+) goes to [^.]*tray", text) for text in picks]
    script = [f"pick choice={'|'.join(cards)}" for cards in kept]
    played = clean(told(game, ";".join(script), "Ada Bo Cy"))
    assert (played.state.winners, [*played.tracks()]) == (outcome.winners, outcome.final)
