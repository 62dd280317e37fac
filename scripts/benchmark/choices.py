"""The search bot, and the commands that rest on it."""

import random
import time
from functools import partial
from typing import Any

import psutil

from engine.bots.decision import Guess
from engine.bots.lookahead import Lookahead
from engine.bots.playing import play, table_of
from engine.bots.study import study_of
from engine.bots.tree import Tree
from engine.contract.turns import next_turn
from engine.lab.workers import Workers
from engine.rulesets import game_for
from scripts.benchmark.bench import RULES, Bench, best_by_turns, report, seconds
from scripts.benchmark.on_command_line import run_playtrace
from scripts.benchmark.own_games import noughts, open_spiel

GAMES = 120
PLAYOUTS, SEARCHES = 500, 6


def _wins(bot: str, number: int) -> bool:
    line_up, seat = ["collector", "hunter", "farmer"], number % 4
    random.Random(number).shuffle(line_up)
    line_up.insert(seat, bot)
    return seat in play(game_for(RULES), 4, number, None, line_up).winners


def strength(bench: Bench) -> None:
    with Workers() as workers:
        search, farmer = (
            100 * sum(workers.map(_wins, ((bot, number) for number in range(games)))) / games
            for bot, games in (("search", GAMES), ("farmer", 10 * GAMES))
        )
    report(
        "Wins of `search` against the three styles",
        "%",
        search,
        (farmer, "a farmer"),
        "at least 35%",
        search >= 35,
    )


def playouts(bench: Bench) -> None:
    """Time searches from the empty board, each with a tree and random playouts."""
    spiel = open_spiel()
    from open_spiel.python.algorithms import mcts

    game, played = noughts(), []

    def ours() -> None:
        lookahead = Lookahead(study_of(game, 2))
        for seed in range(SEARCHES):
            bots = table_of(game, 2, seed, None, ["random"])[1]
            next_turn(game, bots.state, 1)
            Tree(lookahead, random.Random(seed)).best(Guess(bots.state, []), PLAYOUTS)
        played.append(lookahead.playouts)

    def theirs(name: str) -> None:
        its_game: Any = spiel.load_game(name)
        for _ in range(SEARCHES):
            bot = mcts.MCTSBot(its_game, 2, PLAYOUTS, mcts.RandomRolloutEvaluator(1))
            bot.step(its_game.new_initial_state())

    took, *others = best_by_turns(ours, partial(theirs, "python_tic_tac_toe"), partial(theirs, "tic_tac_toe"))
    speed, (python, compiled) = played[-1] / took, (PLAYOUTS * SEARCHES / other for other in others)
    what = "Search, noughts and crosses"
    report(what, "playouts/s", speed, (python, "OpenSpiel's Python MCTS"), "over 1×", speed > python)
    report("The same", "playouts/s", speed, (compiled, "that MCTS on its C++ game"), "none", True)


def commands(bench: Bench) -> None:
    database = bench.database("choices").path
    reading, advising = (
        seconds(partial(run_playtrace, *words, "--db", database), 7)
        for words in (["check", "session-2"], ["advise", "session-2", "--step", 20])
    )
    report("`playtrace advise`", "s", advising, (reading, "`check`"), "at most 2 s", advising <= 2)
    before, began = psutil.cpu_times().idle, time.perf_counter()
    run_playtrace("balance", RULES.id, "--db", database)
    took = time.perf_counter() - began
    report("`playtrace balance`", "s", took, (60, "a minute"), "at most 1.25×", took <= 75)
    cores = psutil.cpu_count() or 1
    busy = cores - (psutil.cpu_times().idle - before) / took
    report("Cores that it keeps busy", "cores", busy, (cores, "all"), "at least 0.8×", busy >= 0.8 * cores)
