"""Rules in which everybody chooses at once."""

import re

import pytest

from engine.bots.playing import play
from engine.contract.asking import BrokenRule
from engine.lab.advice.options import what_else
from engine.replay import Replay
from engine.replay.prompts import grown, outlook
from engine.rulesets import game_for
from schema.problems import Refused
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


def picking():
    deal = {"when": "setup", "do": "for p in players:\n    for _ in range(3): draw(deck, p.hand)"}
    do = (
        "for p in players:\n    c = choose(p.hand, by=p)\n    move(c, p.hand, p.kept)\n    p.points += c.rank"
    )
    return own(
        actions=[],
        triggers=[deal, {"name": "pick", "when": "round_start", "together": True, "do": do}],
        cards=[{"name": f"C{rank}", "rank": rank} for rank in range(1, 7)],
        piles=[{"name": "kept", "per": "player", "seen_by": "owner"}],
        end_after_round=3,
    )


@pytest.mark.parametrize("deal", ["setup", "setup drawn=C1|C2|C3|C4|C5|C6"])
def test_the_next_players_buttons_do_not_tell_what_was_picked(deal):
    game = picking()
    prompt = outlook(told(game, deal), face_down=True).prompts[0]
    after_one, after_two = (
        grown(game, prompt, prompt.offers[0], [card]).questions[1] for card in ("C1", "C2")
    )
    assert after_one == after_two


def test_one_unseen_answer_leaves_the_others_and_the_next_round():
    played = clean(told(picking(), "setup; pick choice=?|C5"))
    assert (played.steps[-1].unsure, track(played, "points")[1]) == (((0, 0),), 5)
    assert outlook(played).prompts[0].heading == "Round 2"
    played = clean(told(pennies(end_after_round=2), "call choice=?|2"))
    assert (played.steps[2].unsure, track(played, "gold")[1]) == (((0, 1),), 2)


def test_a_game_without_turns_waits_in_each_round_whatever_is_unsure():
    call = "for p in players: move(choose(p.hand[:], by=p), p.hand, discard)"
    game = pennies(call, cards=[{"name": name, "copies": {"hand": 1}} for name in "ABC"], end_after_round=3)
    played = clean(told(game, "call choice=?|A"))
    assert played.status == "in progress"
    assert [offer.label for offer in outlook(played).prompts[0].offers] == ["Call: go on unrecorded"]


def test_pass_on_is_not_for_one_player():
    for do, fix in (
        ("pass_on(me.hand)", "Name it in quotes"),
        ("for p in players: pass_on('hand')", "out of this loop"),
    ):
        with pytest.raises(Refused, match=fix):
            own(do)
