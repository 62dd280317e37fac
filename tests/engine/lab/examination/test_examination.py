"""Examinations of games whose answers are known."""

from itertools import count

import pytest

from engine.contract.asking import BrokenRule
from engine.lab.examination.examine import examine
from engine.lab.examination.tables import phase_of
from engine.lab.examination.words import answers, is_ahead
from engine.lab.workers import Workers
from engine.rulesets import bundled, game_for
from schema.problems import Refused
from tests.support.choices import planted, race, sham
from tests.support.own_games import SCRIPTED, own


@pytest.fixture
def examined(monkeypatch):
    """On a clock that goes by the rows played, so that no result depends on the machine."""

    def run(rules, rows, players=2, **options):
        game_type, played = type(game_for(rules)), count()
        step = game_type.step
        monkeypatch.setattr(game_type, "step", lambda *given: (next(played), step(*given))[1])
        return examine(Workers(0), rules, players, lambda: next(played) * 20 / rows, 20, **options)

    return run


def sentences(found):
    return {answer.key: answer.sentence for answer in answers(found)}


def verdicts(found):
    return {option.name: option.verdict for option in found.options}


def test_a_sham_choice_has_no_stakes(examined):
    found = examined(sham().rules, 120_000)
    assert [gap.count >= 20 and -0.04 < gap.low < 0 < gap.high < 0.04 for gap in found.stakes.values()] == [
        True
    ] * 3
    assert all(gap.low < 0 for gap in found.depth.values())
    assert not {"dominant", "dead"} & set(verdicts(found).values())
    assert not any(sentences(found)[key].startswith("Yes") for key in ("skill", "stakes", "options"))


def test_a_planted_dominant_action_and_the_dead_ones_are_named(examined):
    found = examined(planted().rules, 100_000)
    assert verdicts(found) == {"work": "dead", "jackpot": "dominant", "nap": "dead", "castle": "dead"}
    assert (
        sentences(found)["options"]
        == "Yes: “jackpot” is dominant; “work” and “nap” are dead; “castle” is never offered."
    )
    assert (found.stakes["early"].low > 0, is_ahead(found.skill[0])) == (True, True)


def test_a_race_with_no_decisions_shows_no_skill(examined):
    found = examined(bundled()["chutes-and-ladders"], 60_000)
    assert [(match.share, match.fair) for match in found.skill] == [(0.5, 0.5)] * 3
    assert ([gap.count for gap in found.stakes.values()], found.options) == ([0, 0, 0], [])
    assert sentences(found)["skill"] == "No: no player ever has a choice."
    assert [seats.players for seats in found.seats] == [2, 3, 4, 5, 6, 7, 8]


def test_nim_has_stakes_but_no_depth_beside_perfect_play_and_favours_the_first_seat(examined):
    found = examined(SCRIPTED["nim"], 60_000)
    assert (found.stakes["late"].low > 0.3, found.depth["late"].mean) == (True, 0)
    assert "obvious: the bot perfect finds it" in sentences(found)["stakes"]
    assert sentences(found)["strategies"] == "The bot perfect beats practised."
    assert (found.seats[0].shares, found.seats[0].favoured) == ([1, 0], 1)


def test_where_all_win_together_a_fair_share_is_what_the_others_win_alone(examined):
    game = own("if roll(4) == 1: lose()\nelse: win(players)", can_pass=False, max_players=2)
    found = examined(game.rules, 6000)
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
    found = examined(planted().rules, 30)
    assert set(verdicts(found).values()) == {"unclear"}
    assert not any(sentence.startswith(("Yes", "No:")) for sentence in sentences(found).values())


@pytest.mark.parametrize(
    ("options", "words"), [({"seconds": 0}, "seconds"), ({"line_up": ["nobody"]}, "no bot")]
)
def test_refusals(options, words):
    with pytest.raises(Refused, match=words):
        examine(Workers(0), SCRIPTED["pig"], 2, count().__next__, **options)


def test_early_and_middle_halve_what_comes_before_the_late_game():
    assert [phase_of(number, 7, 9)[0] for number in range(10)] == [*"eeeemmmlll"]
    assert [phase_of(number, None, 4)[0] for number in range(1, 5)] == [*"eemm"]
