"""How well `practised` plays against the bundled strategies, and how long it practises for that."""

from functools import partial
from statistics import fmean

from engine.bots.practised import LEARNERS, PRACTISED
from engine.bots.practised.shelf import SHELF
from engine.lab.experiments.practising import practise
from engine.lab.experiments.versions import compare, seeds_for
from engine.lab.workers import Workers
from engine.rulesets import bundled
from scripts.benchmark.bench import Bench, report, seconds

GAMES = 1000  # in each seat
# The game, its players, the strategy in the other seats, and the share of games to win.
MATCHES = (
    ("guild-decks", 2, "money", 65),
    ("village-work", 3, "builder", 55),
    ("pig", 2, "twenty", 45),
    ("skirmish", 2, "climber", 50),
)


def strength(bench: Bench) -> None:
    SHELF.folder, times = bench.folder / "practice", []
    with Workers() as workers:
        for name, players, rival, wanted in MATCHES:
            rules, wins = bundled()[name], 0.0
            times.append(seconds(partial(practise, workers, [rules], players)))
            for seat in range(players):
                line_up = [PRACTISED if at == seat else rival for at in range(players)]
                (result,) = compare(workers, [rules], players, seeds_for(seat, GAMES), None, line_up).results
                wins += result.seat_wins[seat] * result.won
            share, what = 100 * wins / GAMES / players, f"Wins of `practised` against `{rival}` in `{name}`"
            report(what, "%", share, (100 / players, "a fair share"), f"at least {wanted}%", share >= wanted)
    took = fmean(times)
    report(f"The practice of its {LEARNERS} learners", "s", took, (10, "the target"), "about 1×", took <= 15)
