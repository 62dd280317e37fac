"""Bots under added rules."""

from collections import Counter

import pytest

from engine.bots.playing import play
from engine.contract.asking import BrokenRule
from engine.lab.cure.aims import Aim
from engine.lab.cure.candidates import first_field
from engine.lab.experiments.what_if import branch, continuation
from engine.measures.metrics import measure_replay
from engine.replay import Replay
from engine.rulesets import bundled, changed, game_for, name_of
from engine.rulesets.differences import differences
from engine.rulesets.ideas import shelf
from logs.formats.sheets.writing import bots_sheet
from logs.formats.tables.delimited import write_csv
from tests.support.own_games import ADDED
from tests.support.sheets import read
from tests.support.tabletop import bots_rows, clean

TWO, RACE = bundled()["crystals-2"], bundled()["swords-and-agiels-1"]
IDEAS = [(base, key) for base in (TWO, RACE) for key in shelf(base.game)]


def played(games=15, styles=(), **changes):
    game = game_for(changed(TWO, changes))
    for seed in range(games):
        rows = []
        yield play(game, 4, seed, rows, styles), rows


def closing(condition):
    return [{"when": "setup", "do": f"for s in spaces:\n    if {condition}:\n        s.closed = 1"}]


@pytest.mark.parametrize(("base", "key"), IDEAS, ids=[key for _, key in IDEAS])
def test_every_idea_changes_the_game_and_its_games_replay(base, key):
    rules = changed(base, {"ideas": key})
    game, differ = game_for(rules), False
    assert [title for title, _ in differences(base, rules)] == [shelf(base.game)[key].title]
    tried = first_field(base, Aim("stale_rounds"), [])
    assert rules.fingerprint() in {candidate.rules.fingerprint() for candidate in tried}
    for seed in range(8):
        rows = []
        outcome = play(game, 4, seed, rows)
        replay = clean(Replay.of_rows(game, rows))
        assert (outcome.finished, outcome.figures) == (True, measure_replay(replay).figures)
        differ |= outcome.figures != play(game_for(base), 4, seed).figures
    assert differ


def test_an_idea_is_named_by_its_title_and_its_dial():
    rules = changed(TWO, {"ideas": "round-limit", "dials.last_round": 12})
    assert name_of(rules) == "crystals-2 + A round limit: last round 12"


def test_a_card_that_deals_damage_is_played_and_never_on_oneself():
    card = {"name": "Bolt", "copies": 10, "target": "players", "do": "target.health -= 3"}
    rows = [row for _, rows in played(add_cards=[card]) for row in rows if row.cells.get("card") == "Bolt"]
    actions = Counter(row.action for row in rows)
    assert actions["play"] > 0.9 * actions["buy"] > 10
    assert all(row.cells["target"] != row.player for row in rows if row.action == "play")


def test_healing_is_kept_until_it_heals_and_a_losing_move_is_never_made():
    cards = [
        {"name": "Salve", "copies": 20, "do": "health += 3"},
        {"name": "Doom", "copies": 20, "do": "lose()"},
    ]
    game = game_for(changed(TWO, {"add_cards": cards, "starting_cards": 3}))
    for outcome, rows in played(5, add_cards=cards, starting_cards=3):
        texts = [step.text for step in Replay.of_rows(game, rows).steps if "plays a Salve" in step.text]
        assert outcome.result == "won" and texts and all("health:" in text for text in texts)


def test_an_action_whose_use_does_not_show_is_still_tried():
    rules = {
        "add_tracks": ["shield"],
        "add_actions": [{"name": "brace", "cost": {"energy": 1}, "gain": {"shield": 1}}],
    }
    assert all(any(row.action == "brace" for row in rows) for _, rows in played(5, **rules))


def test_a_free_gain_does_not_hold_a_bot_for_ever():
    assert all(
        outcome.finished for outcome, _ in played(3, add_actions=[{"name": "beg", "gain": {"energy": 1}}])
    )


@pytest.mark.parametrize(
    "condition",
    [
        "s.crystal",
        "s in energy_tiles + healing_tiles",
        "s.column in [6, 7]",
        "3 <= s.column <= 10 and s.row < 6",  # too thick to jump, with a way round
        "s.column in [1, 12]",  # where everybody starts
    ],
)
def test_nobody_walks_into_a_closed_tile_or_waits_for_ever_behind_one(condition):
    game = game_for(changed(TWO, {"add_triggers": closing(condition)}))
    for outcome, rows in played(8, add_triggers=closing(condition)):
        clean(Replay.of_rows(game, rows))
        assert outcome.figures["rounds"] < 300


def test_a_player_who_is_put_on_anothers_tile_does_not_stall_the_game():
    rule = [{"when": "setup", "do": 'for p in players:\n    p.place = space("A1")'}]
    assert all(outcome.finished for outcome, _ in played(5, ("hunter",), add_triggers=rule))


def test_a_strategy_is_asked_the_games_own_questions_in_the_rules_words():
    homebody = 'prefer("move")\nif asking == "move":\n    prefer([s for s in options if s in energy_tiles])'
    ((_, rows),) = played(1, ("homebody", "hunter"), strategies={"homebody": homebody})
    tiles = [row.cells["to"] for row in rows if row.action == "move" and row.player == "Homebody 1"]
    assert sum(tile in TWO.energy_tiles for tile in tiles) > len(tiles) / 2


def test_a_rule_that_fails_stops_the_bots_and_is_named():
    with pytest.raises(BrokenRule, match="The action 'pray', in only_if, line 1: This divides by zero"):
        next(played(add_actions=[{"name": "pray", "only_if": "1 // crystals", "do": "health += 1"}]))


def test_bots_play_on_under_added_rules_and_that_game_survives_a_sheet():
    rules = ADDED["crystals-everything"]
    start = branch(TWO, bots_rows("crystals-2")[:30], rules)
    assert start.state.grid.walls and not start.refusals
    rows = continuation(start, 1)
    whole = clean(Replay.of_rows(game_for(TWO), rows))
    assert whole.state.over and len(whole.round_tracks()[0][whole.players[0]]) == len(whole.game.tracks) == 5
    again = read(write_csv(bots_sheet(TWO, rows, "On")).decode())[0].replay
    assert (again.tracks(), again.findings) == (whole.tracks(), [])


def test_a_set_up_that_comes_too_late_says_so():
    start = branch(TWO, bots_rows("crystals-2")[:30], changed(TWO, {"ideas": "unequal-health"}))
    assert "It is too late for the set-up's head start." in start.steps[-1].text
