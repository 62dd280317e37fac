"""Benchmarks of the commands."""

import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import psutil

from engine.lab.experiments.versions import compare, seeds_for
from engine.lab.workers import Workers
from engine.replay import Replay
from engine.rulesets import bundled, game_for
from logs.formats.exporting import as_csv
from logs.formats.incoming import read_data
from logs.transfer.arrivals import accepted
from logs.transfer.importing import import_files
from logs.transfer.samples import DOCUMENTED
from scripts.benchmark.bench import RULES, Bench, best_by_turns, game_rows, report, seconds, session_of
from scripts.browser import ROOT


def _python(*words: object) -> subprocess.Popen[bytes]:
    return subprocess.Popen([sys.executable, *map(str, words)], cwd=ROOT, stdout=subprocess.DEVNULL)


def run_playtrace(*words: object) -> None:
    if _python("-m", "playtrace", *words).wait() > 1:
        raise RuntimeError(f"playtrace {words} failed")


def importing(bench: Bench) -> None:
    game, games = game_for(RULES), [game_rows(seed) for seed in range(1000)]
    paths = [bench.folder / f"game-{number}.csv" for number in range(len(games))]
    for path, rows in zip(paths, games, strict=True):
        path.write_bytes(as_csv(session_of(rows), Replay.of_rows(game, rows)))
    empty = [bench.database(f"import-{trial}") for trial in range(3)]
    replaying, took = best_by_turns(
        lambda: [Replay.of_rows(game, rows).winner for rows in games],
        lambda: import_files(empty.pop(), paths, bundled()),
    )
    report(
        "Importing 1,000 full sessions",
        "s",
        took,
        (replaying, "replaying them"),
        "at most 3×",
        took <= 3 * replaying,
    )


def bots(bench: Bench) -> None:
    games = 6000

    def play(count: int) -> None:
        with Workers(count) as workers:
            compare(workers, [RULES], 4, seeds_for(1, games))

    one, two = (games / took for took in best_by_turns(partial(play, 0), partial(play, 2)))
    report("Bots on one core", "games/s", one, (250, "the target"), "at least 1×", one >= 250)
    report("Bots on two cores", "games/s", two, (one, "on one"), "at least 1.7×", two >= 1.7 * one)


def simulation_memory(bench: Bench) -> None:
    def peak(games: int) -> float:
        process = _python(
            "-m",
            "playtrace",
            "simulate",
            RULES.id,
            "--games",
            games,
            "--db",
            bench.database(f"memory-{games}").path,
        )
        parent, most = psutil.Process(process.pid), 0
        while process.poll() is None:
            with suppress(psutil.Error):
                most = max(
                    most,
                    sum(member.memory_info().rss for member in [parent, *parent.children(recursive=True)]),
                )
            time.sleep(0.02)
        return most / 2**20

    few, many = peak(10_000), peak(100_000)
    report(
        "Peak memory of 100,000 games, all processes",
        "MB",
        many,
        (few, "for 10,000"),
        "at most 1.2×",
        many <= 1.2 * few,
    )


def start_up(bench: Bench) -> None:
    bare = seconds(lambda: _python("-c", "pass").wait(), 7)
    database = bench.database("start").path
    for what, words, most in (
        ("--help", ["--help"], 0.3),
        ("check FILE", ["check", DOCUMENTED / "session-1.csv", "--db", database], 1),
        ("check session-1", ["check", "session-1", "--db", database], 1),
    ):
        took = seconds(partial(run_playtrace, *words), 7)
        report(f"`playtrace {what}`", "s", took, (bare, "Python alone"), f"at most {most} s", took <= most)


def cure(bench: Bench) -> None:
    took = seconds(lambda: run_playtrace("cure", RULES.id, "--db", bench.database("cure").path))
    report("The default search for a cure", "s", took, (180, "the target"), "at most 1×", took <= 180)


def growth(bench: Bench) -> None:
    def reading(rounds: int) -> Callable[[], object]:
        seats = "".join(f",P{seat},seat\n" for seat in range(4))
        turns = "".join(f"{number + 1},P{seat},move\n" for number in range(rounds) for seat in range(4))
        sheet = f"round,player,action,value\n,,rules,{RULES.id}\n{seats}{turns}".encode()
        return lambda: accepted(read_data(sheet, "long.csv", bundled())[0])

    short, long = best_by_turns(reading(1000), reading(10_000))
    report(
        "Reading a sheet of 10,000 rounds",
        "s",
        long,
        (short, "for 1,000"),
        "about 10×, at most 15×",
        long <= 15 * short,
    )
