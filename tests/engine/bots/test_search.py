"""The search, on games whose answers are known."""

import pytest

from engine.bots.playing import check_line_up, play
from engine.bots.seating import bots_of
from engine.lab.experiments.versions import compare, seeds_for
from engine.lab.workers import Workers
from engine.replay import Replay
from engine.rulesets import bundled, changed, game_for
from schema.problems import Refused
from tests.support.choices import shell_game
from tests.support.own_games import SCRIPTED, own


def results(game, bot, rival, games, players=2):
    """The bot's, from each seat by turns."""
    for number in range(games):
        seat = number % players
        line_up = [bot if at == seat else rival for at in range(players)]
        outcome = play(game, players, number // players, None, line_up)
        yield "drew" if outcome.result != "won" else "won" if seat in outcome.winners else "lost"


@pytest.mark.parametrize("stones", [5, 10, 15, 21])
def test_it_finds_the_winning_move_at_nim(stones):
    tracks = [{"name": "stones", "per": "table", "start": stones, "min": 0}]
    game, rows = game_for(changed(SCRIPTED["nim"], {"tracks": tracks})), []
    assert play(game, 2, stones, rows, ["search", "perfect"]).winners == (0,)
    assert rows[2].cells["target"] == str(stones % 4)


def test_it_does_not_lose_noughts_and_crosses_to_random():
    found = [*results(game_for(SCRIPTED["noughts"]), "search", "random", 20)]
    assert ("lost" in found, found.count("won") >= 16) == (False, True)


def test_it_finds_a_plan_that_random_play_seldom_stumbles_on():
    actions = [
        {"name": "chop", "gain": {"wood": 2}},
        {"name": "sell", "cost": {"wood": 2}, "gain": {"gold": 3}},
        {"name": "build", "cost": {"gold": 3}, "gain": {"points": 5}},
        {"name": "burn", "do": "wood = 0"},
        {"name": "feast", "do": "gold = 0"},
    ]
    game = own(
        tracks=[{"name": name, "min": 0} for name in ("wood", "gold", "points")], actions=actions, end_at=10
    )
    search, aimless = (
        [play(game, 1, seed, None, [bot]).figures["rounds"] for seed in range(4)]
        for bot in ("search", "random")
    )
    assert (max(search) <= 8, sum(aimless) > 4 * 20) == (True, True)  # the shortest takes 6


def test_it_holds_its_own_at_pig_against_twenty():
    game = game_for(changed(SCRIPTED["pig"], {"dials.goal": 40}))
    assert [*results(game, "search:40", "twenty", 120)].count("won") >= 0.44 * 120
    assert [*results(game, "random", "twenty", 120)].count("won") < 0.35 * 120


@pytest.mark.parametrize(("seen_by", "least", "most"), [("owner", 0.15, 0.35), ("all", 1, 1)])
def test_it_guesses_a_hidden_card_no_better_than_chance(seen_by, least, most):
    game = shell_game(seen_by)
    wins = [play(game, 2, seed, None, ["search:16", "random"]).winners == (0,) for seed in range(160)]
    assert least <= sum(wins) / len(wins) <= most


@pytest.mark.parametrize(
    "name", ["crystals-2", "swords-and-agiels-1", "five-tricks", "high-water", "courtiers"]
)
def test_its_games_replay_with_no_finding(name):
    game, rows = game_for((bundled() | SCRIPTED)[name]), []
    players = max(3, game.rules.min_players)
    outcome = play(game, players, 4, rows, ["search:4", *[bots_of(game).styles()[0]] * (players - 1)])
    replay = Replay.of_rows(game, rows)
    assert (replay.findings, replay.refusals, replay.state.outcome) == ([], [], outcome.result)


def test_the_same_seed_gives_the_same_games_on_any_number_of_workers():
    rules = changed(SCRIPTED["pig"], {"dials.goal": 20})

    def run(count):
        with Workers(count) as workers:
            return compare(workers, [rules], 2, seeds_for(1, 8), line_up=["search:12", "twenty"]).results

    assert run(0) == run(2)


@pytest.mark.parametrize("bot", ["search:0", "search:x", "search:", "search:9999999"])
def test_a_budget_is_a_number(bot):
    with pytest.raises(Refused, match="playouts after its colon"):
        check_line_up(game_for(SCRIPTED["nim"]), [bot])
