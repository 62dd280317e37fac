"""The search bot, the worth of cards, and the commands that rest on them."""

import random
import subprocess
import sys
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
from engine.lab.experiments.practising import practise
from engine.lab.workers import Workers
from engine.lab.worth.measuring import measure_worth
from engine.rulesets import game_for, resolve
from schema.ruleset import Ruleset
from scripts.benchmark.bench import RULES, Bench, best_by_turns, report, seconds
from scripts.benchmark.on_command_line import run_playtrace
from scripts.benchmark.own_games import noughts, open_spiel

GAMES = 120
PLAYOUTS, SEARCHES = 500, 6
MARGIN = 0.03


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


def _eighty_cards() -> Ruleset:
    """Return a duel of eight rounds, in which each turn brings a card and pays for some card in the hand."""
    cards = [
        {"name": f"Card {at}", "cost": {"mana": 1 + at % 4}, "gain": {"points": 1 + at % 4 + at % 3}}
        for at in range(80)
    ]
    return resolve(
        {
            "id": "eighty",
            "game": "custom",
            "end_after_round": 8,
            "tracks": [{"name": "mana", "min": 0}, "points"],
            "cards": cards,
            "triggers": [{"when": "turn_start", "do": "mana += 2\npoints += roll(3)\ndraw()"}],
        },
        {},
    )


def worth(bench: Bench) -> None:
    """Find how many games it takes to know every drawn card to within 3 points, and time those."""
    bench.database("worth")  # beside which the practice is kept
    rules, games = _eighty_cards(), 7000

    def widest(cores: int, games: int) -> float:
        with Workers(0 if cores == 1 else cores) as workers:
            items = measure_worth(workers, rules, 2, range(games))
        return max(item.margin for item in items if item.how == "drawn")

    with Workers() as workers:
        practise(workers, [rules], 2)
    while (margin := widest(1, games)) > MARGIN:
        games = int(1.1 * games * (margin / MARGIN) ** 2)
    few = psutil.Process().memory_info().rss / 2**20
    one, two = (seconds(partial(widest, cores, games)) for cores in (1, 2))
    what = f"Each of 80 cards to within 3 points ({games:,} games), on one core"
    report(what, "s", one, (60, "a minute"), "at most 1×", one <= 60)
    report("The same on two cores", "s", two, (one, "on one"), "under 1×", two < one)
    widest(1, 2 * games)
    many = psutil.Process().memory_info().rss / 2**20
    what = "Memory after twice those games"
    report(what, "MB", many, (few, "before"), "at most 1.1×", many <= 1.1 * few)


def on_a_busy_machine(bench: Bench) -> None:
    database = bench.database("busy").path
    hogs = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(Workers().count)]
    try:
        start = seconds(partial(run_playtrace, "check", "session-2", "--db", database))
        took = seconds(partial(run_playtrace, "balance", RULES.id, "--seconds", 20, "--db", database))
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    what = "`playtrace balance --seconds 20`, while other programs fill every core"
    report(
        what, "s", took, (20 + start, "its time and a `check`"), "at most 1.25×", took <= 1.25 * (20 + start)
    )
