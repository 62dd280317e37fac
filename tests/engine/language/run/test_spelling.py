"""Whatever a rule's options look like, a row reads back as the one that was played."""

from random import Random

import pytest

from engine.bots.playing import play
from engine.replay import Replay
from logs.formats.exporting import as_csv
from logs.formats.incoming import read_data
from logs.formats.shorthand.writing import as_shorthand
from schema.session import Session
from tests.support.own_games import own, told
from tests.support.random_play import random_game
from tests.support.tabletop import clean, track

OPTIONS = [
    '[1, "1"]',
    '[True, "yes"]',
    '["?", "x"]',
    '["-", [], "none", None]',
    '["a", "b", "a;b", "a+b", ["a", "b"]]',
    '["a", " a", "A", "a (2)"]',
    '[0.3, 0.1 + 0.2, "0.3"]',
    '[me, "Random 1", "P1", "", "1;2;3;4;5;6"]',
]
WAYS = {
    "choose": "for _ in range(2):\n    picked = [choose(all_of_them)]\n    note",
    "roll": "for _ in range(2):\n    picked = [roll(all_of_them)]\n    note",
    "some": "for _ in range(2):\n    picked = choose_some(all_of_them)\n    note",
}
NOTE = """for at in range(len(all_of_them)):
        points = (points * 3 + count(picked, all_of_them[at]) * (at + 1)) % 1009"""


def game_of(options, way):
    rule = f"all_of_them = {options}\n" + WAYS[way].replace("note", NOTE)
    return own(rule, can_pass=False, end_after_round=5)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("options", OPTIONS)
def test_a_bots_game_replays_to_its_scores_also_from_a_file(options, way):
    game, rows = game_of(options, way), []
    outcome = play(game, 2, 0, rows)
    played = clean(Replay.of_rows(game, rows))
    assert (list(played.tracks()), played.steps[-1].unsure) == (outcome.final, ())
    session = Session(rules=game.rules.model_dump(mode="json"))
    for name, write in (("a.csv", as_csv), ("a.txt", as_shorthand)):
        (reading,) = read_data(write(session, played), name, {}, None)
        assert reading.whole()[1].tracks() == played.tracks()


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("options", OPTIONS)
def test_whatever_the_board_offers_is_accepted(options, way):
    assert clean(random_game(game_of(options, way), 2, Random(0), 6)).steps[-1].unsure == ()


def test_the_first_of_two_that_look_alike_keeps_the_plain_spelling():
    game = own('points += 1 if choose([1, "1"]) == 1 else 10')
    assert track(clean(told(game, "Ada go choice=1; Bo go 'choice=1 (2)'")), "points") == [1, 10]


def test_a_bare_question_mark_is_unseen_though_an_option_or_a_card_is_called_so():
    assert told(own('points += choose(["?", "x"]) == "x"'), "Ada go choice=?").steps[-1].unsure == ((0, 0),)
    cards = [{"name": "?", "worth": 5}, {"name": "Ace", "worth": 1}]
    game = own("points += draw().worth", cards=cards)
    assert told(game, "Ada go drawn=?").steps[-1].unsure == ((0, 0),)
    assert track(clean(told(game, """Ada go 'drawn="?"'""")), "points") == [5, 0]
