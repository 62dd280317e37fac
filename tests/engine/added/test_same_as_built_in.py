"""A setting or a card of the game's own, and the same written as a rule, replay alike."""

import os
from random import Random

import pytest

from engine.bots.playing import play
from engine.measures.metrics import measure_replay
from engine.replay import Replay
from engine.rulesets import bundled, changed, game_for
from logs.transfer.samples import DOCUMENTED
from schema.row import Row
from tests.support.random_play import random_game
from tests.support.sheets import read

LOGS = 12 * int(os.environ.get("PLAYTRACE_FUZZ", 1))
STEAL = {
    "name": "plunder",
    "when": "wins_fight",
    "do": "if opponent.crystals:\n    opponent.crystals -= 1\n    crystals += 1",
}
MANY_CARDS = {"card_cost": 1, "starting_cards": 3}
PAIRS = {
    "stealing": ("crystals-2", {}, {"steal_on_win": True}, {"add_triggers": [STEAL]}),
    "the 6": ("crystals-2", MANY_CARDS, {}, {"add_cards": [{"name": "6", "do": "health += 2"}]}),
    "the Ace": (
        "crystals-2",
        MANY_CARDS,
        {},
        {"add_cards": [{"name": "Ace", "when": "fight_roll", "do": "bonus += 1"}]},
    ),
    "a race's skip": (
        "swords-and-agiels-1",
        {},
        {},
        {"add_cards": [{"name": "skip", "do": "skip_turn(me)"}]},
    ),
    "a race's back 2": (
        "swords-and-agiels-1",
        {},
        {},
        {"add_cards": [{"name": "back 2", "do": "place = max(1, place - 2)"}]},
    ),
}


def games(pair):
    base, shared, built_in, as_rule = PAIRS[pair]
    return [game_for(changed(bundled()[base], shared | own)) for own in (built_in, as_rule)]


def told(game, rows):
    """All but the wording of the steps."""
    played = Replay.of_rows(game, rows, scenes=True)
    steps = [(s.round, s.seat, s.tracks, s.out, s.scene, s.unsure, s.refusals) for s in played.steps]
    return steps, played.findings, played.status, played.winners, measure_replay(played).figures


def with_slips(game, rows, rng):
    """Rows are lost, doubled and half seen, and the table has other numbers."""
    kept = []
    for row in rows:
        chance = rng.random() if row.round else 1
        if chance < 0.08:
            row = row.model_copy(update={"cells": {k: v for k, v in row.cells.items() if rng.random() < 0.6}})
        elif chance < 0.12:
            row = row.model_copy(update={"round": None})
        kept += [row] * (0 if 0.12 <= chance < 0.14 else 2 if 0.14 <= chance < 0.15 else 1)
        if 0.15 <= chance < 0.2:
            tracks = {rng.choice(game.tracks).key: rng.randrange(4)}
            kept.append(Row(player=rng.choice(rows[:4]).player, action="observe", tracks=tracks))
    return kept


@pytest.mark.parametrize("pair", PAIRS)
def test_whole_games_and_every_start_of_one(pair):
    built_in, as_rule = games(pair)
    for seed in range(LOGS):
        rows = []
        play(built_in, 4, seed, rows)
        for cut in (len(rows), len(rows) - 1, Random(seed).randrange(len(rows))):
            assert told(as_rule, rows[:cut]) == told(built_in, rows[:cut])


@pytest.mark.parametrize("pair", list(PAIRS)[:3])
def test_logs_with_gaps_and_slips(pair):
    built_in, as_rule = games(pair)
    for seed in range(LOGS):
        rows = []
        play(built_in, 4, seed, rows)
        for log in (
            with_slips(built_in, rows, Random(seed)),
            random_game(built_in, 4, Random(seed), 90, 0.3).rows,
        ):
            assert told(as_rule, log) == told(built_in, log)


@pytest.mark.parametrize("pair", list(PAIRS)[:3])
@pytest.mark.parametrize("session", ["session-1", "session-2"])
def test_the_documented_sessions(pair, session):
    built_in, as_rule = games(pair)
    rows = read((DOCUMENTED / f"{session}.csv").read_text())[0].replay.rows
    assert told(as_rule, rows) == told(built_in, rows)


def test_bots_play_the_same_games_under_either_kind_of_stealing():
    built_in, as_rule = games("stealing")
    assert [play(as_rule, 4, seed) for seed in range(20)] == [play(built_in, 4, seed) for seed in range(20)]
