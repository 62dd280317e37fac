from random import Random

import pytest

from engine.bots.playing import play, usual_players
from engine.lab.advice.moments import rows_with_states, situations_in
from engine.lab.advice.options import advise, what_else
from engine.lab.advice.turning_points import deciding_moments, moments_by_step, session_stakes
from engine.lab.workers import Workers
from engine.replay import Replay
from engine.rulesets import bundled, game_for
from schema.problems import Refused
from tests.support.choices import shell_game
from tests.support.own_games import ADDED, SCRIPTED, erased, told
from tests.support.tabletop import crystals, replay

GAMES = (
    {name: bundled()[name] for name in ("crystals-2", "swords-and-agiels-1", "market-day")} | SCRIPTED | ADDED
)
BLUNDERED_NIM = "Ada take target=2; Bo take target=1; Ada take target=1; Bo take target=2; Ada take target=1"


def choices_at(played, step, onward=False):
    return what_else(played.game.rules.model_dump(mode="json"), played.rows, step, onward)


def test_nim_has_one_winning_option_and_it_is_exact():
    advice = advise(told("nim", "Ada take target=3"))
    assert (
        advice.player,
        [(o.action, o.cells, o.win_chance, o.low, o.high) for o in advice.options[:2]],
    ) == (
        "Bo",
        [("take", {"target": "3"}, 1, 1, 1), ("take", {"target": "1"}, 0, 0, 0)],
    )


def test_at_pig_a_pot_that_wins_is_held():
    hold, roll = advise(told("pig", "Ada adjust points=96; Bo adjust points=99; Ada roll roll=4")).options
    assert (hold.action, hold.win_chance, roll.high < 1) == ("hold", 1, True)


@pytest.mark.parametrize("script", ["deal drawn=Star", ""])
def test_a_card_that_only_the_log_knows_is_not_given_away(script):
    advice = advise(told(shell_game("owner"), script), 1200)
    assert [o.low < 0.25 < o.high < 0.4 for o in advice.options] == [True] * 4


def test_a_card_that_all_saw_is_known():
    assert advise(told(shell_game("all"), "deal drawn=Star")).options[0].cells == {"target": "Star"}


def test_a_race_has_only_the_die_to_throw():
    advice = advise(replay("chutes-and-ladders", "Ada seat; Bo seat; Ada throw roll=3"), 50)
    assert (advice.player, [o.action for o in advice.options]) == ("Bo", ["throw"])
    assert "chance comes first" in advice.question


@pytest.mark.parametrize(
    ("played", "playouts", "words"),
    [
        (lambda: told("nim", f"{BLUNDERED_NIM}; Bo take target=3"), None, "game is over"),
        (lambda: told("nim", "", "Ada"), None, "not seated"),
        (lambda: told("nim", ""), 0, "from 1 to"),
        (lambda: replay("score-pad", "Ada seat; Bo seat"), None, "no actions"),
    ],
)
def test_refusals(played, playouts, words):
    with pytest.raises(Refused, match=words):
        advise(played(), playouts)


def test_a_move_is_two_choices_and_the_second_is_among_the_tiles_that_its_die_allowed():
    played = crystals("Ada move roll=2 to=A3")
    step, (action, where) = choices_at(played, 0, onward=True)
    assert (step, {(o.label, o.taken) for o in action.options}) == (6, {("Move", True), ("Stay", False)})
    assert {o.place for o in where.options} == {"A1", "A2", "A3", "B1", "B2", "C1"}
    assert [o.place for o in where.options if o.taken] == ["A3"]


def test_with_an_unseen_die_only_the_tiles_that_were_surely_in_reach_are_shown():
    _, (_, where) = choices_at(crystals("Ada move to=A3"), 6)
    assert ({o.place for o in where.options}, "doesn't say" in where.method) == (
        {"A1", "A2", "A3", "B1", "B2", "C1"},
        True,
    )


def test_a_fight_with_no_move_before_it_marks_the_move():
    _, (action,) = choices_at(crystals("Ada fight target=Bo loser=Bo damage=2"), 6)
    assert [o.label for o in action.options if o.taken] == ["Move"]


def test_after_the_last_choice_of_a_game_in_progress_comes_the_next():
    played = told("nim", "Ada take target=3; note note=Hm")
    assert choices_at(played, 3) == (3, [])
    step, (advice,) = choices_at(played, 3, onward=True)
    assert (step, advice.player, advice.is_ahead) == (3, "Bo", True)


@pytest.mark.parametrize("name", GAMES)
def test_every_choice_of_a_whole_log_is_found_with_the_option_taken(name):
    game, rows = game_for(GAMES[name]), []
    play(game, usual_players(game), 3, rows)
    found = [
        s for before in rows_with_states(game, rows[:50], bool) for s in situations_in(before, Random(1))
    ]
    assert [s.taken in s.options and not s.is_unsure for s in found] == [True] * len(found)
    assert bool(found) == (name not in ("swords-and-agiels-1", "goose"))


@pytest.mark.parametrize("name", ["five-tricks", "courtiers", "monsters", "skirmish", "pig"])
def test_a_log_with_gaps_is_weighed_too(name):
    game, rows = game_for(SCRIPTED[name]), []
    play(game, usual_players(game), 3, rows)
    rows = erased(game, rows[: len(rows) // 2], Random(2), 0.5)
    for before in rows_with_states(game, rows, bool):
        assert all(len(s.options) > 1 for s in situations_in(before, Random(1)))
    assert all(
        0 <= o.low <= o.win_chance <= o.high <= 1 for o in advise(Replay.of_rows(game, rows), 16).options
    )


def test_the_deciding_moments_are_the_blunder_and_what_came_of_it():
    played = told("nim", f"{BLUNDERED_NIM}; Bo take target=3")
    stakes = session_stakes(Workers(0), played.game.rules, played, "stakes")
    assert [round(moment.stakes, 2) for _, moment in moments_by_step(stakes, played)] == [
        0.67,
        0,
        0.67,
        0.67,
        0,
        0.67,
    ]
    assert (4, "Ada missed a choice that was about 100 points better") in deciding_moments(stakes, played)
    assert len(deciding_moments(stakes, played)) == 3
