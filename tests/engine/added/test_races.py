"""Added rules in Swords and Agiels, where 7 and 11 are chance squares, and 9 leads to 27."""

import pytest

from engine.replay import Replay
from engine.replay.prompts import outlook
from engine.rulesets import bundled, changed, game_for
from schema.problems import Refused
from schema.row import Row
from tests.support.own_games import ADDED
from tests.support.tabletop import clean, race, rows_of, track

STARTED = {"throw_to_start": 0}
TO_CHANCE = "Ada adjust square=5; 1 Ada throw roll=2"


def card(do, **more):
    return {"add_cards": [{"name": "Gust", "text": "A wind.", "do": do, **more}], **STARTED}


def test_a_card_takes_effect_when_drawn_and_sets_off_the_square():
    assert track(clean(race(f"{TO_CHANCE}; Ada draw card=Gust", **card("place += 2"))), "square") == [27, 0]
    quiet = race(f"{TO_CHANCE}; Ada draw card=Gust", **card("place += 2"), cards_trigger_squares=False)
    assert track(clean(quiet), "square") == [9, 0]


def test_a_card_is_offered_with_its_text_and_asks_for_its_die():
    (plain, *_), (*_, asking) = (
        outlook(race(TO_CHANCE, **card(do))).prompts[0].offers for do in ("place += 1", "place += roll(6)")
    )
    assert "Gust: A wind." in [option.label for option in plain.questions[0].options]
    assert (asking.label, asking.hint, asking.questions[0].kind) == ("Gust", "A wind.", "die")
    assert track(
        clean(race(f"{TO_CHANCE}; Ada draw card=Gust roll=3", **card("place += roll(6)"))), "square"
    ) == [10, 0]


def test_a_refused_draw_takes_no_card():
    played = race(f"{TO_CHANCE}; Ada draw card=Gust roll=9", **card("place += roll(6)"))
    assert (len(played.refusals), played.state.drawn, played.state.draw_due) == (1, [], True)


def test_a_card_that_is_not_legal_does_nothing():
    played = clean(race(f"{TO_CHANCE}; Ada draw card=Gust", **card("place += 1", only_if="round > 1")))
    assert played.steps[-1].text == "Ada draws Gust, which does nothing."


def test_a_rule_that_carries_a_token_home_wins():
    assert clean(race(f"{TO_CHANCE}; Ada draw card=Gust", **card("place += 100"))).winner == "Ada"


@pytest.mark.parametrize(
    ("idea", "script", "squares"),
    [
        ("throw-again", "1 Ada throw roll=6; 1 Ada throw roll=2; 1 Bo throw roll=1", [8, 1]),
        ("bump", "Ada adjust square=6; Bo adjust square=8; 1 Ada throw roll=2", [8, 3]),
        ("tailwind", "Bo adjust square=10; 1 Ada throw roll=2", [4, 10]),
        ("sprints", "1 Ada throw roll=1; 1 Ada sprint sprints=2; 1 Bo throw roll=1", [2, 1]),
    ],
)
def test_the_shelf(idea, script, squares):
    assert track(clean(race(script, ideas=idea, **STARTED)), "square") == squares


def test_a_round_limit_gives_the_win_to_the_furthest():
    rules = {"ideas": "round-limit", "dials.last_round": 1, **STARTED}
    assert clean(race("1 Ada throw roll=1; 1 Bo throw roll=2", **rules)).winner == "Bo"


def test_an_unseen_throw_may_have_bumped_somebody():
    clean(race("Bo adjust square=8; 1 Ada throw square=8; Bo observe square=3", ideas="bump", **STARTED))


def test_nobody_holds_cards():
    with pytest.raises(Refused, match="Nobody holds cards in a race"):
        changed(bundled()["swords-and-agiels-1"], card("draw()"))


def test_a_trigger_that_never_comes_is_not_sought_through_endless_extra_turns():
    script = "Ada seat; Bo seat; 2 Ada throw roll=1; 1 Ada throw; Bo throw square=-1"
    rows = [*rows_of(script, ["square"]), Row(round=3, player="Bo", action="a push", cells={"choice": "1"})]
    played = Replay.of_rows(game_for(ADDED["race-everything"]), rows)
    assert (played.steps[-1].text, played.refusals) == ("A push: what follows is unsure.", [])
