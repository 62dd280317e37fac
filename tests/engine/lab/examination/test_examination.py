"""Examinations of games whose answers are known."""

from functools import partial
from itertools import count

import pytest

from engine.contract.asking import BrokenRule
from engine.lab.examination.examine import examine
from engine.lab.examination.questions import LateSwings
from engine.lab.examination.schedule import answer_all
from engine.lab.examination.tables import Table, phase_of
from engine.lab.examination.words import answers, is_ahead, skill_rows
from engine.lab.workers import Workers
from engine.rulesets import bundled
from schema.choices import Examination
from schema.problems import Refused
from tests.support import choices
from tests.support.choices import forty_cards, planted, race, sham
from tests.support.own_games import SCRIPTED, own


@pytest.fixture
def examined(monkeypatch):
    return partial(choices.examined, monkeypatch)


def sentences(found):
    return {answer.key: answer.sentence for answer in answers(found)}


def verdicts(found):
    return {option.name: option.verdict for option in found.options}


def late_game(do, games=120, **settings):
    """Weigh games of three rounds, of which only the last one's first turn decides anything."""
    last = f"if round == 3 and me.seat == 1: {do}"
    rules = own(last, can_pass=False, max_players=2, strategies={"any": "pass"}, **settings).rules
    question = LateSwings(Table(2, 1), 1, games)
    answer_all(Workers(0), rules.model_dump(mode="json"), [question], 1, lambda: 0)
    return question.late_game()


def test_a_sham_choice_has_no_stakes_and_leaves_the_late_game_to_luck(examined):
    found = examined(sham().rules, 150_000)
    assert all(gap.count >= 5 and gap.low < 0 < gap.high for gap in found.stakes.values())
    assert not {"dominant", "dead"} & set(verdicts(found).values())
    assert not any(sentences(found)[key].startswith("Yes") for key in ("worth", "skill", "stakes", "options"))
    assert (found.late.verdict, found.late.choices.low) == ("luck", 0)
    assert sentences(found)["stakes"].startswith("Less than luck, which rules the late game.")


def test_a_planted_dominant_action_and_the_dead_ones_are_named(examined):
    found = examined(planted().rules, 100_000)
    assert verdicts(found) == {"work": "fine", "jackpot": "dominant", "nap": "dead", "castle": "dead"}
    assert (
        sentences(found)["options"] == "Yes: “jackpot” is dominant; “nap” is dead; “castle” is never offered."
    )
    assert [option.edge.mean for option in found.options if option.name == "jackpot"] == [
        found.worth[0].worth
    ]
    assert sentences(found)["skill"].startswith("Yes: ")


def test_the_first_sentence_names_the_cards_that_stand_out(examined):
    found = examined(forty_cards(Crown=6, Blank=0), 60_000, line_up=["random"])
    crown, blank = (round(abs(item.worth) * 100) for item in (found.worth[0], found.worth[-1]))
    assert answers(found)[0].sentence == (
        f"Yes. Drawn from “deck”: “Crown” (+{crown} points) is strong, and “Blank” (−{blank} points) is weak."
    )
    assert {line.field: set(line.off) for line in found.lines}["price"] == {"Crown", "Blank"}


@pytest.mark.parametrize(
    ("do", "choices", "luck", "verdict"),
    [
        ("win(me if roll(2) == 1 else others[0])", 0, 0.5, "luck"),
        ("win(me if choose([1, 2]) == 1 else others[0])", 0.5, 0, "choices"),
        # The choice makes it 20 or 80%, and the die does the rest.
        ("win(me if choose([2, 8]) >= roll(10) else others[0])", 0.3, 0.4, "luck"),
        ("win(me if choose([1, 6]) >= roll(7) else others[0])", 5 / 14, 6**0.5 / 7, "both"),
        ("win(me if choose([1, 2]) == roll(2) else others[0])", 0, 0.5, "luck"),
        ("win(me if choose([1, 2]) + roll(2) else others[0])", 0, 0, "neither"),
    ],
)
def test_late_choices_and_late_luck_are_measured_alike(do, choices, luck, verdict):
    late = late_game(do, 400 if verdict == "neither" else 120)
    assert late.choices.low <= choices <= late.choices.high < choices + 0.2
    assert late.luck.low <= luck <= late.luck.high < luck + 0.2
    assert late.verdict == verdict


