"""Games written in the rule language, beside the same games in OpenSpiel or written the long way."""

import random
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import Any

from engine.bots.playing import play, usual_players
from engine.rulesets import game_for
from logs.formats.ruleset_files import find_rules
from scripts.benchmark.bench import Bench, report
from scripts.browser import ROOT

BATCHES, GAMES = 15, 1000
LONG_WAY = ROOT / "scripts" / "benchmark" / "long_way"


def noughts() -> Any:
    return game_for(find_rules(str(ROOT / "docs" / "examples" / "noughts.toml"), {}))


def open_spiel() -> Any:
    try:
        import pyspiel
        from open_spiel.python.games import tic_tac_toe  # noqa: F401  (registers the Python game)
    except ImportError:
        raise SystemExit("This benchmark needs OpenSpiel: pip install open_spiel") from None
    return pyspiel


def speeds(*plays: Callable[[int], object], games: int = GAMES) -> list[float]:
    """Return each one's games a second, played in batches by turns."""

    def speed(one: Callable[[int], object], batch: int) -> float:
        start = time.perf_counter()
        for seed in range(batch * games, (batch + 1) * games):
            one(seed)
        return games / (time.perf_counter() - start)

    return [
        median(each)
        for each in zip(*([speed(one, batch) for one in plays] for batch in range(BATCHES)), strict=True)
    ]


def _at_random(game: Any) -> Callable[[int], object]:
    def one(_: int) -> object:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        return state.returns()

    return one


def noughts_and_crosses(bench: Bench) -> None:
    game, spiel = noughts(), open_spiel()
    theirs = (_at_random(spiel.load_game(name)) for name in ("python_tic_tac_toe", "tic_tac_toe"))
    ours, python, compiled = speeds(lambda seed: play(game, 2, seed, None, ("random",)), *theirs, games=400)
    report("Noughts and crosses", "games/s", ours, (python, "OpenSpiel's Python"), "over 1×", ours > python)
    report("The same", "games/s", ours, (compiled, "OpenSpiel's C++"), "none", True)


def both_ways(name: str) -> list[Any]:
    """Return an example game, and the same game written without phases, copies, pile tops and the like."""
    example = find_rules(str(ROOT / "docs" / "examples" / f"{name}.toml"), {})
    return [game_for(example), game_for(find_rules(str(LONG_WAY / f"{name}.toml"), {name: example}))]


def mechanisms(bench: Bench) -> None:
    for path in sorted(LONG_WAY.glob("*.toml")):
        plays = (partial(play, game, usual_players(game), styles=["random"]) for game in both_ways(path.stem))
        short, long = speeds(*plays, games=10)
        report(f"`{path.stem}`", "games/s", short, (long, "the long way"), "at least 1×", short >= long)
