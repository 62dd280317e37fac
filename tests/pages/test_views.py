"""What the browser is sent to draw a table from."""

import json

from engine.contract.picture import SpaceTrack
from logs.live import start_session
from logs.sessions.store import load_session
from pages.web.space_keys import tracks_view
from pages.web.views import replay_view
from schema.session import Details
from tests.support.own_games import own, told


def sent(database, played, **options):
    session = start_session(database, played.game.rules, played.rows, Details())
    return json.loads(json.dumps(replay_view(load_session(database, session), played, **options)))


def keys_of(*words):
    return {key["name"]: key for key in tracks_view([SpaceTrack("land", words=words)])[0]["words"]}


def test_each_word_has_a_colour_and_a_sign_of_its_own():
    keys = keys_of("ruin", "wheat", "wood", "forest", "wool", "tower a", "tower b", "X")
    assert [key["sign"] for key in keys.values()] == ["Ru", "Wh", "W3", "Fo", "W5", "T6", "T7", "X"]
    assert len({key["colour"] for key in keys.values()}) == len(keys)
    assert (keys["wheat"]["colour"], keys["wheat"]["ink"], keys["wood"]["ink"]) == ("#E8C547", "#111", "#fff")


def test_a_face_is_sent_once_and_a_pile_only_when_it_changes(database):
    cards = [{"name": "Wolf", "copies": {"den": 2, "row": 1}, "text": "Bites hard."}]
    played = told(own("move('Wolf', den, discard)", cards=cards, piles=["den", "row"]), "1 Ada go; 1 Bo pass")
    view = sent(database, played)
    moved, passed = (step["scene_changes"] for step in view["steps"][-2:])
    assert json.dumps(view).count("Bites hard.") == 1
    assert ([pile if isinstance(pile, int) else pile[0] for pile in moved["piles"]], passed) == (
        ["discard", "den", 1],
        {},
    )


def test_a_secret_card_is_in_no_scene_that_an_onlooker_is_sent(database):
    cards = [{"name": "Wolf", "copies": 2}, {"name": "Owl", "copies": 2}]
    played = told(own("draw()", cards=cards), "1 Ada go drawn=Owl")
    assert "Owl" not in json.dumps(sent(database, played, show="")["steps"])
    assert "Owl" in json.dumps(sent(database, played, show="0")["steps"][-1]["scene_changes"])
