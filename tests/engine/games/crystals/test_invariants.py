"""Random legal games of Crystals, under random settings."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from engine.bots.playing import play
from engine.replay import Replay
from engine.rulesets import bundled, changed, game_for
from schema.row import Row
from tests.support.random_play import random_game
from tests.support.tabletop import clean

SETTINGS = st.fixed_dictionaries(
    {
        "crystal_income": st.sampled_from(["none", "station", "passive", "per_crystal"]),
        "fallen_crystals": st.sampled_from(["to_winner", "dropped"]),
        "jack_effect": st.sampled_from(["none", "K", "7", "8", "Q", "4"]),
        "leaving_resets": st.booleans(),
        "diagonal_moves": st.booleans(),
        "steal_on_win": st.booleans(),
        "turns_to_claim": st.integers(1, 3),
        "card_cost": st.integers(1, 3),
        "starting_cards": st.integers(0, 3),
        "minimum_damage": st.integers(0, 3),
        "sudden_death_round": st.sampled_from([0, 5]),
    }
)
GAMES = SETTINGS.map(lambda settings: game_for(changed(bundled()["crystals-1"], settings)))
SEEDS = st.integers(0, 10**6)


def check_invariants(replay):
    table = clean(replay).state
    assert len(table.crystals) + table.unplaced + sum(table.held) == 4
    assert table.pile + len(table.discards) + sum(map(len, table.hands)) == 42
    assert all(0 <= health <= 10 for health in table.health)
    assert [health == 0 for health in table.health] == table.out
    assert min(table.energy) >= 0


@given(GAMES, st.integers(2, 4), SEEDS, st.sampled_from([0, 0.3]))
def test_whatever_is_offered_is_accepted_and_nothing_is_created_or_lost(game, players, seed, unseen):
    played = random_game(game, players, Random(seed), 120, unseen, check_invariants)
    assert played.state.round > 0


def erased(played):
    """The rows without what the tracks don't depend on."""
    rows, table = [], played.state
    matters = {
        *table.rules.energy_tiles,
        *table.rules.healing_tiles,
        *(place for step in played.steps for place in step.scene.items),
    }
    # Crystals drop on the nearest tiles that nobody stands on, so then every tile matters.
    forgets_tiles = table.rules.fallen_crystals != "dropped"
    for index, step in enumerate(played.steps):
        if step.logged is None:
            continue
        row, cells = step.logged.row, dict(step.logged.row.cells)
        if row.action in ("move", "retreat"):
            cells.pop("roll", None)
            if forgets_tiles and cells["to"] not in matters:
                del cells["to"]
        elif row.action == "buy":
            cells.pop("card", None)
        elif row.action == "fight":
            lost = [
                (name, int(text.split()[0]))
                for name in played.players
                for _, found, text in [step.text.partition(f"{name} loses ")]
                if found
            ]
            cells = {cell: text for cell, text in cells.items() if "roll" not in cell}
            cells |= {"loser": lost[0][0], "damage": str(lost[0][1])} if lost else {}
            assert played.steps[index - 1].logged.row.action in ("move", "fight")
        rows.append(Row(round=row.round, player=row.player, action=row.action, cells=cells))
    return rows


@given(GAMES, st.integers(2, 4), SEEDS)
def test_a_partial_log_gives_the_same_tracks_as_the_full_one(game, players, seed):
    full = random_game(game, players, Random(seed), 120)
    partial = clean(Replay.of_rows(game, erased(full)))
    assert partial.round_tracks() == full.round_tracks()
    assert partial.winner == full.winner


def hurried(rows, played, rng, share):
    """Bots' rows, less that share of the dice, plain tiles, stays, and moves before fights."""
    rules = played.game.rules
    kinds = dict.fromkeys(rules.energy_tiles, "$") | dict.fromkeys(rules.healing_tiles, "heal")
    prizes = {place for step in played.steps for place in step.scene.items}
    kept = []
    for row, following in zip(rows, [*rows[1:], None], strict=True):
        needless = following and (row.action == "stay" or (row.action, following.action) == ("move", "fight"))
        if needless and rng.random() < share:
            continue
        cells = dict(row.cells)
        for cell in [cell for cell in cells if "roll" in cell]:
            cells[cell] = "+".join("?" if rng.random() < share else face for face in cells[cell].split("+"))
        if cells.get("to") not in (None, *prizes) and row.action != "play" and rng.random() < share:
            cells["to"] = kinds.get(cells["to"], "")
        kept.append(row.model_copy(update={"cells": {c: t for c, t in cells.items() if t.strip("?+")}}))
    return kept


@given(GAMES, st.integers(2, 4), SEEDS, st.sampled_from([0.2, 0.5, 0.8, 1]))
def test_a_hurried_log_of_a_legal_game_has_no_findings(game, players, seed, share):
    # Crystals drop on the nearest tiles that nobody stands on, so then no tile is plain.
    game = game_for(changed(game.rules, {"fallen_crystals": "to_winner"}))
    play(game, players, seed, rows := [])
    full = Replay.of_rows(game, rows, scenes=True)
    partial = clean(Replay.of_rows(game, hurried(rows, full, Random(seed), share)))
    assert (partial.round_tracks(), partial.winner) == (full.round_tracks(), full.winner)
