"""A table with one of everything, at which to try a rule."""

import pytest

from engine.bots.playing import play
from engine.contract.asking import BrokenRule
from engine.replay import Replay
from schema.problems import Refused
from tests.support.own_games import own, played_both_ways
from tests.support.tabletop import clean

TABLE = {
    "can_pass": False,
    "end_after_round": 1,
    "dials": {"goal": 7, "steps": [1, 2], "top speed": 3},
    "tracks": [
        {"name": "points"},
        {"name": "gold", "start": 2, "min": 0, "max": 5},
        {"name": "prize pot", "per": "table", "start": 4},
        {"name": "owner", "per": "space"},
    ],
    "piles": [{"name": "left"}, {"name": "right"}, {"name": "kept", "per": "player"}],
    "cards": [
        {"name": "Guard", "value": 1, "suit": "red", "cost": 3, "copies": {"deck": 2, "hand": 2}},
        {"name": "Baron", "value": 3, "copies": {"hand": 1}},
        {"name": "Fool"},
    ],
    "board": {"grid": [3, 4], "start": ["A1", "B3"], "zones": {"mines": ["B3", "C4"]}},
}


def table(do, **settings):
    return own(do, **TABLE | settings)


def holds(claim, after="", styles=("random",), **settings):
    """Whether it is so for the first of three players: for bots, step by step, and in the replay."""
    game = table(f"{after}\nif {claim}:\n    win(me)\nlose()", **settings)
    outcome, rows = played_both_ways(game, 3, styles=styles)
    assert clean(Replay.of_rows(game, rows)).state.outcome == outcome.result
    return outcome.result == "won"


def refusal(do="", **settings):
    with pytest.raises(Refused) as refused:
        table(do, **settings)
    return str(refused.value)


def failure(do="", styles=("random",), **settings):
    """The message of a mistake that shows only in play, which is the same either way."""
    game, messages = table(do, **settings), set()
    for rows in ([], None):
        with pytest.raises(BrokenRule) as broken:
            play(game, 3, 0, rows, styles)
        messages.add(str(broken.value))
    (message,) = messages
    return message