def test_a_blind_guess_at_a_hidden_card_is_no_choice_that_matters():
    deal = {"when": "setup", "do": "draw(deck, players[1].hand)"}
    guess = "win(me if choose(['A', 'B']) in others[0].hand else others[0])"
    late = late_game(guess, cards=["A", "B"], triggers=[deal])
    assert (late.decisions, late.choices.low, late.choices.high < 0.2) == (1, 0, True)
    assert late.verdict != "choices"


def test_a_race_with_no_decisions_shows_no_skill(examined):
    found = examined(bundled()["chutes-and-ladders"], 120_000)
    assert [(match.share, match.fair) for match in found.skill] == [(0.5, 0.5)] * 3
    assert ([gap.count for gap in found.stakes.values()], found.options) == ([0, 0, 0], [])
    assert sentences(found)["skill"] == "No: no player ever has a choice."
    assert [seats.players for seats in found.seats] == [2, 3, 4, 5, 6, 7, 8]


def test_nim_has_stakes_but_no_depth_beside_perfect_play_and_favours_the_first_seat(examined):
    found = examined(SCRIPTED["nim"], 60_000)
    assert (found.stakes["late"].low > 0.3, found.depth["late"].mean) == (True, 0)
    assert sentences(found)["stakes"].startswith("Yes, choices rule the late game.")
    assert "obvious: the “perfect” bot finds it" in sentences(found)["stakes"]
    assert sentences(found)["strategies"] == "The “perfect” bot beats the self-taught bot."
    assert (found.seats[0].shares, found.seats[0].favoured) == ([1, 0], 1)


def test_where_all_win_together_a_fair_share_is_what_the_others_win_alone(examined):
    game = own("if roll(4) == 1: lose()\nelse: win(players)", can_pass=False, max_players=2)
    found = examined(game.rules, 20_000)
    assert (0.65 < found.skill[0].fair < 0.85, is_ahead(found.skill[0])) == (True, False)
    assert sentences(found)["seats"] == "No: the players win together."


def test_a_rule_that_fails_only_with_other_numbers_of_players_is_reported(examined):
    rules = race(go="points += 12 / (3 - len(players))").rules
    found = examined(rules, 6000)
    assert [bool(seats.problem) for seats in found.seats] == [False, True]
    assert "A rule fails with 3 players" in sentences(found)["seats"]
    with pytest.raises(BrokenRule):
        examined(rules, 6000, 3)


def test_too_little_time_gives_no_verdicts_and_says_so(examined):
    found = examined(planted().rules, 3)
    assert set(verdicts(found).values()) == {"unclear"}
    assert not any(sentence.startswith(("Yes", "No:")) for sentence in sentences(found).values())
    assert (sentences(found)["seats"].startswith("Too few games"), skill_rows(found)) == (True, [])


def test_games_that_never_end_are_not_called_lost(examined):
    said = sentences(examined(own(strategies={"any": "pass"}, max_players=2).rules, 200_000))
    assert "had ended after 300 rounds" in said["seats"]
    assert said["worth"] == "The bots can't tell, since nearly all their games had the same result."


def test_a_few_games_or_an_interval_around_zero_give_no_verdict_in_a_stored_examination():
    match = {"bot": "search", "against": "random", "share": 1, "low": 0.6, "high": 1, "count": 8, "fair": 0.5}
    gap = {"mean": 0.058, "low": -0.046, "high": 0.143, "count": 30}
    found = Examination(
        **dict.fromkeys(["bots_version", "players", "seed", "allowed", "seconds", "playouts"], 2),
        rules={},
        skill=[match, match],
        stakes=dict.fromkeys(["early", "middle", "late"], gap | {"low": 0.01}),
        depth=None,
        options=[{"name": "build", "offered": 50, "taken": 0.9, "verdict": "dominant", "edge": gap}],
        strategies=[match | {"bot": "greedy"}],
        seats=[{"players": 2, "games": 0, "count": 0, "shares": [], "low": [], "high": [], "favoured": None}],
    )
    assert all(sentence.endswith(("will tell more.", "find out.")) for sentence in sentences(found).values())


@pytest.mark.parametrize(
    ("options", "words"), [({"seconds": 0}, "seconds"), ({"line_up": ["nobody"]}, "no bot")]
)
def test_refusals(options, words):
    with pytest.raises(Refused, match=words):
        examine(Workers(0), SCRIPTED["pig"], 2, count().__next__, **options)


def test_early_and_middle_halve_what_comes_before_the_late_game():
    assert [phase_of(number, 7, 9)[0] for number in range(10)] == [*"eeeemmmlll"]
    assert [phase_of(number, None, 4)[0] for number in range(1, 5)] == [*"eemm"]
