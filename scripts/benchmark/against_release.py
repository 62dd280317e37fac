"""Today's code beside the first release's, which is taken from the repository's history."""

import subprocess
import sys
import zipfile
from pathlib import Path
from statistics import median

from scripts.benchmark.bench import Bench, report
from scripts.browser import ROOT

RELEASE = "5ff4181"
BATCHES, GAMES = 40, 40

# Plays a batch for each line that it reads, and prints its games a second.
_PLAYER = f"""
import sys, time
from engine.lab.experiments.versions import play
from engine.rulesets import bundled, game_for
for line in sys.stdin:
    name, batch = line.split()
    game, start = game_for(bundled()[name]), time.perf_counter()
    for seed in range({GAMES}):
        play(game, 4, int(batch) * {GAMES} + seed)
    print({GAMES} / (time.perf_counter() - start), flush=True)
"""


def release(bench: Bench) -> Path:
    if not (folder := bench.folder / "release").exists():
        subprocess.run(["git", "archive", "--output", f"{folder}.zip", RELEASE], cwd=ROOT, check=True)
        with zipfile.ZipFile(f"{folder}.zip") as archive:
            archive.extractall(folder)
    return folder


def bots(bench: Bench) -> None:
    """In short batches by turns, since a shared machine's speed drifts by more than the difference."""
    old, new = (
        subprocess.Popen(
            [sys.executable, "-c", _PLAYER],
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        for folder in (release(bench), ROOT)
    )
    with old, new:
        for name in ("crystals-2", "swords-and-agiels-1", "market-day"):
            speeds = [(_speed(old, name, batch), _speed(new, name, batch)) for batch in range(BATCHES)]
            before, now = map(median, zip(*speeds, strict=True))
            report(
                f"Bots, `{name}`", "games/s", now, (before, "release 1"), "at least 0.8×", now >= 0.8 * before
            )


def _speed(player: subprocess.Popen[str], name: str, batch: int) -> float:
    assert player.stdin and player.stdout
    print(name, batch, file=player.stdin, flush=True)
    return float(player.stdout.readline())
