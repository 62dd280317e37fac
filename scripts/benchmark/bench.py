"""What the benchmarks share: made-up data, a stopwatch, and the table's rows."""

import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from engine.bots.playing import play
from engine.rulesets import bundled, game_for
from logs.db.database import Database
from logs.sessions.summary import prepare
from logs.transfer.importing import store_sessions
from logs.transfer.opening import open_database
from schema.row import Row
from schema.session import Details, Entry, Session

RULES = bundled()["crystals-2"]
DISTINCT_GAMES = 500


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def database(self, name: str, sessions: int = 0) -> Database:
        """Return a database of that many whole games, stored as if people had recorded them."""
        database = open_database(self.folder / f"{name}.duckdb")
        games = [
            prepare(session_of([*game_rows(seed), *_notes(seed)]))
            for seed in range(min(sessions, DISTINCT_GAMES))
        ]
        for start in range(0, max(1, sessions), DISTINCT_GAMES):
            copies = [
                item._replace(session=item.session.model_copy(update={"id": f"game-{start + n}"}))
                for n, item in enumerate(games)
            ]
            with database.writing() as connection:
                store_sessions(connection, copies, may_be_twins=False)
        return database


def _notes(seed: int) -> list[Row]:
    """Return notes to search: three for each session, and in one session in ten a rule question."""
    texts = [f"Note {n} of game {seed}, on how the table took the last fight." for n in range(3)]
    asked = [Row(action="note", cells={"value": "question"}, note="May two Kings both retreat?")]
    return [Row(action="note", note=text) for text in texts] + (asked if seed % 10 == 0 else [])


def game_rows(seed: int) -> list[Row]:
    rows: list[Row] = []
    play(game_for(RULES), 4, seed, rows)
    return rows


def session_of(rows: list[Row]) -> Session:
    entries = [Entry(id=f"r{seq}", row=row) for seq, row in enumerate(rows, 1)]
    return Session(details=Details(title="Benchmark"), rules=RULES.model_dump(mode="json"), entries=entries)


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def best_by_turns(*works: Callable[[], object]) -> list[float]:
    """Return the best of three times for each, taken by turns, since a shared machine's speed drifts."""
    trials = [[seconds(work) for work in works] for _ in range(3)]
    return [min(times) for times in zip(*trials, strict=True)]


def report(
    what: str, unit: str, measured: float, baseline: tuple[float, str], target: str, holds: bool
) -> None:
    def amount(value: float) -> str:
        if value >= 20:
            return f"{value:,.0f} {unit}"
        return f"{value:.1f} {unit}" if value >= 2 else f"{value:.2f} {unit}"

    value, name = baseline
    cells = (
        what,
        amount(measured),
        f"{amount(value)}, {name}",
        f"{measured / value:.2f}",
        target,
        "yes" if holds else "NO",
    )
    print(f"| {' | '.join(cells)} |", flush=True)
