"""Importing a collection of plays, and Sessions afterwards."""

import json
from functools import partial
from pathlib import Path
from random import Random

from engine.rulesets import bundled
from logs.db.database import Database
from logs.transfer.importing import import_files
from scripts.benchmark.bench import Bench, best_by_turns, report, seconds
from scripts.browser import Server, chromium

FEW, MANY = 500, 5000
TITLES, PEOPLE = 200, 30


def _export(bench: Bench, plays: int) -> Path:
    """Write a file of so many plays as BG Stats does."""
    rng, path = Random(plays), bench.folder / f"plays-{plays}.json"
    document = {
        "games": [{"id": number, "name": f"Game {number}"} for number in range(TITLES)],
        "players": [{"id": number, "name": f"Player {number}"} for number in range(PEOPLE)],
        "plays": [
            {
                "uuid": f"play-{number}",
                "gameRefId": rng.randrange(TITLES),
                "playDate": f"{2010 + number % 15}-{1 + number % 12:02}-{1 + number % 28:02} 20:00:00",
                "durationMin": rng.randint(20, 120),
                "playerScores": [
                    {"playerRefId": person, "score": str(rng.randrange(100)), "winner": not seat}
                    for seat, person in enumerate(rng.sample(range(PEOPLE), 4))
                ],
            }
            for number in range(plays)
        ],
    }
    path.write_text(json.dumps(document), encoding="utf-8")
    return path


def plays(bench: Bench) -> None:
    filled: dict[int, Database] = {}
    empty = [bench.database(f"plays-{trial}") for trial in range(6)]

    def store(path: Path, count: int) -> None:
        filled[count] = empty.pop()
        import_files(filled[count], [path], bundled())

    few, many = best_by_turns(*(partial(store, _export(bench, count), count) for count in (FEW, MANY)))
    report(f"Importing {MANY:,} plays", "s", many, (few, f"for {FEW}"), "at most 12×", many <= 12 * few)
    before, after = (_opening_sessions(database) for database in (bench.database("a-page", 12), filled[MANY]))
    report(
        "Sessions afterwards",
        "ms",
        after,
        (before, "with one page of them"),
        "at most 1.2×",
        after <= 1.2 * before,
    )


def _opening_sessions(database: Database) -> float:
    with chromium() as browser, Server.playtrace(database.path) as server:
        page = browser.new_page()

        def open_it() -> None:
            page.goto(f"{server.url}/sessions?among=all")
            page.get_by_role("button", name="Older").wait_for()

        open_it()
        return 1000 * seconds(open_it, 7)
